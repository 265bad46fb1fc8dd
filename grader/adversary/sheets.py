"""Candidate answer sheets: memorised, invented, or copied from the question."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from drillbook.generator.formula.number_format import format_decimal
from drillbook.generator.formula.values import Value, strip_trace
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.grader.adversary.option_rules import OptionList, build_fixed_option_rule
from drillbook.grader.adversary.paper_view import (
    AnswerRule,
    AnswerSheet,
    PaperView,
    extract_numbers,
    has_options,
    list_examples,
)
from drillbook.grader.marking.answer_generator import generate_answers

OTHER_PAPER_COUNT = 3
CANDIDATE_COUNT = 4
# Each function returns the value for a part that depends on no earlier one, given its index.
INVENTED_VALUES: tuple[Callable[[int], float], ...] = (
    lambda index: -7,
    lambda index: 0.4,
    lambda index: 0.6 / (index + 1),
    lambda index: 2 + 3 * index,
)


def iter_sheets(
    views: Sequence[PaperView], option_rules: Mapping[str, AnswerRule]
) -> Iterator[AnswerSheet]:
    """Yield the sheets learnt from `views`. `option_rules` answers the parts that a sheet omits."""
    typed_parts = {letter: part for letter, part in views[0].parts.items() if not has_options(part)}
    number_letters = [letter for letter, part in typed_parts.items() if part.is_numeric]
    commonest = {letter: _find_commonest_text(views, letter) for letter in typed_parts}
    commonest_rules = {**option_rules, **_build_fixed_rules(commonest)}
    if typed_parts:
        yield AnswerSheet("the commonest answers", commonest_rules)
    if number_letters:
        coarse = {letter: _list_roundings(views, letter, 1)[0] for letter in number_letters}
        yield AnswerSheet("one-figure guesses", commonest_rules | _build_fixed_rules(coarse))
        copying_rules = {letter: _train_copying_rule(views, letter) for letter in number_letters}
        yield AnswerSheet("numbers copied from the question", commonest_rules | copying_rules)
    typical_views = _rank_by_typicality(views)[:OTHER_PAPER_COUNT]
    for view in typical_views:
        rules = {
            letter: _build_rule(view, part, view.variant.answer(part))
            for letter, part in view.parts.items()
        }
        yield AnswerSheet("another paper's answers", rules)
    if number_letters:
        inventors: list[Callable[[int, str], float]] = [
            lambda _, letter: float(commonest[letter]),
            *(partial(_generate_value, function) for function in INVENTED_VALUES),
        ]
        for invent in inventors:
            rules = _derive_rules(typical_views[0], number_letters, invent)
            yield AnswerSheet("self-consistent invented values", commonest_rules | rules)


def _generate_value(function: Callable[[int], float], index: int, letter: str) -> float:
    return function(index)


def _build_fixed_rules(texts: Mapping[str, str]) -> dict[str, AnswerRule]:
    return {letter: _build_fixed_rule(text) for letter, text in texts.items()}


def _build_fixed_rule(text: str) -> AnswerRule:
    return AnswerRule(f"always {text}", lambda view, part: text)


def _build_rule(view: PaperView, part: Part, answer: Answer) -> AnswerRule:
    if has_options(part):
        return build_fixed_option_rule(OptionList(view, part), answer)
    return _build_fixed_rule(part.answer_type.format_input(view.variant, part, answer))


def _list_roundings(views: Sequence[PaperView], letter: str, significant_figures: int) -> list[str]:
    """Return the commonest answers to the part `letter` at `significant_figures`."""
    counts = Counter(
        format_decimal(float(f"{view.variant.get_number(part).value:.{significant_figures}g}"), 12)
        for view, part in list_examples(views, letter)
    )
    return [text for text, _ in counts.most_common(CANDIDATE_COUNT)]


def _find_commonest_text(views: Sequence[PaperView], letter: str) -> str:
    """Return the text that is right for the part `letter` on most of `views`."""
    examples = list_examples(views, letter)
    counts = Counter(
        part.answer_type.format_input(view.variant, part, view.variant.answer(part))
        for view, part in examples
    )
    candidates = [text for text, _ in counts.most_common(CANDIDATE_COUNT)]
    if not examples[0][1].is_numeric:
        return candidates[0]
    # Two figures earn full marks, and cover more answers than three do.
    figures_by_text = dict.fromkeys(candidates) | dict.fromkeys(
        _list_roundings(views, letter, 2), 2
    )
    return max(
        figures_by_text,
        key=lambda text: sum(
            view.variant.is_right(part, float(text), figures_by_text[text])
            for view, part in examples
        ),
    )


def _index_printed_numbers(view: PaperView, part: Part) -> dict[str, float]:
    """Return the numbers that `view` prints for `part`, by a description of their position."""
    numbers = {}
    for source, values in (
        ("the question", view.body_numbers),
        ("the prompt", extract_numbers(view.prompt_texts[part.letter])),
    ):
        for index, value in enumerate(values):
            numbers[f"copy number {index + 1} of {source}"] = value
            numbers[f"copy number {len(values) - index} from the end of {source}"] = value
        if values:
            numbers[f"copy the largest number of {source}"] = max(values)
            numbers[f"copy the smallest number of {source}"] = min(values)
    return numbers


def _train_copying_rule(views: Sequence[PaperView], letter: str) -> AnswerRule:
    hit_counts: Counter[str] = Counter()
    for view, part in list_examples(views, letter):
        numbers = _index_printed_numbers(view, part)
        accepted_range = view.variant.get_accepted_range(part)
        accepted = set(filter(accepted_range.accepts, set(numbers.values())))
        hit_counts.update(position for position, value in numbers.items() if value in accepted)
    position = max(hit_counts, key=hit_counts.__getitem__, default="leave it blank")

    def copy_number(view: PaperView, part: Part) -> str:
        number = _index_printed_numbers(view, part).get(position)
        return "" if number is None else format_decimal(number, 12)

    return AnswerRule(position, copy_number)


def _rank_by_typicality(views: Sequence[PaperView]) -> list[PaperView]:
    """Return `views`, first those whose typed answers most other papers share."""
    answers = {
        view: [
            (letter, text)
            for letter, text in generate_answers(view.variant).items()
            if not has_options(view.parts[letter])
        ]
        for view in views
    }
    counts = Counter(answer for view in views for answer in answers[view])
    return sorted(views, key=lambda view: -sum(counts[answer] for answer in answers[view]))


def _derive_rules(
    view: PaperView, number_letters: Sequence[str], invent: Callable[[int, str], float]
) -> dict[str, AnswerRule]:
    """Return fixed rules: invented values where no earlier one applies, and what follows."""
    variant, rules = view.variant, {}
    step_values: dict[StepReference, Value] = {}
    for letter, part in view.parts.items():
        evaluator = variant.float_evaluator.copy_with_overrides(step_values=step_values)
        answer = variant.evaluate_part(part, evaluator)
        # `evaluate_part` also returns the right answer for another index of an overridden step.
        if letter in number_letters and (answer is None or variant.is_right(part, answer)):
            answer = invent(len(step_values), letter)
            step_values[part.reference] = strip_trace(
                part.answer_type.to_step_value(part, answer, variant.rules.significant_figures)
            )
        if answer is not None:
            rules[letter] = _build_rule(view, part, answer)
    return rules
