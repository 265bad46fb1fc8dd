"""Labels that an editor numbered automatically are read as if the student had typed them."""

import io
import zipfile

import pytest

from drillbook.grader.submissions.readers.registry import parse_responses

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
EXPECTED = {"1a": "0.25", "1b": "3/4", "2a": "yes"}


def build_document(levels, paragraphs):
    """`levels` are (format, template) pairs, and `paragraphs` (list id, level, text) triples."""
    definition = "".join(
        f'<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{number_format}"/>'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
        for index, (number_format, template) in enumerate(levels)
    )
    numbering = (
        f'<w:numbering {NAMESPACE}><w:abstractNum w:abstractNumId="0">{definition}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
        "</w:numbering>"
    )
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
        f"</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"
        for list_id, level, text in paragraphs
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("word/numbering.xml", numbering)
        archive.writestr("word/document.xml", f"<w:document {NAMESPACE}>{body}</w:document>")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("levels", "paragraphs"),
    [
        (
            [("decimal", "%1."), ("lowerLetter", "%2.")],
            [(1, 0, ""), (1, 1, "0.25"), (1, 1, "3/4"), (1, 0, ""), (1, 1, "yes")],
        ),
        (
            [("lowerLetter", "(%1)")],
            [(0, 0, "Question 1"), (1, 0, "0.25"), (1, 0, "3/4"), (0, 0, "Q2"), (2, 0, "yes")],
        ),
        ([("lowerLetter", "1%1)")], [(1, 0, "0.25"), (1, 0, "3/4"), (0, 0, "2a: yes")]),
        ([("decimal", "%1.")], [(1, 0, "1a: 0.25"), (1, 0, "1b: 3/4"), (1, 0, "2a: yes")]),
        ([("lowerLetter", "%1.")], [(1, 0, "1a: 0.25"), (1, 0, "1b: 3/4"), (1, 0, "2a: yes")]),
        ([("bullet", "•")], [(1, 0, "1a: 0.25"), (1, 0, "1b: 3/4"), (1, 0, "2a: yes")]),
    ],
)
def test_a_word_list_is_read_with_its_labels(levels, paragraphs):
    [response] = parse_responses(build_document(levels, paragraphs), "answers.docx")
    assert (response.answers, response.review_items) == (EXPECTED, {})


@pytest.mark.parametrize(
    "markup",
    [
        "<ol><li><ol type=a><li>0.25<li>3/4</ol><li><ol type=a><li>yes</ol></ol>",
        "<p>Question 1<ol style='list-style-type: lower-alpha'><li><p>0.25<li>3/4</ol><p>2a: yes",
        "<p>1a: 0.25<ol type=a start=2><li>3/4</ol><p>2a: yes",
        "<ol type=A><li>1a: 0.25<li>1b: 3/4<li>2a: yes</ol>",
        "<ol><li>1a: 0.25<li>1b: 3/4<li>2a: yes</ol>",
        "<ol><li><p>1a: 0.25<li><p>1b: 3/4<li><p>2a: yes</ol>",
    ],
)
def test_an_html_list_is_read_with_its_labels(markup):
    [response] = parse_responses(markup.encode(), "answers.html")
    assert (response.answers, response.review_items) == (EXPECTED, {})
