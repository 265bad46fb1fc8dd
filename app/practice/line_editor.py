"""A terminal prompt with a line above it that follows what is being typed."""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples


def read_line(prompt: str, format_preview: Callable[[str], str]) -> str:
    """Return the line typed after `prompt`, showing `format_preview` of it after each key.

    Raises `EOFError` or `KeyboardInterrupt` as `input` does.
    """
    session: PromptSession[str] = PromptSession()
    get_preview = lru_cache(maxsize=1)(format_preview)

    def build_message() -> StyleAndTextTuples:
        if session.app.is_done:
            return [("", prompt)]
        return [("italic", get_preview(session.default_buffer.text)), ("", f"\n{prompt}")]

    return session.prompt(build_message)
