"""Parse answers that select from known choices: one label, a set or an ordering."""

import re
from collections.abc import Sequence

from drillbook.grader.answers.choice_index import NUMERAL, ChoiceIndex, split_words
from drillbook.grader.answers.errors import (
    build_ambiguity_error,
    build_hedge_error,
    build_unreadable_error,
)
from drillbook.grader.answers.normalize import normalize_text

_NEGATION = re.compile(r"not|non|no|never|neither|nor|cannot|except|but|without|\w+n't|isnt|[≠¬~!]")
_REJECTION = re.compile(r"\b(?:wrong|incorrect|false|worst|unlikely)\b")
_ALTERNATIVE = re.compile(r"\b(?:or|either|vs|versus)\b")
_FILLER = re.compile(
    r"the|an?|my|i|we|it|it's|its|this|is|are|be|was|would|should|will|so|thus|hence|therefore|as"
    r"|to|on|of|answers?|ans|final|correct|options?|choices?|letter|class(?:es)?|label|category"
    r"|predict(?:s|ed|ion)?|classif(?:y|ied|ication)|choose|pick|select|think|say|guess|split"
    r"|attributes?|features?|clusters?|points?|models?|root|best|assign(?:ed)?|belongs|result"
    r"|output|decision|probably|definitely|maybe|only|just|wins|email|message|node|[=>-]"
)
# In 'no answer' and 'a guess', the first word is not the name of a choice.
_ARTICLE = re.compile(r"\b(no|a) (?!(?:is|was|wins|only|should|would|will|to)\b)([a-z]+)")
_SET_SEPARATOR = re.compile(r"and|both|\+")
_ORDER_SEPARATOR = re.compile(
    r"and|then|before|followed|by|first|second|third|next|last|finally|order"
)
_ASSIGNMENT = re.compile(r"(?s)(.*)(?:(?<![<>!=])==?>?|:|->|→|\bis\b)(.+)")
_CONCLUSION = re.compile(r"(?s).*\b(?:so|therefore|hence|thus)\b(.+)")
_REASON = re.compile(r"(?s)[,;( ](?:because|since)\b.*")
_SCORE = re.compile(r"(?<=\w) \([^()]*[0-9][./][0-9][^()]*\)")
_NONE = re.compile(
    r"(?:none|neither|nothing)(?: of (?:them|these|the above))?|(?:the )?empty(?: set)?"
    r"|[∅ø]|\{ ?\}|\[ ?\]|emptyset|varnothing"
)
_ALL = re.compile(r"all(?: of (?:them|these|the above))?|everything")
_RANGE = re.compile(r"\w ?(?:-|\.\.+|\bto\b) ?\w")
_RANK = re.compile(r"(?<!\S)([0-9]+)(?:[.):]|st|nd|rd|th):? ")


def read_label(text: str, choices: Sequence[str]) -> str:
    """Return the one of `choices` that `text` names, or raise `UnreadableAnswer`."""
    if text in choices:
        return text
    text, choice_index = normalize_text(text), ChoiceIndex(choices)
    if full_match := choice_index.match_full_text(text):
        return full_match
    text = _REASON.sub("", text.casefold())
    if (conclusion := _CONCLUSION.fullmatch(text)) and not _ALTERNATIVE.search(text):
        text = conclusion[1]
    return _find_choices(text, choice_index, separators=None)[0]


def read_set(text: str, choices: Sequence[str]) -> frozenset[str]:
    """Return the subset of `choices` that `text` names, or raise `UnreadableAnswer`."""
    text, choice_index = normalize_text(text), ChoiceIndex(choices)
    if full_match := choice_index.match_full_text(text):
        return frozenset({full_match})
    text = _REASON.sub("", text.casefold())
    stripped = re.sub(r"^answers? ?[:=] ?", "", text).strip(" .!")
    if _NONE.fullmatch(stripped):
        return frozenset()
    if _ALL.fullmatch(stripped) or (stripped == "both" and len(choices) == 2):
        return frozenset(choices)
    matches = _find_choices(text, choice_index, _SET_SEPARATOR)
    if len(matches) > 1 and _RANGE.search(text) and not any(map(_RANGE.search, matches)):
        raise build_ambiguity_error(
            "This could be a list or a range. Name each choice, with commas between."
        )
    return frozenset(matches)


def read_order(text: str, choices: Sequence[str]) -> tuple[str, ...]:
    """Return the `choices` that `text` names, in order, or raise `UnreadableAnswer`.

    The result may omit some choices.
    """
    text = _REASON.sub("", normalize_text(text).casefold())
    choices_text = " ".join(choices).casefold()
    if re.search("[<≤←]", text) and not re.search("[<≤←]", choices_text):
        raise build_ambiguity_error(
            "With '<' the order could run either way. List them first to last."
        )
    if re.search(">=|≥", text) and not re.search(">=|≥", choices_text):
        raise build_ambiguity_error("An ordering cannot have a tie. List them first to last.")
    ranks = _RANK.findall(text)
    if len(ranks) > 1 and ranks == [str(rank + 1) for rank in range(len(ranks))]:
        text = _RANK.sub(", ", text)
    matches = _find_choices(re.sub(r"[-=]>|→", ",", text), ChoiceIndex(choices), _ORDER_SEPARATOR)
    if len(set(matches)) < len(matches):
        raise build_unreadable_error("This names a choice twice. List each once, first to last.")
    if not re.search("first|second|third|last", choices_text) and _has_misplaced_ordinal(text):
        raise build_ambiguity_error(
            "The order is not clear. List them first to last, with commas between."
        )
    return tuple(matches)


def _has_misplaced_ordinal(text: str) -> bool:
    """Return whether an ordinal such as 'first' contradicts the index of its item in `text`."""
    items = [item for item in re.split(r"[,;>\n]|\b(?:then|and)\b", text) if item.strip()]
    ordinal_indexes = {"first": 0, "second": 1, "third": 2, "last": len(items) - 1}
    return any(
        ordinal_indexes.get(word, index) != index
        for index, item in enumerate(items)
        for word in split_words(item)
    )


def _find_choices(
    text: str, choice_index: ChoiceIndex, separators: re.Pattern[str] | None
) -> list[str]:
    """Return the choices in `text`. Raises if another word could change their meaning.

    `separators` matches the words allowed between choices; None allows only one choice.
    """
    choices = choice_index.choices
    if _ALTERNATIVE.search(text) and not any(
        _ALTERNATIVE.search(choice.lower()) for choice in choices
    ):
        raise build_hedge_error("This offers an alternative.")
    if not any(re.search("[0-9][./][0-9]", choice) for choice in choices):
        text = _SCORE.sub("", text)
    text = _strip_assignment_target(text, choice_index)
    if separators is _ORDER_SEPARATOR and "=" in text and "=" not in "".join(choices):
        raise build_ambiguity_error("An ordering cannot have a tie. List them first to last.")
    words = split_words(text)
    if separators and len(words) == 1 and not choice_index.lookup(words):
        words = choice_index.split_letters(words[0]) or words
    matches, unmatched = choice_index.scan(words)
    if matches and any(map(_NEGATION.fullmatch, unmatched)):
        raise build_hedge_error("This says what the answer is not.")
    if len(set(matches)) > 1 and (
        separators is None or {"maybe", "probably", "guess"} & set(unmatched)
    ):
        raise build_hedge_error("This leaves a choice open.")
    unknown_words = [
        word
        for word in unmatched
        if not (_FILLER.fullmatch(word) or (separators and separators.fullmatch(word)))
    ]
    dash_may_be_sign = any(NUMERAL.fullmatch(choice) for choice in matches) and (
        "-" in unmatched or re.search("[a-z]-[0-9]", text)
    )
    has_article = any(
        first not in unmatched and second in unmatched and _FILLER.fullmatch(second)
        for first, second in _ARTICLE.findall(text)
    )
    if not matches or unknown_words or dash_may_be_sign or has_article:
        raise build_unreadable_error(f"This is not among the choices: {', '.join(choices)}.")
    return matches


def _strip_assignment_target(text: str, choice_index: ChoiceIndex) -> str:
    """Strip the 'default =' of 'default = no', unless it names a choice or is a negation."""
    assignment = _ASSIGNMENT.fullmatch(text)
    if not assignment:
        return text
    target = assignment[1].strip()
    matches, unmatched = choice_index.scan(split_words(target))
    is_variable = target == "y" and "y" not in map(str.casefold, choice_index.choices)
    if (
        (matches and not is_variable)
        or any(map(_NEGATION.fullmatch, unmatched))
        or _REJECTION.search(target)
    ):
        return text
    return assignment[2]
