"""Reading a whole formula answer: its label, its chain of equalities and its final formula."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import pairwise

from drillbook.common.errors import FormulaError, SpecError, UnreadableAnswer
from drillbook.generator.formula.symbolic_operations import SCALAR_SHAPE
from drillbook.generator.symbolic import Domain, Equivalence, Expression, Number, Reference, Symbol
from drillbook.generator.symbolic.equivalence import WORK_BUDGET, WorkBudget
from drillbook.generator.symbolic.names import GREEK_NAMES
from drillbook.generator.symbolic.tree import TWO, list_nodes, replace_leaves
from drillbook.grader.answers.errors import (
    MAX_TEXT_LENGTH,
    build_ambiguity_error,
    build_hedge_error,
    build_too_large_error,
    build_unreadable_error,
)
from drillbook.grader.answers.formulas.ambiguity import enumerate_interpretations
from drillbook.grader.answers.formulas.functions import find_shape
from drillbook.grader.answers.formulas.lexer import Lexer
from drillbook.grader.answers.formulas.normalization import normalize_formula, rewrite_notation
from drillbook.grader.answers.formulas.parser import Parser, report_derivative
from drillbook.grader.answers.formulas.piecewise import rewrite_cases
from drillbook.grader.answers.formulas.repairs import list_regroupings
from drillbook.grader.answers.formulas.statements import Statements, split_chain, split_statements
from drillbook.grader.answers.formulas.summation import rewrite_sums
from drillbook.grader.answers.remarks import remove_remarks

MAX_DEFINITION_COUNT = 3
MAX_WORKING_LENGTH = 600
"""The characters allowed in an answer that has alternatives or definitions."""

_ALTERNATIVE = re.compile(r",? ?\bor\b(?:,? (?:equivalently|simply|just),?)? ?", re.IGNORECASE)
_DEFINITION = re.compile(r"(?:[Ll]et )?([^\W\d]\w{0,9}) ?:?= ?(.+)")
_DERIVATIVE = re.compile(
    r"[∂∇]|\b(?:diff|grad|gradient|derivative|partial|nabla)\b"
    r"|(?<![A-Za-z])d(?:\^\{?2\}?)? ?(?:[^\W\d]\w{0,12}|\([^=]{0,80}\))?"
    r"[ })]{0,3}/[ {(]{0,3}d ?[^\W\d]"
)
_NAME = r"[^\W\d](?:_\w+|[0-9]+|hat)?|[A-Za-z]{3,}(?:_\w+)?"
_LABEL = re.compile(
    rf"(?:{_NAME}) ?(?:\^\{{?(?:\*|new|\(?t ?\+ ?1\)?)\}}?|['*])?(?:\([\w,;| ]*\))?"
)
_CONSTANT = re.compile(r"(\()?\+ ?((?:an? )?const(?:ant)?s?(?: terms?)?|[CcKk])(?(1)\))$")
_DECIMAL_COMMA = re.compile(r"(?<![\w.])(0(?=,)|[0-9]+(?!,[0-9]{3}(?![0-9]))),(?=[0-9])")
_TAKES_LIST = re.compile(r"max|min|binom|comb|pow|log|dot|norm|solve|⟨", re.IGNORECASE)


class FormulaReader:
    """Reads answers in the given `variables`. Build one for each question and reuse it.

    `log_base` is the base of a bare `log`; None is the natural logarithm. With `allow_constant`,
    a trailing `+ C` or `+ const` is dropped. Each of `alias_letters` may stand for the variable
    in the other letter case.
    """

    def __init__(
        self,
        variables: Mapping[str, Domain],
        *,
        log_base: int | None = None,
        allow_constant: bool = False,
        alias_letters: Collection[str] = (),
    ) -> None:
        self._variables, self._lexer = dict(variables), Lexer(variables)
        self._log_base = None if log_base is None else Number(log_base)
        self._allow_constant, self._alias_letters = allow_constant, alias_letters

    def read_formula(self, text: str) -> tuple[Expression, ...]:
        """Return every plausible interpretation, the conventional one first.

        Raises `UnreadableAnswer` if there is none, or if a chain of equalities is inconsistent.
        """
        alternatives = _ALTERNATIVE.split(self._prepare_text(text))
        if len(alternatives) == 1:
            return self._read_cases(alternatives[0])
        if len(alternatives) == 2 and len(text) <= MAX_WORKING_LENGTH:
            with suppress(UnreadableAnswer):
                first, second = map(self._read_cases, alternatives)
                self._check_equalities(first, second)
                return first
        raise build_hedge_error("'or' makes this more than one answer.")

    def iter_repairs(self, text: str) -> Iterator[tuple[Expression, str]]:
        """Yield other formulas that readable `text` may have been meant as, with advice for each.

        They never earn marks. If one is right, the answer is held and not marked wrong.
        """
        if len(text) > MAX_WORKING_LENGTH:
            return
        with suppress(UnreadableAnswer):
            text = self._prepare_text(text)
            statements = split_statements(text)
            final = text if ":" in text and "=" not in text else split_chain(statements.final)[-1]
            candidates = [
                *((x, self._log_base, "Check the brackets.") for x in list_regroupings(final)),
                *((x, self._log_base, "Give one formula.") for x in statements.working[-3:]),
            ]
            if self._log_base is None and re.search("log(?![_0-9])", final):
                candidates.append((final, TWO, "Write ln, or give the base, as in log2."))
            for candidate, log_base, advice in candidates:
                with suppress(UnreadableAnswer):
                    for formula in self._parse_text(split_chain(candidate)[-1], log_base)[:2]:
                        yield formula, advice

    @cached_property
    def _case_insensitive_lexer(self) -> Lexer:
        return Lexer(self._variables, self._alias_letters)

    def _prepare_text(self, text: str) -> str:
        text = rewrite_notation(remove_remarks(normalize_formula(text)), self._variables)
        return rewrite_sums(text, self._variables)

    def _read_cases(self, text: str) -> tuple[Expression, ...]:
        return tuple(
            formula
            for meaning in rewrite_cases(text)
            for formula in self._read_statements(split_statements(meaning))
        )

    def _read_statements(self, statements: Statements) -> tuple[Expression, ...]:
        if not statements.working and not statements.definitions:
            return self._read_chain(statements.final)
        texts = (*statements.working, *statements.definitions[::-1], statements.final)
        if sum(map(len, texts)) > MAX_WORKING_LENGTH:
            raise build_too_large_error("This working is too long")
        reader, values = self, dict[str, Expression]()
        for index, text in enumerate(texts[:-1]):
            is_clause = index >= len(statements.working)
            try:
                if definition := reader._read_definition(text, len(values)):
                    name, value, reader = definition
                    values[name] = _substitute_values(value, values)
                elif is_clause:
                    # Only an identity, such as the sigmoid's definition, can be left out.
                    left, _, right = text.partition("=")
                    reader._check_equalities(reader._read_member(left), reader._read_chain(right))
            except UnreadableAnswer:
                if is_clause:
                    raise build_ambiguity_error(
                        "This has several statements. Give one formula, with no conditions."
                    ) from None
        try:
            formulas = reader._read_chain(statements.final)
        except UnreadableAnswer as error:
            # In `2x is dL/dw` the answer comes first.
            if error.cause == "unevaluated-derivative" and statements.working:
                raise build_unreadable_error("Give the formula last, or alone.") from None
            raise
        return tuple(_substitute_values(formula, values) for formula in formulas)

    def _read_definition(
        self, text: str, definition_count: int
    ) -> tuple[str, Expression, FormulaReader] | None:
        """Return the new name that `text` defines, its value, and a reader that knows the name."""
        match = _DEFINITION.fullmatch(text)
        if not match or definition_count == MAX_DEFINITION_COUNT:
            return None
        name = GREEK_NAMES.get(match[1], match[1])
        value, *others = self._read_chain(match[2])
        shape = find_shape(value, self._variables)
        if others or name in self._variables or shape is None:
            return None
        try:
            reader = FormulaReader(
                self._variables | {name: Domain(shape=None if shape == SCALAR_SHAPE else shape)},
                log_base=int(self._log_base.value) if self._log_base else None,
                allow_constant=self._allow_constant,
                alias_letters=self._alias_letters,
            )
        except SpecError:
            return None
        return name, value, reader

    def _read_chain(self, text: str) -> tuple[Expression, ...]:
        members = split_chain(text)
        # A leading name is a label even if it is a variable, as in w = w - eta*g.
        if len(members) > 1 and _LABEL.fullmatch(members[0]):
            del members[0]
        readable: list[tuple[Expression, ...]] = []
        for index, member in enumerate(members):
            is_last = index == len(members) - 1
            try:
                readable.append(self._read_member(member, ignore_case=is_last))
            except UnreadableAnswer as error:
                if is_last and not (readable and error.cause == "unevaluated-derivative"):
                    raise
        self._check_equalities(*readable)
        return readable[-1]

    def _read_member(self, text: str, *, ignore_case: bool = False) -> tuple[Expression, ...]:
        if _DERIVATIVE.search(text):
            raise self._classify_derivative(text)
        constant = _CONSTANT.search(text) if self._allow_constant else None
        if constant and constant[2] not in self._variables:
            text = text[: constant.start()]
        if "," in text and not _TAKES_LIST.search(text):
            text = _DECIMAL_COMMA.sub(r"\1.", text)
        try:
            return self._parse_text(text, self._log_base)
        except UnreadableAnswer as error:
            if ignore_case and self._alias_letters and error.cause == "unknown-variable":
                with suppress(UnreadableAnswer):
                    return self._parse_text(text, self._log_base, self._case_insensitive_lexer)
            raise

    def _parse_text(
        self, text: str, log_base: Expression | None, lexer: Lexer | None = None
    ) -> tuple[Expression, ...]:
        if len(text) > MAX_TEXT_LENGTH:
            raise build_too_large_error("With its cases or sums written out, this is too long")
        return enumerate_interpretations(
            lambda choose: Parser(
                text, lexer or self._lexer, self._variables, log_base, choose
            ).parse_formula()
        )

    def _classify_derivative(self, text: str) -> UnreadableAnswer:
        if "d" in self._variables and not re.search("[∂∇]", text):
            return build_ambiguity_error(
                "Here d may be the variable or a derivative. Write products with *."
            )
        # In `dL/dw -> 2x` or `gradient 2x` the derivative may be a label without its equals sign.
        if re.search(r"[→:;]|,[^()]*$|\b(?:gradient|derivative|grad|partial) ", text) or re.match(
            r"(?:[d∂]\w+/[d∂]\w+|∇\w+) (?:- )?[\w(]", text
        ):
            return build_unreadable_error(
                "Put = between the label and the formula, or give the formula alone."
            )
        return report_derivative()

    def _check_equalities(self, *members: tuple[Expression, ...]) -> None:
        """Raise `UnreadableAnswer` unless each member has an interpretation equal to the next."""
        budget = WorkBudget(2 * WORK_BUDGET)
        for earlier, later in pairwise(members):
            # Either side may be the one with rounded coefficients.
            if self._has_equal(earlier, later, budget) or self._has_equal(later, earlier, budget):
                continue
            if budget.remaining < 0:
                raise build_too_large_error("This chain of equalities is too long")
            raise UnreadableAnswer(
                "inconsistent",
                "The two sides of an equals sign differ. Give just your final formula.",
            )

    def _has_equal(
        self,
        expected: tuple[Expression, ...],
        candidates: tuple[Expression, ...],
        budget: WorkBudget,
    ) -> bool:
        for expression in expected[:2]:
            with suppress(FormulaError):
                reference = Reference(expression, self._variables, figures=2, shared_budget=budget)
                if any(reference.compare(x) is Equivalence.EQUIVALENT for x in candidates[:4]):
                    return True
        return False


def _substitute_values(expression: Expression, values: Mapping[str, Expression]) -> Expression:
    result = replace_leaves(
        expression, lambda leaf: values.get(leaf.name, leaf) if isinstance(leaf, Symbol) else leaf
    )
    if len(list_nodes(result)) > MAX_WORKING_LENGTH:
        raise build_too_large_error("With its definitions written out, this is too long")
    return result
