"""A variant as templates see it. A `Question` holds no answer, so a handout cannot leak one."""

from msgspec import Struct

from drillbook.generator.content.blocks import Blocks, InlineContent
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
from drillbook.generator.variant.answer_types.registry import get_answer_type


class Prompt(Struct, frozen=True):
    """One part of a question.

    `options` are shown lettered A, B, C and answered by letter. `form` tells the student what
    to write where that is not a number: "yes or no", "one letter", "all letters that apply".
    A part of kind "text" is marked by hand. `choices` are the letters or labels to choose from.
    `shape` is the rows and columns of a vector or matrix.
    """

    letter: str
    ask: Blocks
    marks: float
    kind: AnswerKind
    form: str = ""
    options: tuple[InlineContent, ...] = ()
    choices: tuple[str, ...] = ()
    shape: tuple[int, int] | None = None

    @property
    def input_form(self) -> InputForm:
        return get_answer_type(self.kind).input_form


class Question(Struct, frozen=True):
    title: str
    body: Blocks
    parts: tuple[Prompt, ...]


class Solution(Struct, frozen=True):
    """One part's working, as steps that can be revealed one at a time, and its answer."""

    steps: tuple[Blocks, ...]
    answer: InlineContent


class MarkerNotes(Struct, frozen=True):
    """For a person marking one part: the answer, its accepted range and the traps' answers."""

    answer: InlineContent
    accepted: str
    mistakes: tuple[tuple[InlineContent, str], ...]
    remarks: Blocks = ()
