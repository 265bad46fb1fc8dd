"""Building the zip from which Gradescope creates an autograder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import batched, chain
from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.archives import create_zip, make_zip_entry
from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.stored import read_stored_file
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.common.workers import map_in_processes
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.generator.assignment.key import Key, encode_json, read_key
from drillbook.generator.papers.templates import BUILT_IN_DIRECTORY
from drillbook.grader.lms.grade_export import list_student_numbers
from drillbook.grader.lms.wheel import build_wheel, get_dependency_versions
from drillbook.grader.results import Corrections, mark_paper, read_stored_corrections
from drillbook.grader.results.batches import summarize_outstanding_papers
from drillbook.grader.results.paper_marker import build_marking_scheme
from drillbook.grader.results.pipeline import BATCH_SIZE
from drillbook.grader.results.reports.facts import FactKey

type Visibility = Literal["after_due_date", "after_published", "visible"]
SETTINGS_FILE_NAME = "autograder.json"
SETTINGS_FORMAT = 1
SCRIPT_NAMES = ("setup.sh", "run_autograder")


class AutograderSettings(msgspec.Struct, frozen=True):
    """autograder.json. The two mappings take a normalised address or number to a student id.

    `shared_facts` has the fact keys of what two or more students are asked.
    """

    marks_visibility: Visibility = msgspec.field(name="marks")
    ids_by_email: dict[str, str] = msgspec.field(name="emails")
    ids_by_number: dict[str, str] = msgspec.field(name="numbers")
    corrections: Corrections
    format: int = SETTINGS_FORMAT
    shared_facts: tuple[FactKey, ...] = ()


@dataclass(frozen=True, slots=True)
class BundleSummary:
    """The points to configure in Gradescope, and the number of students with no address."""

    autograded_points: float
    manual_points: float
    missing_email_count: int


def write_autograder(
    output_directory: Path,
    path: Path,
    visibility: Visibility = "after_due_date",
    roster: Sequence[Student] = (),
) -> BundleSummary:
    """Write the autograder for `output_directory` to `path`.

    `roster` supplies email addresses that the key lacks.
    """
    key = read_key(output_directory)
    if not key.assignments:
        remedy = "Run the command that made it again, with --roster."
        raise InputError(
            "The key in this directory has no students.",
            SourceLocation(str(output_directory)),
            remedy,
        )
    settings = _build_settings(key, visibility, roster, read_stored_corrections(output_directory))
    blank_result = mark_paper(
        key, key.assignments[0].student.id, {}, corrections=settings.corrections
    )
    wheel_name, wheel = build_wheel()
    constraints = "".join(
        f"{name}=={version}\n" for name, version in get_dependency_versions().items()
    )
    with create_zip(path) as archive:
        for (
            name
        ) in SCRIPT_NAMES:  # Read as text, so that a Windows checkout's line ends do not stay.
            script = (BUILT_IN_DIRECTORY / "lms" / name).read_text(encoding="utf-8")
            archive.writestr(make_zip_entry(name, executable=True), script)
        archive.writestr(make_zip_entry(SETTINGS_FILE_NAME), encode_json(settings))
        archive.writestr(
            make_zip_entry(LAYOUT.key_file.as_posix()),
            OutputDirectory(output_directory).key_file.read_bytes(),
        )
        archive.writestr(make_zip_entry(wheel_name), wheel)
        archive.writestr(make_zip_entry("constraints.txt"), constraints)
    manual_points = sum(part.max for part in blank_result.parts if part.needs_review)
    return BundleSummary(
        blank_result.max - manual_points,
        manual_points,
        len(key.assignments) - len({*settings.ids_by_email.values()}),
    )


def read_settings(source: Path) -> AutograderSettings:
    """Return the settings in `source`, the directory of the unpacked zip."""
    return read_stored_file(
        source / SETTINGS_FILE_NAME,
        AutograderSettings,
        SETTINGS_FORMAT,
        optional_fields=["format", "shared_facts", *Corrections.__struct_fields__],
        remedy="Export the autograder again.",
    )


def _build_settings(
    key: Key, visibility: Visibility, roster: Sequence[Student], corrections: Corrections
) -> AutograderSettings:
    students = [assignment.student for assignment in key.assignments]
    ids_by_number = _index_unique_identifiers(
        [(number, student.id) for student in students for number in list_student_numbers(student)]
    )
    identified_students = [(student, student.id) for student in students]
    identified_students += [
        (student, ids_by_number[normalize_identifier(student.id)])
        for student in roster
        if normalize_identifier(student.id) in ids_by_number
    ]
    emails = [
        (address, student_id)
        for student, student_id in identified_students
        for address in (student.email, *list_student_numbers(student))
        if "@" in address
    ]
    shared_facts = () if visibility == "after_published" else _find_shared_facts(key, corrections)
    return AutograderSettings(
        visibility,
        _index_unique_identifiers(emails),
        ids_by_number,
        corrections,
        shared_facts=shared_facts,
    )


def _find_shared_facts(key: Key, corrections: Corrections) -> tuple[FactKey, ...]:
    """Return the fact keys on several students' papers, whether or not they have submitted."""
    student_counts = Counter(assignment.paper_name for assignment in key.assignments)
    batches = list(
        batched((key.papers[paper_name] for paper_name in student_counts), BATCH_SIZE, strict=False)
    )
    surveys = map_in_processes(
        partial(summarize_outstanding_papers, build_marking_scheme(key, corrections)), batches
    )
    fact_counts: Counter[FactKey] = Counter()
    for survey, student_count in zip(
        chain.from_iterable(surveys), student_counts.values(), strict=True
    ):
        fact_counts.update(dict.fromkeys(survey.fact_keys, student_count))
    return tuple(sorted(fact for fact, count in fact_counts.items() if count > 1))


def _index_unique_identifiers(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Map each normalised identifier in `pairs` to its student id, unless students share it."""
    owners: dict[str, set[str]] = {}
    for identifier, student_id in pairs:
        owners.setdefault(normalize_identifier(identifier), set()).add(student_id)
    return {identifier: ids.pop() for identifier, ids in owners.items() if len(ids) == 1}
