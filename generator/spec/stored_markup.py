r"""The `markup` entry that a spec's source has if it uses code, pictures, `\( \)` or `\[ \]`.

The entry holds the pictures, so whatever stores the source keeps them. A source without it is
read as 0.1.0 read it, so a stored spec prints as it did.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.content.display_values import MarkdownValue
from drillbook.generator.content.pictures import PictureFile
from drillbook.generator.formula.embedded_markup import (
    parse_constant_prose,
)
from drillbook.generator.formula.functions import FormulaFunction
from drillbook.generator.formula.values import Value, format_text_fragment
from drillbook.generator.spec.fields import MARKUP_KEY
from drillbook.generator.spec.markup_text import MarkupText
from drillbook.generator.spec.prose_fields import ProseRole, map_prose
from drillbook.generator.spec.yaml_reader import get_location

type _Length = Annotated[float, msgspec.Meta(gt=0)]


class StoredPicture(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An encoded image, and its natural size in points."""

    image_type: Literal["png", "jpeg"] = msgspec.field(name="type")
    width: _Length
    height: _Length
    data: bytes

    def to_file(self) -> PictureFile:
        digest = hashlib.sha256(self.data).hexdigest()[:16]
        return PictureFile(digest, self.image_type, self.width, self.height, self.data)


class StoredMarkup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`pictures` are keyed by the file names in the prose."""

    pictures: dict[str, StoredPicture]


def decode_markup(source: Mapping[str, Any], location: SourceLocation) -> StoredMarkup:
    """Return the `markup` entry of `source`. Raises SpecError if it is damaged."""
    try:
        return msgspec.convert(source[MARKUP_KEY], StoredMarkup)
    except msgspec.ValidationError as error:
        problem = f"The stored `{MARKUP_KEY}` is damaged: {error}."
        raise SpecError(problem, location, "Restore the file from a copy.") from None


def apply_markup(
    source: Mapping[str, Any], library: Mapping[str, FormulaFunction], location: SourceLocation
) -> tuple[dict[str, Any], Mapping[str, FormulaFunction]]:
    """Return `source` with `MarkupText` for its prose, and `library` with a `prose` to match."""
    stored_pictures = decode_markup(source, location).pictures
    pictures = {name: picture.to_file() for name, picture in stored_pictures.items()}

    def wrap_text(text: str, role: ProseRole) -> MarkupText:
        wrapped = MarkupText(text)
        wrapped.location, wrapped.pictures = get_location(text, location), pictures
        return wrapped

    @lru_cache(maxsize=1024)
    def parse_text(text: str) -> MarkdownValue:
        return MarkdownValue(parse_constant_prose(text, location, pictures))

    def as_markdown(text: Value) -> MarkdownValue:
        return parse_text(format_text_fragment(text))

    tree = map_prose({key: value for key, value in source.items() if key != MARKUP_KEY}, wrap_text)
    return tree, {**library, "prose": replace(library["prose"], body=as_markdown)}
