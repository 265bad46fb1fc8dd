"""Parse a numeric answer: split it into calculations, check consistency and return the last."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers import ambiguity as lookalikes
from drillbook.grader.answers import annotations
from drillbook.grader.answers.consistency import get_literal, is_consistent
from drillbook.grader.answers.errors import (
    AnswerSyntaxError,
    build_ambiguity_error,
    build_hedge_error,
    build_unreadable_error,
    quote_excerpt,
)
from drillbook.grader.answers.expression import Term, apply_operation, parse_number, to_float
from drillbook.grader.answers.expression_format import format_term, format_term_with_value, to_sympy
from drillbook.grader.answers.grammar import Ambiguity, parse_interpretations
from drillbook.grader.answers.normalize import normalize_text
from drillbook.grader.answers.number_words import convert_number_words, convert_operator_words
from drillbook.grader.answers.units import convert_mixed_numbers, strip_unit_symbols

# Most answers are a bare decimal or fraction, which needs no normalization.
_DECIMAL = r"[0-9]{0,20}\.?[0-9]{1,20}"
# In much of Europe a colon is a division sign. A stated result rules out odds.
_COLON_DIVISION = re.compile(r"^([0-9.,]+) ?: ?([0-9.,]+)(?= ?[=≈] ?[0-9.,]+ ?%?$)")
_COUNT_WITH_UNIT = re.compile(r"[0-9] (?:parameter|weight|model|example|row|document|token|word)s$")
# A comma after a lone zero cannot separate thousands.
_BARE_NUMBER = re.compile(rf" ?(-?)({_DECIMAL}|0,[0-9]{{1,20}}$)(?:/({_DECIMAL})|(%))? ?")
_BARE_EQUATION = re.compile(r"(-?[0-9]{1,20}/[1-9][0-9]{0,19}) ?[=≈] ?(-?[0-9]{1,20}\.[0-9]{1,20})")
_POWER_OF_TEN = re.compile(r"10 ?(?:\^|\*\*) ?[({]?(-[0-9]+)[)}]?")
_RESTATEMENT_MARKER = re.compile(r"(?:[=≈~]|or\b|i\.?e\b[.,]*|that is\b|from\b) ?")


@dataclass(frozen=True)
class Reading:
    """The value of a numeric answer, and the form in which it was written."""

    number: float
    figures: int | None
    """Significant figures as written, or None for a fraction or an expression."""
    evaluated: bool
    """Whether this is one number or one fraction, with no arithmetic left undone."""
    percent: bool
    shown: str
    """The interpretation, for the student to check: '12/17 ≈ 0.7059'."""
    _term: Term = field(repr=False, compare=False)

    @cached_property
    def value(self) -> Any:
        """The exact value, as a sympy number."""
        return to_sympy(self._term)


class _Calculation(NamedTuple):
    """One calculation in an answer, with a term for each of its interpretations."""

    text: str
    terms: list[Term]
    ambiguity: Ambiguity | None
    connectors: frozenset[str] = frozenset()


def read_answer(text: str, *, count: bool = False) -> Reading:
    """Parse `text` as one number, or raise `UnreadableAnswer` with the cause.

    If `count` is true, the answer is a count, so the comma of 1,023 separates thousands.
    """
    if term := _parse_bare_number(text) or _parse_bare_equation(text):
        return _build_reading(term)
    text = _COLON_DIVISION.sub(r"\1/\2", strip_unit_symbols(normalize_text(text)).lower())
    lookalikes.reject_spreadsheet_value_or_ratio(text.strip("'\""))
    lookalikes.reject_answer_pair(text)
    stripped = convert_mixed_numbers(annotations.strip_annotations(text))
    *working, final = _parse_calculations(convert_number_words(stripped))
    lookalikes.reject_ambiguous_notation(final.text)
    if final.ambiguity and working and final.ambiguity is Ambiguity.COMMA:
        # In 19/12 = 1,583 the working shows what the comma means.
        consistent_terms = [term for term in final.terms if _can_evaluate_to(working[-1], term)]
        final = (
            _Calculation(final.text, consistent_terms, None)
            if len(consistent_terms) == 1
            else final
        )
    if final.ambiguity is Ambiguity.COMMA and (count or _COUNT_WITH_UNIT.search(text)):
        final = _parse_segment(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", final.text))
    if final.ambiguity:
        raise build_ambiguity_error(final.ambiguity.value)
    _check_working(working, final)
    return _build_reading(final.terms[0])


def _parse_bare_number(text: str) -> Term | None:
    """Return `text` as a decimal, a percentage or a fraction, or None if it is anything more."""
    if not (match := _BARE_NUMBER.fullmatch(text)):
        return None
    sign, digits, denominator, percent = match.groups()
    term = parse_number(digits.replace(",", "."))
    term = apply_operation("%", term) if percent else term
    term = apply_operation("neg", term) if sign else term
    return apply_operation("/", term, parse_number(denominator)) if denominator else term


def _parse_bare_equation(text: str) -> Term | None:
    """Return the result of a consistent `12/17 = 0.706`, or None for any other `text`."""
    if not (match := _BARE_EQUATION.fullmatch(text)):
        return None
    fraction, result = map(_parse_bare_number, match.groups())
    return result if fraction and result and is_consistent(fraction, result) else None


def _build_reading(term: Term) -> Reading:
    if term.op == "number":
        return Reading(to_float(term.value), term.significant_figures, True, False, term.text, term)
    return Reading(
        number=to_float(term.value),
        figures=_count_significant_figures(term) or None,
        evaluated=_classify_form(term) != "expression",
        percent=_strip_sign(term).op == "%",
        shown=format_term_with_value(term),
        _term=term,
    )


def _strip_sign(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def _classify_form(term: Term) -> str:
    if get_literal(term):
        return "percentage" if _strip_sign(term).op == "%" else "decimal"
    term = _strip_sign(term)
    term = term.args[0] if term.op == "%" else term
    return "fraction" if term.op == "/" and all(map(get_literal, term.args)) else "expression"


def _parse_calculations(text: str) -> list[_Calculation]:
    """Return the calculations in `text`. Labels and remarks are validated and omitted."""
    if text.endswith(("=", "≈", "→")):
        raise build_unreadable_error("The working stops before its result.")
    if re.search(r"[<>!/]=(?![^()]*\))", re.sub(r"(?<=[0-9)])!=", "=", text)):
        raise build_hedge_error("This is a bound or a denial.")
    segments = annotations.split_at_connectors(text)
    calculations: list[_Calculation] = []
    connectors: frozenset[str] = frozenset()
    has_percent_label = False
    for index, segment in enumerate(segments):
        connectors |= segment.connectors
        is_last = index == len(segments) - 1
        precedes_equals = not is_last and "equals" in segments[index + 1].connectors
        if precedes_equals and segment.text in ("e", "pi", "π"):
            continue
        try:
            calculations.append(_parse_segment(segment.text)._replace(connectors=connectors))
            connectors = frozenset()
        except AnswerSyntaxError:
            if precedes_equals and annotations.is_label(segment.text):
                has_percent_label = has_percent_label or bool(
                    re.search(r"\(%\)|in %|percent", segment.text)
                )
                continue
            if len(segments) > 1 and annotations.is_remark(segment.text):
                continue
            annotations.reject_if_hedged(segment.text)
            lookalikes.reject_ambiguous_notation(segment.text)
            lookalikes.reject_two_numbers(segment.text)
            raise
    if "choice" in connectors or (calculations and "choice" in calculations[0].connectors):
        raise build_hedge_error("This offers an alternative.")
    if not calculations:
        raise build_unreadable_error("There is no number here. Give a numeric answer.")
    if has_percent_label and _strip_sign(calculations[-1].terms[0]).op != "%":
        raise build_ambiguity_error(
            "The label speaks of a percentage, but the number has no % sign. Add one."
        )
    return calculations


def _parse_segment(text: str) -> _Calculation:
    if re.search("[a-z]{2}", text):
        text = convert_operator_words(text)
    text = annotations.strip_surrounding_words(text)
    if (bracket_split := annotations.split_trailing_bracket(text)) and (
        restatement := _parse_restatement(*bracket_split)
    ):
        return restatement
    return _parse_calculation(text)


def _parse_calculation(text: str) -> _Calculation:
    if power := _POWER_OF_TEN.fullmatch(text):
        return _Calculation(text, [parse_number("1", int(power[1]))], None)
    return _Calculation(text, *parse_interpretations(text))


def _parse_restatement(head: str, bracket: str) -> _Calculation | None:
    """Parse '0.012 (3/250)' as one number given twice, or return None if it is not that."""
    marker = _RESTATEMENT_MARKER.match(bracket)
    segments = re.split("[=≈]", bracket[marker.end() if marker else 0 :])
    try:
        first, *others = (
            _parse_calculation(annotations.strip_surrounding_words(text))
            for text in (head, *segments)
        )
    except AnswerSyntaxError:
        return None
    if first.ambiguity or (not marker and head[0] in "([" and head[-1] in ")]"):
        return None
    term, other = first.terms[0], others[0].terms[0]
    is_equal = all(_can_evaluate_to(calculation, term) for calculation in others)
    if bracket.startswith("or ") and (not is_equal or _is_distinct_answer(term, other)):
        raise build_hedge_error("This offers an alternative.")
    if is_equal and (marker or _is_restatement(term, other)):
        return first
    is_factor = _classify_form(term) == "expression" or (
        term.is_integer_literal and other.op in ("+", "-")
    )
    if is_factor and not marker:
        return None
    raise build_ambiguity_error(
        f"The {quote_excerpt(bracket)} in brackets could be a factor or a second answer. "
        "Use '*' to multiply, or give one number."
    )


def _is_restatement(first: Term, second: Term) -> bool:
    """Return whether two consistent terms are one number in two forms, and not two factors."""
    if _classify_form(first) != _classify_form(second):
        return True
    if first.value == second.value:
        return format_term(first) != format_term(second)
    return 1 < _count_significant_figures(first) != _count_significant_figures(second) > 1


def _is_distinct_answer(first: Term, second: Term) -> bool:
    """Return whether the terms are two answers: '0.7 or 0.71' is, '12/17 or 0.71' is not."""
    return _classify_form(first) == _classify_form(second) and first.value != second.value


def _count_significant_figures(term: Term) -> int:
    literal = get_literal(term)
    return (literal.significant_figures or 0) if literal else 0


def _can_evaluate_to(calculation: _Calculation, result: Term) -> bool:
    """Return whether some interpretation of `calculation` is consistent with `result`."""
    for term in calculation.terms:
        # 12/17 × 100 = 70.6% is informal but unambiguous.
        converts_to_percent = (
            _strip_sign(result).op == "%" and "100" in calculation.text and term.op in ("*", "/")
        )
        if is_consistent(term, result) or (
            converts_to_percent and is_consistent(apply_operation("%", term), result)
        ):
            return True
    return False


def _check_working(working: list[_Calculation], final: _Calculation) -> None:
    """Raise `UnreadableAnswer` unless each calculation in `working` is consistent with `final`."""
    result, successor = final.terms[0], final
    for calculation in reversed(working):
        is_equal = _can_evaluate_to(calculation, result) or (
            # Double rounding accumulates error: 0.6449 = 0.645 = 0.65.
            _count_significant_figures(successor.terms[0]) > _count_significant_figures(result) > 0
            and _can_evaluate_to(calculation, successor.terms[0])
        )
        if successor.connectors - {"equals"} and not (
            "equals" in successor.connectors and is_equal
        ):
            if not is_equal or _is_distinct_answer(calculation.terms[0], successor.terms[0]):
                raise build_hedge_error("This gives more than one number.")
        elif not is_equal:
            raise UnreadableAnswer(
                "inconsistent-chain",
                f"The working contradicts itself: {quote_excerpt(calculation.text)} is not equal "
                f"to {quote_excerpt(final.text)}. Correct it, or give just your final answer.",
            )
        successor = calculation
