"""Selection of a PDF engine, and compilation of a batch of documents."""

import unicodedata
from collections.abc import Callable, Sequence
from copy import replace
from pathlib import Path

from msgspec import Struct, structs

from drillbook.common.errors import BuildError, SourceLocation
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.papers.layout import PaperLayout
from drillbook.generator.papers.model import Document, Paper, PdfEngine, get_paper
from drillbook.generator.papers.render import format_title, render_body
from drillbook.generator.papers.templates import load_templates
from drillbook.generator.pdf.batch import BatchEntry
from drillbook.generator.pdf.pages import write_document
from drillbook.generator.renderers.fonts import suggest_font_family
lazy from drillbook.generator.pdf import latex_engine, typst_engine
lazy from drillbook.generator.pdf.corner_codes import iter_code_overlays
lazy from drillbook.generator.pdf.layout_builder import UnscannablePaperError, build_layout

MAX_NAME_LENGTH = 200
INSTALL_TEX_REMEDY = "Install TeX Live (on Debian or Ubuntu: apt install texlive-xetex)"
UNSCANNABLE_WARNING = (
    "Papers were printed without corner codes and cannot be scanned, because {}. "
    "Their answers can be typed. To scan them, let your templates extend the built-in ones."
)


class CompiledPdfs(Struct, frozen=True):
    """One PDF and one layout for each document, in order. Only a scannable exam has a layout."""

    pdfs: tuple[bytes, ...]
    layouts: tuple[PaperLayout | None, ...]
    warnings: tuple[str, ...]


def choose_engine(
    requested_engine: PdfEngine | None = None, template_directory: Path | None = None
) -> PdfEngine:
    """Return `requested_engine`, else the one with overrides, else LaTeX if installed, else Typst.

    Raises `BuildError` if the request or the overrides need LaTeX and it is not installed.
    """
    has_overrides = load_templates(template_directory).has_overrides
    if requested_engine == "typst" or (
        not requested_engine and has_overrides("typst") and not has_overrides("latex")
    ):
        return "typst"
    missing_dependency = latex_engine.find_missing_dependency()
    if not missing_dependency:
        return "latex"
    if requested_engine:
        raise BuildError(
            f"LaTeX cannot run here: {missing_dependency} is not installed.",
            remedy=f"{INSTALL_TEX_REMEDY}, or use --engine typst.",
        )
    if has_overrides("latex") and not has_overrides("typst"):
        raise BuildError(
            f"Your LaTeX templates need TeX, and {missing_dependency} is not installed.",
            SourceLocation(str(template_directory)),
            f"{INSTALL_TEX_REMEDY}, or make the same changes under typst/.",
        )
    return "typst"


def make_pdfs(
    documents: Sequence[Document], engine: PdfEngine, template_directory: Path | None = None
) -> CompiledPdfs:
    """Compile `documents` together, and return for each a PDF with no data from the others."""
    if not documents:
        return CompiledPdfs((), (), ())
    backend = latex_engine if engine == "latex" else typst_engine
    entries, warnings = [], []
    for document in documents:
        normalized, warning = _normalize_candidate_name(document, backend.find_missing_glyphs)
        entries.append(BatchEntry(normalized, render_body(normalized, engine, template_directory)))
        if warning:
            warnings.append(warning)
    pdfs, layouts = [], []
    compiled_documents = backend.compile_documents(entries, template_directory)
    for document, compiled in zip(documents, compiled_documents, strict=True):
        layout = None
        if isinstance(document, Paper) and document.front.kind == "exam":
            try:
                layout = build_layout(document, compiled)
            except UnscannablePaperError as error:
                warnings.append(UNSCANNABLE_WARNING.format(error))
        overlays = iter_code_overlays(layout) if layout else ()
        pdfs.append(write_document(compiled, format_title(document), overlays))
        layouts.append(layout)
    return CompiledPdfs(tuple(pdfs), tuple(layouts), tuple(dict.fromkeys(warnings)))


def _normalize_candidate_name(
    document: Document, find_missing_glyphs: Callable[[str], str]
) -> tuple[Document, str]:
    """Return `document` with the name normalised and truncated, and a warning or "".

    If no font has one of its characters, the name is removed and the warning says so.
    """
    paper = get_paper(document)
    candidate = paper.candidate
    name = " ".join(unicodedata.normalize("NFC", sanitize_text(candidate.name)).split())
    if len(name) > MAX_NAME_LENGTH:
        name = name[: MAX_NAME_LENGTH - 3] + "..."
    warning = ""
    if missing := find_missing_glyphs(name):
        warning = (
            f"Student {candidate.id}'s PDFs show only their id: no font here has the character "
            f"{missing[0]} (U+{ord(missing[0]):04X}) in the name {name}. "
            f"Install a font that has it (try {suggest_font_family(missing[0])}), "
            "and run this again."
        )
        name = ""
    paper = replace(paper, candidate=replace(candidate, name=name))
    if isinstance(document, Paper):
        return paper, warning
    return structs.replace(document, paper=paper), warning
