"""Validation of LaTeX maths, and its conversion to the MathML that the renderers start from."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from operator import add
lazy from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from drillbook.common.errors import SpecError
from drillbook.generator.content.blocks import Equation
from drillbook.generator.content.sanitize import sanitize_text

FRAGMENT_CACHE_SIZE = 8192
MAX_MATHS_LENGTH = 20_000
MAX_MATHS_DEPTH = 60
_TOO_DEEP_MESSAGE = f"It is nested more than {MAX_MATHS_DEPTH} deep."
_MIN_DEPTH_CHECK_LENGTH = 800
_MAX_QUOTED_LENGTH = 120

_CONVERTER = LatexToMathML(fancy_error=False)
_COMMAND_PATTERN = re.compile(r"\\(?:([A-Za-z]+)|.)", re.DOTALL)
# math-core accepts these, but in real LaTeX their effects would outlast the formula.
_FORBIDDEN_COMMAND_PATTERN = re.compile(
    r"[gex]?def|(future)?let|global|(re)?new[a-z]+|provide[a-z]+|Declare\w+|(end)?csname"
    r"|expandafter|catcode|(begin|end|b|e)group|label|(eq)?ref|tag"
)
_DISPLAY_ENVIRONMENT_PATTERN = re.compile(
    r"\\begin\s*\{(align|alignat|equation|gather|multline|eqnarray)\*?\}"
)
_TEX_NESTING_PATTERN = re.compile(r"(\{|\\left\b|\\begin\b)|(\}|\\right\b|\\end\b)|\\.")
_XML_NESTING_PATTERN = re.compile(r"(<m[^>]*(?<!/)>)|(</m)")
# A digit directly after ^ or _ is a whole argument, so it stays part of the shape.
_NUMBER_PATTERN = re.compile(r"(?<![\w.^\\])([0-9]+(?:\.[0-9]+)?)")
_SENTINEL_PREFIX = "7305918264"
_SENTINEL_PATTERN = re.compile(_SENTINEL_PREFIX + "([0-9]{3})")
_MTEXT_PATTERN = re.compile("<mtext>.*?</mtext>")
# math-core writes \textasciitilde and \textasciicircum as accents.
_ASCII_ACCENTS = str.maketrans("˜ˆ", "~^")
_SPECIAL_PATTERN = re.compile(r"([_&%$#{}])")
_TEXT_COMMANDS = str.maketrans(
    {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def validate_maths(tex: str) -> None:
    """Raise `SpecError` unless every renderer can display `tex`."""
    to_mathml(tex, False)


@lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
def to_tex_text(label: str) -> str:
    """Return LaTeX maths that displays `label` literally, as upright text."""
    # MathJax, which learning platforms use, accepts escapes such as `\_` only outside `\text`.
    runs = [
        "\\" + run if _SPECIAL_PATTERN.fullmatch(run) else rf"\text{{{_escape_text_run(run)}}}"
        for run in _SPECIAL_PATTERN.split(sanitize_text(label))
        if run
    ]
    return runs[0] if len(runs) == 1 else "{" + "".join(runs) + "}"


def _escape_text_run(run: str) -> str:
    return re.sub("-(?=-)", "-{}", run.translate(_TEXT_COMMANDS))


def iter_pieces(equation: Equation) -> Iterator[str]:
    """Yield each piece of `equation` as standalone LaTeX.

    A `{}` prefix keeps a leading sign spaced as a binary operator.
    """
    for index, piece in enumerate(equation.pieces):
        yield "{}" + piece if index else piece


def cache_by_shape(convert: Callable[[str, bool], str]) -> Callable[[str, bool], str]:
    """Return `convert`, run once for all formulas that differ only in their numbers.

    `convert` takes LaTeX and whether it is display maths. It must copy each `<mn>` verbatim.
    """

    @lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
    def build_format_string(literals: tuple[str, ...], display: bool) -> str:
        """Return the output with a field for each number, or "" if one is not a plain operand."""
        sentinels = [f"{_SENTINEL_PREFIX}{index:03}" for index in range(len(literals) - 1)]
        if _SENTINEL_PREFIX in "".join(literals):
            return ""
        tex = "".join(map(add, literals, [*sentinels, ""], strict=True))
        try:
            markup = _convert_to_mathml(tex, display)
        except SpecError:
            return ""
        if not all(f"<mn>{sentinel}</mn>" in markup for sentinel in sentinels):
            return ""
        escaped = convert(tex, display).replace("{", "{{").replace("}", "}}")
        return _SENTINEL_PATTERN.sub(lambda match: f"{{{int(match[1])}}}", escaped)

    @lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
    def convert_cached(tex: str, display: bool) -> str:
        segments = _NUMBER_PATTERN.split(tex) if len(tex) < _MIN_DEPTH_CHECK_LENGTH else []
        if len(segments) > 1 and (template := build_format_string(tuple(segments[::2]), display)):
            return template.format(*segments[1::2])
        return convert(tex, display)

    return convert_cached


def _convert_to_mathml(tex: str, display: bool) -> str:
    """Return `tex` as an inline `<math>` element, in display size if `display`.

    Raises `SpecError` if `tex` is invalid or uses a forbidden command.
    """
    if reason := _find_rejection_reason(tex):
        raise _build_error(tex, reason)
    try:
        markup = _CONVERTER.convert_with_local_state(sanitize_text(tex), displaystyle=display)
    except LatexError as error:
        raise _build_error(tex, re.sub(r"^[\d:. ]+", "", str(error))) from None
    if _is_too_deep(markup, _XML_NESTING_PATTERN):
        raise _build_error(tex, _TOO_DEEP_MESSAGE)
    if "textascii" in tex:
        markup = _MTEXT_PATTERN.sub(lambda match: match[0].translate(_ASCII_ACCENTS), markup)
    markup = markup.replace("&ApplyFunction;", "\u2061")
    # Chromium draws a combining arrow off-centre.
    markup = markup.replace('<mo stretchy="false">\u20d7<', '<mo stretchy="false">→<')
    return markup.replace('<math display="block">', '<math displaystyle="true">')


to_mathml = cache_by_shape(_convert_to_mathml)


def parse_maths(tex: str, display: bool) -> Element:
    """Return the result of `to_mathml` as an element tree."""
    return fromstring(to_mathml(tex, display))


def _find_rejection_reason(tex: str) -> str:
    """Return why `tex` is unsafe to pass to LaTeX, even if it parses, or "" if it is safe."""
    if len(tex) > MAX_MATHS_LENGTH:
        return f"It has {len(tex):,} characters, longer than the limit of {MAX_MATHS_LENGTH:,}."
    if "%" in tex and "%" in _COMMAND_PATTERN.sub("", tex):
        return r"Write \% for a per cent sign."
    sanitized = sanitize_text(tex)
    if "^^" in sanitized:
        return "It has two ^ in a row."
    for name in _COMMAND_PATTERN.findall(sanitized):
        if name and (reason := _check_command(name)):
            return reason
    if r"\begin" in tex and (match := _DISPLAY_ENVIRONMENT_PATTERN.search(tex)):
        return f"Use aligned in place of {match[1]}."
    if r"\begin" not in tex and r"\substack" not in tex and "\\\\" in tex:
        return r"\\ can end a line only in a matrix, cases or aligned."
    return _TOO_DEEP_MESSAGE if _is_too_deep(tex, _TEX_NESTING_PATTERN) else ""


def _is_too_deep(source: str, nesting_pattern: re.Pattern[str]) -> bool:
    """Return whether `source` nests deeper than MAX_MATHS_DEPTH.

    Group 1 of `nesting_pattern` matches the start of a level, and group 2 its end.
    """
    if len(source) < _MIN_DEPTH_CHECK_LENGTH:
        return False
    depth_changes = (
        bool(opening) - bool(closing) for opening, closing in nesting_pattern.findall(source)
    )
    return any(depth > MAX_MATHS_DEPTH for depth in accumulate(depth_changes))


@lru_cache(maxsize=1024)
def _check_command(name: str) -> str:
    """Return why the command `name` is rejected, or "" if it is allowed.

    Each command is parsed alone, because math-core skips some arguments without parsing them.
    """
    if _FORBIDDEN_COMMAND_PATTERN.fullmatch(name):
        return rf"\{name} is not allowed: write the formula out in full."
    try:
        _CONVERTER.convert_with_local_state("\\" + name, displaystyle=False)
    except LatexError as error:
        if "Unknown command" in str(error):
            return rf"\{name} is not a known maths command."
    return ""


def _build_error(tex: str, reason: str) -> SpecError:
    excerpt = sanitize_text(tex[:_MAX_QUOTED_LENGTH]) + (
        "…" if len(tex) > _MAX_QUOTED_LENGTH else ""
    )
    return SpecError(f"The maths ${excerpt}$ cannot be read.", remedy=reason)
