"""private/printed.json: what rewriting the solutions and guides needs besides the key."""

from copy import replace
from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.files import write_file
from drillbook.common.stored import read_stored_file
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key, encode_json
from drillbook.generator.assignment.plan import Plan, SectionHeading
from drillbook.generator.papers.model import FrontMatter
from drillbook.generator.papers.template_filters import load_logo_file

PRINT_RECORD_FORMAT = 1


class PrintRecord(msgspec.Struct, frozen=True):
    """The page layout of the last build, and which corrections the documents show.

    `corrections_checksum` is "" for no corrections, and None while files are being replaced.
    `sections` maps the index of each section's first entry to its title. The defaults describe a
    directory that has no record.
    """

    format: int = PRINT_RECORD_FORMAT
    corrections_checksum: str | None = ""
    engine: Literal["latex", "typst"] | None = None
    date: str = ""
    duration: str = ""
    reading_time: str = ""
    aids: str = ""
    precision: str = "three significant figures"
    size: Literal["a4", "letter"] = "a4"
    logo: bytes = b""
    sections: dict[int, str] = msgspec.field(default_factory=dict)
    large_print: tuple[str, ...] = ()


def make_print_record(
    plan: Plan, engine: Literal["latex", "typst"] | None, corrections_checksum: str
) -> PrintRecord:
    """Return the record of a build of `plan` with `engine`."""
    front_matter, logo = plan.front_matter, load_logo_file(plan.front_matter)
    return PrintRecord(
        corrections_checksum=corrections_checksum,
        engine=engine,
        date=front_matter.date,
        duration=front_matter.duration,
        reading_time=front_matter.reading_time,
        aids=front_matter.aids,
        precision=front_matter.precision,
        size=front_matter.size,
        logo=logo[1] if logo else b"",
        sections={heading.first_entry_index: heading.title for heading in plan.headings},
        large_print=tuple(sorted(plan.large_print_ids)),
    )


def restore_plan(record: PrintRecord, key: Key, logo_path: Path) -> Plan:
    """Return the plan without the prose that only handouts show. Writes a logo to `logo_path`."""
    front_matter = FrontMatter(
        key.title,
        key.kind,
        key.course,
        record.date,
        record.duration,
        record.reading_time,
        record.aids,
        precision=record.precision,
        size=record.size,
    )
    if record.logo:
        write_file(logo_path, record.logo)
        front_matter = replace(front_matter, logo=logo_path)
    headings = tuple(
        SectionHeading(index, title, ()) for index, title in sorted(record.sections.items())
    )
    large_print = frozenset(record.large_print)
    return Plan(front_matter, key.entries, key.groups, headings, {}, key.version_count, large_print)


def read_print_record(output_directory: Path) -> PrintRecord:
    """Return the stored record, or the defaults if `output_directory` has none."""
    path = OutputDirectory(output_directory).print_record_file
    return (
        read_stored_file(path, PrintRecord, PRINT_RECORD_FORMAT) if path.exists() else PrintRecord()
    )


def write_print_record(output_directory: Path, record: PrintRecord) -> None:
    write_file(
        OutputDirectory(output_directory).print_record_file,
        encode_json(record) + b"\n",
        durable=True,
    )
