"""Extraction of text, equations and tables from Word and HTML files."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from drillbook.grader.submissions import parse_responses


def parse_document(document):
    stream = io.BytesIO()
    document.save(stream)
    (response,) = parse_responses(stream.getvalue(), "a.docx")
    return response


def parse_answer_xml(xml):
    document = docx.Document()
    for element in parse_xml(f"<w:p {nsdecls('w', 'm')}>{xml}</w:p>"):
        paragraph = (document.paragraphs or [document.add_paragraph("1a: ")])[0]
        paragraph._p.append(element)
    return parse_document(document)


def build_run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def build_math(tag, *children):
    fragments = (
        child if child.startswith("<") else f"<m:r><m:t>{child}</m:t></m:r>" for child in children
    )
    return f"<m:{tag}>{''.join(fragments)}</m:{tag}>"


SUPERSCRIPT = '<w:vertAlign w:val="superscript"/>'
HALF = build_math("f", build_math("num", "1"), build_math("den", "2"))


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (build_math("oMath", HALF), r"\frac{1}{2}"),
        (
            build_math("oMath", build_math("sSup", build_math("e", HALF), build_math("sup", "3"))),
            r"(\frac{1}{2})^{3}",
        ),
        (
            build_math("oMath", build_math("rad", build_math("deg"), build_math("e", "2"))),
            r"\sqrt{2}",
        ),
        (build_math("oMath", "2", build_math("d", build_math("e", "1+3"))), "2(1+3)"),
        (
            build_math(
                "oMath",
                build_math(
                    "func",
                    build_math(
                        "fName", build_math("sSub", build_math("e", "log"), build_math("sub", "2"))
                    ),
                    build_math("e", "8"),
                ),
            ),
            "log_{2}(8)",
        ),
        (build_run("10") + build_run("-", SUPERSCRIPT) + build_run("3", SUPERSCRIPT), "10^{-3}"),
        (f"<w:del>{build_run('4')}</w:del><w:ins>{build_run('5')}</w:ins>", "5"),
    ],
)
def test_word_keeps_the_structure_of_maths(xml, text):
    assert parse_answer_xml(xml).answers == {"1a": text}


@pytest.mark.parametrize(
    "xml",
    [
        build_math(
            "oMath",
            build_math(
                "nary", build_math("sub", "1"), build_math("sup", "3"), build_math("e", "2")
            ),
        ),
        "<w:r><w:drawing/></w:r>",
        build_run("4", "<w:strike/>") + build_run("5"),
    ],
)
def test_content_with_no_plain_text_form_needs_review(xml):
    response = parse_answer_xml(xml)
    assert (response.answers, response.review_items["1a"].cause) == ({}, "not-text")


@pytest.mark.parametrize(
    "rows",
    [
        [["Student", "s1"], ["1a", "3/5"], ["1(b)", "yes"]],
        [["student", "1a", "1b"], ["s1", "3/5", "yes"]],
        [["ID: s1", "", ""], ["Part", "Marks", "Answer"], ["1a", "2", "3/5"], ["1b", "1", "yes"]],
    ],
)
def test_word_tables(rows):
    document = docx.Document()
    document.add_heading("Week 4")
    table = document.add_table(len(rows), len(rows[0]))
    for texts, row in zip(rows, table.rows, strict=True):
        for text, cell in zip(texts, row.cells, strict=True):
            cell.text = text
    response = parse_document(document)
    assert (response.ids, response.answers) == (("s1",), {"1a": "3/5", "1b": "yes"})


def test_an_lms_text_entry():
    page = (
        "<!DOCTYPE html><title>9z: no</title><h1>Week 4: Pat</h1><p># 1a: a number<br>"
        "1a:&nbsp;2 &times; 10<sup>-3</sup></p><p>1b: x &lt; 3<script>9</script></p>"
        r'<p>1c: <img data-equation-content="\frac{3}{5}"></p><p>1d: <img src="a.png"></p>'
        "<table><tbody><tr><td>2a</td><td><p>yes</p></td></tr></tbody></table>"
    )
    (response,) = parse_responses(page.encode(), "a.html")
    expected = {"1a": "2 × 10^{-3}", "1b": "x < 3", "1c": r"\frac{3}{5}", "2a": "yes"}
    assert (response.answers, list(response.review_items)) == (expected, ["1d"])
