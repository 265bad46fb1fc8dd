"""The reader for each file suffix. A new file type is one module and one entry in `READERS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PurePath

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import MAX_FILE_BYTES
from drillbook.grader.submissions.model import ParsedResponse
from drillbook.grader.submissions.readers.docx import read_docx
from drillbook.grader.submissions.readers.html import read_html
from drillbook.grader.submissions.readers.structured import read_json, read_yaml
from drillbook.grader.submissions.readers.tables import FORMAT_REMEDY, read_spreadsheet
from drillbook.grader.submissions.readers.text import read_text
from drillbook.grader.submissions.response_builder import ResponseBuilder

MAX_DOCUMENT_BYTES = 5_000_000


@dataclass(frozen=True, slots=True)
class SubmissionReader:
    """The parser and size limit for one file type.

    `read(data, file_name)` returns a builder for each response in the file, or raises
    `InputError`. It does not use the roster, and never receives more than `max_bytes`.
    """

    read: Callable[[bytes, str], list[ResponseBuilder]]
    max_bytes: int = MAX_DOCUMENT_BYTES


READERS: Mapping[str, SubmissionReader] = {
    suffix: reader
    for suffixes, reader in (
        (("", ".txt", ".text", ".md", ".markdown"), SubmissionReader(read_text)),
        ((".yaml", ".yml"), SubmissionReader(read_yaml)),
        ((".json",), SubmissionReader(read_json)),
        ((".html", ".htm"), SubmissionReader(read_html)),
        ((".docx",), SubmissionReader(read_docx, MAX_FILE_BYTES)),
        ((".csv", ".tsv", ".xlsx", ".xlsm"), SubmissionReader(read_spreadsheet, MAX_FILE_BYTES)),
    )
    for suffix in suffixes
}


def get_suffix(file_name: str) -> str:
    """Return the suffix of `file_name` in lower case, with its dot."""
    return PurePath(file_name).suffix.lower()


def check_readable(file_name: str, byte_count: int) -> None:
    """Raise `InputError` if `file_name` has no reader, or `byte_count` is over its limit."""
    suffix = get_suffix(file_name)
    if suffix not in READERS:
        raise InputError(
            f"Answers cannot be read from {suffix} files.",
            SourceLocation(file_name),
            "Type them into the class table, or ask for a .txt or .docx file.",
        )
    if byte_count > (max_bytes := READERS[suffix].max_bytes):
        raise InputError(f"The file is over {max_bytes:,} bytes.", SourceLocation(file_name))


def parse_responses(data: bytes, file_name: str) -> tuple[ParsedResponse, ...]:
    """Return the responses in `data`, parsed by the reader for the suffix of `file_name`.

    Raises `InputError` if the file cannot be read or has no answers.
    """
    check_readable(file_name, len(data))
    builders = READERS[get_suffix(file_name)].read(data, file_name)
    if not any(
        builder.texts_by_part or builder.error_message or any(builder.texts_by_problem.values())
        for builder in builders
    ):
        raise InputError(
            "No answers were found in this file.", SourceLocation(file_name), FORMAT_REMEDY
        )
    return tuple(builder.build() for builder in builders)
