"""The scan stage of `grade`: read new files, then derive every script's submission again."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import replace

from drillbook.common.errors import SourceLocation
from drillbook.common.tabular.roster import Student
from drillbook.common.workers import ProgressReporter
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key, StoredPaper
from drillbook.generator.papers.layout import AnswerBox, PaperLayout
from drillbook.grader.results.gradebook.store import SCAN_ORIGIN, GradingState, StoredSubmission
from drillbook.grader.results.gradebook.submission_selection import SubmissionSelection
from drillbook.grader.results.paper_marker import MarkingScheme, prepare_questions
from drillbook.grader.results.reports.scanned_pages import FeedbackScan, LabelPosition
from drillbook.grader.results.scanned_class import ScannedClass
from drillbook.grader.results.student_answers import StudentAnswers
from drillbook.grader.scans import store
from drillbook.grader.scans.regions import compute_bounds, group_boxes
from drillbook.grader.scans.script_answers import decide_script
from drillbook.grader.scans.scripts import Script
from drillbook.grader.submissions.model import IdentityWarning, RejectedFile, Submission
from drillbook.grader.submissions.scan_files import ScanFile, ScriptAnswers
lazy from drillbook.grader.scans.intake import import_scans

type ScriptJob = tuple[StoredPaper, Script]

_MIN_CELL_WIDTH_MM, _PART_NUMBER_WIDTH_MM = 48, 7
NO_CODE_MESSAGE = "No page has this exam's corner codes. Check the file, or type its answers."


def read_scan_files(
    directory: OutputDirectory,
    scan_files: Sequence[ScanFile],
    worker_count: int | None,
    progress: ProgressReporter,
) -> tuple[int, list[RejectedFile]]:
    """Store the pages of `scan_files`. Return how many files have this exam's, and the rejected."""
    layouts = store.read_layouts(directory)
    files, rejected = import_scans(directory, scan_files, layouts, worker_count, progress)
    usable_count = 0
    for file_id, file in files.items():
        pages = map(store.read_page, directory.list_scan_reading_files(file_id))
        if any(page.copy_id for page in pages):
            usable_count += 1
        elif file.rejection.student_id:  # The student must not be reported as simply missing.
            rejected.append(replace(file.rejection, message=NO_CODE_MESSAGE))
    return usable_count, rejected


def decide_scripts(scheme: MarkingScheme, jobs: Sequence[ScriptJob]) -> list[ScriptAnswers]:
    """Return the answers of each job's script. This runs in worker processes."""
    return [
        decide_script(script, [item.variant for item in prepare_questions(scheme, paper)])
        for paper, script in jobs
    ]


def replace_scan_submissions(
    state: GradingState,
    key: Key,
    scans: ScannedClass,
    decide: Callable[[Sequence[ScriptJob]], list[ScriptAnswers]],
) -> GradingState:
    """Return `state` with one current submission for each script of `scans`."""
    first_runs = {old.submission.digest: old.run_number for old in state.submissions}
    jobs = [(key.papers[script.paper_name], script) for script in scans.scripts.values()]
    submissions = [old for old in state.submissions if old.origin != SCAN_ORIGIN]
    for digest, (paper, script), decided in zip(scans.scripts, jobs, decide(jobs), strict=True):
        warning = "" if script.student_id in state.identities else script.warning
        submission = Submission(
            SourceLocation(script.pages[0].label),
            digest,
            script.student_id,
            decided.answers,
            decided.review_items,
            identity_warning=IdentityWarning("unconfirmed", warning) if warning else None,
            sheet=paper.code,
        )
        run_number = first_runs.get(digest, state.run_number)
        submissions.append(StoredSubmission(submission, SCAN_ORIGIN, run_number))
    submissions.sort(key=lambda stored: stored.run_number)
    return replace(state, submissions=tuple(submissions))


def merge_identities(entered: Mapping[str, Student], scans: ScannedClass) -> dict[str, Student]:
    """Return the real student of each unnamed copy. `entered` overrides the id grids."""
    entered_ids = {student.id for student in entered.values()}
    return {
        script.student_id: script.identity
        for script in scans.scripts.values()
        if script.student_id and script.identity and script.identity.id not in entered_ids
    } | dict(entered)


def attach_feedback_scans(
    student_answers: Iterable[StudentAnswers],
    selection: SubmissionSelection,
    scans: ScannedClass,
    directory: OutputDirectory,
) -> Iterator[StudentAnswers]:
    """Yield `student_answers`, each with the pages of its script once its student is certain."""
    for answers in student_answers:
        candidate = selection.selected.get(answers.student.id)
        if candidate and answers.is_scanned and not candidate.warning:
            script = scans.scripts[candidate.submission.digest]
            answers = replace(answers, scans=_list_feedback_scans(directory, script))
        yield answers


def _list_feedback_scans(directory: OutputDirectory, script: Script) -> tuple[FeedbackScan, ...]:
    """Return the pages of `script` to give back, with a position above each answer."""
    layout = script.layout
    all_part_ids = tuple(dict.fromkeys(box.part for box in layout.boxes))
    scans: list[FeedbackScan] = []
    for number in sorted({page.page_number for page in script.pages}, key=lambda n: n or 1e9):
        pages, groups = script.list_scans(number), group_boxes(layout, number)
        working_ids = (area.part for area in layout.working_areas if area.page == number)
        part_ids = (*groups, *working_ids) or all_part_ids  # Anything may be on a spare page.
        positions = tuple(_compute_label_position(layout, boxes) for boxes in groups.values())
        scans += (
            FeedbackScan(
                directory.get_scan_image_file(page.id),
                (layout.page_width, layout.page_height),
                number,
                part_ids,
                positions if page.kind == "aligned" else (),
            )
            for page in (pages[:1] if number else pages)
        )
    return tuple(scans)


def _compute_label_position(layout: PaperLayout, boxes: Sequence[AnswerBox]) -> LabelPosition:
    """Return the position of the label above one part's `boxes`."""
    bounds, part_id, page = compute_bounds(boxes), boxes[0].part, boxes[0].page
    right, max_width = bounds.x + bounds.width, layout.page_width / 2
    if not any((area.part, area.page) == (part_id, page) for area in layout.working_areas):
        # An answer sheet prints the part's number above the left end, and has other columns.
        right = max(right, bounds.x + _MIN_CELL_WIDTH_MM)
        max_width = right - bounds.x - _PART_NUMBER_WIDTH_MM
    return LabelPosition(
        part_id,
        round(100 * right / layout.page_width, 1),
        round(100 * bounds.y / layout.page_height, 1),
        round(100 * max_width / layout.page_width, 1),
    )
