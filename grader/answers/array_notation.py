"""Rewriting of the other notations for a vector or a matrix as bracketed lists."""

import re
from collections.abc import Iterable, Sequence
from itertools import batched

from drillbook.grader.answers import lists
from drillbook.grader.answers.errors import build_ambiguity_error, build_hedge_error
from drillbook.grader.answers.normalize import normalize_text
from drillbook.grader.answers.remarks import remove_remarks

EMPTY_ENTRY = "∅"
_MAX_DIAGONAL_LENGTH = 20
_ENVIRONMENT = re.compile(
    r"\\begin\s*\{(?:[pbB]?matrix\*?|smallmatrix|array\}\s*\{[lcr| ]*)\}(.*?)"
    r"\\end\s*\{[a-zB]+\*?\}|\\[pb]?matrix ?\{((?:[^{}]|\{[^{}]*\})*)\}",
    re.DOTALL,
)
_LATEX_ROW_BREAK = re.compile(r"\\\\(?:\[[0-9.]+[a-z]{2}\])?|\\cr")
_CHARACTERS = str.maketrans("⎡⎢⎣⎛⎜⎝⎤⎥⎦⎞⎟⎠←", "[[[[[[]]]]]]=")
_ROW_NAME = re.compile(r"(?:, )?\b(?:first|second|third|1st|2nd|3rd) row\b ?(?::|=|is)? ?")
_ROW_ORDINALS = (["first", "second", "third"], ["1st", "2nd", "3rd"])
_WORD_MATRIX = re.compile(r"(?:[■⒨ⓢ█]|\\[pb]?matrix)(?=\()")
_CONSTRUCTOR = re.compile(
    r"\b(?:(?:np|numpy|torch|sympy|sp)\.)?(?:array|[Tt]ensor|[Mm]atrix|vec|col|c|(?=diag|eye))"
    r"(?= ?\(|diag|eye)|, ?(?:dtype|grad_fn|requires_grad) ?= ?(?:<\w+>|[\w.]+)"
)
_DIAGONAL = re.compile(r"\b[Dd]iag ?(?=[(\[{])")
_IDENTITY = re.compile(
    r"(?:(?:the )?identity(?: matrix)?|(?<![A-Za-z])I|eye)(?:[_({]{0,2}([0-9])[)}]?)?$"
)
_UNIT_VECTOR_TERM = re.compile(r" ?([-+]?) ?([0-9./]*) ?\*?([ijkîĵ])\u0302?")
_ENTRY_LABEL = re.compile(
    r"(?:^|[,;\n]| and |(?<=[0-9]) (?=[^\W\d]\w? ?=))\s*"
    r"([{ ]{0,3}(?:[^\W\d]|∂)(?:[\w∂/{} ]|\[[0-9]\]|\([\w=| ]*\)){0,40}?) ?[=≈] ?"
)
_LABEL_INDEX = re.compile(r"(.*?)([0-9]{1,2}|[xyz])[)}\] ]*")
_EIGENVALUE = re.compile(
    r"[ ,] ?\(?(?:for|with|when|corresponding to) (?:the )?(?:eigenvalue )?(?:λ|lambda|eigenvalue)"
    r"[_{}0-9]* ?=? ?-?[0-9.]+\)?$"
)
_ANY_MULTIPLE = r"(?:any|all|a|every)(?: non-?zero)?(?: scalar)? multiples?"
_SCALE_PHRASE = re.compile(
    rf"[ ,] ?\(?(?:or|and) {_ANY_MULTIPLE}(?: (?:of (?:it|this)|thereof))?\)?$|{_ANY_MULTIPLE} of "
    r"|\b(?:the )?span(?: of)? ?|\bproportional to "
    r"|[ ,] ?\(?(?:(?:for|where|with) )?(?:(?:any|all) )?[a-zα] ?(?:≠|!=|∈| in ) ?[0R]\)?$"
    r"|[ ,] ?for (?:any|all)(?: non-?zero)? [a-zα]$"
)
_PARAMETER = re.compile(r"(^|= ?)(?:[ackst]|α|alpha) ?[*·]? ?(?=[(\[])")
_PARAMETRIC_ENTRY = re.compile(r"(-?)([0-9.]*)\*?([ackstxyα])|0")
_SIGN_PHRASE = re.compile(
    r"(?:^|(?<=[=:] )|(?<==))(?:±|\+/?-) ?(?=[^,;]*?[(\[])"
    r"|[ ,] ?\(?up to (?:a )?(?:sign|scal(?:e|ing|ar))(?: factor| multiple)?\)?$"
    r"|[ ,] ?\(?or (?:its|the) (?:negative|negation|opposite)\)?$"
)


def normalize_array(text: str, shape: tuple[int, int], up_to: str) -> str:
    """Return `text` as bracketed lists, with no remarks.

    The expected `shape` gives the size of `I`. A phrase such as "any multiple of" is dropped if
    `up_to` already allows for it.
    """
    lists.check_length(text)
    text = _ENVIRONMENT.sub(
        lambda match: _format_rows(
            row.split("&") for row in _LATEX_ROW_BREAK.split(match[1] or match[2] or "")
        ),
        text,
    )
    text = _rewrite_word_matrix(text.replace("ᵀ", "^T").translate(_CHARACTERS))
    text = text.replace(r"\langle", "(").replace(r"\rangle", ")")
    text = re.sub(r"(?<![\w\\}\u0300-\u036f])_+(?![\w{])", EMPTY_ENTRY, text)
    text = _CONSTRUCTOR.sub("", normalize_text(text))
    text = _EIGENVALUE.sub("", re.sub(r"<(?!-[ (\[])([^<>]*)>", r"(\1)", text).replace("<-", "="))
    if up_to:
        text = _SIGN_PHRASE.sub("", text.removesuffix("."))
    if up_to == "scale":
        text = _PARAMETER.sub(r"\1", _SCALE_PHRASE.sub("", text))
        text = _remove_parameter(text)
    text = remove_remarks(re.sub(r"(?<![0-9])~", "=", text))
    # Before a colon there may be any label, such as `for λ = 2`, but no array.
    *labels, body = lists.split_outside_brackets(text, re.compile(":(?!=)"))
    if (
        len(labels) == 1
        and not lists.find_array_groups(labels[0])
        and lists.find_array_groups(body)
    ):
        text = body
    ordinals = [match[0].strip(", ").split()[0] for match in _ROW_NAME.finditer(text)]
    if len(ordinals) > 1 and any(ordinals == names[: len(ordinals)] for names in _ROW_ORDINALS):
        text = _ROW_NAME.sub(";", text).strip("; ")
    # A slash separates rows only if each side of it is a whole row.
    rows = text.rpartition("=")[2].strip(" []()").split(" / ")
    if min(shape) > 1 and [len(row.split()) for row in rows] == [shape[1]] * shape[0]:
        text = text.replace(" / ", "; ")
    if "\n" not in text:
        text = re.sub(r"(?<=[0-9]) \| (?=-?[0-9])", "; ", text)
    if re.search("±" if up_to else r"\bor\b|±", text):
        raise build_hedge_error("This offers an alternative.")
    # numpy prints 1.0 as "1.".
    text = re.sub(r"(?<=[0-9])\.(?=[\s,\]])", "", text)
    text = _rewrite_diagonal(_remove_entry_labels(text, shape), shape)
    return _rewrite_unit_vectors(re.sub(r",? and ", ", ", text), shape)


def _format_rows(rows: Iterable[Sequence[str]]) -> str:
    cells = (
        "; ".join(" ".join(cell.split()) or EMPTY_ENTRY for cell in row)
        for row in rows
        if len(row) > 1 or row[0].strip()
    )
    return "[" + ", ".join(f"[{row}]" for row in cells) + "]"


def _split_call(text: str, name: re.Match[str]) -> tuple[str, str, str]:
    """Return the text before `name`, inside the brackets that follow it, and after those."""
    rest = text[name.end() :]
    depths = lists.compute_depths(text)[name.end() :]
    end = next(
        offset
        for offset, character in enumerate(rest)
        if character in lists.CLOSING_BRACKETS and depths[offset] == depths[0]
    )
    return text[: name.start()], rest[1:end], rest[end + 1 :]


def _rewrite_word_matrix(text: str) -> str:
    """Rewrite the linear format of Word's equations, `■(1&2@3&4)`."""
    for _ in range(4):
        if not (name := _WORD_MATRIX.search(text)):
            break
        head, content, tail = _split_call(text, name)
        text = head + _format_rows(row.split("&") for row in content.split("@")) + tail
    return text


def _rewrite_diagonal(text: str, shape: tuple[int, int]) -> str:
    """Rewrite a final `diag(4, 1)` or `I`."""
    if (identity := _IDENTITY.search(text)) and shape[0] == shape[1]:
        head, entries, tail = text[: identity.start()], ["1"] * int(identity[1] or shape[0]), ""
    elif names := list(_DIAGONAL.finditer(text)):
        head, content, tail = _split_call(text, names[-1])
        entries = lists.select_splitting(
            lists.list_splittings(lists.remove_brackets(content)), lambda x: len(x) == shape[0]
        )
    else:
        return text
    if not 1 < len(entries) <= _MAX_DIAGONAL_LENGTH:
        return text
    indexes = range(len(entries))
    return (
        head
        + _format_rows([entries[i] if i == j else "0" for j in indexes] for i in indexes)
        + tail
    )


def _rewrite_unit_vectors(text: str, shape: tuple[int, int]) -> str:
    """Rewrite `4i - 6j`, which must name every axis in order."""
    label, equals, body = text.rpartition("=")
    terms = _UNIT_VECTOR_TERM.findall(body)
    axes = "".join(axis for *_, axis in terms).replace("î", "i").replace("ĵ", "j")
    if 1 not in shape or axes not in ("ij", "ijk") or _UNIT_VECTOR_TERM.sub("", body):
        return text
    if not all(sign for sign, *_ in terms[1:]):
        return text
    return f"{label}{equals}[{'; '.join(sign + (size or '1') for sign, size, _ in terms)}]"


def _remove_parameter(text: str) -> str:
    """Turn `(3t, -t)` into `(3, -1)`, if every entry but 0 has the same parameter."""
    label, equals, body = text.rpartition("=")
    entries = re.fullmatch(r" ?[(\[](.*)[)\]](?:\^T|')?", body)
    terms = (
        [_PARAMETRIC_ENTRY.fullmatch(x.strip()) for x in re.split("[,;]", entries[1])]
        if entries
        else []
    )
    matches = [term for term in terms if term]
    if len(matches) < max(2, len(terms)) or len({term[3] for term in matches} - {None}) != 1:
        return text
    return f"{label}{equals}[{'; '.join(x[1] + (x[2] or '1') if x[3] else '0' for x in matches)}]"


def _remove_entry_labels(text: str, shape: tuple[int, int]) -> str:
    """Turn `w1 = 3, w2 = 4` into `3; 4`. The labels must be in index order."""
    start = lead_in.end() if (lead_in := re.match(r"[^=:]*: ", text)) else 0
    body = lists.remove_brackets(text[start:]) if "=" in text else ""
    labels = _ENTRY_LABEL.findall(body)
    if len(labels) < 2 or not _ENTRY_LABEL.match(body):
        return text
    # In `λ = 3, v = (1, 2)` only the last statement has an array.
    *earlier, last = _ENTRY_LABEL.split(body)[2::2]
    if lists.find_array_groups(last) and not any(map(lists.find_array_groups, earlier)):
        return last
    matches = [match for label in labels if (match := _LABEL_INDEX.fullmatch(label))]
    indices = "".join(match[2] for match in matches)
    row_major = "".join(f"{i + 1}{j + 1}" for i in range(shape[0]) for j in range(shape[1]))
    is_ordered = indices in "0123456789"[: len(labels) + 1] or indices in ("xy", "xyz", row_major)
    if len(matches) < len(labels) or len({match[1] for match in matches}) > 1 or not is_ordered:
        raise build_ambiguity_error(
            "The order of these entries is not clear. Write them as [a, b, ...]."
        )
    if indices == row_major:
        return _format_rows(batched([*earlier, last], shape[1], strict=True))
    return "[" + _ENTRY_LABEL.sub(";", body).removeprefix(";") + "]"
