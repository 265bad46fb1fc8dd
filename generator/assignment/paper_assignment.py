"""Matching a roster to the students in a key, so that nobody gets a second paper."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

import msgspec

from drillbook.common.errors import InputError
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.key import Key, PaperAssignment

# The alias kinds under which `grade` accepts a student's work.
ID_ALIAS_KINDS = ("id", "sis", "login")
MAX_LISTED_ID_COUNT = 5
_FORMATTED_INTEGER = re.compile(r"'?(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]00?)?")


def normalize_id(student_id: str) -> str:
    """Return the id without what spreadsheets alter: leading zeros, separators, a final `.0`."""
    folded = normalize_identifier(student_id)
    match = _FORMATTED_INTEGER.fullmatch(folded)
    return re.sub(r"\D", "", match[1]).lstrip("0") or "0" if match else folded


def assign_papers(key: Key, students: Sequence[Student]) -> tuple[Key, list[str]]:
    """Return `key` with `students` added, and warnings. Existing students keep ids and papers.

    Versions are assigned round-robin, so the groups are even and roster neighbours differ.
    """
    assignments = {
        normalize_identifier(assignment.student.id): assignment for assignment in key.assignments
    }
    changed_ids = _match_changed_ids(assignments, students)
    version_order = Random(key.draw_seed).sample(key.version_names, key.version_count)
    for student in students:
        folded_id = normalize_identifier(changed_ids.get(student.id, student.id))
        if assignment := assignments.get(folded_id):
            assignments[folded_id] = msgspec.structs.replace(
                assignment, student=_merge_student(assignment.student, student)
            )
        elif key.version_count:
            assignments[folded_id] = PaperAssignment(
                student, version_order[len(assignments) % key.version_count]
            )
        else:
            assignments[folded_id] = PaperAssignment(student, student.id)
    warnings = []
    if pairs := [f"{new_id} is {old_id}" for new_id, old_id in changed_ids.items()]:
        listed = ", ".join(pairs[:MAX_LISTED_ID_COUNT]) + ", …" * (len(pairs) > MAX_LISTED_ID_COUNT)
        warnings.append(
            f"Some ids in the roster differ from the key's, as when a spreadsheet drops leading "
            f"zeros: {listed}. These students keep the key's ids and their papers."
        )
    return replace(key, assignments=tuple(assignments.values())), warnings


def _match_changed_ids(
    assignments: Mapping[str, PaperAssignment], students: Sequence[Student]
) -> dict[str, str]:
    """Map each roster id that respells an existing student's id to the key's id.

    Only students whom the roster does not list by their own id are candidates. An ambiguous match
    raises InputError.
    """
    roster_ids = {normalize_identifier(student.id) for student in students}
    by_identifier: dict[str, dict[str, Student]] = defaultdict(dict)
    by_name: dict[frozenset[str], Student] = {}
    for folded_id, assignment in assignments.items():
        if folded_id not in roster_ids:
            by_name[_split_name(assignment.student)] = assignment.student
            for identifier in _iter_identifiers(assignment.student):
                by_identifier[identifier][folded_id] = assignment.student
    new_ids_by_old_id: dict[str, str] = {}
    for student in students:
        if normalize_identifier(student.id) in assignments:
            continue
        words = _split_name(student)
        candidates = {
            candidate
            for identifier in _iter_identifiers(student)
            for candidate in by_identifier.get(identifier, {}).values()
        }
        if not candidates:
            if words and words in by_name:
                raise _make_match_error(student, by_name[words], "the same name")
            continue
        old, *others = sorted(candidates, key=lambda candidate: candidate.id)
        old_words = _split_name(old)
        if others or old.id in new_ids_by_old_id or not (words <= old_words or old_words <= words):
            is_same_number = normalize_id(old.id) == normalize_id(student.id)
            evidence = "the same id but for leading zeros" if is_same_number else ""
            raise _make_match_error(student, old, evidence or "the same email address or login")
        new_ids_by_old_id[old.id] = student.id
    return {new_id: old_id for old_id, new_id in new_ids_by_old_id.items()}


def _make_match_error(student: Student, old: Student, evidence: str) -> InputError:
    new_label, old_label = (
        f"'{person.id}'" + f" ({person.name})" * bool(person.name) for person in (student, old)
    )
    return InputError(
        f"The roster's {new_label} may be the key's {old_label}: they have {evidence}.",
        remedy=f"If they are one student, write the id as {old.id}. If not, list both.",
    )


def _iter_identifiers(student: Student) -> Iterator[str]:
    """Yield normalised ids, except Moodle's participant number, which is per assignment."""
    values = student.id, student.email, *map(student.get_alias, ID_ALIAS_KINDS)
    yield from (normalize_id(value) for value in values if value)
    if canvas_id := student.get_alias("canvas"):
        yield f"canvas:{canvas_id}"


def _split_name(student: Student) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", normalize_identifier(student.name)))


def _merge_student(old: Student, new: Student) -> Student:
    aliases = dict(alias.partition(":")[::2] for alias in old.aliases)
    for kind, _, value in (alias.partition(":") for alias in new.aliases):
        if not _is_same_id(aliases.get(kind, ""), value):
            aliases[kind] = value
    known_ids = old.id, new.email, *(aliases.get(kind, "") for kind in ID_ALIAS_KINDS)
    if not any(_is_same_id(known_id, new.id) for known_id in known_ids):
        aliases[next((kind for kind in ID_ALIAS_KINDS if kind not in aliases), "id")] = new.id
    tagged = tuple(f"{kind}:{value}" for kind, value in aliases.items())
    return Student(old.id, new.name or old.name, new.email or old.email, tagged)


def _is_same_id(known_id: str, new_id: str) -> bool:
    """Return whether `new_id` adds nothing to `known_id`. Restored leading zeros are new."""
    restores_zeros = new_id.startswith("0") and len(new_id) > len(known_id)
    return normalize_id(known_id) == normalize_id(new_id) and not restores_zeros
