"""The strings that a quiz engine must list to mark an ordering or a number by text comparison."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import product

from drillbook.generator.lms.answers import ToleranceBand, list_uniform_spellings
from drillbook.generator.variant.answer_types.protocol import Answer

# In order of frequency: a limit on the count drops the last ones first.
COMMA_SPACINGS = (", ", ",", " , ", " ,", " ")
OTHER_SPACINGS = (("; ", ";"), (" > ", ">"))
# A band's ends are widened to a decimal place no coarser than its width divided by this.
BAND_RESOLUTION = 50
MAX_TRAILING_ZEROS = 4


def list_order_spellings(order: Answer, max_combinations: int) -> list[str]:
    """Return the spellings of `order`, with mixed spacing. The first is the one asked for.

    Each separator contributes at most `max_combinations` combinations of spacings, besides those
    that differ from a uniform spelling at one position. A wildcard would be shorter, but would
    also accept extra names.
    """
    assert isinstance(order, tuple)
    if len(order) < 2:
        return list_uniform_spellings(order)
    separator_count = len(order) - 1
    combinations: list[tuple[str, ...]] = []
    for spacings in (COMMA_SPACINGS, *OTHER_SPACINGS):
        size = max(
            size
            for size in range(1, len(spacings) + 1)
            if size**separator_count <= max_combinations
        )
        combinations += product(spacings[:size], repeat=separator_count)
    combinations += [(spacing,) * separator_count for spacing in COMMA_SPACINGS]
    combinations += [
        tuple(exception if index == exception_index else usual for index in range(separator_count))
        for usual, exception in product(COMMA_SPACINGS[:2], COMMA_SPACINGS)
        for exception_index in range(separator_count)
    ]
    mixed = (
        "".join(name + separator for name, separator in zip(order, (*separators, ""), strict=True))
        for separators in combinations
    )
    return list(dict.fromkeys((*list_uniform_spellings(order), *mixed)))


@lru_cache(maxsize=1024)
def list_band_patterns(band: ToleranceBand) -> Sequence[str]:
    """Return Moodle short-answer patterns for the decimals in `band`; `*` matches any suffix.

    The work is proportional to the band's width, which the caller must limit.
    """
    low, high = Decimal(f"{band.low:.12g}"), Decimal(f"{band.high:.12g}")
    if low == high:
        return _list_exact_patterns(low)
    positive = _list_prefixes(max(low, Decimal(0)), high) if high >= 0 else ()
    negative = _list_prefixes(max(-high, Decimal(0)), -low) if low < 0 else ()
    patterns = [*positive, *(f"-{pattern}" for pattern in negative)]
    return [*patterns, *(pattern[1:] for pattern in patterns if pattern.startswith("0."))]


def _list_exact_patterns(value: Decimal) -> list[str]:
    text = f"{value.normalize():f}"
    stem = text if "." in text else f"{text}."
    padded = [stem + "0" * count for count in range(MAX_TRAILING_ZEROS + 1)]
    grouped = f"{value.normalize():,f}"
    return [text, *padded, f"{stem}{'0' * 8}*", grouped, grouped.replace(",", " ")]


def _list_prefixes(low: Decimal, high: Decimal) -> Iterator[str]:
    """Yield the shortest decimal prefixes that cover the non-negative interval `low`..`high`."""
    width = high - low
    max_places = max(1, math.ceil(math.log10(BAND_RESOLUTION / width))) if width else 1
    prefixes: tuple[str, ...] = ()
    for places in range(max_places + 1):
        unit = Decimal(1).scaleb(-places)
        round_start = math.floor if places == max_places else math.ceil
        for multiple in range(round_start(low / unit), math.floor(high / unit) + 1):
            text = f"{multiple * unit:f}"
            if text.startswith(prefixes):
                continue
            if places == max_places or (places and (multiple + 1) * unit <= high):
                prefixes += (text,)
                yield f"{text}*"
            else:
                yield text
