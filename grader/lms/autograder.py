"""The Gradescope entry point: marks one submission and writes results.json."""

import html
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from drillbook.common.files import write_file
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.generator.assignment.key import Key, PaperAssignment, read_key
from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.content.blocks import Blocks, Paragraph
from drillbook.generator.content.pictures import TEXT_WIDTH, Picture, iter_picture_files
from drillbook.generator.lms.question_text import build_solution_blocks
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.renderers.terminal import terminal_blocks
from drillbook.grader.lms.bundle import AutograderSettings, read_settings
from drillbook.grader.lms.upload import Upload, read_sheet_codes, read_upload
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.explanation import VERDICT_LABELS, explain_mark
from drillbook.grader.results import PartResult, mark_paper
from drillbook.grader.results.gradebook.submission_selection import normalize_code
from drillbook.grader.results.paper_marker import (
    MarkedQuestion,
    build_marking_scheme,
    compute_total,
    mark_answers,
)
from drillbook.grader.results.reports.disclosure import Disclosure, DisclosurePolicy
from drillbook.grader.results.student_answers import StudentAnswers
from drillbook.grader.submissions.handouts import HAND_IN_REMEDY

type JsonObject = dict[str, Any]
OUTPUT_WIDTH = 90
HELD_NOTICE = "It earns no automatic credit. Course staff can mark it from your working."
MAX_ECHO_LENGTH = 200


def run_autograder(root: Path) -> None:
    """Mark the submission under `root`, which has the layout of Gradescope's /autograder."""
    key, settings = read_key(root / "source"), read_settings(root / "source")
    users = json.loads((root / "submission_metadata.json").read_bytes()).get("users") or []
    if len(users) > 1:
        results = _build_unmarked_results(
            "Everyone has a sheet of their own, so submit alone, not as a group."
        )
    elif assignment := _find_assignment(key, settings, users[0] if users else {}):
        upload = read_upload(
            root / "submission", assignment.student, key.papers[assignment.paper_name].code
        )
        results = _build_results(key, settings, assignment, upload)
        if settings.marks_visibility == "visible":
            _move_solutions_to_stdout(results)
    else:
        account = (users and users[0].get("email")) or "this account"
        results = _build_unmarked_results(
            f"No sheet was made for {account}. Tell your instructor, who can add you and run the "
            "autograder again on this submission."
        )
        results["tests"] += _make_trial_tests(key, settings, root / "submission")
    write_file(root / "results" / "results.json", json.dumps(results, indent=1))


def _find_assignment(
    key: Key, settings: AutograderSettings, user: JsonObject
) -> PaperAssignment | None:
    """Return the assignment of `user`, or None. The sign-in address takes precedence."""
    email, number = (normalize_identifier(str(user.get(field) or "")) for field in ("email", "sid"))
    student_id = settings.ids_by_email.get(email) or settings.ids_by_number.get(number)
    return next(
        (assignment for assignment in key.assignments if assignment.student.id == student_id), None
    )


def _make_trial_tests(
    key: Key, settings: AutograderSettings, upload_directory: Path
) -> list[JsonObject]:
    """Mark an unknown account's upload against the sheet that it names, as hidden tests.

    "Test Autograder" runs under the instructor's address, which cannot be told from that of a
    student missing from the roster. Only staff see hidden tests, and these carry no score.
    """
    codes = read_sheet_codes(upload_directory)
    assignment = next(
        (
            candidate
            for candidate in key.assignments
            if normalize_code(key.papers[candidate.paper_name].code) in codes
        ),
        None,
    )
    if assignment is None:
        output = "To test the autograder, upload any student's answers.txt, filled in."
        return [{"name": "Staff test", "output": output, "visibility": "hidden"}]
    upload = read_upload(
        upload_directory, assignment.student, key.papers[assignment.paper_name].code
    )
    results = _build_results(key, settings, assignment, upload)
    output = f"On the sheet of {assignment.student.id}, this upload scores {results['score']:g}."
    tests = [{"name": "Staff test", "output": output}, *results["tests"]]
    for test in tests:
        if "score" in test:
            test["name"] += f" ({test.pop('score'):g}/{test.pop('max_score'):g})"
        test["visibility"] = "hidden"
    return tests


def _move_solutions_to_stdout(results: JsonObject) -> None:
    """Print the tests deferred to the due date, and defer stdout in their place.

    Gradescope hides the total while any test is hidden, but stdout is not a test.
    """
    visibilities = {test["visibility"] for test in results["tests"]}
    for test in results["tests"]:
        if test["visibility"] != "visible":
            print(test["name"], test["output"], "", sep="\n")
    results["tests"] = [test for test in results["tests"] if test["visibility"] == "visible"]
    is_shared = "after_published" in visibilities
    results["stdout_visibility"] = "after_published" if is_shared else "after_due_date"


def _build_unmarked_results(*reasons: str) -> JsonObject:
    """Return a zero score, which Gradescope requires, with `reasons` visible immediately."""
    test = {"name": "Not marked", "status": "failed", "output": "\n".join(reasons)}
    return {"score": 0, "tests": [{**test, "visibility": "visible", "tags": ["review"]}]}


def _build_results(
    key: Key, settings: AutograderSettings, assignment: PaperAssignment, upload: Upload
) -> JsonObject:
    if not upload.answers and not upload.review_items:
        messages = (text.removesuffix(f" {HAND_IN_REMEDY}") for text in upload.rejection_messages)
        return _build_unmarked_results(f"No answers were found. {HAND_IN_REMEDY}", *messages)
    student_answers = StudentAnswers(
        assignment.student, key.papers[assignment.paper_name], upload.answers, upload.review_items
    )
    questions = mark_answers(build_marking_scheme(key, settings.corrections), student_answers)
    policy = DisclosurePolicy("auto", frozenset(settings.shared_facts))
    tests = [
        test
        for question in questions
        for test in _iter_part_tests(
            question, settings, policy.decide_disclosure(question.prepared)
        )
    ]
    return {
        "score": round(compute_total(student_answers, questions).score or 0, 4),
        "visibility": settings.marks_visibility,
        "stdout_visibility": "hidden",
        "tests": [_build_receipt(assignment, upload, questions), *tests],
    }


def _build_receipt(
    assignment: PaperAssignment, upload: Upload, questions: Sequence[MarkedQuestion]
) -> JsonObject:
    """Return the test that echoes the answers. It is visible at once, so it ignores correctness."""
    parts = [part for question in questions for part in _list_autograded_parts(question)]
    unknown_part_ids = (upload.answers.keys() | upload.review_items.keys()) - {
        part.id for question in questions for part in question.parts
    }
    warnings = [
        *upload.warnings,
        *(f"Your sheet has no part {part}." for part in sorted(unknown_part_ids)),
    ]
    lines = [
        f"Read as the work of {assignment.student.id}.",
        *warnings,
        *upload.rejection_messages,
        "",
    ]
    return {
        "name": "How your answers were read",
        "number": "0",
        "status": "failed" if warnings or any(map(_is_unreadable, parts)) else "passed",
        "output": "\n".join(
            [*lines, *(f"{part.id}: {_format_parsed_answer(part)}" for part in parts)]
        ),
        "visibility": "visible",
    }


def _list_autograded_parts(question: MarkedQuestion) -> list[PartResult]:
    manual_letters = {part.letter for part in question.variant.parts if part.input_form == "prose"}
    return [
        part for part in question.parts if part.letter not in manual_letters and not part.dropped
    ]


def _is_unreadable(part: PartResult) -> bool:
    """Return whether `part` is held with no reading. Any other hold would reveal a verdict."""
    return part.needs_review and not part.display_text


def _format_parsed_answer(part: PartResult) -> str:
    raw_answer = " ".join(part.raw_answer.split())[:MAX_ECHO_LENGTH]
    if _is_unreadable(part):
        return f"{raw_answer} (cannot be read, so it earns nothing. {part.note})".strip()
    return part.display_text or raw_answer or "no answer"


def _iter_part_tests(
    question: MarkedQuestion, settings: AutograderSettings, disclosure: Disclosure
) -> Iterator[JsonObject]:
    """Yield a test for each autograded part of `question`, then one for deferred solutions.

    No number of a solution is shown while the student can resubmit. What `disclosure` withholds is
    deferred until grades are published, since a student with an extension is still working after
    the others' due date.
    """
    variant, is_immediate = question.variant, settings.marks_visibility == "visible"
    autograded_parts, deferred_solutions = _list_autograded_parts(question), list[Blocks]()
    solutions = build_solutions(variant)
    for index, (part, mark) in enumerate(zip(question.parts, question.marks, strict=True)):
        solution = (
            Paragraph((f"Solution of {part.id}:",)),
            *build_solution_blocks(solutions[index]),
        )
        is_deferred = is_immediate or part.letter in disclosure.withheld_solutions
        if is_deferred or part not in autograded_parts:
            deferred_solutions.append(solution)
        if part not in autograded_parts:
            continue
        feedback: Blocks = (
            Paragraph((f"{VERDICT_LABELS[part.verdict]}: {_format_parsed_answer(part)}",)),
        )
        if part.verdict == "blank":
            feedback = (Paragraph((VERDICT_LABELS["blank"],)),)
        elif not _is_unreadable(part):
            traps = tuple(
                trap_id for trap_id in mark.traps if trap_id not in disclosure.withheld_traps
            )
            with_numbers = not is_immediate and not disclosure.withheld_solutions
            feedback += explain_mark(variant, replace(mark, traps=traps), with_numbers=with_numbers)
            if part.needs_review:
                feedback += (Paragraph((HELD_NOTICE,)),)
        is_revealing = not is_immediate and disclosure.is_revealed_by(part)
        yield {
            "name": f"{part.id}: {variant.spec.title}",
            "number": f"{part.question_number}.{index + 1}",
            "score": round(part.score, 4),
            "max_score": round(part.max, 4),
            **_format_output(feedback if is_deferred else (*feedback, *solution)),
            "tags": [part.verdict, *part.traps],
            "visibility": "after_published" if is_revealing else settings.marks_visibility,
        }
    if deferred_solutions:
        visibility = "after_due_date" if is_immediate else settings.marks_visibility
        yield {
            "name": f"Solution: {variant.spec.title}",
            "number": f"{question.parts[0].question_number}.{len(question.parts) + 1}",
            **_format_output(tuple(block for blocks in deferred_solutions for block in blocks)),
            "visibility": "after_published" if disclosure.withheld_solutions else visibility,
        }


def _format_output(content: Blocks) -> dict[str, str]:
    """Return a test's `output` as text, or as HTML with the same text if it has pictures."""
    if not any(iter_picture_files(content)):
        return {"output": terminal_blocks.render_blocks(content, OUTPUT_WIDTH)}
    markup = ""
    for block in content:
        text = terminal_blocks.render_blocks((block,), OUTPUT_WIDTH)
        if not isinstance(block, Picture):
            markup += f"<pre>{html.escape(text)}</pre>"
        for file in iter_picture_files(block):
            width = min(file.width, TEXT_WIDTH) * 4 / 3
            alt = html.escape(block.alt if isinstance(block, Picture) else "")
            markup += f'<p><img src="{file.data_url}" alt="{alt}" width="{width:.0f}"></p>'
    return {"output": markup, "output_format": "html"}


def check_installation(source: Path) -> None:
    """Exit with an error, failing the image build, unless correct answers get full marks."""
    key = read_key(source)
    assignment = key.assignments[0]
    answers = {
        format_part_id(number, letter): text
        for number, variant in enumerate(
            key.papers[assignment.paper_name].build_variants(key.entries), start=1
        )
        for letter, text in generate_answers(variant).items()
    }
    parts = mark_paper(key, assignment.student.id, answers).parts
    if failed := [part.id for part in parts if part.id in answers and part.verdict != "correct"]:
        sys.exit(f"The autograder marks right answers wrong, in {', '.join(failed)}.")


if __name__ == "__main__":
    {"run": run_autograder, "check": check_installation}[sys.argv[1]](Path(sys.argv[2]))
