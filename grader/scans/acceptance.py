"""Decide whether a box's reading is marked automatically or goes to review.

The key may block a fail, but never promotes a reading: the text is always the most probable one.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from drillbook.grader.scans.boxes import BoxReading

MIN_NUMBER_PROBABILITY = 0.98
MIN_BLANK_PROBABILITY = 0.99
MAX_BLANK_INK_AREA_MM2 = 1.0
# At 0.9, confident misreadings of validation boxes are 2.1%, and at 0.95 they are 1.3%.
MIN_READING_PROBABILITY = 0.95
# A confident misreading of a right answer is nearly always a plain fail.
MIN_FAIL_PROBABILITY = 0.99
MAX_RIGHT_PROBABILITY = 0.001
MIN_EDIT_DISTANCE = 2


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of marking one text. Two texts earn the same mark if their outcomes are equal.

    Attributes:
        kind: "right" for full credit; "trap" for a named mistake or partial credit; "wrong" for
            no credit; "review" for a text that would be held if it were typed.
        mark: Whatever distinguishes outcomes of one kind, such as (score, trap id).
    """

    kind: Literal["right", "trap", "wrong", "review"]
    mark: Hashable = None


@dataclass(frozen=True, slots=True)
class BoxDecision:
    """Whether `text` is marked automatically.

    Attributes:
        status: "accepted", "blank" or "review".
        text: The most probable reading, which review shows filled in.
        reason: For review: "cancelled", "not-a-number", "outside-box", "faint-ink", "malformed",
            "uncertain", "may-be-right", "near-key" or "near-trap".
    """

    status: Literal["accepted", "blank", "review"]
    text: str
    reason: str | None = None


def decide_box(
    reading: BoxReading,
    get_outcome: Callable[[str], Outcome],
    key_spellings: Iterable[str],
    trap_spellings: Iterable[str] = (),
) -> BoxDecision:
    """Apply the acceptance rule to `reading`.

    Args:
        reading: The box, from `read_boxes`.
        get_outcome: Marks a text as if the student had typed it. It is given malformed texts too.
        key_spellings: The usual ways to write the right answer, such as "0.706", "0.71", "12/17"
            and "70.6%". Forms with a decimal comma or without the leading zero are derived here.
        trap_spellings: The same for the values of traps. A plain fail near one of them is held.
    """
    classes = reading.class_probabilities
    if classes["blank"] >= MIN_BLANK_PROBABILITY and reading.ink_area_mm2 <= MAX_BLANK_INK_AREA_MM2:
        return BoxDecision("blank", "")
    text = reading.candidates[0][0]
    reason: str | None
    if classes["number"] < MIN_NUMBER_PROBABILITY:
        name = max(classes, key=classes.__getitem__)
        reason = {"blank": "faint-ink", "number": "uncertain"}.get(name, name)
    else:
        reason = _find_review_reason(reading, get_outcome, key_spellings, trap_spellings)
    return BoxDecision("review" if reason else "accepted", text, reason)


def _find_review_reason(
    reading: BoxReading,
    get_outcome: Callable[[str], Outcome],
    key_spellings: Iterable[str],
    trap_spellings: Iterable[str],
) -> str | None:
    """Return why the number in `reading` needs review, or None if it is accepted."""
    top_text = reading.candidates[0][0]
    if not top_text or (outcome := get_outcome(top_text)).kind == "review":
        return "malformed"

    support = 0.0
    min_support = MIN_FAIL_PROBABILITY if outcome.kind == "wrong" else MIN_READING_PROBABILITY
    for text, probability in reading.candidates:
        # All misreadings of a right answer agree that it is wrong, so a fail needs the text itself.
        is_counted = outcome.kind != "wrong" or text.replace(",", ".") == top_text.replace(",", ".")
        if text and is_counted and get_outcome(text) == outcome:
            support += probability
        if support >= min_support:
            break
    else:
        return "uncertain"
    if outcome.kind == "right":
        return None

    spellings = _expand_spellings(key_spellings)
    right_probability = reading.compute_probability(*spellings) + sum(
        probability
        for text, probability in reading.candidates
        if text and text not in spellings and get_outcome(text).kind == "right"
    )
    if right_probability >= MAX_RIGHT_PROBABILITY:
        return "may-be-right"
    if outcome.kind != "wrong":
        return None
    if _is_near_spelling(top_text, spellings):
        return "near-key"
    is_trap_plausible = _is_near_spelling(top_text, _expand_spellings(trap_spellings)) or any(
        text and probability >= MAX_RIGHT_PROBABILITY and get_outcome(text).kind == "trap"
        for text, probability in reading.candidates
    )
    return "near-trap" if is_trap_plausible else None


def _is_near_spelling(text: str, spellings: Iterable[str]) -> bool:
    return any(compute_edit_distance(text, spelling) < MIN_EDIT_DISTANCE for spelling in spellings)


def _expand_spellings(key_spellings: Iterable[str]) -> list[str]:
    """Return `key_spellings`, also with a decimal comma and without the leading zero."""
    spellings = set(key_spellings)
    spellings |= {s.replace("0.", ".", 1) for s in spellings if s.lstrip("-").startswith("0.")}
    return sorted(spellings | {spelling.replace(".", ",") for spelling in spellings})


def compute_edit_distance(source: str, target: str) -> int:
    """Return the Levenshtein distance between `source` and `target`."""
    row = list(range(len(target) + 1))
    for source_character in source:
        previous, row = row, [row[0] + 1]
        for index, target_character in enumerate(target):
            substitution = previous[index] + (source_character != target_character)
            row.append(min(substitution, previous[index + 1] + 1, row[index] + 1))
    return row[-1]
