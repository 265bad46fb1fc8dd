"""Training texts and queries for text classifiers, and negation marking."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)
from drillbook.generator.library.random_values import MAX_DRAWN_ROW_COUNT
from drillbook.generator.library.text import tokenize_text

GROUP = FunctionGroup("Labelled texts")
# A point or comma between digits belongs to a number.
CLAUSE_END_PATTERN = re.compile(r"[;:!?()…–—]|[.,](?!\d)|(?<!\d)[.,]")
NEGATORS = ("not", "no", "never", "cannot")
MAX_DRAWN_WORD_COUNT = 50
SENTIMENTS = ("positive", "negative")


def _draw_class_ids(random: Random, class_sizes: list[int]) -> list[int]:
    if sum(class_sizes) > MAX_DRAWN_ROW_COUNT:
        raise ValueError(
            f"sizes must add up to at most {MAX_DRAWN_ROW_COUNT}, got {sum(class_sizes)}"
        )
    class_ids = [class_id for class_id, size in enumerate(class_sizes) for _ in range(size)]
    random.shuffle(class_ids)
    # Classes are listed in order of appearance, so the first must not tend to be the largest.
    first = class_ids.pop(class_ids.index(random.choice(sorted(set(class_ids)))))
    return [first, *class_ids]


def _check_word_count(word_count: int, parameter: str) -> int:
    if word_count > MAX_DRAWN_WORD_COUNT:
        raise ValueError(f"{parameter} must be at most {MAX_DRAWN_WORD_COUNT}, got {word_count}")
    return word_count


@GROUP.register("random_texts", "story", "sizes", "vocabulary", "longest", "header", "repeats")
def draw_labelled_texts(
    random: Random,
    story: dict[str, Any],
    class_sizes: list[int],
    vocabulary_size: int,
    max_word_count: int = 4,
    header: Sequence[str] = ("text", "class"),
    repeat_factor: float = 0.3,
) -> Table:
    """A table of texts of 2 to `longest` words, with `sizes` texts in the classes in turn.

    The story gives `classes` and `words` (for each word, its weight in each class). At most
    `vocabulary` of the words are used. Each use in a text multiplies a word's weight by `repeats`.
    """
    vocabulary = random.sample(list(story["words"]), vocabulary_size)
    class_ids = _draw_class_ids(random, class_sizes)
    texts = []
    for class_id in class_ids:
        weights = {word: story["words"][word][class_id] for word in vocabulary}
        words = []
        for _ in range(random.randint(2, _check_word_count(max_word_count, "longest"))):
            words += random.choices(vocabulary, list(weights.values()))
            weights[words[-1]] *= repeat_factor
        texts.append(" ".join(words))
    labels = [story["classes"][class_id] for class_id in class_ids]
    return Table({header[0]: texts, header[1]: labels})


@GROUP.register("random_text", "vocabulary", "size", "strangers", "times")
def draw_text(
    random: Random,
    vocabulary: list[str],
    distinct_count: int,
    unknown_words: Sequence[str] = (),
    repeat_count: int = 2,
) -> str:
    """A text of `size` different words, one of them used `times` times, and one of `strangers`."""
    words = random.sample(vocabulary, min(distinct_count, len(vocabulary)))
    words += words[:1] * (_check_word_count(repeat_count, "times") - 1)
    words += random.sample(unknown_words, min(1, len(unknown_words)))
    random.shuffle(words)
    return " ".join(words)


@GROUP.register("random_word_counts", "story", "size")
def draw_word_counts(random: Random, story: dict[str, Any], vocabulary_size: int) -> Table:
    """A table of `size` words and their counts in each class, with one count of 0.

    The story is as for `random_texts`.
    """
    vocabulary = random.sample(list(story["words"]), vocabulary_size)
    counts = {
        label: [
            random.randint(1, 2) * story["words"][word][class_id] + random.randint(0, 1)
            for word in vocabulary
        ]
        for class_id, label in enumerate(story["classes"])
    }
    column = random.choice(list(counts.values()))
    column[column.index(min(column))] = 0
    return Table({"word": vocabulary, **counts})


@GROUP.register("text_with_zero", "counts", "size", "times")
def draw_zero_count_text(
    random: Random, counts: dict[Any, dict[str, int]], distinct_count: int, repeat_count: int
) -> str:
    """A text of `size` different words: one that some class never has, and `times` another."""
    vocabulary = list(dict.fromkeys(word for bag in counts.values() for word in bag))
    random.shuffle(vocabulary)
    vocabulary.sort(key=lambda word: all(bag.get(word) for bag in counts.values()))
    words = vocabulary[:distinct_count]
    return " ".join(words + words[-1:] * (_check_word_count(repeat_count, "times") - 1))


@GROUP.register("random_reviews", "story", "sizes")
def draw_reviews(random: Random, story: dict[str, Any], class_sizes: list[int]) -> Table:
    """A table of positive and negative reviews. In each class, one negates the other's opinion.

    The story gives `aspects`, and `opinions`: a list of words of praise, and one of blame.
    """
    aspects = random.sample(story["aspects"], random.randint(2, len(story["aspects"])))
    opinions = [
        random.sample(choices, random.randint(1, len(choices))) for choices in story["opinions"]
    ]
    class_ids = _draw_class_ids(random, class_sizes)
    negated_index_by_class = {class_id: index for index, class_id in enumerate(class_ids)}
    texts: list[str] = []
    for index, class_id in enumerate(class_ids):
        first, second = random.sample(aspects, 2)
        # The first opinion of each class is its commonest, and the one that the other negates.
        opinion, opposite = random.choice(opinions[class_id]), opinions[1 - class_id][0]
        phrase = f"{opinions[class_id][0]} {first}"
        if negated_index_by_class[class_id] == index:
            intensifier = random.choice(["very ", ""])
            texts.append(f"{first} not {intensifier}{opposite}, {opinion} {second}")
        else:
            forms = f"{phrase}, {opinion} {second}", f"very {phrase}", phrase
            texts.append(random.choice([form for form in forms if form not in texts] or forms))
    sentiments = [SENTIMENTS[class_id] for class_id in class_ids]
    return Table({story["text"]: texts, "sentiment": sentiments})


@GROUP.register("negated_clause", "texts")
def pick_negated_clause(random: Random, texts: list[Any]) -> str:
    """The negation and the words that it governs, from a clause of one of the texts."""
    clauses = [
        tokenize_text(clause)
        for text in texts
        for clause in CLAUSE_END_PATTERN.split(format_label(text))
    ]
    candidates = [
        words[index:]
        for words in clauses
        for index, word in enumerate(words[:-1])
        if _is_negator(word)
    ]
    if not candidates:
        raise ValueError(
            f"no text has a negation to make a query from, of {len(texts)} texts. Set `query`"
        )
    return " ".join(random.choice(candidates))


def _is_negator(word: str) -> bool:
    return word in NEGATORS or word.endswith(("n't", "n’t"))


@GROUP.register("negation_marked", "text", "scope")
def mark_negation(texts: Any, scope: str = "clause") -> list[str]:
    """The words of a text, or of several, with NOT_ before each one that is negated.

    Negation starts after not, no, never, cannot or a word ending in n't. Its `scope` is the
    'clause' (up to the next punctuation mark), the next 'word', or the rest of the 'text'.
    """
    if scope not in ("clause", "word", "text"):
        raise ValueError(f"scope must be 'clause', 'word' or 'text', got {scope!r}")
    tokens = []
    for text in map(format_label, texts if isinstance(texts, list) else [texts]):
        for clause in [text] if scope == "text" else CLAUSE_END_PATTERN.split(text):
            is_negated = False
            for word in tokenize_text(clause):
                tokens.append(f"NOT_{word}" if is_negated else word)
                is_negated = _is_negator(word) or (is_negated and scope != "word")
    return tokens
