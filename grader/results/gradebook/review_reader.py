"""Reading the instructor's decisions from review.csv.

Each row's `ref` identifies the answer and the decision that the row displayed when it was written.
Only cells that differ from those are edits, so an outdated copy, a re-saved copy or a deleted row
reverts nothing.
"""

import re
from collections.abc import Mapping, Sequence
from copy import replace
from typing import Literal

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import TabularRow, normalize_identifier, parse_rows
from drillbook.generator.assignment.key import Key
from drillbook.grader.results.gradebook.decision_merge import has_same_content, merge_decisions
from drillbook.grader.results.gradebook.store import WHOLE_FILE, GradingState, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import (
    IGNORE,
    compute_rejected_file_id,
    get_file_id,
    normalize_code,
    select_submissions,
)
from drillbook.grader.results.model import Results
from drillbook.grader.results.student_answers import get_raw_answer, hash_text
from drillbook.grader.submissions.identity import RosterIndex
from drillbook.grader.submissions.labels import parse_part_name
from drillbook.grader.submissions.model import ParsedResponse

UNREADABLE_REMEDY = f"Type its answers into a file and grade that, or put '{IGNORE}' under read_as."
REQUIRED_COLUMNS = ("student", "part", "mark")
MAX_HEADER_ROW_COUNT = 30
_REF = re.compile(r"r([0-9a-f]+)x([0-9a-f]*)x(\d{1,9})")
_NUMBER = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)")

# The row of each new decision, by subject and part.
type DecisionLocations = dict[tuple[str, str], SourceLocation]


def format_ref(subject: str, part: str, answer_hash: str, decision_index: int | None) -> str:
    """Return a `ref` cell: the tag, `answer_hash`, and the decision's number from 1 (or 0)."""
    tag = subject if part == WHOLE_FILE else compute_tag(subject, part)
    return f"r{tag}x{answer_hash}x{0 if decision_index is None else decision_index + 1}"


def compute_tag(student_id: str, part: str) -> str:
    """Return the hash that identifies the row for `student_id` and `part`."""
    return hash_text(f"{student_id} {part}")


def parse_tag(ref: str) -> str:
    """Return the file id, or the hash of the student and part, in `ref`, or "" if it is invalid."""
    match = _REF.fullmatch(ref.lower())
    return match[1] if match else ""


def find_header(rows: Sequence[TabularRow], file_name: str) -> tuple[int, list[str]]:
    """Return the index of the header in `rows` and its normalized titles, or raise InputError."""
    for index, row in enumerate(rows[:MAX_HEADER_ROW_COUNT]):
        titles = [re.sub(r"[\s-]+", "_", normalize_identifier(cell)) for cell in row.cells]
        if set(REQUIRED_COLUMNS) <= set(titles):
            for title in (*REQUIRED_COLUMNS, "read_as", "comment", "out_of", "ref"):
                if titles.count(title) > 1:
                    location = SourceLocation(file_name, row.line)
                    raise InputError(f"Two columns are named '{title}'.", location, "Rename one.")
            return index, titles
    remedy = "Put the header back, or delete the file: earlier decisions are kept."
    raise InputError(
        f"The columns student, part and mark are not in the first {MAX_HEADER_ROW_COUNT} rows.",
        SourceLocation(file_name),
        remedy,
    )


def apply_review_edits(
    state: GradingState, key: Key, content: bytes, file_name: str
) -> tuple[GradingState, DecisionLocations]:
    """Return `state` with the new decisions in review.csv appended, and their locations.

    Raises InputError, located in `file_name`, for an invalid or contradictory row of `content`.
    """
    rows = parse_rows(content, file_name)
    if not rows:
        return state, {}
    header_index, header = find_header(rows, file_name)
    reader = _ReviewReader(state, key)
    edits: dict[tuple[str, str], ReviewDecision] = {}
    new_locations: DecisionLocations = {}
    for row in rows[header_index + 1 :]:
        location = SourceLocation(file_name, row.line)
        if row.cells == rows[header_index].cells:
            continue
        if decision := reader.read_edit(_read_cells(header, row, location), location):
            target = decision.subject, decision.part
            if edits.setdefault(target, decision) != decision:
                problem = (
                    f"Line {new_locations[target].line} has a different decision for "
                    f"'{decision.subject}', part '{decision.part}'."
                )
                raise InputError(problem, location, "Delete one of the rows.")
            new_locations[target] = location
    return replace(state, decisions=(*state.decisions, *edits.values())), new_locations


def record_part_maximums(state: GradingState, results: Results) -> GradingState:
    """Return `state` with `out_of` set from `results` on each manual mark that lacks it."""
    active_indexes, decisions = state.index_active_decisions(), list(state.decisions)
    for result in results.students:
        for part in result.parts:
            if part.by_hand and not part.dropped:
                index = active_indexes[result.student.id, part.id]
                decisions[index] = replace(
                    decisions[index], out_of=decisions[index].out_of or part.max
                )
    return replace(state, decisions=tuple(decisions))


def _read_cells(header: list[str], row: TabularRow, location: SourceLocation) -> dict[str, str]:
    cells = {title: row.get_cell(index) for index, title in enumerate(header)}
    has_misplaced_ref = any(
        _REF.fullmatch(cell.lower()) for cell in row.cells if cell != cells.get("ref")
    )
    if any(row.cells[len(header) :]) or (has_misplaced_ref and "ref" in cells):
        remedy = 'Put quotes round text that has a comma ("0,5"), and give an added column a title.'
        problem = (
            f"This row's cells are not under their columns: it has {len(row.cells)} cells, "
            f"and the header has {len(header)}."
        )
        raise InputError(problem, location, remedy)
    return cells


class _ReviewReader:
    def __init__(self, state: GradingState, key: Key) -> None:
        self.state = state
        self.key = key
        self.active_indexes = state.index_active_decisions()
        self.indexes_by_target: dict[tuple[str, str], list[int]] = {}
        for index, decision in enumerate(state.decisions):
            self.indexes_by_target.setdefault((decision.subject, decision.part), []).append(index)
        self.roster_index = RosterIndex(assignment.student for assignment in key.assignments)
        self.selected = select_submissions(key, state).selected
        self.files = {
            get_file_id(stored.submission): stored.submission for stored in state.submissions
        }
        self.rejected_ids = set(map(compute_rejected_file_id, state.rejected_files))
        self.codes = {normalize_code(paper.code): paper.code for paper in key.papers.values()}
        if key.version_count:
            self.codes |= {version: paper.code for version, paper in key.papers.items()}

    def read_edit(
        self, cells: Mapping[str, str], location: SourceLocation
    ) -> ReviewDecision | None:
        """Return the decision in a row's `cells`, or None if it is unedited or already stored."""
        mark = _parse_mark(cells["mark"], location)
        read_as, comment = cells.get("read_as", ""), cells.get("comment", "")
        ref = _REF.fullmatch(cells.get("ref", "").lower())
        tag, answer_hash, decision_number = (ref[1], ref[2], int(ref[3])) if ref else ("", "", 0)
        if mark is None and not read_as and not comment and not decision_number:
            return None
        out_of = None
        if normalize_identifier(cells["part"]) == WHOLE_FILE:
            subject, part = tag, WHOLE_FILE
            read_as = self._parse_file_decision(tag, read_as, mark, location)
        else:
            part = parse_part_name(cells["part"]) or ""
            if not part:
                raise InputError(f"'{cells['part']}' is not a part.", location, "Write it as 2b.")
            subject = self._resolve_student(cells["student"], part, tag, location)
            if tag != compute_tag(subject, part):  # The row was added, or copied from another.
                # If the row is read again, it must not apply to an answer that has since changed.
                answer_hash, decision_number = self._hash_marked_answer(subject, part), 0
                if (index := self.active_indexes.get((subject, part))) is not None:
                    is_filled = mark is not None or bool(read_as or comment)
                    # A decision that this run took from the journal was not in review.csv yet.
                    is_listed = self.state.decisions[index].run_number < self.state.run_number
                    decision_number = (index + 1) * (is_filled and is_listed)
            elif mark is not None and _NUMBER.fullmatch(cells.get("out_of", "")):
                out_of = _parse_number(cells["out_of"])
        entered = ReviewDecision(
            subject, part, answer_hash, self.state.run_number, mark, read_as, comment, out_of
        )
        index = self.active_indexes.get((subject, part))
        current = ReviewDecision(subject, part) if index is None else self.state.decisions[index]
        referenced = (
            self.state.decisions[decision_number - 1 : decision_number] if decision_number else ()
        )
        displayed = referenced[0] if referenced else ReviewDecision(subject, part)
        if (displayed.subject, displayed.part) != (subject, part):
            displayed = ReviewDecision(subject, part)
        if mark == "rubric":
            if displayed.mark != "rubric":
                problem = "The mark is 'rubric', but no rubric items were chosen for this answer."
                raise InputError(problem, location, "Give a number, or use `drillbook review`.")
            entered = replace(entered, rubric_item_ids=displayed.rubric_item_ids)
        if has_same_content(
            _restore_resaved_text(entered, displayed), replace(displayed, answer_hash=answer_hash)
        ):
            return None
        indexes = self.indexes_by_target.get((subject, part), ())
        later_decisions = [
            self.state.decisions[item] for item in indexes if item >= decision_number
        ]
        # The row of a held decision does not refer to it, but describes it.
        was_shown = cells.get("status") == "changed" and current.run_number < self.state.run_number
        if any(item.journal_number for item in later_decisions) and not was_shown:
            entered = _restore_resaved_text(entered, displayed)
            if any(has_same_content(entered, item) for item in later_decisions):
                return None  # An outdated copy repeats an edit that was taken in before.
            merged = replace(
                merge_decisions(displayed, current, entered), run_number=entered.run_number
            )
            return None if has_same_content(merged, current) else merged
        entered = _restore_resaved_text(entered, current)
        unchanged = replace(
            current, run_number=entered.run_number, out_of=out_of and current.out_of
        )
        return None if entered == unchanged else entered

    def _hash_marked_answer(self, student_id: str, part: str) -> str:
        """Return the hash of the answer that the last run marked, which the instructor saw."""
        candidate = self.selected.get(student_id)
        submission = candidate.submission if candidate else None
        return hash_text(
            get_raw_answer(submission.answers, submission.review_items, part) if submission else ""
        )

    def _identify(self, text: str, location: SourceLocation) -> tuple[str | None, str]:
        response = ParsedResponse(location, {}, ids=(text,), in_table=True)
        student_id, warning = self.roster_index.identify(response, None, ())
        return student_id, warning.message if warning else ""

    def _resolve_student(self, text: str, part: str, tag: str, location: SourceLocation) -> str:
        student_id, reason = self._identify(text, location)
        if student_id is None and tag:  # A spreadsheet may have reformatted the id.
            roster_ids = (assignment.student.id for assignment in self.key.assignments)
            student_id = next(
                (roster_id for roster_id in roster_ids if compute_tag(roster_id, part) == tag), None
            )
        if student_id is None:
            raise InputError(reason, location, "Give the student's id as grades.csv has it.")
        return student_id

    def _parse_file_decision(
        self, tag: str, text: str, mark: object, location: SourceLocation
    ) -> str:
        """Return a file row's read_as `text` as a student id, a paper code, `IGNORE` or ""."""
        remedy_choices = f"Under read_as, give a student's id, a sheet's code or '{IGNORE}'."
        if tag in self.rejected_ids:
            if mark is None and normalize_identifier(text) in ("", IGNORE):
                return normalize_identifier(text)
            given = f"read_as '{text}'" if mark is None else f"the mark {mark}"
            raise InputError(
                f"This file cannot be read, so it cannot take {given}.", location, UNREADABLE_REMEDY
            )
        if tag not in self.files:
            remedy = "Undo the change to its ref, or delete the row."
            raise InputError(
                f"This row's ref names no file: its file id is '{tag}'.", location, remedy
            )
        if mark is not None:
            raise InputError(
                f"The mark is {mark}, but a whole file takes no mark.", location, remedy_choices
            )
        if not text or normalize_identifier(text) == IGNORE:
            return normalize_identifier(text)
        student_id, reason = self._identify(text, location)
        if student_id:
            return student_id
        if self.files[tag].student_id and normalize_code(text) in self.codes:
            return self.codes[normalize_code(text)]
        raise InputError(reason, location, remedy_choices)


def _parse_mark(text: str, location: SourceLocation) -> float | Literal["auto", "rubric"] | None:
    if not text:
        return None
    if normalize_identifier(text) == "auto":
        return "auto"
    if normalize_identifier(text) == "rubric":
        return "rubric"
    if not _NUMBER.fullmatch(text := text.replace("−", "-")):
        problem = f"The mark is '{text[:40]}', which is neither a number nor 'auto'."
        raise InputError(problem, location, "Give a number such as 0.5.")
    return _parse_number(text)


def _parse_number(text: str) -> float:
    return float(text.replace(",", "."))


def _restore_resaved_text(entered: ReviewDecision, original: ReviewDecision) -> ReviewDecision:
    """Return `entered` with the text of `original` wherever only re-saving has changed it."""
    read_as = original.read_as if is_resaved(entered.read_as, original.read_as) else entered.read_as
    comment = original.comment if is_resaved(entered.comment, original.comment) else entered.comment
    return replace(entered, read_as=read_as, comment=comment)


def is_resaved(text: str, original: str) -> bool:
    """Return whether `text` is `original` up to whitespace, number format and encoding loss."""
    if _NUMBER.fullmatch(text) and _NUMBER.fullmatch(original):
        return _parse_number(text) == _parse_number(original)
    forms = (
        original.encode(encoding, "replace").decode(encoding)
        for encoding in ("utf-8", "cp1252", "ascii")
    )
    return any(text.split() == form.split() for form in forms)
