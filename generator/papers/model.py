"""What is printed. A `Paper` holds no answer; `Solutions` and `Guide` add them to one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from drillbook.generator.content.blocks import Blocks
from drillbook.generator.presentation.model import MarkerNotes, Question, Solution


@dataclass(frozen=True, slots=True)
class FrontMatter:
    """What the papers of one class share. Text left empty is not printed.

    `duration`, `reading_time` and `aids` are shown as written: "2 hours". `precision` completes
    "Work to at least …". `value_table` holds the logarithms and exponentials for an exam without
    calculators. `logo` is a PNG or JPEG file.
    """

    title: str
    kind: Literal["sheet", "exam"] = "sheet"
    course: str = ""
    date: str = ""
    duration: str = ""
    reading_time: str = ""
    aids: str = ""
    instructions: Blocks = ()
    precision: str = "three significant figures"
    formula_sheet: Blocks = ()
    value_table: Blocks = ()
    logo: Path | None = None
    size: Literal["a4", "letter"] = "a4"


@dataclass(frozen=True, slots=True)
class Candidate:
    """Whose paper it is. A paper made by version leaves `name` and `id` to be written in."""

    code: str
    id: str = ""
    name: str = ""
    version: str = ""
    large_print: bool = False


@dataclass(frozen=True, slots=True)
class PaperItem:
    """A question at its place in a paper.

    `space` is the working space under each part of an exam, in centimetres. Left out, it follows
    from the part's marks and kind.
    """

    number: int
    question: Question
    space: float | None = None

    @property
    def marks(self) -> float:
        return sum(part.marks for part in self.question.parts)


@dataclass(frozen=True, slots=True)
class Section:
    items: tuple[PaperItem, ...]
    title: str = ""
    intro: Blocks = ()


@dataclass(frozen=True, slots=True)
class Paper:
    front: FrontMatter
    candidate: Candidate
    sections: tuple[Section, ...]

    @property
    def items(self) -> tuple[PaperItem, ...]:
        return tuple(item for section in self.sections for item in section.items)

    @property
    def marks(self) -> float:
        return sum(item.marks for item in self.items)


@dataclass(frozen=True, slots=True)
class WorkedSolutions:
    """Worked solutions: `parts[i][j]` belongs to part j of `paper.items[i]`."""

    paper: Paper
    parts: tuple[tuple[Solution, ...], ...]


@dataclass(frozen=True, slots=True)
class MarkerGuide:
    """A marker's guide: `parts[i][j]` belongs to part j of `paper.items[i]`.

    `accepted` is printed after "Accept", and a mistake as "If you see VALUE: TEXT".
    """

    paper: Paper
    parts: tuple[tuple[MarkerNotes, ...], ...]


type Document = Paper | WorkedSolutions | MarkerGuide


def get_paper(document: Document) -> Paper:
    return document if isinstance(document, Paper) else document.paper
