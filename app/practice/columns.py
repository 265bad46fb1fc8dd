"""The values that the history's columns may hold. SQLite itself accepts any type anywhere."""

from typing import Annotated, Any

from msgspec import Meta

from drillbook.grader.marking.marks import Verdict
from drillbook.practice.exercise import EventAction

# Seconds since 1970, within the years that `datetime` can represent.
type Timestamp = Annotated[float, Meta(ge=0, le=2.5e11)]
type Count = Annotated[int, Meta(ge=0)]
type Proportion = Annotated[float, Meta(ge=0, le=1)]

TEXT_COLUMNS = (
    *("digest", "problem", "source", "link", "spec", "drawn", "fingerprint", "reason", "part"),
    *("typed", "shown", "note", "traps", "trap", "title", "why", "avoid", "links", "value"),
)
COLUMN_TYPES: dict[str, Any] = {
    **dict.fromkeys(TEXT_COLUMNS, str),
    **dict.fromkeys(("id", "exercise", "streak", "turn", "answers", "falls"), Count),
    **dict.fromkeys(("started", "ends", "at", "due", "last_fall"), Timestamp),
    **dict.fromkeys(("score", "marks"), float | None),
    "finished": Timestamp | None,  # A timestamp in `exams`, a count in `skills`.
    "exam": Count | None,
    "action": EventAction,
    "verdict": Verdict,
    "credit": Proportion | None,
    "strength": Proportion,
}
