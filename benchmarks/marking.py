"""Simulated students against the marker, problem by problem.

    python benchmarks/marking.py [--variants N] [--seed TEXT] [WHAT...]

The students redo each calculation with their own rounding strategy and type the result in their
own style. They share the problem's formulas with the marker, but no range or evidence code.
"""

import argparse
import math
import operator
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context
from functools import partial
from heapq import nlargest
from itertools import chain, product
from random import Random

from drillbook.common.workers import map_in_processes
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies, unwrap_step_result
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.evaluator import Evaluator
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.marks import mark_variant

type OperandPath = tuple[tuple[int, ...], TracedNumber]

OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "^": operator.pow, "neg": operator.neg, "abs": abs, "log": math.log, "ln": math.log,
    "exp": math.exp, "sqrt": math.sqrt, "step": lambda x: x,
    "max": lambda selected, *_: selected, "min": lambda selected, *_: selected,
    "sin": math.sin, "cos": math.cos, "tan": math.tan, "atan": math.atan, "tanh": math.tanh,
    "choose": lambda n, k: math.comb(int(n), int(k)),
    "factorial": lambda n: math.factorial(int(n)),
}  # fmt: skip
# Each strategy returns the significant figures kept for a node, or None for full precision.
ROUNDING_STRATEGIES: tuple[Callable[[TracedNumber, Random], int | None], ...] = (
    lambda node, random: None,
    lambda node, random: 3,
    lambda node, random: 4,
    lambda node, random: 3 if node.op == "step" else None,
    lambda node, random: 3 if node.op in ("/", "log", "ln", "exp", "sqrt") else None,
    lambda node, random: random.choice((3, 3, 4, None)),
)
# For each metric: the counter that is its denominator, and its minimum and maximum.
GOALS = {
    "honest accepted": ("honest", 0.999, 1.0),
    "traps named": ("traps", 0.99, 1.0),
    "guesses named": ("guesses", 0.0, 0.03),
    "guesses marked": ("guesses", 0.0, 0.02),
    "0 or 1 followed": ("lazy", 0.0, 0.0),
    "slips followed": ("slips", 0.9, 1.0),
    "slips zeroed": ("slips", 0.0, 0.0),
    "charged once": ("charged traps", 1.0, 1.0),
}
# This goal is for the bank as a whole: a problem with two parts offers little evidence.
BANK_WIDE_METRICS = ("slips followed",)
SLIP_KINDS = ("miscount", "dropped factor", "miscopied digit")
MAX_SLIP_ATTEMPT_COUNT = 12
WORST_CASE_COUNT = 5
GUESSER_COUNT = 3


def simulate_hand_calculation(
    variant: Variant, random: Random, trap_id: str | None, strategy_index: int
) -> dict[str, str]:
    """Return raw answers by part letter, with rounded intermediate values and `trap_id` applied."""
    raw_answers = generate_answers(variant, trap_id)
    evaluator: Evaluator | None = None
    if trap_id in variant.trap_evaluators:
        evaluator = variant.exact_evaluator.copy_with_overrides([variant.spec.traps[trap_id]])
    rounding_mode = random.choice((ROUND_HALF_UP, ROUND_HALF_EVEN))
    rounded_values: dict[int, float] = {}
    for part in variant.parts:
        if part.kind != "number" or not raw_answers[part.letter]:
            continue
        number = variant.get_number(part, evaluator)
        try:
            for node in iter_dependencies(number):
                if id(node) not in rounded_values:
                    inputs = [rounded_values[id(arg)] for arg in node.args]
                    value = OPERATIONS[node.op](*inputs) if inputs else node.value
                    significant_figures = (
                        None
                        if isinstance(value, int)
                        else ROUNDING_STRATEGIES[strategy_index](node, random)
                    )
                    rounded = Context(significant_figures or 12, rounding_mode).create_decimal(
                        f"{value:.13g}"
                    )
                    rounded_values[id(node)] = (
                        value if significant_figures is None else float(rounded)
                    )
        except ArithmeticError, ValueError:
            continue
        value = float(f"{rounded_values[id(number)]:.12g}") if number.value else 0
        styles = [f"{value:#.3g}", f"{value:.4g}", f"{value:.2e}", f"≈ {value:.3g}"]
        if 0.01 < value < 1:
            styles += [f"{value * 100:.3g}%", f"{value:#.3g}".replace(".", ",")]
        if (
            strategy_index == 0
            and number.fraction is not None
            and number.fraction.denominator < 10**9
        ):
            styles.append(str(number.fraction))
        raw_answers[part.letter] = random.choice(styles)
    return raw_answers


def generate_guesses(variant: Variant, random: Random) -> dict[str, str]:
    """Return three random digits for each numeric part, with the answer's sign and magnitude.

    An answer below 1 gets a guess from 0.1 to 0.999.
    """
    raw_answers = {}
    for part in variant.parts:
        if part.is_numeric:
            value = variant.get_number(part).value
            scale = 10 ** (math.floor(math.log10(abs(value))) + 1) if abs(value) >= 1 else 1
            digits = random.randint(100, 999) / 1000
            raw_answers[part.letter] = f"{math.copysign(digits * scale, value):#.3g}"
    return raw_answers


def list_operand_paths(node: TracedNumber, path: tuple[int, ...] = ()) -> list[OperandPath]:
    """Return each node of one line of working with its path. An earlier step is a leaf."""
    args = () if node.op == "step" else node.args
    children = (list_operand_paths(arg, (*path, index)) for index, arg in enumerate(args))
    return [(path, node), *chain.from_iterable(children)]


def recompute_line(node: TracedNumber, path: tuple[int, ...], replacement: float) -> float:
    """Return the value of `node` with the operand at `path` set to `replacement`."""
    if not path:
        return replacement
    operands = [arg.value for arg in node.args]
    operands[path[0]] = recompute_line(node.args[path[0]], path[1:], replacement)
    return OPERATIONS[node.op](*operands)


def simulate_slip(line: TracedNumber, kind: str, random: Random) -> float | None:
    """Return the result of `line` after one slip of `kind`, or None if it allows no such slip."""
    candidates: list[tuple[tuple[int, ...], float]] = []
    for path, node in list_operand_paths(line):
        is_leaf = node.op == "step" or not node.args
        if kind == "miscount" and is_leaf and isinstance(node.value, int):
            candidates.append((path, node.value + random.choice((-1, 1, -1, 1, -2, 2))))
        elif kind == "dropped factor" and node.op in ("*", "/"):
            candidates.append(((*path, random.randrange(2) if node.op == "*" else 1), 1))
        elif kind == "miscopied digit" and (is_leaf or not path):
            text = f"{node.value:.3g}"
            if matches := list(re.finditer("[1-9]", text.partition("e")[0])):
                match = random.choice(matches)
                digit = random.choice("123456789".replace(match[0], ""))
                text = text[: match.start()] + digit + text[match.end() :]
                candidates.append((path, int(text) if text.isdigit() else float(text)))
    try:
        value = recompute_line(line, *random.choice(candidates)) if candidates else None
    except ArithmeticError, ValueError:
        return None
    return value if isinstance(value, int | float) else None


def simulate_slipping_student(
    variant: Variant, kind: str, random: Random, is_hidden: bool = False
) -> tuple[dict[str, str], list[str]] | None:
    """Return raw answers after one slip in a random step, and the letters that carry it on.

    A part carries the slip on if it is wrong, yet is what the student's earlier answers give, and
    one of those shows the slip. If `is_hidden`, the slip must also spoil a later part through a
    step that no part asks for, and the letters are those of all wrong parts. The result is None
    if no part qualifies.
    """
    exact = variant.exact_evaluator
    parts = [part for part in variant.parts if part.step_reference]
    references = list(
        dict.fromkeys(
            step_reference
            for part in parts[:-1]
            for step_reference in exact.list_dependencies(part.reference)
        )
    )
    lines = {
        step_reference: exact.evaluate_reference(step_reference) for step_reference in references
    }
    numbers = [
        (step_reference, line)
        for step_reference, line in lines.items()
        if isinstance(line, TracedNumber)
    ]
    if not numbers:
        return None
    reference, line = random.choice(numbers)
    value = simulate_slip(unwrap_step_result(line), kind, random)
    if value is None:
        return None
    evaluator = variant.float_evaluator.copy_with_overrides((), {reference: value})
    right_answers = generate_answers(variant)
    raw_answers, carried_letters, wrong_letters = dict(right_answers), [], []
    earlier_values = {}
    for part in parts:
        if not evaluator.is_affected(part.reference.step):
            continue
        answer = variant.evaluate_part(part, evaluator)
        if answer is None:
            return None
        followed = variant.float_evaluator.copy_with_overrides((), earlier_values)
        if not variant.is_right(part, answer):
            wrong_letters.append(part.letter)
            if raw_answers != right_answers and variant.evaluate_part(part, followed) == answer:
                carried_letters.append(part.letter)
        raw_answers[part.letter] = part.answer_type.format_input(variant, part, answer)
        earlier_values[part.reference] = evaluator.evaluate_reference(part.reference)
    if is_hidden:
        is_spoiled_twice = not set(wrong_letters[1:]).issubset(carried_letters)
        return (raw_answers, wrong_letters) if is_spoiled_twice else None
    return (raw_answers, carried_letters) if carried_letters else None


def count_slip_outcomes(variant: Variant, random: Random) -> Counter[str]:
    """Return the worst outcome among the carried parts, for one student of each kind of slip."""
    counts: Counter[str] = Counter()
    for is_hidden, kind in product((False, True), SLIP_KINDS):
        attempts = (
            simulate_slipping_student(variant, kind, random, is_hidden)
            for _ in range(MAX_SLIP_ATTEMPT_COUNT)
        )
        if (student := next(filter(None, attempts), None)) is None:
            continue
        raw_answers, letters = student
        unpaid_marks = [
            mark
            for mark in mark_variant(variant, raw_answers)
            if mark.letter in letters and mark.score < mark.max
        ][is_hidden:]  # A hidden slip is rightly charged in the first part that it spoils.
        outcome = "followed"
        if unpaid_marks:
            outcome = "held" if all(mark.verdict == "review" for mark in unpaid_marks) else "zeroed"
        for name in ("hidden slips",) if is_hidden else ("slips", kind):
            counts.update((name, f"{name} {outcome}"))
    return counts


def simulate_students(
    spec: Spec, variant_count: int, seed: str = "simulation"
) -> tuple[str, Counter[str]]:
    """Return the id of `spec`, and the counters for `GOALS` over `variant_count` variants."""
    counts: Counter[str] = Counter()
    random = Random(f"{seed} {spec.id}")
    for index in range(variant_count):
        variant = draw_variant(spec, f"{seed} {index}").variant
        for strategy_index in range(len(ROUNDING_STRATEGIES)):
            for mark in mark_variant(
                variant, simulate_hand_calculation(variant, random, None, strategy_index)
            ):
                counts["honest"] += 1
                counts["honest accepted"] += mark.score == mark.max
        for trap_id in dict.fromkeys(
            t for part in variant.parts for t in variant.list_trap_ids(part)
        ):
            raw_answers = simulate_hand_calculation(
                variant, random, trap_id, random.randrange(len(ROUNDING_STRATEGIES))
            )
            marks = mark_variant(variant, raw_answers)
            named_traps = {name for mark in marks for name in mark.traps}
            counts["traps"] += 1
            counts["traps named"] += named_traps == {trap_id}
            trap = spec.traps[trap_id]
            if trap.formulas and not trap.charges_each_part:
                unpaid_marks = [mark for mark in marks if mark.typed and mark.score < mark.max]
                held_count = sum(mark.verdict == "review" for mark in unpaid_marks)
                counts["charged traps"] += 1
                counts["charged once"] += len(unpaid_marks) - held_count <= 1
                counts["traps with a held part"] += bool(held_count)
        counts += count_slip_outcomes(variant, random)
        for _ in range(GUESSER_COUNT):
            for mark in mark_variant(variant, generate_guesses(variant, random)):
                counts["guesses"] += bool(mark.typed)
                counts["guesses named"] += mark.verdict == "trap"
                counts["guesses marked"] += mark.score > 0
        for digit in "01":
            for mark in mark_variant(variant, {part.letter: digit for part in variant.parts}):
                counts["lazy"] += 1
                counts["0 or 1 followed"] += mark.verdict == "follow_through"
    return spec.id, counts


def format_summary(counts_by_problem: dict[str, Counter[str]]) -> Iterator[str]:
    """Yield the outcomes of each kind of slip, and the worst problems for slips and charges."""
    total = sum(counts_by_problem.values(), Counter[str]())
    for kind in ("slips", *SLIP_KINDS, "hidden slips"):
        outcomes = (f"{total[f'{kind} {name}']} {name}" for name in ("followed", "held", "zeroed"))
        yield f"{kind}: {total[kind]} students; {', '.join(outcomes)}"
    yield (
        f"named mistakes: {total['charged traps']} students; {total['charged once']} lose at most "
        f"one part; {total['traps with a held part']} have a later part held"
    )
    failure_counters: dict[str, tuple[str, Callable[[Counter[str]], int]]] = {
        "slips held": ("slips", lambda counts: counts["slips held"]),
        "slips zeroed": ("slips", lambda counts: counts["slips zeroed"]),
        "hidden slips zeroed": ("hidden slips", lambda counts: counts["hidden slips zeroed"]),
        "charged twice": ("charged traps", lambda c: c["charged traps"] - c["charged once"]),
        "repeats held": ("charged traps", lambda counts: counts["traps with a held part"]),
    }
    for title, (denominator, count_failures) in failure_counters.items():
        rates = [
            (count_failures(counts) / counts[denominator], name)
            for name, counts in counts_by_problem.items()
            if count_failures(counts)
        ]
        worst = (f"{name} {rate:.0%}" for rate, name in nlargest(WORST_CASE_COUNT, rates))
        yield f"most {title}: {', '.join(worst) or 'none'}"


def format_row(name: str, counts: Counter[str]) -> tuple[str, bool]:
    """Return the Markdown row for `counts`, and whether it meets every goal."""
    cells, passed = [], True
    for metric, (total, minimum, maximum) in GOALS.items():
        fraction = counts[metric] / counts[total] if counts[total] else None
        failed = fraction is not None and not minimum <= fraction <= maximum
        failed &= name == "all" or metric not in BANK_WIDE_METRICS
        cells.append("–" if fraction is None else f"{fraction:.2%}" + " MISSED" * failed)
        passed &= not failed
    return f"| {name} | {' | '.join(cells)} |", passed


def main() -> int:
    parser = argparse.ArgumentParser(description="Simulated students against the marker.")
    parser.add_argument("what", nargs="*")
    parser.add_argument("--variants", type=int, default=300)
    parser.add_argument("--seed", default="simulation")
    arguments = parser.parse_args()
    bank = Bank()
    specs = [
        spec for selector in arguments.what or bank.files for spec in bank.find_specs(selector)
    ]
    print(f"| problem | {' | '.join(GOALS)} |\n|{'---|' * (len(GOALS) + 1)}")
    total_counts: Counter[str] = Counter()
    counts_by_problem = {}
    all_passed = True
    for name, counts in map_in_processes(
        partial(simulate_students, variant_count=arguments.variants, seed=arguments.seed), specs
    ):
        line, passed = format_row(name, counts)
        print(line, flush=True)
        total_counts += counts
        counts_by_problem[name] = counts
        all_passed &= passed
    line, passed = format_row("all", total_counts)
    all_passed &= passed
    print(line)
    print(
        f"\nOut of {', '.join(f'{total_counts[t]:,} {t}' for t in ('honest', 'traps', 'guesses'))}."
    )
    print("\n".join(format_summary(counts_by_problem)))
    return 0 if all_passed else 1


if __name__ == "__main__":
    import marking  # Workers import functions by module name, and never import `__main__`.

    sys.exit(marking.main())
