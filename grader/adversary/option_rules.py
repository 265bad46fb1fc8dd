"""Rules that pick options by their position, length, wording, rank and relations."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations
from statistics import fmean, median

from drillbook.generator.renderers import markdown
from drillbook.generator.variant.option_relations import RELATIONS, has_relation
from drillbook.generator.variant.parts import Part
from drillbook.grader.adversary.paper_view import (
    AnswerRule,
    PaperView,
    extract_numbers,
    list_examples,
)

CUE_PATTERNS = {
    "an absolute word": re.compile(r"\b(always|never|all|every|only|must|any|none)\b", re.I),
    "a hedge": re.compile(r"\b(can|may|might|often|usually|tends?|some|sometimes)\b", re.I),
    "a negation": re.compile(r"\b(not|no|never|cannot|without)\b|n't", re.I),
    "a digit": re.compile(r"\d"),
}
MAX_SIMPLE_DENOMINATOR = 40
NEIGHBOUR_COUNT = 5

# The indexes of the chosen options, in order.
type Selection = tuple[int, ...]
# Returns equally good selections; none if the rule does not apply to the options.
type Selector = Callable[[OptionList], Sequence[Selection]]


@dataclass(frozen=True, eq=False)
class OptionList:
    """The options of `part` as printed on the paper `view`."""

    view: PaperView
    part: Part

    @cached_property
    def names(self) -> list[str]:
        return list(self.part.choices)

    @cached_property
    def texts(self) -> list[str]:
        if self.part.is_numeric:
            return list(self.part.choices.values())
        return [markdown.render_line(line) for line in self.part.option_lines] or self.names

    @cached_property
    def values(self) -> list[float]:
        """Each option's number; empty unless every option holds exactly one."""
        if self.part.is_numeric:
            return list(map(float, self.texts))
        numbers = list(map(extract_numbers, self.texts))
        return (
            [values[0] for values in numbers] if all(len(values) == 1 for values in numbers) else []
        )

    @property
    def prompt_text(self) -> str:
        return self.view.prompt_texts[self.part.letter]

    @cached_property
    def right_selections(self) -> list[Selection]:
        """The key. Rules read it on training papers only."""
        variant, part = self.view.variant, self.part
        answers = (
            variant.list_right_letters(part)
            if part.is_numeric
            else variant.list_right_answers(part)
        )
        return [self.to_selection(answer) for answer in answers]

    def to_selection(self, answer: object) -> Selection:
        """Return the indexes of `answer`: one name, a set of names or a tuple of names."""
        if isinstance(answer, frozenset):
            return tuple(index for index, name in enumerate(self.names) if name in answer)
        names = answer if isinstance(answer, tuple) else [answer]
        return tuple(self.names.index(str(name)) for name in names)

    def compute_hit_rate(self, selections: Sequence[Selection]) -> float:
        """Return the probability that a random one of `selections` is right."""
        if not selections:
            return self.chance
        return sum(selection in self.right_selections for selection in selections) / len(selections)

    @cached_property
    def chance(self) -> float:
        """The probability that a uniformly random answer is right."""
        option_count, right_selections = len(self.names), self.right_selections
        if self.part.input_form == "multiple_choice":
            return len(right_selections) / (1 << option_count)
        return sum(
            1 / math.perm(option_count, len(right))
            if self.part.kind == "order" and len(set(right)) == len(right)
            else option_count ** -len(right)
            for right in right_selections
        )


def train_option_rule(views: Sequence[PaperView], letter: str) -> AnswerRule:
    """Return the rule for the part `letter` that is right most often on `views`."""
    examples = [OptionList(view, part) for view, part in list_examples(views, letter)]
    # A memorising rule is always right on the papers that it has seen, so it is ranked on others.
    training_examples, validation_examples = examples[::2], examples[1::2] or examples
    hit_rates = {
        description: _compute_mean_hit_rate(selector, examples)
        for description, selector in _iter_selectors(examples)
    } | {
        description: _compute_mean_hit_rate(selector, validation_examples)
        for description, selector in _iter_memorising_selectors(training_examples)
    }
    selectors = dict([*_iter_selectors(examples), *_iter_memorising_selectors(examples)])
    description = max(selectors, key=lambda name: hit_rates.get(name, 0))
    return AnswerRule(description, partial(_apply_selector, selectors[description]))


def build_fixed_option_rule(options: OptionList, answer: object) -> AnswerRule:
    """Return the rule that gives `answer`, an answer to `options`, on every paper."""
    if isinstance(answer, int | float):
        selector: Selector = partial(_select_nearest, [answer])
        return AnswerRule(f"the option nearest to {answer:.3g}", partial(_apply_selector, selector))
    selection = options.to_selection(answer)
    selector = partial(_select_fixed, selection)
    return AnswerRule(_describe_selection(selection), partial(_apply_selector, selector))


def _compute_mean_hit_rate(selector: Selector, examples: Sequence[OptionList]) -> float:
    return fmean(options.compute_hit_rate(selector(options)) for options in examples)


def _apply_selector(selector: Selector, view: PaperView, part: Part) -> str:
    options = OptionList(view, part)
    selections = selector(options) or [(index,) for index in range(len(options.names))]
    texts = [", ".join(options.names[index] for index in selection) for selection in selections]
    return view.choose_randomly(part, texts) or "none" if texts else ""


def _describe_selection(selection: Selection) -> str:
    numbers = ", ".join(str(index + 1) for index in selection)
    return f"always choice {numbers}" if selection else "always none"


def _iter_selectors(examples: Sequence[OptionList]) -> Iterator[tuple[str, Selector]]:
    """Yield each rule's description and selector. The simplest are first, to win ties."""
    commonest = _find_commonest_selection(examples)
    yield _describe_selection(commonest), partial(_select_fixed, commonest)
    yield from _iter_prompt_selectors(examples)
    input_form = examples[0].part.input_form
    if input_form == "single_choice":
        yield "the last choice", lambda options: [(len(options.names) - 1,)]
    if input_form == "multiple_choice":
        yield "every option", lambda options: [tuple(range(len(options.names)))]
    select = {"multiple_choice": _select_above_mean, "ordering": _sort_descending}.get(
        input_form, _select_highest
    )
    for highest, lowest, compute_scores in _iter_features(examples[0]):
        yield highest, partial(select, compute_scores, 1)
        yield lowest, partial(select, compute_scores, -1)
    if input_form == "single_choice" and examples[0].values:
        for rank in range(1, len(examples[0].values) - 1):
            yield f"number {rank + 1} in ascending order", partial(_select_rank, rank)
        for relation in (*RELATIONS, "are closest together"):
            for role in ("the larger", "the smaller", "either", "neither"):
                description = f"{role} of two options that {relation}"
                yield description, partial(_select_from_pair, relation, role)


def _iter_features(
    example: OptionList,
) -> Iterator[tuple[str, str, Callable[[OptionList], Sequence[float]]]]:
    """Yield the descriptions of the highest and lowest scoring option, and the scoring function."""
    yield "the longest", "the shortest", lambda options: list(map(len, options.texts))
    if example.values:
        yield "the largest", "the smallest", lambda options: options.values
        yield "the furthest from the others", "the closest to the others", _sum_distances
        yield "the most digits", "the fewest digits", _count_digits
        yield "the least simple fraction", "the simplest fraction", _find_denominators
        yield "a number in the question", "a number not in the question", _find_printed_values
    if example.part.is_numeric:
        return
    yield "the most mentioned in the question", "the least mentioned", _count_mentions
    if example.part.option_lines:
        yield "the most words shared with the others", "the fewest shared", _count_shared_words
        for cue, pattern in CUE_PATTERNS.items():
            yield f"options with {cue}", f"options without {cue}", partial(_find_cue, pattern)


def _iter_prompt_selectors(examples: Sequence[OptionList]) -> Iterator[tuple[str, Selector]]:
    """Yield rules that choose by the form of the prompt, such as a statement to call true."""
    median_length = median(len(options.prompt_text) for options in examples)
    predicates: dict[str, Callable[[str], object]] = {
        "is long": lambda text: len(text) > median_length,
        **{f"has {cue}": pattern.search for cue, pattern in CUE_PATTERNS.items()},
    }
    for condition, predicate in predicates.items():
        matching = [options for options in examples if predicate(options.prompt_text)]
        others = [options for options in examples if not predicate(options.prompt_text)]
        if matching and others:
            if_true, if_false = map(_find_commonest_selection, (matching, others))
            choice = _describe_selection(if_true).removeprefix("always ")
            yield (
                f"{choice} if the prompt {condition}",
                partial(_select_by_prompt, predicate, if_true, if_false),
            )


def _iter_memorising_selectors(examples: Sequence[OptionList]) -> Iterator[tuple[str, Selector]]:
    """Yield rules that remember the right options of `examples`."""
    # Learning which of the recalled statements are true is knowledge of the subject.
    if examples[0].part.spec.recalls or examples[0].part.input_form != "single_choice":
        return
    right = [(options, index) for options in examples for (index,) in options.right_selections]
    text_counts = Counter(options.texts[index] for options, index in right)
    yield (
        "the option that is most often right on other papers",
        partial(_select_highest, lambda options: [text_counts[text] for text in options.texts], 1),
    )
    wrong_counts = Counter(text for options in examples for text in options.texts) - text_counts
    yield (
        "the option that is least often wrong on other papers",
        partial(
            _select_highest, lambda options: [wrong_counts[text] for text in options.texts], -1
        ),
    )
    if values := [options.values[index] for options, index in right if options.values]:
        yield "the nearest to other papers' answers", partial(_select_nearest, values)
        yield "the nearest to the median answer", partial(_select_nearest, [median(values)])


def _find_commonest_selection(examples: Iterable[OptionList]) -> Selection:
    counts = Counter(right for options in examples for right in options.right_selections)
    return max(counts, key=counts.__getitem__, default=(0,))


def _select_fixed(selection: Selection, options: OptionList) -> list[Selection]:
    return [selection] if all(index < len(options.names) for index in selection) else []


def _select_by_prompt(
    predicate: Callable[[str], object], if_true: Selection, if_false: Selection, options: OptionList
) -> list[Selection]:
    return _select_fixed(if_true if predicate(options.prompt_text) else if_false, options)


def _select_highest(
    compute_scores: Callable[[OptionList], Sequence[float]], sign: int, options: OptionList
) -> list[Selection]:
    scores = [sign * score for score in compute_scores(options)]
    highest = max(scores, default=0)
    return [(index,) for index, score in enumerate(scores) if score == highest]


def _select_above_mean(
    compute_scores: Callable[[OptionList], Sequence[float]], sign: int, options: OptionList
) -> list[Selection]:
    scores = [sign * score for score in compute_scores(options)]
    return [tuple(index for index, score in enumerate(scores) if score > fmean(scores))]


def _sort_descending(
    compute_scores: Callable[[OptionList], Sequence[float]], sign: int, options: OptionList
) -> list[Selection]:
    scores = compute_scores(options)
    return [tuple(sorted(range(len(scores)), key=lambda index: -sign * scores[index]))]


def _select_rank(rank: int, options: OptionList) -> list[Selection]:
    ascending = sorted(range(len(options.values)), key=options.values.__getitem__)
    return [(index,) for index in ascending[rank : rank + 1]]


def _select_nearest(targets: Sequence[float], options: OptionList) -> list[Selection]:
    distances = [
        sum(sorted([abs(value - target) for target in targets])[:NEIGHBOUR_COUNT])
        for value in options.values
    ]
    return _select_highest(lambda _: distances, -1, options)


def _select_from_pair(relation: str, role: str, options: OptionList) -> list[Selection]:
    values = options.values
    pairs = [
        (smaller, larger)
        for smaller, larger in permutations(range(len(values)), 2)
        if values[smaller] < values[larger]
    ]
    if relation in RELATIONS:
        pairs = [pair for pair in pairs if has_relation(relation, values[pair[0]], values[pair[1]])]
    else:
        pairs = sorted(pairs, key=lambda pair: values[pair[1]] - values[pair[0]])[:1]
    smaller_indexes, larger_indexes = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    indexes = {
        "the larger": larger_indexes,
        "the smaller": smaller_indexes,
        "either": smaller_indexes | larger_indexes,
        "neither": set(range(len(values))) - smaller_indexes - larger_indexes,
    }[role]
    return [(index,) for index in sorted(indexes)]


def _sum_distances(options: OptionList) -> list[float]:
    # Rounded, because the two middle options tie.
    return [
        float(f"{sum(abs(value - other) for other in options.values):.9g}")
        for value in options.values
    ]


def _count_digits(options: OptionList) -> list[float]:
    return [len(re.sub(r"\D", "", text.partition("e")[0]).strip("0")) for text in options.texts]


def _find_denominators(options: OptionList) -> list[float]:
    return [
        next(
            (
                denominator
                for denominator in range(1, MAX_SIMPLE_DENOMINATOR)
                if abs(math.remainder(value, 1 / denominator)) <= 5e-4
            ),
            MAX_SIMPLE_DENOMINATOR,
        )
        for value in options.values
    ]


def _find_printed_values(options: OptionList) -> list[float]:
    printed = {*options.view.body_numbers, *extract_numbers(options.prompt_text)}
    return [
        any(math.isclose(value, number, rel_tol=1e-3) for number in printed)
        for value in options.values
    ]


def _count_mentions(options: OptionList) -> list[float]:
    text = f"{options.view.body_text} {options.prompt_text}"
    return [len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", text)) for name in options.texts]


def _count_shared_words(options: OptionList) -> list[float]:
    word_sets = [set(re.findall(r"\w+", text.lower())) for text in options.texts]
    return [
        sum(len(words & other) for other in word_sets) / (len(words) or 1) for words in word_sets
    ]


def _find_cue(pattern: re.Pattern[str], options: OptionList) -> list[float]:
    return [bool(pattern.search(text)) for text in options.texts]
