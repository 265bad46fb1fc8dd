"""Both engines compile the same content, and the text is extracted from the PDF."""

import re
import subprocess

import pytest
from support.figures import FIGURES, TENNIS_TREE
from support.rendering import (
    MATHS,
    OVERSIZED,
    SPECIAL_TEXTS,
    TEXT,
    compile_latex_pdf,
    compile_typst_pdf,
)

from drillbook.generator.library.figures import build_tree_diagram

WIDE_TREE = build_tree_diagram({"test": "Root", "branches": dict.fromkeys("abcd", TENNIS_TREE)})
A4_WIDTH, A4_HEIGHT, MARGIN = 595.3, 841.9, 72


@pytest.fixture(scope="module")
def pdf_cache():
    return {}


@pytest.fixture(
    params=[pytest.param(compile_latex_pdf, marks=pytest.mark.needs("xelatex")), compile_typst_pdf]
)
def extract_text(request, pdf_cache, tmp_path):
    if request.param not in pdf_cache:
        content = (*TEXT, *MATHS, *OVERSIZED, *FIGURES.values(), WIDE_TREE)
        pdf_cache[request.param] = request.param(content, tmp_path)
    return lambda option: subprocess.check_output(
        ["pdftotext", option, pdf_cache[request.param], "-"], encoding="utf-8"
    )


pytestmark = pytest.mark.needs("pdftotext")


def test_text_renders_literally(extract_text):
    lines = extract_text("-raw").replace(" ", "").split("\n")
    assert [text for text in SPECIAL_TEXTS if text.replace(" ", "") not in lines] == []


def test_labels_in_maths_and_figures_render_literally(extract_text):
    text = extract_text("-raw").replace(" ", "")
    assert "veryhigh" in text
    assert "<b>x</b>|”y”=z/w//v--u---t" in text
    assert "Wind&$x_1" in text
    assert "Falsepositiverate" in text


def test_no_text_overflows_the_margins(extract_text):
    words = re.findall(
        r'xMin="(.*?)" yMin=".*?" xMax="(.*?)" yMax="(.*?)">(.*?)<', extract_text("-bbox")
    )
    assert {"row0", "row69", "Column15", "Root"} <= {word for *_, word in words}
    assert min(float(left) for left, *_ in words) >= MARGIN - 1
    assert max(float(right) for _, right, *_ in words) <= A4_WIDTH - MARGIN + 1
    assert max(float(bottom) for _, _, bottom, _ in words) <= A4_HEIGHT - MARGIN + 6
