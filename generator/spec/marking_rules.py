"""The marking rules that a sheet applies to a problem."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from drillbook.common.errors import SourceLocation, SpecError

# One fraction of the marks for every trap, or a fraction by trap id.
type TrapCredit = float | tuple[tuple[str, float], ...]

TOLERANCE_PATTERN = re.compile(
    r"\s*(?:±|\+/-)?\s*(\d*\.?\d+(?:e-?\d{1,2})?)\s*(%?)\s*", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Tolerance:
    """A fixed tolerance. If `is_relative`, `amount` is a fraction of the answer."""

    amount: float
    is_relative: bool

    def to_absolute(self, value: float) -> float:
        return self.amount * abs(value) if self.is_relative else self.amount


def parse_tolerance(text: str, location: SourceLocation | None = None) -> Tolerance | None:
    """Return the tolerance in `text`, such as `0.01` or `1%`, or None if `text` is empty."""
    if not text:
        return None
    match = TOLERANCE_PATTERN.fullmatch(text)
    if not match:
        raise SpecError(f"`tolerance` is '{text}'.", location, "Write it as 0.01 or as 1%.")
    return Tolerance(float(match[1]) / (100 if match[2] else 1), bool(match[2]))


class MarkingRules(msgspec.Struct, frozen=True):
    """How one problem is marked. Stored in keys and in the practice history.

    `significant_figures` is the working precision that the sheet states. `tolerance` replaces the
    estimated rounding error, and overrides a part's own. `requires_evaluation` rejects unevaluated
    arithmetic. `marks` is the problem's total, or one value a part. On a part with lettered
    options, `penalty` is the fraction of its marks that a wrong letter loses, and
    `offers_dont_know` adds an option that loses nothing. With `uses_tables`, logarithms,
    exponentials and roots are looked up in the paper's own tables. `trap_credit` overrides the
    spec's `credit`, and `gives_partial_credit` scores a select-all part choice by choice. Both are
    omitted from the JSON when unset.
    """

    significant_figures: int = msgspec.field(default=3, name="figures")
    tolerance: str = ""
    requires_evaluation: bool = msgspec.field(default=False, name="evaluated")
    marks: float | tuple[float, ...] | None = None
    penalty: float = 0.0
    offers_dont_know: bool = msgspec.field(default=False, name="dont_know")
    uses_tables: bool = msgspec.field(default=False, name="tables")
    trap_credit: TrapCredit | msgspec.UnsetType = msgspec.field(
        default=msgspec.UNSET, name="credit"
    )
    gives_partial_credit: bool | msgspec.UnsetType = msgspec.field(
        default=msgspec.UNSET, name="partial_credit"
    )

    @property
    def has_valid_credit(self) -> bool:
        credit = self.trap_credit or 0
        fractions = dict(credit).values() if isinstance(credit, tuple) else (credit,)
        return all(0 <= fraction < 1 for fraction in fractions)

    @property
    def has_credit_policy(self) -> bool:
        return self.trap_credit is not msgspec.UNSET or bool(self.gives_partial_credit)


def distribute_marks(
    weights: Sequence[float], marks: float | tuple[float, ...] | None
) -> list[float]:
    """Return each part's marks, given one value a part, a total, or None to keep `weights`.

    A total is split in proportion to `weights`, in the largest of 1, 0.5 and 0.25 that gives every
    part at least one unit.
    """
    if marks is None:
        return list(weights)
    if isinstance(marks, tuple):
        if len(marks) != len(weights):
            raise SpecError(
                f"`marks` lists {len(marks)} figures for {len(weights)} parts.",
                remedy="Give one for each part, or a total.",
            )
        return list(marks)
    exact_shares = [marks * weight / (sum(weights) or 1) for weight in weights]
    for unit in (1, 0.5, 0.25):
        if marks % unit == 0 and min(exact_shares) >= unit:
            shares = [share // unit * unit for share in exact_shares]
            indexes_by_deficit = sorted(
                range(len(exact_shares)), key=lambda index: shares[index] - exact_shares[index]
            )
            for index in indexes_by_deficit[: round((marks - sum(shares)) / unit)]:
                shares[index] += unit
            return shares
    return exact_shares
