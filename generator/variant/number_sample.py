"""What the choice of distractors needs to know about a numeric part of one variant."""

from collections.abc import Mapping

from msgspec import Struct

from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.table_cells import list_numeric_cells
from drillbook.generator.variant.variant import Variant


class NumberSample(Struct, frozen=True):
    """`right_ranges` has the answer and then its alternatives, and `trap_values` is by trap id.

    `lookup_cells` holds the tables' numbers if the answer is one of them.
    """

    right_ranges: tuple[AcceptedRange, ...]
    trap_values: Mapping[str, float]
    story: str | None
    lookup_cells: tuple[float, ...]

    @property
    def value(self) -> float:
        return self.right_ranges[0].value


def build_number_sample(variant: Variant, part: Part) -> NumberSample:
    """Return the sample of the numeric `part` of `variant`."""
    number = variant.get_number(part)
    cells = tuple(list_numeric_cells(variant))
    return NumberSample(
        variant.list_accepted_ranges(part),
        {
            trap_id: value
            for trap_id, value in variant.get_trap_answers(part).items()
            if isinstance(value, int | float)
        },
        variant.parameters.get("story"),
        cells if number.value in cells else (),
    )


def build_number_samples(variant: Variant) -> dict[str, NumberSample]:
    """Return the sample of each numeric part of `variant`, by part letter."""
    return {
        part.letter: build_number_sample(variant, part) for part in variant.parts if part.is_numeric
    }
