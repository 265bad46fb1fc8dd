"""Convert LaTeX to plain arithmetic. Braces are kept and parsed as brackets."""

import re

from drillbook.grader.answers.errors import (
    MAX_NESTING_DEPTH,
    build_too_large_error,
    build_unreadable_error,
)

_COMMAND = re.compile(r"\\(?:(?:begin|end) ?\{[a-z*]+\}|([a-zA-Z]+|[^0-9]))", re.DOTALL)
_SINGLE_ARGUMENT = re.compile(r"\\[a-zA-Z]+|[^{}]")
_ROOT_INDEX = re.compile(r"\[([0-9]+)\]")
_SYMBOLS = {
    "": "left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr displaystyle textstyle "
    "rm bf it ! ( ) [ ]",
    " ": ", ; : > quad qquad space thinspace enspace",
    "*": "times cdot ast * cdotp",
    "÷": "div",
    "≈": "approx simeq sim cong doteq approxeq thickapprox propto",
    "→": "to rightarrow Rightarrow implies longrightarrow Longrightarrow therefore",
    "...": "ldots dots cdots",
    "|": "mid vert lvert rvert",
    "±": "pm mp",
    "<": "le leq lt ll",
    ">": "ge geq gt gg",
    "≠": "ne neq",
    "%": "% percent",
    "\n": "\\ newline",
}
_REPLACEMENTS = {name: text for text, names in _SYMBOLS.items() for name in names.split()}
_COMMANDS_BY_TEMPLATE = {
    "{{{{{}}}/{{{}}}}}": "frac dfrac tfrac cfrac sfrac nicefrac",
    " binom({}, {})": "binom dbinom tbinom",
    "{}": "boxed fbox mathbf mathit mathsf mathtt mathrm bm boldsymbol underline num ensuremath "
    "textbf textit texttt emph mathcal mathbb",
    " {} ": "text textrm textnormal mbox operatorname",
    "‾{}‾": "overline bar dot",
}
_TEMPLATES = {name: form for form, names in _COMMANDS_BY_TEMPLATE.items() for name in names.split()}
_INFIX = re.compile(r"\{([^{}]*)\\(over|choose)(?![a-z])([^{}]*)\}")


def convert_latex(text: str) -> str:
    """Return `text` with each LaTeX command replaced by its plain-text equivalent."""
    text = text.replace("{,}", ",").replace("{.}", ".")
    if "\\" not in text:
        return text
    text = re.sub(r"(?<=[\w}])~", " ", text).replace("&", "")
    text = _INFIX.sub(
        lambda match: rf"\{'frac' if match[2] == 'over' else 'binom'}{{{match[1]}}}{{{match[3]}}}",
        text,
    )
    return _rewrite_commands(text, 0)


def _rewrite_commands(text: str, depth: int) -> str:
    if depth > MAX_NESTING_DEPTH:
        raise build_too_large_error("This is nested too deeply")
    fragments, offset = [], 0
    while command := _COMMAND.search(text, offset):
        fragments.append(text[offset : command.start()])
        name, offset = command[1] or "", command.end()
        template = _TEMPLATES.get(name)
        if name == "sqrt" and (root_index := _ROOT_INDEX.match(text, offset)):
            template, offset = f"{{{{{{{{{{}}}}}}^{{{{1/{root_index[1]}}}}}}}}}", root_index.end()
        if template is None:
            # Any other command is a word: \log and \pi to the grammar, \alpha in a label.
            fragments.append(_REPLACEMENTS.get(name, f" {name}" if name.isalpha() else name))
            continue
        arguments = []
        for _ in range(template.count("{}")):
            argument, offset = _parse_argument(text, offset)
            arguments.append(_rewrite_commands(argument, depth + 1))
        fragments.append(template.format(*arguments))
    return "".join(fragments) + text[offset:]


def _parse_argument(text: str, start: int) -> tuple[str, int]:
    """Return the argument at `start`, a group or a single token, and its end offset."""
    while text.startswith(" ", start):
        start += 1
    if single_token := _SINGLE_ARGUMENT.match(text, start):
        return single_token[0], single_token.end()
    depth = 0
    for offset in range(start, len(text)):
        depth += (text[offset] == "{") - (text[offset] == "}")
        if depth == 0:
            return text[start + 1 : offset], offset + 1
    raise build_unreadable_error("A LaTeX command here lacks an argument or a closing brace.")
