"""Code, maths delimiters and unsupported markup in a spec's prose."""

from textwrap import indent

import pytest
from support.specs import compile_spec_text, run_failing_command, write_text_file

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.content.blocks import Equation, ListBlock, Math, Paragraph, StyledText
from drillbook.generator.content.code import CodeBlock, highlight_code
from drillbook.generator.presentation.question import build_question
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.spec.markup_check import attach_markup
from drillbook.generator.variant.sampler import draw_variant

HEAD = 'title: T\nfacts: {n: -3, xs: [1, 2], code: "```\\n  x\\n```"}\n'
PARTS = "parts: [{ask: Go., answer: 3}]\n"


def build_body(prose):
    """Return the blocks of `prose`, whose first line is line 4 of its spec."""
    spec = compile_spec_text(f"{HEAD}question: |2\n{indent(prose, '  ')}\n{PARTS}")
    return build_question(draw_variant(spec, "1").variant).body


def make_paragraph(*content):
    return Paragraph(content)


@pytest.mark.parametrize(
    "code",
    [
        "for w in ws:\n    s += w\n\n\n  # *a* _b_ - c\n- d\n| e |",
        'f"{{x}}" {{ user.name }} {{1, 2}, {3, 4}} {% if user %}a{% endif %} {{',
        r"$a$ $$b$$ \(c\) \[d\] \end{verbatim} \n \\ ![a](b.png) <b>c</b>",
        "`a` ``b``\n~~~\n    ```",
    ],
)
def test_fenced_code_is_literal(code):
    assert build_body(f"Before\n```Python\n{code}\n```\nafter") == (
        make_paragraph("Before"),
        CodeBlock(code, "python"),
        make_paragraph("after"),
    )


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("````\n```\n````", [CodeBlock("```")]),
        ("~~~c\nint x;\n~~~", [CodeBlock("int x;", "c")]),
        ("```\nx = [{{ xs }}] * {{n}}\n```", [CodeBlock("x = [1, 2] * -3")]),
        ("```\n{% for x in xs %}\n  f({{ x }})\n{% endfor %}\n```", [CodeBlock("  f(1)\n  f(2)")]),
        (
            "{% for x in xs %}\n```\n{{ x }}\n```\n{% endfor %}",
            [CodeBlock("1"), CodeBlock("2")],
        ),
        ("```jinja verbatim\n{{ n }}\n```", [CodeBlock("{{ n }}", "jinja")]),
        (
            "1. a\n   ```\n     b\n   ```\n2. ```\n   c\n   ```",
            [ListBlock(((make_paragraph("a"), CodeBlock("  b")), (CodeBlock("c"),)), True)],
        ),
        ("{{ prose(code) }}", [CodeBlock("  x")]),
        ("`{{ a }}`", [make_paragraph(StyledText("code", ("{{ a }}",)))]),
        ("$5 `a$b`", [make_paragraph("$5 ", StyledText("code", ("a$b",)))]),
        (r"\( x_{{{ n }}} \)2", [make_paragraph(Math("x_{-3}"), "2")]),
        (r"\(5\$\)", [make_paragraph(Math(r"5\${}"))]),
        (
            r"So \[a = b\]. Then",
            [make_paragraph("So"), Equation(("a = b.",)), make_paragraph("Then")],
        ),
        ("\\[\na\n- b\n\\]", [Equation(("a\n- b",))]),
        ("```math\nx^2\n```", [Equation(("x^2",))]),
    ],
)
def test_markup_is_read(prose, expected):
    assert list(build_body(prose)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "# of errors",
        "# TP = 5",
        "> 50K",
        "<s> the <unk> cat </s>",
        "a<b and c>d, x<i or y>j",
        "A[i](x) on [0, 1](closed), and 5![n](k)",
        "It costs $5 or $6, ~5 to ~6.",
        r"C:\temp\left, \n and \w+",
        "AT&T; [^a-z] play ##ing",
        "Wow! [sic] a ` sign",
        "if it rains:\n  stay in",
    ],
)
def test_prose_that_resembles_markup_is_printed(text):
    assert build_body(text) == (make_paragraph(" ".join(text.split())),)


def test_markdown_escapes_keep_their_meaning():
    assert build_body(r"\[CLS\] in \[0, 1\] \(see above\), 1\) \# \<b>a\</b>") == (
        make_paragraph("[CLS] in [0, 1] (see above), 1) # <b>a</b>"),
    )


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("## Data", "A heading"),
        ("# The data", "A heading"),
        ("---", "A rule"),
        ("> To be or not", "A block quotation"),
        ("See [the notes](https://example.org/a).", "A link"),
        ("[a plot](plot.png)", "A link"),
        ("x<sub>1</sub>", "HTML"),
        ("a<br>b", "HTML"),
        ('<img src="a.png">', "This form of picture"),
        ("![a][b]", "This form of picture"),
        (r"\includegraphics{a.png}", "This form of picture"),
        (r"\textbf{a}", "LaTeX outside maths"),
        (r"\begin{align} a \end{align}", "LaTeX outside maths"),
        (r"Let $ \alpha $ be", "LaTeX outside maths"),
        (r"Let \(x^2 be", "no closing delimiter"),
        (r"\(\nosuch\)", "not a known maths command"),
        ("~~old~~", "Strikethrough"),
        ("[^1]: A note", "A footnote"),
        ("    x = 1\n    print(x)", "An indented code block"),
        ("for w in ws:\n    s += w", "Code outside a fence"),
        ("```python\nx = 1", "not closed"),
        ("Run ```python x = 1 ``` now", "lost its layout"),
        ("```mermaid\na --> b\n```", "diagram is not drawn"),
        ("```{r}\nx\n```", "not a language"),
        ("```\n" + "x\n" * 301 + "```", "limits are 300 and 500"),
        ("![a](https://example.org/a.png)", "nothing is fetched"),
        ("![a](a.png){height=2cm}", "{width=60%}"),
        ("![a]({{ n }}.png)", "contains a formula"),
        ("{{ nosuch }}", "nosuch"),
    ],
    ids=lambda value: value[:24],
)
def test_unsupported_markup_names_its_line(markup, expected):
    with pytest.raises(SpecError) as error:
        build_body(f"First \\[a=b\\] line.\n```\nx\n```\n\n{markup}")
    assert expected in str(error.value) and error.value.remedy
    assert error.value.place == SourceLocation("t.yaml", 9)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("problems:\n  - ask: >\n      One\n      two\n      <b>x</b>\n    answer: 3", 5),
        ("problems:\n  - ask: Go.\n    options:\n      - a\n      - <i>b</i>\n    answer: A", 5),
        ("problems:\n  - ask: Go.\n    solution: <b>x</b>", 3),
        ("instructions: |\n  a\n\n  ## Rules\nproblems: [{ask: Go.}]", 4),
        ("title: T\nfacts: {n: 1}\nparts:\n- {ask: Go., options: ['{{ n }}', b], answer: A}", 4),
    ],
)
def test_unsupported_markup_stops_the_build(tmp_path, source, line):
    path = write_text_file(tmp_path / "quiz.yaml", source)
    assert f"quiz.yaml:{line}:" in run_failing_command("sheet", path, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_options_keep_code_maths_and_leading_signs():
    options = (
        r"""["```\na\n  b\n```", "```\na\nb\n```", '$$x$$', '\(y\)', '-', '1. z', '> no way']"""
    )
    spec = compile_spec_text(f"title: T\nparts: [{{ask: Go., answer: A, options: {options}}}]")
    assert build_question(draw_variant(spec, "1").variant).parts[0].options == (
        (CodeBlock("a\n  b"),),
        (CodeBlock("a\nb"),),
        (Math("x"),),
        (Math("y"),),
        ("-",),
        ("1. z",),
        ("> no way",),
    )


def test_a_stored_spec_without_markup_prints_as_it_did():
    source = {"title": "T", "parts": [{"ask": r"## \(50%\) ![a](b.png)", "answer": "3"}]}
    variant = draw_variant(compile_spec("t", source, SourceLocation("key.json")), "1").variant
    assert build_question(variant).parts[0].ask == (make_paragraph("## (50%) ![a](b.png)"),)


def test_the_built_in_problems_are_plain_markdown():
    bank = Bank()
    for spec_id in bank.files:
        spec = bank.load_spec(spec_id)
        source = dict(spec.source)
        assert attach_markup(spec_id, source, spec.location, tuple) is source, spec_id


def test_highlighting_keeps_the_text():
    assert highlight_code(CodeBlock("\n\tif 1:  # a", "python")) == (
        (),
        (
            ("plain", "    "),
            ("keyword", "if"),
            ("plain", " "),
            ("number", "1"),
            ("plain", ":  "),
            ("comment", "# a"),
        ),
    )
    assert highlight_code(CodeBlock("if 1", "pseudocode")) == ((("plain", "if 1"),),)
