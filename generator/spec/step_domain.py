"""The `domain` of a step: the values from which a later part can follow through."""

import math
import re

from msgspec import Struct

from drillbook.common.errors import SourceLocation, SpecError

_NUMBER = r"-?\d*\.?\d+"
_RANGE_PATTERN = re.compile(rf"({_NUMBER})?\.\.({_NUMBER})?")


class StepDomain(Struct, frozen=True):
    """The numbers from `minimum` to `maximum` inclusive, or only the integers among them."""

    minimum: float = -math.inf
    maximum: float = math.inf
    is_integer: bool = False

    def __contains__(self, number: float) -> bool:
        return self.minimum <= number <= self.maximum and not (self.is_integer and number % 1)

    def intersect(self, other: StepDomain) -> StepDomain:
        """Return the domain of the numbers that are in both this one and `other`."""
        return StepDomain(
            max(self.minimum, other.minimum),
            min(self.maximum, other.maximum),
            self.is_integer or other.is_integer,
        )


NAMED_DOMAINS = {
    "real": StepDomain(),
    "probability": StepDomain(0, 1),
    "positive": StepDomain(math.ulp(0)),
    "non-negative": StepDomain(0),
    "integer": StepDomain(is_integer=True),
}


def parse_step_domain(text: str, location: SourceLocation) -> StepDomain | None:
    """Return the intersection of the names and ranges in `text`, or None if it is empty.

    Raises `SpecError` for an unknown word, or if no number satisfies them all.
    """
    if not text:
        return None
    remedy = f"Give {', '.join(NAMED_DOMAINS)}, a range such as -1..1, or several: integer 1..6."
    domain = StepDomain()
    for word in re.sub(r"\s*\.\.\s*(?=[-\d])", "..", text.lower()).replace(",", " ").split():
        if word in NAMED_DOMAINS:
            domain = domain.intersect(NAMED_DOMAINS[word])
        elif (match := _RANGE_PATTERN.fullmatch(word)) and word != "..":
            bounds = float(match[1] or -math.inf), float(match[2] or math.inf)
            domain = domain.intersect(StepDomain(*bounds))
        else:
            raise SpecError(f"`domain` is '{text}'.", location, remedy)
    if domain.minimum > domain.maximum:
        raise SpecError(f"`domain` is '{text}', which no number satisfies.", location, remedy)
    return domain
