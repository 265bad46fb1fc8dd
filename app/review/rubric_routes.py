"""Adding, editing and deleting rubric items while marking."""

import secrets
from copy import replace

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug.wrappers import Response

from drillbook.common.errors import InputError, SpecError
from drillbook.generator.spec.rubric import MAX_RUBRIC_ITEM_COUNT, RubricItem, check_rubric_text
from drillbook.grader.results.gradebook.journal import RubricChange
from drillbook.grader.results.gradebook.rubrics import get_rubric_key
from drillbook.grader.results.gradebook.store import RubricEdit
from drillbook.review.actions import check_version, store_once
from drillbook.review.items import hash_values
from drillbook.review.part_decisions import clean_text, find_part_index, parse_mark
from drillbook.review.session import ConflictError, Proposal, ReviewSession


def create_rubric_blueprint(session: ReviewSession) -> Blueprint:
    """Return the route that changes the rubric of the part shown on an item page."""
    blueprint = Blueprint("rubric", __name__)
    blueprint.add_app_template_global(hash_values)

    @blueprint.post("/queue/<queue_id>/<key>/rubric/<part_id>")
    def edit_rubric(queue_id: str, key: str, part_id: str) -> Response:
        student_id, page = (
            session.student_ids.get(key) or abort(404),
            url_for("queue.show_item", queue_id=queue_id, key=key),
        )
        store_once(session, page, lambda: _build_edit_proposal(session, student_id, part_id))
        return redirect(page, 303)

    return blueprint


def _build_edit_proposal(session: ReviewSession, student_id: str, part_id: str) -> Proposal:
    session.check_part_exists(student_id, part_id)
    question = session.mark_one_question(student_id, part_id)
    part = question.variant.parts[find_part_index(question, part_id)]
    if part.input_form != "prose":
        raise InputError(f"Part {part_id} is not marked by hand, so it has no rubric.")
    rubric, item_id = question.rubrics[part.letter], request.form.get("item", "")
    rubric_key = get_rubric_key(question.prepared.entry_index, question.variant, part)

    def build_edit(item: RubricItem) -> RubricEdit:
        return RubricEdit(*rubric_key, item.id, item.text, item.marks, part.marks)

    if not item_id:
        if len(rubric) >= MAX_RUBRIC_ITEM_COUNT:
            raise InputError(f"A rubric has at most {MAX_RUBRIC_ITEM_COUNT} items.")
        new = _read_item(secrets.token_hex(4), part.marks)
        change = RubricChange(replace(build_edit(new), is_deleted=True), build_edit(new))
        return Proposal(f"{part_id} rubric: added {_describe_item(new)}", (change,))
    if not (old := next((item for item in rubric if item.id == item_id), None)):
        raise ConflictError("This rubric item has since been deleted.")
    check_version(hash_values(old))
    if "delete" in request.form:
        change = RubricChange(build_edit(old), replace(build_edit(old), is_deleted=True))
        return Proposal(f"{part_id} rubric: deleted {_describe_item(old)}", (change,))
    new = _read_item(item_id, part.marks)
    summary = f"{part_id} rubric: {_describe_item(old)} is now {_describe_item(new)}"
    return Proposal(summary, (RubricChange(build_edit(old), build_edit(new)),))


def _read_item(item_id: str, max_score: float) -> RubricItem:
    if not (text := clean_text(request.form.get("text", ""), "rubric item")):
        raise InputError("The rubric item has no text.", remedy="Say what earns the marks.")
    try:
        check_rubric_text(text, None)
    except SpecError as error:
        raise InputError(str(error)) from None
    return RubricItem(item_id, text, parse_mark(request.form.get("marks", ""), max_score))


def _describe_item(item: RubricItem) -> str:
    return f"“{item.text}” ({item.signed_marks})"
