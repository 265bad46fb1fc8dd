"""Read YAML and JSON answer files. Scalars keep their source text."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.columns import get_column_kind
from drillbook.common.tabular.reader import decode_text
from drillbook.grader.submissions.labels import (
    match_part_label,
    parse_part_name,
    parse_problem_number,
)
from drillbook.grader.submissions.readers.lines import read_lines
from drillbook.grader.submissions.response_builder import (
    ID_FIELDS,
    METADATA_FIELDS,
    ResponseBuilder,
)

MAX_NESTING_DEPTH = 20


@dataclass(frozen=True, slots=True)
class KeyValuePairs:
    """A mapping that keeps duplicate keys."""

    items: tuple[tuple[str, RecordNode], ...]


type RecordNode = str | KeyValuePairs | list[RecordNode]


def read_yaml(data: bytes, file_name: str) -> list[ResponseBuilder]:
    """Return the responses in the YAML file `data`.

    Text that is not a mapping, such as `1a: P(x): 0.5` or `1a:0.5`, is read as plain lines.
    """
    text = decode_text(data, file_name)
    try:
        builders = list(_iter_builders(_load_yaml(text, file_name), file_name))
    except yaml.YAMLError:
        builders = []
    return builders or read_lines(text, file_name)


def read_json(data: bytes, file_name: str) -> list[ResponseBuilder]:
    """Return the responses in the JSON file `data`."""
    text = decode_text(data, file_name)
    try:
        loaded = json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
        )
        tree = _convert_json(loaded, file_name, 0)
    except RecursionError:
        raise _build_depth_error(file_name) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"This is not valid JSON: {error.msg.lower()}.",
            SourceLocation(file_name, error.lineno),
            'Write it as {"1a": "3/5", "1b": "yes"}.',
        ) from None
    return list(_iter_builders(tree, file_name))


def _build_depth_error(file_name: str) -> InputError:
    return InputError(
        f"The file is nested over {MAX_NESTING_DEPTH} levels deep.", SourceLocation(file_name)
    )


def _convert_json(value: object, file_name: str, depth: int) -> RecordNode:
    if depth > MAX_NESTING_DEPTH:
        raise _build_depth_error(file_name)
    if isinstance(value, tuple):
        return KeyValuePairs(
            tuple((key, _convert_json(item, file_name, depth + 1)) for key, item in value)
        )
    if isinstance(value, list):
        return [_convert_json(item, file_name, depth + 1) for item in value]
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _load_yaml(text: str, file_name: str) -> RecordNode:
    """Build the tree from parser events, so no scalar is converted and no alias is expanded."""
    stack: list[list[RecordNode]] = [[]]
    for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            raise InputError(
                "YAML's anchors, aliases and tags (&, * and !) are not accepted.",
                SourceLocation(file_name, event.start_mark.line + 1 if event.start_mark else None),
                "Write each answer out, in quotes if it starts with one of these signs.",
            )
        if isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("~", "null")
            stack[-1].append("" if is_null else event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append([])
            if len(stack) > MAX_NESTING_DEPTH:
                raise _build_depth_error(file_name)
        elif isinstance(event, yaml.CollectionEndEvent):
            items = stack.pop()
            pairs = zip(map(_format_node, items[::2]), items[1::2], strict=True)
            is_mapping = isinstance(event, yaml.MappingEndEvent)
            stack[-1].append(KeyValuePairs(tuple(pairs)) if is_mapping else items)
    return stack[0]


def _format_node(node: RecordNode) -> str:
    """Return `node` as the text of one answer, with a collection in flow style."""
    if isinstance(node, str):
        return node
    if isinstance(node, list):
        return f"[{', '.join(map(_format_node, node))}]" if node else ""
    items = (f"{key}: {_format_node(value)}" if value else key for key, value in node.items)
    return f"{{{', '.join(items)}}}"


def _iter_builders(
    node: RecordNode, file_name: str, student_id: str = ""
) -> Iterator[ResponseBuilder]:
    """Yield the responses in `node`: a record, a list of records or a map of ids to records."""
    if isinstance(node, str):
        return
    if isinstance(node, list) and not all(map(_is_fragment, node)):
        for record in _group_records(node):
            yield from _iter_builders(record, file_name)
        return
    builder = ResponseBuilder(SourceLocation(file_name))
    _add_node(builder, node)
    if builder.texts_by_part or builder.texts_by_problem:
        if not builder.ids:
            builder.add_field("id", student_id)
        yield builder
    elif isinstance(node, KeyValuePairs):
        for key, value in node.items:
            yield from _iter_builders(value, file_name, key)


def _group_records(items: list[RecordNode]) -> Iterator[RecordNode]:
    """Yield the records in `items`, merging single-answer records by student."""
    by_student: dict[tuple[str | None, ...], list[RecordNode]] = {}
    for item in items:
        fields = _index_by_column_kind(item) if isinstance(item, KeyValuePairs) else {}
        if {"part", "answer"} <= fields.keys():
            by_student.setdefault(tuple(map(fields.get, ID_FIELDS)), []).append(item)
        else:
            yield item
    yield from (KeyValuePairs((("answers", rows),)) for rows in by_student.values())


def _index_by_column_kind(node: KeyValuePairs) -> dict[str | None, str]:
    return {get_column_kind(key): _format_node(value) for key, value in node.items}


def _is_fragment(node: RecordNode) -> bool:
    """Return whether the list item `node` is part of a record: `- 1a: 3` or a part and answer."""
    if not isinstance(node, KeyValuePairs):
        return False
    kinds = {get_column_kind(key) for key, _ in node.items}
    if len(node.items) == 1:
        return isinstance(node.items[0][1], str)
    return {"part", "answer"} <= kinds and kinds.isdisjoint(ID_FIELDS)


def _add_node(builder: ResponseBuilder, node: RecordNode) -> None:
    if isinstance(node, str):
        builder.add_note(node)
    elif isinstance(node, list):
        for item in node:
            _add_node(builder, item)
    else:
        by_kind = _index_by_column_kind(node)
        if "answer" in by_kind:
            _add_entry(builder, by_kind.get("part") or "unlabelled", by_kind["answer"])
        for key, value in node.items:
            _add_entry(builder, key.strip(), value)


def _add_entry(builder: ResponseBuilder, key: str, value: RecordNode) -> None:
    kind, number = get_column_kind(key), parse_problem_number(key)
    if label_match := match_part_label(key):
        builder.add_answer(label_match.label, _format_node(value))
    elif number and isinstance(value, KeyValuePairs):
        for letter, answer in value.items:
            if part := parse_part_name(letter) or parse_part_name(number + letter):
                builder.add_answer(part, _format_node(answer))
            else:
                builder.add_note(f"{letter}: {_format_node(answer)}")
    elif number:
        builder.add_problem_text(number, _format_node(value))
    elif kind in METADATA_FIELDS and isinstance(value, str):
        builder.add_field(kind, value)
    elif kind in METADATA_FIELDS or key.casefold() in (
        "answers",
        "responses",
        "parts",
        "solutions",
    ):
        _add_node(builder, value)
    elif kind not in ("part", "answer"):
        builder.add_note(f"{key}: {_format_node(value)}")
