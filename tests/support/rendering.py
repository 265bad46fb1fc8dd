"""Content that exercises every renderer, and helpers that compile it."""

import subprocess
from importlib.resources import files

lazy from typst import compile as compile_typst

from drillbook.generator.content import maths
from drillbook.generator.content.blocks import (
    Equation,
    ListBlock,
    Math,
    Paragraph,
    StyledText,
    TableBlock,
)
from drillbook.generator.renderers import html
from drillbook.generator.renderers.latex import latex_blocks
from drillbook.generator.renderers.typst import typst_blocks

SPECIAL_TEXTS = [
    "a&b%c$d#e_f{g}h~i^j\\k@l*m",
    '<b>x</b>|"y"=z/w//v--u---t',
    "1. first",
    "- dash",
    "+ plus",
    "= equals",
    "/ term: x",
    "# hash",
    "[x](y) `z` *w* _v_",
    "&amp; -5 ... ,, http://a.b",
]
FORMULAS = [
    r"P(\text{very high} \mid x) = \frac{3}{5} \cdot \frac{1}{5}",
    r"-\frac{9}{14}\log_2\frac{9}{14} - 2\log_2 \left(\frac{5}{14}\right)",
    r"\frac{1}{\sqrt{2\pi}\,\sigma} e^{-\frac{(x-\mu)^2}{2\sigma^2}} + \sqrt[3]{x}",
    r"\operatorname{Gain}(S, A) + \mathrm{TP} + \mathbf{w}^\top\mathbf{x} + \hat{y} + \bar{x}",
    r"\binom{5}{2} \sum_{i=1}^{n} x_i \prod_j p_j \lVert w \rVert^2 |x| \arg\max_c f'(c)",
    r"1.5 \times 10^{-5} \approx 12\% \ne 1{,}000 \quad \ln 2 \exp(-0.5) \Sigma α ≤ \dfrac{1}{2}",
    r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix} \begin{cases} 1 & \text{if } x > 0 \\"
    r" 0 & \text{otherwise} \end{cases}",
    r"\text{a\_b\&c\%d\$e\#f\{g\}h\textbackslash{}i} \{1, 2\} [0, 1) a/b; n!",
    r"\overline{AB} \vec{v} \tilde{x} \underbrace{a+b}_{n} \boxed{3} \big( \mathcal{N} \big)"
    r" \boldsymbol{\theta} \mathbb{R} \phantom{x} \left. x \right| \textbf{b} {}^2 \dots",
    r"\begin{aligned} a &= \frac{1}{2} \\ &= c \end{aligned}",
]
SENTENCE = "The classifier is tested on messages that it has never seen before. "


def make_table(header, *rows, row_labels=False):
    def make_cells(row):
        return tuple((cell,) for cell in row)

    return TableBlock(make_cells(header), tuple(map(make_cells, rows)), row_labels)


TEXT = (
    *(Paragraph((text,)) for text in SPECIAL_TEXTS),
    Paragraph((StyledText("strong", ("Bold",)), ".x ", StyledText("code", ("a_b",)), "(c) α ≤ x₁")),
    ListBlock(((Paragraph(("[one]",)),), (Paragraph(("two",)), Equation(("a", "= b")))), True),
    make_table(
        ["", "Spam", "Not spam"],
        ["[a]", "12", Math(r"\frac{1}{2}")],
        ["*b", "5", "30"],
        row_labels=True,
    ),
)
MATHS = (
    *(Equation((tex,)) for tex in FORMULAS),
    *(Paragraph(("Inline ", Math(tex), ".")) for tex in FORMULAS[:3]),
    Paragraph(
        (
            Math(maths.to_tex_text(SPECIAL_TEXTS[0])),
            " and ",
            Math(maths.to_tex_text(SPECIAL_TEXTS[1])),
        )
    ),
)
OVERSIZED = (
    Equation(("H", r"= \frac{1}{2}", *[r"- \frac{9}{14}\log_2\frac{9}{14}"] * 12, "= 0.94")),
    Equation(("W", r"= \frac{" + " + ".join(["1234"] * 30) + "}{2}", "= 7")),
    make_table([f"Column{n}" for n in range(16)], ["1000"] * 16),
    make_table(["Id", "Text", "Class"], ["1", SENTENCE * 3, "yes"], ["2", SENTENCE, "no"]),
    make_table(["Row", "Value"], *[[f"row{n}", str(n)] for n in range(70)]),
)


def _read_template(name):
    return files("drillbook.templates").joinpath(name).read_text(encoding="utf-8")


def render_html_page(content):
    style = _read_template("html/content.css")
    return (
        f'<!doctype html><meta charset="utf-8"><style>{style}</style>{html.render_blocks(content)}'
    )


def compile_latex_pdf(content, directory):
    """Compile `content` in `directory` to an A4 PDF with 72-point margins, and return its path."""
    source = (
        r"\documentclass[11pt]{article}\usepackage[a4paper,margin=72bp]{geometry}"
        + r"\usepackage{parskip}\pagestyle{empty}\tracinglostchars=3"
        + f"\n{_read_template('latex/content.tex')}\\begin{{document}}\n"
        + f"{latex_blocks.render_blocks(content)}\n"
        + r"\end{document}"
    )
    (directory / "latex.tex").write_text(source, encoding="utf-8")
    command = ["xelatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "latex"]
    result = subprocess.run(command, cwd=directory, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stdout[-1500:]
    return directory / "latex.pdf"


def compile_typst_pdf(content, directory):
    """Compile `content` in `directory` to an A4 PDF with 72-point margins, and return its path."""
    body = typst_blocks.render_blocks(content)
    source = f"{_read_template('typst/content.typ')}\n#set page(margin: 72pt)\n{body}"
    (directory / "typst.typ").write_text(source, encoding="utf-8")
    compile_typst(directory / "typst.typ", directory / "typst.pdf", ignore_system_fonts=True)
    return directory / "typst.pdf"
