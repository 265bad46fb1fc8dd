"""Convert English words for numbers and operations to digits and symbols."""

import re

from drillbook.grader.answers.errors import build_ambiguity_error, quote_excerpt

_UNITS_AND_TEENS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = (
    {word: value for value, word in enumerate(_UNITS_AND_TEENS.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"nought": 0, "naught": 0, "nil": 0}
)
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_DENOMINATORS = (
    {word: value for value, word in enumerate(_ORDINALS.split(), 3)}
    | {word[:-1] + "ieth": _VALUES[word] for word in _TENS.split()}
    | {word + "th": 10**power for word, power in _SCALES.items()}
    | {"half": 2, "halve": 2, "quarter": 4}
)
NUMBER_WORDS = frozenset({*_VALUES, *_SCALES, *_DENOMINATORS})

_DIGIT = "|".join([*_UNITS_AND_TEENS.split()[:10], "oh", "nought"])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS.split())})[ -](?:{_DIGIT})|{'|'.join(_VALUES)})\b"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a)[ -]hundred\b(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
_INTEGER = (
    rf"(?:(?:{_BELOW_1000}|a) (?:thousand|million|billion)\b(?: (?:and )?{_BELOW_1000})?"
    rf"|{_BELOW_1000})"
)
# These are compiled on first use, since few answers need them.
_CARDINAL = rf"(?<![a-z]-)\b{_INTEGER}"
_DECIMALS = rf"\b(?:([0-9]+) )?point((?: (?:{_DIGIT})\b)+| [0-9]+)"
_SCALED = rf"(?<![\w.,])([0-9]+(?:\.[0-9]+)?) ({'|'.join(_SCALES)})\b"
_FRACTION = (
    rf"(?<![\w.,/])(?:([0-9]+) and )?(?:([0-9]+|an?)[ -]({'|'.join(_DENOMINATORS)})s?|(?<!-)half)\b"
)

_PHRASES = {
    r"per ?cent(?:age)?(?: points?)?|pct": "%",
    r"per mille": "‰",
    r"divided by": "÷",
    r"multiplied by|times(?=.)": "*",
    r"plus": "+",
    r"(?:minus|neg|negative(?! (?!log|root|sqrt|square)[a-z]{3})) ?": "-",
    r"squared": "^2",
    r"cubed": "^3",
    r"factorial(?! ?\()": "!",
    r"(?:raised )?to the power(?: of)?|raised to|to the(?= (?:-|minus |negative )?[0-9])": "^",
    r"(?:the )?cube root(?: of)?": "cbrt ",
    r"(?:the )?(?:square root|sqrt(?= of)|root)(?: of)?": "sqrt ",
    r"(?:the )?natural log(?:arithm)?(?: of)?|ln of": "ln ",
    r"(?<!% )(?:(?:out of|in)(?: every)?|over|upon|per)"
    r"(?= [-0-9({.√]| (?:sqrt|root|pi|e|ln)\b)": "/",
}
_PHRASE = re.compile("(?<![a-z])(?:" + "|".join(f"({p})" for p in _PHRASES) + ")(?![a-z])")
_PHRASE_SYMBOLS = tuple(_PHRASES.values())
_LOG_BASE = re.compile(r"\blog[ _]?\(?(?:to )?(?:the )?base[ -]?([0-9]+|e)\)?(?: of)?")
_FRACTION_OF = re.compile(r"(%|\}|/[0-9]+) of (?=[0-9({.])")
# '0.85 over 10 folds' and '85% of 20 emails' say how a rate was measured.
_RATE_WITH_SAMPLE_SIZE = re.compile(r"(%|\.[0-9]+) (?:in|over|of) [0-9]+ [a-z]{3,}s$")
_COUNT_OF = re.compile(r"^([0-9]+) of (?:the )?(?=[0-9])")
_COUNT_WITH_UNIT = re.compile(r"^([0-9]+) (?:correct|right|[a-z]{3,}s) (?=/)")


def convert_number_words(text: str) -> str:
    """Return `text` with numbers in digits: 'two hundred' as '200', 'a half' as '{1/2}'."""
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", text)}
    if NUMBER_WORDS.isdisjoint(words) and "point" not in words:
        return text
    text = re.sub(r"\b(per|in) (?=hundred|thousand|million)", r"\1 one ", text)
    text = re.sub(_DECIMALS, _convert_decimal_words, text)
    text = re.sub(_CARDINAL, lambda match: str(_parse_integer_words(match[0])), text)
    text = re.sub(r"(?<=[0-9]) ?\u00b6", ".", text).replace("\u00b6", "0.")
    text = re.sub(_SCALED, lambda match: f"{match[1]}e{_SCALES[match[2]]}", text)
    text = re.sub(r"^([0-9]+) \(\1\)$", r"\1", text)  # 'two (2)'
    return re.sub(_FRACTION, _convert_fraction_words, text)


def convert_operator_words(text: str) -> str:
    """Return `text` with operations as symbols: '3 out of 250' as '3 / 250'."""
    if _RATE_WITH_SAMPLE_SIZE.search(text):
        raise build_ambiguity_error(
            "The second number may or may not be part of the answer. Give one number."
        )
    text = _LOG_BASE.sub(r"log_\1 ", text)
    text = _PHRASE.sub(lambda match: _PHRASE_SYMBOLS[(match.lastindex or 1) - 1], text)
    return _COUNT_WITH_UNIT.sub(r"\1", _COUNT_OF.sub(r"\1/", _FRACTION_OF.sub(r"\1*", text)))


def _convert_decimal_words(match: re.Match[str]) -> str:
    # A placeholder replaces the point until the integer part has been converted to digits.
    digits = (word if word.isdigit() else str(_VALUES.get(word, 0)) for word in match[2].split())
    return f"{match[1] or ''}\u00b6{''.join(digits)}"


def _parse_integer_words(words: str) -> int:
    total = group = 0
    for word in re.split("[ -]", words):
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = group * 10 ** _SCALES[word], 0
        elif word != "and":
            group += 1 if word == "a" else _VALUES.get(word, 0)
    return total + group


def _convert_fraction_words(match: re.Match[str]) -> str:
    integer_part, numerator_text, denominator = (
        int(match[1] or 0),
        match[2] or "a",
        _DENOMINATORS[match[3] or "half"],
    )
    numerator = int(numerator_text) if numerator_text.isdigit() else 1
    if numerator >= 20 and numerator % 10 == 0 and (denominator < 10 or numerator % 100 == 0):
        raise build_ambiguity_error(
            f"There are two ways to read {quote_excerpt(match[0])}. Write it in digits."
        )
    return f"{{{integer_part * denominator + numerator}/{denominator}}}"
