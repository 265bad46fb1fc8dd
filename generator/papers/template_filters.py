"""The Jinja filters that the templates of every format share, and the logo loader."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from markupsafe import Markup

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.messages import format_count
from drillbook.generator.content.blocks import (
    Blocks,
    Equation,
    InlineContent,
    Paragraph,
    TableBlock,
    has_code_or_picture,
)
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.papers import answer_fields
from drillbook.generator.papers.answer_controls import build_answer_control
from drillbook.generator.papers.content_height import is_tall
from drillbook.generator.papers.model import Candidate, FrontMatter, Paper, PaperItem
from drillbook.generator.presentation.model import Prompt, Solution
from drillbook.generator.renderers.table_layout import (
    GUTTER_WIDTH,
    lay_out_columns,
    pad_table,
    to_approximate_text,
)

MAX_QUESTIONS_PER_ROW = 8
MAX_OPTION_LINE_LENGTH = 72
OPTION_LETTER_LENGTH = 6  # In characters, with the spaces around the letter.
MAX_COLUMN_TABLE_WIDTH = 84  # In characters. A wider table would shrink below about 6 points.
MAX_COLUMN_CODE_WIDTH = 48  # In characters. A longer line would wrap.
MAX_LOGO_BYTES = 5_000_000


def format_number(value: float) -> str:
    return f"{round(value, 2):g}"


def format_marks(value: float) -> str:
    return format_count(value, "mark")


def format_working_space(part: Prompt, item: PaperItem) -> str:
    return format_number(answer_fields.compute_working_space(part, item))


def can_fit_one_line(options: Sequence[InlineContent]) -> bool:
    """Return whether there are `options` and they are short enough to print side by side."""
    lengths = [len(to_approximate_text(option)) + OPTION_LETTER_LENGTH for option in options]
    return 0 < sum(lengths) <= MAX_OPTION_LINE_LENGTH and not any(map(has_code_or_picture, options))


def can_use_columns(paper: Paper, answers: Mapping[int, Mapping[str, Solution]]) -> bool:
    """Return whether the tables and code of `paper` and `answers` fit half a page's width."""
    contents = chain(
        (item.question.body for item in paper.items),
        (part.ask for item in paper.items for part in item.question.parts),
        (step for parts in answers.values() for part in parts.values() for step in part.steps),
    )
    blocks = list(chain.from_iterable(contents))
    if any(isinstance(x, CodeBlock) and x.column_count > MAX_COLUMN_CODE_WIDTH for x in blocks):
        return False
    layouts = (lay_out_columns(*pad_table(x)) for x in blocks if isinstance(x, TableBlock))
    return all(
        sum(column.width + GUTTER_WIDTH for column in layout) <= MAX_COLUMN_TABLE_WIDTH
        for layout in layouts
    )


def assign_letters[T](options: Sequence[T]) -> list[tuple[str, T]]:
    """Return each of `options` paired with its letter, from A."""
    return list(zip(ascii_uppercase, options, strict=False))


def split_into_rows[T](
    items: Sequence[T], max_length: int = MAX_QUESTIONS_PER_ROW
) -> list[Sequence[T]]:
    """Return `items` in rows of nearly equal length, for the marks table on the cover."""
    row_count = -(-len(items) // max_length) or 1
    row_length = -(-len(items) // row_count) or 1
    return [items[start : start + row_length] for start in range(0, len(items), row_length)]


def join_with_dots(texts: Sequence[str]) -> str:
    """Return the non-empty `texts` joined by middle dots."""
    return " · ".join(text for text in texts if text)


def format_identity(candidate: Candidate) -> str:
    """Return the id and version for a page header. The name is omitted for anonymous marking."""
    version = candidate.version and f"Version {candidate.version}"
    return join_with_dots([candidate.id, version])


def list_conditions(front: FrontMatter) -> list[tuple[str, str]]:
    """Return the label and text of each exam condition that `front` sets."""
    conditions = {
        "Date": front.date,
        "Time allowed": front.duration,
        "Reading time": front.reading_time,
        "Permitted aids": front.aids,
    }
    return [(label, text) for label, text in conditions.items() if text]


def list_appendices(front: FrontMatter) -> list[tuple[str, Blocks]]:
    """Return the heading and content of each appendix that `front` sets."""
    appendices = {"Formula sheet": front.formula_sheet, "Table of values": front.value_table}
    return [(heading, content) for heading, content in appendices.items() if content]


def is_prose(content: Blocks) -> bool:
    """Return whether `content` starts with a paragraph and has no list, table or figure."""
    is_text_only = all(isinstance(block, Paragraph | Equation) for block in content)
    return is_text_only and all(isinstance(block, Paragraph) for block in content[:1])


def indent_list_item(markup: Markup) -> Markup:
    """Return the Markdown `markup` with its later lines indented to continue a bulleted item."""
    return markup.replace("\n", "\n  ")


def escape_css(text: str) -> str:
    """Return `text` escaped for a quoted CSS string."""
    return "".join(
        character if character.isalnum() else f"\\{ord(character):06x}" for character in text
    )


def read_logo(path: Path) -> tuple[bytes, str]:
    """Return the image at `path` and its type, "png" or "jpeg", or raise `InputError`."""
    with path.open("rb") as stream:
        image = stream.read(MAX_LOGO_BYTES + 1)
    for image_type, signature in (("png", b"\x89PNG"), ("jpeg", b"\xff\xd8")):
        if image.startswith(signature) and len(image) <= MAX_LOGO_BYTES:
            return image, image_type
    raise InputError(
        f"The logo '{path.name}' is too large or has an unsupported format.",
        SourceLocation(str(path)),
        f"Save it as a PNG or JPEG picture of at most {MAX_LOGO_BYTES // 10**6} MB.",
    )


def load_logo_file(front: FrontMatter) -> tuple[str, bytes] | None:
    """Return the logo's file name and content, to be saved beside a LaTeX or Typst source."""
    if front.logo is None:
        return None
    image, image_type = read_logo(front.logo)
    return f"logo.{image_type}", image


def build_logo_url(front: FrontMatter) -> str:
    """Return the logo as a data URL, or "" if `front` has none."""
    if front.logo is None:
        return ""
    image, image_type = read_logo(front.logo)
    return f"data:image/{image_type};base64,{b64encode(image).decode()}"


# The keys are public: users' templates call the filters by these names.
FILTERS: dict[str, Callable[..., Any]] = {
    "answer_control": build_answer_control,
    "answer_field": answer_fields.build_answer_field,
    "answer_sheet_rows": answer_fields.build_answer_sheet_rows,
    "appendices": list_appendices,
    "bubble_diameter": answer_fields.get_bubble_diameter,
    "conditions": list_conditions,
    "css": escape_css,
    "dotted": join_with_dots,
    "fits_columns": can_use_columns,
    "fits_one_line": can_fit_one_line,
    "identity": format_identity,
    "in_rows": split_into_rows,
    "is_prose": is_prose,
    "is_tall": is_tall,
    "lettered": assign_letters,
    "list_item": indent_list_item,
    "marks": format_marks,
    "number": format_number,
    "working_space": format_working_space,
}
