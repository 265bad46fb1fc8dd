"""The instructor's report."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from drillbook.common.messages import format_count
from drillbook.generator.assignment.directory import LAYOUT
from drillbook.generator.assignment.key import Key
from drillbook.generator.assignment.part_id import get_part_sort_key
from drillbook.generator.formula import interpolation
from drillbook.generator.papers.templates import load_templates
from drillbook.grader.results.gradebook.store import get_feedback_path
from drillbook.grader.results.model import Results, StudentResult, format_score, get_pages
from drillbook.grader.results.paper_marker import MarkingScheme
from drillbook.grader.results.reports.part_details import PartDetails, build_part_details
from drillbook.grader.results.reports.rubric_use import RubricUse
from drillbook.grader.results.reports.shared_numbers import SharedNumbers, find_shared_numbers
from drillbook.grader.results.reports.similarity import PartKey, SimilarityMatch
from drillbook.grader.results.reports.statistics import (
    MIN_STUDENT_COUNT,
    PartStatistics,
    compute_histogram,
    compute_part_statistics,
    compute_reliability,
)
from drillbook.grader.results.reports.tables import get_status_label
from drillbook.grader.results.reports.wrong_answers import WrongAnswersByPart
from drillbook.grader.results.scan_audit import AuditResult

MAX_TRAP_COUNT = 10
MAX_MATCH_COUNT = 100
# Browsers render longer tables slowly, and the CSV files hold every row.
MAX_ROW_COUNT = 2_000
MIN_RELIABLE_STUDENT_COUNT = 30
LOW_FACILITY_THRESHOLD = 0.3

type TemplateView = dict[str, Any]


@dataclass(frozen=True, slots=True)
class ClassComparison:
    """What marking gathers across students. `matches` are sorted by probability, lowest first."""

    matches: Sequence[SimilarityMatch]
    wrong_answers: WrongAnswersByPart
    rubric_use: Sequence[RubricUse] = ()


def render_report_page(
    key: Key,
    scheme: MarkingScheme,
    results: Results,
    comparison: ClassComparison,
    audit: AuditResult,
) -> str:
    """Return report.html for `results`."""
    graded, matches = results.graded, comparison.matches
    details = build_part_details(key, scheme, graded, comparison.wrong_answers)
    shared_numbers = find_shared_numbers(comparison.wrong_answers, len(graded))
    statuses = Counter(map(get_status_label, results.students))
    normal_statuses = ("graded", "skipped", "blank", "replaced")
    return load_templates(None).render(
        "html",
        "results/report.html",
        results=results,
        graded_count=len(graded),
        statuses=statuses.most_common(),
        provisional_count=statuses["provisional"],
        review_rows=format_count(results.review_row_count, "row")
        if results.review_row_count
        else "",
        tiles=_build_tiles(results),
        bars=_build_bars(graded),
        is_small_class=len(graded) < MIN_RELIABLE_STUDENT_COUNT,
        min_student_count=MIN_STUDENT_COUNT,
        parts=[_build_part_view(scheme, part, details) for part in compute_part_statistics(graded)],
        rubric_use=comparison.rubric_use,
        has_versions=bool(key.version_count),
        shared_numbers=_build_shared_number_views(graded, shared_numbers[:MAX_MATCH_COUNT]),
        reliability=_build_reliability_view(graded),
        traps=_build_trap_views(scheme, graded),
        matches=_build_match_views(key, graded, matches[:MAX_MATCH_COUNT]),
        omitted_match_count=max(len(matches) - MAX_MATCH_COUNT, 0),
        students=[_build_student_view(result) for result in results.students[:MAX_ROW_COUNT]],
        max_row_count=MAX_ROW_COUNT,
        flagged_files=[
            file
            for file in results.files
            if file.needs_review or file.status not in normal_statuses
        ],
        page_counts=Counter(page.status for page in get_pages(results)).most_common(),
        flagged_pages=[
            page for page in get_pages(results) if page.status not in ("identified", "blank")
        ][:MAX_ROW_COUNT],
        audit=audit,
        file_counts=Counter(file.status for file in results.files).most_common(),
    )


def _build_tiles(results: Results) -> list[tuple[str, str]]:
    tiles = [(f"{len(results.graded):,} of {len(results.students):,}", "graded")]
    fractions = [(result.score or 0) / result.max for result in results.graded if result.max]
    if fractions:
        tiles.append((f"{statistics.fmean(fractions):.0%}", "mean"))
        tiles.append((f"{statistics.median(fractions):.0%}", "median"))
        tiles.append((f"{min(fractions):.0%} to {max(fractions):.0%}", "range"))
    if len(fractions) > 1:
        tiles.append((f"{100 * statistics.stdev(fractions):.0f} points", "standard deviation"))
    return tiles


def _build_bars(graded: Sequence[StudentResult]) -> list[TemplateView]:
    counts = compute_histogram(graded)
    return [{"count": count, "share": round(count / (max(counts) or 1), 3)} for count in counts]


def _build_part_view(
    scheme: MarkingScheme, part_statistics: PartStatistics, details: Mapping[PartKey, PartDetails]
) -> TemplateView:
    part_details = details.get((part_statistics.part.entry_index, part_statistics.part.letter))
    facility, discrimination = part_statistics.facility, part_statistics.discrimination
    remarks = [f"{part_statistics.review_count:,} held"] * bool(part_statistics.review_count)
    if is_doubted := bool(part_details and part_details.doubt):
        remarks.append("check the key")
    elif facility is not None and facility < LOW_FACILITY_THRESHOLD:
        remarks.append("hard")
    return {
        "name": part_statistics.part.id,
        "problem": scheme.entries[part_statistics.part.entry_index].spec.title,
        "marked_count": part_statistics.marked_count,
        "facility": "" if facility is None else f"{facility:.0%}",
        "facility_share": round(max(facility or 0, 0), 3),
        "discrimination": "" if discrimination is None else f"{discrimination:z.2f}",
        "discrimination_share": round(discrimination or 0, 3),
        "remark": ", ".join(remarks),
        "details": part_details,
        "is_doubted": is_doubted,
    }


def _build_reliability_view(graded: Sequence[StudentResult]) -> TemplateView | None:
    reliability = compute_reliability(graded)
    if reliability is None:
        return None
    return {
        "alpha": f"{reliability.alpha:.2f}",
        "error": f"{reliability.standard_error:.1f}",
        "students": reliability.student_count,
        "count": reliability.item_count,
    }


def _build_trap_views(scheme: MarkingScheme, graded: Sequence[StudentResult]) -> list[TemplateView]:
    students: defaultdict[str, set[str]] = defaultdict(set)
    parts: defaultdict[str, set[str]] = defaultdict(set)
    traps = {}
    for result in graded:
        for part in result.parts:
            for trap_id in () if part.dropped else part.traps:
                students[trap_id].add(result.student.id)
                parts[trap_id].add(part.id)
                traps[trap_id] = scheme.entries[part.entry_index].spec.traps[trap_id]
    trap_ids = sorted(students, key=lambda trap_id: (-len(students[trap_id]), trap_id))
    return [
        {
            "id": trap_id,
            "title": traps[trap_id].title,
            "why": interpolation.parse_markdown(traps[trap_id].why),
            "students": format_count(len(students[trap_id]), "student"),
            "percent": f"{len(students[trap_id]) / len(graded):.0%}",
            "share": round(len(students[trap_id]) / len(students[trap_ids[0]]), 3),
            "parts": ", ".join(sorted(parts[trap_id], key=get_part_sort_key)),
        }
        for trap_id in trap_ids[:MAX_TRAP_COUNT]
    ]


def _build_match_views(
    key: Key, graded: Sequence[StudentResult], matches: Sequence[SimilarityMatch]
) -> list[TemplateView]:
    results_by_id = {result.student.id: result for result in graded}
    return [
        {
            "student": results_by_id[match.student_id].student,
            "papers": ", ".join(
                f"version {name}" if key.version_count else name for name in match.papers
            ),
            "answers": "; ".join(
                f"{part.id}: {part.display_text}"
                for part in results_by_id[match.student_id].parts
                if (part.entry_index, part.letter) in match.part_keys
            ),
            "odds": _format_odds(match.probability),
            "class_odds": _format_odds(1 - (1 - match.probability) ** len(graded)),
        }
        for match in matches
    ]


def _build_shared_number_views(
    graded: Sequence[StudentResult], groups: Sequence[SharedNumbers]
) -> list[TemplateView]:
    results_by_id = {result.student.id: result for result in graded}
    return [
        {
            "students": [results_by_id[student_id].student for student_id in group.student_ids],
            "answers": "; ".join(
                f"{part.id}: {part.display_text}"
                for part in results_by_id[group.student_ids[0]].parts
                if (part.entry_index, part.letter) in dict(group.values)
            ),
            "odds": _format_odds(group.probability),
        }
        for group in groups
    ]


def _format_odds(probability: float) -> str:
    """Return `probability` as odds to one significant figure, since the model is approximate."""
    if probability < 1e-6:
        return "under 1 in 1,000,000"
    return "likely" if probability > 0.5 else f"about 1 in {float(f'{1 / probability:.1g}'):,.0f}"


def _build_student_view(result: StudentResult) -> TemplateView:
    has_score = result.score is not None
    return {
        "student": result.student,
        "status": get_status_label(result),
        "score": f"{format_score(result.score or 0)} / {format_score(result.max)}"
        if has_score
        else "",
        "page": get_feedback_path(LAYOUT.root, result.student.id).name if has_score else "",
        "note": result.note,
    }
