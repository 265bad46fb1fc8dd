"""The data table that problems draw and instructors supply."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from drillbook.common.errors import suggest_choice
lazy from drillbook.generator.formula.written_precision import pad_known_numbers

# Formulas read these by name, as in `data.classes`, so they are public.
TABLE_PROPERTIES = ("columns", "attributes", "target", "labels", "classes", "rows")


@dataclass(frozen=True)
class Table:
    """Named columns of equal length. The last is the class, and None is a missing value.

    `decimal_places` has, by column, the places of the numbers that are shown with trailing zeros.
    """

    cells: Mapping[str, list[Any]]
    decimal_places: Mapping[str, Mapping[float, int]] = field(
        default=frozendict(), compare=False, repr=False
    )

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def get_column(self, name: Any) -> list[Any]:
        """Return the cells of the column `name`, or raise LookupError with a suggestion."""
        if name not in self.cells:
            remedy = suggest_choice(str(name), self.cells)
            raise LookupError(f"the table has no column '{name}'. {remedy}")
        return self.cells[name]

    def select_rows(self, indexes: Sequence[int]) -> Table:
        """Return a table of the rows at `indexes`, in that order."""
        cells = {name: [column[i] for i in indexes] for name, column in self.cells.items()}
        return Table(cells, self.decimal_places)

    @property
    def padded(self) -> Table:
        """This table as formulas read it and papers show it. Its cells may be traced numbers."""
        return self._padded_copy if self.decimal_places else self

    @cached_property
    def _padded_copy(self) -> Table:
        return Table(
            {
                name: cast(list[Any], pad_known_numbers(column, self.decimal_places.get(name, {})))
                for name, column in self.cells.items()
            }
        )

    @cached_property
    def columns(self) -> list[str]:
        return list(self.cells)

    @property
    def attributes(self) -> list[str]:
        return self.columns[:-1]

    @property
    def target(self) -> str:
        return self.columns[-1]

    @property
    def labels(self) -> list[Any]:
        return self.cells[self.target]

    @cached_property
    def classes(self) -> list[Any]:
        return [label for label in dict.fromkeys(self.labels) if label is not None]

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        return [
            dict(zip(self.cells, row, strict=True))
            for row in zip(*self.cells.values(), strict=True)
        ]
