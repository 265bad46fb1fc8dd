"""The Typst PDF engine, which uses the compiler in the `typst` wheel."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from drillbook.generator.papers.model import get_paper
from drillbook.generator.papers.templates import load_templates
from drillbook.generator.pdf.batch import PRELOADED_CHARACTERS, BatchEntry, SourceBatch, build_batch
from drillbook.generator.pdf.pages import CompiledDocument, split_batch
from drillbook.generator.renderers.fonts import FALLBACK_PATTERN, strip_invisible
from drillbook.generator.renderers.typst.typst_blocks import quote_string

# Typst caches a run's layout, several megabytes per document, for this many further runs.
CACHE_EVICTION_RUN_COUNT = 11
MAX_BATCH_SIZE = 30

_TINY_PAGE = "#page(width: 10pt, height: 10pt, margin: 0pt, box(width: 100cm)[%s])"
_PRELOADED_LITERAL = quote_string(PRELOADED_CHARACTERS)
DIVIDER = _TINY_PAGE % ""
PRIMER = _TINY_PAGE % (
    f"#{_PRELOADED_LITERAL} #strong({_PRELOADED_LITERAL}) "
    f"#emph({_PRELOADED_LITERAL}) #dbcode({_PRELOADED_LITERAL}) "
    f"${_PRELOADED_LITERAL} - 0123456789^(0123456789.-^0123456789.-)$"
)


def find_missing_glyphs(text: str) -> str:
    """Return the characters of `text` that no embedded or installed font has."""
    return "".join(
        character
        for character in _find_fallback_characters(text)
        if not _has_glyph(character, use_system_fonts=True)
    )


def compile_documents(
    entries: Sequence[BatchEntry], template_directory: Path | None
) -> list[CompiledDocument]:
    """Compile `entries` in batches, and return the pages of each, or raise `BuildError`."""
    # Documents in a run share font subsets. Each non-ASCII name is compiled separately, so that its
    # letters do not leak into other candidates' files.
    groups: dict[str, list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        name = get_paper(entry.document).candidate.name
        groups["" if name.isascii() else name].append(index)
    documents: dict[int, CompiledDocument] = {}
    for indexes in (
        group[start : start + MAX_BATCH_SIZE]
        for group in groups.values()
        for start in range(0, len(group), MAX_BATCH_SIZE)
    ):
        batch = build_batch(
            [entries[index] for index in indexes], "typst", template_directory, PRIMER, DIVIDER
        )
        pdf = _compile_batch(
            batch, is_trusted=not load_templates(template_directory).has_overrides("typst")
        )
        documents.update(zip(indexes, split_batch(pdf, len(indexes)), strict=True))
        if len(indexes) > 2:
            _clear_layout_cache()
    return [documents[index] for index in range(len(entries))]


def compile_source(source: str, content: object = None) -> bytes:
    """Return the PDF of `source`, rendered from `content` by built-in templates.

    Raises `BuildError` if it does not compile.
    """
    return _compile_batch(SourceBatch((), source, content), is_trusted=True)


def _compile_batch(batch: SourceBatch, *, is_trusted: bool) -> bytes:
    if missing := find_missing_glyphs(batch.source):
        raise batch.build_missing_glyph_error(missing[0])
    with TemporaryDirectory(prefix="drillbook-") as directory:
        source_path = Path(directory) / "batch.typ"
        batch.write(source_path)
        if is_trusted:
            diagnostic = _compile_file(
                source_path, use_system_fonts=bool(_find_fallback_characters(batch.source))
            )
        else:
            diagnostic = _compile_in_subprocess(source_path, batch)
        if diagnostic:
            line_numbers = [int(line) for line in re.findall(r"batch\.typ:(\d+):", diagnostic)]
            # The highest line number in the trace is the call in the document, not the callee.
            message = diagnostic.strip().splitlines()[0].removeprefix("error: ")
            raise batch.build_error(message, max(line_numbers, default=None))
        return source_path.with_suffix(".pdf").read_bytes()


def _compile_file(source_path: Path, *, use_system_fonts: bool) -> str:
    """Write the PDF beside `source_path`, and return Typst's diagnostic, or "" on success.

    Typst can read only the directory of `source_path`.
    """
    try:
        compiler = typst.Compiler(
            source_path, root=source_path.parent, font_paths=_load_fonts(use_system_fonts)
        )
        compiler.compile(output=source_path.with_suffix(".pdf"), pdf_tags=False, timestamp=0)
    except typst.TypstError as error:
        return error.diagnostic or error.message
    return ""


def _compile_in_subprocess(source_path: Path, batch: SourceBatch) -> str:
    """Run `_compile_file` on untrusted templates, in a subprocess with the batch's timeout."""
    if package := re.search(r'"@\w+/', batch.source):
        line_number = batch.source.count("\n", 0, package.start()) + 1
        raise batch.build_error("a template cannot import a Typst package", line_number)
    command = [sys.executable, "-m", __name__, str(source_path)]
    try:
        result = subprocess.run(
            command, capture_output=True, timeout=batch.timeout_seconds, check=False
        )
    except subprocess.TimeoutExpired:
        raise batch.build_timeout_error() from None
    return result.stdout.decode() or ("Typst stopped unexpectedly" if result.returncode else "")


def _clear_layout_cache() -> None:
    for _ in range(CACHE_EVICTION_RUN_COUNT):
        typst.Compiler(b"", font_paths=_load_fonts(False)).compile(format="svg")


def _find_fallback_characters(text: str) -> str:
    candidates = strip_invisible("".join(sorted(set(FALLBACK_PATTERN.findall(text)))))
    return "".join(
        character for character in candidates if not _has_glyph(character, use_system_fonts=False)
    )


@cache
def _has_glyph(character: str, *, use_system_fonts: bool) -> bool:
    """Return whether a font has `character`. Typst reports a missing glyph only for PDF/A."""
    fonts = '("New Computer Modern", "New Computer Modern Math")'
    fallback = str(use_system_fonts).lower()
    probe = f"#text(font: {fonts}, fallback: {fallback}, {quote_string(character)})"
    try:
        typst.Compiler(probe.encode(), font_paths=_load_fonts(use_system_fonts)).compile(
            pdf_standards="a-2b", pdf_tags=False, timestamp=0
        )
    except typst.TypstError:
        return False
    return True


@cache
def _load_fonts(use_system_fonts: bool) -> typst.Fonts:
    """Return Typst's fonts. Scanning the system fonts is slow, so it is optional."""
    return typst.Fonts(include_system_fonts=use_system_fonts)


if __name__ == "__main__":
    sys.stdout.buffer.write(_compile_file(Path(sys.argv[1]), use_system_fonts=True).encode())
