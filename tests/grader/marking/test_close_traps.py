"""Of two traps that both explain a student's answers, the exact one is named."""

import pytest
from support.specs import compile_spec_text

from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.marks import mark_variant

SPEC = """
title: Close traps
steps: {score: 2 / 125}
parts: [{ask: Score., answer: score}]
traps:
  doubled: {score: 4 / 125, title: Doubled, why: It is twice., avoid: Look.}
  reversed: {score: 2 / 63, title: Reversed, why: It is near., avoid: Look.}
"""


@pytest.mark.parametrize(("text", "trap_id"), [("0.0320", "doubled"), ("0.0317", "reversed")])
def test_the_trap_with_no_rounding_error_is_named(text, trap_id):
    """2/63 is 0.0317, which is also 0.032 to two figures."""
    (mark,) = mark_variant(Variant(compile_spec_text(SPEC), {}), {"a": text})
    assert mark.traps == (trap_id,)


SUM_SPEC = """
title: Sum
steps: {large: 0.36 * 0.0036, small: 0.03 * 0.0036, total: large + small}
parts: [{ask: Large., answer: large}, {ask: Small., answer: small}, {ask: Total., answer: total}]
traps:
  large-only: {total: large, title: Large only, why: It is most of it., avoid: Add.}
"""


def test_a_right_answer_that_ends_in_zero_does_not_hide_a_later_trap():
    answers = {"a": "0.00130", "b": "0.000108", "c": "0.00130"}
    *_, total = mark_variant(Variant(compile_spec_text(SUM_SPEC), {}), answers)
    assert (total.verdict, total.traps) == ("trap", ("large-only",))
