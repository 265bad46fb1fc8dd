"""The queue of one part across the class: held answers, or written answers with a rubric."""

from collections.abc import Iterator, Sequence, Set
from copy import replace
from dataclasses import dataclass

from drillbook.common.errors import InputError, UnreadableAnswer
from drillbook.common.messages import format_count
from drillbook.generator.assignment.part_id import get_part_sort_key
from drillbook.generator.presentation.marker_notes import build_marker_notes
from drillbook.generator.variant.parts import Part
from drillbook.grader.marking.marks import Mark
from drillbook.grader.marking.response import read_response
from drillbook.grader.results.gradebook.decision_merge import describe_decision, has_same_content
from drillbook.grader.results.gradebook.rubrics import get_rubric_key
from drillbook.grader.results.gradebook.store import ReviewDecision
from drillbook.grader.results.model import PartResult
from drillbook.grader.results.paper_marker import MarkedQuestion
from drillbook.grader.results.reports.similarity import PartKey
from drillbook.grader.results.student_answers import hash_text
from drillbook.review.items import (
    AnswerEvidence,
    EvidenceProvider,
    ItemChoice,
    ItemForm,
    QueueItem,
)
from drillbook.review.part_decisions import (
    clean_text,
    compute_part_version,
    describe_effect,
    describe_result,
    find_part_index,
    parse_mark,
)
from drillbook.review.readings import is_safe_suggestion, list_readings
from drillbook.review.session import ConflictError, Proposal, ReviewSession

MAX_COMMENT_COUNT = 12


@dataclass(frozen=True, slots=True)
class _MarkedAnswer:
    """The part at `index` of one student's `question`."""

    student_id: str
    question: MarkedQuestion
    index: int

    @property
    def part(self) -> Part:
        return self.question.variant.parts[self.index]

    @property
    def result(self) -> PartResult:
        return self.question.parts[self.index]

    @property
    def mark(self) -> Mark:
        return self.question.marks[self.index]


def list_answer_queues(
    session: ReviewSession, find_evidence: EvidenceProvider
) -> list[AnswerQueue]:
    """Return a queue for each part that has a held or decided answer, in the papers' order."""
    part_keys = [part_key for part_key, worklist in session.worklists.items() if worklist.results]
    part_keys.sort(key=lambda part_key: get_part_sort_key(f"{part_key[0]}{part_key[1]}"))
    return [AnswerQueue(session, part_key, find_evidence) for part_key in part_keys]


class AnswerQueue:
    """A `ReviewQueue` whose keys are student keys."""

    def __init__(
        self, session: ReviewSession, part_key: PartKey, find_evidence: EvidenceProvider
    ) -> None:
        self._session = session
        self._worklist = session.worklists[part_key]
        self._find_evidence = find_evidence
        entry_index, letter = part_key
        self.id = f"part-{entry_index}-{letter}"
        part_id = next(iter(self._worklist.results.values())).id
        self.title = f"{part_id} · {session.scheme.entries[entry_index].spec.title}"

    @property
    def keys(self) -> Sequence[str]:
        return list(self._worklist.results)

    @property
    def pending_keys(self) -> Set[str]:
        return self._worklist.pending_keys

    def compute_version(self, key: str) -> str:
        student_id = self._session.student_ids[key]
        return compute_part_version(self._session, student_id, self._worklist.results[key])

    def build_item(self, key: str) -> QueueItem:
        answer = self._mark_answer(key)
        question, result = answer.question, answer.result
        evidence = self._find_evidence(self._session, answer.student_id, result.id)
        decision = self._session.state.get_decision(answer.student_id, result.id)
        is_settled = decision.is_active and not result.needs_review
        details = {
            "question": question,
            "index": answer.index,
            "notes": build_marker_notes(question.variant, with_rubric=False)[answer.index],
            "decision": decision,
            "comments": list(self._worklist.comments)[-MAX_COMMENT_COUNT:][::-1],
        }
        item = QueueItem(
            f"{result.id} · {question.prepared.question.title}",
            (decision.conflict or result.note) if result.needs_review else "",
            answer.student_id,
            evidence.image,
            current_decision=f"{describe_decision(decision)}: {describe_result(result)}"
            * is_settled,
        )
        if answer.part.input_form != "prose":
            item = self._add_choices(item, answer, evidence)
            return replace(item, template="review/held_answer.html", details=details)
        details |= {
            "rubric": question.rubrics[result.letter],
            "rubric_key": get_rubric_key(result.entry_index, question.variant, answer.part),
            "group_size": len(self._list_group(answer)),
        }
        reason = item.reason if result.stale else ""
        return replace(item, reason=reason, template="review/written_answer.html", details=details)

    def build_proposal(self, key: str, form: ItemForm) -> Proposal:
        answer = self._mark_answer(key)
        is_written = answer.part.input_form == "prose"
        decision = (self._parse_written_form if is_written else self._parse_held_form)(answer, form)
        decision = replace(decision, comment=clean_text(form.comment, "comment"))
        student_ids = [answer.student_id]
        if is_written and form.includes_group:
            student_ids = self._list_group(answer)
        summary = describe_effect(self._session, answer.question, decision)
        if decision.read_as:
            summary = f"read as {decision.read_as}: {summary}"
        if len(student_ids) > 1:
            summary += f", for {format_count(len(student_ids), 'identical answer')}"
        changes = (
            self._session.build_decision_change(replace(decision, subject=student_id))
            for student_id in student_ids
        )
        return Proposal(f"{answer.result.id} {summary}", tuple(changes))

    def _mark_answer(self, key: str) -> _MarkedAnswer:
        student_id, part_id = self._session.student_ids[key], self._worklist.results[key].id
        question = self._session.mark_one_question(student_id, part_id)
        return _MarkedAnswer(student_id, question, find_part_index(question, part_id))

    def _list_group(self, answer: _MarkedAnswer) -> list[str]:
        """Return the students with the same question, text and decision, this one first.

        An empty answer, or one with an image, is on paper and so is like no other.
        """
        session, part_id, words = self._session, answer.result.id, answer.result.raw_answer.split()

        def is_typed(student_id: str) -> bool:
            return self._find_evidence(session, student_id, part_id).image is None

        if not words or not is_typed(answer.student_id):
            return [answer.student_id]
        variant = session.encode_variant(answer.student_id, part_id)
        decision = session.state.get_decision(answer.student_id, part_id)
        same_text_ids = (
            session.student_ids[key]
            for key, result in self._worklist.results.items()
            if words[0] in result.raw_answer
            and result.id == part_id
            and result.raw_answer.split() == words
        )
        return [answer.student_id] + [
            student_id
            for student_id in same_text_ids
            if student_id != answer.student_id
            and has_same_content(decision, session.state.get_decision(student_id, part_id))
            and session.encode_variant(student_id, part_id) == variant
            and is_typed(student_id)
        ]

    def _add_choices(
        self, item: QueueItem, answer: _MarkedAnswer, evidence: AnswerEvidence
    ) -> QueueItem:
        choices: dict[str, ItemChoice] = {}
        suggested_value = ""
        for value, label, is_suggested in self._iter_choices(answer, evidence):
            try:
                decision = self._parse_held_form(answer, ItemForm(value))
            except InputError:  # A machine's reading may not be a valid answer.
                continue
            effect = describe_effect(self._session, answer.question, decision)
            choices.setdefault(value, ItemChoice(value, label, effect))
            suggested_value = suggested_value or value * is_suggested
        return replace(
            item,
            suggestion=choices.pop(suggested_value, None),
            rejection=choices.pop("none"),
            alternatives=tuple(choices.values()),
            text_label="Or type the reading",
        )

    def _iter_choices(
        self, answer: _MarkedAnswer, evidence: AnswerEvidence
    ) -> Iterator[tuple[str, str, bool]]:
        """Yield each choice's value and label, and whether Enter may accept it unselected."""
        result, variant = answer.result, answer.question.variant
        decision = self._get_current_decision(answer)
        if decision.resolves_review and not result.needs_review:
            yield "keep", "Keep the decision", True
        if is_held_follow_through(answer.mark):
            yield "full", "Give the follow-through marks", True
        if evidence.suggested_reading:
            yield (
                f"read:{evidence.suggested_reading}",
                f"Read as {evidence.suggested_reading}",
                True,
            )
        answers = self._session.get_answers(answer.student_id)
        review_item = answers.review_items.get(result.id) if answers else None
        readings = list_readings(
            variant, answer.part, review_item.texts if review_item else [result.raw_answer]
        )
        for reading in readings:
            is_only_reading = len(readings) == 1 and is_safe_suggestion(reading, result.raw_answer)
            is_held_anyway = (
                reading == answer.mark.typed.strip() and answer.mark.verdict == "review"
            )
            if review_item or not is_held_anyway:
                yield f"read:{reading}", f"Read as {reading}", is_only_reading
        yield "full", "Full marks", False
        yield "none", "No marks", False

    def _get_current_decision(self, answer: _MarkedAnswer) -> ReviewDecision:
        """Return the decision on the present text of `answer`, or an empty one for that text."""
        decision = self._session.state.get_decision(answer.student_id, answer.result.id)
        answer_hash = hash_text(answer.result.raw_answer)
        if decision.answer_hash == answer_hash and not decision.conflict:
            return decision
        return ReviewDecision(answer.student_id, answer.result.id, answer_hash)

    def _parse_held_form(self, answer: _MarkedAnswer, form: ItemForm) -> ReviewDecision:
        current, max_score = self._get_current_decision(answer), answer.result.max
        action, _, reading = form.choice.partition(":")
        reading = clean_text(form.text, "reading") or clean_text(reading, "reading") * (
            not form.mark.strip()
        )
        if reading:
            try:
                read_response(answer.question.variant, answer.part, reading)
            except UnreadableAnswer as error:
                raise InputError(f"'{reading}' cannot be marked. {error.message}") from None
            current = replace(current, read_as=reading, mark=None, out_of=None)
        if form.mark.strip():
            return replace(current, mark=parse_mark(form.mark, max_score), out_of=max_score)
        if reading or (action == "keep" and current.resolves_review):
            return current
        if action in ("full", "none"):
            return replace(current, mark=max_score * (action == "full"), out_of=max_score)
        raise InputError("Nothing is chosen.", remedy="Choose with ↓, or type the reading.")

    def _parse_written_form(self, answer: _MarkedAnswer, form: ItemForm) -> ReviewDecision:
        result, rubric = answer.result, answer.question.rubrics[answer.result.letter]
        decision = ReviewDecision(
            answer.student_id, result.id, hash_text(result.raw_answer), out_of=result.max
        )
        if form.mark.strip():
            return replace(decision, mark=parse_mark(form.mark, result.max))
        item_ids = tuple(item.id for item in rubric if item.id in form.rubric_item_ids)
        if len(item_ids) < len(set(form.rubric_item_ids)):
            raise ConflictError("A selected rubric item has since been deleted.")
        if not rubric:
            raise InputError("There is no mark.", remedy="Type one, or add a rubric item with N.")
        return replace(decision, mark="rubric", rubric_item_ids=item_ids)


def is_held_follow_through(mark: Mark) -> bool:
    """Return whether `mark` is held although it follows from the student's earlier answers."""
    return mark.verdict == "review" and mark.held_verdict == "follow_through"
