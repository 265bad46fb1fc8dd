"""Estimated widths against those that Typst measures."""

import json

import pytest
import typst

from drillbook.generator.content.blocks import TableBlock
from drillbook.generator.renderers.typst.maths import quote_string, to_typst_maths
from drillbook.generator.renderers.typst.widths import estimate_maths_width, estimate_table_width


def measure_width(expression):
    """Return the width in em of the Typst `expression`."""
    source = (
        '#let dbspace = h\n#set text(10pt, font: "New Computer Modern")\n'
        f"#context [#metadata(measure({expression}).width / 10pt)<width>]"
    )
    compiler = typst.Compiler(source.encode(), font_paths=typst.Fonts(include_system_fonts=False))
    return json.loads(compiler.query("<width>", field="value", one=True))


@pytest.mark.parametrize(
    "tex",
    [
        r"P(\text{home owner} = \text{no} \mid \text{yes}) = \frac{13}{208} \approx 0.0625",
        r"\sum_{i=1}^{n} \left(\frac{x_i - \mu}{\sigma}\right)^2 + \sqrt{12.5} \cdot \log_2 7",
        r"W M \times \mathrm{TP} \to \hat{y}_{\text{medium}} \qquad \exp(-1.25)",
        r"\begin{pmatrix} -12.5 & 3 & 400 \end{pmatrix}",
    ],
)
def test_maths_width_is_not_underestimated(tex):
    measured = measure_width(f"$display({to_typst_maths(tex, True)})$")
    assert measured <= estimate_maths_width(tex) <= 1.5 * measured


@pytest.mark.parametrize("text", ["credit history", "MAXIMUM width", "−1234.5678", "little fjords"])
def test_table_width_is_not_underestimated(text):
    padding = 1
    body_only, header_only = TableBlock((), (((text,),),)), TableBlock(((text,),), ())
    for table, weight in ((body_only, "regular"), (header_only, "bold")):
        measured = measure_width(f'text(weight: "{weight}", {quote_string(text)})') + padding
        assert 0.99 * measured <= estimate_table_width(table) <= 1.2 * measured
