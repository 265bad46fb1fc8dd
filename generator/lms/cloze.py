"""The gaps of Moodle's cloze questions: `{weight:TYPE:=right~%50%wrong#feedback}`."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction
from functools import lru_cache

from drillbook.generator.lms import answers, question_text
from drillbook.generator.lms.answers import ToleranceBand
from drillbook.generator.lms.markup import LmsHtmlRenderer, render_mathjax, render_plain_maths
from drillbook.generator.lms.text_patterns import list_band_patterns, list_order_spellings
from drillbook.generator.spec.model import Trap
from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

IMPRECISE_CREDIT = 0.5
MAX_MARK_DENOMINATOR = 100
MAX_SPACING_COMBINATIONS = 256
# Above this, an inexact answer may be typed with an exponent, which only NUMERICAL reads.
MAX_INEXACT_INTEGER = 999
# The number of text patterns for a band grows with its tolerance.
MAX_TEXT_TOLERANCE = 10
_SPECIAL_PATTERN = re.compile(r"[}~]|(?<!&)#|^[=%]|\\$")
_SPECIAL_IN_TEXT_PATTERN = re.compile(r"[&<>}~#=%\\]")
# The start of a gap or of Moodle's placeholder for one, and the smileys (h), (n), (y) and ( ).
_MOODLE_SYNTAX_PATTERN = re.compile(r"\{(?=\d*:[A-Z]|#\d)|\((?=[hny ]\))")


def escape_outside_gaps(markup: str) -> str:
    """Return `markup` with text that Moodle would read as a gap or a smiley escaped."""
    return _MOODLE_SYNTAX_PATTERN.sub(_to_entity, markup)


def escape_within_gap(markup: str) -> str:
    """Moodle decodes entities once and then drops the backslash of `\\}`, so encode them twice."""
    return _SPECIAL_PATTERN.sub(_to_entity, escape_outside_gaps(markup)).replace("&", "&amp;")


def _to_entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"


def compute_weights(parts: Sequence[Part]) -> list[int]:
    """Return integers proportional to the marks of `parts`. Moodle reads only integer weights."""
    marks = [Fraction(part.marks).limit_denominator(MAX_MARK_DENOMINATOR) for part in parts]
    scale = math.lcm(*(mark.denominator for mark in marks))
    return [int(mark * scale) for mark in marks]


def format_gap(variant: Variant, part: Part, weight: int) -> str:
    """Return the cloze gap for `part`, with all its right and recognised wrong answers."""
    field_type = answers.get_field_type(part)
    if field_type == "short_text":
        gap_type, alternatives = "SHORTANSWER", _iter_order_alternatives(variant, part)
    elif field_type == "choice":
        gap_type, alternatives = "MULTICHOICE_V", _iter_choice_alternatives(variant, part)
    elif _needs_text_comparison(variant, part):
        gap_type, alternatives = "SHORTANSWER", _list_integer_alternatives(variant, part)
    else:
        gap_type, alternatives = "NUMERICAL", _iter_numerical_alternatives(variant, part)
    return f"{{{weight}:{gap_type}:{'~'.join(alternatives)}}}"


def _iter_numerical_alternatives(variant: Variant, part: Part) -> Iterator[str]:
    """Yield the NUMERICAL alternatives, right ones first, since Moodle takes the first match."""
    accepted_ranges = variant.list_accepted_ranges(part)
    accepted_range = accepted_ranges[0]
    display_figures = 12 if accepted_range.is_strict else accepted_range.significant_figures + 2
    for band in (
        band for right_range in accepted_ranges for band in answers.list_right_bands(right_range)
    ):
        yield _format_alternative(1, _format_band(band, display_figures))
    for band, traps in answers.list_trap_bands(variant, part):
        yield _format_alternative(
            answers.compute_trap_credit(traps), _format_band(band, display_figures), traps
        )
    for value in _list_coarse_values(accepted_ranges):
        alternative = _format_alternative(
            IMPRECISE_CREDIT, _format_band(ToleranceBand(value), display_figures)
        )
        yield alternative + _format_precision_hint(accepted_range)


def _list_coarse_values(accepted_ranges: Sequence[AcceptedRange]) -> list[float]:
    return sorted(
        {
            value
            for accepted_range in accepted_ranges
            for value in answers.find_coarse_values(accepted_range)
        }
    )


def _is_small_integer(accepted_range: AcceptedRange) -> bool:
    """Return whether the value is a non-zero integer whose range can be listed as text."""
    integer = round(accepted_range.value)
    is_integer = bool(integer) and math.isclose(accepted_range.value, integer)
    return is_integer and (accepted_range.is_strict or abs(integer) <= MAX_INEXACT_INTEGER)


def _needs_text_comparison(variant: Variant, part: Part) -> bool:
    """Return whether the answer is an integer, such as the 6 that NUMERICAL reads from `6/7`."""
    accepted_ranges = variant.list_accepted_ranges(part)
    if not any(map(_is_small_integer, accepted_ranges)):
        return False
    credited_bands = [
        *(
            band
            for accepted_range in accepted_ranges
            for band in answers.list_right_bands(accepted_range)
        ),
        *(
            band
            for band, traps in answers.list_trap_bands(variant, part)
            if answers.compute_trap_credit(traps)
        ),
    ]
    return all(band.tolerance <= MAX_TEXT_TOLERANCE for band in credited_bands)


def _list_integer_alternatives(variant: Variant, part: Part) -> Iterator[str]:
    """Yield the numeric alternatives as text patterns. Moodle shows the first as the answer."""
    accepted_ranges = variant.list_accepted_ranges(part)
    accepted_range = accepted_ranges[0]
    integers = [
        round(right_range.value)
        for right_range in accepted_ranges
        if _is_small_integer(right_range)
    ]
    bands = (
        *map(ToleranceBand, integers),
        *(
            band
            for right_range in accepted_ranges
            for band in answers.list_right_bands(right_range)
        ),
    )
    patterns = [pattern for band in bands for pattern in list_band_patterns(band)]
    for pattern in dict.fromkeys((*patterns, *(f"{integer:+}" for integer in integers))):
        yield _format_alternative(1, pattern)
    trap_values = [value for _, value in answers.list_trap_values(variant, part)]
    for band, traps in answers.list_trap_bands(variant, part):
        credit = answers.compute_trap_credit(traps)
        # Each alternative repeats the feedback, so only the likeliest spellings carry it.
        common_patterns = (
            pattern
            for value in trap_values
            if band.contains(value)
            for pattern in _list_rounded_patterns(value, accepted_range.significant_figures)
        )
        for pattern in dict.fromkeys(common_patterns):
            yield _format_alternative(credit, pattern, traps)
        for pattern in list_band_patterns(band) if credit else ():
            yield _format_alternative(credit, pattern)
    for value in _list_coarse_values(accepted_ranges):
        yield _format_alternative(IMPRECISE_CREDIT, f"{value:.12g}") + _format_precision_hint(
            accepted_range
        )


def _list_rounded_patterns(value: float, significant_figures: int) -> list[str]:
    """Return patterns for `value` rounded to at least `significant_figures`."""
    if value == int(value):
        return [str(int(value)), f"{int(value)}.0"]
    exact = Decimal(repr(value))
    places = max(1, significant_figures - 1 - exact.adjusted())
    truncated = exact.quantize(Decimal(1).scaleb(-places), ROUND_DOWN)
    return [f"{truncated:f}*", f"{Decimal(f'{value:.{significant_figures}g}'):f}"]


def _format_precision_hint(accepted_range: AcceptedRange) -> str:
    return f"#Give at least {accepted_range.significant_figures} significant figures."


def _format_band(band: ToleranceBand, significant_figures: int) -> str:
    """Return `band` as `value:tolerance`, widened to allow for rounding the displayed value."""
    if isinstance(band.value, int):
        return f"{band.value}:{band.tolerance:.12g}"
    center = f"{band.value:.{significant_figures}g}"
    tolerance = band.tolerance and band.tolerance + abs(float(center) - band.value)
    # The factor compensates for rounding the tolerance itself.
    return f"{center}:{tolerance * (1 + 10.0 ** (1 - significant_figures)):.{significant_figures}g}"


def _iter_choice_alternatives(variant: Variant, part: Part) -> Iterator[str]:
    for option in answers.list_quiz_options(variant, part):
        markup = escape_within_gap(LmsHtmlRenderer(render_mathjax).render_line(option.line))
        yield _format_alternative(option.credit, markup, option.traps)


def _iter_order_alternatives(variant: Variant, part: Part) -> Iterator[str]:
    def escape_pattern(text: str) -> str:
        return _SPECIAL_IN_TEXT_PATTERN.sub(_to_entity, text.replace("*", r"\*"))

    for order in variant.list_right_answers(part):
        for text in list_order_spellings(order, MAX_SPACING_COMBINATIONS):
            yield _format_alternative(1, escape_pattern(text))
    for order, traps in answers.find_wrong_orders(variant, part).items():
        credit, uniform_spellings = (
            answers.compute_trap_credit(traps),
            answers.list_uniform_spellings(order),
        )
        # Each alternative repeats the feedback, so only the uniform spellings carry it.
        for text in (
            list_order_spellings(order, MAX_SPACING_COMBINATIONS) if credit else uniform_spellings
        ):
            yield _format_alternative(
                credit, escape_pattern(text), traps if text in uniform_spellings else ()
            )


def _format_alternative(credit: float, answer: str, traps: tuple[Trap, ...] = ()) -> str:
    # Older releases of Moodle read only whole percentages.
    prefix = "=" if credit == 1 else f"%{round(100 * credit)}%"
    return (
        prefix
        + answer
        + (f"#{_render_feedback(question_text.get_trap_texts(traps))}" if traps else "")
    )


@lru_cache(maxsize=1024)
def _render_feedback(trap_texts: tuple[question_text.TrapText, ...]) -> str:
    """Return feedback with plain-text maths, because MathJax does not run in Moodle's pop-up."""
    return escape_within_gap(
        LmsHtmlRenderer(render_plain_maths).render_blocks(question_text.build_diagnosis(trap_texts))
    ).replace("\n", "")
