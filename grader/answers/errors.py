"""Constructors of `UnreadableAnswer` by cause, and the limits that bound parsing time."""

from drillbook.common.errors import UnreadableAnswer

MAX_TEXT_LENGTH = 2000
MAX_NESTING_DEPTH = 40
MAX_IRRATIONAL_DEPTH = 12
MAX_OPERATION_DEPTH = 150
MAX_DIGIT_COUNT = 4000
MAX_FACTORIAL_ARGUMENT = 1000
_MAX_EXCERPT_LENGTH = 40


class AnswerSyntaxError(UnreadableAnswer):
    """The text does not match the grammar. Before an equals sign, it may still be a label."""

    def __init__(self, cause: str = "unreadable", message: str = "") -> None:
        super().__init__(cause, message or "This is not a complete number or calculation.")


def quote_excerpt(text: str) -> str:
    """Return `text` on one line, in quotes, truncated to `_MAX_EXCERPT_LENGTH` characters."""
    text = " ".join(text.split())
    return f"'{text}'" if len(text) <= _MAX_EXCERPT_LENGTH else f"'{text[:_MAX_EXCERPT_LENGTH]}…'"


def build_hedge_error(reason: str) -> UnreadableAnswer:
    return UnreadableAnswer("hedge", f"{reason} Give one definite answer.")


def build_ambiguity_error(message: str) -> UnreadableAnswer:
    return UnreadableAnswer("ambiguous", message)


def build_unreadable_error(message: str) -> UnreadableAnswer:
    return UnreadableAnswer("unreadable", message)


def build_undefined_error(reason: str) -> UnreadableAnswer:
    return build_unreadable_error(f"This has no value, because it {reason}.")


def build_too_large_error(
    description: str = "A number here is too large or too small",
) -> UnreadableAnswer:
    return UnreadableAnswer("too-large", f"{description} to be read. Give just your final answer.")
