"""Simulated students, for the demo and the benchmarks."""

from collections.abc import Iterator, Sequence
from random import Random

from drillbook.generator.assignment.key import Key, PaperAssignment
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers

# The probability that a wrong solution is a known trap, as opposed to an arithmetic error.
TRAP_PROBABILITY = 0.7
BLANK_PROBABILITY = 0.03


def simulate_class(key: Key, seed: str) -> Iterator[tuple[PaperAssignment, dict[str, str]]]:
    """Yield each student's assignment and raw answers by part id, varying ability and notation."""
    for assignment in key.assignments:
        random = Random(f"{seed} {assignment.student.id}")
        yield (
            assignment,
            _simulate_paper(key.papers[assignment.paper_name].build_variants(key.entries), random),
        )


def _simulate_paper(variants: Sequence[Variant], random: Random) -> dict[str, str]:
    ability = random.uniform(0.05, 0.85)
    answers = {}
    for number, variant in enumerate(variants, start=1):
        raw_answers = (
            _simulate_correct_answers(variant, random)
            if random.random() < ability
            else _simulate_wrong_answers(variant, random)
        )
        for letter, text in raw_answers.items():
            answers[f"{number}{letter}"] = "" if random.random() < BLANK_PROBABILITY else text
    return answers


def _simulate_correct_answers(variant: Variant, random: Random) -> dict[str, str]:
    raw_answers = generate_answers(variant)
    for part in variant.parts:
        if part.kind == "number" and not part.choices:
            number, decimal = variant.get_number(part), raw_answers[part.letter]
            styles = [decimal, decimal]
            if 0.01 < number.value < 1:
                styles += [f"{100 * number.value:.3g}%", decimal.replace(".", ",")]
            if number.fraction is not None and number.fraction.denominator < 10_000:
                styles += [str(number.fraction), f"{number.fraction} = {decimal}"]
            raw_answers[part.letter] = random.choice(styles)
    return raw_answers


def _simulate_wrong_answers(variant: Variant, random: Random) -> dict[str, str]:
    trap_ids = list(
        dict.fromkeys(trap_id for part in variant.parts for trap_id in variant.list_trap_ids(part))
    )
    if trap_ids and random.random() < TRAP_PROBABILITY:
        # A class shares its misconceptions, so the first traps are the commonest.
        return generate_answers(
            variant, random.choices(trap_ids, [0.5**rank for rank in range(len(trap_ids))])[0]
        )
    return _simulate_arithmetic_error(variant, random)


def _simulate_arithmetic_error(variant: Variant, random: Random) -> dict[str, str]:
    """Return answers with one wrong number, carried correctly through the later parts."""
    raw_answers = generate_answers(variant)
    number_parts = [part for part in variant.parts if part.kind == "number"]
    if not number_parts:
        return raw_answers
    wrong_part = random.choice(number_parts)
    wrong_value = variant.get_number(wrong_part).value * random.uniform(0.6, 0.9)
    evaluator = variant.float_evaluator.copy_with_overrides(
        step_values={wrong_part.reference: wrong_value}
    )
    for part in variant.parts[variant.parts.index(wrong_part) :]:
        if (outcome := variant.evaluate_part(part, evaluator)) is not None:
            raw_answers[part.letter] = part.answer_type.format_input(variant, part, outcome)
    return raw_answers
