"""Routes for mock exams."""

import re

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from drillbook.practice.exams import MAX_EXAM_MINUTES, MAX_QUESTION_COUNT, MockExamService
from drillbook.practice.progress import summarize_progress
from drillbook.practice.tutor import Tutor
from drillbook.practice.web import forms
from drillbook.practice.web.problem_routes import MAX_ROW_ID

ANSWER_FIELD_PATTERN = re.compile(r"answer-([0-9]{1,15})-([a-z]+)")
EXAM_ROUTE = f"/exam/<int(max={MAX_ROW_ID}):exam_id>"


def create_exam_blueprint(tutor: Tutor) -> Blueprint:
    """Return the blueprint "exam", whose routes act on `tutor`."""
    blueprint = Blueprint("exam", __name__)
    exams = MockExamService(tutor)

    @blueprint.get("/exam")
    def show_setup() -> ResponseReturnValue:
        if exam := exams.get_running_exam():
            return redirect(url_for(".show_exam", exam_id=exam.id))
        return render_template(
            "practice/exam_setup.html", progress=summarize_progress(tutor.catalog, tutor.history)
        )

    @blueprint.post("/exam")
    def start_exam() -> ResponseReturnValue:
        question_count = forms.read_positive_integer("questions", MAX_QUESTION_COUNT)
        minutes = forms.read_positive_integer("minutes", MAX_EXAM_MINUTES)
        exam = exams.start(tutor.apply_level(forms.read_problem_filter()), question_count, minutes)
        return redirect(url_for(".show_exam", exam_id=exam.id), 303)

    @blueprint.get(EXAM_ROUTE)
    def show_exam(exam_id: int) -> ResponseReturnValue:
        exam, questions = tutor.history.load_exam(exam_id), exams.list_questions(exam_id)
        if exam.finished_at is not None:
            return render_template("practice/exam_result.html", exam=exam, questions=questions)
        seconds = max(exam.ends_at - tutor.clock(), 0)
        return render_template(
            "practice/exam.html", exam=exam, questions=questions, seconds=seconds
        )

    @blueprint.post(f"{EXAM_ROUTE}/save")
    def save_drafts(exam_id: int) -> ResponseReturnValue:
        """Store the request's drafts, and return the exam's state for the page to display."""
        is_on_time = store_drafts(exam_id)
        exam = tutor.history.load_exam(exam_id)
        drafts = {
            f"answer-{exercise_id}-{letter}": {
                "answer": draft.raw_answer,
                "cells": forms.split_grid_cells(draft.raw_answer),
                "typedAt": draft.typed_at,
            }
            for exercise_id in tutor.history.list_exam_exercise_ids(exam_id)
            for letter, draft in tutor.history.load_drafts(exercise_id).items()
        }
        state = {
            "seconds": exam.ends_at - tutor.clock(),
            "isFinished": exam.finished_at is not None,
            "drafts": drafts,
        }
        return state, 200 if is_on_time else 409

    def store_drafts(exam_id: int) -> bool:
        """Store the form's answers, and return False if any was typed after the exam ended."""
        # Another history, served on this port earlier, can have had an exam with the same id.
        started_at = tutor.history.load_exam(exam_id).started_at
        if request.form.get("started", started_at, type=float) != started_at:
            abort(404, f"Mock exam {exam_id} of this history has another `started` time.")
        answers, typed_times = {}, {}
        for match in filter(None, map(ANSWER_FIELD_PATTERN.fullmatch, request.form)):
            key = int(match[1]), match[2]
            answers[key] = forms.read_raw_answer(match[0])
            if (typed_at := request.form.get(f"typed-{match[0]}", type=float)) is not None:
                typed_times[key] = typed_at
        return exams.save_drafts(exam_id, answers, typed_times)

    @blueprint.post(EXAM_ROUTE)
    def submit_exam(exam_id: int) -> ResponseReturnValue:
        store_drafts(exam_id)
        if "hand_in" in request.form:
            exams.submit(exam_id)
        return redirect(url_for(".show_exam", exam_id=exam_id), 303)

    return blueprint
