"""Reading a plan from command-line selectors and sheet or exam files, which share one format."""

import re
from collections.abc import Sequence
from copy import replace
from pathlib import Path
from typing import Any, Literal, cast

import msgspec

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.assignment import fields
from drillbook.generator.assignment.credit_policy import check_credited_traps, read_trap_credit
from drillbook.generator.assignment.plan import (
    ALL_PARTS,
    PickGroup,
    Plan,
    PlanEntry,
    SectionHeading,
)
from drillbook.generator.content.blocks import Blocks
from drillbook.generator.formula import interpolation
from drillbook.generator.formula.template import PLACEHOLDER_START, InterpolatedText
from drillbook.generator.papers.model import FrontMatter
from drillbook.generator.spec import fields as spec_fields
from drillbook.generator.spec.bank import YAML_SUFFIXES, Bank, is_sheet_file
from drillbook.generator.spec.marking_rules import MarkingRules, parse_tolerance
from drillbook.generator.spec.model import Spec
from drillbook.generator.spec.validation import (
    BOOLEAN_VALUES,
    ValidatedMapping,
    as_mapping,
    as_number,
    as_text,
)
from drillbook.generator.spec.yaml_reader import get_location, read_yaml
from drillbook.generator.variant.data_file import DATA_OPTIONS, build_data_file
from drillbook.generator.variant.hand_arithmetic import BY_HAND
from drillbook.generator.variant.option_order import has_literal_options
from drillbook.generator.variant.pins import read_pins
lazy from drillbook.generator.spec.markup_check import parse_sheet_prose

MAX_ENTRY_COUNT = 300
MAX_VERSION_COUNT = 26
PRECISION_WORDS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def read_plan(
    selectors: Sequence[str], bank: Bank, kind: Literal["sheet", "exam"] = "sheet", level: str = ""
) -> Plan:
    """Return the plan for `selectors`: problem ids, topics, spec files and sheet files, in order.

    The first sheet file supplies the title and the other front matter.
    """
    builder = _PlanBuilder(bank, level)
    sheets = []
    for selector in selectors:
        path = Path(selector)
        if path.suffix.lower() in YAML_SUFFIXES and is_sheet_file(path):
            sheets.append((builder.add_sheet(path), path))
        else:
            builder.add_item(selector, {}, Path(), None)
    if not 0 < len(builder.entries) <= MAX_ENTRY_COUNT:
        raise SpecError(
            f"A sheet takes 1 to {MAX_ENTRY_COUNT} problems, got {len(builder.entries)}.",
            SourceLocation(selectors[0]),
        )
    topics = dict.fromkeys(entry.spec.topic or entry.spec.title for entry in builder.entries)
    topic_names = ", ".join(topics).replace("-", " ").replace("bayes", "Bayes")
    title = f"Practice: {topic_names}" if len(topics) <= 3 else "Practice sheet"
    groups, headings = tuple(builder.groups), tuple(builder.headings)
    plan = Plan(
        FrontMatter(title, kind), tuple(builder.entries), groups, headings, builder.working_spaces
    )
    if len(precisions := {entry.rules.significant_figures for entry in plan.entries}) > 1:
        problem = f"The problems differ in precision, from {min(precisions)} to {max(precisions)}."
        raise SpecError(problem, remedy="List them in one sheet file.")
    return _apply_front_matter(plan, *sheets[0]) if sheets else plan


def _apply_front_matter(plan: Plan, sheet: ValidatedMapping, path: Path) -> Plan:
    precision = plan.entries[0].rules.significant_figures
    front_matter = replace(
        plan.front_matter,
        title=str(sheet.get_text("title", plan.front_matter.title)),
        course=str(sheet.get_text("course")),
        date=str(sheet.get_text("date")),
        duration=_format_duration(sheet.get_text("duration")),
        reading_time=_format_duration(sheet.get_text("reading_time")),
        aids=", ".join(_read_text_list(sheet, "aids")),
        instructions=_read_prose(sheet, "instructions"),
        precision=f"{PRECISION_WORDS[precision]} significant figures",
        formula_sheet=_read_prose(sheet, "formula_sheet"),
        logo=path.parent / sheet.get_text("logo") if "logo" in sheet else None,
        size=cast(Literal["a4", "letter"], str(sheet.get_text("paper", "a4"))),
        answer_sheet=sheet.get_flag("answer_sheet"),
    )
    version_count = _read_integer(sheet, "versions", 0, range(MAX_VERSION_COUNT + 1))
    return replace(
        plan,
        front_matter=front_matter,
        version_count=version_count,
        large_print_ids=frozenset(_read_text_list(sheet, "large_print")),
    )


def _format_duration(text: str) -> str:
    return f"{text} minutes" if text.isdigit() else str(text)


def _read_text_list(record: ValidatedMapping, name: str) -> list[str]:
    """Return the field `name` of `record`, one text or a list of them, as a list."""
    value = record.values.get(name) or []
    items = value if isinstance(value, list) else [value]
    return [str(as_text(item, f"`{name}`", record.location)) for item in items]


def _read_prose(record: ValidatedMapping, name: str) -> Blocks:
    text = record.get_text(name)
    if text and (blocks := parse_sheet_prose(text, text.location)) is not None:
        return blocks
    return interpolation.interpolate_blocks(
        InterpolatedText(text.replace(PLACEHOLDER_START, ""), (), text.location)
    )


def _read_integer(record: ValidatedMapping, name: str, default: int, allowed: range) -> int:
    """Return the field `name` of `record`, or `default`. Raises SpecError outside `allowed`."""
    number = record.get_number(name, default)
    if number not in allowed:
        remedy = f"Give a whole number from {allowed[0]} to {allowed[-1]}."
        raise SpecError(f"`{name}` is {number:g}.", record.get_text(name).location, remedy)
    return int(number)


class _PlanBuilder:
    """Accumulates entries. Sections, picks and problems inherit options from what contains them."""

    def __init__(self, bank: Bank, level: str) -> None:
        self.bank = bank
        self.level = level
        self.entries: list[PlanEntry] = []
        self.groups: list[PickGroup] = []
        self.headings: list[SectionHeading] = []
        self.working_spaces: dict[int, float] = {}

    def add_sheet(self, path: Path) -> ValidatedMapping:
        """Add the problems and sections of the sheet file at `path`, and return its top level."""
        sheet = ValidatedMapping(
            read_yaml(path), fields.SHEET, "A sheet file", SourceLocation(str(path))
        )
        self.bank = self.bank.include_shared_directories(path)
        options = _merge_options({}, sheet.values, fields.SHEET_WIDE_KEYS)
        first_index = len(self.entries)
        for tree in sheet.get_list("problems"):
            self.add_item(tree, options, path.parent, sheet.location)
        for tree in sheet.get_list("sections"):
            section = ValidatedMapping(tree, fields.SECTION, "A section", sheet.location)
            title, intro = str(section.get_text("title")), _read_prose(section, "intro")
            self.headings.append(SectionHeading(len(self.entries), title, intro))
            for problem in section.get_list("problems"):
                self.add_item(
                    problem, _merge_options(options, section.values), path.parent, section.location
                )
            section_entries = self.entries[self.headings[-1].first_entry_index :]
            check_credited_traps(section.values, section_entries, section.location)
        check_credited_traps(sheet.values, self.entries[first_index:], sheet.location)
        return sheet

    def add_item(
        self,
        tree: Any,
        options: dict[str, Any],
        base_directory: Path,
        parent_location: SourceLocation | None,
    ) -> None:
        """Add a problem or a pick, with its groups. Paths are relative to `base_directory`."""
        first_index = len(self.entries)
        if not (isinstance(tree, dict) and ("pick" in tree or "from" in tree)):
            self.add_entries(tree, options, base_directory, parent_location)
            self.groups += [PickGroup((index,)) for index in range(first_index, len(self.entries))]
            return
        assert parent_location
        pick = ValidatedMapping(tree, fields.PICK, "A pick", parent_location)
        options = _merge_options(options, pick.values, ("marks",))
        pool = pick.values["from"]
        for item in pool if isinstance(pool, list) else [pool]:
            self.add_entries(item, options, base_directory, pick.location)
        check_credited_traps(pick.values, self.entries[first_index:], pick.location)
        entry_indexes = tuple(range(first_index, len(self.entries)))
        self.groups.append(
            PickGroup(
                entry_indexes, _read_integer(pick, "pick", 1, range(1, len(entry_indexes) + 1))
            )
        )

    def add_entries(
        self,
        tree: Any,
        options: dict[str, Any],
        base_directory: Path,
        parent_location: SourceLocation | None,
    ) -> None:
        """Add an entry for each spec that `tree` selects or defines."""
        location = get_location(tree, parent_location or SourceLocation(str(tree)))
        if len(self.entries) > MAX_ENTRY_COUNT:
            raise SpecError(
                f"The sheet has over {MAX_ENTRY_COUNT} problems.", location, "Split it."
            )
        values = {"use": tree} if isinstance(tree, str) else as_mapping(tree, "A problem", location)
        if values.keys() & {"parts", "ask"}:
            specs = [self.compile_inline_spec(values, location)]
            values = {name: value for name, value in values.items() if name in fields.ENTRY}
        else:
            use = ValidatedMapping(values, fields.USE, "A problem", location).get_text("use")
            specs = self.bank.find_specs(use, base_directory, parent_location and use.location)
        # The entry's own keys go first, because a record's location is that of its first key.
        record = ValidatedMapping(
            values | options | values, fields.ANY_ENTRY, "A problem", location
        )
        for spec in specs:
            if "space" in record:
                self.working_spaces[len(self.entries)] = record.get_number("space", 0)
            self.entries.append(self.build_entry(spec, record, base_directory))
        check_credited_traps(values, self.entries[-len(specs) :], location)

    def compile_inline_spec(self, values: dict[str, Any], location: SourceLocation) -> Spec:
        source = {name: value for name, value in values.items() if name not in fields.ENTRY}
        if "ask" in source:
            part = {name: source.pop(name) for name in spec_fields.PART_FIELDS if name in source}
            source["parts"] = [part if "answer" in part else {"kind": "text", **part}]
        title = as_text(source.setdefault("title", "Question"), "`title`", location)
        return self.bank.compile("-".join(re.findall(r"\w+", title.lower())), source, location)

    def build_entry(self, spec: Spec, record: ValidatedMapping, base_directory: Path) -> PlanEntry:
        settings = dict(record.get_mapping("set"))
        level = self.level or record.get_text("level")
        if level and level in spec.settings.get("level", ()):
            settings.setdefault("level", level)
        data = base_directory / record.get_text("data") if "data" in record else None
        options = {name: record.get_text(name) for name in DATA_OPTIONS if name in record}
        data_file = build_data_file(data, options, record.location)
        pins = read_pins(spec, settings, data_file, record.location)
        option_count = _read_integer(record, "option_count", 4, range(2, 9))
        shuffles_options = record.get_flag("shuffle", default=True)
        return PlanEntry(
            spec,
            pins,
            _read_rules(record, spec, level),
            _read_multiple_choice(record),
            option_count,
            record.location,
            shuffles_options=shuffles_options if has_literal_options(spec) else None,
        )


def _merge_options(
    inherited: dict[str, Any], values: dict[str, Any], extra_keys: Sequence[str] = ()
) -> dict[str, Any]:
    """Return `inherited` updated with the options and the `extra_keys` of `values`."""
    return inherited | {
        name: value
        for name, value in values.items()
        if name in fields.OPTIONS or name in extra_keys
    }


def _read_multiple_choice(record: ValidatedMapping) -> tuple[str, ...]:
    letters = tuple(
        re.findall("[a-z]+", " ".join(_read_text_list(record, "multiple_choice")).lower())
    )
    if len(letters) == 1 and letters[0] in BOOLEAN_VALUES:
        return (ALL_PARTS,) * BOOLEAN_VALUES[letters[0]]
    return letters


def _read_rules(record: ValidatedMapping, spec: Spec, level: str) -> MarkingRules:
    tolerance = record.get_text("tolerance")
    parse_tolerance(tolerance, tolerance.location)
    marks = record.values.get("marks")
    penalty = record.get_text("penalty", "0")
    if not re.fullmatch(r"0?\.\d+|0|1(\.0+)?", penalty):
        remedy = "Give the share of a part's marks that a wrong letter loses, such as 0.25."
        raise SpecError(f"`penalty` is '{penalty}'.", penalty.location, remedy)
    return MarkingRules(
        significant_figures=_read_integer(
            record, "precision", 3, range(min(PRECISION_WORDS), max(PRECISION_WORDS) + 1)
        ),
        tolerance=str(tolerance),
        requires_evaluation=record.get_flag("evaluated"),
        marks=tuple(as_number(item, "`marks`", record.location) for item in marks)
        if isinstance(marks, list)
        else (record.get_number("marks", 0) if marks else None),
        penalty=float(penalty),
        offers_dont_know=record.get_flag("dont_know"),
        uses_tables=record.get_flag("tables") or level == BY_HAND,
        trap_credit=read_trap_credit(record, spec),
        gives_partial_credit=record.get_flag("partial_credit") or msgspec.UNSET,
    )
