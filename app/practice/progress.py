"""The progress summary, and the CSV and JSON exports of the history."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

import msgspec

from drillbook.common.tabular.csv_writer import encode_csv
from drillbook.generator.spec.bank import ProblemSummary
from drillbook.practice.catalog import ProblemCatalog, get_topic_title, group_by_topic
from drillbook.practice.database import MockExam
from drillbook.practice.exercise import Exercise
from drillbook.practice.history import History
from drillbook.practice.mastery import MASTERY_THRESHOLD, MINUTE, STREAK_TO_CLEAR, Mistake, Skill

MAX_EXAM_COUNT = 10
EXPORT_FORMAT = 1
EXPORT_COLUMNS = ("at", "problem", "variant", "exam", "part", "action", "typed", "verdict", "traps")


@dataclass(frozen=True, slots=True)
class TopicProgress:
    """A topic's problems, each with the student's skill."""

    id: str
    title: str
    problems: tuple[tuple[ProblemSummary, Skill], ...]

    @property
    def mastery(self) -> float:
        return fmean(compute_mastery(skill) for _, skill in self.problems)

    @property
    def mastered_count(self) -> int:
        return sum(skill.strength >= MASTERY_THRESHOLD for _, skill in self.problems)


@dataclass(frozen=True, slots=True)
class ProgressSummary:
    """`mistakes` is sorted by descending occurrence count, with the cleared ones last."""

    topics: tuple[TopicProgress, ...]
    mistakes: tuple[Mistake, ...]
    exams: tuple[MockExam, ...]
    finished_count: int
    answer_count: int


def compute_mastery(skill: Skill) -> float:
    """Return `skill.strength` scaled to 0 to 1, where 1 is `MASTERY_THRESHOLD` or more."""
    return min(skill.strength / MASTERY_THRESHOLD, 1.0)


def summarize_progress(catalog: ProblemCatalog, history: History) -> ProgressSummary:
    """Return the progress in `history`, with a topic for each one in `catalog`."""
    skills = history.load_skills()
    grouped = {
        topic: tuple((listing, skills.get(listing.id) or Skill(listing.id)) for listing in problems)
        for topic, problems in group_by_topic(catalog.problems.values()).items()
    }
    mistakes = history.load_mistakes().values()
    return ProgressSummary(
        tuple(
            TopicProgress(topic, get_topic_title(topic), pairs) for topic, pairs in grouped.items()
        ),
        tuple(
            sorted(
                mistakes,
                key=lambda mistake: (
                    mistake.is_cleared,
                    -mistake.occurrence_count,
                    -mistake.last_occurred_at,
                ),
            )
        ),
        tuple(history.list_finished_exams(MAX_EXAM_COUNT)),
        sum(skill.finished_count for skill in skills.values()),
        sum(skill.answer_count for skill in skills.values()),
    )


def format_local_time(seconds: float) -> str:
    """Return the timestamp `seconds` in the local time zone, as "8 Jan 2027, 13:05"."""
    return "{0.day} {0:%b %Y, %H:%M}".format(datetime.fromtimestamp(seconds))


def describe_streak(mistake: Mistake, now: float) -> str:
    """Return how often `mistake` has been avoided and when that next counts; "" if never."""
    if not mistake.streak or mistake.is_cleared:
        return ""
    # Rounded up, so that a drill at the displayed minute counts.
    due_time = format_local_time(math.ceil(mistake.due_at / MINUTE) * MINUTE)
    suffix = "now" if mistake.due_at <= now else f"from {due_time}"
    return (
        f"Avoided {mistake.streak} of {STREAK_TO_CLEAR} times, with a break between each. "
        f"The next one counts {suffix}."
    )


def describe_status(exercise: Exercise) -> str:
    """Return how far the student has got with `exercise`."""
    if not exercise.events:
        return "Not started"
    states = exercise.parts.values()
    if not exercise.is_finished:
        return f"Unfinished: {sum(state.is_closed for state in states)} of {len(states)} parts done"
    skipped_count = sum(state.is_skipped for state in states)
    suffix = f", {skipped_count} skipped" if skipped_count else ""
    return f"Finished: {exercise.first_attempt_summary}{suffix}"


def export_json(history: History) -> bytes:
    """Return every event, finished exam, skill and mistake in `history` as JSON."""
    with history.open_transaction():
        document = {
            "format": EXPORT_FORMAT,
            "events": _export_events(history),
            "exams": _export_records(
                history.list_finished_exams(-1), "started", "ends", "finished"
            ),
            "skills": _export_records(history.load_skills().values(), "due"),
            "mistakes": _export_records(history.load_mistakes().values(), "due", "last_fall"),
        }
    return json.dumps(document, indent=1).encode() + b"\n"


def export_csv(history: History) -> bytes:
    """Return a header and one row for each event in `history`, as CSV."""
    names = [*EXPORT_COLUMNS, "credit"]
    events = (event | {"traps": " ".join(event["traps"])} for event in _export_events(history))
    return encode_csv([names, *([event[name] for name in names] for event in events)])


EXPORTERS = {"csv": export_csv, "json": export_json}


def _export_events(history: History) -> list[dict[str, Any]]:
    records = []
    for problem, link, exam_id, event in history.list_all_events():
        verdict = event.verdict if event.action == "answer" else None
        values = (
            _format_timestamp(event.timestamp),
            problem,
            link,
            exam_id,
            event.part,
            event.action,
            event.raw_answer,
        )
        fields = zip(EXPORT_COLUMNS, (*values, verdict, event.traps), strict=True)
        records.append({**dict(fields), "credit": event.credit})
    return records


def _export_records(records: Iterable[msgspec.Struct], *time_fields: str) -> list[dict[str, Any]]:
    """Return `records` under their stored field names, with `time_fields` in ISO 8601."""
    rows = map(msgspec.to_builtins, records)
    return [row | {name: _format_timestamp(row[name]) for name in time_fields} for row in rows]


def _format_timestamp(seconds: float) -> str | None:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S}Z" if seconds else None
