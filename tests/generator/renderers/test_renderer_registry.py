import subprocess
import sys

import pytest

from drillbook.generator.content.blocks import Paragraph, StyledText
from drillbook.generator.renderers.registry import get_renderer


@pytest.mark.parametrize(
    ("name", "escaped", "line", "block"),
    [
        ("html", "a&amp;b", "<em>x</em>", "<p><em>x</em></p>"),
        ("markdown", r"a\&b", "*x*", "*x*"),
        ("latex", r"a\&b", r"\emph{x}", r"\emph{x}"),
        ("typst", "a&b", "#emph[x];", "#emph[x];"),
        ("terminal", "a&b", "x", "x"),
    ],
)
def test_each_name_selects_the_renderer_of_its_format(name, escaped, line, block):
    renderer, content = get_renderer(name), (StyledText("emphasis", ("x",)),)
    assert renderer.escape_text("a&b") == escaped
    assert renderer.render_line(content) == line
    assert renderer.render_blocks((Paragraph(content),)) == block


def test_only_the_requested_renderer_is_imported():
    code = (
        "import sys; from drillbook.generator.renderers.registry import get_renderer;"
        "get_renderer('markdown'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    prefix = "drillbook.generator.renderers."
    loaded = {name.removeprefix(prefix) for name in modules if name.startswith(prefix)}
    assert "markdown" in loaded
    assert loaded.isdisjoint({"html", "latex", "typst", "terminal"})
