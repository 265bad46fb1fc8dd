"""Slips that no trap lists: charged once or held, with nothing for another paper's answers."""

import math

import pytest
from support.specs import compile_spec_text

import drillbook
from drillbook.generator.variant.variant import Variant

SHARES = """
title: Shares
draw: {x: 1..40, y: 1..40, z: 1..40, rate: 3..19}
steps:
  whole: sqrt(x) + sqrt(y) + sqrt(z)
  first: sqrt(x) / whole
  second: sqrt(y) / whole
  third: sqrt(z) / whole
  size: "'large' if whole > 14 else 'small'"
  other: rate / 23
parts:
  - {ask: A, answer: first}
  - {ask: B, answer: second}
  - {ask: C, answer: third}
  - {ask: D, answer: size, choices: "['large', 'small']"}
  - {ask: E, answer: other}
"""
ROOTS = math.sqrt(13), math.sqrt(30), math.sqrt(7)


def get_verdicts(spec_text, parameters, **raw_answers):
    variant = Variant(compile_spec_text(spec_text), parameters)
    return [mark.verdict for mark in drillbook.mark(variant, raw_answers) if mark.typed]


def mark_shares(whole, letters="abc", **other_answers):
    shares = {letter: f"{root / whole:.3g}" for letter, root in zip(letters, ROOTS, strict=False)}
    return get_verdicts(SHARES, {"x": 13, "y": 30, "z": 7, "rate": 9}, **shares | other_answers)


def test_slip_in_an_unasked_step_is_charged_once():
    # The sum is 11.7. Dropping a term gives 9.08, and miscopying it 17.7.
    assert mark_shares(sum(ROOTS[:2])) == ["wrong", "follow_through", "follow_through"]
    assert mark_shares(17.7, d="large") == ["wrong", *["follow_through"] * 3]


def test_unrecognized_value_in_an_unasked_step_needs_evidence():
    assert mark_shares(41.3) == ["wrong", "review", "review"]
    assert mark_shares(41.3, e="0.391") == ["wrong", "follow_through", "follow_through", "correct"]
    # With one confirming answer, two separate mistakes are as likely.
    assert mark_shares(41.3, "ab", e="0.391") == ["wrong", "review", "correct"]


def test_miscount_is_told_from_an_equal_count():
    spec = """
    title: Counts
    draw: {word: "pick(['abcab', 'abcaa'])"}
    steps:
      letters: "['a', 'b', 'c', 'a', 'b', 'a', 'b', word]"
      a_count: count(letters, 'a')
      b_count: count(letters, 'b')
      ratio: sqrt(a_count) / (b_count + 4)
      root: sqrt(a_count + 2 * b_count + 2)
      other: ln(5) / b_count
    parts: [{ask: A, answer: ratio}, {ask: B, answer: root}, {ask: C, answer: other}]
    """
    # Both counts are 3, and the first is taken to be 2.
    verdicts = get_verdicts(spec, {"word": "abcab"}, a="0.202", b="3.16", c="0.536")
    assert verdicts == ["wrong", "follow_through", "correct"]


@pytest.mark.parametrize(
    "answers, is_paid",
    [
        (("1.70", "-2.30", "3.10"), False),
        (("1.701", "-2.299", "3.101"), False),
        # The rate of 0.1 is miscopied as 0.4.
        (("0.644", "-3.64", "1.32"), True),
    ],
)
def test_unchanged_inputs_are_not_a_slip_in_the_rate(answers, is_paid):
    spec = """
    title: Update
    draw: {u: 0.1..4.0, v: -4.0..0.1, w: 0.1..4.0, rate: 0.1..0.5}
    steps: {new_u: u - rate * ln(14), new_v: v - rate * sqrt(11.2), new_w: w - rate * exp(1.49)}
    parts: [{ask: A, answer: new_u}, {ask: B, answer: new_v}, {ask: C, answer: new_w}]
    """
    parameters = {"u": 1.7, "v": -2.3, "w": 3.1, "rate": 0.1}
    verdicts = get_verdicts(spec, parameters, **dict(zip("abc", answers, strict=True)))
    assert verdicts.count("follow_through") == 2 * is_paid


def test_separate_mistakes_are_each_charged():
    assert mark_shares(17.7, b="0.911", c="0.0123", e="0.391") == [*["wrong"] * 3, "correct"]


def test_choice_that_one_slip_explains_is_held():
    assert mark_shares(17.7, "a", d="large") == ["wrong", "review"]
    assert mark_shares(sum(ROOTS[:2]), "a", d="large") == ["wrong", "wrong"]


CHAIN = """
title: Chain
draw: {x: 1..40, y: 1..40, z: 1..40}
steps:
  ratio: x / (y + 3)
  product: ratio * sqrt(z) * ln(y)
  excess: max(0, 0.45 - ratio + max(0, x - 14) / 10)
  scaled: ratio * z
  other: z / 23
parts: [{ask: A, answer: ratio}, {ask: B, answer: product}, {ask: C, answer: excess},
  {ask: D, answer: scaled}, {ask: E, answer: other}]
"""


@pytest.mark.parametrize(
    "raw_answers, expected",
    [
        # A source of 1 that leaves a calculation: sqrt(7) ln 30 = 9.00. Times z is only a copy.
        ({"a": "1", "b": "9.00"}, "follow_through"),
        ({"a": "1", "d": "7"}, "review"),
        # 14/30 drops a term, so nobody chose it to make (c) zero, as they could choose 0.9.
        ({"a": "0.467", "c": "0"}, "follow_through"),
        ({"a": "0.9", "c": "0"}, "review"),
        # Dropping the denominator of 16/33 leaves a printed number, which anyone can copy.
        ({"x": 16, "a": "16", "c": "0"}, "review"),
    ],
)
def test_trivial_step_is_paid_only_if_nobody_arranged_it(raw_answers, expected):
    parameters = {"x": raw_answers.pop("x", 14), "y": 30, "z": 7}
    verdicts = get_verdicts(CHAIN, parameters, e="0.304", **raw_answers)
    assert verdicts[1] == expected


def test_impossible_source_from_a_miscopied_operand_is_held():
    spec = """
    title: Share
    draw: {x: 1..40, y: 1..40}
    steps: {p: {formula: x / y, domain: probability}, q: 1 - p}
    parts: [{ask: A, answer: p}, {ask: B, answer: q}]
    """
    # 83/37 for 13/37.
    assert get_verdicts(spec, {"x": 13, "y": 37}, a="2.24", b="-1.24") == ["wrong", "review"]
    assert get_verdicts(spec, {"x": 13, "y": 37}, a="7.77", b="-6.77") == ["wrong", "wrong"]


def test_impossible_source_from_a_step_miscopied_in_one_use_is_held():
    spec = """
    title: Posterior
    draw: {x: 1..40, y: 1..40}
    steps: {score: x / 16, rival: y / 16, p: score / (score + rival), q: 1 - p}
    parts: [{ask: A, answer: p}, {ask: B, answer: q}]
    """
    # The score of 0.875 is copied into the sum as 0.175.
    assert get_verdicts(spec, {"x": 14, "y": 3}, a="2.41", b="-1.41") == ["wrong", "review"]


def test_another_papers_matrix_is_not_carried_by_one_chance_match():
    spec = """
    title: Matrix
    draw: {x: 1..40, y: 1..40}
    steps:
      m: "[[x / 3, y / 3], [x * y / 7, (x + y) / 9]]"
      total: m[0][0] + m[1][1]
      share: (100 + x) / (150 + y)
    parts: [{ask: A, answer: m}, {ask: B, answer: total}, {ask: C, answer: share}]
    """
    parameters = {"x": 13, "y": 31}
    crib = {"a": "[[6.33, 13.7], [111, 6.67]]", "b": "13.0", "c": "0.624"}
    assert get_verdicts(spec, parameters, **crib) == ["wrong", "review", "correct"]
    slip = {"a": "[[6.33, 10.3], [57.6, 4.89]]", "b": "11.2", "c": "0.624"}
    assert get_verdicts(spec, parameters, **slip) == ["wrong", "follow_through", "correct"]


def test_right_source_rules_out_a_loose_match_with_a_trap():
    spec = """
    title: Difference
    draw: {x: 1..40}
    steps: {root: sqrt(x), gap: root * 7 - 22}
    parts: [{ask: A, answer: root}, {ask: B, answer: gap}]
    traps: {shifted: {title: Shifted, why: It is easy., root: sqrt(x + 2)}}
    """
    # The trap gives 5.11, and rounding can move that to 5.15.
    assert get_verdicts(spec, {"x": 13}, b="5.15") == ["trap"]
    assert get_verdicts(spec, {"x": 13}, a="3.61", b="5.15") == ["correct", "wrong"]
    assert get_verdicts(spec, {"x": 13}, a="3.61", b="5.11") == ["correct", "trap"]
