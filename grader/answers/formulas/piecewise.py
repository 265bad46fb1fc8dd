"""Rewriting of cases and indicator functions as products with the unit step."""

import re

from drillbook.grader.answers import lists
from drillbook.grader.answers.errors import build_unreadable_error

MAX_CASE_COUNT = 4
_CASES = re.compile(r"\\begin\s*\{d?cases\}(.*?)\\end\s*\{d?cases\}", re.DOTALL)
_RELATION = re.compile(r"(<=|>=|!=|==|[<>≤≥≠=])")
_INEQUALITY = re.compile("[<>≤≥]")
_INDICATOR_NAME = re.compile(r"(?:(?<![\w.])1_|(?<![A-Za-z])(?:I|[Ii]nd(?:icator)?)_?) ?$")
_KEYWORD = re.compile(r",? ?\b(?:if|for|when)\b:? ?")
_OTHERWISE = re.compile(r",? ?\b(?:otherwise|else(?:where)?|o/w|o\.w)\b[.:,]? ?")
_CASE_BREAK = re.compile(
    r"[,;\n] ?(?:and )?(?! ?(?:if|for|when|otherwise$|else(?:where)?$)\b)| and |(?<![,;]) (?=else )"
)
_LEADING_CONDITION = re.compile(
    r"^((?:[^=]*= ?)?)if (.+?)(?:,? then |[:,] )(.+?)(?=[,;\n]| else |$)"
)
# In `1, x > 0; 0, x ≤ 0` a comma stands for "if".
_BARE_CONDITION = re.compile(r", ?(?=\w+ ?[<>≤≥]=? ?[-\w.]+ ?;)")
_EQUALS = re.compile("(?<![<>!=])=(?!=)")
_TEMPLATES = {
    (">",): "step({})",
    ("<",): "step(-({}))",
    (">=", "≥"): "(1-step(-({})))",
    ("<=", "≤"): "(1-step({}))",
    ("!=", "≠"): "abs(sign({}))",
    ("==", "="): "(1-abs(sign({})))",
}
_TEMPLATES_BY_RELATION = {name: form for names, form in _TEMPLATES.items() for name in names}


def flatten_cases_environment(text: str) -> str:
    """Return LaTeX `text` with a `cases` environment written as `a if c; b otherwise`."""

    def flatten_row(row: str) -> str:
        value, _, condition = row.partition("&")
        has_keyword = re.search(r"\b(?:if|for|when|otherwise|else)\b", condition)
        return f"{value.strip().rstrip(',')} {'' if has_keyword else 'if '}{condition}"

    return _CASES.sub(
        lambda match: "; ".join(flatten_row(x) for x in match[1].split("\\\\") if x.strip()), text
    )


def rewrite_cases(text: str) -> list[str]:
    """Return the texts that `text` may mean, with no conditions in them.

    There are two if a lone condition may be a remark or may make the formula zero elsewhere.
    """
    if not _RELATION.search(text):
        return [text]
    text = _BARE_CONDITION.sub(" if ", text)
    text = re.sub(r"(?:,| \((?=[^()]*\)$))( ?\w+ ?[<>≤≥≠]=? ?[-\w.]+)\)?$", r" if \1", text)
    text = _LEADING_CONDITION.sub(r"\1\3 if \2", text)
    keyword = _KEYWORD.search(text)
    if not keyword or not keyword.start() or not _RELATION.search(text, keyword.end()):
        return [_rewrite_indicators(text)]
    start = max((m.end() for m in _EQUALS.finditer(text, 0, keyword.start())), default=0)
    label, body = text[:start], text[start:].strip()
    if body.startswith("{") and body.count("{") > body.count("}"):
        body = body[1:]
    cases = lists.split_outside_brackets(lists.remove_brackets(body), _CASE_BREAK)
    if len(cases) > MAX_CASE_COUNT:
        raise build_unreadable_error(f"This has over {MAX_CASE_COUNT} cases.")
    result = "0"
    for index, case in reversed(list(enumerate(cases))):
        value, *conditions = _KEYWORD.split(case)
        if index == len(cases) - 1 and not conditions and _OTHERWISE.search(case):
            result = _OTHERWISE.sub("", case)
            continue
        if len(conditions) != 1:
            raise build_unreadable_error("Write cases as: 1 if x > 0, 0 otherwise.")
        value, indicator = _OTHERWISE.sub("", value), _format_indicator(conditions[0])
        result = f"({value})*{indicator}" + (f"+({result})*(1-{indicator})" * (result != "0"))
    if len(cases) > 1:
        return [label + result]
    # In `2x for x = 1` the condition gives a value to substitute.
    return [label + value, label + result] if re.search("[<>≤≥≠!]", conditions[0]) else [text]


def _format_indicator(condition: str) -> str:
    pieces = _RELATION.split(lists.remove_brackets(condition))
    if len(pieces) not in (3, 5):
        raise build_unreadable_error("A condition must compare two formulas, as x > 0 does.")
    return "*".join(
        _TEMPLATES_BY_RELATION[relation].format(f"({left})-({right})")
        for left, relation, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False)
    )


def _rewrite_indicators(text: str) -> str:
    """Rewrite each pair of brackets that directly holds an inequality, as in `1[x > 0]`."""
    for _ in range(MAX_CASE_COUNT):
        if not (relation := _INEQUALITY.search(text)):
            break
        depths = lists.compute_depths(text)
        depth, start, end = depths[relation.start()], relation.start(), relation.start()
        if not depth:
            break
        while depths[start] != depth or text[start] not in lists.OPENING_BRACKETS:
            start -= 1
        while depths[end] != depth or text[end] not in lists.CLOSING_BRACKETS:
            end += 1
        head, content = text[:start], text[start + 1 : end]
        condition, *values = lists.split_outside_brackets(content, re.compile(","))
        formula = _format_indicator(condition)
        if head.endswith("where") and len(values) == 2:
            head = head.removesuffix("where")
            formula = f"({values[0]})*{formula}+({values[1]})*(1-{formula})"
        elif values:
            break
        text = f"{_INDICATOR_NAME.sub('', head)}({formula}){text[end + 1 :]}"
    return text
