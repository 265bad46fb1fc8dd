"""Parse lines of `1a: answer`. The text, Word and HTML readers convert files to this form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_lowercase

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.columns import get_column_kind
from drillbook.grader.submissions.labels import (
    LabelMatch,
    match_letter_label,
    match_part_label,
    match_problem_label,
    parse_part_name,
)
from drillbook.grader.submissions.model import ReviewItem
from drillbook.grader.submissions.response_builder import (
    MAX_ANSWER_LENGTH,
    METADATA_FIELDS,
    ResponseBuilder,
)

MAX_TEXT_LENGTH = 200_000
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_BULLET = re.compile(r"^(?:[-*+•>]\s+)+")
_EMPHASISED_START = re.compile(r"^(\*\*|__|`|\*)(\S.{0,40}?)\1")
_WRAPPED = re.compile(r"(\*\*|`)([^*`]+)\1")
_DECORATION = re.compile(r"```\w*|[-=_*~]{3,}|\$\$|\\[\[\]]")
_TABLE_RULE = re.compile(r"[|:\s-]+")
_FIELD = re.compile(r"([^\W\d][\w .#'-]{0,30}?)\s*[:=：\t]\s*(.*)")
_NEXT_ON_LINE = re.compile(r"(?<=[\s,;])(\d{1,2}[a-w]|\d{1,2}\([a-z]\))(?::|(?<!\))\)|(?<=\))\s)")
_LABEL_LIKE_ANSWER = re.compile(r"\d+ [a-z]|\d+\.|1[.)] [^(].*|(first|last)\s*[:=].*", re.I)
_LEADING_TERM = re.compile(r"(\d{1,3})([a-z])(?:$| ([-−+*/^·×]) )")
_SUBSCRIPTED_START = re.compile(r"[pq]_?\d(?:$| [-−+*/^·×=] )")
_LIST_ITEM = re.compile(r"\d+[.)] ")
_SIGN_OR_DASH = re.compile(r"(?:-\s|[–—])\s*(.*)")
_SIGN_OFF = re.compile(r"thank|cheers|regards|best\b|kind regards|sincerely|sent from", re.I)
_ANSWER_WORD = re.compile(r"^(?:\*\*)?answer(?:\*\*)?:(?:\*\*)?\s*", re.IGNORECASE)


def read_lines(text: str, file_name: str) -> list[ResponseBuilder]:
    """Return the one response in `text`. Raises `InputError` beyond `MAX_TEXT_LENGTH`."""
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(
            f"The text is over {MAX_TEXT_LENGTH:,} characters long.", SourceLocation(file_name)
        )
    return [parse_lines(text, file_name)]


def parse_lines(text: str, file_name: str) -> ResponseBuilder:
    """Return the response in `text`, whatever its length, with `file_name` as its source."""
    parser = _LineParser(ResponseBuilder(SourceLocation(file_name)))
    lines = (line.strip() for line in _INVISIBLE.sub("", text).replace("\xa0", " ").splitlines())
    for line in _expand_markdown_tables(lines):
        parser.read(line)
    parser.flush()
    return parser.builder


def convert_table_to_lines(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield the table `rows` of one student's answers as lines of `1a: answer`."""
    rows = [[cell.strip() for cell in row] for row in rows]
    answer_index = None
    row_iterator = iter(rows)
    for row in row_iterator:
        filled_cells = [cell for cell in row if cell]
        kinds = [get_column_kind(cell) for cell in row]
        if (
            len(filled_cells) > 1
            and all(map(_is_label, filled_cells))
            and any(map(parse_part_name, filled_cells[1:]))
        ):
            for values in row_iterator:
                yield from (
                    f"{label}: {value}" for label, value in zip(row, values, strict=False) if label
                )
        elif "answer" in kinds[1:]:
            answer_index = kinds.index("answer", 1)
        elif (
            answer_index is not None
            and answer_index < len(row)
            and (match := match_part_label(row[0]))
        ):
            yield f"{match.label}: {row[answer_index]}"
        else:
            yield from (
                f"{cell.rstrip(':')}:" if _is_label(cell) else cell for cell in filled_cells
            )
        yield "#"  # Separates this row's text from the next row's.


def _is_label(cell: str) -> bool:
    return bool(parse_part_name(cell)) or get_column_kind(cell) in METADATA_FIELDS


def _expand_markdown_tables(lines: Iterator[str]) -> Iterator[str]:
    """Yield `lines`, with each Markdown table converted to lines of `1a: answer`."""
    for starts_with_pipe, group in groupby(lines, key=lambda line: line.startswith("|")):
        block = list(group)
        rows = [
            [
                _strip_emphasis(cell.strip()).replace(r"\|", "|")
                for cell in re.split(r"(?<!\\)\|", line)[1:]
            ]
            for line in block
            if starts_with_pipe and not _TABLE_RULE.fullmatch(line)
        ]
        # A line such as |V| = 6 is an answer, not a table.
        is_table = any(_is_label(cell) for row in rows for cell in row)
        yield from "\n".join(convert_table_to_lines(rows)).split("\n") if is_table else block


def _strip_emphasis(text: str) -> str:
    match = _WRAPPED.fullmatch(text)
    return match[2] if match else text


@dataclass
class _LineParser:
    """A state machine that assigns each line to the preceding label."""

    builder: ResponseBuilder
    problem: str | None = None
    part: str | None = None
    lines: list[str] = field(default_factory=list)
    pending_field: str | None = None
    by_letter: bool = False  # Whether the current part was labelled by its letter alone.
    after_comment: bool = False
    is_delimited: bool = False  # Whether a colon or the like followed the current label.

    def read(self, line: str) -> None:
        if not line or _DECORATION.fullmatch(line):
            return
        if line.startswith("#"):
            self._read_comment(line)
            return
        stripped = _EMPHASISED_START.sub(r"\2", _BULLET.sub("", line))
        if not self._read_label(stripped):
            self._read_unlabelled_line(line)

    def flush(self) -> None:
        """Add the buffered lines to the current part, and reset the state."""
        if self.part:
            self.builder.add_answer(self.part, "".join(self.lines))
        self.part, self.lines, self.pending_field, self.after_comment = None, [], None, False

    def _read_comment(self, line: str) -> None:
        """`# 1b: yes or no` is a comment, but Markdown's `## 1b` is a label."""
        words = _EMPHASISED_START.sub(r"\2", line.lstrip("# "))
        if (line.startswith("##") or parse_part_name(words)) and self._read_label(
            words, heading=True
        ):
            return
        if problem := match_problem_label(words):
            self.flush()
            self.problem = problem.label
        self.after_comment = True

    def _read_label(self, line: str, *, heading: bool = False) -> bool:
        """Process `line` and return True if it starts with a label, else return False."""
        expects_answer = self.part is not None and not self.lines and not heading
        if self._is_label_like_answer(line, expects_answer):
            return False
        if match := match_part_label(line):
            self._start_part(match, by_letter=False)
        elif (field_match := _FIELD.fullmatch(line)) and (
            kind := get_column_kind(field_match[1])
        ) in METADATA_FIELDS:
            self.flush()
            self.builder.add_field(kind, _strip_emphasis(field_match[2]))
            self.pending_field = None if field_match[2] else kind
        elif match := match_problem_label(line):
            self.flush()
            self.problem = match.label
            if match_problem_label(match.remainder) or not self._read_label(match.remainder):
                self.builder.add_problem_text(match.label, "" if heading else match.remainder)
        elif (
            (match := match_letter_label(line))
            and self.problem
            and (self.by_letter or not expects_answer)
        ):
            # Under `1a:`, a line `(b)` is the option chosen, and so it is under `(a)`.
            if expects_answer and not match.remainder and not self._is_next_letter(match.label):
                return False
            self._start_part(
                LabelMatch(self.problem + match.label, match.remainder), by_letter=True
            )
        else:
            return False
        return True

    def _is_label_like_answer(self, line: str, expects_answer: bool) -> bool:
        """Return whether `line` is an answer such as `2 e`, `2.`, `first = A` or a list item."""
        if expects_answer:
            return bool(_LABEL_LIKE_ANSWER.fullmatch(line)) or self._is_formula(line)
        return bool(self.lines and _LIST_ITEM.match(self.lines[0]) and _LIST_ITEM.match(line))

    def _is_formula(self, line: str) -> bool:
        """Return whether `line`, under an empty label, is algebra such as `2p - 1` or `p1 + p2`.

        Without a delimiter, only the label of the next part can follow an empty one.
        """
        if _SUBSCRIPTED_START.match(line):
            return True
        term = _LEADING_TERM.match(line)
        if not term or not self.part or not self.is_delimited:
            return False
        number = int(self.part.rstrip(ascii_lowercase))
        is_next_part = term[1] + term[2] == f"{number + 1}a" or (
            int(term[1]) == number and self._is_next_letter(term[2])
        )
        if is_next_part and term[3] in ("-", "−"):
            message = "The next line may be this part's answer or the next part's."
            self.builder.review_items[self.part] = ReviewItem(
                "dash", message, (line[:MAX_ANSWER_LENGTH],)
            )
        return not is_next_part or term[3] in tuple("+*/^·×")

    def _is_next_letter(self, letter: str) -> bool:
        return self.part is not None and ord(letter) == ord(self.part[-1]) + 1

    def _start_part(self, match: LabelMatch, *, by_letter: bool) -> None:
        next_match: LabelMatch | None = match
        while next_match:
            self.flush()
            self.part, self.by_letter = next_match.label, by_letter
            self.problem = self.part.rstrip(ascii_lowercase)
            self.is_delimited = is_delimited = next_match.is_delimited
            text, next_match = _split_line(next_match)
            if not is_delimited and (dash_match := _SIGN_OR_DASH.fullmatch(text)):
                if dash_match[1][:1].isalpha() or not dash_match[1]:
                    text = dash_match[1]
                else:
                    message = "The dash after the part's name may or may not be a minus sign."
                    self.builder.review_items[self.part] = ReviewItem(
                        "dash", message, (text[:MAX_ANSWER_LENGTH],)
                    )
            self._extend_answer(text)

    def _read_unlabelled_line(self, line: str) -> None:
        if self.pending_field and not self.after_comment:
            self.builder.add_field(self.pending_field, line)
            self.flush()
        elif self.part and _SIGN_OFF.match(line) and self.lines:
            self.flush()
            self.problem = None
            self.builder.add_note(line)
        elif self.part:
            self._extend_answer(line)
        elif self.problem:
            self.builder.add_problem_text(self.problem, line)
        else:
            self.builder.add_note(line)

    def _extend_answer(self, text: str) -> None:
        """Append `text` to the answer: on the same line at an equals sign, else on a new line."""
        text = _strip_emphasis(_ANSWER_WORD.sub("", text))
        if text and self.lines:
            self.lines.append(" " if text[0] in "=≈" or self.lines[-1][-1] in "=≈" else "\n")
        if text:
            self.lines.append(text)


def _split_line(match: LabelMatch) -> tuple[str, LabelMatch | None]:
    """Return the answer of `match` and the next label on its line, if any.

    `1a: 3, 1b: 4` is two answers, but `1b: using 1a: 4` is one.
    """
    for candidate in _NEXT_ON_LINE.finditer(f" {match.remainder[:MAX_ANSWER_LENGTH]}"):
        before, after = (
            match.remainder[: candidate.start() - 1],
            match.remainder[candidate.start() - 1 :],
        )
        next_match = match_part_label(after)
        is_balanced = before.count("(") == before.count(")")
        if (
            next_match
            and is_balanced
            and _get_sort_key(next_match.label) > _get_sort_key(match.label)
        ):
            return before.rstrip(" \t,;"), next_match
    return match.remainder, None


def _get_sort_key(part: str) -> tuple[int, int, str]:
    return int(part.rstrip(ascii_lowercase)), len(part), part
