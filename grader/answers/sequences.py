"""Reading sequences of labels or numbers, which may repeat, and sets of numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers import lists
from drillbook.grader.answers.errors import (
    build_ambiguity_error,
    build_hedge_error,
    build_unreadable_error,
    quote_excerpt,
)
from drillbook.grader.answers.normalize import normalize_text
from drillbook.grader.answers.numeric_parser import Reading
from drillbook.grader.answers.remarks import remove_remarks

_ARROW = re.compile(r"\s*(?:-+>|=>|→|>|,? ?\b(?:and )?then\b|,? ?\band\b)\s*")
_LABEL_SEPARATOR = re.compile(r"""(?:-+>|=>|[\s,;→>'"-]|\b(?:then|and)\b)*""")
_HEDGE = re.compile(r"\b(?:or|not|maybe|perhaps|either)\b|\?", re.IGNORECASE)
_WORD_SEPARATOR = re.compile(r"""[\s,;→>='"-]|\b(?:then|and)\b""")
_SCORE = re.compile(
    r"[ ,;] ?\(?(?:with )?(?:a )?(?:(?:log[ -]?)?prob(?:ability|\.)?|score|cost"
    r"|likelihood|p(?= ?[=≈]))"
    r"(?: of)? ?[=≈:]? ?-?[0-9][-0-9.e/]*\)?\.?$| \(-?[0-9]*\.[0-9]+\)$",
    re.IGNORECASE,
)
_END_MARKER = re.compile(r"</?s>|\b(?:start|end|stop|bos|eos)\b(?= ?(?:[-→>,]|$))", re.IGNORECASE)
_ITEM_INDEX = re.compile(
    r"(?<![\w.])(?:[^\W\d_]+[ _]?=? ?(?P<named>[0-9]{1,2})\*? ?[=:]|(?P<bare>[0-9]{1,2})[.):]"
    r"|(?i:day|step|time|word) ?(?P<word>[0-9]{1,2}) )"
)
_TAGGED_WORD = re.compile(r"([^\W\d_]{1,30})(?:[/_]| ?[=:(] ?)([^\W_]{1,30})\)?")
_LEAD_IN = re.compile(r"[:=](?!>)|\b(?:is|gives|get|path|sequence|states|tags)\b")
_REPETITION = re.compile(r"(?<![\w-])([^\W\d][\w-]{0,30}) \(?[x*] ?([2-9])\)?(?= ?[,;→]|$)")
_NON_ANSWERS = ("none", "nothing", "sure", "idea", "know", "dont", "skip", "blank", "sorry")
_SET_SEPARATOR = re.compile(r"\s*(?:[,;]\s*)?(?:\b(?:and|or)\b|[&∨∧\n])\s*")
_MEMBER_LABEL = re.compile(
    r"(?<![\w.])[^\W\d]\w*(?:\{[\w, ]*\}|(?<=[0-9]),[0-9])? ?(?:[=≈∈]|\bin\b) ?"
)
_EMPTY_SET = re.compile(
    r"|[∅ø]|emptyset|varnothing|none|(?:the )?empty(?: set)?|no (?:real )?(?:solution|root)s?",
    re.IGNORECASE,
)


def read_label_sequence(text: str, labels: Sequence[str]) -> tuple[str, ...]:
    """Read a sequence of `labels`, or raise `UnreadableAnswer`. Its length is not checked.

    Labels may be run together, as in `NVN`, if only one division is possible. They may be numbered,
    and shortened or spelt out where that names one label.
    """
    text = normalize_text(re.sub(r"\\[lr]angle", "", text))
    text = _replace_double_arrows(text, labels)
    try:
        return _divide_labels(text, labels)
    except UnreadableAnswer as error:
        if error.cause == "unreadable" and not _HEDGE.search(text):
            with suppress(UnreadableAnswer):
                text = _remove_annotations(text, labels)
                return _match_words(text, labels) or _divide_labels(text, labels)
        raise


def _replace_double_arrows(text: str, labels: Sequence[str]) -> str:
    """Return `text` with `→` for each `=>`, unless the first follows a lead-in: `path => A`."""
    head, *items = re.split("=+>", text)
    words = re.findall(r"\w+", head)
    if words and not any(
        _is_spelling(words[-1], label, labels) or _fold_label(words[-1]) == _fold_label(label)
        for label in labels
    ):
        return f"{head}=>{'→'.join(items)}" if items else text
    return "→".join([head, *items])


def _fold_label(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _remove_lead_in(text: str, labels: Sequence[str]) -> str:
    """Return `text` without a lead-in such as `path =`. Raises if that may be the first items."""
    body = lists.remove_label(text)
    lead_in = text[: text.rfind(body)]
    first_word = re.match(r"\w+", lead_in)
    is_item = first_word and _fold_label(first_word[0]) in map(_fold_label, labels)
    # In `V = N, V` the first V names the sequence.
    if is_item and not re.fullmatch(r"\w\*? ?= ?", lead_in):
        raise build_ambiguity_error("Give the sequence alone, with commas between its items.")
    return body


def _remove_annotations(text: str, labels: Sequence[str]) -> str:
    """Return `text` without a path's score, its end markers, and its items' numbers or words."""
    text = _SCORE.sub("", re.sub(r"_\{(\w+)\}", r"_\1", text))
    names = {label.casefold() for label in labels}
    text = _END_MARKER.sub(lambda match: match[0] * (match[0].casefold() in names), text)
    text = _REPETITION.sub(lambda match: ", ".join([match[1]] * int(match[2])), text)
    indices = [int(match[match.lastgroup or 0]) for match in _ITEM_INDEX.finditer(text)]
    if len(indices) > 1:
        if indices[0] > 1 or indices != list(range(indices[0], indices[0] + len(indices))):
            raise build_ambiguity_error("The items are not numbered in order.")
        return remove_remarks(_ITEM_INDEX.sub(" ", text))
    if (
        re.findall(r"(?<=[^\W\d])_?([0-9])", text)[:3] == ["1", "2", "3"]
        and "".join(names).isalpha()
    ):
        text = re.sub(r"(?<=[^\W\d])_?[0-9]", "", text)
    tagged = _TAGGED_WORD.findall(text)
    is_tagged = len(tagged) > 1 and not _TAGGED_WORD.sub("", text).strip(" ,;\n")
    if is_tagged and all(word.casefold() not in names for word, _ in tagged):
        return " ".join(tag for _, tag in tagged)
    *lead_in, text = lists.split_outside_brackets(remove_remarks(text), _LEAD_IN)
    words = re.findall(r"[^\W\d]+", " ".join(lead_in).casefold())
    if any(word in names or word.startswith(("revers", "backward")) for word in words):
        raise build_ambiguity_error("Give the sequence alone, from first to last.")
    # One slash may offer an alternative.
    is_slashed = text.count("/") > 1 and not re.search(r"[\w][ ,]+\w", text)
    return re.sub(r"[|/]" if is_slashed else r"\||(?<=\w)\.(?= |$)", " ", text)


def _match_words(text: str, labels: Sequence[str]) -> tuple[str, ...]:
    """Return the one label that each word of `text` shortens or spells out; else nothing."""
    body = lists.remove_brackets(lists.remove_label(text))
    words = [word for word in _WORD_SEPARATOR.split(body) if word]
    if len(words) == 1 and words[0].isalpha() and not words[0].istitle():
        words = list(words[0])
    matches = {word: [x for x in labels if _is_spelling(word, x, labels)] for word in words}
    if len(words) < 2 or any(len(found) != 1 for found in matches.values()):
        return ()
    # Two words for one label, as in `cold, cloudy`, must mean different things.
    long_words = {w.casefold(): found[0] for w, found in matches.items() if len(w) > len(found[0])}
    if len(long_words) > len(set(long_words.values())):
        return ()
    return tuple(matches[word][0] for word in words)


def _is_spelling(word: str, label: str, labels: Sequence[str]) -> bool:
    if word.isdigit():
        stems = {name.rstrip("0123456789") for name in labels}
        return len(stems) == 1 and label == stems.pop() + word
    if not word.isalpha():
        return False
    # A word in capitals is another tag, as NNS is beside NN.
    is_full_word = len(word) > 2 and word[1:].islower() and word.casefold() not in _NON_ANSWERS
    word, label = word.casefold(), label.casefold()
    return label.startswith(word) or (is_full_word and word.startswith(label))


def _divide_labels(text: str, labels: Sequence[str]) -> tuple[str, ...]:
    if not any(re.search("[:=]", label) for label in labels):
        text = _remove_lead_in(text, labels)
    spellings = {normalize_text(label): label for label in labels}
    text = re.sub(r"_\{(\w+)\}", r"_\1", text)
    if not any(label[0] in "([{<" for label in spellings):
        text = lists.remove_brackets(re.sub(r"^<(.*)>$", r"\1", text))
    if len({spelling.casefold() for spelling in spellings}) == len(spellings):
        text = text.casefold()
        spellings = {spelling.casefold(): label for spelling, label in spellings.items()}
    for spelling, label in list(spellings.items()):
        for separator in ("", "_", "-", " "):
            spellings.setdefault(
                re.sub(r"(?<=[^\W\d_])[-_ ](?=[^\W\d_])", separator, spelling), label
            )
        for separator in ("", "_"):
            spellings.setdefault(re.sub(r"(?<=[^\W\d_])_?(?=[0-9])", separator, spelling), label)
    # parses[index] holds at most two divisions of text[:index].
    parses: dict[int, set[tuple[str, ...]]] = {0: {()}}
    results: set[tuple[str, ...]] = set()
    for index in range(len(text) + 1):
        prefixes = sorted(parses.get(index, ()))[:2]
        if not prefixes:
            continue
        gap = _LABEL_SEPARATOR.match(text, index)
        end = gap.end() if gap else index
        if end == len(text):
            results.update(prefix for prefix in prefixes if prefix)
        # A label may itself start with a separator character, as -1 does.
        for start in range(index, end + 1):
            matches = [spelling for spelling in spellings if text.startswith(spelling, start)]
            for spelling in matches:
                extended = {(*prefix, spellings[spelling]) for prefix in prefixes}
                parses.setdefault(start + len(spelling), set()).update(extended)
            if matches and text[start] == "-":
                break
    return _select_division(text, results, spellings, text[max(parses) :])


def _select_division(
    text: str, results: set[tuple[str, ...]], spellings: dict[str, str], remainder: str
) -> tuple[str, ...]:
    words = [word for word in re.split(r"""-+>|=>|[\s,;→>'"]""", text) if word]
    words = [word for word in words if word not in ("and", "then") or word in spellings]
    if len(words) > 1 and all(word in spellings for word in words):
        return tuple(spellings[word] for word in words)
    if _HEDGE.search(text) and not any(map(_HEDGE.search, spellings)):
        raise build_hedge_error("This offers an alternative.")
    if not results:
        choices = ", ".join(dict.fromkeys(spellings.values()))
        raise build_unreadable_error(
            f"{quote_excerpt(remainder.strip(' ,;') or text)} is not a sequence of: {choices}."
        )
    # In `N, VV, N` the middle item is an unknown label, not two labels.
    is_mixed = len(words) > 1 and len(next(iter(results))) > len(re.findall(r"[^\s,;→>-]+", text))
    if len(results) > 1 or is_mixed:
        raise build_ambiguity_error(
            "The labels can be divided in several ways. Put commas between them."
        )
    return results.pop()


def read_number_sequence(text: str, length: int) -> tuple[Reading, ...]:
    """Read a sequence of numbers, or raise `UnreadableAnswer`.

    The expected `length` only settles decimal commas; the result may have another length.
    """
    text = lists.remove_brackets(lists.remove_label(remove_remarks(normalize_text(text))))
    if _HEDGE.search(text):
        raise build_hedge_error("This offers an alternative.")
    if re.fullmatch(r"[0-9]+(?: ?- ?[0-9]+)+", text) or (
        length > 1 and re.fullmatch(r"\d\d+", text)
    ):
        raise build_ambiguity_error(
            "This may be one number or several. Put commas between the numbers."
        )
    candidates = lists.list_splittings(_ARROW.sub(", ", text).replace("\n", " "))
    entries = lists.select_splitting(candidates, lambda candidate: len(candidate) == length)
    return tuple(map(lists.read_entry, entries))


def read_number_set(text: str, size: int) -> tuple[Reading, ...]:
    """Read a set of numbers in the order typed, repeats included, or raise `UnreadableAnswer`.

    The expected `size` only settles decimal commas; the result may have another size.
    """
    lists.check_length(text)
    text = normalize_text(re.sub(r"\+/-|\+-|∓", "±", text.replace("&", " and ")))
    text = lists.remove_brackets(lists.remove_label(_MEMBER_LABEL.sub("", text)))
    if _EMPTY_SET.fullmatch(text):
        return ()
    if re.search(r"\b(?:not|maybe|perhaps)\b|\?", text, re.IGNORECASE):
        raise build_hedge_error("This is not definite.")
    if re.fullmatch(r"[^\s,;]+ [-+][^\s,;]+", text):
        raise build_ambiguity_error(
            "This may be one number or two. Put a comma between the numbers."
        )
    pieces = lists.split_outside_brackets(re.sub(r"(?<=[\w)}]) ± ?|± ", "±", text), _SET_SEPARATOR)
    splittings = [lists.list_splittings(piece) for piece in pieces]
    candidates = [
        [member for options in splittings for x in options[index] for member in _expand_signs(x)]
        for index in (0, -1)
    ]
    members = lists.select_splitting(candidates, lambda candidate: len(candidate) == size)
    return tuple(map(lists.read_entry, members))


def _expand_signs(text: str) -> list[str]:
    if text.count("±") > 1:
        raise build_ambiguity_error(
            "Several ± signs may be linked or independent. List each number."
        )
    return [text.replace("±", sign) for sign in "+-"] if "±" in text else [text]
