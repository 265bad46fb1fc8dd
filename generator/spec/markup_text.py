"""Prose of a spec that has a `markup` entry."""

from drillbook.generator.formula.compiler import Scope
from drillbook.generator.formula.template import Template
from drillbook.generator.spec.yaml_reader import LocatedText
lazy from drillbook.generator.formula import embedded_markup


class MarkupText(LocatedText):
    """Text in which code, `pictures` and LaTeX's maths delimiters are recognised."""

    pictures: embedded_markup.PictureFiles

    def compile_template(self, scope: Scope) -> Template:
        return embedded_markup.compile_markup_template(self, self.location, scope, self.pictures)


def parse_constant_text(text: LocatedText) -> str:
    """Return `text`, which has no tags, as an argument for `parse_markdown`."""
    if isinstance(text, MarkupText):
        return embedded_markup.parse_constant_prose(text, text.location, text.pictures)
    return str(text)
