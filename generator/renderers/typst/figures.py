"""Figures for Typst."""

from functools import lru_cache

from drillbook.generator.content.figures.layout import lay_out_figure
from drillbook.generator.content.figures.model import Figure
from drillbook.generator.content.figures.shapes import (
    FIGURE_CACHE_SIZE,
    FONT_SIZE,
    Polyline,
    TextLabel,
)
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.renderers.typst.maths import quote_string

_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


@lru_cache(maxsize=FIGURE_CACHE_SIZE)
def render_figure(figure: Figure) -> str:
    """Return `figure` as a `#dbfigure` call."""
    layout = lay_out_figure(figure)
    size = f"{layout.width:.1f}pt, {layout.height:.1f}pt, {FONT_SIZE:g}pt"
    elements = ",\n".join((*map(_render_path, layout.paths), *map(_render_label, layout.labels)))
    return f"#dbfigure({size}, {quote_string(sanitize_text(figure.alt))},\n{elements})"


def _render_path(path: Polyline) -> str:
    points = ",".join(f"({x:.1f}pt,{y:.1f}pt)" for x, y in path.points)
    dash = "".join(f"{length}pt," for length in path.dash)
    fill = quote_string(path.fill) if path.fill else "none"
    return f'dbpath("{path.stroke}", {path.width}pt, ({dash}), {fill}, {points})'


def _render_label(label: TextLabel) -> str:
    x, y = label.baseline
    angle = "-90deg" if label.is_rotated else "0deg"
    text = quote_string(sanitize_text(label.text))
    return f"dblabel({x:.1f}pt, {y:.1f}pt, {_ALIGNMENTS[label.anchor]}, {angle}, {text})"
