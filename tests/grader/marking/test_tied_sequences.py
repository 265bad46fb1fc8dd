"""A path earns no automatic follow-through from a trellis whose cells tie."""

import pytest

import drillbook

# A transition's probability lies from 0.3 to 0.7, so the far larger cell wins each `argmax`.
FIRST_STATE_ROWS = [[0.05, 0.002], [0.02, 0.001], [0.003, 0.0001]]
SETTINGS = {
    "initial": [0.7, 0.3],
    "transition": [[0.4, 0.6], [0.3, 0.7]],
    "emission": [[0.4, 0.3, 0.3], [0.3, 0.4, 0.3]],
}


@pytest.mark.parametrize(
    "later_rows, expected", [([[0, 0]] * 3, "review"), (FIRST_STATE_ROWS, "follow_through")]
)
def test_path_follows_only_from_a_trellis_without_ties(later_rows, expected):
    variant = drillbook.solve("sequences/viterbi", seed=2, settings=SETTINGS)
    trellis_part, path_part = variant.parts[:2]
    trellis = [variant.answer(trellis_part).tolist()[0], *later_rows]
    path = [next(iter(path_part.choices))] * 4
    assert drillbook.mark(variant, {"a": trellis, "b": path})[1].verdict == expected
