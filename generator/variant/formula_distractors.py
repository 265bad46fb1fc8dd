"""Options for a formula part that is set as multiple choice."""

from random import Random

from drillbook.common.errors import FormulaError
from drillbook.generator.formula.symbolic_operations import infer_shape
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.symbolic import Expression, format_latex
from drillbook.generator.symbolic.factorization import classify_factorization, convert_factorization
from drillbook.generator.symbolic.mutations import Mutation, list_mutations
from drillbook.generator.symbolic.serialization import encode_expression
from drillbook.generator.symbolic.tree import Operation, list_nodes
from drillbook.generator.variant.answer_types.formula import (
    FormulaAnswer,
    FormulaType,
    get_formula_options,
)
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

OPTION_SET_COUNT = 12
MAX_MUTATION_ATTEMPTS = 60


def generate_formula_options(
    variant: Variant, part: Part, count: int, random: Random
) -> tuple[str, ...]:
    """Return `count` shuffled, encoded options, no two of them equivalent.

    If every distractor were one slip from the right formula, it would be the option most like the
    others. So half of the options are the right formula and traps, and the rest are those with
    one shared mutation. The right formula's rank by length is drawn first.

    Every option is expanded or factored as the right formula is. A trap that cannot be written
    in that form is left out.
    """
    builder = _OptionBuilder(variant, part, random)
    target_rank = random.randrange(count)
    candidates: list[tuple[int, list[Expression]]] = []
    for _ in range(OPTION_SET_COUNT):
        options = builder.build_options(count)
        ranking = sorted(options, key=lambda x: (len(format_latex(x)), random.random()))
        candidates.append((abs(ranking.index(options[0]) - target_rank), options))
        if not candidates[-1][0]:
            break
    _, options = min(candidates, key=lambda candidate: candidate[0])
    random.shuffle(options)
    return tuple(map(encode_expression, options))


class _OptionBuilder:
    def __init__(self, variant: Variant, part: Part, random: Random) -> None:
        self._variant, self._part, self._random = variant, part, random
        self._type = FormulaType()
        self._variables = dict(get_formula_options(part).variables)
        self._right = self._type.list_right_answers(variant, part)[0].expression
        self._form = classify_factorization(self._right)
        traps = (
            convert_factorization(answer.expression, self._form, self._variables)
            for answer in variant.get_trap_answers(part).values()
            if isinstance(answer, FormulaAnswer)
        )
        self._traps = [trap for trap in traps if trap is not None]

    def build_options(self, count: int) -> list[Expression]:
        """Return `count` options, the right one first."""
        options, base_count = [self._right], -(-count // 2)
        for trap in self._random.sample(self._traps, len(self._traps)):
            if len(options) < base_count and self._is_usable(trap, options):
                options.append(trap)
        while len(options) < base_count:
            options.append(self._find_usable_mutant(options))
        # The mutation comes from any option, so that it need not suit the right one best.
        bases, mirrored = options, options
        mutations = list(dict.fromkeys(m for base in bases for m in list_mutations(base)))
        self._random.shuffle(mutations)
        for mutation in mutations[:MAX_MUTATION_ATTEMPTS]:
            mirrored = max(mirrored, self._add_mutated_options(bases, mutation), key=len)
            if len(mirrored) >= count:
                break
        options = mirrored[:count]
        while len(options) < count:
            options.append(self._find_usable_mutant(options))
        return options

    def _add_mutated_options(self, bases: list[Expression], mutation: Mutation) -> list[Expression]:
        """Return `bases`, and the usable results of `mutation` on each, in random order."""
        options = list(bases)
        for base in self._random.sample(bases, len(bases)):
            if self._is_usable(mutated := mutation.apply(base), options):
                options.append(mutated)
        return options

    def _find_usable_mutant(self, options: list[Expression]) -> Expression:
        pairs = [(base, mutation) for base in options for mutation in list_mutations(base)]
        self._random.shuffle(pairs)
        for base, mutation in pairs:
            if self._is_usable(mutated := mutation.apply(base), options):
                return mutated
        raise self._part.build_error(
            "has too few plausible wrong formulas for multiple choice",
            "Add traps, or lower `option_count`.",
        )

    def _is_usable(self, expression: Expression, options: list[Expression]) -> bool:
        """Return whether `expression` has the right shape and form, is wrong, and is new."""
        if expression in options or classify_factorization(expression) != self._form:
            return False
        try:
            shape = infer_shape(expression, self._variables)
            answer = self._type.to_answer(self._part, SymbolicValue(expression))
        except FormulaError, ValueError:
            return False
        others = (None, *(FormulaAnswer((option,)) for option in options[1:]))
        return (
            shape == infer_shape(self._right, self._variables)
            and self._count_broadcasts(expression) <= self._count_broadcasts(self._right)
            and all(
                self._type.can_distinguish(self._variant, self._part, x, answer) for x in others
            )
        )

    def _count_broadcasts(self, expression: Expression) -> int:
        """Return the number of sums of a scalar and an array, which a student can rule out."""
        return sum(
            len({infer_shape(term, self._variables) for term in node.operands}) > 1
            for node in list_nodes(expression)
            if isinstance(node, Operation) and node.operator == "add"
        )
