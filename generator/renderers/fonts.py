"""Lookup of installed fonts for characters that the base typeface lacks."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from msgspec import Struct
lazy import typst
lazy from fontTools.ttLib import TTFont
lazy from fontTools.unicodedata import script, script_name

# The characters in both engines' base typefaces: Latin letters and punctuation.
BASE_CHARACTERS = r"\n -~¡-¬®-ķĹ-ňŊ-ťŨ-žƠơƯưȘ-țẠ-ỹ–—‘’‚“”„†‡•…‰‹›€™"
FALLBACK_PATTERN = re.compile(f"[^{BASE_CHARACTERS}]")
# Serif families that resemble the base typeface are tried first.
PREFERRED_FAMILIES = ("Noto Serif", "Noto Naskh Arabic", "Noto Serif CJK SC", "DejaVu Serif")


class Font(Struct, frozen=True):
    """An installed font. `index` selects a face within a font collection file."""

    family: str
    path: Path
    index: int


def strip_invisible(characters: str) -> str:
    """Return `characters` without spaces, joiners and direction marks, which need no glyph."""
    return "".join(
        character
        for character in characters
        if unicodedata.category(character) not in ("Cf", "Zs", "Cc")
    )


def find_font(characters: str) -> Font | None:
    """Return the first installed font that has all of `characters`, or None."""
    code_points = set(map(ord, strip_invisible(characters)))
    return next(
        (font for font in _list_installed_fonts() if code_points <= _read_code_points(font)), None
    )


def suggest_font_family(character: str) -> str:
    """Return the name of a free font family that is likely to have `character`."""
    name = script_name(script(character))
    if name in ("Han", "Hiragana", "Katakana", "Hangul", "Bopomofo"):
        return "Noto Serif CJK SC"
    if name in ("Common", "Inherited", "Unknown"):
        return "Noto Sans Symbols 2"
    return "Noto Serif" if name in ("Latin", "Greek", "Cyrillic") else f"Noto Sans {name}"


@cache
def _list_installed_fonts() -> tuple[Font, ...]:
    """Return the regular faces in order of preference. Typst knows each system's font paths."""

    def rank_font(font: Font) -> tuple[int, bool, str, str]:
        preference = (
            PREFERRED_FAMILIES.index(font.family)
            if font.family in PREFERRED_FAMILIES
            else len(PREFERRED_FAMILIES)
        )
        return preference, not font.family.startswith("Noto Serif"), font.family, str(font.path)

    fonts = (
        Font(face.family, Path(face.path), face.index)
        for face in typst.Fonts(include_embedded_fonts=False).fonts()
        if face.path and face.style == "normal" and face.weight == 400
        # These have a placeholder glyph for every character, or bitmaps that TeX cannot embed.
        if not re.search("last ?resort|emoji", face.family, re.IGNORECASE)
    )
    return tuple(sorted(fonts, key=rank_font))


@cache
def _read_code_points(font: Font) -> frozenset[int]:
    with TTFont(font.path, fontNumber=font.index, lazy=True) as file:
        # Placeholder glyph names avoid the slow parsing of the real ones.
        file.setGlyphOrder([str(glyph) for glyph in range(file["maxp"].numGlyphs)])
        return frozenset(file.getBestCmap() or ())
