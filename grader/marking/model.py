"""The result of marking one part."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from drillbook.grader.marking.diagnosis import StudentValues, TrapIds

type Verdict = Literal["correct", "follow_through", "imprecise", "trap", "wrong", "blank", "review"]
VERDICT_CREDIT: Mapping[Verdict, float] = {"correct": 1, "follow_through": 1, "imprecise": 0.5}


@dataclass(frozen=True, slots=True)
class Mark:
    """The result for one part.

    `display_text` is how `typed` was read, and `note` a remark that reveals no answer.
    `student_values` holds the student's earlier answers, if the verdict depends on them.
    `held_verdict` is what a `review` would be with evidence that the student worked this paper.
    """

    letter: str
    typed: str
    verdict: Verdict
    score: float
    max: float
    display_text: str = ""
    traps: TrapIds = ()
    note: str = ""
    student_values: StudentValues = field(default_factory=dict, compare=False, repr=False)
    held_verdict: Verdict | None = field(default=None, repr=False)
