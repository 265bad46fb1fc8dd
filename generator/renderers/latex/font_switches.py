"""Font fallback and text direction in LaTeX source, which XeTeX does not handle by itself."""

import re
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
lazy import subprocess

lazy from fontTools.unicodedata import ot_tags_from_script, script

from drillbook.generator.renderers.fonts import (
    BASE_CHARACTERS,
    FALLBACK_PATTERN,
    Font,
    find_font,
    strip_invisible,
    suggest_font_family,
)
from drillbook.generator.renderers.latex.latex_blocks import escape_text

BASE_FONT_FILE = "lmroman10-regular.otf"
_RTL_CHARACTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_RUN_PATTERN = re.compile(f"[{_RTL_CHARACTERS}](?:[ .,\u200c\u200d-]*[{_RTL_CHARACTERS}])*")
# A combining accent must be in the same font as its base letter.
_FALLBACK_RUN_PATTERN = re.compile(
    f"(?:[A-Za-zÀ-ÖØ-öø-žẠ-ỹ](?=[\u0300-\u036f])|[^{BASE_CHARACTERS}\t\r])+"
)


def add_portable_font_switches(source: str) -> str:
    """Return `source` with fallback fonts selected by family name, to compile on any machine.

    A character that no installed font has gets a suggested family, which that machine may have.
    """
    source = _add_font_switches(source, lambda font: font.family)
    missing = {
        character
        for character in strip_invisible("".join(FALLBACK_PATTERN.findall(source)))
        if not find_font(character)
    }
    return source.translate(
        {
            ord(character): rf"\dbfont{{{suggest_font_family(character)}}}{{{character}}}"
            for character in missing
        }
    )


class FontDirectory:
    """The fallback fonts of one LaTeX run, linked into its working directory.

    An embedded font subset contains every character used in it, so a candidate's name in a font
    that the batch shares would leak its letters into every PDF. Each non-ASCII name therefore gets
    separate links to its fonts, which XeTeX treats as separate fonts.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._file_names: dict[tuple[Path, str], str] = {}

    def add_font_switches(self, source: str, candidate_name: str) -> str:
        """Return `source` with fallback fonts selected, and `candidate_name` in separate fonts."""
        if candidate_name.isascii():
            return _add_font_switches(source, self._link_font)
        name_source = _add_font_switches(
            escape_text(candidate_name), lambda font: self._link_font(font, candidate_name)
        )
        base_font = self._link_font(Font("", _find_base_font(), 0), candidate_name)
        pieces = (
            _add_font_switches(piece, self._link_font)
            for piece in source.split(escape_text(candidate_name))
        )
        return rf"\dbfont{{{base_font}:mapping=tex-text}}{{{name_source}}}".join(pieces)

    def _link_font(self, font: Font, owner: str = "") -> str:
        """Link `font` into the directory once per `owner`, and return its XeTeX font specifier."""
        if (font.path, owner) not in self._file_names:
            link = self._directory / f"font{len(self._file_names)}{font.path.suffix}"
            try:
                link.symlink_to(font.path)
            except OSError:  # Symbolic links need a privilege on Windows.
                shutil.copyfile(font.path, link)
            self._file_names[font.path, owner] = link.name
        return f"[./{self._file_names[font.path, owner]}:{font.index}]"


def _add_font_switches(source: str, format_font: Callable[[Font], str]) -> str:
    def apply_font(run: str) -> str:
        if not strip_invisible(run):
            return " " if run.isspace() else ""
        if font := find_font(run):
            return rf"\dbfont{{{format_font(font)}:script={_get_script_tag(run)}}}{{{run}}}"
        # A character that no font has is left as it is, for TeX to report.
        return run if len(run) == 1 else "".join(map(apply_font, run))

    if not FALLBACK_PATTERN.search(source):
        return source
    source = _RTL_RUN_PATTERN.sub(r"\\dbrtl{\g<0>}", source)
    return _FALLBACK_RUN_PATTERN.sub(lambda match: apply_font(match[0]), source)


def _get_script_tag(run: str) -> str:
    tag: str = ot_tags_from_script(script(strip_invisible(run)[0]))[0]
    return tag.strip()


@cache
def _find_base_font() -> Path:
    result = subprocess.run(
        ["kpsewhich", BASE_FONT_FILE], capture_output=True, text=True, check=False
    )
    return Path(result.stdout.strip())
