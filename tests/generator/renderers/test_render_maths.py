import re

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy.parsing.sympy_parser import implicit_multiplication, parse_expr, standard_transformations

from drillbook.common.errors import SpecError
from drillbook.generator.content import maths
from drillbook.generator.content.blocks import Math
from drillbook.generator.renderers import html, markdown
from drillbook.generator.renderers.latex import latex_blocks
from drillbook.generator.renderers.terminal import terminal_blocks
from drillbook.generator.renderers.typst import typst_blocks


def render_plain_text(tex):
    return terminal_blocks.render_line((Math(tex),))


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\frac{1}", "Expected argument"),
        (r"\fraq{1}{2}", r"\fraq is not a known"),
        ("{a", "cannot be read"),
        ("50%", r"Write \%"),
        ("a$ b", "Unexpected"),
        (r"\input{notes}", r"\input is not a known"),
        (r"\write1{x}", r"\write is not a known"),
        (r"\def\alpha{b}", r"\def is not allowed"),
        (r"\newcommand{\alpha}{b}", r"\newcommand is not allowed"),
        (r"\let\alpha\beta", r"\let is not allowed"),
        (r"\color{\input{notes}} x", r"\input is not a known"),
        ("\\inp\x00ut{notes}", r"\input is not a known"),
        ("^^5cinput notes", "two ^"),
        (r"\end{document}", "cannot be read"),
        (r"\begin{align}a\end{align}", "Use aligned"),
        (r"a \\ b", "only in a matrix"),
        pytest.param("x" * (maths.MAX_MATHS_LENGTH + 1), "longer than", id="long"),
        pytest.param("{" * 5000 + "}" * 5000, "nested", id="braces"),
        pytest.param(r"\sqrt" * 500 + " x", "nested", id="roots"),
    ],
)
def test_invalid_maths_is_rejected_with_its_reason_in_every_format(tex, reason):
    with pytest.raises(SpecError, match=re.escape(reason)):
        maths.validate_maths(tex)
    for renderer in (html, latex_blocks, markdown, terminal_blocks, typst_blocks):
        with pytest.raises(SpecError):
            renderer.render_line((Math(tex),))


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\frac{3}{5} \cdot \frac{1}{5} = \frac{3}{250}", "3/5 · 1/5 = 3/250"),
        (r"\log_2\frac{9}{14}", "log₂(9/14)"),
        (r"-\frac{9}{14}\log_2\left(\frac{9}{14}\right)", "−(9/14) log₂(9/14)"),
        (r"e^{-0.5}", "e^(−0.5)"),
        (r"1.5\times 10^{-5}", "1.5 × 10⁻⁵"),
        (r"\frac{\mathrm{TP}}{\mathrm{TP}+\mathrm{FP}}", "TP/(TP + FP)"),
        (r"\frac{(x-\mu)^2}{2\sigma^2}", "(x − μ)²/(2σ²)"),
        (r"\frac{P(a\mid b)P(b)}{P(a)}", "P(a | b)P(b)/P(a)"),
        (r"\frac{1}{n(n-1)}", "1/(n(n − 1))"),
        (r"\frac{\frac12}{\frac34}", "(1/2)/(3/4)"),
        (r"\frac12\lVert w\rVert^2", "(1/2)‖w‖²"),
        (r"\frac{1}{\sqrt{2\pi}}", "1/√(2π)"),
        (r"\sqrt{2}x", "√2 x"),
        (r"|x|-|-y|", "|x| − |−y|"),
        (r"\ln 2 \approx 1{,}000\%", "ln 2 ≈ 1,000%"),
        (r"\begin{pmatrix}1&-2\\3&4\end{pmatrix}", "(1, −2; 3, 4)"),
    ],
)
def test_maths_as_plain_text(tex, expected):
    assert render_plain_text(tex) == expected


def _combine_expressions(parts):
    def combine_pairs(form, operation):
        return st.tuples(parts, parts).map(
            lambda pair: (form % (pair[0][0], pair[1][0]), operation(pair[0][1], pair[1][1]))
        )

    return st.one_of(
        combine_pairs(r"\frac{%s}{%s}", lambda a, b: a / b),
        combine_pairs(r"\frac{%s + %s}{2}", lambda a, b: (a + b) / 2),
        combine_pairs(r"\frac{3}{%s \cdot %s}", lambda a, b: 3 / (a * b)),
        combine_pairs(r"\left(%s + %s\right)", lambda a, b: a + b),
        combine_pairs(r"\frac{1}{%s}\,x\frac{%s}{7}", lambda a, b: b / a / 7 * sympy.Symbol("x")),
    )


@given(
    st.recursive(
        st.integers(2, 9).map(lambda n: (str(n), sympy.Integer(n))),
        _combine_expressions,
        max_leaves=6,
    )
)
def test_plain_text_preserves_the_value(case):
    tex, value = case
    transformations = (*standard_transformations, implicit_multiplication)
    parsed = parse_expr(render_plain_text(tex).replace("·", "*"), transformations=transformations)
    assert parsed.subs("x", 11) == value.subs("x", 11)


@given(st.text("ab1_&%$#{}\\~^@*<>|=-/[]é中", min_size=1))
def test_any_label_renders_literally_in_maths(label):
    assert "".join(maths.parse_maths(maths.to_tex_text(label), False).itertext()) == label


def test_a_label_is_one_subscript():
    assert maths.parse_maths("x_" + maths.to_tex_text("a_b"), False)[-1].tag == "msub"
