"""The figure layout that the SVG, LaTeX and Typst renderers share."""

from functools import lru_cache

from drillbook.generator.content.figures.diagrams import lay_out_diagram
from drillbook.generator.content.figures.model import Diagram, Figure, Plot
from drillbook.generator.content.figures.plots import lay_out_plot
from drillbook.generator.content.figures.shapes import FIGURE_CACHE_SIZE, FigureLayout
from drillbook.generator.content.figures.trees import lay_out_tree


@lru_cache(maxsize=FIGURE_CACHE_SIZE)
def lay_out_figure(figure: Figure) -> FigureLayout:
    """Return the polylines and labels of `figure` in page coordinates."""
    if isinstance(figure, Diagram):
        return lay_out_diagram(figure)
    return lay_out_plot(figure) if isinstance(figure, Plot) else lay_out_tree(figure)
