"""Enumeration of the interpretations of ambiguous notation."""

from collections.abc import Callable

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.symbolic import Expression
from drillbook.grader.answers.errors import build_ambiguity_error

MAX_INTERPRETATIONS = 16
type Chooser = Callable[[], bool]
"""Called at each ambiguity; returns whether to take the less conventional alternative."""


def enumerate_interpretations(parse: Callable[[Chooser], Expression]) -> tuple[Expression, ...]:
    """Run `parse` once for each combination of alternatives, the conventional one first."""
    pending: list[list[bool]] = [[]]
    results: list[Expression] = []
    errors: list[UnreadableAnswer] = []
    for prefix in pending:
        choices: list[bool] = []

        def choose_alternative(prefix: list[bool] = prefix, choices: list[bool] = choices) -> bool:
            is_replayed = len(choices) < len(prefix)
            if not is_replayed:
                pending.append([*choices, True])
            choices.append(is_replayed and prefix[len(choices)])
            return choices[-1]

        try:
            results.append(parse(choose_alternative))
        except UnreadableAnswer as error:
            errors.append(error)
        if len(pending) > MAX_INTERPRETATIONS:
            raise build_ambiguity_error(
                "This can be grouped in too many ways. Add brackets and * signs."
            )
    if not results:
        raise errors[0]
    return tuple(results)
