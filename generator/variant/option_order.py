"""Shuffling options that a spec lists literally, without changing what any text means.

No text is rewritten, since a letter in it may name something other than an option. Instead, two
options change places only if every reference in the text treats them alike.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import replace
from random import Random
from string import ascii_uppercase
from typing import Any

from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.parts import Part, assign_letters
lazy from drillbook.generator.variant.variant import Variant

_OPTION_NOUN = r"(?:option|choice|answer|statement|alternative|response)s?"
# Refers to the other options as a whole: "None of the above", "Both", "All are correct".
_COLLECTIVE_PATTERN = re.compile(
    r"\b(?:all|none|both|neither|either|any|each|one|two|three|some)\b(?: of)?(?: the)? "
    rf"(?:above|below|these|those|them|others?|following|preceding|previous|listed|{_OPTION_NOUN})\b"
    r"|^(?:all|none|both|neither|either|other|something else)"
    r"(?: (?:are|is|apply|applies)\b.*| (?:two|three|four|five))?$"
    rf"|\b(?:no|no other|no correct|no right|above) {_OPTION_NOUN}\b|\bthe above\b"
    r"|\b(?:oben|obigen?|genannten|anteriores|ci-dessus|précédentes?|precedenti)\b|以上|上述",
    re.IGNORECASE,
)
# Refers to particular options by position: "the first two", "as above", "options 1 and 3".
_POSITIONAL_PATTERN = re.compile(
    rf"\b(?:first|second|third|fourth|fifth|last|previous|preceding|next)(?: \w+)? {_OPTION_NOUN}\b"
    r"|\b(?:first|last) (?:two|three|four)(?: only| are\b.*| of the above)?\W*$"
    rf"|\b{_OPTION_NOUN} \(?\d\b(?![.,/]\d)|\b(?:as|see) above\b|\bthe (?:former|latter)\b",
    re.IGNORECASE,
)
_LETTER = r"\(?\b[a-z]\b\)?"
# Treats its letters symmetrically: "A and B", "Both (a) and (c)", "Neither A nor B".
_LETTER_LIST_PATTERN = re.compile(
    rf"(?:(?:both|either|neither|only|all of) )?(?:{_OPTION_NOUN} )?"
    rf"(?P<letters>{_LETTER}(?:(?:,? (?:and|or|nor) |, ?| ?[&+] ?){_LETTER})*)"
    r"(?: only| (?:are|is) (?:both |all )?(?:correct|true|right))?",
    re.IGNORECASE,
)
_CUED_LETTER_PATTERN = re.compile(rf"(?i:\b{_OPTION_NOUN}) \(?([A-Z]|[b-h])\b|(?<!\w)\(([A-Z])\)")
# "A" before an ordinary word is the article, and "I" is the pronoun or a numeral.
_BARE_LETTER_PATTERN = re.compile(
    r"(?<![\w'’-])(?:[B-HJ-Z]|A(?! (?!(?:and|or|nor|but|is|are|was|has|does|would|only|"
    r"because|\w+[^\Wsuia]s)\b)\w))(?![\w'’-])"
)
_LOWERCASE_LETTER_PATTERN = re.compile(r"(?<![\w(])\(?([a-h])\)")
_LOWERCASE_PAIR_PATTERN = re.compile(r"\b[a-h],? (?:and|or|nor|but not|not) [a-h]\b")
_MATHS_OR_CODE_PATTERN = re.compile(
    r"\$[^$]*\$|`[^`]*`|\{\{.*?\}\}|\\\(.*?\\\)|(?<=\])\([^()]*\.(?i:png|jpe?g|svg)\)"
)


def has_literal_options(spec: Spec) -> bool:
    """Return whether a part of `spec` has `options` as a YAML list, as opposed to a formula."""
    return any(isinstance(tree.get("options"), list) for tree in spec.source["parts"])


def list_literal_options(spec: Spec, part: Part) -> list[str]:
    """Return the Markdown of the options of `part` in the spec's order; empty for a formula."""
    options = _get_part_source(spec, part).get("options")
    return options if isinstance(options, list) else []


def reorder_options(part: Part, order: Sequence[int]) -> Part:
    """Return `part` with its options lettered in `order`, a permutation of their indexes.

    An `order` of another length is ignored. Only a correction can cause that, and it is refused.
    """
    if not order or len(order) != len(part.options):
        return part
    values = list(part.choices.values())
    return replace(
        part,
        choices=assign_letters(values[index] for index in order),
        options=tuple(part.options[index] for index in order),
    )


def draw_option_orders(
    variant: Variant, seed: str, rotation: int = 0
) -> dict[str, tuple[int, ...]]:
    """Return `draw_option_order` by part letter, for each part with literal options."""
    return {
        part.letter: draw_option_order(variant.spec, part, f"{seed} {part.letter}", rotation)
        for part in variant.parts
        if list_literal_options(variant.spec, part)
    }


def draw_option_order(spec: Spec, part: Part, seed: str, rotation: int = 0) -> tuple[int, ...]:
    """Return the spec's index of each of the options of `part`, in the order to print them.

    For one `seed`, consecutive values of `rotation` move every movable option to another letter.
    """
    texts = list_literal_options(spec, part)
    order = list(range(len(texts)))
    for indexes in _group_interchangeable(texts, find_cited_indexes(spec, part)):
        cycle, offset = divmod(rotation, len(indexes))
        shuffled = Random(f"{seed} {indexes[0]} {cycle}").sample(indexes, len(indexes))
        for position, index in zip(indexes, shuffled[offset:] + shuffled[:offset], strict=True):
            order[position] = index
    return tuple(order)


def find_cited_indexes(spec: Spec, part: Part) -> set[int]:
    """Return the indexes of the options of `part` that the prose of `spec` cites."""
    questions = [spec.source.get("question"), *(tree["ask"] for tree in spec.source["parts"])]
    own_source = _get_part_source(spec, part)
    question_text = _strip_markup(" ".join(filter(None, questions)))
    explanations = [_strip_markup(text) for text in _iter_explanations(spec.source, own_source)]
    if any(map(_POSITIONAL_PATTERN.search, [question_text, *explanations])):
        return set(range(len(part.options)))
    letters = _find_cued_letters(question_text)
    for text in explanations:
        letters |= _find_cued_letters(text) | set(_BARE_LETTER_PATTERN.findall(text))
        if len(spec.parts) == 1:  # Otherwise (b) names a part.
            letters |= set(_LOWERCASE_LETTER_PATTERN.findall(text))
    return _to_indexes(letters, len(part.options))


def _get_part_source(spec: Spec, part: Part) -> Mapping[str, Any]:
    pairs = zip(spec.parts, spec.source["parts"], strict=True)
    source: Mapping[str, Any] = next(tree for part_spec, tree in pairs if part_spec is part.spec)
    return source


def _iter_explanations(source: Mapping[str, Any], own_source: Mapping[str, Any]) -> Iterator[str]:
    """Yield the prose that can discuss the options of the part whose source is `own_source`."""
    parts = [tree for tree in source["parts"] if tree is own_source or "options" not in tree]
    definitions = [*(source.get("steps") or {}).values(), *(source.get("traps") or {}).values()]
    for tree in (source, *parts, *definitions):
        for name in ("solution", "hint", "say", "then", "why", "avoid", "explain"):
            if isinstance(tree, dict) and isinstance(text := tree.get(name), str):
                yield text


def _group_interchangeable(texts: Sequence[str], cited_indexes: set[int]) -> list[list[int]]:
    """Return groups of indexes of `texts`. Permuting within a group changes no meaning."""
    fixed_indexes = set(cited_indexes)
    referenced_sets: list[set[int]] = []
    for index, text in enumerate(_strip_markup(text).strip(" .") for text in texts):
        if _POSITIONAL_PATTERN.search(text):
            return []
        if match := _LETTER_LIST_PATTERN.fullmatch(text):
            letters = set(re.findall(r"\b\w\b", match["letters"]))
            if indexes := _to_indexes(letters, len(texts)):
                fixed_indexes.add(index)
                referenced_sets.append(indexes)
            continue
        letters = _find_cued_letters(text) | {
            *_BARE_LETTER_PATTERN.findall(text),
            *_LOWERCASE_LETTER_PATTERN.findall(text),
        }
        if _LOWERCASE_PAIR_PATTERN.search(text):
            letters |= set(re.findall(r"\b[a-h]\b", text))
        if indexes := _to_indexes(letters, len(texts)):
            fixed_indexes |= {index, *indexes}
        if _COLLECTIVE_PATTERN.search(text):
            fixed_indexes.add(index)
            referenced_sets.append(set(range(index)))
    groups: defaultdict[tuple[bool, ...], list[int]] = defaultdict(list)
    for index in range(len(texts)):
        if index not in fixed_indexes:
            groups[tuple(index in indexes for indexes in referenced_sets)].append(index)
    return list(groups.values())


def _strip_markup(text: str) -> str:
    return " ".join(re.sub(r"[*_]", "", _MATHS_OR_CODE_PATTERN.sub("…", text)).split())


def _find_cued_letters(text: str) -> set[str]:
    return {"".join(groups) for groups in _CUED_LETTER_PATTERN.findall(text)}


def _to_indexes(letters: set[str], option_count: int) -> set[int]:
    uppercase = {letter.upper() for letter in letters}
    return {index for index in range(option_count) if ascii_uppercase[index] in uppercase}
