"""The student view: a whole script, overriding a mark, and naming an unnamed copy."""

from collections import Counter
from copy import replace

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from drillbook.common.errors import InputError
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import MAX_ID_LENGTH, Student
from drillbook.generator.assignment.paper_archive import is_unnamed_copy
from drillbook.generator.presentation.marker_notes import build_marker_notes
from drillbook.grader.results.gradebook.journal import IdentityChange
from drillbook.grader.results.gradebook.store import ReviewDecision
from drillbook.grader.results.paper_marker import compute_total
from drillbook.grader.results.student_answers import hash_text
from drillbook.review.actions import check_version, store_once
from drillbook.review.history import list_student_history
from drillbook.review.items import hash_values
from drillbook.review.part_decisions import (
    clean_text,
    compute_part_version,
    describe_effect,
    describe_result,
    find_part_index,
    parse_mark,
)
from drillbook.review.session import Proposal, ReviewSession

MAX_LISTED_STUDENT_COUNT = 300


def create_student_blueprint(session: ReviewSession) -> Blueprint:
    """Return the routes that list students and show one student's script."""
    blueprint = Blueprint("student", __name__)

    @blueprint.get("/students")
    def list_students() -> str | Response:
        query = request.args.get("q", "")
        keys = search_students(session, query)
        if query and len(keys) == 1:
            return redirect(url_for(".show_student", key=keys[0]), 303)
        worklists = session.worklists.values()
        return render_template(
            "review/students.html",
            query=query,
            keys=keys[:MAX_LISTED_STUDENT_COUNT],
            match_count=len(keys),
            pending_counts=Counter(key for item in worklists for key in item.pending_keys),
        )

    @blueprint.get("/students/<key>")
    def show_student(key: str) -> str:
        student_id = session.student_ids.get(key) or abort(404)
        answers, questions = session.get_answers(student_id), session.mark_script(student_id)
        return render_template(
            "review/student.html",
            key=key,
            student_id=student_id,
            total=answers and compute_total(answers, questions),
            questions=[
                (item, build_marker_notes(item.variant, with_rubric=False)) for item in questions
            ],
            versions={
                part.id: compute_part_version(session, student_id, part)
                for question in questions
                for part in question.parts
            },
            is_copy=is_unnamed_copy(session.assignments[student_id].student),
            history=list_student_history(session, student_id),
        )

    @blueprint.post("/students/<key>/parts/<part_id>")
    def override_mark(key: str, part_id: str) -> Response:
        student_id = session.student_ids.get(key) or abort(404)
        page = url_for(".show_student", key=key, part=part_id)
        store_once(session, page, lambda: _build_override_proposal(session, student_id, part_id))
        return redirect(page, 303)

    @blueprint.post("/students/<key>/identity")
    def attach_identity(key: str) -> Response:
        student_id, page = (
            session.student_ids.get(key) or abort(404),
            url_for(".show_student", key=key),
        )

        def build_proposal() -> Proposal:
            check_version(hash_values(session.state.identities.get(student_id)))
            change = read_identity_change(session, student_id)
            return Proposal("identity attached" if change.after else "identity removed", (change,))

        store_once(session, page, build_proposal)
        return redirect(page, 303)

    return blueprint


def search_students(session: ReviewSession, query: str) -> list[str]:
    """Return the keys of the students whose id or paper code is `query`, or else contains it."""
    needle, exact_keys, partial_keys = query.strip().casefold(), [], []
    for key, student_id in session.student_ids.items():
        student = session.get_student(student_id)
        terms = student_id, student.id, student.name, session.get_paper(student_id).code, key[:6]
        if needle and needle in map(str.casefold, terms):
            exact_keys.append(key)
        elif any(needle in term.casefold() for term in terms[:-1]):
            partial_keys.append(key)
    return exact_keys or partial_keys


def read_identity_change(session: ReviewSession, student_id: str) -> IdentityChange:
    """Return the change that the posted `real_id` and `real_name` make to the copy `student_id`.

    Raises InputError if the id is missing or too long, or belongs to another paper.
    """
    real_id, name = (
        clean_text(request.form.get(item, ""), item) for item in ("real_id", "real_name")
    )
    if not is_unnamed_copy(session.assignments[student_id].student):
        raise InputError(f"The paper of '{student_id}' is not an unnamed copy.")
    if (name and not real_id) or len(real_id) > MAX_ID_LENGTH:
        raise InputError(f"The student's id must have 1 to {MAX_ID_LENGTH} characters.")
    normalized_id = normalize_identifier(real_id)
    for other_id in session.assignments.keys() - {student_id} if real_id else ():
        if normalized_id in map(normalize_identifier, (other_id, session.get_student(other_id).id)):
            remedy = "Check the id, or correct that paper first."
            raise InputError(f"The id '{real_id}' already belongs to {other_id}.", remedy=remedy)
    identity = Student(real_id, name) if real_id else None
    return IdentityChange(student_id, session.state.identities.get(student_id), identity)


def _build_override_proposal(session: ReviewSession, student_id: str, part_id: str) -> Proposal:
    session.check_part_exists(student_id, part_id)
    question = session.mark_one_question(student_id, part_id)
    result = question.parts[find_part_index(question, part_id)]
    check_version(compute_part_version(session, student_id, result))
    current, answer_hash = (
        session.state.get_decision(student_id, part_id),
        hash_text(result.raw_answer),
    )
    read_as = current.read_as if current.answer_hash == answer_hash else ""
    decision = ReviewDecision(student_id, part_id, answer_hash, read_as=read_as)
    if "reset" not in request.form:
        mark = parse_mark(request.form.get("mark", ""), result.max)
        if not (reason := clean_text(request.form.get("reason", ""), "reason")):
            raise InputError("An override needs a reason.", remedy="The student will see it.")
        decision = replace(decision, mark=mark, comment=reason, out_of=result.max)
    effect = describe_effect(session, question, decision)
    summary = f"{part_id} changed from {describe_result(result)} to {effect}"
    return Proposal(summary, (session.build_decision_change(decision),))
