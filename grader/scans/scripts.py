"""Group scanned pages into students' scripts, and account for every page."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from itertools import groupby

from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.key import Key
from drillbook.generator.assignment.paper_archive import is_unnamed_copy
from drillbook.generator.papers.layout import PaperLayout
from drillbook.grader.scans.store import ScannedPage
from drillbook.grader.scans.student_ids import IdMatcher, read_id_digits


@dataclass(frozen=True, slots=True)
class Placement:
    """Staff's decision that a page is `page_number` of a student's paper. 0 is an extra sheet."""

    student_id: str
    page_number: int


@dataclass(frozen=True, slots=True)
class Script:
    """The scanned `pages` of one physical paper, which is `paper_name` in the key.

    `name` stays the same when pages are added. `identity` is the real student of an unnamed copy,
    and `warning` is why the student needs confirmation.
    """

    name: str
    layout: PaperLayout
    paper_name: str
    pages: tuple[ScannedPage, ...]
    student_id: str | None
    identity: Student | None = None
    warning: str = ""

    def list_scans(self, page_number: int) -> list[ScannedPage]:
        """Return the scans of `page_number`: the aligned ones, if there are any."""
        scans = [page for page in self.pages if page.page_number == page_number]
        return [page for page in scans if page.kind == "aligned"] or scans

    def list_extra_sheets(self) -> list[ScannedPage]:
        """Return the pages that staff have added to the script, which can answer any part."""
        return [page for page in self.pages if not page.page_number]

    def list_missing_pages(self) -> list[int]:
        """Return the numbers of the required pages that have no scan."""
        return sorted(list_required_pages(self.layout) - {page.page_number for page in self.pages})


def list_required_pages(layout: PaperLayout) -> set[int]:
    """Return the numbers of the pages of `layout` that have an answer box or the id grid."""
    return {box.page for box in layout.boxes} | {bubble.page for bubble in layout.id_bubbles}


def assemble_scripts(
    key: Key,
    layouts: Mapping[str, PaperLayout],
    pages: Sequence[ScannedPage],
    placements: Mapping[str, Placement],
    roster: Sequence[Student],
) -> list[Script]:
    """Return the scripts that `pages`, in scan order, belong to. `placements` is by page id.

    `roster` has the students who sat unnamed copies, and may be empty.
    """
    papers_by_code = {paper.code: name for name, paper in key.papers.items()}
    students = {assignment.student.id: assignment.student for assignment in key.assignments}
    coded_pages = [
        page
        for page in pages
        if page.copy_id in layouts and layouts[page.copy_id].paper_code in papers_by_code
    ]
    scripts: dict[str, Script] = {}

    def add_pages(name: str, group: Sequence[ScannedPage], warning: str = "") -> None:
        layout = layouts[group[0].copy_id]
        student_id = layout.student if layout.student in students else None
        paper_name = papers_by_code[layout.paper_code]
        script = scripts.get(name) or Script(
            name, layout, paper_name, (), student_id, None, warning
        )
        scripts[name] = replace(script, pages=(*script.pages, *group))

    photocopies = []
    for page in coded_pages:
        if layouts[page.copy_id].student:
            add_pages(page.copy_id, [page])
        elif page.id not in placements:
            photocopies.append(page)
    for _, file_pages in groupby(photocopies, lambda page: page.file_id):
        for run, warning in _iter_photocopied_scripts(list(file_pages), layouts):
            add_pages(run[0].id, run, warning)
    identified = _identify_students(list(scripts.values()), students, roster)
    scripts = {script.name: script for script in identified}

    assigned_papers = {item.student.id: item.paper_name for item in key.assignments}
    # Pages with codes go first, since they say which paper the others belong to.
    for page in sorted(pages, key=lambda page: not page.copy_id):
        if (placement := placements.get(page.id)) is None or placement.student_id not in students:
            continue
        student_id = placement.student_id
        owned = (item for item in scripts.values() if item.student_id == student_id)
        script = next((item for item in owned if page.copy_id in ("", item.layout.copy_id)), None)
        if script is None:
            code = key.papers[assigned_papers[student_id]].code
            printed = (item for item in layouts.values() if item.paper_code == code)
            layout = layouts.get(page.copy_id) or max(
                printed, key=lambda item: item.student == student_id, default=None
            )
            if layout is None or layout.paper_code not in papers_by_code:
                continue
            name = f"{layout.copy_id} {student_id}"
            script = Script(name, layout, papers_by_code[layout.paper_code], (), student_id)
        placed = replace(page, page_number=page.page_number or placement.page_number)
        scripts[script.name] = replace(script, pages=(*script.pages, placed))
    return list(scripts.values())


def _iter_photocopied_scripts(
    pages: Sequence[ScannedPage], layouts: Mapping[str, PaperLayout]
) -> Iterator[tuple[list[ScannedPage], str]]:
    """Yield the pages and the warning of each script in one file of photocopied versions.

    Their codes name no student, so only an unbroken, complete run of pages is one script. From a
    broken run, only the page with the id grid is kept.
    """
    is_reversed = pages[0].page_number > pages[-1].page_number
    runs: list[list[ScannedPage]] = []
    for page in reversed(pages) if is_reversed else pages:
        last = runs[-1][-1] if runs else None
        if last and (last.copy_id, last.page_number + 1) == (page.copy_id, page.page_number):
            runs[-1].append(page)
        else:
            runs.append([page])

    def is_complete(run: Sequence[ScannedPage]) -> bool:
        return list_required_pages(layouts[run[0].copy_id]) <= {page.page_number for page in run}

    is_orderly = all(map(is_complete, runs))
    for run in runs:
        if is_complete(run):
            is_certain = is_orderly or len(list_required_pages(layouts[run[0].copy_id])) == 1
            warning = "Its pages are grouped by their order, in a file that is partly out of order."
            yield run, "" if is_certain else warning
        elif id_pages := [page for page in run if page.id_grid]:
            yield id_pages, ""


def _identify_students(
    scripts: Sequence[Script], students: Mapping[str, Student], roster: Sequence[Student]
) -> list[Script]:
    """Return `scripts`, with the student of each unnamed one taken from its id grid."""
    named = {name: student for name, student in students.items() if not is_unnamed_copy(student)}
    matcher = IdMatcher(({student.id: student for student in roster} | named).values())
    results = []
    for script in scripts:
        if script.student_id not in named:
            student, warning = matcher.match_digits(read_id_digits(script.layout, script.pages))
            script = replace(script, warning=f"{script.warning} {warning}".strip())
            if student and student.id in named:
                script = replace(script, student_id=student.id)
            elif student and script.student_id:
                script = replace(script, identity=student)
            elif student:
                script = replace(script, warning=f"The id {student.id} has no paper in the key.")
        results.append(script)
    return _reject_repeated_ids(scripts, results)


def _reject_repeated_ids(printed: Sequence[Script], identified: Sequence[Script]) -> list[Script]:
    """Return `identified`, with each script as in `printed` if another has its grid's student."""

    def get_claimed_id(script: Script) -> str | None:
        return script.identity.id if script.identity else script.student_id

    claims: defaultdict[str | None, list[Script]] = defaultdict(list)
    for script in identified:
        claims[get_claimed_id(script)].append(script)

    def check_claim(before: Script, after: Script) -> Script:
        claimed_id = get_claimed_id(after)
        if claimed_id == before.student_id or all(
            _is_same_scan(after, other) for other in claims[claimed_id]
        ):
            return after
        return replace(before, warning=f"Several copies give the id {claimed_id}.")

    return list(map(check_claim, printed, identified, strict=True))


def _is_same_scan(first: Script, second: Script) -> bool:
    """Return whether the scripts have equal readings, as when a file is graded under two names."""
    readings = [
        [(page.copy_id, page.fields, page.id_grid) for page in script.pages]
        for script in (first, second)
    ]
    return readings[0] == readings[1]
