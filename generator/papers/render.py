"""Rendering of a document to the text of a file."""

from pathlib import Path

from markupsafe import Markup

from drillbook.generator.papers.answer_fields import ID_COLUMN_COUNT
from drillbook.generator.papers.model import (
    Document,
    MarkerGuide,
    Paper,
    WorkedSolutions,
    get_paper,
)
from drillbook.generator.papers.template_filters import (
    build_logo_url,
    join_with_dots,
    load_logo_file,
)
from drillbook.generator.papers.templates import SUFFIXES, TemplateFormat, load_templates
lazy from drillbook.generator.renderers.latex.font_switches import add_portable_font_switches

MARKING_RULES = (
    "Where a part follows through, give full marks to an answer that is right from the student’s "
    "own earlier answers, even if it is listed as a mistake; an answer of 0 or 1 earns none. "
    "Give half marks to the right value rounded to one figure."
)
CORRECTION_RULES = (
    "To change a choice, cross out the filled bubble with a large X and fill another. "
    "To change a number, cross it out and write it again beside the box."
)
HAND_IN_INSTRUCTIONS = (
    "To hand in, submit answers.txt with your answers typed in, or the file from “Download "
    "answers” if you have sheet.html."
)


def render_document(
    document: Document, format: TemplateFormat, template_directory: Path | None = None
) -> str:
    """Return `document` as a complete HTML, Markdown, LaTeX or Typst file.

    Templates in `template_directory` override the built-in ones. A LaTeX or Typst source with a
    logo needs the result of `load_logo_file` saved beside it.
    """
    text = render_body(document, format, template_directory)
    if format == "latex":
        text = add_portable_font_switches(text)
    return wrap_bodies([text], format, template_directory) if format in ("latex", "typst") else text


def render_answer_form(paper: Paper, template_directory: Path | None = None) -> str:
    """Return the text of answers.txt for `paper`, which the student fills in."""
    return load_templates(template_directory).render(
        "text", "text/answers.txt", **_build_template_values(paper)
    )


def render_body(
    document: Document, format: TemplateFormat, template_directory: Path | None = None
) -> str:
    """Return the rendered template of `document`. LaTeX and Typst still need `wrap_bodies`."""
    values = _build_template_values(document)
    front = get_paper(document).front
    if format in ("html", "markdown"):
        values["logo"] = build_logo_url(front)
    else:
        values["logo"] = Markup(logo[0]) if (logo := load_logo_file(front)) else ""
    name = f"{format}/{get_document_kind(document)}{SUFFIXES[format]}"
    return load_templates(template_directory).render(format, name, **values)


def wrap_bodies(
    bodies: list[str], format: TemplateFormat, template_directory: Path | None = None
) -> str:
    """Return one LaTeX or Typst source: the preamble followed by `bodies`."""
    templates, suffix = load_templates(template_directory), SUFFIXES[format]
    source = templates.render(format, f"{format}/document{suffix}", body=Markup("\0"))
    # The fields are not included by `document`, so that a user's own `document` gets them too.
    fields = templates.render(format, f"{format}/fields{suffix}")
    return source.replace("\0", "".join([fields, *bodies]))


def get_document_kind(document: Document) -> str:
    """Return the name of the template for `document`, without directory or suffix."""
    if isinstance(document, Paper):
        return document.front.kind
    return "solutions" if isinstance(document, WorkedSolutions) else "guide"


def format_title(document: Document) -> str:
    """Return the paper's title, with a subtitle if `document` contains answers."""
    return join_with_dots([get_paper(document).front.title, _get_subtitle(document)])


def _get_subtitle(document: Document) -> str:
    return {WorkedSolutions: "Worked solutions", MarkerGuide: "Marker’s guide"}.get(
        type(document), ""
    )


def _build_template_values(document: Document) -> dict[str, object]:
    paper = get_paper(document)
    values: dict[str, object] = {
        "paper": paper,
        "front": paper.front,
        "candidate": paper.candidate,
        "subtitle": _get_subtitle(document),
    }
    if isinstance(document, Paper):
        values |= {"correction_rules": CORRECTION_RULES, "id_column_count": ID_COLUMN_COUNT}
        if paper.front.kind == "sheet":
            values["hand_in_instructions"] = HAND_IN_INSTRUCTIONS
    if isinstance(document, MarkerGuide):
        values["rules"] = MARKING_RULES
    if not isinstance(document, Paper):
        values["answers"] = {
            item.number: {
                part.letter: answer for part, answer in zip(item.question.parts, parts, strict=True)
            }
            for item, parts in zip(paper.items, document.parts, strict=True)
        }
    return values
