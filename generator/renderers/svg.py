"""The SVG renderer for figures."""

from functools import lru_cache
from html import escape

from drillbook.generator.content.figures.layout import lay_out_figure
from drillbook.generator.content.figures.model import Figure
from drillbook.generator.content.figures.shapes import (
    BACKGROUND_COLOUR,
    FIGURE_CACHE_SIZE,
    FONT_SIZE,
    FOREGROUND_COLOUR,
    Polyline,
    TextLabel,
)
from drillbook.generator.content.sanitize import sanitize_text

PIXELS_PER_POINT = 1.45


@lru_cache(maxsize=FIGURE_CACHE_SIZE)
def render_svg(figure: Figure) -> str:
    """Return `figure` as an `<svg>` element that is valid both inline and as a file."""
    layout = lay_out_figure(figure)
    width, height = layout.width, layout.height
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img"'
        f' aria-label="{escape(sanitize_text(figure.alt))}" viewBox="0 0 {width:.1f} {height:.1f}"'
        f' width="{width * PIXELS_PER_POINT:.0f}" height="{height * PIXELS_PER_POINT:.0f}">'
        f'<rect width="{width:.1f}" height="{height:.1f}" fill="{BACKGROUND_COLOUR}"/>'
        f'<g fill="none" stroke-linejoin="round">{"".join(map(_render_path, layout.paths))}</g>'
        f'<g fill="{FOREGROUND_COLOUR}" font-family="Helvetica, Arial, sans-serif"'
        f' font-size="{FONT_SIZE:g}">'
        f"{''.join(map(_render_label, layout.labels))}</g></svg>"
    )


def _render_path(path: Polyline) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in path.points)
    shape = f'polygon fill="{path.fill}"' if path.fill else "polyline"
    dash = f' stroke-dasharray="{" ".join(map(str, path.dash))}"' if path.dash else ""
    return f'<{shape} points="{points}" stroke="{path.stroke}" stroke-width="{path.width}"{dash}/>'


def _render_label(label: TextLabel) -> str:
    x, y = label.baseline
    transform = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if label.is_rotated else ""
    text = escape(sanitize_text(label.text))
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{label.anchor}"{transform}>{text}</text>'
