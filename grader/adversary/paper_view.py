"""What the adversary reads on a paper, and the rules by which it answers."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from drillbook.generator.presentation.model import Question
from drillbook.generator.renderers import markdown
from drillbook.generator.variant.number_sample import NumberSample, build_number_samples
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

# A TeX fraction, or a decimal that is not a subscript or the end of a name.
NUMBER_PATTERN = re.compile(
    r"(?P<sign>[-−])?(?:\\[dt]?frac\{(?P<numerator>\d+)\}\{(?P<denominator>[1-9]\d*)\}"
    r"|(?<![\w.])(?<!_\{)(?P<decimal>\d+(?:\.\d+)?)(?P<percent>\\?%)?)"
)


@dataclass(frozen=True, eq=False)
class PaperView:
    """A `variant` and its printed `question`. `seed` breaks ties between options."""

    variant: Variant
    question: Question
    seed: int

    @cached_property
    def parts(self) -> dict[str, Part]:
        """The parts that are marked automatically, by letter."""
        return {part.letter: part for part in self.variant.parts if part.input_form != "prose"}

    @cached_property
    def number_samples(self) -> dict[str, NumberSample]:
        return build_number_samples(self.variant)

    @cached_property
    def body_text(self) -> str:
        return markdown.render_blocks(self.question.body)

    @cached_property
    def prompt_texts(self) -> dict[str, str]:
        return {prompt.letter: markdown.render_blocks(prompt.ask) for prompt in self.question.parts}

    @cached_property
    def body_numbers(self) -> list[float]:
        return extract_numbers(self.body_text)

    def choose_randomly(self, part: Part, candidates: Sequence[str]) -> str:
        """Return one of `candidates`, the same on every call for `part`."""
        return Random(f"{self.seed} {part.letter}").choice(candidates)


@dataclass(frozen=True, slots=True)
class AnswerRule:
    """A way to answer one part on any paper. `get_text` returns what the student types."""

    description: str
    get_text: Callable[[PaperView, Part], str]


@dataclass(frozen=True, eq=False, slots=True)
class AnswerSheet:
    """A rule for each part letter, built by the named `strategy`."""

    strategy: str
    rules: Mapping[str, AnswerRule]

    def fill_in(self, view: PaperView) -> dict[str, str]:
        """Return the raw answers by part letter for the paper `view`."""
        return {
            letter: rule.get_text(view, view.parts[letter])
            for letter, rule in self.rules.items()
            if letter in view.parts
        }


def has_options(part: Part) -> bool:
    """Return whether `part` is answered by choosing, so that random choice earns marks."""
    return part.input_form in ("single_choice", "multiple_choice", "ordering")


def extract_numbers(text: str) -> list[float]:
    """Return the numbers printed in the Markdown `text`, in order. A percentage is a fraction."""
    numbers = []
    for match in NUMBER_PATTERN.finditer(text):
        magnitude = (
            float(match["decimal"]) / (100 if match["percent"] else 1)
            if match["decimal"]
            else float(match["numerator"]) / float(match["denominator"])
        )
        numbers.append(-magnitude if match["sign"] else magnitude)
    return list(filter(math.isfinite, numbers))


def list_examples(views: Sequence[PaperView], letter: str) -> list[tuple[PaperView, Part]]:
    """Return each of `views` with its part `letter`, if that has the input form of the first."""
    input_form = views[0].parts[letter].input_form
    return [
        (view, part)
        for view in views
        if (part := view.parts.get(letter)) and part.input_form == input_form
    ]
