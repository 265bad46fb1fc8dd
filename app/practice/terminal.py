"""The terminal front end, which also accepts piped input."""

import shutil
import sys
from collections import Counter
from contextlib import suppress
from functools import partial

import click

from drillbook.common.errors import UnreadableAnswer
from drillbook.common.messages import format_count
from drillbook.generator.content.blocks import Blocks, Paragraph
from drillbook.generator.presentation.export import MAX_TEXT_WIDTH, build_prompt_blocks
from drillbook.generator.renderers.terminal import terminal_blocks
from drillbook.generator.variant.parts import Part
from drillbook.grader.marking.explanation import VERDICT_LABELS
from drillbook.practice.catalog import ProblemFilter, get_topic_title
from drillbook.practice.exercise import (
    CORRECT_VERDICTS,
    HELP_COST_NOTICE,
    Exercise,
    InvalidStateError,
    NotFoundError,
    PartState,
    PracticeEvent,
)
from drillbook.practice.tutor import Tutor
lazy from drillbook.practice.line_editor import read_line

COMMANDS = {
    "hint": "the idea and the rule; it halves the mastery that the part earns",
    "preview": "`preview 1/2x` shows how an answer is read, and is not a try",
    "step": "the next step of the working; it counts as a wrong first try",
    "solution": "all of it; `solution a` shows an earlier part's",
    "skip": "go on to the next part; your last answer stands",
    "back": "return to the last skipped part; `back a` names one",
    "show": "the question again",
    "again": "this problem with fresh numbers",
    "next": "another problem",
    "quit": "stop; everything so far is saved",
    "help": "this list",
}
ALIASES = {"?": "help", "exit": "quit", "q": "quit"}
PREVIEWED_FORMS = ("number", "formula", "grid", "list")
EXIT_COMMANDS = ("again", "next", "quit")
VERDICT_SYMBOLS = {
    "correct": "✓",
    "follow_through": "✓",
    "imprecise": "≈",
    "trap": "✗",
    "wrong": "✗",
}
SYMBOL_COLORS = {"✓": "green", "≈": "yellow", "✗": "red"}


class TerminalSession:
    """An interactive loop that ends after `max_problem_count` problems, if that is given."""

    def __init__(
        self, tutor: Tutor, problem_filter: ProblemFilter, max_problem_count: int | None = None
    ) -> None:
        self._tutor = tutor
        self._problem_filter = problem_filter
        self._max_problem_count = max_problem_count
        self._exercises: dict[int, Exercise] = {}
        self._printed_derivations: dict[PracticeEvent, Blocks] = {}

    def run(self, exercise: Exercise) -> None:
        """Run exercises, starting with `exercise`, until the student stops."""
        self._print_text(
            "Type an answer, or hint, step, solution, skip, next, help or quit.", dim=True
        )
        self._print_text(HELP_COST_NOTICE.replace("this part", "a part"), dim=True)
        try:
            while (command := self._run_exercise(exercise)) != "quit" and not self._is_last():
                if command == "again":
                    exercise = self._tutor.start_similar_exercise(
                        self._exercises[exercise.id], self._problem_filter
                    )
                else:
                    exercise = self._tutor.start_next_exercise(self._problem_filter)
        except EOFError, KeyboardInterrupt:
            pass
        except InvalidStateError, NotFoundError:  # No other problem is available.
            self._print_summary()
            raise
        self._print_summary()

    def _is_last(self) -> bool:
        return len(self._exercises) == self._max_problem_count

    def _run_exercise(self, exercise: Exercise) -> str:
        """Read commands for `exercise`, and return the one of `EXIT_COMMANDS` that ends it."""
        self._exercises[exercise.id] = exercise
        self._print_question(exercise)
        while True:
            state = exercise.current_part
            if not state and self._is_last():
                return "quit"
            text = self._read_input(exercise)
            command, letter = _parse_command(text, state)
            if command in EXIT_COMMANDS or not (state or text):
                return command or "next"
            try:
                exercise = self._dispatch_command(exercise, command, letter, text)
            except UnreadableAnswer as error:
                self._print_text(f"{error} That did not count as a try.", fg="yellow")
            except (InvalidStateError, NotFoundError) as error:
                self._print_text(str(error), fg="yellow")
                # Reload, since the browser may have changed the exercise.
                exercise = self._tutor.load_exercise(exercise.id)
            self._exercises[exercise.id] = exercise
            if state and exercise.get_part_state(state.part.letter).is_closed:
                self._print_current_part(exercise)

    def _dispatch_command(
        self, exercise: Exercise, command: str, letter: str, text: str
    ) -> Exercise:
        """Run `command`, or submit `text` as an answer, and return the updated exercise."""
        state = exercise.current_part
        if command == "help":
            for name, description in COMMANDS.items():
                click.echo(f"  {click.style(name.ljust(9), bold=True)} {description}")
        elif command == "show":
            self._print_question(exercise)
        elif command == "solution" and (letter or not state):
            for part_letter in [letter] if letter else exercise.parts:
                exercise = self._reveal_solution(exercise, part_letter, all_steps=True)
        elif command == "back":
            return self._resume_part(exercise, letter)
        elif not state:
            self._print_text("This problem is finished.", dim=True)
        elif command == "preview":
            self._print_preview(exercise, state.part.letter, text.partition(" ")[2])
        elif command == "skip":
            return self._tutor.skip_part(exercise.id, state.part.letter)
        elif command == "hint":
            exercise = self._tutor.request_hint(exercise.id, state.part.letter)
            no_hint = (Paragraph(("This part has no hint. Type step to begin the solution.",)),)
            self._print_blocks(exercise.get_hint(state.part.letter) or no_hint, "│ ")
            self._print_credit_notice(exercise, state.part.letter)
        elif command == "step" and not (
            state.is_solution_revealed or exercise.count_remaining_stages(state.part.letter)
        ):
            self._print_text("No step comes before this answer. Type solution to see it.", dim=True)
        elif command or not state.part.step_reference:
            return self._reveal_solution(exercise, state.part.letter, all_steps=command != "step")
        elif text:
            return self._submit_answer(exercise, state.part.letter, text)
        return exercise

    def _resume_part(self, exercise: Exercise, letter: str) -> Exercise:
        """Reopen part `letter`, by default the last skipped one."""
        skipped_letters = [key for key, state in exercise.parts.items() if state.is_skipped]
        if not (letter or skipped_letters):
            raise InvalidStateError("No part is skipped.")
        exercise = self._tutor.resume_part(exercise.id, letter or skipped_letters[-1])
        self._print_current_part(exercise)
        return exercise

    def _print_credit_notice(self, exercise: Exercise, letter: str) -> None:
        if (notice := exercise.get_credit_notice(letter)) not in ("", HELP_COST_NOTICE):
            self._print_text(notice, dim=True)

    def _print_preview(self, exercise: Exercise, letter: str, raw_answer: str) -> None:
        self._print_blocks(self._build_preview(exercise, letter, raw_answer), "  ")

    def _build_preview(self, exercise: Exercise, letter: str, raw_answer: str) -> Blocks:
        content = self._tutor.typeset_preview(exercise.id, letter, raw_answer) or (
            self._tutor.format_preview(exercise.id, letter, raw_answer) or "blank",
        )
        return (Paragraph(("Read as ", *content)),)

    def _format_live_preview(self, exercise: Exercise, state: PartState, line: str) -> str:
        """Return how the unfinished `line` is read, or why it cannot be; nothing for a command."""
        text = _clean_input(line)
        is_command_prefix = len(text) > 1 and any(name.startswith(text) for name in COMMANDS)
        if not text or is_command_prefix or _parse_command(text, state)[0]:
            return ""
        try:
            blocks = self._build_preview(exercise, state.part.letter, text)
        except UnreadableAnswer as error:
            blocks = (Paragraph((str(error),)),)
        except NotFoundError:  # The browser has reset the history.
            return ""
        return terminal_blocks.render_blocks(blocks, _get_text_width())

    def _submit_answer(self, exercise: Exercise, letter: str, raw_answer: str) -> Exercise:
        if exercise.get_part_state(letter).part.input_form == "formula":
            self._print_preview(exercise, letter, raw_answer)
        exercise = self._tutor.submit_answer(exercise.id, letter, raw_answer)
        event = exercise.events[-1]
        symbol = VERDICT_SYMBOLS[event.verdict]
        self._print_text(
            f"{symbol} {VERDICT_LABELS[event.verdict]}: {event.display_text}",
            fg=SYMBOL_COLORS[symbol],
        )
        self._print_blocks(exercise.build_feedback(event), "  ")
        if derivation := exercise.explain_trap_derivation(event):
            self._printed_derivations[event] = derivation
            click.echo()
            self._print_blocks(derivation, "  ")
        if event.verdict not in CORRECT_VERDICTS:
            self._print_text("Try again, or type hint, step, solution or skip.", dim=True)
        return exercise

    def _reveal_solution(self, previous: Exercise, letter: str, *, all_steps: bool) -> Exercise:
        exercise = self._tutor.reveal_solution(previous.id, letter, all_steps=all_steps)
        was_closed = previous.get_part_state(letter).is_closed
        printed_steps = () if was_closed else previous.get_revealed_steps(letter)
        blocks = [
            block
            for step in exercise.get_revealed_steps(letter)
            for block in step
            if not any(block in printed_step for printed_step in printed_steps)
        ]
        state = exercise.get_part_state(letter)
        if state.count_events("solution") and state.part.step_reference:
            blocks.append(
                Paragraph((f"Answer to ({letter}): ", *exercise.get_solution(letter).answer))
            )
        click.echo()
        self._print_blocks(tuple(blocks), "│ ")
        if not state.is_closed and not exercise.count_remaining_stages(letter):
            self._print_text("Finish it from here, or type step for the answer.", dim=True)
        return exercise

    def _print_question(self, exercise: Exercise) -> None:
        spec = exercise.variant.spec
        drilled_trap = spec.traps.get(self._problem_filter.trap)
        reason = f"Drilling: {drilled_trap.title}" if drilled_trap else exercise.reason
        click.echo()
        self._print_text(f"━━ {spec.title}", bold=True)
        details = [get_topic_title(spec.topic), reason, exercise.link]
        self._print_text(" · ".join(filter(None, details)), dim=True)
        for notice in (exercise.mastery_notice, self._tutor.describe_drill(self._problem_filter)):
            if notice:
                self._print_text(notice, dim=True)
        click.echo()
        self._print_blocks(exercise.question.body)
        if exercise.precision_instruction:
            click.echo()
            self._print_text(exercise.precision_instruction, dim=True)
        for prompt, state in zip(exercise.question.parts, exercise.parts.values(), strict=True):
            if state.is_closed:
                click.echo()
                self._print_blocks(prompt.ask)
                self._print_text(f"({prompt.letter}) {_describe_outcome(state)}", dim=True)
        self._print_current_part(exercise)

    def _print_current_part(self, exercise: Exercise) -> None:
        click.echo()
        if not (state := exercise.current_part):
            self._print_result(exercise)
            return
        index = list(exercise.parts).index(state.part.letter)
        prompt = exercise.question.parts[index]
        marks = format_count(prompt.marks, "mark")
        self._print_text(
            f"({prompt.letter}) {index + 1} of {len(exercise.parts)} · {marks}", bold=True
        )
        self._print_blocks(build_prompt_blocks(prompt))
        self._print_credit_notice(exercise, prompt.letter)
        if not state.part.step_reference:
            self._print_text("Answer on paper, then press Enter to compare.", dim=True)

    def _print_result(self, exercise: Exercise) -> None:
        for event in exercise.events:
            derivation = exercise.explain_trap_derivation(event)
            if derivation and derivation != self._printed_derivations.get(event):
                self._print_text(f"Looking back at ({event.part})", bold=True)
                self._print_blocks(derivation, "  ")
                click.echo()
        self._print_text(f"Finished: {exercise.first_attempt_summary}.", bold=True)
        if drill_notice := self._tutor.describe_drill(self._problem_filter):
            self._print_text(drill_notice, dim=True)
        if not self._is_last():
            back = "back, " * any(state.is_skipped for state in exercise.parts.values())
            self._print_text(
                f"Enter for the next problem, or type {back}solution, again or quit.", dim=True
            )

    def _print_summary(self) -> None:
        exercises = []
        for exercise_id in self._exercises:  # Reload: Ctrl-C can come just after a commit.
            with suppress(NotFoundError):
                exercises.append(self._tutor.history.load_exercise(exercise_id))
        exercises = [exercise for exercise in exercises if exercise.events]
        click.echo()
        self._print_text("━━ Summary", bold=True)
        for exercise in exercises:
            suffix = "" if exercise.is_finished else ", unfinished"
            self._print_text(
                f"{exercise.variant.spec.title}: {exercise.first_attempt_summary}{suffix}"
            )
        traps = {
            trap: exercise.variant.spec.traps[trap]
            for exercise in exercises
            for trap in exercise.triggered_traps
        }
        counts = Counter(trap for exercise in exercises for trap in exercise.triggered_traps)
        for trap, count in counts.most_common():
            self._print_text(f"✗ {traps[trap].title}" + f" ({count} times)" * (count > 1), fg="red")
            click.echo(f"  drillbook practice --trap {terminal_blocks.escape_text(trap)}")
        saved_message = "Saved. `drillbook history` shows your progress."
        self._print_text(saved_message if exercises else "Nothing answered this time.", dim=True)

    def _read_input(self, exercise: Exercise) -> str:
        state = exercise.current_part
        prompt = f"({state.part.letter}) > " if state else "> "
        self._tutor.prefetch_variants(self._problem_filter, exercise)
        is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        try:
            if is_interactive and state and state.part.input_form in PREVIEWED_FORMS:
                text = read_line(prompt, partial(self._format_live_preview, exercise, state))
            else:
                text = input(prompt)
        except EOFError, KeyboardInterrupt:
            click.echo()
            raise
        text = _clean_input(text)
        if not sys.stdin.isatty():
            click.echo(terminal_blocks.escape_text(text))
        return text

    def _print_blocks(self, blocks: Blocks, margin: str = "") -> None:
        for line in terminal_blocks.render_blocks(
            blocks, _get_text_width() - len(margin)
        ).splitlines():
            click.echo(f"{click.style(margin, dim=True)}{line}" if margin else line)

    def _print_text(
        self, text: str, fg: str | None = None, bold: bool = False, dim: bool = False
    ) -> None:
        wrapped = terminal_blocks.render_blocks((Paragraph((text,)),), _get_text_width())
        click.secho(wrapped, fg=fg, bold=bold or None, dim=dim or None)


def _clean_input(line: str) -> str:
    # Bytes that are not text arrive as lone surrogates, which cannot be stored or printed.
    return line.encode(errors="replace").decode().lstrip("\ufeff").strip()


def _get_text_width() -> int:
    return max(min(shutil.get_terminal_size().columns, MAX_TEXT_WIDTH), 30)


def _parse_command(line: str, state: PartState | None) -> tuple[str, str]:
    """Return the command in `line` and its part letter; each is "" if absent.

    A choice or variable of the current part takes precedence over a command without a colon.
    """
    text = line.lower()
    if state and (
        text in map(str.lower, state.part.choices) or line in _list_variable_names(state.part)
    ):
        return "", ""
    word, _, letter = text.removeprefix(":").partition(" ")
    word = ALIASES.get(word, word)
    if word == "preview":
        return word, ""
    if word in COMMANDS and (not letter or word in ("solution", "back")):
        return word, letter.strip("() ")
    return "", ""


def _list_variable_names(part: Part) -> list[str]:
    options = part.spec.formula_options
    return (
        [name for name, _ in options.variables] if options and part.input_form == "formula" else []
    )


def _describe_outcome(state: PartState) -> str:
    if state.is_solved:
        return f"✓ {state.attempts[-1].display_text}"
    outcome = "solution shown" if state.count_events("solution") else "skipped"
    if (event := state.unreadable_answer) and not state.attempts:
        return f"{outcome}; your answer {event.raw_answer} could not be read"
    return (
        f"{outcome}; your answer was {state.attempts[-1].display_text}"
        if state.attempts
        else outcome
    )
