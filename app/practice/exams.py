"""Mock exams. The deadline and the draft answers are stored, so they survive a restart."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from drillbook.grader.marking.follow_through import reject_held_credit
from drillbook.grader.marking.marks import Mark, mark_variant
from drillbook.practice.catalog import ProblemFilter
from drillbook.practice.database import Draft, MockExam
from drillbook.practice.exercise import Exercise, NotFoundError, PracticeEvent
from drillbook.practice.mastery import MINUTE
from drillbook.practice.tutor import Tutor

MAX_QUESTION_COUNT = 20
MAX_EXAM_MINUTES = 240
# Allows for a save request that is in flight at the deadline.
GRACE_SECONDS = 3


@dataclass(frozen=True, slots=True)
class ExamQuestion:
    """One question of an exam, with its draft answers keyed by part letter."""

    exercise: Exercise
    drafts: Mapping[str, Draft]

    @property
    def raw_answers(self) -> dict[str, str]:
        return {letter: draft.raw_answer for letter, draft in self.drafts.items()}

    @property
    def marks(self) -> list[Mark]:
        """The marks of the draft answers, without the parts that need manual marking."""
        marks = map(reject_held_credit, mark_variant(self.exercise.variant, self.raw_answers))
        return [
            mark for mark in marks if self.exercise.get_part_state(mark.letter).part.step_reference
        ]


class MockExamService:
    """Starts, saves and submits the mock exams in the history of `tutor`."""

    def __init__(self, tutor: Tutor) -> None:
        self._tutor = tutor
        self._history = tutor.history

    def get_running_exam(self) -> MockExam | None:
        """Return the running exam, if any, after submitting those past their deadline."""
        for exam in self._history.list_open_exams():
            if self._tutor.clock() <= exam.ends_at + GRACE_SECONDS:
                return exam
            self.submit(exam.id)
        return None

    def start(self, problem_filter: ProblemFilter, question_count: int, minutes: int) -> MockExam:
        """Return the running exam, or else start one of `question_count` questions."""
        with self._history.open_transaction():
            if exam := self.get_running_exam():
                return exam
            variants = self._tutor.draw_paper(problem_filter, question_count)
            now = self._tutor.clock()
            exam_id = self._history.add_exam(now, now + minutes * MINUTE)
            for variant in variants:
                self._history.add_exercise(variant, "From a mock exam", now, exam_id)
            return self._history.load_exam(exam_id)

    def list_questions(self, exam_id: int) -> list[ExamQuestion]:
        return [
            ExamQuestion(
                self._history.load_exercise(exercise_id), self._history.load_drafts(exercise_id)
            )
            for exercise_id in self._history.list_exam_exercise_ids(exam_id)
        ]

    def save_drafts(
        self,
        exam_id: int,
        answers: Mapping[tuple[int, str], str],
        typed_times: Mapping[tuple[int, str], float] | None = None,
    ) -> bool:
        """Store `answers`, keyed by exercise id and part letter. Return False if any is late.

        `typed_times` has the time at which each was typed, by default now. An answer never
        replaces a newer one. One that was typed in time but arrives after marking is marked too.
        """
        with self._history.open_transaction():
            exam, now = self._history.load_exam(exam_id), self._tutor.clock()
            is_running = exam.finished_at is None and now <= exam.ends_at + GRACE_SECONDS
            default_time = min(now, exam.ends_at) if is_running else math.inf
            changed_ids, is_on_time = set(), True
            for (exercise_id, letter), raw_answer in answers.items():
                exercise = self._history.load_exercise(exercise_id)
                if exercise.exam_id != exam_id or letter not in exercise.parts:
                    raise NotFoundError(
                        f"Exam {exam_id} has no exercise {exercise_id}, part ({letter})."
                    )
                typed_at = (typed_times or {}).get((exercise_id, letter), default_time)
                stored = self._history.load_drafts(exercise_id).get(letter, Draft("", 0))
                if not typed_at <= (exam.finished_at or exam.ends_at):
                    is_on_time = False
                elif typed_at >= stored.typed_at:
                    self._history.save_draft(exercise_id, letter, Draft(raw_answer, typed_at))
                    if raw_answer != stored.raw_answer:
                        changed_ids.add(exercise_id)
            if changed_ids and exam.finished_at is not None:
                self._mark_exam(exam_id, exam.finished_at, changed_ids)
            return is_on_time

    def submit(self, exam_id: int) -> None:
        """Mark the exam's drafts and store its score, unless it is already finished."""
        with self._history.open_transaction():
            exam = self._history.load_exam(exam_id)
            if exam.finished_at is not None:
                return
            exercise_ids = set(self._history.list_exam_exercise_ids(exam_id))
            self._mark_exam(exam_id, min(self._tutor.clock(), exam.ends_at), exercise_ids)

    def _mark_exam(self, exam_id: int, finished_at: float, changed_ids: set[int]) -> None:
        """Store the exam's score, and record the answers to the exercises in `changed_ids`."""
        marks = []
        for question in self.list_questions(exam_id):
            question_marks = question.marks
            marks += question_marks
            if question.exercise.id in changed_ids:
                self._record_marks(question.exercise, question_marks, finished_at)
        score, max_score = sum(mark.score for mark in marks), sum(mark.max for mark in marks)
        self._history.finish_exam(exam_id, finished_at, score, max_score)

    def _record_marks(self, exercise: Exercise, marks: list[Mark], now: float) -> None:
        """Record `marks` as the first events of `exercise`, and close its parts."""
        later_events = [event for event in exercise.events if event.timestamp > now]
        if exercise.events:
            self._tutor.remove_events(exercise)
        exercise = self._history.load_exercise(exercise.id)
        answered = {mark.letter: mark for mark in marks if mark.verdict not in ("blank", "review")}
        unreadable = {mark.letter: mark for mark in marks if mark.verdict == "review"}
        for letter in exercise.parts:
            if letter in answered:
                exercise = self._tutor.record_event(
                    exercise, PracticeEvent.from_mark(answered[letter], now)
                )
            if exercise.get_part_state(letter).is_closed:
                continue
            skip_event = PracticeEvent(letter, "skip", now)
            if letter in unreadable:
                event = PracticeEvent.from_mark(unreadable[letter], now)
                skip_event = replace(event, action="skip", traps=())
            if answered:
                exercise = self._tutor.record_event(exercise, skip_event)
            else:  # An unanswered question does not affect mastery.
                self._history.add_event(exercise.id, skip_event)
        for event in later_events:
            exercise = self._tutor.record_event(exercise, event)
