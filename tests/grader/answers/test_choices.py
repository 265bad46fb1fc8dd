"""Parsing of labels, sets and orderings."""

import pytest

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers import read_label, read_order, read_set

YES_NO, LETTERS, SIGNS = ("Yes", "No"), ("A", "B", "C", "D"), ("+1", "-1")
SPAM, NOT_SPAM = ("spam", "ham"), ("spam", "not spam")


def expand_cases(*groups):
    return [(*arguments, raw_answer) for *arguments, texts in groups for raw_answer in texts]


@pytest.mark.parametrize(
    ("choices", "expected", "raw_answer"),
    expand_cases(
        (YES_NO, "No", ["NO.", "default = no", "class: No", "the answer is no", "n", "F", "false"]),
        (YES_NO, "No", ["**No**", r"\text{No}", "y = no", "no (0.012 > 0.005)", "predict no"]),
        (YES_NO, "No", ["No, because P(no) is larger", "P(no) > P(yes), so no"]),
        (YES_NO, "Yes", ["y", "T", "True", "PlayTennis=Yes", "I think yes"]),
        (("True", "False"), "False", ["no", "f"]),
        (SPAM, "spam", ["Spam!", "classified as spam", "the email is spam"]),
        (NOT_SPAM, "not spam", ["Not_Spam", "not-spam", "notspam", "it is not spam"]),
        (SIGNS, "+1", ["1", "1.0", "y=+1", "class 1"]),
        (SIGNS, "-1", ["−1", "-1.0", "class -1"]),
        (LETTERS, "B", ["(b)", "option B", "b.", "b)", "Ｂ", "I choose B"]),
        (LETTERS, "A", ["a", "the answer is a", "a is correct"]),
        (("x1", "x2"), "x2", ["x₂", "X 2", "$x_{2}$", "split on x2"]),
        (("gain_ratio", "gain"), "gain_ratio", ["Gain ratio"]),
        (("positive", "negative"), "negative", ["-", "neg.", "-ve"]),
        (("<s>", "</s>", "."), "</s>", ["</S>"]),
        (("x <= 2.5", "x > 2.5"), "x <= 2.5", ["x ≤ 2.5"]),
        (("Apple", "apple"), "apple", [" apple "]),
    ),
)
def test_label(choices, expected, raw_answer):
    assert read_label(raw_answer, choices) == expected


@pytest.mark.parametrize(
    ("expected", "raw_answer"),
    expand_cases(
        ("AC", ["A, C", "a and c", "AC", "{A,C}", "c a", "A & C", "(a) and (c)", r"S = \{A, C\}"]),
        ("A", ["only A", "A,A"]),
        ("", ["none", "None of the above.", "{}", "∅", r"\emptyset"]),
        ("ABCD", ["all", "All of them"]),
    ),
)
def test_set(expected, raw_answer):
    assert read_set(raw_answer, LETTERS) == frozenset(expected)


def test_a_choice_called_none_is_that_choice():
    assert read_set("none", ["None", "Some"]) == {"None"}


@pytest.mark.parametrize(
    "raw_answer",
    [
        *["B > A > C", "b,a,c", "BAC", "B then A then C", "B → A -> C", "B-A-C", "order: B, A, C"],
        *["1. B\n2. A\n3. C", "first B, then A, finally C", "B (0.9) > A (0.5) > C (0.1)"],
    ],
)
def test_order(raw_answer):
    assert read_order(raw_answer, LETTERS[:3]) == ("B", "A", "C")


@pytest.mark.parametrize(
    ("parse_choices", "choices", "cause", "raw_answer"),
    expand_cases(
        (read_label, YES_NO, "hedge", ["yes or no", "yes/no", "not yes", "default != no"]),
        (read_label, YES_NO, "unreadable", ["", "n/a", "no idea", "no answer", "1", "maybe"]),
        (read_label, SPAM, "hedge", ["not spam", "non-spam", "isn't spam", "~spam", "spam: no"]),
        (read_label, SPAM, "unreadable", ["spma", "spam is wrong", "spam = false", "wrong: spam"]),
        (read_label, NOT_SPAM, "hedge", ["not not spam"]),
        (read_label, SIGNS, "unreadable", ["0", "±1", "- 1", "class-1"]),
        (read_label, LETTERS, "unreadable", ["AB", "e", "a guess"]),
        (read_label, ("N", "V", "T"), "unreadable", ["true"]),
        (read_label, ("Apple", "apple"), "ambiguous", ["APPLE"]),
        (read_label, YES_NO, "too-large", ["no " * 100_000]),
        (read_set, LETTERS, "hedge", ["A or C", "all but B", "A, not C", "A, maybe C"]),
        (read_set, LETTERS, "ambiguous", ["A-C", "A to C"]),
        (read_set, LETTERS, "unreadable", ["A, E", "n/a"]),
        (read_set, ("1", "2", "3"), "unreadable", ["13"]),
        (read_order, LETTERS, "ambiguous", ["B < A < C", "B = A > C", "B >= A", "C last, A first"]),
        (read_order, LETTERS, "unreadable", ["B, B, A", "B after A", "2. B 1. A"]),
    ),
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_rejection_reports_its_cause(parse_choices, choices, cause, raw_answer):
    with pytest.raises(UnreadableAnswer) as error_info:
        parse_choices(raw_answer, choices)
    assert error_info.value.cause == cause
