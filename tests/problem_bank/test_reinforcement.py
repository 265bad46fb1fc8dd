"""Value iteration against transition matrices, and Q-learning against an updated array."""

import numpy as np
import pytest
from support.bank import assert_answers_equal, draw_variants

every_level = pytest.mark.parametrize("level", ["easy", "standard", "hard"])
CELLS = "ABCDEF"
# The cell that each action leads to, from each of CELLS.
SUCCESSORS = {"up": "ABCABC", "down": "DEFDEF", "left": "AABDDE", "right": "BCCEFF"}


@every_level
def test_value_iteration(level):
    moves = np.array([np.eye(6)[[CELLS.index(c) for c in row]] for row in SUCCESSORS.values()])
    slips = (moves[[2, 2, 0, 0]] + moves[[3, 3, 1, 1]]) / 2 if level == "hard" else np.eye(6)
    for variant in draw_variants("reinforcement/value-iteration", level=level):
        parameters = variant.parameters
        transitions = parameters["success"] * moves + (1 - parameters["success"]) * slips
        values = [parameters["current"][cell] for cell in CELLS]
        q = (parameters["gamma"] * transitions @ values - parameters["cost"]).T
        non_terminal = np.delete(q, CELLS.index(parameters["goal"]), axis=0)
        policy = [list(SUCCESSORS)[index] for index in non_terminal.argmax(axis=1)]
        assert_answers_equal(
            variant, [q[CELLS.index(parameters["asked"])], non_terminal.max(axis=1), policy]
        )


@every_level
def test_q_learning(level):
    for variant in draw_variants("reinforcement/q-learning", level=level):
        parameters = variant.parameters
        alpha, gamma, rewards = (parameters[name] for name in ("alpha", "gamma", "rewards"))
        pairs = list(zip(parameters["visited"], parameters["taken"], strict=True))
        q, expected = np.array(parameters["initial"], float), []
        sarsa = (1 - alpha) * q[pairs[0]] + alpha * (rewards[0] + gamma * q[pairs[1]])
        for pair, reward, (next_state, _) in zip(pairs, rewards, pairs[1:], strict=False):
            q[pair] = (1 - alpha) * q[pair] + alpha * (reward + gamma * q[next_state].max())
            expected.append(q[pair])
        assert_answers_equal(variant, expected if level == "easy" else [*expected, sarsa])
