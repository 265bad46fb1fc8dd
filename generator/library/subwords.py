"""Characters, substrings and the merges of byte-pair encoding."""

from collections import Counter
from itertools import pairwise

from drillbook.generator.formula.values import format_text_fragment
from drillbook.generator.library.text import GROUP

MAX_WORD_LENGTH = 30


@GROUP.register("characters", "word")
def split_characters(word: str) -> list[str]:
    """The characters of a word, in order."""
    return list(format_text_fragment(word))


@GROUP.register("substrings", "word")
def list_substrings(word: str) -> list[str]:
    """The distinct runs of adjacent characters in a word, in alphabetical order."""
    text = format_text_fragment(word)
    if len(text) > MAX_WORD_LENGTH:
        raise ValueError(f"word can have {MAX_WORD_LENGTH} characters at most, got {len(text)}")
    return sorted({text[start:end] for end in range(len(text) + 1) for start in range(end)})


@GROUP.register("adjacent_pairs", "segmentations", "counts")
def count_adjacent_pairs(segmentations: list[list[str]], counts: list[int]) -> dict[str, int]:
    """How often each pair of adjacent tokens occurs, keyed as 'e r' and in alphabetical order.
    Each list of tokens in `segmentations` occurs as often as its entry in `counts` says."""
    pair_counts: Counter[str] = Counter()
    for tokens, count in zip(segmentations, counts, strict=True):
        for left, right in pairwise(tokens):
            pair_counts[f"{left} {right}"] += count
    return dict(sorted(pair_counts.items()))


@GROUP.register(
    "merge_pairs", "tokens", "pairs", cost=lambda tokens, pairs: len(tokens) * len(pairs)
)
def merge_pairs(tokens: list[str], pairs: list[str]) -> list[str]:
    """The tokens after each of `pairs`, such as 'e r', is merged in turn, from left to right."""
    for pair in pairs:
        merged: list[str] = []
        for token in tokens:
            if merged and f"{merged[-1]} {token}" == pair:
                merged[-1] += token
            else:
                merged.append(token)
        tokens = merged
    return tokens
