"""One student's feedback page."""

import shlex
from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass

from drillbook.common.errors import DrillbookError
from drillbook.generator.content.blocks import Blocks, Paragraph
from drillbook.generator.papers.templates import load_templates
from drillbook.generator.presentation.model import Prompt, Question, Solution
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.rubric import RubricItem
from drillbook.grader.marking.explanation import VERDICT_LABELS, explain_mark
from drillbook.grader.marking.marks import Mark
from drillbook.grader.results.model import PartResult, StudentResult, format_score
from drillbook.grader.results.paper_marker import MarkedQuestion, MarkingScheme
from drillbook.grader.results.reports.disclosure import Disclosure
from drillbook.grader.results.reports.scanned_pages import FeedbackScan, PartLabel, build_scan_views

WITHHELD_VERDICT = "Result not released"
NO_SOLUTION = "The worked solution to this part has not been released."
NO_TYPED_ANSWER = "Your answer is not shown, because another student has yet to hand in."
NO_ANSWER = f"{NO_TYPED_ANSWER} {NO_SOLUTION}"
NO_VERDICT = "Another student has yet to answer this part. Its mark is counted in your total."


@dataclass(frozen=True, slots=True)
class _PartView:
    result: PartResult
    prompt: Prompt
    verdict: str
    tone: str
    score: str
    read_as: str
    explanation: Blocks
    solution: Solution | None
    withheld_notice: str
    rubric: tuple[tuple[RubricItem, bool], ...] = ()


@dataclass(frozen=True, slots=True)
class _QuestionView:
    question: Question
    score: str
    parts: tuple[_PartView, ...]


def render_feedback_page(values: Mapping[str, object]) -> str:
    """Return the HTML feedback for `values`, the result of `build_feedback_values`."""
    return load_templates(None).render("html", "results/feedback.html", **values)


def build_feedback_values(
    scheme: MarkingScheme,
    result: StudentResult,
    questions: Sequence[MarkedQuestion],
    disclosures: Sequence[Disclosure],
    practice_commands: Mapping[str, str],
    scans: Sequence[FeedbackScan] = (),
) -> dict[str, object]:
    """Return what the feedback templates show. `disclosures` has an item for each question."""
    views = list(map(_build_question, questions, disclosures, strict=True))
    trap_titles = {
        trap_id: question.variant.spec.traps[trap_id].title
        for question, view in zip(questions, views, strict=True)
        for part in view.parts
        if not part.result.dropped
        for trap_id in part.result.traps
    }
    labels = {
        part.result.id: _build_label(part, trap_titles)
        for view in (views if scans else ())
        for part in view.parts
    }
    # The working on a page can show any answer of its question.
    withheld_ids = {
        part.id
        for question, disclosure in zip(questions, disclosures, strict=True)
        for part in question.parts
        if disclosure.shared_parts or disclosure.withheld_traps
    }
    return {
        "title": scheme.title,
        "course": scheme.course,
        "result": result,
        "score": format_score(result.score or 0),
        "max_score": format_score(result.max),
        "questions": views,
        "scans": build_scan_views(scans, labels, withheld_ids),
        "trap_titles": trap_titles,
        "practice_commands": practice_commands,
        "is_clamped": sum(part.score for part in result.parts) < 0,
    }


def build_practice_commands(scheme: MarkingScheme) -> dict[str, str]:
    """Return the practice command by trap id, for the traps of `scheme` in the built-in bank."""
    trap_ids = {trap_id for entry in scheme.entries for trap_id in entry.spec.traps}
    bank, spec_ids = Bank(), {entry.spec.id for entry in scheme.entries}
    missing_ids = set(trap_ids)
    # Reading the whole bank is slow, and seldom needed once the paper's own problems are read.
    for spec_id in sorted(bank.files, key=lambda spec_id: spec_id not in spec_ids):
        if missing_ids:
            missing_ids.difference_update(bank.read_summary(spec_id).traps)
    return {
        trap_id: f"drillbook practice --trap {shlex.quote(trap_id)}"
        for trap_id in trap_ids - missing_ids
    }


def _build_label(part: _PartView, trap_titles: Mapping[str, str]) -> PartLabel:
    titles = [trap_titles[trap_id] for trap_id in part.result.traps if trap_id in trap_titles]
    return PartLabel(" · ".join(filter(None, [part.score, *(titles or [part.verdict])])), part.tone)


def _build_question(marked: MarkedQuestion, disclosure: Disclosure) -> _QuestionView:
    parts = tuple(_build_part(marked, index, disclosure) for index in range(len(marked.parts)))
    score = _format_subtotal(marked.parts)
    if any(part.verdict == WITHHELD_VERDICT for part in parts):  # A subtotal would imply it.
        score = f"? / {format_score(sum(part.max for part in marked.parts))}"
    return _QuestionView(marked.prepared.question, score, parts)


def _build_part(marked: MarkedQuestion, index: int, disclosure: Disclosure) -> _PartView:
    """Return the feedback on the part at `index`, without what `disclosure` withholds."""
    result, mark = marked.parts[index], marked.marks[index]
    prompt = marked.prepared.question.parts[index]
    is_shared = result.letter in disclosure.shared_parts
    # An answer that was read and then held has been compared with the key.
    is_unread = result.needs_review and not result.display_text
    is_unjudged = is_unread or (result.verdict == "blank" and not result.by_hand)
    if is_shared and marked.variant.parts[index].choices and not is_unjudged:
        # With few choices, even "wrong" or a score narrows the answer down.
        score = "" if result.dropped else f"? / {format_score(result.max)}"
        result = replace(result, raw_answer="", traps=())
        return _PartView(
            result, prompt, WITHHELD_VERDICT, "waiting", score, "", (), None, NO_VERDICT
        )
    traps = tuple(trap_id for trap_id in result.traps if trap_id not in disclosure.withheld_traps)
    mark_traps = tuple(
        trap_id for trap_id in mark.traps if trap_id not in disclosure.withheld_traps
    )
    mark = replace(mark, traps=mark_traps)
    is_withheld = result.letter in disclosure.withheld_solutions
    notice = NO_SOLUTION if is_withheld else ""
    is_plainly_wrong = result.verdict == "wrong" and not result.note and not result.by_hand
    if disclosure.is_revealed_by(result) and not is_unjudged and not is_plainly_wrong:
        result = replace(result, raw_answer="", display_text="", note="")
        mark = replace(mark, note="" if mark.verdict in ("wrong", "review") else mark.note)
        notice = NO_ANSWER if is_withheld else NO_TYPED_ANSWER
    return _PartView(
        replace(result, traps=traps),
        prompt,
        *_describe_verdict(result),
        "" if result.dropped else _format_subtotal([result]),
        result.display_text if result.display_text != result.raw_answer else "",
        _build_explanation(marked, mark, result, with_numbers=not disclosure.withheld_solutions),
        None if is_withheld else marked.prepared.solutions[index],
        notice,
        () if is_withheld else _list_rubric(marked, result.letter),  # It describes the answer.
    )


def _list_rubric(marked: MarkedQuestion, letter: str) -> tuple[tuple[RubricItem, bool], ...]:
    """Return each item and whether it was awarded, leaving out deductions that were not."""
    if (item_ids := marked.awarded_item_ids.get(letter)) is None:
        return ()
    items = (item for item in marked.rubrics[letter] if item.id in item_ids or item.marks > 0)
    return tuple((item, item.id in item_ids) for item in items)


def _format_subtotal(parts: Sequence[PartResult]) -> str:
    is_pending = all(part.needs_review for part in parts)
    score = "?" if is_pending else format_score(sum(part.score for part in parts))
    return f"{score} / {format_score(sum(part.max for part in parts))}"


def _describe_verdict(part: PartResult) -> tuple[str, str]:
    """Return the label and the CSS class for the verdict on `part`."""
    if part.dropped:
        return "Not counted", "waiting"
    label = VERDICT_LABELS[part.verdict]
    if part.by_hand:
        label = "Partly right, marked by hand" if 0 < part.score < part.max else "Marked by hand"
    if part.needs_review:
        return label, "waiting"
    if part.verdict in ("correct", "follow_through"):
        return label, "good"
    return label, "partly" if part.score > 0 else "bad"


def _build_explanation(
    marked: MarkedQuestion, mark: Mark, part: PartResult, *, with_numbers: bool
) -> Blocks:
    if part.verdict != mark.verdict or part.stale:
        return (Paragraph((part.note,)),) if part.note else ()
    try:
        return explain_mark(marked.variant, mark, with_numbers=with_numbers)
    except DrillbookError, ArithmeticError, ValueError:  # The values cannot be formatted.
        return explain_mark(marked.variant, mark, with_numbers=False)
