"""One student's feedback as a PDF, compiled by the bundled Typst."""

from collections.abc import Mapping

from markupsafe import Markup

from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.papers.render import wrap_bodies
from drillbook.generator.papers.templates import load_templates
from drillbook.generator.renderers.typst.maths import quote_string
lazy from drillbook.generator.pdf import typst_engine


def render_feedback_pdf(values: Mapping[str, object]) -> bytes:
    """Return the PDF for `values`, the result of `build_feedback_values`.

    Each is compiled alone, so that its font subsets reveal nothing of another student's.
    """
    body = load_templates(None).render("typst", "results/feedback.typ", **values, quote=_quote_text)
    source = wrap_bodies([body], "typst")
    # A student may type any character, and one that no font has must not stop the class's export.
    for character in typst_engine.find_missing_glyphs(source):
        source = source.replace(character, f"U+{ord(character):04X}")
    return typst_engine.compile_source(source, values)


def _quote_text(text: str) -> Markup:
    """Return `text` as a Typst string literal that keeps its line breaks."""
    literal = quote_string("\n".join(map(sanitize_text, text.splitlines())))
    return Markup(literal.replace("\n", "\\n"))
