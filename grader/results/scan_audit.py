"""A random sample of the readings that were accepted automatically, for staff to check."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from drillbook.grader.results.gradebook.store import SCAN_ORIGIN, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import SubmissionSelection

AUDIT_SAMPLE_SIZE = 30
# An audit is a decision on the whole "file" that has this prefix and the reading's hash as its id.
_SUBJECT_PREFIX = "audit-"
CONFIRMED, MISREAD = "confirmed", "misread"


@dataclass(frozen=True, slots=True)
class AuditedReading:
    subject: str
    student_id: str
    part_id: str
    text: str


@dataclass(frozen=True, slots=True)
class AuditResult:
    checked_count: int
    misread_count: int


def sample_readings(selection: SubmissionSelection, seed: str) -> list[AuditedReading]:
    """Return the AUDIT_SAMPLE_SIZE accepted readings with the lowest hashes under `seed`."""

    def compute_subject(*fields: str) -> str:
        return _SUBJECT_PREFIX + hashlib.sha256(repr((seed, fields)).encode()).hexdigest()[:16]

    readings = (
        AuditedReading(compute_subject(item.submission.digest, part_id), student_id, part_id, text)
        for student_id, item in selection.selected.items()
        if item.stored.origin == SCAN_ORIGIN
        for part_id, text in item.submission.answers.items()
    )
    return heapq.nsmallest(AUDIT_SAMPLE_SIZE, readings, key=lambda reading: reading.subject)


def count_audits(decisions: Iterable[ReviewDecision]) -> AuditResult:
    """Return how many readings `decisions`, oldest first, have checked and found misread."""
    outcomes = {x.subject: x.read_as for x in decisions if x.subject.startswith(_SUBJECT_PREFIX)}
    counts = Counter(outcomes.values())
    return AuditResult(counts[CONFIRMED] + counts[MISREAD], counts[MISREAD])
