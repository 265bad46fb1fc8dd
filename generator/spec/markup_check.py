"""Checks the prose of a spec or sheet file, and reads its pictures.

This applies to files, not to the specs in a key, which must open as they were printed.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.content.blocks import Blocks
from drillbook.generator.formula.markup_spans import MarkupSpan, iter_spans
from drillbook.generator.spec.fields import MARKUP_KEY
from drillbook.generator.spec.loader import NAME_SECTIONS
from drillbook.generator.spec.prose_fields import ProseRole, map_prose
from drillbook.generator.spec.unsupported_markup import find_unsupported_markup
from drillbook.generator.spec.yaml_reader import get_location
lazy from drillbook.generator.formula import embedded_markup, markup_syntax
lazy from drillbook.generator.spec import picture_files, stored_markup

# Returns the id and source of each spec in the key that a command works on, if it has one.
type PrintedSourceLoader = Callable[[], Sequence[tuple[str, Mapping[str, Any]]]]
type _StoredPictures = dict[str, stored_markup.StoredPicture]

MAX_CODE_LINE_COUNT = 300
MAX_CODE_LINE_LENGTH = 500
# An option is not broken across pages.
MAX_OPTION_LINE_COUNT = 25
MAX_PICTURE_COUNT = 30
MAX_STORED_PICTURE_BYTES = 20_000_000
# Without `markup`, backticks are read by the Markdown parser alone, which these can mislead.
_SPECIAL_CODE_PATTERN = re.compile(r"\{[{%]|[$|]")
_BLOCK_IN_OPTION_PATTERN = re.compile(r"\n *(?:(?:[-*+]|1[.)]) +\S|\|? *:?-+:? *\|)")


def attach_markup(
    spec_id: str,
    source: dict[str, Any],
    location: SourceLocation,
    load_printed_sources: PrintedSourceLoader,
) -> dict[str, Any]:
    """Return `source`, with a `markup` entry if its prose needs one.

    Raises SpecError for unsupported markup or an unusable picture. Prose that a key already has
    without that entry stays as it was printed, and a key's picture stands in for a missing file.
    """
    if MARKUP_KEY in source:
        raise SpecError(f"A spec has no key '{MARKUP_KEY}'.", location, "Remove it.")
    reader = _ProseReader(spec_id, location, load_printed_sources)
    names = frozenset(
        name
        for section in NAME_SECTIONS
        if isinstance(source.get(section), dict)
        for name in source[section]
    )

    def read_text(text: str, role: ProseRole) -> str:
        reader.read_text(text, role, names)
        return ""

    other_texts = list(_iter_strings(map_prose(source, read_text)))
    if any("prose(" in text for text in _iter_strings(source)):
        for text in other_texts:  # Any of them may be an argument of `prose`, or may be data.
            reader.read_data(text)
    if not reader.needs_markup():
        return source
    markup = stored_markup.StoredMarkup(reader.load_pictures())
    return source | {MARKUP_KEY: msgspec.to_builtins(markup)}


def parse_sheet_prose(text: str, location: SourceLocation) -> Blocks | None:
    """Return the blocks of a sheet file's `text`, or None if it is plain Markdown."""
    reader = _ProseReader("", location, tuple)
    reader.read_text(text, "constant", frozenset())
    if not reader.needs_markup():
        return None
    pictures = {name: picture.to_file() for name, picture in reader.load_pictures().items()}
    return embedded_markup.parse_constant_prose(text, location, pictures).blocks


class _ProseReader:
    """Collects the errors, markup and pictures in the texts of one spec."""

    def __init__(
        self, spec_id: str, location: SourceLocation, load_printed_sources: PrintedSourceLoader
    ) -> None:
        self._spec_id = spec_id
        self._location = location
        self._load_printed_sources = load_printed_sources
        self._errors: list[tuple[str, SpecError]] = []
        self._markup_texts: list[str] = []
        self._picture_uses: list[tuple[str, MarkupSpan]] = []

    def read_text(self, text: str, role: ProseRole, names: frozenset[str]) -> None:
        """Record what the prose `text` uses. `names` are those that the spec defines."""
        spans = list(iter_spans(text))
        self._record_spans(text, spans)
        # An option such as "> the mean" or "---" is a label, not the start of a block.
        checked_text = re.sub(r"\A[-#>=*]", "x", text) if role == "option" else text
        if finding := find_unsupported_markup(checked_text, spans):
            self._record_error(text, *finding)
        for span in spans:
            try:
                _check_span(text, span)
            except SpecError as error:
                self._record_error(text, span.start, error.problem, error.remedy)
        if role == "option":
            self._check_option(text, spans, names)

    def read_data(self, text: str) -> None:
        """Record the markup of `text`, which is not checked because it may not be prose."""
        self._record_spans(text, list(iter_spans(text)))

    def needs_markup(self) -> bool:
        """Return whether the spec needs a `markup` entry, or raise the first error found."""
        for text, error in self._errors:
            if text not in self._printed_plain_texts:
                raise error
        return any(text not in self._printed_plain_texts for text in self._markup_texts)

    def load_pictures(self) -> _StoredPictures:
        """Return each picture by name, or raise SpecError at its first use."""
        pictures: _StoredPictures = {}
        directories: dict[str, Path] = {}
        for text, span in self._picture_uses:
            directory = Path(get_location(text, self._location).file).parent
            try:
                name, _ = markup_syntax.parse_picture_span(span)
                if directories.setdefault(name, directory).resolve() != directory.resolve():
                    problem = f"The picture '{name}' is also named in {directories[name]}."
                    raise SpecError(problem, remedy="Rename one of the two files.")
                if name not in pictures:
                    pictures[name] = self._load_picture(name, directory)
                    _check_picture_totals(pictures)
            except SpecError as error:
                location = _locate_offset(text, span.start, self._location)
                raise SpecError(error.problem, location, error.remedy) from None
        return pictures

    @cached_property
    def _printed_sources(self) -> Sequence[tuple[str, Mapping[str, Any]]]:
        return self._load_printed_sources()

    @cached_property
    def _printed_plain_texts(self) -> set[str]:
        sources = [source for _, source in self._printed_sources if MARKUP_KEY not in source]
        return set(_iter_strings(sources))

    def _load_picture(self, name: str, directory: Path) -> stored_markup.StoredPicture:
        path = picture_files.resolve_picture_path(name, directory)
        if path.is_file():
            return picture_files.read_picture(path, name)
        for spec_id, source in self._printed_sources:
            if spec_id == self._spec_id and MARKUP_KEY in source:
                pictures = stored_markup.decode_markup(source, self._location).pictures
                if name in pictures:
                    return pictures[name]
        remedy = f"Put the file in {directory.resolve()}, or correct its name."
        raise SpecError(f"There is no picture '{name}'.", remedy=remedy)

    def _record_spans(self, text: str, spans: Sequence[MarkupSpan]) -> None:
        self._picture_uses += [(text, span) for span in spans if span.kind == "picture"]
        if any(
            _SPECIAL_CODE_PATTERN.search(span.body) if span.kind == "code" else span.kind != "other"
            for span in spans
        ):
            self._markup_texts.append(text)

    def _record_error(self, text: str, offset: int, problem: str, remedy: str) -> None:
        if not any(text is failed_text for failed_text, _ in self._errors):
            location = _locate_offset(text, offset, self._location)
            self._errors.append((text, SpecError(problem, location, remedy)))

    def _check_option(self, text: str, spans: Sequence[MarkupSpan], names: frozenset[str]) -> None:
        fences = [span for span in spans if span.kind == "fence"]
        for span in fences:
            if span.body.count("\n") >= MAX_OPTION_LINE_COUNT:
                problem = f"An option's code is over the limit of {MAX_OPTION_LINE_COUNT} lines."
                self._record_error(text, span.start, problem, "Put the shared lines in `ask`.")
        for match in _BLOCK_IN_OPTION_PATTERN.finditer(text):
            if not any(span.start <= match.start() < span.end for span in spans):
                problem, remedy = "An option cannot hold a list or a table.", "Put it in `ask`."
                self._record_error(text, match.start() + 1, problem, remedy)
        verbatim_fences = [span for span in fences if "verbatim" in span.argument.split()]
        for match in embedded_markup.iter_active_tags(text, names) if "{" in text else ():
            if not any(span.start <= match.start() < span.end for span in verbatim_fences):
                self._record_error(
                    text,
                    match.start(),
                    f"A listed option is the same on every paper, but this has {match[0].strip()}.",
                    "Give `options` as a formula, such as \"[a, 2 * a, f'{a} or more']\". To show "
                    "code as typed, open it with ```verbatim.",
                )


def _check_span(text: str, span: MarkupSpan) -> None:
    """Raise SpecError, with no location, if `span` of `text` is malformed or too large."""
    if span.kind == "code" and text.startswith("```", span.start) and len(span.body.split()) > 1:
        problem = "A code fence is within a line, so the code has lost its layout."
        raise SpecError(problem, remedy=markup_syntax.BLOCK_SCALAR_REMEDY)
    if span.kind == "open_fence":
        remedy = f"End the code with a line of ```. {markup_syntax.BLOCK_SCALAR_REMEDY}"
        raise SpecError("The code fence is not closed.", remedy=remedy)
    if span.kind == "picture":
        markup_syntax.parse_picture_span(span)
    if span.kind == "fence":
        markup_syntax.parse_fence_info(span.argument)
        lines = span.body.split("\n")
        if len(lines) > MAX_CODE_LINE_COUNT or max(map(len, lines)) > MAX_CODE_LINE_LENGTH:
            raise SpecError(
                f"The code has {len(lines)} lines of up to {max(map(len, lines))} characters; the "
                f"limits are {MAX_CODE_LINE_COUNT} and {MAX_CODE_LINE_LENGTH}.",
                remedy="Split it.",
            )


def _check_picture_totals(pictures: _StoredPictures) -> None:
    byte_count = sum(len(picture.data) for picture in pictures.values())
    if len(pictures) > MAX_PICTURE_COUNT or byte_count > MAX_STORED_PICTURE_BYTES:
        raise SpecError(
            f"A problem can have {MAX_PICTURE_COUNT} pictures, of "
            f"{MAX_STORED_PICTURE_BYTES // 10**6} MB in all, and this picture exceeds that.",
            remedy="Use fewer, or save photographs as JPEG.",
        )


def _iter_strings(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, Mapping | list):
        for child in tree.values() if isinstance(tree, Mapping) else tree:
            yield from _iter_strings(child)


def _locate_offset(text: str, offset: int, default: SourceLocation) -> SourceLocation:
    """Return the location of `text[offset]`.

    YAML folds some line breaks and escapes others, so the first word is looked up in the file.
    """
    start = get_location(text, default)
    if not start.line or not Path(start.file).is_file():
        return SourceLocation(start.file, start.line and start.line + text.count("\n", 0, offset))
    word = (text[offset:].split(maxsplit=1) or [""])[0][:20]
    remaining_count = text.count(word, 0, offset)
    lines = Path(start.file).read_text("utf-8", "replace").split("\n")
    for line_number, line in enumerate(lines[start.line - 1 :], start.line):
        if (remaining_count := remaining_count - line.count(word)) < 0:
            return SourceLocation(start.file, line_number)
    return start
