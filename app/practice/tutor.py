"""The student's actions, shared by the terminal and browser front ends."""

import gc
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import replace
from random import Random

from drillbook.common.errors import SpecError, UnreadableAnswer
from drillbook.generator.content.blocks import InlineContent
from drillbook.grader.answers import is_blank
from drillbook.grader.marking.response import read_response
from drillbook.practice.catalog import ProblemCatalog, ProblemFilter
from drillbook.practice.exercise import (
    Exercise,
    InvalidStateError,
    NotFoundError,
    PartState,
    PracticeEvent,
)
from drillbook.practice.history import History
from drillbook.practice.mastery import Mistake, Skill
from drillbook.practice.progress import describe_streak
from drillbook.practice.scheduler import ProblemSelection, Scheduler
from drillbook.practice.variant_provider import PracticeVariant, VariantProvider
lazy from drillbook.grader.marking.formulas import format_formula_preview


class Tutor:
    """Commits each action to `history` before it returns. Not thread-safe."""

    def __init__(
        self,
        catalog: ProblemCatalog,
        history: History,
        seed: str | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.catalog = catalog
        self.history = history
        self.clock = clock
        self._seed = (
            f"{secrets.token_hex() if seed is None else seed} {history.get_latest_exercise_id()}"
        )
        self.random = Random(self._seed)
        self.variant_provider = VariantProvider(catalog, self.random, history.has_fingerprint)

    def apply_level(self, problem_filter: ProblemFilter) -> ProblemFilter:
        """Store the level of `problem_filter`; if it has none, return it with the stored one."""
        if not problem_filter.level:
            return replace(problem_filter, level=self.history.get_level())
        self.history.save_level(problem_filter.level)
        return problem_filter

    def describe_drill(self, problem_filter: ProblemFilter) -> str:
        """Return when avoiding the trap of `problem_filter` next counts, or ""."""
        mistake = self.history.load_mistakes().get(problem_filter.trap)
        return describe_streak(mistake, self.clock()) if mistake else ""

    def start_next_exercise(self, problem_filter: ProblemFilter) -> Exercise:
        """Start the scheduler's best problem that matches `problem_filter`."""
        for selection in self._iter_selections(problem_filter):
            try:
                variant = self._take_variant(selection, problem_filter.level)
            except SpecError as error:
                self._exclude_problem(selection, problem_filter, error)
                return self.start_next_exercise(problem_filter)
            if variant:
                return self._start_exercise(variant, selection.reason)
        if problem_filter.trap:
            raise NotFoundError(f"No drawn variant can trigger the trap '{problem_filter.trap}'.")
        raise _build_open_exam_error()

    def start_similar_exercise(self, exercise: Exercise, problem_filter: ProblemFilter) -> Exercise:
        """Start a new variant of `exercise`, with the drilled or triggered trap if possible."""
        for selection in _list_similar_selections(exercise, problem_filter):
            if variant := self._take_variant(selection, exercise.level):
                return self._start_exercise(variant, selection.reason)
        raise _build_open_exam_error()

    def prefetch_variants(
        self, problem_filter: ProblemFilter, exercise: Exercise | None = None
    ) -> None:
        """Draw the likely next variants in idle time, including one similar to `exercise`."""
        with suppress(SpecError, NotFoundError):  # Raised again if the problem is requested.
            any(
                self.variant_provider.prefetch_variant(selection, problem_filter.level)
                for selection in self._iter_selections(problem_filter)
            )
            if exercise:
                any(
                    self.variant_provider.prefetch_variant(selection, exercise.level)
                    for selection in _list_similar_selections(exercise, problem_filter)
                )

    def find_unfinished_exercise(self, problem_filter: ProblemFilter) -> Exercise | None:
        """Return the latest exercise if it is partly done and matches `problem_filter`."""
        latest_id = self.history.get_latest_exercise_id()
        if not latest_id or self.history.is_in_open_exam(self.history.get_fingerprint(latest_id)):
            return None
        exercise = self.history.load_exercise(latest_id)
        is_selected = any(
            listing.id == exercise.problem for listing in self.catalog.select(problem_filter)
        )
        matches_filter = is_selected and not problem_filter.trap and not problem_filter.level
        return exercise if matches_filter and exercise.events and not exercise.is_finished else None

    def open_link(self, link: str) -> Exercise:
        """Return the exercise for `link`. An existing one keeps its events."""
        if exercise_id := self.history.find_exercise_id(link):
            return self.load_exercise(exercise_id)
        return self._start_exercise(self.variant_provider.resolve_link(link), "")

    def load_exercise(self, exercise_id: int) -> Exercise:
        """Return the exercise, or raise InvalidStateError if a running exam has its variant."""
        if self.history.is_in_open_exam(self.history.get_fingerprint(exercise_id)):
            raise _build_open_exam_error()
        return self.history.load_exercise(exercise_id)

    def format_preview(self, exercise_id: int, letter: str, raw_answer: str) -> str:
        """Return `raw_answer` as parsed. It reveals no verdict, so exams allow it too."""
        exercise = self.history.load_exercise(exercise_id)
        response = read_response(exercise.variant, exercise.get_part_state(letter).part, raw_answer)
        return response.display_text if response else ""

    def typeset_preview(self, exercise_id: int, letter: str, raw_answer: str) -> InlineContent:
        """Return a typed array, or each interpretation of a formula, as maths; else empty."""
        exercise = self.history.load_exercise(exercise_id)
        part = exercise.get_part_state(letter).part
        if part.has_entries and (response := read_response(exercise.variant, part, raw_answer)):
            return part.answer_type.format_answer(exercise.variant, part, response.answer)
        if part.input_form != "formula" or is_blank(raw_answer):
            return ()
        return format_formula_preview(exercise.variant, part, raw_answer)

    def submit_answer(self, exercise_id: int, letter: str, raw_answer: str) -> Exercise:
        """Mark and record `raw_answer` for part `letter`, and return the updated exercise.

        Raises UnreadableAnswer, and records nothing, if it is blank, unreadable or repeated.
        """
        with self.history.open_transaction():
            exercise = self.load_exercise(exercise_id)
            state = _require_current_part(exercise, letter)
            mark = exercise.mark(letter, raw_answer)
            if mark.verdict == "review":
                raise UnreadableAnswer("unreadable", mark.note)
            if mark.verdict == "blank":
                raise UnreadableAnswer("blank", "There is no answer here yet.")
            if any(attempt.display_text == mark.display_text for attempt in state.attempts):
                raise UnreadableAnswer("repeated", f"You have already tried {mark.display_text}.")
            return self.record_event(exercise, PracticeEvent.from_mark(mark, self.clock()))

    def request_hint(self, exercise_id: int, letter: str) -> Exercise:
        """Record the first request for the hint of part `letter`, if it has one."""
        with self.history.open_transaction():
            exercise = self.load_exercise(exercise_id)
            state = _require_current_part(exercise, letter)
            if state.count_events("hint") or not exercise.get_hint(letter):
                return exercise
            return self.record_event(exercise, PracticeEvent(letter, "hint", self.clock()))

    def skip_part(self, exercise_id: int, letter: str) -> Exercise:
        """Close part `letter`. Later parts can follow through from its last answer."""
        with self.history.open_transaction():
            exercise = self.load_exercise(exercise_id)
            _require_current_part(exercise, letter)
            return self.record_event(exercise, PracticeEvent(letter, "skip", self.clock()))

    def resume_part(self, exercise_id: int, letter: str) -> Exercise:
        """Reopen part `letter`, which must be skipped. The skip remains its first attempt."""
        with self.history.open_transaction():
            exercise = self.load_exercise(exercise_id)
            if not exercise.get_part_state(letter).is_skipped:
                raise InvalidStateError(f"Part ({letter}) is not skipped.")
            return self.record_event(exercise, PracticeEvent(letter, "resume", self.clock()))

    def reveal_solution(self, exercise_id: int, letter: str, *, all_steps: bool) -> Exercise:
        """Reveal the next step of part `letter`, or `all_steps`. The answer closes it."""
        with self.history.open_transaction():
            exercise = self.load_exercise(exercise_id)
            state = exercise.get_part_state(letter)
            if state.count_events("solution"):
                return exercise
            if not state.is_closed:
                _require_current_part(exercise, letter)
            is_last = all_steps or state.is_closed or not exercise.count_remaining_stages(letter)
            event = PracticeEvent(letter, "solution" if is_last else "step", self.clock())
            return self.record_event(exercise, event)

    def reveal_all_solutions(self, exercise_id: int) -> Exercise:
        """Reveal every part's solution for printing, without changing mastery."""
        with self.history.open_transaction():
            for letter, state in self.load_exercise(exercise_id).parts.items():
                if not state.count_events("solution"):
                    self.history.add_event(
                        exercise_id, PracticeEvent(letter, "solution", self.clock())
                    )
            return self.history.load_exercise(exercise_id)

    def draw_paper(self, problem_filter: ProblemFilter, count: int) -> list[PracticeVariant]:
        """Return up to `count` variants for a sheet or a mock exam, spread over the topics."""
        variants = []
        scheduler = self._create_scheduler(problem_filter, self.random)
        for selection in scheduler.select_across_topics(count):
            try:
                variant = self._take_variant(selection, problem_filter.level)
            except SpecError as error:
                self._exclude_problem(selection, problem_filter, error)
                return self.draw_paper(problem_filter, count)
            if variant:
                variants.append(variant)
        return variants

    def record_event(self, exercise: Exercise, event: PracticeEvent) -> Exercise:
        """Store `event`, update mastery and return the new exercise. Requires a transaction."""
        event = replace(event, credit=exercise.compute_credit(event))
        updated = exercise.apply_event(event)
        self.history.add_event(exercise.id, event)
        is_completion = updated.was_ever_finished and not exercise.was_ever_finished
        skill = self.history.load_skill(exercise.problem).apply_event(exercise, event)
        self.history.save_skill(
            skill.apply_completion(updated, event.timestamp) if is_completion else skill
        )
        new_traps = [trap for trap in event.traps if trap not in exercise.triggered_traps]
        mistakes = self.history.load_mistakes() if new_traps or is_completion else {}
        for trap in exercise.variant.spec.traps.values():
            if trap.id in new_traps:
                mistake = mistakes.get(trap.id) or Mistake(
                    trap.id, trap.title, trap.why, trap.avoid
                )
                self.history.save_mistake(mistake.apply_occurrence(event.timestamp))
            elif is_completion and trap.id in mistakes:
                self.history.save_mistake(
                    mistakes[trap.id].apply_completion(updated, event.timestamp)
                )
        return updated

    def remove_events(self, exercise: Exercise) -> None:
        """Delete the events of `exercise` and reverse their effect. Requires a transaction."""
        self.history.delete_events(exercise.id)
        # Strength depends on the order of events, so it is recomputed from the remaining ones.
        exercise_ids = self.history.list_credited_exercise_ids(exercise.problem)
        exercises = {key: self.history.load_exercise(key) for key in set(exercise_ids)}
        credited_indexes = {
            key: iter([i for i, event in enumerate(other.events) if event.credit is not None])
            for key, other in exercises.items()
        }
        replayed = Skill(exercise.problem)
        for key in exercise_ids:
            other, index = exercises[key], next(credited_indexes[key])
            previous = replace(other, events=other.events[:index])
            replayed = replayed.apply_event(previous, other.events[index])
        skill = self.history.load_skill(exercise.problem)
        answer_count = sum(event.action == "answer" for event in exercise.events)
        was_counted = any(event.credit is not None for event in exercise.events)
        self.history.save_skill(
            replace(
                skill,
                strength=replayed.strength,
                answer_count=max(skill.answer_count - answer_count, 0),
                finished_count=max(skill.finished_count - was_counted, 0),
            )
        )
        for trap, mistake in self.history.load_mistakes().items():
            if trap in exercise.triggered_traps and mistake.occurrence_count > 1:
                count = mistake.occurrence_count - 1
                self.history.save_mistake(replace(mistake, occurrence_count=count))
            elif trap in exercise.triggered_traps:
                self.history.delete_mistake(trap)

    def _exclude_problem(
        self, selection: ProblemSelection, problem_filter: ProblemFilter, error: SpecError
    ) -> None:
        if len(self.catalog.select(problem_filter)) == 1:
            raise error
        self.catalog.exclude_problem(selection.problem, error)

    def _create_scheduler(self, problem_filter: ProblemFilter, random: Random) -> Scheduler:
        skills, mistakes = self.history.load_skills(), self.history.load_mistakes()
        return Scheduler(
            self.catalog.select(problem_filter), skills, mistakes, self.clock(), random
        )

    def _iter_selections(self, problem_filter: ProblemFilter) -> Iterator[ProblemSelection]:
        # Seeded by the latest id, so that `prefetch_variants` predicts `start_next_exercise`.
        scheduler = self._create_scheduler(
            problem_filter, Random(f"{self._seed} {self.history.get_latest_exercise_id()}")
        )
        if problem_filter.trap:
            return scheduler.iter_trap_selections(problem_filter.trap, scheduler.problems, "")
        return scheduler.iter_selections()

    def _take_variant(self, selection: ProblemSelection, level: str) -> PracticeVariant | None:
        variant = self.variant_provider.take_variant(selection, level)
        return None if variant and self.history.is_in_open_exam(variant.fingerprint) else variant

    def _start_exercise(self, variant: PracticeVariant, reason: str) -> Exercise:
        with self.history.open_transaction():
            exercise_id = self.history.find_exercise_id(variant.link)
            if exercise_id is None:
                exercise_id = self.history.add_exercise(variant, reason, self.clock())
                self.history.save_skill(
                    replace(self.history.load_skill(variant.problem), last_exercise_id=exercise_id)
                )
            return self.load_exercise(exercise_id)


def configure_garbage_collector() -> None:
    """Make full collections rare in this process: one takes as long as marking 50 answers."""
    gc.set_threshold(30_000, 10, 1000)


def _list_similar_selections(
    exercise: Exercise, problem_filter: ProblemFilter
) -> list[ProblemSelection]:
    traps = (
        [problem_filter.trap]
        if problem_filter.trap in exercise.variant.spec.traps
        else exercise.triggered_traps[:1]
    )
    return [ProblemSelection(exercise.problem, trap) for trap in (*traps, "")]


def _require_current_part(exercise: Exercise, letter: str) -> PartState:
    """Return the state of part `letter`, or raise InvalidStateError unless it is current."""
    state = exercise.get_part_state(letter)
    if state.is_closed:
        raise InvalidStateError(f"Part ({letter}) is already finished.")
    if state is not exercise.current_part:
        raise InvalidStateError(
            f"Part ({letter}) comes later.", remedy="Answer or skip the parts before it."
        )
    return state


def _build_open_exam_error() -> InvalidStateError:
    remedy = "Hand it in first, on the Mock exam page of `drillbook serve`."
    return InvalidStateError(
        "This variant is in the mock exam that you are sitting.", remedy=remedy
    )
