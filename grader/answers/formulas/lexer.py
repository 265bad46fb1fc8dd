"""Tokenisation of a normalised formula, given the declared variables."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from drillbook.common.errors import SpecError, UnreadableAnswer
from drillbook.generator.symbolic.names import ACCENTS, GREEK_LETTERS, split_name
from drillbook.grader.answers.errors import build_unreadable_error, quote_excerpt
from drillbook.grader.answers.formulas.ambiguity import Chooser
from drillbook.grader.answers.formulas.functions import FUNCTION_NAMES

_NUMBER = re.compile(r"([0-9]*\.[0-9]+|[0-9]+\.?)([eE][-+]?[0-9]+(?![.\w]))?")
_METHOD = re.compile(r"\.(?:T(?![a-z])|transpose\(\)|dot(?=\())")
_SUBSCRIPT = re.compile(r"_ ?([0-9]+|[A-Za-z])")
_WORD = re.compile(r"[^\W\d]\w*")
_OPERATORS = {character: character for character in "+-*/^()[]{}|,!'@·⊙⊕⧵⟨⟩"} | {"÷": "/"}
_PRODUCT_DOT = re.compile(r"\.(?=[^\W\d]|\()")
_MISSPELLINGS = {
    "lambda": {"lam", "lambda_", "lmbda", "lamda", "lambd", "lamba", "labmda"},
    "epsilon": {"eps"},
    "sigma": {"sig"},
    "Sigma": {"∑"},
}
_CONSTANTS = {"e": "e", "pi": "pi", "Pi": "pi", "PI": "pi", "π": "pi", "I": "identity", "T": "T"}


class Token(NamedTuple):
    """A token. `text` is the declared name for a variable and the canonical name for a function."""

    kind: Literal["number", "variable", "constant", "function", "operator", "subscript", "end"]
    text: str
    follows_space: bool = False


class Lexer:
    """Splits runs of letters into declared variables, functions and constants, longest first.

    Each of `alias_letters` may stand, throughout a formula, for a variable in the other case.
    """

    def __init__(self, variable_names: Iterable[str], alias_letters: Collection[str] = ()) -> None:
        self._variable_names = sorted(variable_names)
        self._spellings: dict[str, Token] = {
            spelling: Token("constant", name) for spelling, name in _CONSTANTS.items()
        }
        for spelling, name in FUNCTION_NAMES.items():
            variants = {spelling, spelling.capitalize(), spelling.upper()}
            for variant in variants if spelling.isascii() and name != "sigma" else {spelling}:
                self._spellings[variant] = Token("function", name)
        for name in self._variable_names:
            for spelling in _list_spellings(name):
                other = self._spellings.get(spelling)
                if other and other.kind == "variable" and other.text != name:
                    raise SpecError(f"Variables '{other.text}' and '{name}' are typed alike.")
                self._spellings[spelling] = Token("variable", name)
        for name in self._variable_names:
            if len(split_name(name)[0]) == 1 and name[0].swapcase() in alias_letters:
                for spelling in _list_spellings(name[0].swapcase() + name[1:]):
                    self._spellings.setdefault(spelling, Token("variable", name))
        # Undeclared Greek names are matched whole, so that `beta` is never b*e*t*a.
        spellings = sorted({*self._spellings, *GREEK_LETTERS}, key=len, reverse=True)
        self._name_pattern = re.compile("|".join(map(re.escape, spellings)))

    def tokenize(self, text: str, choose: Chooser) -> list[Token]:
        """Return the tokens and an end token, or raise `UnreadableAnswer`."""
        tokens: list[Token] = []
        initials: dict[str, str] = {}
        index, follows_space = 0, False
        while index < len(text):
            character = text[index]
            if character.isspace():
                index, follows_space = index + 1, True
                continue
            if character in _OPERATORS:
                token, index = Token("operator", _OPERATORS[character], follows_space), index + 1
            elif match := _NUMBER.match(text, index):
                # 2e-3 may be 2*e - 3.
                is_integer = match[1].isdigit() and match[1] != "1"
                is_split = is_integer and bool(match[2]) and match[2][1] in "+-" and choose()
                index = match.end(1 if is_split else 0)
                token = Token("number", text[match.start() : index], follows_space)
            elif match := _METHOD.match(text, index):
                token, index = Token("operator", ".dot" if "d" in match[0] else ".T"), match.end()
            elif _PRODUCT_DOT.match(text, index):
                token, index = Token("operator", "·"), index + 1
            elif character == "_":
                match = _SUBSCRIPT.match(text, index)
                token = Token("subscript", match[1] if match else "")
                index = match.end() if match else index + 1
            else:
                name, index = self._read_name(text, index, choose)
                token = Token(name.kind, name.text, follows_space)
                is_letter = name.kind == "variable" and character.lower() == name.text[0].lower()
                if is_letter and initials.setdefault(name.text, character) != character:
                    raise self.report_unknown_variable(name.text.swapcase())
            tokens.append(token)
            follows_space = False
        return [*tokens, Token("end", ""), Token("end", "")]

    def _read_name(self, text: str, start: int, choose: Chooser) -> tuple[Token, int]:
        match = self._name_pattern.match(text, start)
        token = self._spellings.get(match[0]) if match else None
        if text[start] == "t" and not token and text[:start].endswith(("^", "^{")):
            return Token("constant", "T"), start + 1
        if match is None or token is None:
            raise self._report_unknown(text, start, match.end() if match else start + 1)
        suffix = text[match.end() : match.end() + 1]
        if token.kind != "function" and (suffix.isdigit() or suffix == "_"):
            raise self._report_unknown(text, start, match.end())
        # With `a` declared, asin(x) may be a*sin(x); with `p` and `i`, pi may be p*i.
        head, tail = self._spellings.get(match[0][0]), self._spellings.get(match[0][1:])
        if head and tail and head.kind == "variable" and tail.kind != "constant" and choose():
            return head, start + 1
        return token, match.end()

    def _report_unknown(self, text: str, start: int, end: int) -> UnreadableAnswer:
        word = next((m[0] for m in _WORD.finditer(text) if m.start() <= start < m.end()), None)
        if word is None:
            return build_unreadable_error(
                f"The symbol {quote_excerpt(text[start])} cannot be read in a formula."
            )
        rest = _WORD.match(text, start)
        if rest and len(rest[0]) == end - start and len(word) <= 2:
            word = rest[0]
        return self.report_unknown_variable(word)

    def report_unknown_variable(self, name: str) -> UnreadableAnswer:
        """Return the error that names the undeclared variable `name` and the declared ones."""
        declared = ", ".join(self._variable_names) or "numbers"
        return UnreadableAnswer(
            "unknown-variable",
            f"{quote_excerpt(name)} is not a variable of this question. "
            f"Answer in terms of {declared}.",
        )


def _list_spellings(name: str) -> set[str]:
    first, *rest = ({part, GREEK_LETTERS.get(part, part)} for part in split_name(name))
    spellings = first | _MISSPELLINGS.get(split_name(name)[0], set())
    for alternatives in rest:
        separators = ("", "_", "_ ", " _", *[" ", "-"] * bool(alternatives & {*ACCENTS}))
        spellings = {
            prefix + separator + part
            for prefix in spellings
            for separator in (separators if len(rest) < 4 else ("_",))
            for part in alternatives
        }
    return spellings | {name}
