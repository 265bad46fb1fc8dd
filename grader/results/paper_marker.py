"""Marking one student's paper, with the corrections and the instructor's decisions."""

from collections.abc import Collection, Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from functools import cached_property

from drillbook.common.errors import InputError, SpecError, suggest_choice
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.generator.assignment.corrections import Corrections, apply_corrections
from drillbook.generator.assignment.key import Key, StoredPaper
from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.presentation.model import Question, Solution
from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.spec.rubric import RubricItem
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.marks import Mark, mark_variant
from drillbook.grader.results.gradebook.rubrics import (
    build_rubric,
    get_rubric_key,
)
from drillbook.grader.results.gradebook.store import RubricEdit
from drillbook.grader.results.model import PartResult, StudentResult
from drillbook.grader.results.pending_sources import mark_dependents_for_review
from drillbook.grader.results.staff_decisions import (
    apply_decision,
    get_current_decision,
    is_resolved,
)
from drillbook.grader.results.student_answers import (
    StudentAnswers,
    get_raw_answer,
    resolve_review_items,
)
from drillbook.grader.results.table_checks import check_table_row
from drillbook.grader.submissions.labels import parse_part_name

NOT_ENTERED_NOTE = (
    "No answer has been entered for this student. Grade their file or their row of answers.csv, "
    "or give this part a mark or read_as."
)
NO_CORRECT_OPTION_NOTE = "None of the printed options is the corrected answer."


@dataclass(frozen=True, slots=True)
class MarkingScheme:
    """The key's entries as printed, and `entries`, the same with `corrections` applied."""

    title: str
    course: str
    printed_entries: Sequence[PlanEntry]
    entries: Sequence[PlanEntry]
    corrections: Corrections
    rubric_edits: Sequence[RubricEdit] = ()

    def is_dropped(self, entry_index: int, letter: str) -> bool:
        return self.corrections.is_dropped(entry_index, letter)


@dataclass(frozen=True)
class PreparedQuestion:
    """A question's printed and corrected variants, shared by all students who have it."""

    entry_index: int
    printed_variant: Variant
    variant: Variant

    @cached_property
    def question(self) -> Question:
        return build_question(self.printed_variant)

    @cached_property
    def solutions(self) -> Sequence[Solution]:
        return build_solutions(self.variant)


@dataclass(frozen=True, slots=True)
class MarkedQuestion:
    """`marks` are the automatic marks, and `parts` the results after decisions and drops.

    `rubrics` and `awarded_item_ids` are by the letter of a written part.
    """

    prepared: PreparedQuestion
    marks: tuple[Mark, ...]
    parts: tuple[PartResult, ...]
    rubrics: Mapping[str, tuple[RubricItem, ...]]
    awarded_item_ids: Mapping[str, tuple[str, ...]]

    @property
    def variant(self) -> Variant:
        return self.prepared.variant


def build_marking_scheme(
    key: Key, corrections: Corrections, rubric_edits: Sequence[RubricEdit] = ()
) -> MarkingScheme:
    """Return the scheme that marks the papers of `key` with `corrections` applied."""
    entries = apply_corrections(key, corrections)
    return MarkingScheme(key.title, key.course, key.entries, entries, corrections, rubric_edits)


def mark_paper(
    key: Key,
    student_id: str,
    answers: Mapping[str, str],
    *,
    corrections: Corrections | None = None,
) -> StudentResult:
    """Return the result of one student's `answers`, such as {"1a": "3/5"}. Writes no file.

    Raises InputError if `key` has no paper for `student_id`.
    """
    normalized_id = normalize_identifier(student_id)
    matches = (
        assignment
        for assignment in key.assignments
        if normalize_identifier(assignment.student.id) == normalized_id
    )
    if (assignment := next(matches, None)) is None:
        raise InputError(f"The student id '{student_id}' has no paper in this key.")
    answers_by_part = {parse_part_name(label) or label: text for label, text in answers.items()}
    paper = key.papers[assignment.paper_name]
    student_answers = StudentAnswers(assignment.student, paper, answers_by_part, {})
    scheme = build_marking_scheme(key, corrections or Corrections())
    return compute_total(student_answers, mark_answers(scheme, student_answers))


def prepare_questions(scheme: MarkingScheme, paper: StoredPaper) -> tuple[PreparedQuestion, ...]:
    """Return the questions of `paper`. Raises SpecError if a correction moves a part."""
    questions = []
    for stored_variant, variant in zip(
        paper.decode_variants(), paper.build_variants(scheme.entries), strict=True
    ):
        is_corrected = stored_variant.entry_index in scheme.corrections.specs
        printed_entry = scheme.printed_entries[stored_variant.entry_index]
        printed_variant = (
            replace(variant, spec=printed_entry.spec, rules=printed_entry.rules)
            if is_corrected
            else variant
        )
        questions.append(PreparedQuestion(stored_variant.entry_index, printed_variant, variant))
        if is_corrected:
            _check_same_question(questions[-1])
    return tuple(questions)


def mark_answers(
    scheme: MarkingScheme,
    student_answers: StudentAnswers,
    prepared_questions: Sequence[PreparedQuestion] = (),
) -> tuple[MarkedQuestion, ...]:
    """Return each question of `student_answers` marked, with decisions and drops applied.

    `prepared_questions` are those of the student's paper, and are built if not given. Raises
    InputError for an invalid new decision.
    """
    prepared_questions = prepared_questions or prepare_questions(scheme, student_answers.paper)
    part_ids = [
        format_part_id(question_number, part.letter)
        for question_number, prepared in enumerate(prepared_questions, 1)
        for part in prepared.variant.parts
    ]
    for part_id, location in student_answers.new_decision_locations.items():
        if part_id not in part_ids:
            problem = f"{student_answers.student.id}'s paper has no part {part_id}."
            raise InputError(problem, location, suggest_choice(part_id, part_ids))
    marker = PaperMarker(scheme, student_answers, prepared_questions, part_ids)
    return tuple(map(marker.mark_question, range(1, len(prepared_questions) + 1)))


class PaperMarker:
    """Marks the `questions` of one student's paper, whose parts are `part_ids`, on demand."""

    def __init__(
        self,
        scheme: MarkingScheme,
        student_answers: StudentAnswers,
        questions: Sequence[PreparedQuestion],
        part_ids: Collection[str],
    ) -> None:
        self._scheme = scheme
        self._questions = questions
        self._variants = [prepared.variant for prepared in questions]
        self._student_answers = resolve_review_items(student_answers, self._variants)
        self._unknown_part_ids = sorted(
            {*student_answers.answers, *student_answers.review_items}.difference(part_ids)
        )
        self._submitted_marks: dict[int, tuple[Mark, ...]] = {}

    @cached_property
    def table_holds(self) -> Mapping[str, str]:
        """The reason for holding each part, by part id, if the answers are a class table's row.

        Decisions are ignored, so that settling one held part does not release the others.
        """
        return check_table_row(self._student_answers, self._variants, self._get_submitted_marks)

    def mark_question(self, question_number: int) -> MarkedQuestion:
        """Return the question `question_number`, from 1, with decisions and drops applied."""
        scheme, student_answers = self._scheme, self._student_answers
        prepared = self._questions[question_number - 1]
        entry_index, variant = prepared.entry_index, prepared.variant
        marks = self._compute_automatic_marks(question_number)
        rubrics = {
            part.letter: build_rubric(
                scheme.rubric_edits, get_rubric_key(entry_index, variant, part), part
            )
            for part in variant.parts
            if part.input_form == "prose"
        }
        deleted_ids = {edit.item_id for edit in scheme.rubric_edits if edit.is_deleted}
        parts, awarded_item_ids = [], {}
        for mark in marks:
            part_id = format_part_id(question_number, mark.letter)
            part = _build_part_result(student_answers, part_id, mark, entry_index)
            part = apply_decision(student_answers, part, rubrics.get(mark.letter, ()), deleted_ids)
            if part.by_hand and (decision := student_answers.decisions[part_id]).mark == "rubric":
                awarded_item_ids[mark.letter] = decision.rubric_item_ids
            is_dropped = scheme.is_dropped(entry_index, part.letter)
            parts.append(replace(part, score=0.0, max=0.0, dropped=True) if is_dropped else part)
        return MarkedQuestion(prepared, marks, tuple(parts), rubrics, awarded_item_ids)

    def _get_submitted_marks(self, question_number: int) -> tuple[Mark, ...]:
        if question_number not in self._submitted_marks:
            self._submitted_marks[question_number] = self._mark_texts(question_number, {})
        return self._submitted_marks[question_number]

    def _mark_texts(self, question_number: int, readings: Mapping[str, str]) -> tuple[Mark, ...]:
        """Return the marks of the submitted answers, with `readings` substituted by letter."""
        variant, answers = self._variants[question_number - 1], self._student_answers.answers
        raw_answers = {
            part.letter: answers.get(format_part_id(question_number, part.letter), "")
            for part in variant.parts
        }
        return _mark_or_request_review(variant, {**raw_answers, **readings})

    def _compute_automatic_marks(self, question_number: int) -> tuple[Mark, ...]:
        """Return the marks of one question, with `read_as` applied and doubtful parts held."""
        student_answers, variant = self._student_answers, self._variants[question_number - 1]
        part_ids = {
            part.letter: format_part_id(question_number, part.letter) for part in variant.parts
        }
        readings = {
            letter: decision.read_as
            for letter, part_id in part_ids.items()
            if (decision := get_current_decision(student_answers, part_id)) and decision.read_as
        }
        marks = list(
            self._mark_texts(question_number, readings)
            if readings
            else self._get_submitted_marks(question_number)
        )
        for index, (part, mark) in enumerate(zip(variant.parts, marks, strict=True)):
            part_id, reason = part_ids[part.letter], ""
            location = student_answers.new_decision_locations.get(part_id)
            if part.letter not in readings:
                reason = self._get_review_reason(part, part_id, mark)
            elif mark.verdict == "review" and location:
                problem = f"read_as is '{mark.typed}', which cannot be marked. {mark.note}"
                raise InputError(problem, location, "Correct it, or give a mark.")
            if mark.verdict != "blank" and not part.answer_type.has_right_option(variant, part):
                reason = NO_CORRECT_OPTION_NOTE
            if reason:
                marks[index] = Mark(part.letter, mark.typed, "review", 0, mark.max, note=reason)
        if not student_answers.is_scanned:
            return tuple(marks)
        unread_letters = {
            letter
            for letter, part_id in part_ids.items()
            if part_id in student_answers.review_items and not is_resolved(student_answers, part_id)
        }
        return mark_dependents_for_review(variant, marks, unread_letters)

    def _get_review_reason(self, part: Part, part_id: str, mark: Mark) -> str:
        """Return why `part_id` needs review regardless of its automatic `mark`, or ""."""
        student_answers = self._student_answers
        if part.input_form != "prose":
            if part_id in student_answers.review_items:
                return student_answers.review_items[part_id].message
            if not student_answers.has_submission and not is_resolved(student_answers, part_id):
                return NOT_ENTERED_NOTE
            if self._unknown_part_ids and not mark.typed:
                unknown_id = self._unknown_part_ids[0]
                return f"This is blank, but {unknown_id}, which is not asked, has an answer."
        return self.table_holds.get(part_id, "")


def compute_total(
    student_answers: StudentAnswers, questions: Sequence[MarkedQuestion]
) -> StudentResult:
    """Return the student's result for the marked `questions`. The total is never negative."""
    parts = tuple(part for question in questions for part in question.parts)
    unknown_part_ids = sorted(
        {*student_answers.answers, *student_answers.review_items}.difference(
            part.id for part in parts
        )
    )
    return StudentResult(
        student_answers.student,
        "graded",
        max(0.0, round(sum(part.score for part in parts), 6)),
        round(sum(part.max for part in parts), 6),
        any(part.needs_review for part in parts),
        parts,
        note=f"Answered, but not on the paper: {', '.join(unknown_part_ids[:10])}."
        if unknown_part_ids
        else "",
    )


def _check_same_question(prepared: PreparedQuestion) -> None:
    """Raise SpecError if a correction moves a part or option, since answers match by letter."""
    old_prompts, new_prompts = prepared.question.parts, build_question(prepared.variant).parts
    old_asks = [prompt.ask for prompt in old_prompts]
    if len(old_prompts) != len(new_prompts) or any(
        before.options != after.options or (after.ask != before.ask and after.ask in old_asks)
        for before, after in zip(old_prompts, new_prompts, strict=True)
    ):
        raise SpecError(
            f"The new {prepared.printed_variant.spec.id} has other parts or options than "
            "the papers had.",
            remedy="Keep them in their order. To remove a part, use --drop.",
        )


def _mark_or_request_review(variant: Variant, raw_answers: Mapping[str, str]) -> tuple[Mark, ...]:
    try:
        return mark_variant(variant, raw_answers)
    except Exception as error:  # One student's values must not abort grading for the class.
        mark_variant(variant, generate_answers(variant))  # Raises if the spec itself is faulty.
        note = f"Marking this question failed with {type(error).__name__}, so a person must do it."
        return tuple(
            replace(mark, verdict="review", note=note) if raw_answers[mark.letter] else mark
            for mark in mark_variant(variant, {})
        )


def _build_part_result(
    student_answers: StudentAnswers, part_id: str, mark: Mark, entry_index: int
) -> PartResult:
    raw_answer = get_raw_answer(student_answers.answers, student_answers.review_items, part_id)
    return PartResult(
        part_id,
        raw_answer,
        mark.verdict,
        # marks.json is verified without a second parse only if it re-encodes to the same bytes.
        float(mark.score),
        float(mark.max),
        entry_index,
        mark.traps,
        mark.display_text,
        mark.note,
    )
