"""Draws practice variants: by link, at random, or such that a trap can be triggered."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from random import Random
from typing import Any
from urllib.parse import unquote, urlsplit

from drillbook.common.errors import SpecError
from drillbook.generator.assignment.key import encode_json, serialize_values
from drillbook.generator.assignment.paper_sampler import draw_entry_variant
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.formula.values import format_label
from drillbook.generator.variant.variant import Variant
from drillbook.generator.variant.written_numbers import remove_numerals
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.marks import mark_variant
from drillbook.practice.catalog import ProblemCatalog
from drillbook.practice.exercise import NotFoundError
from drillbook.practice.scheduler import ProblemSelection

LINK_PATTERN = re.compile(
    r"(?P<problem>.+)@(?P<code>[a-z0-9]{1,32})(?P<settings>(?:,\w+=[\w.-]+)*)"
)
CODE_ALPHABET = "bcdfghjkmnpqrtvwxz2346789"
CODE_LENGTH = 8
MAX_DRAW_ATTEMPTS = 8
TRAP_SEARCH_ROUNDS = 10
DEFAULT_DRAWS_PER_ROUND = 6
# In a link, this keeps the settings that a sheet pins and redraws its other parameters.
UNPINNED_SETTING = "numbers=fresh"


@dataclass(frozen=True)
class PracticeVariant:
    """A variant and its link, such as `trees/information-gain@k3x9q2bd,level=hard`."""

    problem: str
    link: str
    variant: Variant
    is_pinned: bool

    @cached_property
    def fingerprint(self) -> str:
        """A hash that is equal for equal parameters, whichever link produced them.

        A pinned variant still varies in its story, so its numeric answers are hashed instead.
        """
        variant = self.variant
        answers = [
            variant.answer(part) for part in variant.parts if self.is_pinned and part.is_numeric
        ]
        identity = answers or sorted(serialize_values(variant.parameters).items())
        return hashlib.sha256(encode_json([variant.spec.id, identity])).hexdigest()[:24]


class VariantProvider:
    """Draws from `catalog`, avoiding variants for which `has_fingerprint` is true."""

    def __init__(
        self, catalog: ProblemCatalog, random: Random, has_fingerprint: Callable[[str], bool]
    ) -> None:
        self._catalog = catalog
        self._random = random
        self._has_fingerprint = has_fingerprint
        self._prefetched: dict[tuple[str, str, str], PracticeVariant] = {}
        self._is_triggerable: dict[tuple[str, str], bool] = {}

    def resolve_link(self, link: str) -> PracticeVariant:
        """Return the variant that `link` identifies, or raise NotFoundError."""
        match = LINK_PATTERN.fullmatch(link)
        if not match:
            remedy = "One looks like trees/information-gain@k3x9q2bd."
            raise NotFoundError(f"'{link}' does not name a variant.", remedy=remedy)
        entry = self._catalog.get_entry(match["problem"])
        alternatives = _list_alternative_settings(entry)
        pins = dict(entry.pins)
        for setting in match["settings"].split(",")[1:]:
            if setting == UNPINNED_SETTING:
                pins = {name: pin for name, pin in pins.items() if name in entry.spec.settings}
            elif setting in alternatives:
                pins |= alternatives[setting]
            else:
                raise NotFoundError(f"{match['problem']} has no setting {setting}.")
        # Prefixed, so that `drillbook solve --seed CODE` does not solve the same variant.
        variant = draw_entry_variant(replace(entry, pins=pins), f"practice {match['code']}")
        is_pinned = bool(remove_numerals(pins).keys() - entry.spec.settings.keys() - {"story"})
        return PracticeVariant(match["problem"], link, variant, is_pinned)

    def prefetch_variant(self, selection: ProblemSelection, level: str) -> PracticeVariant | None:
        """Draw and cache a variant for `selection`. Return None if its trap is untriggerable."""
        key = selection.problem, selection.trap, level
        if key not in self._prefetched and (candidate := self._draw(selection, level)):
            self._prefetched[key] = candidate
        return self._prefetched.get(key)

    def take_variant(self, selection: ProblemSelection, level: str) -> PracticeVariant | None:
        """Remove and return the prefetched variant for `selection`, or draw a new one."""
        candidate = self._prefetched.pop((selection.problem, selection.trap, level), None)
        return (
            candidate
            if candidate and not self._has_fingerprint(candidate.fingerprint)
            else self._draw(selection, level)
        )

    def _draw(self, selection: ProblemSelection, level: str) -> PracticeVariant | None:
        """Return a variant not in the history, or else the last candidate, if there is one."""
        candidate = None
        for _, candidate in zip(
            range(MAX_DRAW_ATTEMPTS), self._iter_candidates(selection, level), strict=False
        ):
            if not self._has_fingerprint(candidate.fingerprint):
                break
        return candidate

    def _iter_candidates(
        self, selection: ProblemSelection, level: str
    ) -> Iterator[PracticeVariant]:
        problem, trap = selection.problem, selection.trap
        entry = self._catalog.get_entry(problem)
        alternatives = _list_alternative_settings(entry)
        default_settings = [setting for setting in alternatives if setting == f"level={level}"]
        # Pinned parameters come first. Unpinned draws are reached once those are in the history.
        unpinned_draws = [[*default_settings, UNPINNED_SETTING]] if entry.pins else []
        default_draws = [default_settings] * DEFAULT_DRAWS_PER_ROUND + unpinned_draws
        if not trap:
            yield from (
                self._draw_random_variant(problem, settings) for settings in cycle(default_draws)
            )
        if not self._is_triggerable.get((problem, trap), True):
            return
        # Some traps need a non-default level or setting.
        alternative_draws = [[], *([setting] for setting in alternatives)]
        for settings in (default_draws + alternative_draws) * TRAP_SEARCH_ROUNDS:
            try:
                candidate = self._draw_random_variant(problem, settings)
            except SpecError:
                if settings == default_settings:
                    raise
                continue
            if can_trigger_trap(candidate.variant, trap):
                self._is_triggerable[problem, trap] = True
                yield candidate
        self._is_triggerable.setdefault((problem, trap), False)

    def _draw_random_variant(self, problem: str, settings: list[str]) -> PracticeVariant:
        code = "".join(self._random.choices(CODE_ALPHABET, k=CODE_LENGTH))
        return self.resolve_link(",".join([f"{problem}@{code}", *settings]))


def extract_link(text: str) -> str:
    """Return the variant link in `text`, which is a link or the URL of its page."""
    if text.startswith("http://"):
        return unquote(urlsplit(text).path).removeprefix("/problem/")
    return text


def can_trigger_trap(variant: Variant, trap: str) -> bool:
    """Return whether the marker names `trap` in some part, if the earlier parts are correct."""
    correct_answers, trap_answers = generate_answers(variant), generate_answers(variant, trap)
    earlier_answers: dict[str, str] = {}
    for letter, raw_answer in trap_answers.items():
        if raw_answer != correct_answers[letter]:
            marks = mark_variant(variant, earlier_answers | {letter: raw_answer})
            if any(trap in mark.traps for mark in marks):
                return True
        earlier_answers[letter] = correct_answers[letter]
    return False


def _list_alternative_settings(entry: PlanEntry) -> dict[str, Mapping[str, Any]]:
    """Return the pins for each non-default setting of `entry`, keyed by its text in a link."""
    return {
        f"{name}={re.sub('[^A-Za-z0-9.]+', '-', format_label(choice))}": {name: choice}
        for name, choices in entry.spec.settings.items()
        if name not in entry.pins
        for choice in choices[1:]
        if not isinstance(choice, list | dict)
    }
