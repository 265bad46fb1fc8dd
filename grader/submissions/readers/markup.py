"""Text conversion shared by the Word and HTML readers."""

import re

from drillbook.common.errors import InputError, SourceLocation
from drillbook.grader.submissions.readers.lines import convert_table_to_lines

MAX_MARKUP_DEPTH = 100


def build_depth_error(file_name: str) -> InputError:
    """Return the error for markup in `file_name` that is nested beyond `MAX_MARKUP_DEPTH`."""
    message = f"The file is nested over {MAX_MARKUP_DEPTH} levels deep."
    return InputError(message, SourceLocation(file_name))


def wrap_script(sign: str, text: str) -> str:
    """Return `text` between markers for `join_scripts`. `sign` is "^" or "_"."""
    return f"\x02{sign}{text}\x03{sign}" if text.strip() else text


def join_scripts(text: str) -> str:
    """Return `text` with the markers of `wrap_script` replaced by `^{...}` and `_{...}`.

    Adjacent scripts are merged, since editors often store a sign and a digit as separate runs.
    """
    joined = re.sub("\x03([_^])\x02\\1", "", text)
    return re.sub("\x03[_^]", "}", re.sub("\x02([_^])", r"\1{", joined))


def format_table(rows: list[list[str]]) -> str:
    """Return the table `rows` as a block of `1a: answer` lines."""
    return "\n".join(["", *convert_table_to_lines(rows), ""])
