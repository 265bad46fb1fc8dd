"""Storage of exercises with their specs and parameters, on top of the database's rows."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from drillbook.common.errors import FormulaError, SpecError
from drillbook.generator.assignment.key import encode_json, serialize_values
from drillbook.generator.formula.values import from_json
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.variant import Variant
from drillbook.practice.database import Database, ExerciseRow
from drillbook.practice.exercise import Exercise
from drillbook.practice.mastery import DAY, NEXT_DAY_SECONDS
from drillbook.practice.variant_provider import PracticeVariant

# Some problems have few variants. After this interval, the same parameters add mastery again.
REPEAT_WINDOW_SECONDS = 30 * DAY
VARIANT_CACHE_SIZE = 64


class _StoredDraw(msgspec.Struct, frozen=True):
    """The JSON in `exercises.drawn`."""

    parameters: dict[str, Any] = msgspec.field(name="givens")
    rules: MarkingRules
    numeric_options: dict[str, tuple[str, ...]] = msgspec.field(name="listed")


class History(Database):
    """Stores each exercise with its spec and parameters, so an upgrade cannot change it."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._specs: dict[str, Spec] = {}
        self._get_variant = lru_cache(VARIANT_CACHE_SIZE)(self._decode_variant)

    def add_exercise(
        self, practice_variant: PracticeVariant, reason: str, now: float, exam_id: int | None = None
    ) -> int:
        """Store `practice_variant` as an exercise started at `now`, and return its id."""
        variant, spec = practice_variant.variant, practice_variant.variant.spec
        source = encode_json(dict(spec.source))
        digest = hashlib.sha256(spec.id.encode() + source).hexdigest()[:24]
        self._specs[digest] = spec
        self.add_spec(digest, spec.id, source.decode())
        options = {letter: tuple(texts) for letter, texts in variant.numeric_options.items()}
        draw = _StoredDraw(serialize_values(variant.parameters), variant.rules, options)
        row = ExerciseRow(
            problem=practice_variant.problem,
            link=practice_variant.link,
            spec_digest=digest,
            draw_json=encode_json(draw).decode(),
            fingerprint=practice_variant.fingerprint,
            reason=reason,
            exam_id=exam_id,
            started_at=now,
        )
        return self.add_exercise_row(row)

    def load_exercise(self, exercise_id: int) -> Exercise:
        """Return the exercise with its events. Raises NotFoundError or HistoryError."""
        row = self.load_exercise_row(exercise_id)
        variant = self._get_variant(row.spec_digest, row.draw_json)
        events = self.list_events(exercise_id)
        if unknown := {event.part for event in events} - {part.letter for part in variant.parts}:
            detail = f"exercise {exercise_id} has no part '{min(unknown)}'"
            raise self.build_field_error("events.part", detail)
        window_start = row.started_at - REPEAT_WINDOW_SECONDS
        revealed_facts = (
            self._load_revealed_facts(row.problem, exercise_id, row.started_at - NEXT_DAY_SECONDS)
            if any(part.recalls for part in variant.spec.parts)
            else frozenset()
        )
        return Exercise(
            exercise_id,
            row.problem,
            row.link,
            variant,
            row.reason,
            row.exam_id,
            is_repeated=self.has_events_since(row.fingerprint, exercise_id, window_start),
            revealed_facts=revealed_facts,
            events=events,
        )

    def _load_revealed_facts(self, problem: str, excluded_id: int, since: float) -> frozenset[str]:
        """Return the facts recalled by the parts that `list_revealed_parts` returns."""
        facts: set[str] = set()
        for digest, draw_json, letter in self.list_revealed_parts(problem, excluded_id, since):
            variant = self._get_variant(digest, draw_json)
            parts = (part for part in variant.parts if part.letter == letter)
            facts.update(*map(variant.get_recalled_facts, parts))
        return frozenset(facts)

    def _decode_variant(self, digest: str, draw_json: str) -> Variant:
        if digest not in self._specs:
            if not (spec_row := self.find_spec(digest)):
                raise self.build_field_error("exercises.spec", f"`specs` has no digest '{digest}'")
            problem, source_json = spec_row
            with self._report_field("specs.source"):
                source = msgspec.json.decode(source_json, type=dict[str, Any])
                self._specs[digest] = compile_spec(problem, source, self.location)
        with self._report_field("exercises.drawn"):
            draw = msgspec.json.decode(draw_json, type=_StoredDraw)
            # Every rule is always written, so a missing one must not fall back to its default.
            stored_rules = msgspec.json.decode(draw_json)["rules"]
            if missing := msgspec.to_builtins(draw.rules).keys() - stored_rules.keys():
                raise ValueError(f"`rules.{min(missing)}` is missing")
            parameters = {name: from_json(value) for name, value in draw.parameters.items()}
            variant = Variant(self._specs[digest], parameters, draw.rules, draw.numeric_options)
            _ = variant.parts  # Raises here if `parameters` do not fit the spec.
        return variant

    @contextmanager
    def _report_field(self, field: str) -> Iterator[None]:
        """Raise HistoryError for `field` if the block cannot decode its JSON."""
        try:
            yield
        except (SpecError, FormulaError) as error:
            raise self.build_field_error(field, error.problem) from None
        except KeyError as error:
            raise self.build_field_error(field, f"{error} is missing") from None
        except (msgspec.DecodeError, TypeError, ValueError) as error:
            raise self.build_field_error(field, error) from None
