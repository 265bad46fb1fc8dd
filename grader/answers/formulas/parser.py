"""A recursive-descent parser for one formula. `choose` decides each ambiguity."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.formula.symbolic_operations import SCALAR_SHAPE
from drillbook.generator.symbolic.domains import Domain
from drillbook.generator.symbolic.tree import (
    EULER,
    Expression,
    Number,
    Operation,
    Symbol,
    apply_operator,
    get_rational,
    iter_symbol_names,
)
from drillbook.grader.answers.errors import (
    MAX_NESTING_DEPTH,
    build_ambiguity_error,
    build_too_large_error,
    build_unreadable_error,
    quote_excerpt,
)
from drillbook.grader.answers.formulas.ambiguity import Chooser
from drillbook.grader.answers.formulas.functions import (
    INVERTIBLE,
    build_call,
    convert_to_entrywise,
    find_shape,
)
from drillbook.grader.answers.formulas.lexer import Lexer, Token

_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_OPERAND_KINDS = ("number", "variable", "constant", "function")
_BINARY_OPERATORS = {"/": "divide", "·": "dot", "@": "dot", "⊙": "hadamard"}
_POSTFIX_OPERATORS = ("^", "'", "!", ".T", ".dot", "⊕")
_MAX_DIGITS = 40


def report_derivative() -> UnreadableAnswer:
    """Return the error for an answer that names a derivative without computing it."""
    return UnreadableAnswer(
        "unevaluated-derivative", "This derivative is not worked out. Give the resulting formula."
    )


class Parser:
    """Parses `text` once. `log_base` is the base of a bare `log`, or None for the natural one."""

    def __init__(
        self,
        text: str,
        lexer: Lexer,
        variables: Mapping[str, Domain],
        log_base: Expression | None,
        choose: Chooser,
    ) -> None:
        self._tokens, self._lexer = lexer.tokenize(text, choose), lexer
        self._variables, self._log_base, self._choose = variables, log_base, choose
        self._index = self._depth = self._open_bar_count = 0
        self._token = self._tokens[0]

    def parse_formula(self) -> Expression:
        """Return the tree for the whole text, or raise `UnreadableAnswer`."""
        expression = self._parse_sum()
        if self._token.kind != "end":
            raise self._report_unexpected()
        return expression

    def _take_token(self) -> Token:
        token = self._token
        self._index += 1
        self._token = self._tokens[self._index]
        return token

    def _peek_token(self) -> Token:
        return self._tokens[self._index + 1]

    def _accept_operator(self, text: str) -> bool:
        if self._token.text != text or self._token.kind != "operator":
            return False
        self._take_token()
        return True

    def _expect_operator(self, text: str) -> None:
        if not self._accept_operator(text):
            if self._token.kind == "end":
                raise build_unreadable_error(f"A closing '{text}' is missing.")
            raise self._report_unexpected()

    def _report_unexpected(self) -> UnreadableAnswer:
        if self._token.kind == "end":
            return build_unreadable_error("This formula is incomplete.")
        text = "_" * (self._token.kind == "subscript") + self._token.text
        return build_unreadable_error(
            f"{quote_excerpt(text)} is not expected here. Check the brackets and operators."
        )

    def _increment_depth(self) -> None:
        self._depth += 1
        if self._depth > 2 * MAX_NESTING_DEPTH:
            raise build_too_large_error("This is nested too deeply")

    def _has_array(self, expression: Expression) -> bool:
        return any(self._variables[name].shape for name in iter_symbol_names(expression))

    def _is_at_operand(self) -> bool:
        """Whether the next token starts a factor of an implicit product."""
        token = self._token
        if token.kind == "number" and self._tokens[self._index - 1].kind == "number":
            raise build_unreadable_error(
                f"An operator is missing before {quote_excerpt(token.text)}."
            )
        if token.text == "|":
            return not self._open_bar_count
        return token.kind in _OPERAND_KINDS or token.text in _CLOSING_BRACKETS or token.text == "⟨"

    def _parse_sum(self) -> Expression:
        terms: list[Expression] = []
        while not terms or self._token.text in ("+", "-"):
            is_negative = self._token.text in ("+", "-") and self._take_token().text == "-"
            term = self._parse_product()
            terms.append(Operation("negate", (term,)) if is_negative else term)
        return apply_operator("add", *terms)

    def _parse_product(self) -> Expression:
        depth = self._depth
        factors = [self._parse_signed()]
        while True:
            if self._accept_operator("*"):
                factors.append(self._parse_signed())
            elif self._accept_operator("⧵"):
                self._increment_depth()
                arguments = [apply_operator("multiply", *factors), self._parse_signed()]
                factors = [build_call("solve", arguments, None)]
            elif self._token.text in _BINARY_OPERATORS:
                operator = _BINARY_OPERATORS[self._take_token().text]
                if operator == "divide":
                    right = self._parse_denominator(factors[-1])
                else:
                    right = self._parse_signed()
                if operator != "divide" and not self._has_array(right):
                    factors.append(right)
                    continue
                self._increment_depth()
                factors = [Operation(operator, (apply_operator("multiply", *factors), right))]
            elif self._is_at_operand():
                is_braced = self._token.text == "{"
                factor = self._parse_power()
                if is_braced and _is_mixed_number(factors[-1], factor) and self._choose():
                    factors[-1] = apply_operator("add", factors[-1], factor)
                else:
                    factors.append(factor)
            else:
                self._depth = depth
                return apply_operator("multiply", *factors)

    def _parse_denominator(self, numerator: Expression) -> Expression:
        """In 1/2x the x may be under the line. In 1/2 x, the space shows that it is not."""
        factors = [self._parse_signed()]
        is_coefficient = isinstance(factors[0], Number) and get_rational(numerator) is not None
        while self._is_at_operand():
            is_spaced = self._token.follows_space and self._token.text not in ("sqrt", "pi")
            is_complete = is_coefficient or self._is_delimited(factors[0])
            if (is_complete and is_spaced and len(factors) == 1) or not self._choose():
                break
            factors.append(self._parse_power())
        denominator = apply_operator("multiply", *factors)
        # In 2/n X^T y the array cannot be under the line.
        if len(factors) > 1 and find_shape(denominator, self._variables) != SCALAR_SHAPE:
            raise build_unreadable_error("A vector or a matrix cannot be a denominator.")
        return denominator

    def _is_delimited(self, denominator: Expression) -> bool:
        """Whether brackets show where `denominator` ends: in 1/(2n) x, but not in 1/(1+x) (1-x)."""
        if self._tokens[self._index - 1].text not in (")", "!"):
            return False
        if self._token.text in ("e", "exp"):
            return True
        operator = denominator.operator if isinstance(denominator, Operation) else ""
        return operator == "multiply" or (operator == "add" and self._token.text != "(")

    def _parse_signed(self) -> Expression:
        if self._token.text not in ("+", "-"):
            return self._parse_power()
        is_negative = self._take_token().text == "-"
        operand = self._parse_power()
        return Operation("negate", (operand,)) if is_negative else operand

    def _parse_power(self) -> Expression:
        depth = self._depth
        self._increment_depth()
        base = self._parse_atom()
        while self._token.text in _POSTFIX_OPERATORS or (
            self._token[:2] == ("constant", "T") and self._has_array(base)
        ):
            self._increment_depth()
            base = self._parse_postfix(self._take_token().text, base)
        self._depth = depth
        return base

    def _parse_postfix(self, operator: str, base: Expression) -> Expression:
        if operator == "!":
            if self._token.text == "!":
                raise self._report_unexpected()
            return apply_operator("factorial", base)
        if operator == "⊕":
            if find_shape(base, self._variables) != SCALAR_SHAPE:
                raise build_unreadable_error("On a matrix, + may be a pseudoinverse. Write it out.")
            return build_call("relu", [base], None)
        if operator == ".dot":
            return apply_operator("dot", base, self._parse_atom())
        if operator == "'" and not self._has_array(base):
            raise report_derivative()
        if operator != "^" or self._accept_transpose(base):
            return apply_operator("transpose", base)
        return apply_operator("power", base, self._parse_exponent(base))

    def _accept_transpose(self, base: Expression) -> bool:
        upcoming = "".join(token.text for token in self._tokens[self._index : self._index + 3])
        length = 1 if self._token.text == "T" else 3 if upcoming in ("{T}", "(T)", "{'}") else 0
        if not length or not self._has_array(base):
            return False
        for _ in range(length):
            self._take_token()
        return True

    def _parse_exponent(self, base: Expression) -> Expression:
        if self._token.text in _CLOSING_BRACKETS:
            is_braced = self._token.text == "{"
            group = self._parse_atom()
            if not is_braced and self._accept_operator("^"):
                self._increment_depth()
                return apply_operator("power", group, self._parse_exponent(group))
            return group
        factors = [self._parse_signed()]
        while self._can_extend_exponent(base, factors[0]) and self._choose():
            factors.append(self._parse_power())
        exponent = apply_operator("multiply", *factors)
        is_divided = self._token.text == "/" and not self._token.follows_space
        if is_divided and self._peek_token().kind in ("number", "variable"):
            # e^x/2 and x^1/2 may have the fraction in the exponent, but x^2/2 does not.
            is_doubtful = base == EULER or get_rational(exponent) in (1, -1)
            if is_doubtful and self._choose():
                self._take_token()
                return apply_operator("divide", exponent, self._parse_denominator(exponent))
        return exponent

    def _can_extend_exponent(self, base: Expression, first: Expression) -> bool:
        """Whether the next factor may be in the exponent: in e^2x and x^2n, but not in x^2y."""
        token = self._token
        if token.follows_space or not self._is_at_operand():
            return False
        if token.kind == "function" or token.text in ("e", "{"):
            return False
        if base == EULER:
            return True
        if token.kind != "variable":
            return False
        # n^2d is a product of counts.
        is_count = isinstance(base, Symbol) and self._variables[base.name].kind == "integer"
        is_index = self._variables[token.text].kind == "integer" and not is_count
        return is_index or isinstance(base, Number) or get_rational(first) is None

    def _parse_atom(self) -> Expression:
        token = self._token
        if token.kind == "number":
            return _parse_number(self._take_token().text)
        if token.kind == "variable":
            return Symbol(self._take_token().text)
        if token.kind == "constant":
            has_arrays = any(domain.shape for domain in self._variables.values())
            if token.text == "T" or (token.text == "identity" and not has_arrays):
                raise self._lexer.report_unknown_variable("T" if token.text == "T" else "I")
            return Operation(self._take_token().text)
        if token.kind == "function":
            return self._parse_call(self._take_token().text)
        if token.text == "|":
            return self._parse_bars()
        if token.text == "⟨":
            return build_call("dot", self._parse_group("⟩"), None)
        if token.text not in _CLOSING_BRACKETS:
            raise self._report_unexpected()
        first, *rest = self._parse_group(_CLOSING_BRACKETS[token.text])
        if rest:
            raise build_unreadable_error("This is a list. Give one formula.")
        return first

    def _parse_group(self, closing: str) -> list[Expression]:
        self._take_token()
        open_bar_count, self._open_bar_count = self._open_bar_count, 0
        items = [self._parse_sum()]
        while self._accept_operator(","):
            items.append(self._parse_sum())
        self._expect_operator(closing)
        self._open_bar_count = open_bar_count
        return items

    def _parse_bars(self) -> Expression:
        self._take_token()
        self._open_bar_count += 1
        inner = self._parse_sum()
        self._expect_operator("|")
        self._open_bar_count -= 1
        if not self._has_array(inner):
            return apply_operator("abs", inner)
        if isinstance(inner, Operation) and self._tokens[self._index - 2].text == "|":
            inner = inner.operands[0] if inner.operator in ("norm", "det") else inner
        elif isinstance(inner, Symbol) and len(set(self._variables[inner.name].shape or ())) == 1:
            return apply_operator("det", inner)
        if self._token.kind == "subscript" and self._token.text in ("1", "2", "F"):
            return apply_operator("norm1" if self._take_token().text == "1" else "norm", inner)
        if self._token.kind == "number" and not self._token.follows_space:
            raise build_ambiguity_error("Put ^ or _ between a norm and the number after it.")
        norm = apply_operator("norm", inner)
        # In ||w||^2_2 the subscript follows the exponent.
        if self._token.text == "^" and self._tokens[self._index + 2][:2] == ("subscript", "2"):
            del self._tokens[self._index + 2]
        return norm

    def _parse_call(self, name: str) -> Expression:
        log_base = self._parse_log_base() if name == "log" else None
        exponent = None
        if self._accept_operator("^"):
            is_negative = self._accept_operator("-")
            self._increment_depth()
            exponent = self._parse_atom()
            exponent = apply_operator("negate", exponent) if is_negative else exponent
            if get_rational(exponent) == -1:
                if name not in INVERTIBLE:
                    raise build_unreadable_error(
                        f"{name}^-1 may be an inverse or a reciprocal. Write it out."
                    )
                name, exponent = f"a{name}", None
        if self._token.text == "'":
            raise report_derivative()
        if self._token.text in _CLOSING_BRACKETS:
            is_fraction = self._token.text == self._peek_token().text == "{" and name != "sqrt"
            arguments = self._parse_group(_CLOSING_BRACKETS[self._token.text])
            # In \sin\frac{1}{2}x the argument may continue after the fraction.
            if is_fraction and self._token.kind in ("variable", "constant") and self._choose():
                arguments[-1] = apply_operator("multiply", arguments[-1], self._parse_power())
        elif name == "sigma":
            raise self._lexer.report_unknown_variable("σ")
        elif name == "sum":
            raise build_unreadable_error(
                "The range of this sum is not clear. Write its terms or use vectors."
            )
        else:
            arguments = [self._parse_bare_argument(name)]
        if name == "sum":
            if not self._has_array(arguments[0]):
                raise build_unreadable_error("This sum has no vector in it. Write its terms.")
            arguments[0] = convert_to_entrywise(arguments[0], self._variables)
        call = build_call(name, arguments, log_base)
        return call if exponent is None else apply_operator("power", call, exponent)

    def _parse_log_base(self) -> Expression | None:
        token = self._token
        if token.kind == "subscript":
            self._take_token()
            if not token.text:
                return self._parse_atom()
            if token.text in self._variables:
                return Symbol(token.text)
            if token.text.isdigit():
                return _parse_number(token.text)
            if token.text != "e":
                raise self._lexer.report_unknown_variable(token.text)
            return None
        if token.kind == "number" and token.text in ("2", "10") and not token.follows_space:
            following = self._peek_token()
            is_base = following.text == "(" or (
                following.kind in _OPERAND_KINDS and (following.follows_space or self._choose())
            )
            if is_base:
                self._take_token()
                # The base is not a factor, so a number may follow it.
                self._tokens[self._index - 1] = Token("subscript", token.text)
                return _parse_number(token.text)
        return self._log_base

    def _parse_bare_argument(self, name: str) -> Expression:
        """Parse the argument in sin 2x. Its end is ambiguous in ln x y, √2x and ln 3/4."""
        is_root = name in ("sqrt", "cbrt")
        factors = [self._parse_signed()]
        while self._is_at_operand() and self._token.kind != "function":
            is_attached = self._token.kind in ("variable", "constant") and self._token.text != "e"
            is_certain = is_attached and not self._token.follows_space and not is_root
            if not is_certain and not self._choose():
                break
            factors.append(self._parse_power())
        argument = apply_operator("multiply", *factors)
        is_surd = is_root and isinstance(argument, Number)
        is_divided = self._token.text == "/" and self._peek_token().kind != "function"
        if is_divided and not is_surd and self._choose():
            self._take_token()
            return apply_operator("divide", argument, self._parse_denominator(argument))
        return argument


def _is_mixed_number(whole: Expression, fraction: Expression) -> bool:
    value = get_rational(fraction)
    return isinstance(whole, Number) and value is not None and 0 < value < 1


def _parse_number(text: str) -> Number:
    if len(text) > _MAX_DIGITS:
        raise build_too_large_error()
    if text.isdigit():
        return Number(int(text))
    if len(text.lower().partition("e")[2]) > 3:
        raise build_too_large_error()
    exponent = int(Decimal(text).as_tuple().exponent)
    if abs(exponent) > _MAX_DIGITS:
        raise build_too_large_error()
    return Number(Fraction(text), max(0, -exponent))
