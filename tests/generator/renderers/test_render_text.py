from base64 import b64decode
from xml.etree.ElementTree import fromstring

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support.figures import FIGURES
from support.rendering import MATHS, OVERSIZED, TEXT, make_table

from drillbook.generator.content.blocks import Equation, ListBlock, Math, Paragraph, StyledText
from drillbook.generator.renderers import html, markdown
from drillbook.generator.renderers.terminal import terminal_blocks

texts = st.text("ab12 .)&%$#_{}~^\\@*<>|=+-/\"'`[]!;", min_size=1).map(str.strip).filter(bool)


def parse_markup(markup):
    return fromstring(f"<div>{markup}</div>")


def render_and_parse_markdown(content):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    reader.validateLink = lambda url: True
    return parse_markup(reader.render(markdown.render_blocks(content)))


@given(texts)
def test_text_is_escaped_in_html_and_markdown(text):
    content = (Paragraph((text,)), make_table([text], [text]), ListBlock(((Paragraph((text,)),),)))
    for page in (parse_markup(html.render_blocks(content)), render_and_parse_markdown(content)):
        assert [node.text for node in page.iter() if not len(node)] == [text] * 4


@given(texts, st.sampled_from(["code", "strong", "emphasis"]))
def test_styled_text_is_escaped_in_a_markdown_table(text, style):
    page = render_and_parse_markdown((make_table(["a"], [StyledText(style, (text,))]),))
    assert [node.text for node in page.find(".//td")] == [text]


def test_html_table_headings_have_a_scope():
    page = parse_markup(
        html.render_blocks((make_table(["", "Spam"], ["Kept", "3"], row_labels=True),))
    )
    assert [(th.text, th.get("scope")) for th in page.iter("th")] == [
        ("Spam", "col"),
        ("Kept", "row"),
    ]


def test_html_accepts_custom_maths_and_figure_renderers():
    inner = (
        Equation(("a", "= b")),
        make_table(["h"], [StyledText("strong", (Math("c"),))]),
        FIGURES["roc"],
    )
    page = html.render_blocks(
        (ListBlock((inner,)),),
        render_maths=lambda tex, display: f"[{tex}|{display}]",
        render_figure=lambda figure: f"<img alt='{figure.alt}'/>",
    )
    assert "".join(parse_markup(page).itertext()).split() == [
        "[a|True][{}=",
        "b|True]",
        "h",
        "[c|False]",
    ]
    assert parse_markup(page).find(".//img").get("alt") == "A ROC curve."


def test_markdown_maths_survives_markdowns_own_escapes():
    assert markdown.render_line((Math("P(a|b)"),)) == r"$P(a\vert b)$"
    assert markdown.render_line((Math(r"5\%"),)) == r"$`5\%`$"
    assert markdown.render_blocks((Equation(("a", "= b")),)) == "$$a = b$$"


def test_markdown_figure_is_an_svg_image():
    image = render_and_parse_markdown((FIGURES["roc"],)).find(".//img")
    assert image.get("alt") == "A ROC curve."
    assert fromstring(b64decode(image.get("src").split(",")[1])).tag.endswith("svg")


def test_terminal_table_aligns_wide_characters():
    table = make_table(["Word", "Count"], ["中文", "5"], ["abcde", "120"])
    assert terminal_blocks.render_blocks((table,)).split("\n") == [
        "Word   Count",
        "─────  ─────",
        "中文       5",
        "abcde    120",
    ]


def test_terminal_output_fits_the_width_and_includes_every_column():
    text = terminal_blocks.render_blocks(
        (*TEXT, *MATHS, *OVERSIZED, FIGURES["scatter"], FIGURES["grouped"]), 44
    )
    assert max(map(len, text.split("\n"))) <= 44
    assert all(f"Column{n}" in text for n in range(16))


def test_terminal_equation_wraps_between_pieces():
    equation = Equation(("H", "= 1000 + 2000", r"- \frac{1}{2}", "= 2999.5"))
    assert terminal_blocks.render_blocks((equation,), 22) == "  H = 1000 + 2000\n    − 1/2 = 2999.5"


def test_terminal_drops_control_characters():
    assert (
        terminal_blocks.render_line(("a\x1b[2J\x9b\u202eb\nc", Math("\\text{d\x07}"))) == "a[2Jb cd"
    )


def test_terminal_tree():
    assert terminal_blocks.render_blocks((FIGURES["tree"],)).split("\n")[:5] == [
        "Outlook",
        "├─ sunny → Humidity",
        "│  ├─ very high → no",
        "│  └─ ≤ 75% → yes",
        "├─ overcast → yes",
    ]


def test_a_short_row_is_padded():
    ragged = (make_table(["a", "b"], ["1"]),)
    for page in (parse_markup(html.render_blocks(ragged)), render_and_parse_markdown(ragged)):
        assert [cell.text for cell in page.iter("td")] == ["1", None]
