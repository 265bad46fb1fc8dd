"""The kinds of item that `drillbook review` offers. A new kind is registered here."""

from drillbook.review.answer_queue import list_answer_queues
from drillbook.review.file_queue import list_file_queues
from drillbook.review.items import ReviewQueue, find_no_evidence
from drillbook.review.session import ReviewSession
lazy from drillbook.review import scan_queues


def list_queues(session: ReviewSession) -> list[ReviewQueue]:
    """Return the non-empty queues in working order: files first, as they decide what is marked."""
    if not session.has_scans:
        return [*list_file_queues(session), *list_answer_queues(session, find_no_evidence)]
    return [
        *scan_queues.list_page_queues(session),
        *list_file_queues(session),
        *list_answer_queues(session, scan_queues.find_scan_evidence),
        *scan_queues.list_audit_queues(session),
    ]
