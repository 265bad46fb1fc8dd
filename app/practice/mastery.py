"""The student model: mastery of each problem and trap, and spaced review times."""

from statistics import fmean

from msgspec import Struct, field
from msgspec.structs import replace

from drillbook.practice.exercise import Exercise, PracticeEvent

MINUTE, HOUR, DAY = 60, 3600, 86400
# A complete problem moves `strength` this fraction of the distance to its credit.
LEARNING_RATE = 0.5
MASTERY_THRESHOLD = 0.8
# Less than a day, so that tomorrow's session can start earlier than today's.
NEXT_DAY_SECONDS = 20 * HOUR
# Seconds until the next review, indexed by `streak`.
PROBLEM_REVIEW_INTERVALS = (0, 10 * MINUTE, NEXT_DAY_SECONDS, 3 * DAY, 7 * DAY, 21 * DAY)
TRAP_REVIEW_INTERVALS = (0, 10 * MINUTE, NEXT_DAY_SECONDS, 7 * DAY, 30 * DAY)
STREAK_TO_CLEAR = 3


class Skill(Struct, frozen=True):
    """Mastery of one problem: a row of `skills`. `strength` is from 0 to 1."""

    problem: str
    strength: float = 0.0
    streak: int = 0
    due_at: float = field(default=0.0, name="due")
    last_exercise_id: int = field(default=0, name="turn")
    finished_count: int = field(default=0, name="finished")
    answer_count: int = field(default=0, name="answers")

    def apply_event(self, exercise: Exercise, event: PracticeEvent) -> Skill:
        """Return the skill after `event`, given `exercise` as it was before the event.

        Each part updates it, so abandoning an exercise does not discard a wrong answer.
        """
        skill = replace(self, answer_count=self.answer_count + (event.action == "answer"))
        if event.credit is None:
            return skill
        part = exercise.get_part_state(event.part).part
        # A single choice can be guessed, so it is weaker evidence.
        guess_probability = 1 / len(part.choices) if part.input_form == "single_choice" else 0
        total_marks = sum(state.part.marks for state in exercise.markable_parts)
        weight = (1 - guess_probability) * part.marks / total_marks if total_marks else 0
        if event.credit:
            weight *= exercise.compute_unaided_fraction(part)
        rate = 1 - (1 - LEARNING_RATE) ** weight
        return replace(skill, strength=self.strength + rate * (event.credit - self.strength))

    def apply_completion(self, exercise: Exercise, now: float) -> Skill:
        """Return the skill after `exercise` finishes at `now`, with its next review time."""
        skill = replace(self, finished_count=self.finished_count + 1)
        credits = [event.credit for event in exercise.events if event.credit is not None]
        if credits and fmean(credits) < MASTERY_THRESHOLD:
            return replace(skill, streak=0, due_at=now)
        if not credits or now < self.due_at:
            return skill
        streak = self.streak + 1
        return replace(
            skill, streak=streak, due_at=now + _get_interval(PROBLEM_REVIEW_INTERVALS, streak)
        )


class Mistake(Struct, frozen=True):
    """A trap that the student has triggered: a row of `mistakes`.

    `streak` counts the spaced reviews in which it has been avoided since.
    """

    trap: str
    title: str
    why: str
    avoid: str
    occurrence_count: int = field(default=0, name="falls")
    streak: int = 0
    due_at: float = field(default=0.0, name="due")
    last_occurred_at: float = field(default=0.0, name="last_fall")

    @property
    def is_cleared(self) -> bool:
        return self.streak >= STREAK_TO_CLEAR

    def apply_occurrence(self, now: float) -> Mistake:
        """Return the mistake after it is made again at `now`."""
        return replace(
            self,
            occurrence_count=self.occurrence_count + 1,
            streak=0,
            due_at=now,
            last_occurred_at=now,
        )

    def apply_completion(self, exercise: Exercise, now: float) -> Mistake:
        """Return the mistake with a longer streak if it was due and `exercise` avoided it."""
        if now < self.due_at or self.trap in exercise.triggered_traps:
            return self
        variant = exercise.variant
        exposed_parts = [
            state
            for state in exercise.markable_parts
            if self.trap in variant.list_trap_ids(state.part)
        ]
        if not exposed_parts or any(state.credit < 1 for state in exposed_parts):
            return self
        streak = self.streak + 1
        return replace(
            self, streak=streak, due_at=now + _get_interval(TRAP_REVIEW_INTERVALS, streak)
        )


def _get_interval(intervals: tuple[int, ...], streak: int) -> int:
    return intervals[min(streak, len(intervals) - 1)]
