"""An index from the accepted spellings of a question's choices to the choices."""

import re
from collections.abc import Sequence
from decimal import Decimal

from drillbook.grader.answers.errors import build_ambiguity_error
from drillbook.grader.answers.normalize import is_blank, normalize_text

type WordSequence = tuple[str, ...]
NUMERAL = re.compile(r"[-+]?[0-9]*\.?[0-9]+")
_MAX_NUMERAL_LENGTH = 20
_WORD = re.compile(
    rf"(?<![\w.]){NUMERAL.pattern}(?!\w)|[^\W_]+(?:'[a-z]+)?|[-+<>=≠¬~±%/]|!(?= ?[\w=])"
)
_SYNONYMS = (
    ("yes", "y", "true", "t"),
    ("no", "n", "false", "f"),
    ("positive", "pos", "+", "+ve"),
    ("negative", "neg", "-", "-ve"),
)


def split_words(text: str) -> WordSequence:
    """Return the normalized tokens of `text`, so 'X_1' equals 'x 1' and '+1' equals '1.0'."""
    text = text.casefold().replace("≤", "<=").replace("≥", ">=")
    # A hyphen inside a name is a space; elsewhere it is a sign.
    text = re.sub(r"(?<=\w)-(?=\w)|_", " ", text)
    text = re.sub(r"(?<=[^\W\d])(?=[0-9])|(?<=[0-9])(?=[^\W\d])", " ", text)
    return tuple(map(_normalize_numeral, _WORD.findall(text)))


def _normalize_numeral(word: str) -> str:
    is_numeral = len(word) < _MAX_NUMERAL_LENGTH and NUMERAL.fullmatch(word)
    return f"{Decimal(word).normalize():f}" if is_numeral else word


class ChoiceIndex:
    """Maps word sequences, including synonyms such as 'y' for 'yes', to `choices`."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = choices
        self._spellings: dict[WordSequence, set[str]] = {}
        for choice in choices:
            if words := () if is_blank(choice) else split_words(normalize_text(choice)):
                self._spellings.setdefault(words, set()).add(choice)
        for words, matches in list(self._spellings.items()):
            if all(word.isalpha() for word in words):
                self._spellings.setdefault(("".join(words),), matches)
        # With more than two choices, T or N is a tag or an option letter and has no synonyms.
        with_synonyms = [choice for choice in choices if len(choice) > 1 or len(choices) == 2]
        for group in _SYNONYMS:
            if matches := {choice for choice in with_synonyms if choice.casefold() in group}:
                for synonym in group:
                    self._spellings.setdefault(split_words(synonym), matches)
        self._max_word_count = max(map(len, self._spellings), default=0)

    def match_full_text(self, text: str) -> str | None:
        """Return the choice that all of `text` spells, or None."""
        for candidate in (text, text.strip("'\"")):
            if candidate in self.choices:
                return candidate
        return self.lookup(split_words(text))

    def lookup(self, words: WordSequence) -> str | None:
        """Return the choice that `words` spell, or None. Raises if several choices match."""
        matches = self._spellings.get(words, ())
        if len(matches) > 1:
            raise build_ambiguity_error(
                f"This fits {' and '.join(sorted(matches))}. Type one exactly as given."
            )
        return next(iter(matches), None)

    def scan(self, words: WordSequence) -> tuple[list[str], list[str]]:
        """Return the choices in `words`, by longest match, and the unmatched words."""
        matches, unmatched, index = [], [], 0
        while index < len(words):
            for length in range(min(self._max_word_count, len(words) - index), 0, -1):
                if choice := self.lookup(words[index : index + length]):
                    matches.append(choice)
                    index += length
                    break
            else:
                unmatched.append(words[index])
                index += 1
        return matches, unmatched

    def split_letters(self, word: str) -> WordSequence:
        """Return the letters of `word`, such as 'ac', if each is a distinct choice, else ()."""
        alphabetic_choices = {choice.casefold() for choice in self.choices if choice.isalpha()}
        return tuple(word) if len(alphabetic_choices.intersection(word)) == len(word) else ()
