"""The definition of a sheet or exam, before any variant is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from drillbook.common.errors import SourceLocation
from drillbook.generator.content.blocks import Blocks
from drillbook.generator.papers.model import FrontMatter
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.spec.model import Spec

ALL_PARTS = "all"


@dataclass(frozen=True, slots=True)
class PlanEntry:
    """One problem with the pins and rules that a sheet gives it.

    `multiple_choice` has the letters of the numeric parts to ask as multiple choice, or
    `ALL_PARTS`. Each such part gets `option_count` options. `shuffles_options` is None if the spec
    has no literal options, and in a key that predates shuffling.
    """

    spec: Spec
    pins: Mapping[str, Any] = field(default_factory=dict)
    rules: MarkingRules = field(default_factory=MarkingRules)
    multiple_choice: tuple[str, ...] = ()
    option_count: int = 4
    location: SourceLocation | None = field(default=None, compare=False)
    shuffles_options: bool | None = None


class PickGroup(msgspec.Struct, frozen=True):
    """Each paper takes `pick_count` of the plan's entries at `entry_indexes`."""

    entry_indexes: tuple[int, ...] = msgspec.field(name="entries")
    pick_count: int = msgspec.field(default=1, name="pick")


class SectionHeading(msgspec.Struct, frozen=True):
    """The heading of the section that starts at `first_entry_index`."""

    first_entry_index: int
    title: str
    intro: Blocks


@dataclass(frozen=True, slots=True)
class Plan:
    """A sheet or exam. `version_count` is 0 if each student has their own paper.

    `working_spaces` maps an entry index to the space under each part, in centimetres.
    """

    front_matter: FrontMatter
    entries: tuple[PlanEntry, ...]
    groups: tuple[PickGroup, ...]
    headings: tuple[SectionHeading, ...] = ()
    working_spaces: Mapping[int, float] = field(default_factory=dict)
    version_count: int = 0
    large_print_ids: frozenset[str] = frozenset()
