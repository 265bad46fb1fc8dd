"""Routes for the home page, exercises, progress and the history."""

from dataclasses import asdict, replace
from io import BytesIO

from flask import (
    Blueprint,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.formula.interpolation import parse_markdown
from drillbook.generator.renderers import html
from drillbook.practice import progress
from drillbook.practice.catalog import ProblemFilter
from drillbook.practice.exams import MockExamService
from drillbook.practice.exercise import Exercise, InvalidStateError
from drillbook.practice.tutor import Tutor
from drillbook.practice.web import forms

MAX_ROW_ID = 2**63 - 1
EXERCISES_PER_PAGE = 20
MAX_PAGE_NUMBER = 10**9


def create_problem_blueprint(tutor: Tutor) -> Blueprint:
    """Return the blueprint "practice", whose routes act on `tutor`."""
    blueprint = Blueprint("practice", __name__)
    exams = MockExamService(tutor)
    # By exercise id: the letter, raw answer and notice that the page after a redirect shows once.
    pending_notices: dict[int, tuple[str, str, str]] = {}

    @blueprint.before_app_request
    def submit_expired_exam() -> None:
        if request.endpoint != "static":
            exams.get_running_exam()

    @blueprint.get("/")
    def show_home() -> ResponseReturnValue:
        page = render_template(
            "practice/home.html",
            progress=progress.summarize_progress(tutor.catalog, tutor.history),
            unfinished_exercise=tutor.find_unfinished_exercise(ProblemFilter()),
            exam=exams.get_running_exam(),
        )
        return prefetch_after_response(page, ProblemFilter())

    @blueprint.post("/next")
    def start_next_problem() -> ResponseReturnValue:
        exercise = tutor.start_next_exercise(tutor.apply_level(forms.read_problem_filter()))
        return redirect(build_exercise_url(exercise), 303)

    @blueprint.get("/problem/<path:link>")
    def show_problem(link: str) -> ResponseReturnValue:
        exercise = tutor.open_link(link)
        return render_exercise(exercise, *pending_notices.pop(exercise.id, ()))

    @blueprint.post("/problem/<path:link>")
    def handle_action(link: str) -> ResponseReturnValue:
        exercise, action = tutor.open_link(link), request.form.get("action", "answer")
        if action == "again":
            exercise = tutor.start_similar_exercise(exercise, forms.read_problem_filter())
            return redirect(build_exercise_url(exercise), 303)
        letter, raw_answer = request.form["part"], forms.read_raw_answer("answer")
        notice = ""
        try:
            exercise = apply_action(exercise.id, action, letter, raw_answer)
        except UnreadableAnswer as error:
            notice = f"{error} That did not count as a try."
        except InvalidStateError as error:
            exercise, raw_answer, notice = tutor.load_exercise(exercise.id), "", str(error)
        if "X-In-Place" in request.headers:  # A script's request, which a reload cannot repeat.
            return render_exercise(exercise, letter, raw_answer, notice)
        if notice:
            pending_notices[exercise.id] = letter, raw_answer, notice
        return redirect(f"{build_exercise_url(exercise)}#part-{letter}", 303)

    def apply_action(exercise_id: int, action: str, letter: str, raw_answer: str) -> Exercise:
        if action == "hint":
            return tutor.request_hint(exercise_id, letter)
        if action == "skip":
            return tutor.skip_part(exercise_id, letter)
        if action == "resume":
            return tutor.resume_part(exercise_id, letter)
        if action in ("step", "solution"):
            return tutor.reveal_solution(exercise_id, letter, all_steps=action == "solution")
        if action != "answer":
            allowed = "answer, hint, step, solution, skip, resume or again"
            abort(400, f"`action` must be {allowed}, got {action!r:.60}.")
        return tutor.submit_answer(exercise_id, letter, raw_answer)

    @blueprint.post(f"/read/<int(max={MAX_ROW_ID}):exercise_id>/<letter>")
    def show_preview(exercise_id: int, letter: str) -> ResponseReturnValue:
        raw_answer = forms.read_raw_answer("answer")
        try:
            if maths := tutor.typeset_preview(exercise_id, letter, raw_answer):
                return {"readable": True, "html": f"Read as {html.render_line(maths)}"}
            display_text = tutor.format_preview(exercise_id, letter, raw_answer)
        except UnreadableAnswer as error:
            return {"readable": False, "text": error.message}
        return {"readable": True, "text": display_text and f"Read as {display_text}"}

    @blueprint.get("/progress")
    def show_progress() -> ResponseReturnValue:
        return render_template(
            "practice/progress.html",
            progress=progress.summarize_progress(tutor.catalog, tutor.history),
            available_traps={
                trap for listing in tutor.catalog.problems.values() for trap in listing.traps
            },
            markdown=parse_markdown,
            history_path=tutor.history.path,
        )

    @blueprint.get("/problems")
    def show_past_problems() -> ResponseReturnValue:
        page_number = min(max(request.args.get("page", 1, type=int), 1), MAX_PAGE_NUMBER)
        offset = (page_number - 1) * EXERCISES_PER_PAGE
        exercise_ids = tutor.history.list_exercise_ids(EXERCISES_PER_PAGE + 1, offset)
        return render_template(
            "practice/past_problems.html",
            entries=[
                (tutor.history.load_exercise(key), tutor.history.load_exercise_row(key).started_at)
                for key in exercise_ids[:EXERCISES_PER_PAGE]
            ],
            page_number=page_number,
            has_older=len(exercise_ids) > EXERCISES_PER_PAGE,
        )

    @blueprint.get("/history.<any(csv, json):export_format>")
    def export_history(export_format: str) -> ResponseReturnValue:
        stream = BytesIO(progress.EXPORTERS[export_format](tutor.history))
        file_name = f"drillbook-history.{export_format}"
        return send_file(stream, as_attachment=True, download_name=file_name, max_age=0)

    @blueprint.post("/reset")
    def reset_history() -> ResponseReturnValue:
        return redirect(url_for(".show_reset", backup=tutor.history.reset().name), 303)

    @blueprint.get("/reset")
    def show_reset() -> ResponseReturnValue:
        backup_name = request.args.get("backup")
        for path in tutor.history.path.parent.glob("*-before-reset-*"):
            if path.name == backup_name:
                return render_template("practice/reset.html", backup_path=path)
        return redirect(url_for(".show_progress"))

    def render_exercise(
        exercise: Exercise, letter: str = "", raw_answer: str = "", notice: str = ""
    ) -> ResponseReturnValue:
        """Render `exercise` after an action on part `letter`, with `raw_answer` in its input."""
        problem_filter = forms.read_problem_filter()
        page = render_template(
            "practice/problem.html",
            exercise=exercise,
            problem_filter=problem_filter,
            exercise_url=build_exercise_url(exercise),
            action_letter=letter,
            raw_answer=raw_answer,
            notice=notice,
            drill_notice=tutor.describe_drill(problem_filter),
        )
        return prefetch_after_response(page, problem_filter, exercise)

    def prefetch_after_response(
        page: str, problem_filter: ProblemFilter, exercise: Exercise | None = None
    ) -> ResponseReturnValue:
        response = make_response(page)
        problem_filter = replace(problem_filter, level=tutor.history.get_level())
        response.call_on_close(lambda: tutor.prefetch_variants(problem_filter, exercise))
        return response

    return blueprint


def build_exercise_url(exercise: Exercise) -> str:
    """Return the URL of `exercise`, with the request's topics and trap as its query."""
    problem_filter = replace(forms.read_problem_filter(), level="")  # The history stores the level.
    query = {name: value for name, value in asdict(problem_filter).items() if value}
    return url_for("practice.show_problem", link=exercise.link, **query)
