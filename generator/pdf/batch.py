"""Documents joined into one source, and the mapping from its lines back to questions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from drillbook.common.errors import BuildError
from drillbook.generator.content.pictures import collect_picture_files
from drillbook.generator.papers.model import Document, get_paper
from drillbook.generator.papers.render import get_document_kind, wrap_bodies
from drillbook.generator.papers.template_filters import load_logo_file
from drillbook.generator.papers.templates import TemplateFormat

# The timeout of one engine run is the base plus an amount for each document.
BASE_TIMEOUT_SECONDS = 60.0
TIMEOUT_SECONDS_PER_DOCUMENT = 1.0
MAX_QUOTED_LENGTH = 120

# Documents in one run share font subsets, which contain only the characters used. Using all of
# these first stops a paper's fonts from revealing which characters its solutions use.
PRELOADED_CHARACTERS = "".join(map(chr, range(0x21, 0x7F))) + " ff fi fl ffi ffl"

SOURCE_MARKER_PATTERN = re.compile(
    r"^(?:%|//) (?:document (\d+)|question (\d+)|end of questions)$", re.M
)


@dataclass(frozen=True, slots=True)
class BatchEntry:
    """A document and its rendered template."""

    document: Document
    body: str


@dataclass(frozen=True, slots=True)
class SourceBatch:
    """The LaTeX or Typst `source` that compiles all of `entries` in one engine run.

    `content` holds the pictures of a `source` that has no entries.
    """

    entries: Sequence[BatchEntry]
    source: str
    content: object = None

    @property
    def timeout_seconds(self) -> float:
        return BASE_TIMEOUT_SECONDS + TIMEOUT_SECONDS_PER_DOCUMENT * len(self.entries)

    def write(self, path: Path) -> None:
        """Write the source to `path`, and any logo and pictures to the same directory."""
        path.write_text(self.source, encoding="utf-8")
        for front in {get_paper(entry.document).front for entry in self.entries}:
            if logo := load_logo_file(front):
                (path.parent / logo[0]).write_bytes(logo[1])
        for name, data in collect_picture_files((self.entries, self.content), self.source).items():
            (path.parent / name).write_bytes(data)

    def build_error(self, message: str, line_number: int | None, remedy: str = "") -> BuildError:
        """Return an error that names the paper, question and source text at `line_number`."""
        message = message.rstrip(".")
        lines = self.source.split("\n")[:line_number]
        if not line_number:
            return BuildError(f"The PDFs could not be made: {message}.", remedy=remedy)
        document, question, start = None, "", 0
        preceding_source = "\n".join(lines)
        for marker in SOURCE_MARKER_PATTERN.finditer(preceding_source):
            if marker[1]:
                document = self.entries[int(marker[1])].document
            question, start = marker[2], marker.end()
        relative_line = preceding_source.count("\n", start)
        location = _describe_location(document, question) if document else "the preamble"
        return BuildError(
            f"{location[0].upper()}{location[1:]} could not be made into a PDF: {message}. "
            f"Line {relative_line} of it reads: {lines[-1][:MAX_QUOTED_LENGTH]}",
            remedy=remedy,
        )

    def build_timeout_error(self) -> BuildError:
        message = f"the engine was stopped after {self.timeout_seconds:g} seconds"
        return self.build_error(message, None, "Look for an endless loop in your templates.")

    def build_missing_glyph_error(self, character: str) -> BuildError:
        offset = self.source.find(character)
        return self.build_error(
            f"no font here has the character {character} (U+{ord(character):04X})",
            self.source.count("\n", 0, offset) + 1 if offset >= 0 else None,
            "\nInstall a font that has it, or write it another way.",
        )


def build_batch(
    entries: Sequence[BatchEntry],
    format: TemplateFormat,
    template_directory: Path | None,
    primer: str,
    divider: str,
) -> SourceBatch:
    """Return `entries` joined into one source of the given `format`.

    `primer` preloads the fonts and `divider` separates documents. Each produces one narrow page,
    which `split_batch` discards.
    """
    comment_prefix = "%" if format == "latex" else "//"
    bodies = [
        f"{divider if index else ''}\n{comment_prefix} document {index}\n{entry.body}\n"
        for index, entry in enumerate(entries)
    ]
    return SourceBatch(
        entries,
        wrap_bodies([primer if len(entries) > 1 else "", *bodies], format, template_directory),
    )


def _describe_location(document: Document, question: str | None) -> str:
    paper = get_paper(document)
    student = f" for student {paper.candidate.id}" if paper.candidate.id else ""
    description = f"the {get_document_kind(document)} {paper.candidate.code}{student}"
    for item in paper.items:
        if str(item.number) == question:
            return f"question {item.number} ({item.question.title}) of {description}"
    return description
