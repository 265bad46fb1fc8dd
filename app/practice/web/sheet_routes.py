"""Routes for printable sheets. A sheet's URL lists the links of its variants."""

import base64
import hashlib

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from drillbook.generator.papers.model import Candidate, FrontMatter, Paper, PaperItem, Section
from drillbook.generator.papers.templates import load_templates
from drillbook.practice.database import PrintedSheet
from drillbook.practice.exams import MAX_QUESTION_COUNT
from drillbook.practice.exercise import Exercise
from drillbook.practice.progress import summarize_progress
from drillbook.practice.tutor import Tutor
from drillbook.practice.web import forms


def create_sheet_blueprint(tutor: Tutor) -> Blueprint:
    """Return the blueprint "sheet", whose routes act on `tutor`."""
    blueprint = Blueprint("sheet", __name__)

    @blueprint.get("/sheet")
    def show_sheet() -> ResponseReturnValue:
        if "q" in request.args:
            return _render_printable_sheet(open_requested_exercises(), with_solutions=False)
        return render_template(
            "practice/sheet_setup.html",
            progress=summarize_progress(tutor.catalog, tutor.history),
            sheets=tutor.history.list_sheets(),
        )

    @blueprint.post("/sheet")
    def create_sheet() -> ResponseReturnValue:
        variants = tutor.draw_paper(
            tutor.apply_level(forms.read_problem_filter()),
            forms.read_positive_integer("questions", MAX_QUESTION_COUNT),
        )
        links = [variant.link for variant in variants]
        tutor.history.add_sheet(PrintedSheet(tutor.clock(), links))
        return redirect(url_for(".show_sheet", q=links), 303)

    @blueprint.post("/sheet/solutions")
    def reveal_solutions() -> ResponseReturnValue:
        links = [tutor.reveal_all_solutions(x.id).link for x in open_requested_exercises()]
        return redirect(url_for(".show_solutions", q=links), 303)

    @blueprint.get("/sheet/solutions")
    def show_solutions() -> ResponseReturnValue:
        exercises = open_requested_exercises()
        states = (state for exercise in exercises for state in exercise.parts.values())
        if all(state.count_events("solution") for state in states):
            return _render_printable_sheet(exercises, with_solutions=True)
        return redirect(url_for(".show_sheet", q=[exercise.link for exercise in exercises]))

    def open_requested_exercises() -> list[Exercise]:
        links = request.values.getlist("q")
        if not 1 <= len(links) <= MAX_QUESTION_COUNT:
            abort(400, f"`q` must list 1 to {MAX_QUESTION_COUNT} problems, got {len(links)}.")
        return [tutor.open_link(link) for link in links]

    return blueprint


def _render_printable_sheet(
    exercises: list[Exercise], *, with_solutions: bool
) -> ResponseReturnValue:
    """Render `exercises` with the template of `drillbook sheet`, plus a toolbar."""
    items = tuple(
        PaperItem(number, exercise.question) for number, exercise in enumerate(exercises, 1)
    )
    code = hashlib.sha256(" ".join(exercise.link for exercise in exercises).encode()).hexdigest()[
        :6
    ]
    paper = Paper(FrontMatter("Practice sheet"), Candidate(code.upper()), (Section(items),))
    answers = {
        number: {letter: exercise.get_solution(letter) for letter in exercise.parts}
        for number, exercise in enumerate(exercises if with_solutions else [], 1)
    }
    page = load_templates().render(
        "html",
        "practice/printable.jinja",
        paper=paper,
        front=paper.front,
        candidate=paper.candidate,
        logo="",
        static=current_app.static_url_path,
        subtitle="Worked solutions" if with_solutions else "",
        answers=answers,
        links=[exercise.link for exercise in exercises],
        urls=[url_for("practice.show_problem", link=exercise.link) for exercise in exercises],
    )
    # The Content-Security-Policy allows the paper's inline stylesheet by its hash.
    style = page.partition("<style>")[2].partition("</style>")[0]
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return page, {"Style-Hash": f"sha256-{digest}"}
