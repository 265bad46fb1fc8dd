"""key.json: every spec as it was used and every drawn value, so that grading never redraws."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any, Literal

import msgspec

from drillbook.common.errors import DrillbookError, InputError, SourceLocation
from drillbook.common.files import write_file
from drillbook.common.stored import decode_strictly, make_damage_error, read_stored_file
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.plan import PickGroup, PlanEntry
from drillbook.generator.formula.values import from_json, to_json
from drillbook.generator.spec.fields import MARKUP_KEY
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.spec.marking_rules import TOLERANCE_PATTERN, MarkingRules
from drillbook.generator.variant.variant import Variant
lazy from drillbook.generator.spec.bank import Bank

# Format 2 added `namespace`, format 3 `variables`, `shuffle`, `order`, `credit` and
# `partial_credit`, and format 4 a spec's `markup`. A key is written in the lowest that holds it.
KEY_FORMAT = 4
# Excludes easily confused characters, and vowels, which could spell a word.
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ"
CODE_CHARACTERS = CODE_LETTERS + "234679"


class StoredVariant(msgspec.Struct, frozen=True, omit_defaults=True):
    """One question of a paper. `entry_index` indexes the key's entries.

    A paper's code hashes this JSON, so the stored names and their order must not change.
    """

    entry_index: int = msgspec.field(name="entry")
    parameters: dict[str, Any] = msgspec.field(name="givens")
    numeric_options: dict[str, tuple[str, ...]] = msgspec.field(name="listed")
    option_orders: dict[str, tuple[int, ...]] = msgspec.field(default_factory=dict, name="order")


class StoredPaper(msgspec.Struct, frozen=True):
    """One paper. Its variants stay encoded until needed, to bound the memory of a large class."""

    code: str
    variants_json: msgspec.Raw = msgspec.field(name="draws")

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_paper, (self.code, bytes(self.variants_json))

    def decode_variants(self) -> tuple[StoredVariant, ...]:
        """Return the stored variants in question order."""
        return msgspec.json.decode(self.variants_json, type=tuple[StoredVariant, ...])

    def build_variants(self, entries: Sequence[PlanEntry]) -> tuple[Variant, ...]:
        """Return the variants in question order, using the specs and rules of `entries`."""
        return tuple(
            Variant(
                entries[stored.entry_index].spec,
                {name: from_json(value) for name, value in stored.parameters.items()},
                entries[stored.entry_index].rules,
                stored.numeric_options,
                stored.option_orders,
            )
            for stored in self.decode_variants()
        )


def _restore_paper(code: str, variants_json: bytes) -> StoredPaper:
    return StoredPaper(code, msgspec.Raw(variants_json))


class PaperAssignment(msgspec.Struct, frozen=True):
    """A student and their paper's name, which is the student's id or a version letter."""

    student: Student
    paper_name: str = msgspec.field(name="paper")


@dataclass(frozen=True, slots=True)
class Key:
    """A decoded key.json. `version_count` is 0 if each student has their own paper.

    `namespace` is fixed when the key is created, and separates sheets that share a `seed`.
    """

    seed: str
    title: str
    course: str
    kind: Literal["sheet", "exam"]
    version_count: int
    entries: tuple[PlanEntry, ...]
    groups: tuple[PickGroup, ...]
    assignments: tuple[PaperAssignment, ...]
    papers: Mapping[str, StoredPaper]
    namespace: str = ""

    @property
    def draw_seed(self) -> str:
        return f"{self.namespace} {self.seed}" if self.namespace else self.seed

    @property
    def version_names(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: self.version_count])


class _StoredEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    problem_id: str = msgspec.field(name="problem")
    spec: dict[str, Any]
    pins: dict[str, Any]
    rules: MarkingRules
    multiple_choice: tuple[str, ...]
    option_count: int = msgspec.field(name="options")
    shuffles_options: bool | None = msgspec.field(default=None, name="shuffle")


class _StoredKey(msgspec.Struct, frozen=True):
    format: int
    seed: str
    title: str
    course: str
    kind: Literal["sheet", "exam"]
    version_count: int = msgspec.field(name="versions")
    entries: tuple[_StoredEntry, ...]
    groups: tuple[PickGroup, ...]
    assignments: tuple[PaperAssignment, ...] = msgspec.field(name="seats")
    papers: dict[str, StoredPaper]
    namespace: str | msgspec.UnsetType = msgspec.UNSET


def encode_json(value: Any) -> bytes:
    """Return `value` as JSON. Subclasses of str, such as located text, become plain strings."""
    return msgspec.json.encode(value, enc_hook=str)


def serialize_values(values: Mapping[str, Any]) -> dict[str, Any]:
    """Return `values` with each formula value in its JSON form."""
    return {name: to_json(value) for name, value in values.items()}


def compute_paper_code(key: Key, paper_name: str, variants_json: bytes | msgspec.Raw) -> str:
    """Return a checksum of one paper. It starts with a letter, so spreadsheets keep it as text."""
    first, *rest = hashlib.sha256(
        encode_json([key.draw_seed, paper_name]) + bytes(variants_json)
    ).digest()[:6]
    characters = CODE_LETTERS[first % len(CODE_LETTERS)]
    characters += "".join(CODE_CHARACTERS[byte % len(CODE_CHARACTERS)] for byte in rest)
    return f"{characters[:4]}-{characters[4:]}"


def write_key(output_directory: Path, key: Key) -> None:
    """Write `key` durably to the key file of `output_directory`."""
    entries = tuple(
        _StoredEntry(
            entry.spec.id,
            dict(entry.spec.source),
            serialize_values(entry.pins),
            entry.rules,
            entry.multiple_choice,
            entry.option_count,
            entry.shuffles_options,
        )
        for entry in key.entries
    )
    heading = key.seed, key.title, key.course, key.kind, key.version_count
    content = entries, key.groups, key.assignments, dict(key.papers), key.namespace or msgspec.UNSET
    stored = _StoredKey(_select_format(key), *heading, *content)
    write_file(
        OutputDirectory(output_directory).key_file, encode_json(stored) + b"\n", durable=True
    )


def _select_format(key: Key) -> int:
    """Return the lowest format that can hold `key`."""
    if any(MARKUP_KEY in entry.spec.source for entry in key.entries):
        return 4
    if any(
        entry.shuffles_options is not None or entry.spec.symbols or entry.rules.has_credit_policy
        for entry in key.entries
    ):
        return 3
    return 2 if key.namespace else 1


def read_key(output_directory: Path) -> Key:
    """Return the key of `output_directory`. Raises InputError, naming any damaged field."""
    path = OutputDirectory(output_directory).key_file
    location = SourceLocation(str(path))
    if not path.is_file():
        remedy = "Name the directory that `drillbook sheet` or `drillbook exam` made."
        raise InputError("There is no key here.", location, remedy)
    stored = read_stored_file(path, _StoredKey, KEY_FORMAT)
    if detail := next(_iter_field_errors(stored), None):
        raise make_damage_error(path, detail)
    entries = tuple(
        PlanEntry(
            compile_spec(
                entry.problem_id, entry.spec, SourceLocation(f"{path} ({entry.problem_id})")
            ),
            {name: from_json(value) for name, value in entry.pins.items()},
            entry.rules,
            entry.multiple_choice,
            entry.option_count,
            shuffles_options=entry.shuffles_options,
        )
        for entry in stored.entries
    )
    heading = stored.seed, stored.title, stored.course, stored.kind, stored.version_count
    key = Key(
        *heading, entries, stored.groups, stored.assignments, stored.papers, stored.namespace or ""
    )
    for paper_name in key.papers:
        if detail := next(_iter_paper_errors(key, paper_name), None):
            raise make_damage_error(path, detail)
    return key


def use_printed_specs(bank: Bank, output_directory: Path) -> Bank:
    """Return `bank` with access to the specs in the key of `output_directory`, if it has one."""

    @cache
    def load_sources() -> list[tuple[str, Mapping[str, Any]]]:
        if not OutputDirectory(output_directory).has_key():
            return []
        return [(entry.spec.id, entry.spec.source) for entry in read_key(output_directory).entries]

    return replace(bank, load_printed_sources=load_sources)


def _iter_field_errors(stored: _StoredKey) -> Iterator[str]:
    """Yield a message for each well-typed value that is out of range or a dangling reference."""
    if stored.format == 2 and not stored.namespace:
        yield "Object missing required field `namespace` - at `$`"
    if not 0 <= stored.version_count <= len(ascii_uppercase):
        yield f"Expected 0 to {len(ascii_uppercase)} - at `$.versions`"
    for index, entry in enumerate(stored.entries):
        yield from _iter_entry_errors(entry, f"$.entries[{index}]")
    if not stored.groups:
        yield "Expected at least one group - at `$.groups`"
    for index, group in enumerate(stored.groups):
        for entry_index in group.entry_indexes:
            if not 0 <= entry_index < len(stored.entries):
                yield f"`entries` has no index {entry_index} - at `$.groups[{index}].entries`"
        if not 1 <= group.pick_count <= len(group.entry_indexes):
            yield f"Expected 1 to {len(group.entry_indexes)} - at `$.groups[{index}].pick`"
    student_ids: set[str] = set()
    for index, assignment in enumerate(stored.assignments):
        if assignment.paper_name not in stored.papers:
            yield f"`papers` has no '{assignment.paper_name}' - at `$.seats[{index}].paper`"
        student_id = assignment.student.id
        if not stored.version_count and assignment.paper_name != student_id:
            yield f"Expected the student's id, '{student_id}' - at `$.seats[{index}].paper`"
        if not student_id or normalize_identifier(student_id) in student_ids:
            yield f"The id is empty or repeated - at `$.seats[{index}].student.id`"
        student_ids.add(normalize_identifier(student_id))
    expected_papers = {*ascii_uppercase[: stored.version_count]} or {
        assignment.paper_name for assignment in stored.assignments
    }
    for paper_name in sorted(expected_papers ^ stored.papers.keys()):
        yield f"'{paper_name}' does not agree with `seats` and `versions` - at `$.papers`"


def _iter_entry_errors(entry: _StoredEntry, json_path: str) -> Iterator[str]:
    rules = entry.rules
    marks = rules.marks if isinstance(rules.marks, tuple) else (rules.marks or 0,)
    validity = {
        "rules.credit": rules.has_valid_credit,
        "rules.figures": 2 <= rules.significant_figures <= 6,
        "rules.tolerance": not rules.tolerance or TOLERANCE_PATTERN.fullmatch(rules.tolerance),
        "rules.marks": marks and min(marks) >= 0,
        "rules.penalty": rules.penalty >= 0,
        "options": 2 <= entry.option_count <= 8,
    }
    for name, is_valid in validity.items():
        if not is_valid:
            yield f"Invalid value - at `{json_path}.{name}`"
    yield from _iter_value_errors(entry.pins, f"{json_path}.pins")


def _iter_value_errors(values: Mapping[str, Any], json_path: str) -> Iterator[str]:
    for name, value in values.items():
        try:
            from_json(value)
        except KeyError, TypeError, ValueError, DrillbookError:
            yield f"Invalid `table` or `pairs` - at `{json_path}.{name}`"


def _iter_paper_errors(key: Key, paper_name: str) -> Iterator[str]:
    """Yield the errors in one paper. Its variants are decoded only if its code does not match."""
    paper, json_path = key.papers[paper_name], f"$.papers.{paper_name}.draws"
    if compute_paper_code(key, paper_name, paper.variants_json) == paper.code:
        return
    try:
        variants = decode_strictly(bytes(paper.variants_json), tuple[StoredVariant, ...])
    except msgspec.DecodeError as error:
        message, _, location = str(error).partition(" - at `$")
        yield f"{message} - at `{json_path}{location or '`'}"
        return
    if compute_paper_code(key, paper_name, encode_json(variants)) == paper.code:
        return  # Only the JSON's white space or escapes differ.
    for index, variant in enumerate(variants):
        if not 0 <= variant.entry_index < len(key.entries):
            yield f"`entries` has no index {variant.entry_index} - at `{json_path}[{index}].entry`"
            return
        for name in sorted(
            key.entries[variant.entry_index].spec.draw.keys() - variant.parameters.keys()
        ):
            yield f"Object missing required field `{name}` - at `{json_path}[{index}].givens`"
        yield from _iter_value_errors(variant.parameters, f"{json_path}[{index}].givens")
    yield (
        f"The paper's `code` does not match its `givens`, `listed` and `order`, or the key's "
        f"`seed` and `namespace`, so one of them has changed - at `{json_path}`"
    )
