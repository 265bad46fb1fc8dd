"""Formulas and matrices in text files and in Word's equations."""

from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml

from drillbook.generator.symbolic import Equivalence, Reference, parse_domain
from drillbook.grader.answers.arrays import read_matrix, read_vector
from drillbook.grader.answers.formulas import FormulaReader
from drillbook.grader.submissions.readers.registry import parse_responses

MATH_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"


def build_run(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def build_matrix(rows, opening="(", closing=")"):
    body = "".join(
        "<m:mr>" + "".join(f"<m:e>{build_run(cell)}</m:e>" for cell in row) + "</m:mr>"
        for row in rows
    )
    brackets = f'<m:dPr><m:begChr m:val="{opening}"/><m:endChr m:val="{closing}"/></m:dPr>'
    return f"<m:d>{brackets}<m:e><m:m>{body}</m:m></m:e></m:d>"


def read_equation(markup):
    document, stream = docx.Document(), BytesIO()
    equation = parse_xml(f'<m:oMath xmlns:m="{MATH_NAMESPACE}">{markup}</m:oMath>')
    document.add_paragraph("1a: ")._p.append(equation)
    document.save(stream)
    (response,) = parse_responses(stream.getvalue(), "answers.docx")
    return response.answers["1a"]


Y_HAT = f"<m:acc><m:e>{build_run('y')}</m:e></m:acc>"
X_BAR = f'<m:acc><m:accPr><m:chr m:val="\u0305"/></m:accPr><m:e>{build_run("x")}</m:e></m:acc>'
SUM = (
    f'<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>{build_run("j=1")}</m:sub>'
    f"<m:sup>{build_run('2')}</m:sup><m:e><m:sSub><m:e>{build_run('z')}</m:e>"
    f"<m:sub>{build_run('j')}</m:sub></m:sSub></m:e></m:nary>"
)
CASES = (
    '<m:d><m:dPr><m:begChr m:val="{"/><m:endChr m:val=""/></m:dPr><m:e><m:eqArr>'
    f"<m:e>{build_run('y, &amp;y&gt;0')}</m:e><m:e>{build_run('0, &amp;y≤0')}</m:e>"
    "</m:eqArr></m:e></m:d>"
)
BINOMIAL = (
    '<m:f><m:fPr><m:type m:val="noBar"/></m:fPr>'
    f"<m:num>{build_run('y')}</m:num><m:den>{build_run('2')}</m:den></m:f>"
)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (build_run("2") + f"<m:d><m:e>{Y_HAT}{build_run('−y')}</m:e></m:d>", "2*(y_hat - y)"),
        (f"<m:sSup><m:e>{Y_HAT}</m:e><m:sup>{build_run('2')}</m:sup></m:sSup>", "y_hat^2"),
        (f"<m:f><m:num>{X_BAR}</m:num><m:den>{build_run('2η')}</m:den></m:f>", "x_bar/(2*eta)"),
        (SUM + build_run("+y"), "z_1 + z_2 + y"),
        (CASES, "max(0, y)"),
        (f"<m:d><m:e>{BINOMIAL}</m:e></m:d>", "y*(y - 1)/2"),
    ],
)
def test_word_equation(markup, expected):
    variables = dict.fromkeys(("y", "y_hat", "x_bar", "eta", "z_1", "z_2"), parse_domain("real"))
    reader = FormulaReader(variables)
    reference = Reference(reader.read_formula(expected)[0], variables)
    assert reference.compare(*reader.read_formula(read_equation(markup))) is Equivalence.EQUIVALENT


def test_word_matrix_and_column_vector():
    rows = read_matrix(read_equation(build_matrix([["1", "−2"], ["0.5", "4"]], "[", "]")), (2, 2))
    assert [[entry.number for entry in row] for row in rows] == [[1, -2], [0.5, 4]]
    entries = read_vector(read_equation(build_matrix([["3"], ["1/2"]])), 2)
    assert [entry.number for entry in entries] == [3, 0.5]


@pytest.mark.parametrize(
    "formula",
    ["2p - 1", "2b + 1", "2a + b", "3y", "p1 - y", "p_1", "-2w", "|x| + 1", "(p - y)x", "x**2"],
)
@pytest.mark.parametrize("separator", [" ", "\n"])
def test_formula_is_not_read_as_a_label(formula, separator):
    (response,) = parse_responses(f"1a:{separator}{formula}\n1b: 4\n".encode(), "answers.txt")
    assert response.answers == {"1a": formula, "1b": "4"}


def test_line_that_may_be_a_formula_or_the_next_part_is_held():
    (response,) = parse_responses(b"1a:\n2a - 1\n", "answers.txt")
    assert set(response.review_items) == {"1a", "2a"}
