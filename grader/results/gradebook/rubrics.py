"""The rubric in force for a part: the spec's items, with the edits made while marking."""

from collections.abc import Iterable, Sequence

from drillbook.generator.spec.rubric import RubricItem
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.results.gradebook.store import RubricEdit

# The entry's index in the key, and the part's index in the spec. A letter can vary by variant.
type RubricKey = tuple[int, int]


def get_rubric_key(entry_index: int, variant: Variant, part: Part) -> RubricKey:
    """Return the key of the rubric of `part`, which is in `variant` of the entry `entry_index`."""
    part_specs = enumerate(variant.spec.parts)
    return entry_index, next(index for index, spec in part_specs if spec is part.spec)


def build_rubric(edits: Iterable[RubricEdit], key: RubricKey, part: Part) -> tuple[RubricItem, ...]:
    """Return the items of `part` after those `edits` that have `key`, in order of creation."""
    items: dict[str, RubricItem | None] = {
        item.id: item for item in part.spec.rubric.scale_items(part.marks)
    }
    for edit in edits:
        if (edit.entry_index, edit.part_index) == key:
            marks = edit.marks * (part.marks / edit.out_of if edit.out_of else 1)
            items[edit.item_id] = (
                None if edit.is_deleted else RubricItem(edit.item_id, edit.text, marks)
            )
    return tuple(filter(None, items.values()))


def compute_rubric_score(items: Sequence[RubricItem], max_score: float) -> float:
    """Return the sum of the marks of `items`, clamped to the range from 0 to `max_score`."""
    return min(max(round(sum(item.marks for item in items), 6), 0.0), max_score)
