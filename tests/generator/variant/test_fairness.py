"""Draws that are rejected as unfair."""

import pytest
from support.specs import compile_spec_text

from drillbook.generator.variant.fairness import iter_trap_collisions
from drillbook.generator.variant.variant import Variant

SPEC = """
title: Ratio
draw: {a: 1..999, b: 1..999}
question: "{{ a }} and {{ b }}"
steps: {total: a / 1000, power: total ** 4}
parts: [{ask: Total., answer: total}, {ask: Power., answer: power}]
traps:
  other: {total: b / 1000, title: Other, why: It is near., avoid: Look.}
"""


@pytest.mark.parametrize(("trap_numerator", "is_fair"), [(140, False), (160, True)])
def test_trap_must_not_pass_as_a_two_figure_rounding(trap_numerator, is_fair):
    """0.140 is 0.14, which is right for 0.138, and (b) would then follow through from it."""
    variant = Variant(compile_spec_text(SPEC), {"a": 138, "b": trap_numerator})
    assert (not list(iter_trap_collisions(variant))) == is_fair
