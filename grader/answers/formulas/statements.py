"""Division of a normalised answer into statements, and of a statement into its equal members."""

import re
from dataclasses import dataclass

from drillbook.grader.answers import lists
from drillbook.grader.answers.errors import (
    build_ambiguity_error,
    build_hedge_error,
    build_too_large_error,
    build_unreadable_error,
)

MAX_CHAIN_LENGTH = 8
_MAX_CHAIN_CHARACTERS = 600
_HEDGE = re.compile(r"\b(?:maybe|perhaps|either)\b|(?<![(|])\bnot\b|[?±]", re.IGNORECASE)
_INEQUALITY = re.compile(r"[<>≤≥≠]| !=")
_EQUALS = re.compile(r":?==?|≈")
_CONTINUATION = re.compile(r"(?<=[-+*/=(]) ?\n ?| ?\n ?(?=[=≈)])")
_RESTATEMENT = re.compile(
    r",? (?:(?:which )?(?:simplifies|reduces) to"
    r"|which (?:is|equals)(?: equal to| just)?|i\.e\.?,?) "
)
_ASSIGNMENT = re.compile(r"^([^\W\d][\w ]{0,20}(?:\([\w, ]*\))?) ?(?:<-|([-+])=)(.+)")
_LEAD_IN = re.compile(
    r"(?:\b(?:is|are|equals|gives?|giving|get|got|obtain|have|it'?s|yields"
    r"|becomes|so|thus|hence|therefore"
    r"|(?:will|would|should|must) be)\b(?: (?:equal to|given by|just|simply|us|then)\b)?[:,]?"
    r"|:(?!=)) ?",
    re.IGNORECASE,
)
_ARROW = re.compile(r"-+>|=+>|→")
_STATEMENT_BREAK = re.compile(r"[;\n]|\. (?=[^\W\d])|, (?=[^=,]{1,20}=)")
_DEFINITIONS = re.compile(r",? ?\(?\b(?:where|with) (?!respect)(?=[^=]{1,30}=)")
_LAST_DEFINITION = re.compile(r", ([^\W\d]\w{0,9}) ?=[^=]*$")
_DEFINITION_BREAK = re.compile(r",? and |[,;]")
_CONDITION = re.compile(r"\b(?:where|with|and|if|for|when|at)\b")


@dataclass(frozen=True, slots=True)
class Statements:
    """The `final` statement of an answer, the `working` before it, and its `where` clauses."""

    final: str
    working: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()


def split_statements(text: str) -> Statements:
    """Return the statements of `text`, or raise `UnreadableAnswer` if none is clearly final."""
    if hedge_match := _HEDGE.search(text):
        raise build_hedge_error(f"'{hedge_match[0]}' makes this more than one answer.")
    text = _RESTATEMENT.sub(" = ", _CONTINUATION.sub(" ", text))
    text = _ASSIGNMENT.sub(lambda m: f"{m[1]}={f'{m[1]}{m[2]}({m[3]})' if m[2] else m[3]}", text)
    # In `n p q, q = 1 - p` the last statement defines a name that the one before it uses.
    if (last := _LAST_DEFINITION.search(text)) and last[1] in text[: last.start()].rpartition("=")[
        2
    ]:
        text = f"{text[: last.start()]} where {text[last.start(1) :]}"
    definitions: list[str] = []
    if (clause := _DEFINITIONS.search(text)) and clause.start():
        tail = text[clause.end() :].removesuffix(")" * ("(" in clause[0]))
        text, definitions = (
            text[: clause.start()],
            lists.split_outside_brackets(tail, _DEFINITION_BREAK),
        )
    if not any(pattern.search(text) for pattern in (_LEAD_IN, _ARROW, _STATEMENT_BREAK)):
        return Statements(text, (), tuple(definitions))
    *working, final = lists.split_outside_brackets(text, _LEAD_IN)
    *steps, final = lists.split_outside_brackets(final, _ARROW)
    # An arrow before a bare formula may be a limit, so it must hold as an equality.
    if steps and "=" not in final:
        final = f"{steps.pop()} = {final}"
    *lines, final = [x for x in lists.split_outside_brackets(final, _STATEMENT_BREAK) if x] or [""]
    if lines and not all("=" in line for line in (lines[-1], final)):
        raise build_ambiguity_error(
            "This has several lines. Give one formula, or join the lines with =."
        )
    while lines and lines[-1].partition("=")[0].strip() == final.partition("=")[0].strip():
        final = f"{lines.pop()} = {final.partition('=')[2]}"
    earlier = [
        statement.strip(" ,.")
        for piece in (*working, *steps, *lines)
        for statement in lists.split_outside_brackets(piece, _STATEMENT_BREAK)
    ]
    return Statements(final, tuple(filter(None, earlier)), tuple(definitions))


def split_chain(text: str) -> list[str]:
    """Return the members of a chain of equalities, or raise `UnreadableAnswer`."""
    members = [member.strip() for member in _EQUALS.split(text)]
    # P(y=1|x) = p has an equals sign inside its label.
    while len(members) > 1 and len(re.findall(r"[(\[{]", members[0])) > len(
        re.findall(r"[)\]}]", members[0])
    ):
        members[:2] = [f"{members[0]},{members[1]}"]
    if _INEQUALITY.search(text):
        raise build_unreadable_error("This is an inequality. Give a formula.")
    if len(members) > MAX_CHAIN_LENGTH or (len(members) > 2 and len(text) > _MAX_CHAIN_CHARACTERS):
        raise build_too_large_error("This chain of equalities is too long")
    for index, member in enumerate(members[:-1]):
        # A label may have words, as "gradient with respect to w" does, but not after a formula.
        is_phrase = index == 0 and re.fullmatch(r"[A-Za-z]{4,} [\w .]*", member)
        if re.search(r"[,;][^(){}\[\]]*$", member) or (_CONDITION.search(member) and not is_phrase):
            raise build_ambiguity_error(
                "This has several statements. Give one formula, with no conditions."
            )
    return members
