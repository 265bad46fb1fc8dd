"""Options for a vector, matrix, sequence or set of numbers that is set as multiple choice."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from drillbook.generator.formula.arrays import iter_entries, map_entries
from drillbook.generator.formula.error_propagation import round_to_figures
from drillbook.generator.variant.answer_types.list_choice import EXTRA_OPTION_FIGURES
from drillbook.generator.variant.answer_types.number_list import ArrayAnswer
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

MAX_MUTATION_COUNT = 200


def generate_list_options(
    variant: Variant, part: Part, count: int, random: Random
) -> tuple[str, ...]:
    """Return up to `count` shuffled options as JSON: the right answer, traps' and generated ones.

    Each generated change is applied to every option so far. Changing only the right one would
    leave it as the option that agrees most with the others.
    """
    figures = variant.rules.significant_figures + EXTRA_OPTION_FIGURES
    options = [_to_option(part, variant.answer(part), figures)]

    def add_if_distinct(option: Any) -> None:
        answer = part.to_answer(option)
        if len(options) < count and all(
            part.answer_type.can_distinguish(variant, part, other, answer)
            for other in (None, *map(part.to_answer, options[1:]))
        ):
            options.append(option)

    trap_answers = list(variant.get_trap_answers(part).values())
    for answer in random.sample(trap_answers, len(trap_answers)):
        add_if_distinct(_to_option(part, answer, figures))
    for _ in range(MAX_MUTATION_COUNT):
        if len(options) < count:
            apply_mutation = _draw_mutation(part, options, figures, random)
            for option in random.sample(options, len(options)):
                add_if_distinct(apply_mutation(option))
    random.shuffle(options)
    return tuple(map(json.dumps, options))


def _to_option(part: Part, answer: Answer, figures: int) -> Any:
    if isinstance(answer, tuple):
        return [part.choices[name] for name in answer]
    assert isinstance(answer, ArrayAnswer)
    rows = answer.split_rows([_round_entry(number, figures) for number in answer.numbers])
    return rows if part.kind == "matrix" else rows[0]


def _round_entry(number: float, figures: int) -> float:
    return number if type(number) is int else round_to_figures(number, figures)


def _draw_mutation(
    part: Part, options: list[Any], figures: int, random: Random
) -> Callable[[Any], Any]:
    """Return a function that changes one entry of an option, keeping its sign and precision."""
    entries = [entry for option in options for entry in iter_entries(option)]
    labels, position = list(part.choices.values()), random.random()
    offset = random.choice((-3, -2, -1, 1, 2, 3))

    def change_entry(entry: Any) -> Any:
        if labels:
            return labels[(labels.index(entry) + offset) % len(labels)]
        if not entry:
            return offset * (1 if min(entries, default=0) < 0 or offset > 0 else -1)
        is_integer = entry == int(entry)
        precision = next(n for n in range(2, 18) if round_to_figures(entry, n) == entry)
        changed = (
            entry + offset * max(1, round(abs(entry) / 8))
            if is_integer
            else round_to_figures(entry * 1.17**offset, min(precision, figures))
        )
        keeps_magnitude = is_integer or (abs(changed) < 1) == (abs(entry) < 1)
        return changed if changed * entry > 0 and keeps_magnitude else entry

    def apply_mutation(option: Any) -> Any:
        if not (entry_count := len(list(iter_entries(option)))):
            return [random.choice(labels) if labels else offset]
        indexes, target = iter(range(entry_count)), int(position * entry_count)
        return map_entries(lambda x: change_entry(x) if next(indexes) == target else x, option)

    return apply_mutation
