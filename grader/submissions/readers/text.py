"""Read plain text and Markdown files."""

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import decode_text, parse_rows
from drillbook.grader.submissions.readers.lines import read_lines
from drillbook.grader.submissions.readers.tables import read_class_table
from drillbook.grader.submissions.response_builder import ResponseBuilder


def read_text(data: bytes, file_name: str) -> list[ResponseBuilder]:
    """Return the responses in `data`: lines of `1a: answer`, or a tab-separated class table."""
    text = decode_text(data, file_name)
    if text.startswith("{\\rtf"):
        raise InputError(
            "This is rich text.", SourceLocation(file_name), "Save it as plain text or .docx."
        )
    # Spreadsheets save tab-separated tables as .txt.
    first_lines = text.lstrip().split("\n", 10)[:10]
    if any(line.count("\t") > 1 and ":" not in line.split("\t")[0] for line in first_lines):
        builders = read_class_table(parse_rows(data, file_name), file_name)
        if builders and all(builder.ids or builder.fields for builder in builders):
            return builders
    return read_lines(text, file_name)
