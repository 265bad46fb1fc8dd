"""A YAML reader in which every scalar stays text and records its file and line."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from drillbook.common.errors import SourceLocation, SpecError

MAX_FILE_BYTES = 1_000_000
MAX_NODE_COUNT = 200_000
MAX_DEPTH = 30
# The result of YAML escapes in \alpha, \beta, \frac, \theta, \rho, \vec, \exp and $\neg$.
UNESCAPED_LATEX_PATTERN = re.compile(
    r"[\a\b\f\t\r\v\x1b][a-z]|\$[^$\n]*\n(?:e[gq]?|u|abla|ot)\b[^$\n]*\$"
)
BACKSLASH_REMEDY = "Use 'single quotes' round LaTeX, or double each backslash."


class LocatedText(str):
    """A YAML scalar with the `location` that it was read from."""

    location: SourceLocation


def attach_location(text: str, location: SourceLocation) -> LocatedText:
    located = LocatedText(text)
    located.location = location
    return located


def get_location(tree: Any, default: SourceLocation) -> SourceLocation:
    """Return the location of the first scalar in `tree`, or `default` if it has none."""
    while isinstance(tree, dict | list) and tree:
        tree = next(iter(tree))
    return tree.location if isinstance(tree, LocatedText) else default


def read_yaml(path: Path) -> Any:
    """Return the tree in the file `path`, as `parse_yaml` does, or raise `SpecError`."""
    location = SourceLocation(str(path))
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SpecError(f"Cannot read this file: {error.strerror}.", location) from None
    if len(data) > MAX_FILE_BYTES:
        raise SpecError(f"The file is over {MAX_FILE_BYTES:,} bytes.", location, "Split it.")
    return parse_yaml(data, str(path))


def parse_yaml(source: bytes | str, file_name: str) -> Any:
    """Return `source` as nested dicts, lists and `LocatedText`, or None if it is empty."""
    events = yaml.parse(source, yaml.CBaseLoader)
    try:
        documents = [
            _TreeBuilder(events, file_name).build_node(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in str(error.context) else error.problem_mark
        raise SpecError(
            f"This is not valid YAML: {error.problem}.",
            SourceLocation(file_name, mark.line + 1 if mark else None),
            BACKSLASH_REMEDY
            if "escape" in str(error.problem)
            else "Indent with spaces. Put text in quotes if it holds ': ' or starts with [ or {.",
        ) from None
    except yaml.YAMLError:
        raise SpecError(
            "This is not a text file.", SourceLocation(file_name), "Save it as UTF-8."
        ) from None
    documents = [document for document in documents if document != ""]
    if len(documents) > 1:
        raise SpecError(
            f"The file holds several documents ({len(documents)}); expected 1.",
            SourceLocation(file_name),
            "Remove the '---'.",
        )
    return documents[0] if documents else None


class _TreeBuilder:
    """Builds a tree from parser events, limiting its depth and its size with aliases expanded."""

    def __init__(self, events: Iterator[Any], name: str) -> None:
        self.events = events
        self.location = SourceLocation(name)
        self.size = 0
        self.max_depth = 0
        self.anchors: dict[str, tuple[Any, int, int]] = {}

    def build_node(self, event: Any, depth: int) -> Any:
        is_scalar = type(event) is yaml.ScalarEvent
        line = event.start_mark.line + 1 + (is_scalar and event.style in ("|", ">"))
        if line != self.location.line:
            self.location = SourceLocation(self.location.file, line)
        location, start_size = self.location, self.size
        if is_scalar:
            self.charge_size(1 + len(event.value) // 20, depth, location)
            if event.style == '"' and (match := UNESCAPED_LATEX_PATTERN.search(event.value)):
                raise SpecError(
                    f"Double quotes made an escape of a backslash in {match[0]!r}.",
                    location,
                    BACKSLASH_REMEDY,
                )
            tree: Any = attach_location(event.value, location)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise SpecError(
                    f"The alias *{event.anchor} has no anchor &{event.anchor}.",
                    location,
                    "Put text in quotes.",
                )
            tree, size, height = self.anchors[event.anchor]
            self.charge_size(size, depth + height, location)
            return tree
        else:
            self.charge_size(1, depth, location)
            items = []
            while not isinstance(child_event := next(self.events), yaml.CollectionEndEvent):
                items.append(self.build_node(child_event, depth + 1))
            tree = (
                _build_mapping(items, location)
                if isinstance(event, yaml.MappingStartEvent)
                else items
            )
        if event.anchor:
            self.anchors[event.anchor] = tree, self.size - start_size, self.max_depth - depth
        return tree

    def charge_size(self, size: int, depth: int, location: SourceLocation) -> None:
        self.size += size
        self.max_depth = max(self.max_depth, depth)
        if self.size > MAX_NODE_COUNT or depth > MAX_DEPTH:
            raise SpecError(
                f"The file expands to over {MAX_NODE_COUNT:,} values or {MAX_DEPTH} levels.",
                location,
                "Use fewer aliases and less nesting.",
            )


def _build_mapping(items: list[Any], location: SourceLocation) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for name, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(name, LocatedText):
            raise SpecError("A key is not plain text.", location, "Quote text that starts with {{.")
        if name in mapping:
            raise SpecError(f"'{name}' is given twice.", name.location, "Remove one.")
        mapping[name] = value
    return mapping
