"""The XeLaTeX PDF engine."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from drillbook.generator.papers.model import get_paper
from drillbook.generator.pdf.batch import PRELOADED_CHARACTERS, BatchEntry, SourceBatch, build_batch
from drillbook.generator.pdf.latex_recorder import TRACE_ENVIRONMENT, find_read_violation
from drillbook.generator.pdf.pages import CompiledDocument, split_batch
from drillbook.generator.renderers.fonts import FALLBACK_PATTERN, find_font, strip_invisible
from drillbook.generator.renderers.latex.font_switches import BASE_FONT_FILE, FontDirectory
from drillbook.generator.renderers.latex.latex_blocks import escape_text

REQUIRED_PROGRAMS = ("xelatex", "xdvipdfmx", "kpsewhich")
REQUIRED_FILES = (
    "amsmath.sty", "amssymb.sty", "array.sty", "booktabs.sty", "graphicx.sty",
    BASE_FONT_FILE,
)  # fmt: skip
TEX_ENVIRONMENT = {
    # Restrict file access to the run's directory and TeX's own, and disable shell escape. Where
    # openin_any has no effect, `find_read_violation` rejects the run afterwards.
    "openin_any": "p",
    "openout_any": "p",
    "shell_escape": "f",
    "MKTEXTFM": "0",
    "MKTEXPK": "0",
    "max_print_line": "10000",
    "SOURCE_DATE_EPOCH": "0",
    "FORCE_SOURCE_DATE": "1",
}
TYPESET_COMMAND = [
    "xelatex",
    "-no-shell-escape",
    "-no-pdf",
    "-halt-on-error",
    "-interaction=batchmode",
]
# -C 0x40 disables object streams, which `PdfObjectReader` cannot parse. -D: no image converter.
CONVERT_COMMAND = ["xdvipdfmx", "-q", "-E", "-C", "0x40", "-z", "6", "-D", ""]
# xdvipdfmx opens the files that these specials name, and ignores openin_any.
# They are separate and in lower case, because a search is fast only with a literal prefix.
EXTERNAL_FILE_PATTERNS = tuple(map(re.compile, (
    rb"pdf:\s*(?:image(?![-\w. ]*\((?:\./)?(?:logo|picture-\w{16})\.(?:png|jpeg)\))"
    rb"|img|epdf|fstream)",
    rb"psfile\s*=", rb"plotfile", rb"postscriptbox", rb"header\s*=", rb"html:\s*<img",
)))  # fmt: skip

_TINY_PAGE = r"{\pdfpagewidth=10pt\pdfpageheight=10pt\shipout\hbox{%s}}"
_FACES = ("", r"\bfseries", r"\itshape", r"\ttfamily")
DIVIDER = _TINY_PAGE % ""
PRIMER = _TINY_PAGE % (
    "".join(f"{{{face}{{}}{escape_text(PRELOADED_CHARACTERS)}}}" for face in _FACES)
    + "$0123456789.,-/^{0123456789.,-/}$"
)


@cache
def find_missing_dependency() -> str:
    """Return the first required program or TeX file that is not installed, or ""."""
    for program in REQUIRED_PROGRAMS:
        if not shutil.which(program):
            return program
    result = subprocess.run(
        ["kpsewhich", *REQUIRED_FILES], capture_output=True, text=True, check=False
    )
    return next((file for file in REQUIRED_FILES if file not in result.stdout), "")


def find_missing_glyphs(text: str) -> str:
    """Return the characters of `text` that no installed font has."""
    return "".join(
        character
        for character in strip_invisible("".join(FALLBACK_PATTERN.findall(escape_text(text))))
        if not find_font(character)
    )


def compile_documents(
    entries: Sequence[BatchEntry], template_directory: Path | None
) -> list[CompiledDocument]:
    """Compile `entries` in one XeLaTeX run, and return the pages of each, or raise `BuildError`."""
    with TemporaryDirectory(prefix="drillbook-") as directory_name:
        directory = Path(directory_name)
        fonts = FontDirectory(directory)
        entries = [
            BatchEntry(
                entry.document,
                fonts.add_font_switches(entry.body, get_paper(entry.document).candidate.name),
            )
            for entry in entries
        ]
        batch = build_batch(entries, "latex", template_directory, PRIMER, DIVIDER)
        batch.write(directory / "batch.tex")
        typesetting = _run_program(
            [*TYPESET_COMMAND, "-recorder", "batch.tex"], directory, batch, **TRACE_ENVIRONMENT
        )
        log_path = directory / "batch.log"
        # Checked first, because the log and the output can quote a forbidden file.
        if (log_path.exists() or not typesetting.returncode) and (
            violation := find_read_violation(directory / "batch.tex", typesetting.stderr)
        ):
            raise batch.build_error(violation, None)
        log_text = (
            log_path.read_text("utf-8", "replace") if log_path.exists() else typesetting.stderr
        )
        if missing := re.search(r"Missing character: There is no (.)", log_text):
            raise batch.build_missing_glyph_error(missing[1])
        if typesetting.returncode:
            error = re.search(r"^! (?:LaTeX Error: )?(.*)", log_text, re.MULTILINE)
            line = re.search(r"^l\.(\d+)", log_text, re.MULTILINE)
            raise batch.build_error(error[1] if error else "xelatex failed", line and int(line[1]))
        xdv = (directory / "batch.xdv").read_bytes().lower()
        if any(pattern.search(xdv) for pattern in EXTERNAL_FILE_PATTERNS):
            raise batch.build_error("a template cannot use a file other than the logo", None)
        conversion = _run_program([*CONVERT_COMMAND, "batch.xdv"], directory, batch)
        if conversion.returncode:
            raise batch.build_error(" ".join(conversion.stderr.split())[-200:], None)
        pdf = (directory / "batch.pdf").read_bytes()
    return split_batch(pdf, len(entries))


def _run_program(
    command: list[str], directory: Path, batch: SourceBatch, **environment: str
) -> subprocess.CompletedProcess[str]:
    # TeX may read and write anywhere under TEXMFOUTPUT.
    inherited = {name: value for name, value in os.environ.items() if name != "TEXMFOUTPUT"}
    try:
        return subprocess.run(
            command,
            cwd=directory,
            env=inherited | TEX_ENVIRONMENT | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=batch.timeout_seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise batch.build_timeout_error() from None
