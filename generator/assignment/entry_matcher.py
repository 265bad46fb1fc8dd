"""Matching the problems of an edited sheet or exam file to the entries of a key."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from difflib import SequenceMatcher

from msgspec import Struct

from drillbook.common.errors import InputError
from drillbook.generator.assignment.key import encode_json, serialize_values
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.variant.written_numbers import remove_numerals

# The id of every question that is written in a sheet file with no title.
UNTITLED_ID = "question"
PRINTED_PART_FIELDS = ("ask", "options", "choices")


class _EntryIdentity(Struct, frozen=True):
    """What identifies an entry: `wording` is its printed text, and `settings` its fixed values."""

    id: str
    wording: str
    settings: bytes


def match_entries(old: Sequence[PlanEntry], new: Sequence[PlanEntry]) -> dict[int, int]:
    """Map indexes of `old`, the key's entries, to indexes of `new`, the edited file's.

    Wording identifies a question first, then an id that no other question has. Order decides only
    between copies of one problem. Raises InputError unless every entry of `new` is identified.
    """
    # --level sets a value that the file does not show.
    ignored_names = () if any("level" in entry.pins for entry in new) else ("level",)
    old_identities = [_identify_entry(entry, ignored_names) for entry in old]
    new_identities = [_identify_entry(entry, ignored_names) for entry in new]
    is_same_order = [(identity.id, identity.settings) for identity in old_identities] == [
        (identity.id, identity.settings) for identity in new_identities
    ] and not has_moved_question(old, new)
    criteria: tuple[tuple[Callable[[_EntryIdentity], object], bool], ...] = (
        (lambda identity: identity, False),
        (lambda identity: (identity.wording, identity.settings), False),
        (lambda identity: (identity.id, identity.settings), True),
        (lambda identity: identity.id, True),
    )
    matches: dict[int, int] = {}
    for get_group, is_by_id in criteria:
        groups = defaultdict[object, tuple[list[int], list[int]]](lambda: ([], []))
        for side, identities in enumerate((old_identities, new_identities)):
            for index, identity in enumerate(identities):
                groups[get_group(identity)][side].append(index)
        unmatched = {
            index: identity.wording
            for index, identity in enumerate(old_identities)
            if index not in matches
        }
        for old_indexes, new_indexes in groups.values():
            # A group that has lost a member is not unique: the rest may be other questions.
            if not 0 < len(new_indexes) <= len(old_indexes) or (
                matches.keys() & old_indexes or set(matches.values()) & set(new_indexes)
            ):
                continue
            old_wordings = {old_identities[index].wording for index in old_indexes}
            new_wordings = {new_identities[index].wording for index in new_indexes}
            if is_by_id and not (
                len(old_wordings) == len(new_wordings) == 1
                and (old_wordings == new_wordings or old[old_indexes[0]].spec.id != UNTITLED_ID)
                and is_closest_text(min(new_wordings), min(old_wordings), unmatched.values())
            ):
                continue
            old_copies, new_copies = (
                [old[index] for index in old_indexes],
                [new[index] for index in new_indexes],
            )
            _check_copies(old_copies, new_copies, is_same_order=is_same_order)
            padded_indexes = new_indexes + new_indexes[:1] * (len(old_indexes) - len(new_indexes))
            matches |= zip(old_indexes, padded_indexes, strict=True)
    for index, entry in enumerate(new):
        if index not in matches.values():
            raise InputError(
                f"Problem {index + 1}, '{entry.spec.id}', is not one problem of this key.",
                entry.location,
                "A correction cannot add a question. Keep each question's wording as it was "
                "printed; only one with a `title` of its own can be reworded.",
            )
    return matches


def has_moved_question(old: Sequence[PlanEntry], new: Sequence[PlanEntry]) -> bool:
    """Return whether an entry of `new` has the wording of an entry at another index of `old`."""
    old_wordings = [_extract_wording(entry) for entry in old]
    return any(
        new_wording != old_wording and new_wording in old_wordings
        for old_wording, new_wording in zip(old_wordings, map(_extract_wording, new), strict=False)
    )


def is_closest_text(text: str, expected: str, candidates: Collection[str]) -> bool:
    """Return whether `text` is more similar to `expected` than to any other of `candidates`."""

    def compute_similarity(candidate: str) -> float:
        return SequenceMatcher(None, text.split(), candidate.split()).ratio()

    others = set(candidates) - {expected}
    if text == expected or not others:
        return True
    return compute_similarity(expected) > max(map(compute_similarity, others))


def _identify_entry(entry: PlanEntry, ignored_names: Collection[str]) -> _EntryIdentity:
    pins = {
        name: value
        for name, value in remove_numerals(entry.pins).items()
        if name not in ignored_names
    }
    settings = sorted(serialize_values(pins).items()), entry.multiple_choice, entry.option_count
    return _EntryIdentity(entry.spec.id, _extract_wording(entry), encode_json(settings))


def _extract_wording(entry: PlanEntry) -> str:
    source = entry.spec.source
    texts = [part.get(name) for part in source["parts"] for name in PRINTED_PART_FIELDS]
    words = (
        (text if isinstance(text, str) else encode_json(text).decode()).split()
        for text in [source.get("question"), *texts]
        if text
    )
    return " ".join(word for line in words for word in line)


def _check_copies(
    old: Sequence[PlanEntry], new: Sequence[PlanEntry], *, is_same_order: bool
) -> None:
    """Raise InputError unless these copies of one question can be paired in order."""
    old_states, new_states = (
        [encode_json([entry.spec.source, entry.rules]) for entry in entries]
        for entries in (old, new)
    )
    if len(old) == len(new):
        changed = [pair for pair in zip(old_states, new_states, strict=True) if pair[0] != pair[1]]
        is_swapped = {before for before, _ in changed} & {after for _, after in changed}
        if len(set(new_states)) == 1 or not changed or (is_same_order and not is_swapped):
            return
    elif all(len({encode_json(entry.spec.source) for entry in side}) == 1 for side in (old, new)):
        return
    raise InputError(
        f"The papers have {len(old)} copies of '{old[0].spec.id}' with the same wording, and "
        "this file does not show which is which.",
        new[0].location,
        "List every problem in its printed order, and do not exchange the copies' marks.",
    )
