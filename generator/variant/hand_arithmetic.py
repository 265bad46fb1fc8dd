"""Whether a variant can be worked with pen, paper and the printed tables, without a calculator."""

from collections.abc import Iterator
from fractions import Fraction

from drillbook.generator.formula.arithmetic import Rational
from drillbook.generator.formula.arrays import iter_entries
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies
from drillbook.generator.variant.variant import Variant

# A spec offers numbers for work by hand with `settings: {arithmetic: [calculator, by-hand]}`.
ARITHMETIC_SETTING = "arithmetic"
BY_HAND = "by-hand"
MAX_FRACTION_DIGITS = 2
MAX_EXACT_DIGITS = 4
# Multiplying or dividing by one of these, times any power of 10, takes one line.
SHORT_FACTORS = frozenset({*range(13), 15, 25})
LONG_OPERATIONS_PER_MARK = 1
TABLE_SIZE = 100
MAX_TABLE_EXPONENT = 11


def find_calculator_need(variant: Variant) -> str | None:
    """Return the first reason why `variant` needs a calculator, or None."""
    long_operations = set()
    for node in _iter_working(variant):
        if reason := _find_obstacle(node):
            return reason
        if _is_long_operation(node):
            long_operations.add((node.op, frozenset(abs(arg.value) for arg in node.args)))
    if len(long_operations) > LONG_OPERATIONS_PER_MARK * sum(part.marks for part in variant.parts):
        return "it takes more than one long multiplication or division for each mark"
    return None


def _iter_working(variant: Variant) -> Iterator[TracedNumber]:
    """Yield each number in the working of the answers of `variant` and of its decisions."""
    evaluator = variant.exact_evaluator
    results = [
        entry
        for part in variant.parts
        if part.step_reference
        for entry in iter_entries(evaluator.evaluate_reference(part.reference))
    ]
    results += [number for decision in evaluator.decisions for number in decision]
    for result in results:
        if type(result) is TracedNumber:
            yield from iter_dependencies(result)


def _find_obstacle(node: TracedNumber) -> str | None:
    if node.fraction is not None:
        numerator, denominator = _split_fraction(node.fraction)
        if max(numerator, denominator) >= 10**MAX_EXACT_DIGITS:
            return f"an exact value has more than {MAX_EXACT_DIGITS} digits"
        if min(numerator, denominator) >= 10**MAX_FRACTION_DIGITS:
            return f"both terms of a fraction have more than {MAX_FRACTION_DIGITS} digits"
        return None
    if node.op == "^" and not isinstance(node.args[1].fraction, int):
        return "the tables hold no fractional powers"
    # An irrational argument comes from a table itself, and is rounded as the tables say.
    argument = node.args[0].fraction if node.args else None
    if node.op == "exp" and (
        abs(node.args[0].value) >= MAX_TABLE_EXPONENT or (argument or 0) * TABLE_SIZE % 1
    ):
        return "an exponential is not in the tables"
    if (
        node.op in ("log", "ln", "sqrt")
        and argument
        and max(_split_fraction(argument)) >= TABLE_SIZE
    ):
        return f"a {'root' if node.op == 'sqrt' else 'logarithm'} is not in the tables"
    return None


def _is_long_operation(node: TracedNumber) -> bool:
    """Return whether `node` multiplies or divides two numbers that are not `SHORT_FACTORS`."""
    if node.op not in ("*", "/", "^", "+", "-"):
        return False
    first, second = node.args[0], node.args[0 if node.op == "^" else 1]
    (a, b), (c, d) = _split_number(first), _split_number(second)
    if node.op in ("+", "-"):
        factor_pairs = [] if b == d else [(b, d), (a, d), (c, b)]
    elif node.fraction is None:
        factor_pairs = [(max(a, b), max(c, d))]
    else:  # A quotient of exact numbers stays a fraction.
        factor_pairs = [(a, d), (b, c)] if node.op == "/" else [(a, c), (b, d)]
    return any(SHORT_FACTORS.isdisjoint(pair) for pair in factor_pairs)


def _split_number(number: TracedNumber) -> tuple[int, int]:
    """Return `_split_fraction` of `number`. An irrational counts as a three-digit numerator."""
    return (999, 1) if number.fraction is None else _split_fraction(number.fraction)


def _split_fraction(fraction: Rational) -> tuple[int, int]:
    """Return the numerator and denominator of `fraction` without sign or powers of 10.

    A decimal that is no longer than its fraction has the denominator 1, so 0.36 gives (36, 1).
    """
    numerator, denominator = (
        int(str(abs(integer)).rstrip("0") or 0) for integer in fraction.as_integer_ratio()
    )
    scaled = Fraction(numerator * 10**MAX_EXACT_DIGITS, denominator)
    digits = str(scaled.numerator).rstrip("0") or "0"
    if scaled.denominator == 1 and len(digits) <= len(str(max(numerator, denominator))):
        return int(digits), 1
    return numerator, denominator
