"""The errors that Drillbook reports to users. Any other exception is a bug."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

MAX_LISTED_CHOICE_COUNT = 12


@dataclass(frozen=True, slots=True)
class SourceLocation:
    """A file name, and a 1-based line number if one is known."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class DrillbookError(Exception):
    """An error that the user can fix: `problem` at `place`, and its `remedy`."""

    def __init__(self, problem: str, place: SourceLocation | None = None, remedy: str = "") -> None:
        super().__init__(problem, place, remedy)
        self.problem = problem
        self.place = place
        self.remedy = remedy

    def __str__(self) -> str:
        prefix = f"{self.place}: " if self.place else ""
        return f"{prefix}{self.problem} {self.remedy}".rstrip()


class SpecError(DrillbookError):
    """A spec, story or sheet file is invalid."""


class FormulaError(SpecError):
    """A well-formed formula is undefined for its inputs, as in a division by zero."""


class InputError(DrillbookError):
    """A table, roster, submission or output directory is unusable."""


class BuildError(DrillbookError):
    """A document could not be produced."""


class UnreadableAnswer(ValueError):
    """An answer has no single safe interpretation. `cause` is a stable id for the reason."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(cause, message)
        self.cause = cause
        self.message = message

    def __str__(self) -> str:
        return self.message


def suggest_choice(name: str, choices: Iterable[str]) -> str:
    """Return a remedy for the unknown `name`: the closest of `choices`, or a list of them."""
    names = sorted(set(choices))
    if matches := get_close_matches(name, names, n=1) or get_close_matches(
        name.lower(), names, n=1
    ):
        return f"Did you mean '{matches[0]}'?"
    suffix = ", …" if len(names) > MAX_LISTED_CHOICE_COUNT else "."
    return f"Choose from: {', '.join(names[:MAX_LISTED_CHOICE_COUNT])}{suffix}" if names else ""
