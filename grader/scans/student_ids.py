"""Read the id grid of an unnamed paper, and match its digits to the roster."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from drillbook.common.tabular.roster import Student
from drillbook.generator.papers.layout import PaperLayout
from drillbook.grader.scans.bubbles import decide_bubbles
from drillbook.grader.scans.store import ScannedPage

UNCERTAIN_DIGIT = "?"


def read_id_digits(layout: PaperLayout, pages: Sequence[ScannedPage]) -> str:
    """Return the digits in the id grid, with UNCERTAIN_DIGIT for each column that is unclear."""
    readings = set()
    for page in pages:
        if page.id_grid is None or not page.id_grid.is_visible:
            continue
        bubbles = (bubble for bubble in layout.id_bubbles if bubble.page == page.page_number)
        columns: dict[int, str] = {}
        for bubble, state in zip(bubbles, decide_bubbles(page.id_grid.bubbles), strict=True):
            text = {"marked": str(bubble.digit), "uncertain": UNCERTAIN_DIGIT}.get(state, "")
            columns[bubble.column] = columns.get(bubble.column, "") + text
        digits = "".join(
            UNCERTAIN_DIGIT if len(text) > 1 else text or " " for _, text in sorted(columns.items())
        )
        readings.add(digits.strip().replace(" ", UNCERTAIN_DIGIT))
    return UNCERTAIN_DIGIT if len(readings) > 1 else "".join(readings)


class IdMatcher:
    """Students by the digits of their ids, since the grid has no letters."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._students: defaultdict[str, list[Student]] = defaultdict(list)
        for student in students:
            self._students[re.sub("[^0-9]", "", student.id)].append(student)

    def match_digits(self, digits: str) -> tuple[Student | None, str]:
        """Return the student with `digits`, or None and the reason. No roster accepts any id."""
        if not digits:
            return None, "The id grid is empty, or is not visible on any scan."
        if UNCERTAIN_DIGIT in digits:
            return None, f"The id grid is unclear: {digits}."
        if not self._students:
            return Student(digits, ""), ""
        matches = self._students.get(digits, [])
        if len(matches) == 1:
            return matches[0], ""
        problem = "fits several students" if matches else "is not on the roster"
        return None, f"The id grid gives {digits}, which {problem}."
