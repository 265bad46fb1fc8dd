"""An instructor's picture in prose."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Literal
lazy from base64 import b64encode

from msgspec import Struct, structs

# All in points. An explicit width is a percentage of TEXT_WIDTH.
TEXT_WIDTH = 420
MAX_HEIGHT = 460
DEFAULT_BLOCK_BOUNDS = TEXT_WIDTH, 280
DEFAULT_INLINE_BOUNDS = 170, 110
PICTURE_FILE_PREFIX = "picture-"


@dataclass(frozen=True, slots=True)
class PictureFile:
    """A raster image. `digest` identifies `data`, and the natural size is in points."""

    digest: str
    image_type: Literal["png", "jpeg"]
    width: float
    height: float
    data: bytes = field(compare=False, repr=False)

    @property
    def name(self) -> str:
        """The name of the file in output. The source's name could reveal an answer."""
        return f"{PICTURE_FILE_PREFIX}{self.digest}.{self.image_type}"

    @property
    def data_url(self) -> str:
        return f"data:image/{self.image_type};base64,{b64encode(self.data).decode()}"


class Picture(Struct, frozen=True, cache_hash=True):
    """A use of `file`. `width_percent` is of the text width, or None for the natural size."""

    file: PictureFile
    alt: str
    width_percent: int | None = None

    def compute_width(self, *, is_inline: bool) -> float:
        """Return the printed width in points. An option or a table cell `is_inline`."""
        aspect_ratio = self.file.width / self.file.height
        if self.width_percent:
            return min(TEXT_WIDTH * self.width_percent / 100, MAX_HEIGHT * aspect_ratio)
        max_width, max_height = DEFAULT_INLINE_BOUNDS if is_inline else DEFAULT_BLOCK_BOUNDS
        return min(self.file.width, max_width, max_height * aspect_ratio)


def collect_picture_files(content: object, source: str) -> dict[str, bytes]:
    """Return the data of each picture in `content` that `source`, its rendering, names.

    `content` is any nesting of dataclasses, Structs, tuples, lists and dicts.
    """
    if PICTURE_FILE_PREFIX not in source:
        return {}
    return {
        file.name: file.data for file in set(iter_picture_files(content)) if file.name in source
    }


def iter_picture_files(node: object) -> Iterator[PictureFile]:
    """Yield the file of each picture under `node`."""
    if isinstance(node, PictureFile):
        yield node
    elif isinstance(node, tuple | list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            yield from iter_picture_files(child)
    elif isinstance(node, Struct):
        yield from iter_picture_files(structs.astuple(node))
    elif is_dataclass(node):
        for node_field in fields(node):
            yield from iter_picture_files(getattr(node, node_field.name))
