"""An exercise: one variant and the student's events, which alone determine its state."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from drillbook.common.errors import DrillbookError
from drillbook.generator.content.blocks import Block, Blocks, Paragraph
from drillbook.generator.presentation.model import Question, Solution
from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.explanation import explain_mark
from drillbook.grader.marking.follow_through import reject_held_credit
from drillbook.grader.marking.marks import VERDICT_CREDIT, Mark, Verdict, mark_variant
from drillbook.practice.answer_exposure import (
    AnswerExposure,
    RenderedText,
    contains_number,
    list_displayed_numbers,
    render_with_reads,
)
from drillbook.practice.walkthrough import build_walkthrough

type EventAction = Literal["answer", "hint", "step", "solution", "skip", "resume"]
CORRECT_VERDICTS = ("correct", "follow_through")
HINT_CREDIT_FACTOR = 0.5
HELP_COST_NOTICE = (
    "A hint halves the mastery that this part earns. "
    "A step, the solution or a skip counts as a wrong first try."
)


class InvalidStateError(DrillbookError):
    """The action is not allowed in the current state of the exercise or the exam."""


class NotFoundError(DrillbookError):
    """The requested problem, variant, trap or exam does not exist."""


@dataclass(frozen=True, slots=True)
class PracticeEvent:
    """One action on the part whose letter is `part`.

    `credit`, from 0 to 1, is its evidence of mastery, or None if it gives none.
    """

    part: str
    action: EventAction
    timestamp: float
    raw_answer: str = ""
    verdict: Verdict = "blank"
    display_text: str = ""
    note: str = ""
    traps: tuple[str, ...] = ()
    credit: float | None = None

    @classmethod
    def from_mark(cls, mark: Mark, timestamp: float) -> PracticeEvent:
        """Return the "answer" event that records `mark` at `timestamp`."""
        fields = mark.typed, mark.verdict, mark.display_text, mark.note, mark.traps
        return cls(mark.letter, "answer", timestamp, *fields)


@dataclass(frozen=True, slots=True)
class PartState:
    """A part and its events, oldest first."""

    part: Part
    events: tuple[PracticeEvent, ...]

    def count_events(self, action: EventAction) -> int:
        return sum(event.action == action for event in self.events)

    @property
    def attempts(self) -> list[PracticeEvent]:
        return [event for event in self.events if event.action == "answer"]

    @property
    def is_solved(self) -> bool:
        return any(event.verdict in CORRECT_VERDICTS for event in self.events)

    @property
    def is_skipped(self) -> bool:
        """Whether only a skip closes the part, so that it can be resumed."""
        if self.is_solved or self.count_events("solution"):
            return False
        return self.count_events("skip") > self.count_events("resume")

    @property
    def is_closed(self) -> bool:
        return self.is_solved or self.is_skipped or bool(self.count_events("solution"))

    @property
    def unreadable_answer(self) -> PracticeEvent | None:
        """The skip that records a mock exam's unreadable answer, if there is one."""
        return next((event for event in self.events if event.verdict == "review"), None)

    @property
    def has_first_attempt(self) -> bool:
        """False if the part is open, or was closed by printed solutions or an empty exam."""
        return any(event.action == "answer" or event.credit is not None for event in self.events)

    @property
    def is_unattempted(self) -> bool:
        return len(self.events) == self.count_events("hint")

    @property
    def is_solution_revealed(self) -> bool:
        return bool(self.count_events("step") or self.count_events("solution"))

    @property
    def is_first_attempt_correct(self) -> bool:
        first = next((event for event in self.events if event.action != "hint"), None)
        return first is not None and first.verdict in CORRECT_VERDICTS

    @property
    def credit(self) -> float:
        return sum(event.credit or 0 for event in self.events)


@dataclass(frozen=True, eq=False)
class Exercise:
    """A variant in the history. `link` reproduces it.

    `is_repeated` is true if the same parameters were practised recently. `revealed_facts` holds the
    facts that another variant's feedback or solution showed recently.
    """

    id: int
    problem: str
    link: str
    variant: Variant
    reason: str = ""
    exam_id: int | None = None
    is_repeated: bool = False
    revealed_facts: frozenset[str] = frozenset()
    events: tuple[PracticeEvent, ...] = ()

    def apply_event(self, event: PracticeEvent) -> Exercise:
        """Return a copy with `event` appended."""
        return replace(self, events=(*self.events, event))

    @cached_property
    def parts(self) -> dict[str, PartState]:
        return {
            part.letter: PartState(part, tuple(e for e in self.events if e.part == part.letter))
            for part in self.variant.parts
        }

    def get_part_state(self, letter: str) -> PartState:
        """Return the state of part `letter`, or raise NotFoundError."""
        if letter not in self.parts:
            raise NotFoundError(f"This problem has no part ({letter}).")
        return self.parts[letter]

    @property
    def current_part(self) -> PartState | None:
        """The first open part. Parts close in order, since a later solution can reveal it."""
        return next((state for state in self.parts.values() if not state.is_closed), None)

    @property
    def is_finished(self) -> bool:
        return self.current_part is None

    @property
    def was_ever_finished(self) -> bool:
        """Whether every part has been closed, even if a skipped one was then resumed."""
        return all(state.is_closed or state.count_events("skip") for state in self.parts.values())

    @property
    def level(self) -> str:
        return str(self.variant.parameters.get("level", ""))

    @property
    def markable_parts(self) -> list[PartState]:
        return [state for state in self.parts.values() if state.part.step_reference]

    @property
    def first_attempt_summary(self) -> str:
        attempted = [state for state in self.markable_parts if state.has_first_attempt]
        if not attempted:
            return "no answer was checked"
        correct_count = sum(state.is_first_attempt_correct for state in attempted)
        return f"{correct_count} of {len(attempted)} right first time"

    @property
    def triggered_traps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(trap for event in self.events for trap in event.traps))

    @property
    def precision_instruction(self) -> str:
        """The rounding instruction, or "" if no part has a free numeric answer."""
        if not any(part.kind == "number" and not part.choices for part in self.variant.parts):
            return ""
        significant_figures = self.variant.rules.significant_figures
        return f"Give exact values, or work to at least {significant_figures} significant figures."

    @property
    def mastery_notice(self) -> str:
        """The reason why correct answers add less mastery than usual, or ""."""
        if self.is_repeated:
            return "You have worked these numbers lately, so they add no mastery."
        if any(
            self.variant.get_recalled_facts(part) & self.revealed_facts
            for part in self.variant.parts
        ):
            return "Statements that were just explained to you add no mastery until tomorrow."
        return ""

    @cached_property
    def question(self) -> Question:
        return build_question(self.variant)

    def get_hint(self, letter: str) -> Blocks:
        return build_walkthrough(self.variant, self.get_part_state(letter).part).hint

    def count_remaining_stages(self, letter: str) -> int:
        """Return how many more steps part `letter` can reveal before its answer."""
        state = self.get_part_state(letter)
        stage_count = len(build_walkthrough(self.variant, state.part).stages)
        return max(stage_count - state.count_events("step"), 0)

    def get_credit_notice(self, letter: str) -> str:
        """Return what help with part `letter` costs, or why the part earns no mastery, or ""."""
        state = self.get_part_state(letter)
        if not state.is_unattempted or not state.part.step_reference:
            return ""
        if self._is_answer_revealed(state.part):
            return "An earlier part's working showed this answer, so it adds no mastery."
        if state.count_events("hint"):
            return "After the hint, a right answer earns half of this part's mastery."
        return HELP_COST_NOTICE

    def get_solution(self, letter: str) -> Solution:
        return self._solutions[letter]

    def get_revealed_steps(self, letter: str) -> tuple[Blocks, ...]:
        """Return the solution steps of part `letter` that the student has requested."""
        state = self.get_part_state(letter)
        if not state.is_solution_revealed:
            return ()
        if state.count_events("solution"):
            return self.get_solution(letter).steps
        return build_walkthrough(self.variant, state.part).stages[: state.count_events("step")]

    def mark(self, letter: str, raw_answer: str) -> Mark:
        """Mark `raw_answer` for part `letter`, given the last answer to each earlier part."""
        index = list(self.parts).index(letter)
        earlier_states = list(self.parts.values())[:index]
        last_answers = {
            state.part.letter: state.attempts[-1].raw_answer
            for state in earlier_states
            if state.attempts
        }
        marks = mark_variant(self.variant, last_answers | {letter: raw_answer})
        return reject_held_credit(marks[index])

    def build_feedback(self, event: PracticeEvent) -> Blocks:
        """Return the feedback on `event`, without values that would reveal an answer."""
        mark = Mark(event.part, event.raw_answer, event.verdict, 0, 0, "", event.traps, event.note)
        return explain_mark(self.variant, mark, with_numbers=False)

    def explain_trap_derivation(self, event: PracticeEvent) -> Blocks:
        """Return the calculation by which a trap produced the answer in `event`.

        The trap's `explain` text and the working are each omitted while they would expose the
        answer to an open part.
        """
        if not event.traps:
            return ()
        mark = replace(self.mark(event.part, event.raw_answer), traps=event.traps, note="")
        feedback = self.build_feedback(event)
        blocks = [block for block in explain_mark(self.variant, mark) if block not in feedback]
        evaluator, part = self.variant.exact_evaluator, self.get_part_state(event.part).part
        explanations = [
            render_with_reads(self.variant.spec.traps[trap].explain, evaluator, {})
            for trap in event.traps
        ]
        working = tuple(x for x in blocks if not any(x in text.blocks for text in explanations))
        # The working can display any step that the part depends on.
        reads = frozenset(evaluator.list_dependencies(part.reference)[:-1])
        withheld_blocks = [
            block
            for text in explanations
            if self._has_exposed_answer(text, event)
            for block in text.blocks
        ]
        if self._has_exposed_answer(RenderedText(working), event, reads):
            withheld_blocks += working
        return tuple(block for block in blocks if block not in withheld_blocks)

    def _has_exposed_answer(
        self,
        text: RenderedText,
        event: PracticeEvent,
        dependencies: frozenset[StepReference] = frozenset(),
    ) -> bool:
        """Return whether `text` on `event`, derived from `dependencies`, exposes an open part."""
        numbers = list_displayed_numbers(text.blocks)
        own_numbers = list_displayed_numbers((Paragraph((event.display_text,)),))
        for state in self.markable_parts:
            if state.is_closed:
                continue
            part, exposure = state.part, AnswerExposure(self.variant, state.part)
            is_own_part = part.letter == event.part
            # A choice has few options, so any account of a wrong one can identify the right one.
            if is_own_part and not (part.is_numeric or part.has_entries):
                return True
            # The student's own number is no news, even if only its sign is wrong.
            new_numbers = [
                x for x in numbers if not (is_own_part and contains_number(own_numbers, x))
            ]
            if (
                exposure.is_displayed(new_numbers, is_strict=True)
                or exposure.is_exposed_by(RenderedText((), text.reads))
                or (not is_own_part and part.reference in dependencies)
            ):
                return True
        return False

    def compute_credit(self, event: PracticeEvent) -> float | None:
        """Return the mastery credit for `event`, from 0 to 1, or None if it does not count.

        Only the first attempt at a part counts, and a correct one only if it was not revealed.
        """
        state = self.get_part_state(event.part)
        if event.action == "hint" or not state.is_unattempted or not state.part.step_reference:
            return None
        fraction = VERDICT_CREDIT.get(event.verdict, 0.0)
        if fraction and not self.compute_unaided_fraction(state.part):
            return None
        return fraction * (HINT_CREDIT_FACTOR if state.count_events("hint") else 1)

    def compute_unaided_fraction(self, part: Part) -> float:
        """Return the fraction of the answer to `part` that earlier output has not revealed."""
        if self.is_repeated or self._is_answer_revealed(part):
            return 0.0
        facts = self.variant.get_recalled_facts(part)
        return len(facts - self.revealed_facts) / len(facts) if facts else 1.0

    def _is_answer_revealed(self, part: Part) -> bool:
        """Return whether another part's hint or working has shown the answer to `part`."""
        evaluator = self.variant.exact_evaluator
        references: set[StepReference] = set()
        blocks: list[Block] = []
        for letter, state in self.parts.items():
            if state.part is part:
                continue
            if state.count_events("hint"):
                blocks += self.get_hint(letter)
            if not state.is_solution_revealed:
                continue
            blocks += (block for step in self.get_revealed_steps(letter) for block in step)
            templates = [(state.part.spec.solution, state.part.bindings)]
            if state.part.step_reference:
                for reference in evaluator.list_dependencies(state.part.reference):
                    references.add(reference)
                    step = self.variant.spec.steps[reference.step]
                    bindings = evaluator.get_bindings(reference)
                    templates += [(step.say, bindings), (step.then, bindings)]
            for template, bindings in templates:
                references |= render_with_reads(template, evaluator, bindings).reads
        if not (references or blocks):
            return False
        exposure = AnswerExposure(self.variant, part)
        return exposure.is_among(references) or exposure.is_displayed(
            list_displayed_numbers(tuple(blocks))
        )

    @cached_property
    def _solutions(self) -> dict[str, Solution]:
        return dict(zip(self.parts, build_solutions(self.variant), strict=True))
