"""Generating and marking from Python."""

from collections.abc import Iterable, Mapping, Sequence, Set
from os import PathLike
from pathlib import Path
from typing import Literal

from drillbook.common.errors import InputError, SourceLocation, suggest_choice
from drillbook.common.tabular.roster import read_roster
from drillbook.common.tabular.roster_columns import RosterOptions
from drillbook.generator.assignment import build
from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.yaml_reader import parse_yaml
from drillbook.generator.variant.data_file import build_data_file
from drillbook.generator.variant.pins import read_pins
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.marks import Mark, mark_variant
lazy from drillbook.generator.assignment.directory import OutputDirectory
lazy from drillbook.generator.assignment.key import use_printed_specs
lazy from drillbook.generator.papers.model import PdfEngine
lazy from drillbook.grader.markability import check_markable

type PathArgument = str | PathLike[str]


def generate(
    what: PathArgument | Iterable[PathArgument],
    folder: PathArgument,
    *,
    kind: Literal["sheet", "exam"] = "sheet",
    roster: PathArgument | None = None,
    id_column: str = "",
    name_columns: Sequence[str] = (),
    encoding: str = "",
    copies: int = 0,
    seed: str | int | None = None,
    formats: Sequence[str] = (),
    engine: PdfEngine | None = None,
    banks: Iterable[PathArgument] = (),
    workers: int | None = None,
) -> build.BuildResult:
    """Build a sheet or exam in `folder`, as `drillbook sheet` or `drillbook exam` does.

    `what` is one or more problem ids, topics, spec files or sheet files. `roster` takes precedence
    over `copies`, and the other arguments correspond to the commands' options.
    """
    selectors = [what] if isinstance(what, str | PathLike) else what
    name_titles = (name_columns,) if isinstance(name_columns, str) else tuple(name_columns)
    roster_options = RosterOptions(id_column, name_titles, encoding)
    bank = use_printed_specs(_open_bank(banks), Path(folder))
    plan = read_plan([str(selector) for selector in selectors], bank, kind)
    check_markable(plan, has_key=OutputDirectory(Path(folder)).key_file.exists())
    return build.build_assignment(
        plan,
        Path(folder),
        read_roster(Path(roster), roster_options)
        if roster
        else build.make_unnamed_students(copies),
        seed=None if seed is None else str(seed),
        formats=formats,
        engine=engine,
        worker_count=workers,
    )


def solve(
    problem: PathArgument,
    seed: str | int,
    *,
    data: PathArgument | None = None,
    target: str = "",
    id_column: str = "",
    encoding: str = "",
    settings: Mapping[str, object] | None = None,
    banks: Iterable[PathArgument] = (),
) -> Variant:
    """Return the variant that `drillbook solve` shows. `settings` are YAML, as with `--set`."""
    spec = _open_bank(banks).find_one_spec(str(problem))
    trees = {name: parse_yaml(str(value), name) for name, value in (settings or {}).items()}
    options = {"target": target, "id_column": id_column, "encoding": encoding}
    data_file = build_data_file(Path(data) if data else None, options, SourceLocation("data"))
    pins = read_pins(spec, trees, data_file, SourceLocation("settings"))
    return draw_variant(spec, str(seed), pins).variant


def mark(variant: Variant, answers: Mapping[str, object]) -> tuple[Mark, ...]:
    """Return a mark for every part of `variant`.

    `answers` maps a part's letter to its text, or to a number, a list, an array or an expression.
    """
    letters = [part.letter for part in variant.parts]
    for letter in answers:
        if letter not in letters:
            raise InputError(
                f"`answers`: there is no part '{letter}'.", remedy=suggest_choice(letter, letters)
            )
    return mark_variant(variant, {letter: _format_answer(x) for letter, x in answers.items()})


def _format_answer(answer: object) -> str:
    """Return `answer` as a student would type it."""
    value = answer.tolist() if hasattr(answer, "tolist") else answer
    if not isinstance(value, list | tuple | Set):
        return str(value)
    text = ", ".join(map(_format_answer, value))
    return text if value and all(isinstance(item, str) for item in value) else f"[{text}]"


def _open_bank(directories: Iterable[PathArgument]) -> Bank:
    return Bank(tuple(map(Path, directories)))
