r"""Compiles prose that has code, pictures, `\( \)` or `\[ \]`.

Each of those becomes a value of the template, so the Markdown parser never sees its text.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import cast

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.content.blocks import Equation, Math, StyledText
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.content.display_values import EmbeddedContent, ParsedProse, TexValue
from drillbook.generator.content.pictures import Picture, PictureFile
from drillbook.generator.formula import interpolation
from drillbook.generator.formula.compiler import (
    Formula,
    LocalVariables,
    Scope,
    compile_formula,
)
from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.intermediate import BINDINGS, CONTEXT, Call, Constant, Program
from drillbook.generator.formula.markup_spans import (
    LINE_PREFIX_REGEX,
    MarkupSpan,
    get_line_bounds,
    iter_spans,
)
from drillbook.generator.formula.markup_syntax import (
    is_maths_span,
    parse_fence_info,
    parse_picture_span,
)
from drillbook.generator.formula.number_format import format_number_text
from drillbook.generator.formula.syntax import parse_formula
from drillbook.generator.formula.template import (
    TAG_PATTERN,
    InterpolatedText,
    Template,
    compile_template,
)
from drillbook.generator.formula.traced import TracedNumber, describe_value, to_traced_number
from drillbook.generator.formula.values import Value, format_label

type PictureFiles = Mapping[str, PictureFile]
type _NodeBuilder = Callable[[InterpolatedText], EmbeddedContent]

# Private-use characters: the start of an embedded span's index, and a brace that starts no tag.
_SPAN_MARKER, _LITERAL_BRACE = "\ue002", "\ue003"
# Markdown reads this as a blank line, but it does not shift the line numbers of later tags.
_PARAGRAPH_BREAK = "\r\r"
_LINE_PREFIX_PATTERN = re.compile(LINE_PREFIX_REGEX)
_DELIMITER_ROW_PATTERN = re.compile(r"^(?=.*\|)(?=.*-)[-|: \t]+$", re.MULTILINE)
_PUNCTUATION_PATTERN = re.compile(r"[.,;:?]?(?=\s|$)|")
# A template with no formula of the author's never reads its context.
_NO_CONTEXT = cast(EvaluationContext, None)


def compile_markup_template(
    text: str, location: SourceLocation, scope: Scope | None, pictures: PictureFiles
) -> Template:
    """Compile `text` as `compile_template` does. With no `scope`, its tags are literal text."""
    text = text.replace(_SPAN_MARKER, "").replace(_LITERAL_BRACE, "")
    has_table = bool(_DELIMITER_ROW_PATTERN.search(text))
    compilers: dict[str, Callable[[Scope], Formula]] = {}
    segments, offset, line = [], 0, location.line

    def append_text(plain_text: str) -> None:
        segments.append(plain_text if scope else plain_text.replace("{", _LITERAL_BRACE))

    for span in iter_spans(text):
        if span.kind in ("other", "open_fence"):
            continue
        append_text(text[offset : span.start])
        line = line and line + text.count("\n", offset, span.start)
        source_line = text[slice(*get_line_bounds(text, span.start, span.start))]
        is_in_table = has_table and "|" in source_line.replace(text[span.start : span.end], "")
        is_block = span.kind == "fence" or (
            span.kind in ("picture", "display_maths") and not is_in_table
        )
        offset, body = span.end, span.body
        if is_block and (match := _PUNCTUATION_PATTERN.match(text, offset)):
            offset, body = match.end(), body + match[0] * (span.kind == "display_maths")
        if span.kind == "code" and is_in_table:
            body = body.replace(r"\|", "|")
        name, newlines = f"{_SPAN_MARKER}{len(compilers)}", text.count("\n", span.start, span.end)
        body_location = SourceLocation(location.file, line and line + (span.kind == "fence"))
        compilers[name] = partial(_compile_span, span, body, body_location, pictures, bool(scope))
        tag = "{{" + name + "\n" * newlines + "}}"
        segments.append(_format_as_paragraph(tag, source_line, text, span) if is_block else tag)
        line = line and line + newlines
    append_text(text[offset:])

    def compile_value(name: str, tag_location: SourceLocation, tag_scope: Scope) -> Formula:
        if name in compilers:
            return compilers[name](tag_scope)
        return compile_formula(name, tag_location, tag_scope)

    return compile_template("".join(segments), location, scope or Scope({}), compile_value)


def parse_constant_prose(
    text: str, location: SourceLocation, pictures: PictureFiles
) -> ParsedProse:
    """Return `text`, in which tags are literal, with its blocks. Raises SpecError if invalid."""
    template = compile_markup_template(text, location, None, pictures)
    blocks = interpolation.interpolate_blocks(_interpolate_template(template, _NO_CONTEXT, {}))
    return ParsedProse(text, blocks)


def iter_active_tags(code: str, names: frozenset[str]) -> Iterator[re.Match[str]]:
    """Yield the tags in `code` that are evaluated: those of a formula that reads one of `names`.

    If one `{% %}` tag does so, the others are evaluated too, and their loop variables are names.
    """
    matches = list(TAG_PATTERN.finditer(code))
    statements = [(match["alone"] or match["inline"] or "").split(maxsplit=1) for match in matches]
    has_statements = any(
        len(words) == 2 and _has_name(re.sub(r"^\w+\s+in\s+", "", words[1]), names)
        if words[:1] == ["for"]
        else words[:1] == ["if"] and _has_name(words[-1], names)
        for words in statements
    )
    if has_statements:
        names |= {words[-1].split()[0] for words in statements if words[:1] == ["for"]}
    for match in matches:
        if _has_name(match["value"], names) if match["value"] else has_statements:
            yield match


def _has_name(formula_text: str, names: frozenset[str]) -> bool:
    try:
        tree = parse_formula(formula_text.strip(), SourceLocation(""))
    except SpecError:
        return False
    return any(isinstance(node, ast.Name) and node.id in names for node in ast.walk(tree))


def _format_as_paragraph(tag: str, source_line: str, text: str, span: MarkupSpan) -> str:
    """Return `tag` as a paragraph of its own, within the list item that `source_line` is in."""
    prefix = _LINE_PREFIX_PATTERN.match(source_line)
    assert prefix
    separator = _PARAGRAPH_BREAK + " " * len(prefix[0])
    starts_item = prefix[0].strip() and text.endswith(prefix[0], 0, span.start)
    return f"{'' if starts_item else separator}{tag}{separator}"


def _compile_span(
    span: MarkupSpan,
    body: str,
    location: SourceLocation,
    pictures: PictureFiles,
    has_tags: bool,
    scope: Scope,
) -> Formula:
    """Return a formula whose value is the content of `span`."""
    build_node = _select_builder(span, location, pictures)
    if not has_tags or (span.kind == "fence" and parse_fence_info(span.argument).is_verbatim):
        body = body.replace("{", _LITERAL_BRACE)
    elif not is_maths_span(span):
        body = _escape_inactive_tags(body + "\n", scope.names | scope.local_names).removesuffix(
            "\n"
        )
    # The line break lets a tag on the last line of a fence consume that line.
    template = compile_template(body + "\n", location, scope)

    def evaluate_span(context: EvaluationContext, variables: LocalVariables) -> Value:
        return build_node(_interpolate_template(template, context, variables))

    if all(isinstance(node, str) for node in template.nodes):
        content = evaluate_span(_NO_CONTEXT, {})
        return Formula(span.kind, location, frozenset(), Program(Constant(content)))
    return Formula(
        span.kind,
        location,
        template.dependencies,
        Program(Call(evaluate_span, (CONTEXT, BINDINGS))),
    )


def _interpolate_template(
    template: Template, context: EvaluationContext, variables: LocalVariables
) -> InterpolatedText:
    """Return `template` interpolated, with its literal braces and without a final line break."""
    text = template.interpolate(context, variables)
    source = text.source.replace(_LITERAL_BRACE, "{").removesuffix("\n")
    return InterpolatedText(source, text.values, text.location)


def _escape_inactive_tags(code: str, names: frozenset[str]) -> str:
    """Return `code` with a stand-in for each brace that is not within an evaluated tag."""
    segments, offset = [], 0
    for match in iter_active_tags(code, names):
        segments += [code[offset : match.start()].replace("{", _LITERAL_BRACE), match[0]]
        offset = match.end()
    return "".join(segments) + code[offset:].replace("{", _LITERAL_BRACE)


def _select_builder(
    span: MarkupSpan, location: SourceLocation, pictures: PictureFiles
) -> _NodeBuilder:
    if span.kind == "inline_maths":
        return lambda text: EmbeddedContent(Math(_interpolate_maths(text)))
    if span.kind == "code":
        return lambda text: EmbeddedContent(StyledText("code", (_interpolate_code(text),)))
    if span.kind == "picture":
        name, width_percent = parse_picture_span(span)
        if name not in pictures:
            remedy = "Write ![description](file.png) whole in the spec or one of its stories."
            raise SpecError(f"The picture '{name}' is not in the spec.", location, remedy)
        return lambda text: EmbeddedContent(
            Picture(pictures[name], " ".join(_interpolate_code(text).split()), width_percent)
        )
    language = parse_fence_info(span.argument).language
    if is_maths_span(span):
        return lambda text: EmbeddedContent(Equation((_interpolate_maths(text),)))
    return lambda text: EmbeddedContent(CodeBlock(_interpolate_code(text), language))


def _interpolate_maths(text: InterpolatedText) -> str:
    # `interpolate_tex` would strip the dollar sign of a final \$.
    source = re.sub(r"\\\$\s*$", r"\g<0>{}", text.source)
    return interpolation.interpolate_tex(InterpolatedText(source, text.values, text.location))


def _interpolate_code(text: InterpolatedText) -> str:
    return interpolation.PLACEHOLDER_PATTERN.sub(
        lambda match: _format_code_value(text.values[int(match[1])]), text.source
    )


def _format_code_value(value: Value) -> str:
    """Return `value` with ASCII signs. Raises TypeError unless it is a scalar or a list."""
    if type(value) in (int, float, TracedNumber):
        return format_number_text(to_traced_number(value))
    if isinstance(value, list):
        return ", ".join(
            f"[{_format_code_value(item)}]" if isinstance(item, list) else _format_code_value(item)
            for item in value
        )
    if isinstance(value, TexValue) and re.fullmatch(r"-?[\d.]+", value.tex):
        return value.tex
    if not isinstance(value, str | bool | None):
        raise TypeError(f"code can hold a number, a label or a list, not {describe_value(value)}")
    return format_label(value)
