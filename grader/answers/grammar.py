"""The grammar of a calculation, by recursive descent.

    sum      = product {("+" | "-") product}
    product  = signed {("*" | "/") signed | power}
    signed   = ["+" | "-"] power
    power    = postfix ["^" signed]
    postfix  = atom {"%" | "‰" | "!" | ("C" | "P") atom}
    atom     = number ["*" "10" "^" integer] | constant | "(" sum ")" | function argument

Ambiguous notation is parsed once for each interpretation in common use.
"""

from collections.abc import Mapping
from enum import Enum
from itertools import product

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers.errors import (
    MAX_NESTING_DEPTH,
    AnswerSyntaxError,
    build_ambiguity_error,
    build_too_large_error,
)
from drillbook.grader.answers.expression import PI, E, Term, apply_operation, parse_number
from drillbook.grader.answers.tokens import (
    BINARY_FUNCTIONS,
    BRACKETS,
    END_TOKEN,
    AnswerToken,
    tokenize_calculation,
)

_ONE, _TWO, _THREE, _TEN = (parse_number(digits) for digits in ("1", "2", "3", "10"))
_LOGS = frozenset({"log", "lg", "ln", "log2"})
_FUNCTIONS = frozenset(
    {"sqrt", "cbrt", "exp", "abs", "tanh", "sigmoid", "relu", "factorial", "floor", "ceil"}
)
_JUXTAPOSED = frozenset({*BRACKETS, *_LOGS, *_FUNCTIONS, "e", "pi", *BINARY_FUNCTIONS})
_MAX_AMBIGUITY_COUNT = 3


class Ambiguity(Enum):
    """Notation with several interpretations. The value is the message for the student."""

    LOG = "The base of the logarithm is not stated. Write log2, ln or log10."
    LG = "'lg' means base 2 to some and base 10 to others. Write log2 or log10."
    COMMA = "The comma could mark decimals or thousands. Write 1.234 or 1234."
    DIVISOR = "It is not clear how much of this is under the division sign. Add brackets."
    SLASHES = "It is not clear which division comes first. Add brackets."
    ARGUMENT = "It is not clear whether the division is inside the log or the power. Add brackets."
    MIXED = "A whole number next to a fraction could be a sum or a product. Write 3/2 or 1.5."
    LETTER_E = "Here 'e' could be 2.718… or a power of ten. Write 1.2*exp(-2) or 1.2e-2."


def parse_interpretations(text: str) -> tuple[list[Term], Ambiguity | None]:
    """Return each interpretation of `text` and, if their values differ, the first ambiguity."""
    tokens = tokenize_calculation(text)
    ambiguities: list[Ambiguity] = []
    while True:
        ambiguity_count, terms, errors = len(ambiguities), [], []
        for selections in product(
            *(range(3 if ambiguity is Ambiguity.LOG else 2) for ambiguity in ambiguities)
        ):
            try:
                terms.append(
                    _Parser(
                        tokens, dict(zip(ambiguities, selections, strict=False)), ambiguities
                    ).parse()
                )
            except UnreadableAnswer as error:
                errors.append(error)
        if len(ambiguities) == ambiguity_count:
            break
        if len(ambiguities) > _MAX_AMBIGUITY_COUNT:
            raise build_ambiguity_error(ambiguities[0].value)
    if not terms:
        raise errors[0]
    first_value = terms[0].value
    if not errors and all(
        abs(term.value - first_value) * 10**25 <= abs(first_value) for term in terms[1:]
    ):
        return terms[:1], None
    return terms, ambiguities[0]


class _Parser:
    """One pass over `tokens`, with the interpretation of each ambiguity fixed by `selections`.

    Ambiguities that the pass encounters are appended to `ambiguities`.
    """

    def __init__(
        self,
        tokens: list[AnswerToken],
        selections: Mapping[Ambiguity, int],
        ambiguities: list[Ambiguity],
    ) -> None:
        self.tokens = tokens
        self.selections = selections
        self.ambiguities = ambiguities
        self.index = 0
        self.depth = 0

    def parse(self) -> Term:
        term = self.parse_sum()
        if self.peek() != "end":
            raise AnswerSyntaxError
        return term

    def select_interpretation(self, ambiguity: Ambiguity) -> int:
        """Record `ambiguity` and return the index of its interpretation in this pass."""
        if ambiguity not in self.ambiguities:
            self.ambiguities.append(ambiguity)
        return self.selections.get(ambiguity, 0)

    def get_token(self, offset: int = 0) -> AnswerToken:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else END_TOKEN

    def peek(self, offset: int = 0) -> str:
        return self.get_token(offset).kind

    def accept(self, *kinds: str) -> str | None:
        """Consume the next token and return its kind if it is one of `kinds`, else None."""
        kind = self.peek()
        if kind not in kinds:
            return None
        self.index += 1
        return kind

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            raise AnswerSyntaxError

    def parse_sum(self) -> Term:
        term = self.parse_product()
        while op := self.accept("+", "-"):
            term = apply_operation(op, term, self.parse_product())
        return term

    def parse_product(self) -> Term:
        term = self.parse_signed()
        while True:
            if self.accept("/"):
                term = apply_operation("/", term, self.parse_divisor())
            elif self.accept("*") or self.is_juxtaposed():
                term = self.parse_multiplication(term)
            else:
                return term

    def is_juxtaposed(self) -> bool:
        return self.peek() in _JUXTAPOSED or (self.peek() == "number" and self.peek(-1) in ")]!")

    def parse_multiplication(self, left: Term) -> Term:
        if not left.value and self.peek() in _LOGS:
            # As in entropy, 0 log 0 is 0.
            return apply_operation("*", left, self.parse_logarithm(zero_allowed=True))
        unsigned_left = left.args[0] if left.op == "neg" else left
        precedes_fraction = self.peek() == "{" and self.peek(-1) == "number"
        right = self.parse_signed()
        is_mixed_number = (
            precedes_fraction and unsigned_left.is_integer_literal and is_count_ratio(right)
        )
        if is_mixed_number and self.select_interpretation(Ambiguity.MIXED):
            return apply_operation("+" if unsigned_left is left else "-", left, right)
        return apply_operation("*", left, right)

    def parse_divisor(self) -> Term:
        start_index = self.index
        term = self.parse_signed()
        is_unbracketed = self.tokens[start_index].kind == "number"
        if is_unbracketed and term.op == "%" and self.tokens[start_index - 2].kind != "%":
            raise build_ambiguity_error("It is not clear what the % sign applies to. Add brackets.")
        if (
            is_unbracketed
            and self.tokens[start_index + 1].kind == "*"
            and self.index > start_index + 1
        ):
            if self.select_interpretation(Ambiguity.DIVISOR):
                self.index = start_index
                return self.parse_literal(scientific=False)
        elif (
            term.op == "number"
            and is_unbracketed
            and self.peek() == "/"
            and self.select_interpretation(Ambiguity.SLASHES)
        ):
            self.index += 1
            return apply_operation("/", term, self.parse_signed())
        # In 9/14 log2(9/14) and 1/2 ln 3, the fraction is a weight. 1/2ln2 may be 1/(2 ln 2).
        if (
            self.peek() in _LOGS
            and term.is_integer_literal
            and self.get_token() != AnswerToken("ln")
        ):
            return term
        while self.is_juxtaposed() and self.select_interpretation(Ambiguity.DIVISOR):
            term = apply_operation("*", term, self.parse_power())
        return term

    def parse_signed(self, scientific: bool = True) -> Term:
        sign = self.accept("+", "-")
        term = self.parse_power(scientific)
        return apply_operation("neg", term) if sign == "-" else term

    def parse_power(self, scientific: bool = True) -> Term:
        self.depth += 1
        if self.depth > MAX_NESTING_DEPTH + 1:
            raise build_too_large_error("This is nested too deeply")
        term = self.parse_postfix(scientific)
        if self.accept("^"):
            exponent = self.parse_signed(scientific=False)
            may_be_root = self.get_token(-1).digits == "1" and self.peek() == "/"
            if (
                may_be_root
                and self.peek(1) == "number"
                and self.select_interpretation(Ambiguity.ARGUMENT)
            ):
                self.index += 1
                exponent = apply_operation("/", exponent, self.parse_literal(scientific=False))
            term = apply_operation("^", term, exponent)
        self.depth -= 1
        return term

    def parse_postfix(self, scientific: bool) -> Term:
        term = self.parse_atom(scientific)
        if self.peek() in ("C", "P") and self.peek(1) == "number":
            op, self.index = self.peek(), self.index + 1
            return apply_operation(op, term, self.parse_literal(scientific=False))
        op = self.accept("%", "‰", "!") or ""
        if op == "‰":
            return apply_operation("/", term, parse_number("1000"))
        return apply_operation(op, term) if op else term

    def parse_atom(self, scientific: bool) -> Term:
        if self.peek() == "number":
            return self.parse_literal(scientific)
        if self.peek() in BRACKETS:
            return self.parse_group()
        if self.peek() in _LOGS:
            return self.parse_logarithm()
        if constant := self.accept("e", "pi"):
            if constant == "e" and self.peek(-2) == "number" and self.peek() != "^":
                raise AnswerSyntaxError(message="The power after 'e' is missing or incomplete.")
            return E if constant == "e" else PI
        if name := self.accept(*BINARY_FUNCTIONS):
            self.expect("(")
            first = self.parse_sum()
            self.expect(",")
            second = self.parse_sum()
            self.expect(")")
            return apply_operation("^" if name == "pow" else name, first, second)
        if name := self.accept(*_FUNCTIONS):
            return _apply_function(name, self.parse_argument())
        raise AnswerSyntaxError

    def parse_group(self) -> Term:
        closer = BRACKETS[self.peek()]
        self.index += 1
        term = self.parse_sum()
        if not self.accept(closer):
            raise AnswerSyntaxError(
                message="A bracket is not closed, or what it holds is incomplete."
            )
        return term

    def parse_argument(self) -> Term:
        return self.parse_group() if self.peek() in BRACKETS else self.parse_power(scientific=False)

    def parse_logarithm(self, zero_allowed: bool = False) -> Term:
        name = self.accept(*_LOGS)
        if name == "log" and self.accept("_"):
            base = self.parse_argument()
        elif name == "log":
            base = (_TWO, E, _TEN)[self.select_interpretation(Ambiguity.LOG)]
        elif name == "lg":
            base = (_TWO, _TEN)[self.select_interpretation(Ambiguity.LG)]
        else:
            base = E if name == "ln" else _TWO
        is_unbracketed = self.peek() == "number"
        term = self.parse_argument()
        if is_unbracketed and self.peek() == "/" and self.peek(1) == "number":
            start_index, self.index = self.index, self.index + 1
            ratio = apply_operation("/", term, self.parse_literal(scientific=False))
            # In log2 9/14 the fraction is a probability. Anything else may be a division after.
            if (is_count_ratio(ratio) and name != "ln") or self.select_interpretation(
                Ambiguity.ARGUMENT
            ):
                term = ratio
            else:
                self.index = start_index
        return term if zero_allowed and not term.value else apply_operation("log", term, base)

    def parse_literal(self, scientific: bool) -> Term:
        _, digits, exponent, _ = self.get_token()
        self.expect("number")
        if scientific and exponent is None:
            exponent = self.parse_power_of_ten(digits)
        if "," in digits:
            is_denominator = self.peek(-2) == "/" and self.get_token(-3).digits.isdigit()
            is_decimal = exponent is not None or self.peek() == "%"
            if not is_decimal and (is_denominator or self.select_interpretation(Ambiguity.COMMA)):
                return parse_number(digits.replace(",", ""))
        return parse_number(digits.replace(",", "."), exponent)

    def parse_power_of_ten(self, mantissa: str) -> int | None:
        """Consume a following '× 10^-2' or 'e^-2' and return its exponent, or return None."""
        start_index = self.index
        if (
            self.peek() == "*"
            and self.get_token(1) == AnswerToken("number", "10")
            and self.peek(2) == "^"
        ):
            self.index += 3
            if (exponent := self.parse_integer()) is not None:
                return exponent
        elif self.peek() == "e" and self.peek(1) == "^" and len(mantissa.split(".")[0]) == 1:
            self.index += 2
            is_plausible = mantissa[0] != "0" and ("." in mantissa or self.peek() not in BRACKETS)
            if (
                is_plausible
                and (exponent := self.parse_integer())
                and self.select_interpretation(Ambiguity.LETTER_E)
            ):
                return exponent
        self.index = start_index
        return None

    def parse_integer(self) -> int | None:
        opener = self.accept(*BRACKETS)
        sign = self.accept("+", "-") or ""
        token = self.get_token()
        if not (token.digits.isdigit() and token.exponent is None):
            return None
        self.index += 1
        if (opener and not self.accept(BRACKETS[opener])) or self.peek() in ("^", "!"):
            return None
        return int(sign + token.digits)


def is_count_ratio(term: Term) -> bool:
    """Return whether `term` is a ratio of two integer literals and is at most 1."""
    return term.op == "/" and all(arg.is_integer_literal for arg in term.args) and term.value <= 1


def _apply_function(name: str, argument: Term) -> Term:
    if name in ("sqrt", "cbrt"):
        return apply_operation(
            "^", argument, apply_operation("/", _ONE, _TWO if name == "sqrt" else _THREE)
        )
    if name == "exp":
        return apply_operation("^", E, argument)
    if name == "sigmoid":
        return apply_operation(
            "/",
            _ONE,
            apply_operation("+", _ONE, apply_operation("^", E, apply_operation("neg", argument))),
        )
    if name == "relu":
        return apply_operation("max", parse_number("0"), argument)
    if name == "tanh":
        exponential = apply_operation("^", E, apply_operation("*", _TWO, argument))
        return apply_operation(
            "-", _ONE, apply_operation("/", _TWO, apply_operation("+", exponential, _ONE))
        )
    return apply_operation("!" if name == "factorial" else name, argument)
