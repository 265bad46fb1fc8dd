"""Import files, directories and zips as submissions and rejected files."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import UNSET

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import decode_text, normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.grader.submissions.handouts import HAND_IN_REMEDY, HANDOUT_MESSAGE, classify_handout
from drillbook.grader.submissions.identity import RosterIndex
from drillbook.grader.submissions.lms_filenames import (
    extract_receipt_entry,
    is_receipt,
    parse_lms_identity,
)
from drillbook.grader.submissions.model import (
    ImportResult,
    LmsIdentity,
    ParsedResponse,
    RejectedFile,
    Submission,
)
from drillbook.grader.submissions.readers.html import extract_html_text
from drillbook.grader.submissions.readers.registry import parse_responses
from drillbook.grader.submissions.sources import (
    ScanExtraction,
    SubmissionFile,
    format_input_error,
    iter_submission_files,
)


def import_submissions(
    paths: Iterable[Path], students: Iterable[Student], scans: ScanExtraction | None = None
) -> ImportResult:
    """Read the files, directories and zips at `paths`, and match responses to `students`.

    Duplicates are kept. A file that cannot be read is rejected, and raises no exception.
    The scans in zips are added to `scans`.
    """
    roster_index = RosterIndex(students)
    checksums: dict[Path, str] = {}
    outcomes = [
        outcome
        for source in iter_submission_files(paths, checksums, scans)
        for outcome in _import_file(source, roster_index)
    ]
    return ImportResult(
        tuple(outcome for outcome in outcomes if isinstance(outcome, Submission)),
        tuple(outcome for outcome in outcomes if isinstance(outcome, RejectedFile)),
        checksums,
    )


def _import_file(
    source: SubmissionFile, roster_index: RosterIndex
) -> Iterator[Submission | RejectedFile]:
    lms = parse_lms_identity(source.path_components)
    location = SourceLocation(source.name)

    def reject_file(
        kind: Literal["unreadable", "blank", "skipped"], message: str, origin: SourceLocation
    ) -> RejectedFile:
        student_id, _ = roster_index.identify(
            ParsedResponse(origin, {}), lms, source.path_components
        )
        return RejectedFile(origin, kind, message, student_id, lms)

    if source.skip_reason:
        yield reject_file("skipped", source.skip_reason, location)
    elif kind := classify_handout(source, is_from_lms=lms is not None):
        yield reject_file(kind, HANDOUT_MESSAGE, location)
    elif source.error_message:
        yield reject_file("unreadable", source.error_message, location)
    else:
        try:
            responses = _parse_file(source)
        except InputError as error:
            yield reject_file("unreadable", format_input_error(error), error.place or location)
            return
        except Exception as error:  # A parser bug must not stop the import of the other files.
            message = f"Reading this failed with {type(error).__name__}. Open the file."
            yield reject_file("unreadable", message, location)
            return
        if not responses:
            yield reject_file("skipped", "This is Blackboard's receipt for an attempt.", location)
        # The path of a table with several students identifies none of them.
        path_components = source.path_components if len(responses) == 1 else ()
        for response in responses:
            yield _resolve_response(
                response, lms or _get_form_identity(response), path_components, roster_index
            )


def _parse_file(source: SubmissionFile) -> tuple[ParsedResponse, ...]:
    if not is_receipt(source.path_components[-1]):
        return parse_responses(source.data, source.name)
    entry = extract_receipt_entry(decode_text(source.data, source.name)).strip()
    if not entry or entry.startswith("There is no student submission text"):
        return ()
    return parse_responses(extract_html_text(entry, source.name).encode(), source.name)


def _get_form_identity(response: ParsedResponse) -> LmsIdentity | None:
    return LmsIdentity("forms", response.account) if response.account else None


def _resolve_response(
    response: ParsedResponse,
    lms: LmsIdentity | None,
    path_components: tuple[str, ...],
    roster_index: RosterIndex,
) -> Submission | RejectedFile:
    student_id, warning = roster_index.identify(response, lms, path_components)
    if response.error_message:
        return RejectedFile(response.source, "unreadable", response.error_message, student_id, lms)
    if not response.answers and not response.review_items:
        if response.notes:
            message = f"No part is answered, but it has other text: '{response.notes[-1]}'."
            return RejectedFile(response.source, "unreadable", message, student_id, lms)
        message = "No part is answered." + ("" if response.in_table else f" {HAND_IN_REMEDY}")
        return RejectedFile(response.source, "blank", message, student_id, lms)
    return Submission(
        response.source,
        _compute_digest(
            response,
            lms,
            path_components,
            is_misfiled=bool(warning and warning.cause == "mismatch"),
        ),
        student_id,
        response.answers,
        response.review_items,
        raw_id=next(iter(response.ids), None),
        lms=lms,
        identity_warning=warning,
        sheet=response.sheet,
        submitted_at=(lms and lms.submitted_at) or response.submitted_at,
        late=lms.late if lms else None,
        notes=response.notes,
        column_ids=response.column_ids or UNSET,
    )


def _compute_digest(
    response: ParsedResponse,
    lms: LmsIdentity | None,
    path_components: tuple[str, ...],
    *,
    is_misfiled: bool,
) -> str:
    """Return the SHA-256 of the claimed identity, time and answers. The digest is stored."""
    claims = [*response.ids, response.name, response.email, lms.id if lms else ""]
    if is_misfiled and not lms:  # A copy under another student's name needs its own decision.
        claims += path_components[-2:]
    content = [
        [normalize_identifier(claim) for claim in claims] if any(claims) else path_components[-2:],
        response.sheet,
        (lms and lms.submitted_at) or response.submitted_at,
        response.answers,
        {part: item.texts for part, item in response.review_items.items()},
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()
