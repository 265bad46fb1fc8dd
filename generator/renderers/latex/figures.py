"""Figures for XeLaTeX. Paths are raw PDF operators, so TeX typesets only the labels."""

from functools import lru_cache

from drillbook.generator.content.figures.layout import lay_out_figure
from drillbook.generator.content.figures.model import Figure
from drillbook.generator.content.figures.shapes import (
    FIGURE_CACHE_SIZE,
    FONT_SIZE,
    Polyline,
    TextLabel,
)
from drillbook.generator.renderers.latex.text import escape_text

_BOXES = {"start": r"\rlap", "middle": r"\clap", "end": r"\llap"}


@lru_cache(maxsize=FIGURE_CACHE_SIZE)
def render_figure(figure: Figure) -> str:
    r"""Return `figure` as a `\dbfigure` command."""
    layout = lay_out_figure(figure)
    paths = "\n".join(_render_path(path, layout.height) for path in layout.paths)
    labels = "%\n".join(_render_label(label, layout.height) for label in layout.labels)
    size = f"{{{layout.width:.1f}}}{{{layout.height:.1f}}}{{{FONT_SIZE:g}}}"
    return f"\\dbfigure{size}{{{paths}}}{{{labels}}}"


@lru_cache(maxsize=32)
def format_colour(hex_colour: str) -> str:
    return " ".join(f"{channel / 255:.2f}" for channel in bytes.fromhex(hex_colour[1:]))


def _render_path(path: Polyline, height: float) -> str:
    first, *rest = (f"{x:.1f} {height - y:.1f}" for x, y in path.points)
    stroke = f"{format_colour(path.stroke)} RG {path.width} w [{' '.join(map(str, path.dash))}] 0 d"
    fill, paint_operator = (f" {format_colour(path.fill)} rg", "b") if path.fill else ("", "S")
    # One point per line, because TeX limits the length of an input line.
    lines = "".join(f"{point} l\n" for point in rest)
    return f"{stroke}{fill} {first} m {lines}{paint_operator}"


def _render_label(label: TextLabel, height: float) -> str:
    x, y = label.baseline
    box = f"{_BOXES[label.anchor]}{{{escape_text(label.text)}}}"
    if label.is_rotated:
        box = rf"\rotatebox{{90}}{{\smash{{{box}}}}}"
    return rf"\dbat{{{x:.1f}}}{{{height - y:.1f}}}{{{box}}}"
