"""Loading and rendering of the built-in templates and the user's overrides."""

import traceback
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from jinja2 import (
    Environment,
    FunctionLoader,
    StrictUndefined,
    TemplateError,
    TemplateNotFound,
    TemplateSyntaxError,
)
from markupsafe import Markup

import drillbook.templates
from drillbook.common.errors import BuildError, InputError, SourceLocation, suggest_choice
from drillbook.generator.content.blocks import Blocks
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.papers import template_filters
from drillbook.generator.papers.jinja_runtime import BlockSharingContext, EscapingCodeGenerator
from drillbook.generator.papers.released_templates import is_released_template
from drillbook.generator.papers.sandbox import TemplateSandbox, check_output_length, enforce_limits
from drillbook.generator.renderers.markup_cache import cache_short_markup
from drillbook.generator.renderers.registry import get_renderer

type TemplateFormat = Literal["html", "markdown", "latex", "typst", "text"]

BUILT_IN_DIRECTORY = Path(drillbook.templates.__file__).parent
SUFFIXES: Mapping[TemplateFormat, str] = {
    "html": ".html",
    "markdown": ".md",
    "latex": ".tex",
    "typst": ".typ",
    "text": ".txt",
}
# Braces and hashes are everywhere in LaTeX and Typst, so their templates use other delimiters.
ANGLE_DELIMITERS: Mapping[str, Any] = {
    "block_start_string": "<%",
    "block_end_string": "%>",
    "variable_start_string": "<<",
    "variable_end_string": ">>",
    "comment_start_string": "<#",
    "comment_end_string": "#>",
}


def list_built_in_templates() -> list[str]:
    """Return the names of the templates that a user can override, such as "latex/exam.tex"."""
    return sorted(
        f"{format}/{path.name}"
        for format in SUFFIXES
        for path in (BUILT_IN_DIRECTORY / format).iterdir()
    )


@cache
def load_templates(directory: Path | None = None) -> TemplateSet:
    """Return the built-in templates with the overrides in `directory`. The result is cached."""
    return TemplateSet(directory)


class TemplateSet:
    """The templates of every format. A format with an override is rendered in the sandbox."""

    def __init__(self, directory: Path | None = None) -> None:
        self._directory = directory.resolve() if directory else None
        self._override_paths = _find_overrides(self._directory) if self._directory else {}
        self._get_environment = cache(self._create_environment)

    def has_overrides(self, format: TemplateFormat) -> bool:
        """Return whether the user has changed any template of `format`."""
        return any(name.startswith(f"{format}/") for name in self._override_paths)

    def render(self, format: TemplateFormat, name: str, /, **values: object) -> str:
        """Render the template `name`, such as "html/base.html", escaping `values` for `format`.

        Raises `BuildError` if an overridden template fails or exceeds a sandbox limit.
        """
        try:
            if not self.has_overrides(format):
                return self._get_environment(format).get_template(name).render(values)
            with enforce_limits(str(self._directory)):
                chunks, length = [], 0
                for chunk in self._get_environment(format).get_template(name).generate(values):
                    chunks.append(chunk)
                    check_output_length(length := length + len(chunk))
                return "".join(chunks)
        except (TemplateError, ArithmeticError, RecursionError, TypeError, ValueError) as error:
            if not self.has_overrides(format):
                raise
            raise BuildError(
                f"This template cannot be used: {_describe_error(error)}.",
                self._locate_error(error),
                "Fix it, or remove it to use the built-in one.",
            ) from None

    def _create_environment(self, format: TemplateFormat) -> Environment:
        environment = (_OverrideSandbox if self.has_overrides(format) else Environment)(
            loader=FunctionLoader(self._load_source),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            **(ANGLE_DELIMITERS if format in ("latex", "typst") else {}),
        )
        environment.code_generator_class = EscapingCodeGenerator
        environment.context_class = BlockSharingContext
        environment.extend(escape_value=_build_escape_function(format))
        environment.filters |= template_filters.FILTERS | _build_content_filters(format)
        return environment

    def _load_source(self, name: str) -> tuple[str, str, None] | None:
        path = (
            self._override_paths.get(name)
            or (BUILT_IN_DIRECTORY / name.removeprefix("builtin/")).resolve()
        )
        if name in self._override_paths or (
            path.is_relative_to(BUILT_IN_DIRECTORY.resolve()) and path.is_file()
        ):
            return path.read_text(encoding="utf-8-sig"), str(path), None
        return None

    def _locate_error(self, error: Exception) -> SourceLocation:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        override_frames = (
            frame for frame in frames if Path(frame.filename) in self._override_paths.values()
        )
        frame = next(override_frames, None)
        return (
            SourceLocation(frame.filename, frame.lineno)
            if frame
            else SourceLocation(str(self._directory))
        )


class _OverrideSandbox(TemplateSandbox):
    def join_path(self, template: str, parent: str) -> str:
        """Resolve a template that extends its own name to the built-in one."""
        return f"builtin/{template}" if template == parent else template


def _find_overrides(directory: Path) -> dict[str, Path]:
    """Return the path of each template in `directory` that the user has edited."""
    if not directory.is_dir():
        raise InputError(
            f"The template directory '{directory.name}' does not exist.",
            SourceLocation(str(directory)),
            "Make one with: drillbook templates -o FOLDER",
        )
    names = list_built_in_templates()
    override_paths = {}
    for path in sorted([*directory.glob("*"), *directory.glob("*/*")]):
        name = path.relative_to(directory).as_posix()
        if name in names:
            if not path.resolve().is_relative_to(directory):
                raise InputError(
                    f"The template '{name}' links to {path.resolve()}, outside its directory.",
                    SourceLocation(str(path)),
                    "Put a copy of the file here.",
                )
            content = path.read_bytes()
            is_built_in = content == (BUILT_IN_DIRECTORY / name).read_bytes()
            if not is_built_in and not is_released_template(name, content):
                override_paths[name] = path
        elif path.suffix in (".html", ".tex", ".typ"):
            # A misnamed override would otherwise be ignored silently.
            raise InputError(
                f"No template is named '{name}'.",
                SourceLocation(str(path)),
                suggest_choice(name, names),
            )
    return override_paths


def _build_escape_function(format: TemplateFormat) -> Callable[[object], str]:
    """Return a function that converts a value to markup of `format`. `Markup` is not escaped."""
    escape_text = sanitize_text if format == "text" else get_renderer(format).escape_text
    return lambda value: value if isinstance(value, Markup) else escape_text(str(value))


def _build_content_filters(format: TemplateFormat) -> dict[str, Callable[..., Any]]:
    """Return the `blocks` and `line` filters of `format`."""
    if format == "text":
        return {}
    renderer = get_renderer(format)

    # A paper and its solutions share their questions, and much prose recurs between papers.
    @cache_short_markup
    def render_blocks(content: Blocks) -> Markup:
        return Markup(renderer.render_blocks(content))

    return {
        "blocks": lambda content: render_blocks(tuple(content)),
        "line": lambda content: Markup(renderer.render_line(tuple(content))),
    }


def _describe_error(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no template named '{error.name}'"
    if isinstance(error, RecursionError):
        return "it includes or calls itself without end"
    return str(error.message if isinstance(error, TemplateSyntaxError) else error).rstrip(".")
