"""Reading an instructor's picture into the form that a key stores.

Every picture is decoded and encoded again, so that no metadata reaches students and both PDF
engines can embed it.
"""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from drillbook.common.errors import SpecError
from drillbook.generator.spec.stored_markup import StoredPicture
lazy from drillbook.generator.spec.svg_files import rasterize_svg

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
MAX_FILE_BYTES = 10_000_000
MAX_PIXEL_COUNT = 50_000_000
# 300 dots per inch across the text of a page.
MAX_STORED_SIDE = 1800
MAX_ASPECT_RATIO = 100
SCREEN_DPI = 96
MAX_DPI = 1200
JPEG_QUALITY = 90
FORMAT_REMEDY = "Save it as PNG, JPEG or SVG."


def resolve_picture_path(name: str, directory: Path) -> Path:
    """Return the real path of the picture `name`. Raises SpecError if it is outside `directory`."""
    if not name.isprintable():
        raise SpecError(f"{name!r} is not a file name.", remedy="Remove its control characters.")
    path = (directory / name).resolve()
    if not path.is_relative_to(directory.resolve()):
        raise SpecError(
            f"The picture '{name}' is outside this file's directory.",
            remedy="Copy it into that directory or a subdirectory. A symbolic link is not a copy.",
        )
    if Path(name).suffix.lower() not in PICTURE_SUFFIXES:
        raise SpecError(f"The picture '{name}' has an unsupported type.", remedy=FORMAT_REMEDY)
    return path


def read_picture(path: Path, name: str) -> StoredPicture:
    """Return the picture in the regular file `path`. A SpecError refers to it as `name`."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise SpecError(f"is over {MAX_FILE_BYTES // 10**6} MB", remedy="Scale it down.")
        if name.lower().endswith(".svg"):
            return _normalize_image(*rasterize_svg(data, MAX_STORED_SIDE))
        return _normalize_image(data)
    except SpecError as error:
        raise SpecError(f"The picture '{name}' {error.problem}.", remedy=error.remedy) from None
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        problem = f"The picture '{name}' has over {MAX_PIXEL_COUNT // 10**6} million pixels."
        raise SpecError(problem, remedy="Scale it down.") from None
    except (OSError, ValueError, SyntaxError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or is not a PNG or JPEG file"
        problem = f"Cannot read the picture '{name}': {reason}."
        raise SpecError(problem, remedy=FORMAT_REMEDY) from None


def _normalize_image(data: bytes, natural_width: float | None = None) -> StoredPicture:
    """Return `data` upright, opaque and within MAX_STORED_SIDE. `natural_width` is in points."""
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        original = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
    if original.width * original.height > MAX_PIXEL_COUNT:
        raise Image.DecompressionBombError
    if max(original.size) > MAX_ASPECT_RATIO * min(original.size):
        problem = f"is {original.width} by {original.height} pixels"
        raise SpecError(problem, remedy=f"Keep its aspect ratio within {MAX_ASPECT_RATIO} to 1.")
    dpi = float(original.info.get("dpi", (0,))[0])
    dpi = dpi if SCREEN_DPI <= dpi <= MAX_DPI else SCREEN_DPI
    image = ImageOps.exif_transpose(original)
    width = natural_width or image.width * 72 / dpi
    height = width * image.height / image.width
    if image.mode.startswith("I"):  # Conversion would clip 16-bit greys, not scale them.
        image = image.point(lambda value: value / 257)
    image = image.convert("RGBA")
    image.thumbnail((MAX_STORED_SIDE, MAX_STORED_SIDE), Image.Resampling.LANCZOS)
    opaque = Image.new("RGB", image.size, "white")
    opaque.paste(image, mask=image)
    stream = BytesIO()
    is_png = original.format == "PNG"
    opaque.save(stream, "PNG" if is_png else "JPEG", quality=JPEG_QUALITY)
    return StoredPicture(
        "png" if is_png else "jpeg", round(width, 2), round(height, 2), stream.getvalue()
    )
