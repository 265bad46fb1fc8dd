"""Helpers that drive the tutor and its front ends."""

import re
import subprocess
import sys
from contextlib import closing, contextmanager

from drillbook.generator.spec.bank import Bank
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.practice.catalog import ProblemCatalog
from drillbook.practice.history import History
from drillbook.practice.tutor import Tutor
from drillbook.practice.web.server import create_app
from drillbook.web_guard import load_token

CONFUSION_MATRIX = "evaluation/confusion-matrix"
SWAP_TRAP = "precision-recall-swap"
DRILLBOOK = [sys.executable, "-m", "drillbook"]


class FakeClock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


@contextmanager
def open_tutor(history_path, *selectors, **options):
    with closing(History(history_path)) as history:
        yield Tutor(ProblemCatalog(Bank(), selectors), history, "test", **options)


@contextmanager
def start_server(history_path, *arguments, port=0):
    """Yield a `drillbook serve` process, and its URL without the token."""
    command = [*DRILLBOOK, "serve", "--port", str(port), "--history", str(history_path), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        finally:
            process.kill()


def get_token_query(history_path):
    """Return the query string that authorises a request to a server of `history_path`."""
    return f"?token={load_token(history_path.with_name(f'{history_path.name}.token'))}"


def create_client(tutor):
    """Return a test client that holds the token cookie."""
    client = create_app(tutor, "secret").test_client()
    client.get("/?token=secret")
    return client


def compute_metrics(variant):
    """Return the confusion matrix's answers from their definitions, not from the grader."""
    tp, fp, fn, tn = (variant.parameters[name] for name in ("tp", "fp", "fn", "tn"))
    return {
        "a": f"{tp + tn}/{tp + fp + fn + tn}",
        "b": f"{tp}/{tp + fp}",
        "c": f"{tp}/{tp + fn}",
        "d": f"{2 * tp}/{2 * tp + fp + fn}",
    }


def complete_exercise(tutor, exercise, trap=None):
    """Finish `exercise`. With `trap`, apply it in each part and then retry correctly."""
    correct_answers, first_answers = (
        generate_answers(exercise.variant),
        generate_answers(exercise.variant, trap),
    )
    for letter, state in exercise.parts.items():
        if not state.part.step_reference:
            exercise = tutor.skip_part(exercise.id, letter)
            continue
        exercise = tutor.submit_answer(
            exercise.id, letter, first_answers[letter] or correct_answers[letter]
        )
        if not exercise.get_part_state(letter).is_closed:
            exercise = tutor.submit_answer(exercise.id, letter, correct_answers[letter])
    return exercise
