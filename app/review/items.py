"""What a queue provides to the item page. A further kind of item implements `ReviewQueue`."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from drillbook.review.session import Proposal, ReviewSession


@dataclass(frozen=True, slots=True)
class ItemImage:
    """A picture of the student's work. `read` is called only when the browser requests it."""

    read: Callable[[], bytes]
    media_type: str = "image/png"


@dataclass(frozen=True, slots=True)
class ItemChoice:
    """A decision on offer. `value` is posted as `ItemForm.choice`, and `effect` is its outcome."""

    value: str
    label: str
    effect: str


@dataclass(frozen=True, slots=True)
class ItemForm:
    """What the marker submitted. Non-empty `text` or `mark` takes precedence over `choice`."""

    choice: str = ""
    text: str = ""
    mark: str = ""
    comment: str = ""
    rubric_item_ids: tuple[str, ...] = ()
    includes_group: bool = False


@dataclass(frozen=True, slots=True)
class QueueItem:
    """One screen of a queue.

    Enter accepts `suggestion`, Delete accepts `rejection`, and the arrow keys reach `alternatives`.
    `text_label` titles the box for a typed decision, and is empty if there is none. `template`
    extends review/item.html, and reads `details`.
    """

    title: str
    reason: str
    student_id: str | None = None
    image: ItemImage | None = None
    suggestion: ItemChoice | None = None
    alternatives: tuple[ItemChoice, ...] = ()
    rejection: ItemChoice | None = None
    text_label: str = ""
    current_decision: str = ""
    template: str = "review/item.html"
    details: Mapping[str, object] = field(default_factory=dict)


class ReviewQueue(Protocol):
    """Items of one kind, each with a URL-safe key. It is built anew for every request."""

    @property
    def id(self) -> str:
        """A URL-safe name, unique among the queues."""

    @property
    def title(self) -> str: ...

    @property
    def keys(self) -> Sequence[str]:
        """Every item in order, settled ones included."""

    @property
    def pending_keys(self) -> Set[str]: ...

    def compute_version(self, key: str) -> str:
        """Return a hash of what a decision on `key` would overwrite or depends on."""

    def build_item(self, key: str) -> QueueItem: ...

    def build_proposal(self, key: str, form: ItemForm) -> Proposal:
        """Return what `form` would store, without storing it. Raises InputError if invalid."""


@dataclass(frozen=True, slots=True)
class AnswerEvidence:
    """What is known of an answer besides its text: an image, and a machine's reading of it."""

    image: ItemImage | None = None
    suggested_reading: str = ""


type QueueProvider = Callable[[ReviewSession], Iterable[ReviewQueue]]
# Takes the session, a student id and a part id.
type EvidenceProvider = Callable[[ReviewSession, str, str], AnswerEvidence]


def find_no_evidence(session: ReviewSession, student_id: str, part_id: str) -> AnswerEvidence:
    """The `EvidenceProvider` for typed submissions."""
    return AnswerEvidence()


def hash_values(*values: object) -> str:
    """Return a short hash of the JSON of `values`."""
    return hashlib.sha256(msgspec.json.encode(values, order="sorted")).hexdigest()[:16]
