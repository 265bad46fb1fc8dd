"""Recognize labels, units and remarks around a number, and strip those that keep its value."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from drillbook.grader.answers.errors import AnswerSyntaxError, build_hedge_error, quote_excerpt
from drillbook.grader.answers.number_words import NUMBER_WORDS
from drillbook.grader.answers.tokens import TOKEN_KINDS

_HEDGING = re.compile(
    r"[<>≤≥≠±]|\+/?-(?= ?[0-9])(?<!\+-)|\b(?:not|never|nor|either|between|than|least|most|above"
    r"|below|under|beyond|except|unless|less|more|greater|higher|lower|bigger|smaller|larger|fewer"
    r"|up to|upwards|cannot|wrong|max(?!□)|min(?!□)|maximum|minimum|tops)\b"
    r"|n't\b|[0-9%] to [-.0-9]"
)
_NEGATION = re.compile(
    r"[<>≤≥≠±]|^not\b|(?:\bnot|\bnever|n't|\bcannot|\bwrong|\bthan|\bat (?:least|most))$"
)
_SCALE_WORDS = ("percent", "hundred", "thousand", "million", "billion", "squared", "negative")
# Dropping one of these words would change the value.
_VALUE_CHANGING_WORD = re.compile(
    r"(?:over|out|them|these|those|power|dozen|trillion|lakh|crore|grand|mil|mill|milli|micro|nano|kilo|mega"
    r"|ppm|permille|cent|prozent|pourcent|twice|double|doubled|halved|triple|tripled|inverse|invert"
    r"|inverted|reciprocal|complement|negated|square|cube|divided|multiplied|recurring|repeating"
    r"|odd|against|sin|cos|tan|inf|infinity|infty|nan|binary|hex|octal|alpha|beta|gamma|delta"
    r"|epsilon|theta|lambda|eta|tau)s?|point"
)
_SHORT_WORDS = re.compile(
    "a|i|an|as|at|be|by|in|it|my|no|of|on|to|we|do|is|so|up|sh|nt|ms|px|cm|km|kg|[tf][pn]|f1"
)
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
_TRAILING_WORD = re.compile(r"(?:\bf1|\badd-(?:1|one|k)|[^\W\d_]+(?:'[a-z]+)?)(?: ?/ ?|[ .-]*)$")
_MAX_WORD_LENGTH = 30
_LEADING_WORDS = re.compile(
    r"(?:(?:the|my|our|final|answer|ans|result|value|total|it'?s|that'?s|it|i'?d|i|we|think|guess"
    r"|believe|say|got|get|have|need|needs|maybe|probably|perhaps|just|only|exactly|precisely"
    r"|ca|c(?=\.)|circa|about|around|approx|approximately|roughly|nearly|almost|close to"
    r"|ok|okay|well|then"
    r"|an?|probability|prob|chance|accuracy|precision|recall|f1|f-?score|score|error|rate|loss"
    r"|gain|information|perplexity|distance|similarity|specificity|sensitivity|posterior|prior"
    r"|likelihood|mean|average|variance|support|confidence|lift|auc|mse|rmse|mae|bleu|of"
    r"|(?:entropy|gini)(?! of))\b[.,]? ?)+|(?:pr?|h|ig)\([a-z][^()]*\) (?=[0-9.]+(?:/[0-9]+|%)?$)"
)
_PART_LABEL = re.compile(
    r"^(?:[#·*]+ +)?(?:(?:q|question |part )?(?:[0-9]{1,2}[. ]?)?"
    r"(?:\((?:[a-h]|[ivx]+)\)|(?:[a-h]|[ivx]+)\)|[a-h]\.(?= ))(?: ?\([ivx]+\))?"
    r"|(?:q|question )[0-9]{1,2}[a-h]?(?:[.)]| (?!- ))|[0-9]{1,2}[a-df-h](?= [0-9.])|[0-9]{1,2}\)"
    r"|[1-9][0-9]?\.(?= +(?:[a-z]|-?[0-9]*[./][0-9])))?"
)
_COUNT = r"(?:[0-9]{1,2}|one|two|three|four|five|six)"
_PRECISION = re.compile(
    r"(?:(?<![0-9.,/])|(?=[ ,]))(?:, ?)?(?:(?:rounded|correct|accurate|truncated) )?(?:to |at )?"
    rf"(?:(?<=[ (\[a-z,]){_COUNT}[ -]?"
    r"(?:s\.? ?f|d\.? ?p|sig(?:nificant|\.)?[ -]?(?:fig(?:ure)?|digit)"
    r"|dec(?:imal|\.)?(?: place)?)s?\b\.?|(?:the )?nearest (?:whole number|[a-z]+))"
)
_SETTING = r"[^\W\d]\w* ?= ?[0-9]+(?:\.[0-9]+)?"
_CONDITION = re.compile(
    rf"(?<=[0-9%}}a-z]) \((?:(?:for|with|when|at|using) )?{_SETTING}\)$"
    rf"|(?<=[0-9%}}]),? (?:for|with|when|at|using) {_SETTING}$"
    rf"|^(?:for|with|when|at|using) {_SETTING}[,:] "
)
_STATED_BASE = re.compile(
    r"[ ,] ?\(?(?:(?:in|using|with) )?(?:(?:log )?base[ -](2|10|e)|natural logs?)\)?$"
    r"| \((?:(?:in|using|with) )?(?:log_?\{?(2|10)\}?|ln)\)$"
)
_UNCERTAINTY = re.compile(
    r"\b(?:or|at (?:least|most)|up to|wrong|incorrect|bound|too)\b|^(?:max|min)(?:imum)?$|[<>≤≥≠±]"
    r"|(?:\bnot|n't|\bthan)(?: (?:it|right|correct|(?:the|my) answer))?$"
)
_NUMBERED_NAME = re.compile(r"\b(?:add-|f|(?:class|cluster|model|label|predict|node) )[0-9]\b")
_FILLER = re.compile(
    r"\(\s*\)|\[\s*\]|[ -]?(?<![a-z])ish\b| or so\b|[( ]+(?:but )?(?:i'?m )?not sure\)?$|[:;]-?\)$"
)
_OPENERS, _CLOSERS = "([{", ")]}"
_CONNECTOR = re.compile(
    r"[(\[{]|[)\]}]|(?P<choice>\bor\b)|(?P<list>[;\n]|,(?![0-9])|(?<![0-9]),|\band\b"
    r"|\. (?=[a-z]))"
    r"|(?P<equals>[-=]+>|:?=+|[≈~→:]|\bi\.?e\b\.?"
    r"|\b(?:(?:which |that )?(?:is|are|was|equals?|gives?)"
    r"(?: equal)?(?: to| us)?|be|so|thus|hence|therefore|giving|(?:comes?|works) out (?:to|as|at)"
    r"|(?:which )?(?:comes|rounds|rounded|simplifies|reduces|evaluates) to)\b"
    r"|(?<=[0-9%)}] )(?:approx(?:imately)?\b\.?|about|roughly)(?= [-.0-9]))"
)
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_STANDALONE_NUMBER = re.compile(
    r"^[-+]?[0-9][0-9.,/]*%? (?!x )[^\W\d]|(?<![\w.])[0-9]*[.,/][0-9]+%?(?: \w|$)"
)
# With no space before it, a bracket is more often a factor: 0.5(recall).
_BRACKETED_REMARK = re.compile(
    r"(?<=[^-+*/^(\[{ ])(?: |(?=.(?:bits?|nats?|approx|round|yes|no)))"
    r"[(\[]([^\W\d_][^()\[\]]*)[)\]]$"
)


class AnswerSegment(NamedTuple):
    """A substring of the answer, and the kinds of connector between it and the previous one."""

    connectors: frozenset[str]
    text: str


def strip_annotations(text: str) -> str:
    """Return `text` without part labels, precision notes, conditions and final punctuation."""
    text = _PART_LABEL.sub("", text.strip("'\" "), count=1)
    text = re.sub(r"^(-?),(?=[0-9])", r"\1.", text)
    text = _FILLER.sub("", _PRECISION.sub("", text)).replace('"', "")
    text = re.sub(r"(?<=[0-9])\.{2,}(?![0-9.]| [0-9])", "", text)
    text = re.sub(r"(?<![.,;? \n])[.,;? \n]+$", "", text)
    text = re.sub(r"([.,][0-9]+|[%a-z])!+$", r"\1", text)
    text = re.sub(r"\((?:in )?(?:%|percent)\)$", "%", text)
    if stated_base := _STATED_BASE.search(text):
        text = re.sub(
            r"log(?= ?[({]| [0-9])",
            f"log_{stated_base[1] or stated_base[2] or 'e'} ",
            text[: stated_base.start()],
        )
    return _CONDITION.sub("", text).strip()


def split_at_connectors(text: str) -> list[AnswerSegment]:
    """Split `text` at each connector ('=', 'so', 'or', ...) that is outside all brackets."""
    segments: list[AnswerSegment] = []
    connectors: set[str] = set()
    depth = start = 0
    for match in _CONNECTOR.finditer(text + "\n"):
        if match.lastgroup is None:
            depth += 1 if match[0] in _OPENERS else -1
        elif depth == 0 or match.start() == len(text):
            if segment_text := text[start : match.start()].strip():
                segments.append(AnswerSegment(frozenset(connectors), segment_text))
                connectors.clear()
            connectors.add(match.lastgroup)
            start = match.end()
    if "choice" in connectors:
        raise build_hedge_error("This offers an alternative.")
    return segments


def strip_surrounding_words(text: str) -> str:
    """Return `text` without leading words such as 'about' and trailing units such as 'bits'."""
    if prefix := _LEADING_WORDS.match(text):
        text = text[prefix.end() :]
        if text.startswith("- ") or (text.startswith("-") and prefix[0][-1] != " "):
            raise AnswerSyntaxError("ambiguous", "The dash could be a minus sign. Use ':' or '='.")
    text = re.sub(r"^%(?= ?[0-9])(.*)", r"\1%", text.strip("£€°' "))
    remark = _BRACKETED_REMARK.search(text)
    if remark and is_remark(remark[1]):
        text = text[: remark.start()]
    text = re.sub(r"(?<=[0-9]) (?:negative [a-z]+|times$)", "", text)
    while word := _TRAILING_WORD.search(text, max(0, len(text) - _MAX_WORD_LENGTH)):
        if not _is_droppable_word(word[0].rstrip(" ./-")) or text[word.start() :] in ("a", "i"):
            break
        text = text[: word.start()]
    return text.strip()


def is_remark(text: str) -> bool:
    """Return whether `text`, separated from the number, has no effect on its value."""
    text = _NUMBERED_NAME.sub("name", text)
    if re.search(r"[0-9%‰^*+!÷√]|^-|-$", text) or _UNCERTAINTY.search(text):
        return False
    words = [word for word in _WORD.findall(text) if len(word) > 2 or word == "no"]
    return bool(words) and not any(map(_can_change_value, words))


def _is_droppable_word(word: str) -> bool:
    """Return whether `word` can be stripped from directly after a number, as a unit can."""
    if len(word) < 3:
        return _SHORT_WORDS.fullmatch(word) is not None
    return not (_can_change_value(word) or _HEDGING.search(word))


def _can_change_value(word: str) -> bool:
    if not word.isascii() or word in TOKEN_KINDS or word.removesuffix("s") in NUMBER_WORDS:
        return True
    may_be_misspelt = len(word) > 4 and word[0] in "phtmbsn" and word != "negatives"
    return bool(
        _VALUE_CHANGING_WORD.fullmatch(word)
        or (may_be_misspelt and get_close_matches(word, _SCALE_WORDS, n=1, cutoff=0.8))
    )


def is_label(text: str) -> bool:
    """Return whether `text`, which precedes an equals sign, is a quantity's name or formula."""
    masked = _mask_brackets(text)
    if _NEGATION.search(masked):
        raise build_hedge_error(f"The text {quote_excerpt(text)} does not say what the answer is.")
    if _STANDALONE_NUMBER.search(masked) and not re.search(
        r"[-+*/·] ?[0-9.]+$|^[0-9]+ \w.*/", masked
    ):
        return False
    words = _WORD.findall(text)
    if not re.search("[0-9]", text):
        return bool(words)
    return any(word not in TOKEN_KINDS or word in ("x", "c", "σ", "sigma") for word in words)


def reject_if_hedged(text: str) -> None:
    """Raise `UnreadableAnswer` if `text` has a number with a bound, range or negation."""
    match = _HEDGING.search(_mask_brackets(text)) or re.search(r"\bor\b", text)
    if match and re.search("[0-9]", text):
        raise build_hedge_error(
            f"With {quote_excerpt(match[0])}, this is a bound, a range or a denial."
        )


def _mask_brackets(text: str) -> str:
    replacement_count = 1
    while replacement_count:
        text, replacement_count = _INNERMOST_BRACKETS.subn("□", text)
    return text


def split_trailing_bracket(text: str) -> tuple[str, str] | None:
    """Split `text` of the form 'A (B)' into A and B, or return None."""
    if not text.endswith((")", "]")):
        return None
    depth = 0
    for index in range(len(text) - 1, 0, -1):
        depth += (text[index] in _CLOSERS) - (text[index] in _OPENERS)
        if depth == 0:
            content = text[index + 1 : -1].strip()
            is_separated = text[index - 1] in " %" or content.startswith(("=", "≈", "~"))
            return (text[:index].strip(), content) if is_separated else None
    return None
