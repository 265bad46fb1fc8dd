"""Recognition of a question paper that was handed in instead of answers."""

import re
from typing import Literal

from drillbook.generator.assignment.directory import ANSWER_FORM_NAME, LAYOUT
from drillbook.grader.submissions.readers.registry import get_suffix
from drillbook.grader.submissions.sources import SubmissionFile

HAND_IN_REMEDY = (
    f"Hand in {ANSWER_FORM_NAME} with the answers typed in, or the file that "
    '"Download answers" in sheet.html saves.'
)
HANDOUT_MESSAGE = f"This is the question paper, and answers are not read from it. {HAND_IN_REMEDY}"

_HANDOUT_NAME = re.compile(r"(sheet|exam)\.(pdf|html|md|tex|typ)")
_HTML_QUESTION = re.compile(rb'<section class="question" id="q\d+">')
_MARKDOWN_QUESTION = re.compile(rb"^###? \d+\. .{0,500} \([\d.]+ marks?\)\r?$", re.MULTILINE)
_MARKDOWN_PART = re.compile(rb"^\*\*\([a-z]+\)\*\* \\\[[\d.]+ marks?\\\]", re.MULTILINE)
_MARKDOWN_FOOTER = re.compile(rb"^Paper \w+-\w+\r?$", re.MULTILINE)


def classify_handout(
    source: SubmissionFile, *, is_from_lms: bool
) -> Literal["unreadable", "blank", "skipped"] | None:
    """Return the kind of rejection for `source` if it is a question paper, else None.

    An LMS upload is recognised by content alone, since an answer file may have a handout's name.
    """
    name, suffix = source.path_components[-1], get_suffix(source.path_components[-1])
    if not is_from_lms and _HANDOUT_NAME.fullmatch(name):
        return "skipped" if LAYOUT.handouts.name in source.path_components[:-2] else "blank"
    if suffix in (".html", ".htm") and _HTML_QUESTION.search(source.data):
        return "blank"
    if suffix in (".md", ".markdown", ".txt") and _is_markdown_paper(source.data):
        return "unreadable"  # A student may have typed between the questions.
    return None


def _is_markdown_paper(data: bytes) -> bool:
    return bool(
        _MARKDOWN_QUESTION.search(data)
        and (_MARKDOWN_PART.search(data) or _MARKDOWN_FOOTER.search(data))
    )
