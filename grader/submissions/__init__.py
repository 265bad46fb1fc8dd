"""Read submission files and match each response to a student on the roster."""

from drillbook.grader.submissions.importer import import_submissions
from drillbook.grader.submissions.labels import parse_part_name
from drillbook.grader.submissions.model import (
    IdentityWarning,
    ImportResult,
    LmsIdentity,
    ParsedResponse,
    RejectedFile,
    ReviewItem,
    Submission,
)
from drillbook.grader.submissions.readers.registry import parse_responses

__all__ = [
    "IdentityWarning",
    "ImportResult",
    "LmsIdentity",
    "ParsedResponse",
    "RejectedFile",
    "ReviewItem",
    "Submission",
    "import_submissions",
    "parse_part_name",
    "parse_responses",
]
