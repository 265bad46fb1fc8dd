"""The `rubric` of a part that is marked by hand."""

import hashlib
import re

from msgspec import Struct

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.content.blocks import Blocks
from drillbook.generator.content.display_values import ParsedProse
from drillbook.generator.formula.interpolation import interpolate_blocks, parse_markdown
from drillbook.generator.formula.template import InterpolatedText
from drillbook.generator.spec.fields import RUBRIC_ITEM_FIELDS
from drillbook.generator.spec.markup_text import MarkupText, parse_constant_text
from drillbook.generator.spec.validation import ValidatedMapping, as_number
from drillbook.generator.spec.yaml_reader import attach_location

MAX_RUBRIC_ITEM_COUNT = 30


class RubricItem(Struct, frozen=True):
    """One criterion. `text` is Markdown, and negative `marks` are a deduction."""

    id: str
    text: str
    marks: float

    @property
    def blocks(self) -> Blocks:
        return parse_markdown(self.text)

    @property
    def signed_marks(self) -> str:
        """`marks` with an explicit sign, such as "+1.5" or "−1"."""
        return f"{round(self.marks, 4):+g}".replace("-", "−") if self.marks else "0"


class Rubric(Struct, frozen=True):
    """`out_of` is the part's own `marks`, or None if only the sheet file gives its marks."""

    items: tuple[RubricItem, ...] = ()
    out_of: float | None = None

    def scale_items(self, part_marks: float) -> tuple[RubricItem, ...]:
        """Return the items for a part that a sheet file has made worth `part_marks`."""
        factor = part_marks / self.out_of if self.out_of else 1
        return tuple(RubricItem(item.id, item.text, item.marks * factor) for item in self.items)


def compile_rubric(part: ValidatedMapping) -> Rubric:
    """Return the rubric of `part`, which is empty if it has none. Raises SpecError if invalid."""
    trees = part.get_list("rubric")
    if trees and "answer" in part:
        remedy = "Remove `rubric`, or replace `answer` with `kind: text`."
        raise SpecError("Only a part marked by hand can have `rubric`.", part.location, remedy)
    if len(trees) > MAX_RUBRIC_ITEM_COUNT:
        problem = f"`rubric` has {len(trees)} items, over the limit of {MAX_RUBRIC_ITEM_COUNT}."
        raise SpecError(problem, part.location, "Split the part.")
    out_of = part.get_number("marks", 1) if "marks" in part else None
    items: dict[str, RubricItem] = {}
    for tree in trees:
        mapping = ValidatedMapping(tree, RUBRIC_ITEM_FIELDS, "A rubric item", part.location)
        item = _compile_item(mapping, out_of)
        if items.setdefault(item.id, item) is not item:
            problem = f"Two rubric items have the text '{item.text}'."
            raise SpecError(problem, mapping.location, "Reword or delete one.")
    return Rubric(tuple(items.values()), out_of)


def check_rubric_text(text: str, location: SourceLocation | None) -> None:
    """Raise SpecError unless `text` is Markdown with no `{{ }}` formula."""
    _check_no_formula(text, location)
    try:
        interpolate_blocks(InterpolatedText(text, (), SourceLocation("")))
    except SpecError as error:
        raise SpecError(error.problem, location, error.remedy) from None


def _check_no_formula(text: str, location: SourceLocation | None) -> None:
    if "{{" in text:
        remedy = "A rubric is the same for every student. Put such values in `solution`."
        raise SpecError("A rubric item's text contains `{{`.", location, remedy)


def _compile_item(mapping: ValidatedMapping, out_of: float | None) -> RubricItem:
    source, marks_text = mapping.get_text("text"), mapping.get_text("marks")
    text = " ".join(source.split())
    if isinstance(source, MarkupText):
        _check_no_formula(re.sub("`[^`]*`", "", text), mapping.location)
        text = ParsedProse(text, parse_markdown(parse_constant_text(source)))
    else:
        check_rubric_text(text, mapping.location)
    unsigned_text = attach_location(marks_text.removeprefix("-"), marks_text.location)
    magnitude = as_number(unsigned_text, "`marks`", mapping.location)
    if out_of is not None and magnitude > out_of:
        problem = f"A rubric item's `marks` is {marks_text}, but the part is out of {out_of:g}."
        raise SpecError(problem, mapping.location, "Lower it, or raise the part's `marks`.")
    # An id from the text survives reordering, so a corrected spec cannot move a mark.
    item_id = hashlib.sha256(text.encode()).hexdigest()[:8]
    return RubricItem(item_id, text, -magnitude if marks_text.startswith("-") else magnitude)
