"""Parse the sender's identity from file names in an LMS's "download all submissions" zip."""

import re
from datetime import datetime

from drillbook.grader.submissions.model import LmsIdentity
from drillbook.grader.submissions.readers.registry import get_suffix

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(_$)?")
_BLACKBOARD = re.compile(r".+?_(?P<id>[^_]+)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<rest>[_.].*)")
# Canvas keeps underscores and combining marks in a name; Python's \w excludes the marks.
_CANVAS = re.compile(
    r"(?P<name>[a-z0-9_\x80-\U0010ffff]*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)"
    r"_([1-9]\d{2,}_.+|(text|link)\.html)"
)
_RECEIPT_ENTRY = re.compile(r"^Submission Field:\s*?\n(.*?)^Comments:", re.DOTALL | re.MULTILINE)


def parse_lms_identity(path_components: tuple[str, ...]) -> LmsIdentity | None:
    """Return the identity in the first of `path_components` that has one, or None.

    The outermost name takes precedence, because the student chooses the names inside it.
    """
    for depth, name in enumerate(path_components, start=1):
        is_file = depth == len(path_components) or get_suffix(name) == ".zip"
        candidates = [
            (match.end("id"), identity)
            for parse_name in (
                (_parse_moodle_name, _parse_blackboard_name, _parse_canvas_name)
                if is_file
                else (_parse_moodle_name,)
            )
            for match, identity in parse_name(name)
        ]
        if candidates:  # Take the leftmost: the student's own file name comes last.
            return min(candidates, key=lambda candidate: candidate[0])[1]
    return None


def is_receipt(name: str) -> bool:
    """Return whether `name` is the text file that Blackboard adds for each attempt."""
    match = _BLACKBOARD.fullmatch(name)
    return match is not None and match["rest"] == ".txt"


def extract_receipt_entry(text: str) -> str:
    """Return the content of Blackboard's text box from the receipt `text`, or ""."""
    match = _RECEIPT_ENTRY.search(text)
    return match[1] if match else ""


type _IdentityMatches = list[tuple[re.Match[str], LmsIdentity]]


def _parse_moodle_name(name: str) -> _IdentityMatches:
    if not (match := _MOODLE.match(name)):
        return []
    full_name = "" if match["name"] == "Participant" else match["name"]  # Anonymous marking.
    return [(match, LmsIdentity("moodle", match["id"], full_name, directory_name=match[0]))]


def _parse_blackboard_name(name: str) -> _IdentityMatches:
    if not (match := _BLACKBOARD.fullmatch(name)):
        return []
    try:
        submitted_at = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return []
    return [(match, LmsIdentity("blackboard", match["id"], submitted_at=submitted_at))]


def _parse_canvas_name(name: str) -> _IdentityMatches:
    match = _CANVAS.fullmatch(name)
    if not match or match["name"].partition("_")[0] == "anon":
        return []
    return [(match, LmsIdentity("canvas", match["id"], match["name"], late=bool(match["late"])))]
