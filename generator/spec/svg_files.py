"""Conversion of an SVG picture to PNG, so that no output can run its scripts or fetch its links."""

import re
import subprocess
import sys

import typst
from lxml import etree

from drillbook.common.errors import SpecError

TIMEOUT_SECONDS = 20
EXPORT_REMEDY = "Export it again as a plain SVG, or as a PNG."
_EMBEDDED_REFERENCE_PATTERN = re.compile(r"\s*(?:#|data:image/(?:png|jpe?g|gif|webp)[;,])")
_EXTERNAL_STYLE_PATTERN = re.compile(r"""@import|url\([\s"']*+(?!#|data:)""", re.IGNORECASE)
_LENGTH_PATTERN = re.compile(r"\s*(\d+(?:\.\d+)?)\s*(px|pt|pc|mm|cm|in|)\s*")
_POINTS_PER_UNIT = {"": 0.75, "px": 0.75, "pt": 1, "pc": 12, "mm": 2.835, "cm": 28.35, "in": 72}
# The longer side is one inch, so `ppi` is its length in pixels.
_PAGE_SOURCE = """
#set page(width: auto, height: auto, margin: 0pt, fill: white)
// The fonts of text whose own font is not installed.
#set text(font: ("Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans"))
#let picture = image.with(bytes(sys.inputs.svg), format: "svg")
#context {
  let (width, height) = measure(picture())
  if width > height { picture(width: 1in) } else { picture(height: 1in) }
}
"""


def rasterize_svg(data: bytes, side_length: int) -> tuple[bytes, float | None]:
    """Return `data` as a PNG whose longer side is `side_length`, and its width in points if set.

    Raises SpecError, whose `problem` is a predicate of the picture, if `data` is invalid, active
    or not self-contained.
    """
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SpecError(f"is not valid SVG: {error.msg}", remedy=EXPORT_REMEDY) from None
    for element in root.iter(etree.Element):
        if reason := _find_rejection_reason(element):
            problem = f"{reason}, at its line {element.sourceline}"
            raise SpecError(problem, remedy=f"Remove that. {EXPORT_REMEDY}")
    if root.tag == "svg":  # Markup copied from an HTML page has no namespace.
        root.set("xmlns", "http://www.w3.org/2000/svg")
    # Nested references and filters can take unbounded time, so a subprocess does the drawing.
    command = [sys.executable, "-P", "-m", __name__, str(side_length)]
    try:
        result = subprocess.run(
            command,
            input=etree.tostring(root),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        problem = f"takes over {TIMEOUT_SECONDS} seconds to draw"
        raise SpecError(problem, remedy=EXPORT_REMEDY) from None
    if result.returncode:
        detail = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SpecError(f"cannot be drawn: {detail[:200]}", remedy=EXPORT_REMEDY)
    width = _LENGTH_PATTERN.fullmatch(root.get("width", ""))
    return result.stdout, float(width[1]) * _POINTS_PER_UNIT[width[2]] if width else None


def _find_rejection_reason(element: etree._Element) -> str:
    """Return why `element` would look different without scripts and other files, or ""."""
    tag, parent = etree.QName(element).localname, element.getparent()
    attributes = {etree.QName(name).localname: value for name, value in element.items()}
    if tag == "script" or any(name.startswith("on") for name in attributes):
        return "has a script"
    if tag == "foreignObject" and (parent is None or etree.QName(parent).localname != "switch"):
        return "has HTML in a foreignObject"
    target = attributes.get("href")
    if target and tag != "a" and not _EMBEDDED_REFERENCE_PATTERN.match(target):
        return f"refers to another file, '{target[:60]}'"
    styles = [element.text or ""] if tag == "style" else attributes.values()
    if any(map(_EXTERNAL_STYLE_PATTERN.search, styles)):
        return "has a style that refers to another file"
    return ""


def _draw_standard_input(side_length: int) -> None:
    """Write the PNG of the SVG on standard input to standard output, or exit with the error."""
    compiler = typst.Compiler(_PAGE_SOURCE.encode(), sys_inputs={"svg": sys.stdin.read()})
    try:
        png = compiler.compile(format="png", ppi=side_length)
    except typst.TypstError as error:
        sys.exit(error.message)
    assert isinstance(png, bytes)
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    _draw_standard_input(int(sys.argv[1]))
