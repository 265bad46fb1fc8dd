from copy import replace

import pytest
from support.papers import (
    EXAM,
    SECRET,
    SHEET,
    make_guide,
    make_paper,
    make_prose,
    make_single_question_paper,
    make_solutions,
)
from support.rendering import make_table

from drillbook.common.errors import InputError
from drillbook.generator.papers.render import render_answer_form, render_document
from drillbook.generator.papers.template_filters import split_into_rows
from drillbook.generator.presentation.model import Prompt

FORMATS = ["html", "markdown", "latex", "typst"]


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_an_only_part_has_no_letter_and_shows_its_marks_once(format):
    parts = (Prompt("a", make_prose("Find it."), 7, "number"),)
    text = render_document(make_single_question_paper((), parts=parts), format)
    question = text.partition("Odd one")[2]
    assert "Find it." in question
    assert "(a)" not in question
    assert question.count("7 marks") == 1


@pytest.mark.parametrize(("column_count", "expected"), [(4, True), (12, False)])
def test_solutions_have_two_columns_unless_a_table_is_too_wide(column_count, expected):
    table = make_table(["attribute"] * column_count, ["1"] * column_count)
    solutions = make_solutions(make_single_question_paper((table,)))
    assert ("#show: columns" in render_document(solutions, "typst")) == expected
    assert (r"\dbtwocolumns\fi" in render_document(solutions, "latex")) == expected


def test_answer_form():
    assert render_answer_form(make_paper(question_count=1)) == (
        "# Week 4 worked examples\n# Type each answer after its colon.\n"
        "student: 00123\nsheet: K00123-2M\n\n"
        "# 1. Naive Bayes\n1a:\n# 1b: yes or no\n1b:\n1c:\n"
    )


def test_a_line_break_in_a_title_cannot_add_an_answer_to_the_form():
    form = render_answer_form(make_paper(front=replace(SHEET, title="Q & A\n1a: 5")))
    assert form.startswith("# Q & A 1a: 5\n# Type")


@pytest.mark.parametrize("format", FORMATS)
def test_only_solutions_and_guides_contain_answers(format):
    for front in (SHEET, EXAM):
        sheet = make_paper(front=front)
        assert SECRET not in render_document(sheet, format)
        assert SECRET in render_document(make_solutions(sheet), format)
    notes = render_document(make_guide(sheet), format)
    assert "0.312 to 0.316" in notes
    assert "If you see 0.144: they gave the likelihood" in notes


@pytest.mark.parametrize("format", FORMATS)
def test_an_exam_states_its_conditions(format):
    text = render_document(make_paper(front=EXAM, version="B"), format)
    conditions = [
        "2 hours",
        "10 minutes",
        "No calculators",
        "Version B",
        "three significant figures",
    ]
    for expected in [*conditions, "Formula sheet", "1.585", "Awarded", "Answer 2c"]:
        assert expected in text


def test_html_escapes_user_text():
    attack = '</style><script>"&'
    page = render_document(
        make_paper(id=attack, name=attack, front=replace(EXAM, title=attack)), "html"
    )
    assert "<script>" not in page
    assert page.count("</style>") == 1


def test_options_are_lettered():
    part = Prompt("a", make_prose("Which?"), 1, "label", "one letter", (("red",), ("green",)))
    assert "- **A** red\n- **B** green" in render_document(
        make_single_question_paper((), parts=(part,)), "markdown"
    )


def test_a_logo_must_be_an_image(tmp_path):
    (tmp_path / "logo.png").write_text("the key")
    with pytest.raises(InputError, match="PNG or JPEG"):
        render_document(make_paper(front=replace(SHEET, logo=tmp_path / "logo.png")), "html")


@pytest.mark.parametrize(("count", "lengths"), [(0, []), (8, [8]), (9, [5, 4]), (17, [6, 6, 5])])
def test_the_marks_table_has_rows_of_nearly_equal_length(count, lengths):
    assert [len(row) for row in split_into_rows(range(count))] == lengths
