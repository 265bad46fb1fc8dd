import pytest
from click.testing import CliRunner
from support.papers import EXAM, make_paper, write_template
from support.specs import ROOT

from drillbook.cli import main
from drillbook.common.errors import BuildError, InputError
from drillbook.generator.papers import sandbox
from drillbook.generator.papers.render import render_document
from drillbook.generator.papers.templates import load_templates


def test_unedited_copies_of_released_templates_are_not_overrides():
    templates = load_templates(ROOT / "tests" / "fixtures" / "templates-v1")
    assert not any(map(templates.has_overrides, ["html", "markdown", "latex", "typst", "text"]))


def test_copied_templates_give_the_same_paper_and_keep_edits(tmp_path):
    runner = CliRunner()
    assert runner.invoke(main, ["templates", "-o", str(tmp_path)]).exit_code == 0
    assert not load_templates(tmp_path).has_overrides("latex")
    assert render_document(make_paper(), "latex", tmp_path) == render_document(
        make_paper(), "latex"
    )
    (tmp_path / "latex/exam.tex").write_text("mine")
    assert "kept" in runner.invoke(main, ["templates", "-o", str(tmp_path)]).stderr
    assert (tmp_path / "latex/exam.tex").read_text() == "mine"


def test_one_block_can_be_overridden(tmp_path):
    text = '{% extends "html/paper.html" %}{% block footer %}Good luck, {{ candidate.name }}'
    write_template(tmp_path, "html/paper.html", text + "{% endblock %}")
    page = render_document(make_paper(name="A<B", front=EXAM), "html", tmp_path)
    assert "Good luck, A&lt;B" in page
    assert "Permitted aids" in page


def test_a_misnamed_template_is_an_error(tmp_path):
    write_template(tmp_path, "latex/exams.tex", "")
    with pytest.raises(InputError, match=r"Did you mean 'latex/exam\.tex'"):
        load_templates(tmp_path)


def test_a_template_cannot_link_outside_its_directory(tmp_path):
    (tmp_path / "key").write_text("secret")
    (tmp_path / "own/html").mkdir(parents=True)
    (tmp_path / "own/html/sheet.html").symlink_to(tmp_path / "key")
    with pytest.raises(InputError, match="link"):
        load_templates(tmp_path / "own")


LOOP = "{% for a in '0123456789' %}"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("{{ paper.__class__.__mro__ }}", "unsafe"),
        ("{{ front.title.ljust(999999999) }}", "not safely callable"),
        ("{{ 'a' | center(999999999) }}", "center"),
        ("{{ 'a' * 999999999 }}", "these values in a template: 'a' and 999999999"),
        ("{{ 9 ** 999999999 }}", "these values in a template: 9 and 999999999"),
        ("{% include '../pyproject.toml' %}", "no template named"),
        ("{% include 'key.json' %}", "no template named"),
        ("{{ answers }}", "'answers' is undefined"),
        ("{% if %}", "Expected an expression"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "without end"),
        (LOOP * 12 + "{% endfor %}" * 12, "more than 0.2 seconds"),
        ("{% set a = 'ab' %}" + "{% set a = a ~ a %}" * 60 + "{{ a }}", "characters"),
    ],
    ids=range(12),
)
def test_an_invalid_template_is_rejected_with_its_line_number(tmp_path, monkeypatch, text, reason):
    if "seconds" in reason:  # On a busy machine, the other cases can take this long too.
        monkeypatch.setattr(sandbox, "TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(sandbox, "MAX_OUTPUT_LENGTH", 100_000)
    (tmp_path / "key.json").write_text("secret")
    write_template(tmp_path, "html/sheet.html", f"fine\n{text}")
    with pytest.raises(BuildError, match=reason) as error_info:
        render_document(make_paper(), "html", tmp_path)
    assert str(error_info.value.place).endswith("sheet.html:2")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("(front | appendices | first)[0]", "Formula sheet"),
        ("(front | conditions | first)[1]", "14 June 2027"),
        ("'a b' | css", r"a\000020b"),
        ("['a', '', 'b'] | dotted", "a · b"),
        ("candidate | identity", "00123 · Version B"),
        ("'123456789' | in_rows | last", "6789"),
        ("front.instructions | is_prose", "True"),
        ("(['x', 'y'] | lettered | last)[0]", "B"),
        ("2 | marks", "2 marks"),
        ("1.504 | number", "1.5"),
        ("paper.items[0].question.parts[0] | working_space(paper.items[0])", "1.4"),
        ("paper.items[0].question.parts[2].ask | blocks", "<p>Find the recall.</p>"),
        ("['a<b'] | line", "a&lt;b"),
    ],
)
def test_filters_keep_their_public_names(tmp_path, expression, expected):
    write_template(tmp_path, "html/exam.html", "{{ " + expression + " }}")
    assert render_document(make_paper(front=EXAM, version="B"), "html", tmp_path) == expected
