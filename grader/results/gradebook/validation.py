"""Checks of grading.json and marks.json beyond their types: indexes, ids and totals."""

import re
from collections.abc import Iterator
from math import isclose

from drillbook.common.errors import DrillbookError, SourceLocation
from drillbook.generator.assignment.corrections import Corrections
from drillbook.generator.assignment.key import Key
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.spec.marking_rules import parse_tolerance
from drillbook.grader.results.model import Results
lazy from drillbook.grader.results.gradebook.store import GradingState

PART_ID = re.compile(r"\d{1,9}[a-z]+")
ANSWER_LABEL = re.compile(r"\d{1,9}[a-z]*")
TOTAL_TOLERANCE = 1e-5

# The error message, and the JSON path of the field.
type FieldError = tuple[str, str]


def iter_state_errors(state: GradingState, key: Key) -> Iterator[FieldError]:
    """Yield an error for each field of `state` that no run with `key` can have written."""
    student_ids = {assignment.student.id for assignment in key.assignments}
    run_numbers = {
        "received": [received.run_number for received in state.submissions],
        "unused": [unused.run_number for unused in state.rejected_files],
        "decisions": [decision.run_number for decision in state.decisions],
    }
    for name, numbers in run_numbers.items():
        for index, number in enumerate(numbers):
            if not 0 <= number <= state.run_number:
                yield (
                    f"Expected a run from 0 to `$.run` ({state.run_number}), got {number}",
                    f"$.{name}[{index}].run",
                )
    for index, received in enumerate(state.submissions):
        submission, path = received.submission, f"$.received[{index}].submission"
        if submission.student_id is not None and submission.student_id not in student_ids:
            yield f"The key has no student '{submission.student_id}'", f"{path}.student_id"
        for name, parts in (("answers", submission.answers), ("held", submission.review_items)):
            for part in parts:
                if not ANSWER_LABEL.fullmatch(part):
                    yield f"'{part}' is not a part", f"{path}.{name}"
    for index, decision in enumerate(state.decisions):
        if decision.part == "file":
            continue
        if not PART_ID.fullmatch(decision.part):
            yield f"'{decision.part}' is not a part", f"$.decisions[{index}].part"
        if decision.subject not in student_ids:
            yield f"The key has no student '{decision.subject}'", f"$.decisions[{index}].subject"
    yield from _iter_correction_errors(state.corrections, key)


def iter_results_errors(results: Results) -> Iterator[FieldError]:
    """Yield an error for each field of `results` that contradicts its other fields."""
    student_ids = set()
    for index, result in enumerate(results.students):
        path = f"$.results.students[{index}]"
        if result.student.id in student_ids:
            yield f"The id '{result.student.id}' is repeated", f"{path}.student.id"
        student_ids.add(result.student.id)
        for part_index, part in enumerate(result.parts):
            if not PART_ID.fullmatch(part.id):
                yield f"'{part.id}' is not a part", f"{path}.parts[{part_index}].id"
        if (result.score is None) == (result.status == "graded"):
            problem = f"Expected a score if and only if `status` is 'graded', got {result.score}"
            yield problem, f"{path}.score"
        elif result.score is not None:
            score = max(0, sum(part.score for part in result.parts))
            maximum = sum(part.max for part in result.parts)
            for name, actual, total in ("score", result.score, score), ("max", result.max, maximum):
                if not isclose(actual, total, abs_tol=TOTAL_TOLERANCE):
                    yield (
                        f"Expected the total of `parts`, {total:g}, got {actual:g}",
                        f"{path}.{name}",
                    )


def _iter_correction_errors(corrections: Corrections, key: Key) -> Iterator[FieldError]:
    indexes = [(index, f"specs.{index}") for index in corrections.specs]
    indexes += [(index, f"rules.{index}") for index in corrections.rules]
    indexes += [
        (part[0], f"dropped[{drop_index}][0]")
        for drop_index, part in enumerate(corrections.dropped)
    ]
    for index, path in indexes:
        if not 0 <= index < len(key.entries):
            yield f"The key has no entry {index}", f"$.corrections.{path}"
            return
    for index, (_, letter) in enumerate(corrections.dropped):
        if not re.fullmatch("[a-z]*", letter):
            yield f"'{letter}' is not a part's letter", f"$.corrections.dropped[{index}][1]"
    tolerances = {"tolerance": corrections.tolerance}
    for index, (_, rules) in corrections.rules.items():
        path = f"rules.{index}[1]"
        tolerances[f"{path}.tolerance"] = rules.tolerance
        marks = rules.marks if isinstance(rules.marks, tuple) else (rules.marks or 0,)
        if any(mark < 0 for mark in marks):
            yield f"Expected marks >= 0, got {min(marks):g}", f"$.corrections.{path}.marks"
        if not rules.has_valid_credit:
            yield "Expected a credit from 0 to below 1", f"$.corrections.{path}.credit"
        if rules.penalty < 0:
            yield f"Expected a penalty >= 0, got {rules.penalty:g}", f"$.corrections.{path}.penalty"
        if rules.significant_figures != corrections.rules[index][0].significant_figures:
            yield (
                f"Expected the printed precision, got {rules.significant_figures}",
                f"$.corrections.{path}.figures",
            )
    for path, tolerance in tolerances.items():
        try:
            parse_tolerance(tolerance)
        except DrillbookError:
            yield f"'{tolerance}' is not a tolerance", f"$.corrections.{path}"
    for index, source in corrections.specs.items():
        printed_spec, path = key.entries[index].spec, f"$.corrections.specs.{index}"
        try:
            spec = compile_spec(printed_spec.id, source, SourceLocation(printed_spec.id))
        except DrillbookError as error:
            yield error.problem.rstrip("."), path
            continue
        for name in {*spec.draw, *spec.settings} - {*printed_spec.draw, *printed_spec.settings}:
            yield f"The papers have no value '{name}'", path
