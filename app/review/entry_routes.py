"""Fast entry: typing one paper script at a time, with each answer checked for its form."""

from collections.abc import Iterator
from dataclasses import dataclass

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from drillbook.common.errors import InputError, UnreadableAnswer
from drillbook.common.messages import format_count
from drillbook.generator.assignment.paper_archive import is_unnamed_copy
from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.presentation.model import Prompt
from drillbook.generator.variant.parts import Part
from drillbook.grader.marking.response import read_response
from drillbook.grader.results.gradebook.journal import JournalChange, ScriptChange
from drillbook.grader.results.gradebook.journal_replay import SCRIPT_ORIGIN
from drillbook.grader.results.gradebook.store import ReviewDecision
from drillbook.grader.results.model import format_score
from drillbook.grader.results.paper_marker import PreparedQuestion
from drillbook.grader.results.student_answers import hash_text
from drillbook.review.actions import check_version, store_once
from drillbook.review.items import hash_values
from drillbook.review.part_decisions import clean_text, parse_mark
from drillbook.review.session import Proposal, ReviewSession
from drillbook.review.student_routes import read_identity_change, search_students


@dataclass(frozen=True, slots=True)
class EntryField:
    """One box of the form. It takes a mark if the part is written, and otherwise the answer."""

    part_id: str
    question: PreparedQuestion
    part: Part
    prompt: Prompt
    stored_text: str

    @property
    def is_mark(self) -> bool:
        return self.part.input_form == "prose"

    def describe_text(self, text: str) -> str:
        """Return how `text` is read, without a verdict. Raises InputError if it does not fit."""
        if self.is_mark:
            if not text.strip():
                return "To be marked later"
            mark = parse_mark(text, self.part.marks)
            return f"{format_score(mark)} / {format_score(self.part.marks)}"
        try:
            response = read_response(self.question.variant, self.part, text)
        except UnreadableAnswer as error:
            raise InputError(error.message) from None
        return f"Read as {response.display_text}" if response else "No answer"


def create_entry_blueprint(session: ReviewSession) -> Blueprint:
    """Return the routes that find a script, check its answers and store them."""
    blueprint = Blueprint("entry", __name__)

    @blueprint.get("/entry")
    def find_script() -> str | Response:
        query, selected = request.args.get("q", "").strip(), session.selection.selected
        missing_keys = [key for key, name in session.student_ids.items() if name not in selected]
        keys = search_students(session, query) if query else missing_keys
        if keys and ((query and len(keys) == 1) or (not query and "q" in request.args)):
            return redirect(url_for(".show_form", key=keys[0]), 303)
        return render_template(
            "review/entry_start.html", query=query, keys=keys, missing_count=len(missing_keys)
        )

    @blueprint.get("/entry/<key>")
    def show_form(key: str) -> str:
        student_id = session.student_ids.get(key) or abort(404)
        candidate, fields = (
            session.selection.selected.get(student_id),
            _list_fields(session, student_id),
        )
        return render_template(
            "review/entry.html",
            key=key,
            student_id=student_id,
            fields=fields,
            version=_compute_version(session, student_id, fields),
            is_copy=is_unnamed_copy(session.assignments[student_id].student),
            has_file=bool(candidate and candidate.stored.origin != SCRIPT_ORIGIN),
        )

    @blueprint.post("/entry/<key>/check")
    def check_answer(key: str) -> dict[str, object]:
        fields = _list_fields(session, session.student_ids.get(key) or abort(404))
        field = {item.part_id: item for item in fields}.get(request.form["part"]) or abort(404)
        try:
            text = clean_text(request.form["text"], "answer")
            return {"text": field.describe_text(text), "valid": True}
        except InputError as error:
            return {"text": str(error), "valid": False}

    @blueprint.post("/entry/<key>")
    def store_script(key: str) -> Response:
        student_id = session.student_ids.get(key) or abort(404)
        store_once(
            session,
            url_for(".show_form", key=key),
            lambda: _build_script_proposal(session, student_id),
        )
        return redirect(url_for(".find_script"), 303)

    return blueprint


def _list_fields(session: ReviewSession, student_id: str) -> list[EntryField]:
    script = session.state.get_script(student_id) or {}

    def iter_fields(number: int, question: PreparedQuestion) -> Iterator[EntryField]:
        for part, prompt in zip(question.variant.parts, question.question.parts, strict=True):
            part_id = format_part_id(number, part.letter)
            text, mark = (
                script.get(part_id, ""),
                session.state.get_decision(student_id, part_id).mark,
            )
            if part.input_form == "prose" and isinstance(mark, int | float):
                text = format_score(mark)
            yield EntryField(part_id, question, part, prompt, text)

    questions = enumerate(session.get_questions(student_id), 1)
    return [field for number, question in questions for field in iter_fields(number, question)]


def _compute_version(session: ReviewSession, student_id: str, fields: list[EntryField]) -> str:
    state = session.state
    marks = [
        state.get_decision(student_id, field.part_id).mark for field in fields if field.is_mark
    ]
    return hash_values(state.get_script(student_id), marks, state.identities.get(student_id))


def _build_script_proposal(session: ReviewSession, student_id: str) -> Proposal:
    fields = _list_fields(session, student_id)
    check_version(_compute_version(session, student_id, fields))
    answers: dict[str, str] = {}
    changes: list[JournalChange] = []
    for field in fields:
        text = clean_text(request.form.get(field.part_id, ""), f"answer to {field.part_id}")
        try:
            field.describe_text(text)
        except InputError as error:
            if field.is_mark or field.part_id not in request.form.getlist("confirmed"):
                raise InputError(f"{field.part_id}: {error}") from None
        if field.is_mark and text != field.stored_text:
            mark, out_of = parse_mark(text, field.part.marks) if text else None, field.part.marks
            comment = session.state.get_decision(student_id, field.part_id).comment
            decision = ReviewDecision(
                student_id, field.part_id, hash_text(""), mark=mark, comment=comment, out_of=out_of
            )
            changes.append(session.build_decision_change(decision))
        elif text and not field.is_mark:
            answers[field.part_id] = text
    state = session.state
    if "real_id" in request.form:
        changes.append(read_identity_change(session, student_id))
    before = state.get_script(student_id)
    summary = f"script typed, with {format_count(len(answers), 'answer')}"
    if before is not None:
        edits = (
            f"{part_id} from '{before.get(part_id, '')}' to '{answers.get(part_id, '')}'"
            for part_id in (field.part_id for field in fields)
            if before.get(part_id) != answers.get(part_id)
        )
        summary = "; ".join(["script retyped", *edits])
    return Proposal(
        summary, (ScriptChange(student_id, state.run_number, before, answers), *changes)
    )
