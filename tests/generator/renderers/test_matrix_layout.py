"""Inline matrices have full-size entries, which touch neither each other nor the next line."""

from itertools import pairwise

import pypdfium2
import pytest
from support.rendering import compile_latex_pdf, compile_typst_pdf

from drillbook.generator.content.blocks import Math, Paragraph

MATRIX = Math(r"\begin{bmatrix} 1 & \frac{3}{4} \\ 2 & \frac{5}{6} \end{bmatrix}")
NEXT_MATRIX = Math(r"\begin{bmatrix} 7 \\ 8 \\ 9 \end{bmatrix}")


@pytest.mark.parametrize("compile_pdf", [compile_typst_pdf, compile_latex_pdf])
def test_inline_matrices_have_room(tmp_path, compile_pdf):
    content = (Paragraph((Math("0"), " ", MATRIX, " word" * 20, " ", NEXT_MATRIX)),)
    page = pypdfium2.PdfDocument(compile_pdf(content, tmp_path))[0].get_textpage()
    boxes = {page.get_text_range(i, 1): page.get_charbox(i) for i in range(page.count_chars())}
    bottoms, tops = ({digit: boxes[digit][side] for digit in "0123456789"} for side in (1, 3))
    assert tops["8"] - bottoms["8"] == pytest.approx(tops["0"] - bottoms["0"], rel=0.05)
    for upper, lower in (("4", "5"), *pairwise("6789")):
        assert bottoms[upper] - tops[lower] > 3, (upper, lower)
