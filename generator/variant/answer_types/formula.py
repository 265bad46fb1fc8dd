"""A formula in the spec's variables, compared by evaluation at sample points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from drillbook.common.errors import FormulaError
from drillbook.generator.content.blocks import InlineContent, Math
from drillbook.generator.formula.symbolic_operations import to_symbolic_value
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.traced import describe_value
from drillbook.generator.formula.values import Value
from drillbook.generator.spec.variables import FormulaOptions
from drillbook.generator.symbolic import (
    Equivalence,
    Expression,
    Reference,
    format_latex,
    format_text,
)
from drillbook.generator.symbolic.tree import ONE, ZERO
from drillbook.generator.variant.answer_types.protocol import (
    AnswerKind,
    AnswerType,
    InputForm,
    KeyEntry,
)
lazy from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant

UP_TO_PHRASES = {
    None: "",
    "sign": ", up to sign",
    "scale": ", up to a constant factor",
    "constant": ", up to an additive constant",
}


@dataclass(frozen=True, slots=True)
class FormulaAnswer:
    """Every way to read one answer, the conventional one first. A derived answer has only one."""

    interpretations: tuple[Expression, ...]
    typed_text: str = field(default="", compare=False)

    @property
    def expression(self) -> Expression:
        return self.interpretations[0]

    def __str__(self) -> str:
        return " or ".join(map(format_text, self.interpretations))


@lru_cache(maxsize=1024)
def _get_reference(
    expression: Expression, options: FormulaOptions, figures: int | None
) -> Reference:
    if figures is not None:
        return _get_reference(expression, options, None).copy_with_figures(figures)
    return Reference(
        expression,
        dict(options.variables),
        up_to=options.up_to,
        varying=options.varying,
        figures=figures,
    )


@lru_cache(maxsize=4096)
def _compare_expressions(
    interpretations: tuple[Expression, ...],
    expected: Expression,
    options: FormulaOptions,
    figures: int | None,
) -> Equivalence:
    if interpretations == (expected,):
        return Equivalence.EQUIVALENT
    return _get_reference(expected, options, figures).compare(*interpretations)


def get_formula_options(part: Part) -> FormulaOptions:
    """Return the variables and conventions of a part of the kind "formula"."""
    assert part.spec.formula_options
    return part.spec.formula_options


def compare_formula(
    part: Part, answer: FormulaAnswer, candidates: Iterable[FormulaAnswer], figures: int | None
) -> Equivalence:
    """Return EQUIVALENT if `answer` is one of `candidates`, and DIFFERENT if it is none.

    A decimal coefficient may be rounded to `figures`; None demands exactness.
    """
    options = get_formula_options(part)
    results = {
        _compare_expressions(answer.interpretations, candidate.expression, options, figures)
        for candidate in candidates
    }
    ranking = (Equivalence.EQUIVALENT, Equivalence.UNDECIDED)
    return next((result for result in ranking if result in results), Equivalence.DIFFERENT)


class FormulaType(AnswerType[FormulaAnswer]):
    kind: AnswerKind = "formula"
    input_form: InputForm = "formula"
    allows_line_breaks = True

    def to_answer(self, part: Part, value: Value) -> FormulaAnswer:
        if part.spec.formula_options is None:
            raise part.build_error("is a formula", "Declare its symbols under `variables`.")
        try:
            expression = to_symbolic_value(value).expression
            _get_reference(expression, part.spec.formula_options, None)
        except TypeError:
            remedy = "Ask for each formula in a part of its own."
            raise part.build_error(f"is {describe_value(value)}, not a formula", remedy) from None
        except FormulaError as error:
            problem = f"cannot be marked. {error.problem.removesuffix('.')}"
            raise part.build_error(problem, error.remedy) from None
        return FormulaAnswer((expression,))

    def to_step_value(self, part: Part, answer: FormulaAnswer, significant_figures: int) -> Value:
        return SymbolicValue(answer.expression, frozenset(get_formula_options(part).variables))

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[FormulaAnswer, ...]:
        values = (variant.exact_evaluator.evaluate_reference(part.reference), *part.alternatives)
        return tuple(dict.fromkeys(self.to_answer(part, value) for value in values))

    def is_right(
        self, variant: Variant, part: Part, answer: FormulaAnswer, significant_figures: int | None
    ) -> bool:
        right_answers = self.list_right_answers(variant, part)
        result = compare_formula(part, answer, right_answers, variant.rules.significant_figures)
        return result is Equivalence.EQUIVALENT

    def matches_expected(
        self,
        variant: Variant,
        part: Part,
        answer: FormulaAnswer,
        significant_figures: int | None,
        expected: FormulaAnswer,
        get_exact_evaluator: Callable[[], Evaluator],
    ) -> bool:
        result = compare_formula(part, answer, (expected,), variant.rules.significant_figures)
        return result is Equivalence.EQUIVALENT

    def can_distinguish(
        self, variant: Variant, part: Part, first: FormulaAnswer | None, second: FormulaAnswer
    ) -> bool:
        others = self.list_right_answers(variant, part) if first is None else (first,)
        result = compare_formula(part, second, others, variant.rules.significant_figures)
        return result is Equivalence.DIFFERENT

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        if part.spec.allows_trivial:
            return None
        right_answer = self.list_right_answers(variant, part)[:1]
        for constant in (ZERO, ONE):
            result = compare_formula(part, FormulaAnswer((constant,)), right_answer, None)
            if result is Equivalence.EQUIVALENT:
                return f"the answer to ({part.letter}) is 0 or 1"
        return None

    def list_options(self, part: Part) -> tuple[InlineContent, ...]:
        return ()

    def describe_input(self, variant: Variant, part: Part) -> str:
        options = get_formula_options(part)
        base = f", with log to base {options.log_base}" if options.log_base else ""
        return f"a formula{UP_TO_PHRASES[options.up_to]}{base}"

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        return f"any equivalent formula{UP_TO_PHRASES[get_formula_options(part).up_to]}"

    def to_json_value(self, part: Part, answer: FormulaAnswer) -> str:
        return str(answer)

    def format_input(self, variant: Variant, part: Part, answer: FormulaAnswer) -> str:
        return str(answer)

    def format_answer(self, variant: Variant, part: Part, answer: FormulaAnswer) -> InlineContent:
        return (Math(format_latex(answer.expression)),)

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        answers = self.list_right_answers(variant, part)
        return [self.format_answer(variant, part, answer) for answer in answers]

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        return [KeyEntry(str(x), str(x)) for x in self.list_right_answers(variant, part)]
