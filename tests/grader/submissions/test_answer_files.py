"""Parsing of text, YAML and JSON answer files."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drillbook.common.errors import InputError
from drillbook.grader.submissions import parse_part_name, parse_responses

BOTH = {"1a": "3/5", "1b": "yes"}


def parse_response(text, file_name="answers.txt"):
    (response,) = parse_responses(text.encode(), file_name)
    return response


@pytest.mark.parametrize(
    "text", ["1a", "1A", "1(a)", "Q1 a)", "1.a", "Question 1 part A", "(1a)", "q1_a", "01 a:"]
)
def test_spellings_of_one_part(text):
    assert parse_part_name(text) == "1a"


@pytest.mark.parametrize("text", ["1", "a", "name", "1st", "Points - 1a", "1a and 1b", ""])
def test_other_text_is_no_part(text):
    assert parse_part_name(text) is None


def test_a_completed_answer_template():
    response = parse_response(
        "# Week 4\n# Type each answer after its colon.\nstudent: 00123\nsheet: K7QF-2M\n\n"
        "# 1. Naive Bayes\n1a: 3/5\n# 1b: yes or no\n1b:\nyes\n# 1c: a number\n1c:\n"
    )
    assert (response.ids, response.sheet, response.answers) == (("00123",), "K7QF-2M", BOTH)
    assert not response.review_items and not response.notes


@pytest.mark.parametrize(
    "text",
    [
        "1a) 3/5\n1b) yes",
        "1a = 3/5\r1b = yes",
        "1a 3/5\n1b - yes",
        "1a：3/5\n1b.\tyes",
        "1a:3/5, 1b: yes",
        "1(a) 3/5 1(b) yes",
        "Q1 a) 3/5\nQuestion 1 part B: yes\n\nThanks,\nPat",
        "1. Naive Bayes\n(a) 3/5\n(b) yes\n2. Decision trees\n2a:",
        "Question 1\na)\n3/5\nb)\nyes",
        "1a: 3/5\nb) yes",
        "- **1a:** `3/5`\n- **1b**: **yes**",
        "## 1a\n\n```\n3/5\n```\n## 1b\nAnswer: yes\n---",
        "| Part | Answer |\n|---|---|\n| 1a | 3/5 |\n| 1b | yes |",
        "| 1a | 1b |\n|---|---|\n| 3/5 | yes |",
        "1a: 3/5\n1b: yes\n1(a): 3/5",
    ],
)
def test_layouts(text):
    response = parse_response(text)
    assert (response.answers, response.review_items) == (BOTH, {})


@pytest.mark.parametrize(
    "answer",
    [
        *["1e-5", "2e3", "3 x 10^-4", "3x 10^2", "2 ln 2", "1 in 5", "-0.5", "- 0.5", "(b)", "b)"],
        *["2.", "2 clusters", "|V| = 6", "P(yes|E) = 0.5", "2*3*4", "2nd", "1/e", "3:5", "2 e"],
        *["0.5 (from 1a)", "using 1a: 4", "first = A"],
    ],
)
@pytest.mark.parametrize("separator", [" ", "\n"])
def test_an_answer_is_not_parsed_as_a_label(answer, separator):
    assert parse_response(f"1b:{separator}{answer}\n1c: 7").answers == {"1b": answer, "1c": "7"}


def test_repeated_problem_numbers_do_not_recurse():
    assert parse_response("2a: 7\n" + "1. " * 5000).answers == {"2a": "7"}


def test_working_broken_at_an_equals_sign_is_one_answer():
    assert parse_response("1a: 6/10\n = 3/5 =\n0.6").answers == {"1a": "6/10 = 3/5 = 0.6"}


@pytest.mark.parametrize(
    ("text", "cause", "texts"),
    [
        ("2a: 0.5\n2(a): 0.6", "conflict", ("0.5", "0.6")),
        ("2a: 1\n1/2", "several-lines", ("1\n1/2",)),
        ("2a:\n1. cat\n2. dog", "several-lines", ("1. cat\n2. dog",)),
        ("2a - 0.5", "dash", ("- 0.5",)),
        ("2: 0.5", "no-letter", ("0.5",)),
        ("2a: " + "9" * 5001, "too-long", ("9" * 200 + "…",)),
    ],
    ids=lambda value: str(value)[:16],
)
def test_unclear_answers_need_review(text, cause, texts):
    response = parse_response(f"1a: 7\n{text}")
    assert response.answers == {"1a": "7"}
    assert (response.review_items["2a"].cause, response.review_items["2a"].texts) == (cause, texts)


def test_yaml_values_keep_their_source_text():
    response = parse_response(
        "student: 010\n1a: yes\n1b: 3:5\n1c: 0.80\n1d: {a, b}\n1e: [b, a]", "a.yaml"
    )
    assert response.ids == ("010",)
    assert list(response.answers.values()) == ["yes", "3:5", "0.80", "{a, b}", "[b, a]"]


def test_json_values_keep_their_source_text():
    response = parse_response('{"1a": 0.80, "1b": 1e999999999, "1c": true, "1d": null}', "a.json")
    assert response.answers == {"1a": "0.80", "1b": "1e999999999", "1c": "true"}


@pytest.mark.parametrize("file_name", ["a.json", "a.yaml"])
@pytest.mark.parametrize(
    "record",
    [
        {"student": "s1", "answers": BOTH},
        {"student": {"id": "s1"}, "1": {"a": "3/5", "b": "yes"}},
        {"id": "s1", "answers": [{"part": part, "answer": text} for part, text in BOTH.items()]},
        [{"student": "s1", "part": part, "answer": text} for part, text in BOTH.items()],
        [{"student": "s1", **BOTH}],
        {"s1": BOTH},
    ],
)
def test_record_structures(record, file_name):
    response = parse_response(json.dumps(record), file_name)
    assert (response.ids, response.answers) == (("s1",), BOTH)


@pytest.mark.parametrize(
    ("text", "file_name"), [("1a: 1\n1a: 2", "a.yaml"), ('{"1a": 1, "1a": 2}', "a.json")]
)
def test_a_repeated_key_is_a_conflict(text, file_name):
    assert parse_response(text, file_name).review_items["1a"].texts == ("1", "2")


def test_an_answer_file_named_yaml_need_not_be_yaml():
    assert parse_response("1a: P(x): 3\n1b:yes", "a.yml").answers == {"1a": "P(x): 3", "1b": "yes"}


@pytest.mark.parametrize(
    ("text", "file_name", "message"),
    [
        ("a: &a [x, x]\n1a: [*a, *a]", "a.yaml", "a.yaml:1: .*aliases"),
        ("1a: " + "[" * 30 + "]" * 30, "a.yaml", "nested"),
        ("[" * 10_000 + "]" * 10_000, "a.json", "nested"),
        ('{"1a": 1,\n"1b" 2}', "a.json", "a.json:2: .*not valid JSON"),
        ("1a: " + "9" * 1_000_000, "a.txt", "over 200,000 characters"),
        ("Sorry, I was ill.", "a.txt", "No answers"),
        ("", "a.txt", "No answers"),
        ("{\\rtf1 1a: 3}", "a.txt", "rich text"),
        ("<b>" * 101 + "1a: 3", "a.html", "nested"),
        ("<br>" * 10_001, "a.html", "tags"),
        ("1a: 3", "a.docx", "not a readable .docx"),
        ("1a: 3", "a.pdf", "cannot be read from .pdf"),
    ],
    ids=lambda value: value[:12],
)
def test_invalid_files_are_rejected(text, file_name, message):
    with pytest.raises(InputError, match=message):
        parse_response(text, file_name)


FRAGMENTS = ["1a", "2(b)", "Q3", "student", "part", "answer", "sheet", "<td>", "<table>", "<sup>"]
FRAGMENTS += [*':,|#\n\t "{}[]-=*)(0²٣\ud7ff', "\n", ": "]


@given(
    st.lists(st.sampled_from(FRAGMENTS)).map("".join),
    st.sampled_from(["a.txt", "a.csv", "a.yaml", "a.json", "a.html"]),
)
def test_any_text_is_parsed_or_rejected(text, file_name):
    try:
        responses = parse_responses(text.encode(), file_name)
    except InputError as error:
        assert error.place.file == file_name
    else:
        assert all(
            parse_part_name(part) == part for response in responses for part in response.answers
        )
