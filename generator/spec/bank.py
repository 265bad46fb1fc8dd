"""Directories of problem specs: the built-in bank and the user's own."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from drillbook import problem_bank
from drillbook.common.errors import SourceLocation, SpecError, suggest_choice
from drillbook.generator.spec.yaml_reader import get_location, parse_yaml, read_yaml
lazy from drillbook.generator.spec import fields
lazy from drillbook.generator.spec.key_check import check_answer_texts
lazy from drillbook.generator.spec.loader import compile_spec
lazy from drillbook.generator.spec.markup_check import attach_markup
lazy from drillbook.generator.spec.model import Spec
lazy from drillbook.generator.spec.validation import ValidatedMapping, as_mapping, as_text

BUILT_IN_BANK_DIRECTORY = Path(problem_bank.__file__).parent
SHARED_DIRECTORIES = ("stories", "traps", "functions", "patterns")
YAML_SUFFIXES = (".yaml", ".yml")
MERGED_SECTIONS = ("facts", "settings", "functions", "draw", "fair", "steps")
MAX_INHERITANCE_DEPTH = 8
TITLE_ENTRY_PATTERN = re.compile(rb"^title:.*\n(?: .*\n)*", re.MULTILINE)
CALL_PATTERN = re.compile(r"\b(\w+)\s*\(")


@dataclass(frozen=True, slots=True)
class ProblemSummary:
    id: str
    title: str
    topic: str
    traps: tuple[str, ...]


@dataclass(frozen=True)
class Bank:
    """The built-in problems, then those in `directories`. A later one overrides an earlier id.

    `load_printed_sources` gives the specs of the key being reprinted or corrected, if any.
    """

    directories: tuple[Path, ...] = ()
    load_printed_sources: Callable[[], Sequence[tuple[str, Mapping[str, Any]]]] = tuple

    @cached_property
    def files(self) -> dict[str, Path]:
        """The path of every spec, by id."""
        return {
            name: path
            for name, path in self._all_files.items()
            if name.partition("/")[0] not in SHARED_DIRECTORIES
            and (_is_built_in(path) or _is_spec_candidate(path))
        }

    def list_summaries(self) -> list[ProblemSummary]:
        """Return a summary of every problem, without compiling any."""
        return [self.read_summary(spec_id) for spec_id in self.files]

    def read_title(self, spec_id: str) -> str:
        """Return the problem's title. Of a built-in spec, only that entry is parsed."""
        path = self.files[spec_id]
        if _is_built_in(path) and (entry := TITLE_ENTRY_PATTERN.search(path.read_bytes())):
            return str(parse_yaml(entry[0], str(path))["title"]).strip()
        return self.read_summary(spec_id).title

    def read_summary(self, spec_id: str) -> ProblemSummary:
        location = SourceLocation(str(self.files[spec_id]))
        tree = self._resolve_inheritance(read_yaml(self.files[spec_id]), location)
        title = ValidatedMapping(tree, fields.SPEC_FIELDS, "A spec", location).get_text("title")
        traps = tuple(map(str, _get_trap_entries(tree, location)))
        return ProblemSummary(spec_id, str(title), spec_id.rpartition("/")[0], traps)

    def resolve_ids(self, selector: str, location: SourceLocation | None = None) -> list[str]:
        """Return the ids matched by `selector`: an id, a topic or the last component of an id."""
        name = selector.lower().strip("/")
        ids_by_lowercase = {spec_id.lower(): spec_id for spec_id in self.files}
        if name in ids_by_lowercase:
            return [ids_by_lowercase[name]]
        topic_matches = [
            spec_id
            for lowercase, spec_id in ids_by_lowercase.items()
            if lowercase.startswith(f"{name}/")
        ]
        name_matches = [
            spec_id
            for lowercase, spec_id in ids_by_lowercase.items()
            if lowercase.endswith(f"/{name}")
        ]
        if topic_matches or name_matches:
            return topic_matches or name_matches
        topics = {spec_id.partition("/")[0] for spec_id in self.files}
        remedy = (
            f"{suggest_choice(name, [*self.files, *topics])} `drillbook list` shows the problems."
        )
        raise SpecError(f"There is no problem, topic or file '{selector}'.", location, remedy)

    def find_specs(
        self, selector: str, base_directory: Path = Path(), location: SourceLocation | None = None
    ) -> list[Spec]:
        """Return the specs for `selector`: an id, a topic, a spec file or a directory of them.

        A path is relative to `base_directory`. Errors are reported at `location`.
        """
        path = base_directory / selector
        if path.suffix.lower() in YAML_SUFFIXES:
            return [self.load_file(path)]
        try:
            return [self.load_spec(spec_id) for spec_id in self.resolve_ids(selector, location)]
        except SpecError as error:
            if error.place != location or not path.is_dir():
                raise
        extended_bank = replace(self, directories=(*self.directories, path))
        spec_ids = [name for name, file in extended_bank.files.items() if file.is_relative_to(path)]
        if not spec_ids:
            raise SpecError(
                f"The folder '{selector}' holds no spec.",
                SourceLocation(str(path)),
                "Name a .yaml file.",
            )
        return [extended_bank.load_spec(spec_id) for spec_id in spec_ids]

    def find_one_spec(self, selector: str) -> Spec:
        """Return the spec for `selector`, or raise `SpecError` unless there is exactly one."""
        spec, *others = self.find_specs(selector)
        if others:
            names = ", ".join(match.id for match in (spec, *others))
            raise SpecError(f"'{selector}' is several problems.", remedy=f"Choose one: {names}.")
        return spec

    def load_spec(self, spec_id: str) -> Spec:
        path = self.files[spec_id]
        return self.compile(spec_id, read_yaml(path), SourceLocation(str(path)))

    def load_file(self, path: Path) -> Spec:
        """Compile the spec file `path`, with any shared directories beside it or one level up."""
        for spec_id, file in self.files.items():
            if file.name == path.name and file.resolve() == path.resolve():
                return self.load_spec(spec_id)
        return self.include_shared_directories(path).compile(
            path.stem, read_yaml(path), SourceLocation(str(path))
        )

    def include_shared_directories(self, path: Path) -> Bank:
        """Return this bank extended with the stories, traps and functions stored near `path`."""
        bank_directories = [
            directory
            for directory in path.resolve().parents[:2]
            if any((directory / shared).is_dir() for shared in SHARED_DIRECTORIES)
        ]
        directories = (*self.directories, *bank_directories[:1])
        return replace(self, directories=directories) if bank_directories else self

    def compile(self, spec_id: str, tree: Any, location: SourceLocation) -> Spec:
        """Compile the YAML `tree`, merging in its shared definitions so that a key can store it."""
        source = self._resolve_inheritance(tree, location)
        if isinstance(source.get("stories"), str):
            name = as_text(source["stories"], "`stories`", location)
            source["stories"] = self._read_file(f"stories/{name}", name.location)
        source["traps"] = {
            trap_id: self._merge_trap_text(trap_id, entries, location)
            for trap_id, entries in _get_trap_entries(source, location).items()
        }
        source["functions"] = self._resolve_functions(source, location)
        check_answer_texts(source, location)
        # The built-in problems are plain Markdown, as their tests check.
        if not location.file.startswith(str(BUILT_IN_BANK_DIRECTORY)):
            source = attach_markup(spec_id, source, location, self.load_printed_sources)
        return compile_spec(spec_id, source, location)

    @cached_property
    def trap_catalogue(self) -> dict[str, Any]:
        """The title, `why` and `avoid` text of each shared trap, by id."""
        return self._read_shared_entries("traps")

    @cached_property
    def functions(self) -> dict[str, Any]:
        """The shared functions written in the formula language, by signature."""
        return self._read_shared_entries("functions")

    @cached_property
    def _all_files(self) -> dict[str, Path]:
        paths = {}
        for directory in (BUILT_IN_BANK_DIRECTORY, *self.directories):
            if not directory.is_dir():
                raise SpecError(
                    "There is no such folder of problems.", SourceLocation(str(directory))
                )
            depth = len(directory.parts)
            for path in sorted([*directory.glob("*.y*ml"), *directory.glob("*/*.y*ml")]):
                components = [*path.parts[depth:-1], path.stem]
                if not any(component.startswith(".") for component in components):
                    paths["/".join(components)] = path
        return paths

    @cached_property
    def _trees(self) -> dict[str, Any]:
        return {}

    def _read_file(self, name: str, location: SourceLocation) -> Any:
        """Return the YAML tree of the bank's file `name`, which several specs may share."""
        if name not in self._all_files:
            raise SpecError(
                f"The bank has no '{name}'.", location, suggest_choice(name, self._all_files)
            )
        if name not in self._trees:
            self._trees[name] = read_yaml(self._all_files[name])
        return self._trees[name]

    def _read_shared_entries(self, kind: str) -> dict[str, Any]:
        """Return the merged entries of the files in the shared directory `kind`."""
        entries: dict[str, Any] = {}
        source_paths: dict[str, Path] = {}
        for name, path in self._all_files.items():
            if not name.startswith(f"{kind}/"):
                continue
            for entry, tree in as_mapping(
                read_yaml(path), "This file", SourceLocation(str(path))
            ).items():
                if entry in source_paths and source_paths[entry].parent == path.parent:
                    location = get_location(entry, SourceLocation(str(path)))
                    raise SpecError(
                        f"'{entry}' is also in {source_paths[entry]}.", location, "Keep one."
                    )
                entries[entry], source_paths[entry] = tree, path
        return entries

    def _resolve_inheritance(
        self, tree: Any, location: SourceLocation, depth: int = 0
    ) -> dict[str, Any]:
        """Return `tree` merged over the spec that its `like` key names, recursively."""
        child = dict(as_mapping(tree, "A spec", location))
        if "like" not in child:
            return child
        name = as_text(child.pop("like"), "`like`", location)
        if depth >= MAX_INHERITANCE_DEPTH:
            raise SpecError(
                f"`like: {name}` is circular, or nested over {MAX_INHERITANCE_DEPTH} deep.",
                name.location,
                "Remove one.",
            )
        parent = self._resolve_inheritance(
            self._read_file(name, name.location), location, depth + 1
        )
        for section in MERGED_SECTIONS:
            if section in child and section in parent:
                mappings = (
                    as_mapping(source[section], f"`{section}`", location)
                    for source in (parent, child)
                )
                child[section] = next(mappings) | next(mappings)
        return parent | child

    def _merge_trap_text(self, trap_id: str, tree: Any, location: SourceLocation) -> dict[str, Any]:
        location = get_location(trap_id, location)
        entries = as_mapping(tree, f"The trap '{trap_id}'", location)
        if trap_id not in self.trap_catalogue and "title" not in entries:
            suggestion = suggest_choice(trap_id, self.trap_catalogue)
            remedy = "Give it `title` and `why`. " + suggestion * suggestion.startswith("Did")
            raise SpecError(f"The trap '{trap_id}' is not in the catalogue.", location, remedy)
        return (
            as_mapping(self.trap_catalogue.get(trap_id), f"The trap '{trap_id}'", location)
            | entries
        )

    def _resolve_functions(
        self, source: dict[str, Any], location: SourceLocation
    ) -> dict[str, Any]:
        """Return the functions of `source`, plus the shared ones that it calls transitively."""
        functions = dict(as_mapping(source.get("functions"), "`functions`", location))
        shared = {signature.partition("(")[0]: signature for signature in self.functions}
        defined = {signature.partition("(")[0] for signature in functions}
        called_names = _find_called_names([source])
        while missing_names := sorted(called_names & shared.keys() - defined):
            defined.update(missing_names)
            added = {shared[name]: self.functions[shared[name]] for name in missing_names}
            functions |= added
            called_names = _find_called_names(added.values())
        return functions


def is_sheet_file(path: Path) -> bool:
    """Return whether the YAML file `path` is a sheet or exam file, as opposed to a spec."""
    tree = read_yaml(path)
    return isinstance(tree, dict) and ("problems" in tree or "sections" in tree)


def _is_built_in(path: Path) -> bool:
    built_in_parts = BUILT_IN_BANK_DIRECTORY.parts  # Path.is_relative_to is far slower.
    return path.parts[: len(built_in_parts)] == built_in_parts


def _is_spec_candidate(path: Path) -> bool:
    """Return whether `path` may be a spec. An unreadable file is reported only when used."""
    try:
        return not is_sheet_file(path)
    except SpecError:
        return True


def _find_called_names(trees: Iterable[Any]) -> set[str]:
    names: set[str] = set()
    for tree in trees:
        if isinstance(tree, str):
            names.update(CALL_PATTERN.findall(tree) if "(" in tree else ())
        elif isinstance(tree, dict | list):
            names |= _find_called_names(tree.values() if isinstance(tree, dict) else tree)
    return names


def _get_trap_entries(tree: dict[str, Any], location: SourceLocation) -> dict[str, Any]:
    traps = tree.get("traps")
    if isinstance(traps, list):
        return {as_text(trap_id, "A trap's id", location): {} for trap_id in traps}
    return as_mapping(traps, "`traps`", location)
