"""Accumulate one student's answers into a `ParsedResponse`, identically for every file type."""

from dataclasses import dataclass, field
from datetime import datetime
from string import ascii_lowercase

from drillbook.common.errors import SourceLocation
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import MAX_ID_LENGTH, get_full_name
from drillbook.grader.submissions.model import ParsedResponse, ReviewItem

MAX_ANSWER_LENGTH = 5_000
MAX_EXCERPT_LENGTH = 200
MAX_NOTE_COUNT = 20
# Replaces a picture, struck-out text or an equation that has no plain-text form.
NON_TEXT_PLACEHOLDER = "\ufffc"
_NON_TEXT_EXCERPT = "[not text]"
ID_FIELDS = ("sis", "id", "login")
METADATA_FIELDS = (*ID_FIELDS, "email", "name", "first", "last", "sheet")


@dataclass
class ResponseBuilder:
    """The mutable state of a response while a reader parses it."""

    source: SourceLocation
    texts_by_part: dict[str, dict[str, None]] = field(
        default_factory=dict
    )  # Ordered sets, by part.
    review_items: dict[str, ReviewItem] = field(default_factory=dict)
    texts_by_problem: dict[str, str] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    submitted_at: datetime | None = None
    in_table: bool = False
    column_ids: tuple[str, ...] = ()
    error_message: str = ""

    def add_answer(self, part: str, text: str) -> None:
        """Record `text` as an answer to `part`. Repeating the same text has no effect."""
        texts = self.texts_by_part.setdefault(part, {})
        if text := _replace_surrogates(text).strip():
            texts[text] = None

    def add_problem_text(self, number: str, text: str) -> None:
        """Record `text` under a problem `number` with no letter; a heading if parts follow."""
        previous_text = self.texts_by_problem.get(number, "")
        self.texts_by_problem[number] = _format_excerpt(f"{previous_text}\n{text}".strip())

    def add_field(self, kind: str, text: str) -> None:
        """Record the metadata field `kind`. All ids are kept; otherwise only the first value."""
        if not (text := _replace_surrogates(text[:MAX_ID_LENGTH]).strip()):
            return
        if kind in ID_FIELDS:
            self.ids.setdefault(normalize_identifier(text), text)
        else:
            self.fields.setdefault(kind, text)

    def add_note(self, text: str) -> None:
        """Record `text` that belongs to no part, up to `MAX_NOTE_COUNT` notes."""
        if text and len(self.notes) < MAX_NOTE_COUNT:
            self.notes.append(_format_excerpt(text))

    def build(self) -> ParsedResponse:
        """Return the response, with a review item for each part that has no single answer."""
        review_items = {
            part: item
            for part, texts in self.texts_by_part.items()
            if (item := _build_review_item(tuple(texts)))
        }
        numbers_with_parts = {part.rstrip(ascii_lowercase) for part in self.texts_by_part}
        for number, text in self.texts_by_problem.items():
            if number in numbers_with_parts:
                self.add_note(text)
            elif text:
                message = f"This is labelled {number}, with no letter to say which part it is."
                review_items[f"{number}a"] = ReviewItem("no-letter", message, (text,))
        review_items = self.review_items | review_items
        answers = {
            part: texts for part, texts in self.texts_by_part.items() if part not in review_items
        }
        return ParsedResponse(
            self.source,
            {part: next(iter(texts)) for part, texts in answers.items() if texts},
            review_items,
            ids=tuple(self.ids.values()),
            name=get_full_name(self.fields),
            email=self.fields.get("email", ""),
            account=self.fields.get("account", ""),
            sheet=self.fields.get("sheet"),
            submitted_at=self.submitted_at,
            notes=tuple(self.notes),
            in_table=self.in_table,
            column_ids=self.column_ids,
            error_message=self.error_message,
        )


def get_unlettered_answer(item: ReviewItem) -> str | None:
    """Return the answer in `item` if it needs review only because its label has no letter."""
    if item.cause != "no-letter":
        return None
    text = item.texts[0]
    is_complete = len(text) <= MAX_EXCERPT_LENGTH and _NON_TEXT_EXCERPT not in text
    return text if is_complete and "\n" not in text else None


def _build_review_item(texts: tuple[str, ...]) -> ReviewItem | None:
    if any(len(text) > MAX_ANSWER_LENGTH for text in texts):
        message = f"The answer is over {MAX_ANSWER_LENGTH:,} characters long."
        return ReviewItem("too-long", message, tuple(map(_format_excerpt, texts)))
    if any(NON_TEXT_PLACEHOLDER in text for text in texts):
        message = "The answer has a picture, struck-out text or an equation that cannot be read."
        return ReviewItem(
            "not-text", f"{message} Open the file.", tuple(map(_format_excerpt, texts))
        )
    if len(texts) > 1:
        return ReviewItem("conflict", "This part is answered more than once, differently.", texts)
    if texts and "\n" in texts[0]:
        return ReviewItem("several-lines", "The answer runs over several separate lines.", texts)
    return None


def _format_excerpt(text: str) -> str:
    excerpt = _replace_surrogates(text[:MAX_EXCERPT_LENGTH]).replace(
        NON_TEXT_PLACEHOLDER, _NON_TEXT_EXCERPT
    )
    return excerpt + "…" * (len(text) > MAX_EXCERPT_LENGTH)


def _replace_surrogates(text: str) -> str:
    """Replace lone surrogates in `text`, which JSON can contain but UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()
