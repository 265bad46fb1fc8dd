"""Detection of markup that would be printed as typed, or with its layout lost.

Each pattern needs more evidence than Markdown does, so that "# of errors", "> 50K", "a[i](x)" and
"<s>" stay ordinary prose.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from drillbook.generator.formula.markup_spans import MarkupSpan


class MarkupFinding(NamedTuple):
    """Unsupported markup at `offset` in a text."""

    offset: int
    problem: str
    remedy: str


# Stands in for each character of code, maths and tags.
_MASK = "\x00"
_LITERAL_REMEDY = "To show it as typed, put it in `backticks`."
_HTML_ELEMENTS = (
    "a|b|i|u|em|strong|code|pre|tt|kbd|sub|sup|p|div|span|center|font|small|big|ul|ol|li|table"
    "|tr|td|th|h[1-6]|blockquote|figure|svg|math|details|mark|del|iframe|video|audio"
)
_MATHS_COMMANDS = (
    "[dt]?frac|sqrt|sum|prod|int|log|ln|exp|hat|bar|vec|times|cdot|leq?|geq?|neq|approx|infty|mid"
    "|partial|nabla|math[a-z]+|text|left|right|alpha|beta|[gG]amma|[dD]elta|(?:var)?epsilon|eta"
    "|[tT]heta|kappa|[lL]ambda|mu|pi|rho|[sS]igma|tau|phi|chi|psi|[oO]mega"
)
_TEXT_COMMANDS = (
    r"(?:text(?:bf|it|tt|sc)|emph|underline|(?:sub)*section\*?|href|url|cite|ref|footnote|input"
    r"|[hv]space|begin|end)\{[^{}\n]*\}?|(?:item|verb|lstinline|newline|newpage|noindent)\b"
)
_LIST_MARKER = r"(?:[-*+]|\d+[.)]) "
_PICTURE_REMEDY = "Write ![description](file.png)."
_FENCE_REMEDY = "Put a line of ``` before and after the code."
_RULES = tuple(
    (re.compile(pattern, re.MULTILINE), description, remedy)
    for pattern, description, remedy in (
        (
            r"^ *(?:def|class|for|while|if) .*:\n {2,}+" rf"(?!{_LIST_MARKER}).*[=(]|^ *>>> \S",
            "Code outside a fence",
            _FENCE_REMEDY,
        ),
        (
            rf"(?:\A|(?<=\n\n))(?= {{4}}.*(?:\w\(| = ))(?: {{4,}}+(?!{_LIST_MARKER})"
            rf"[^\n|{_MASK}]*[^\s.,?|{_MASK}](?:\n|\Z)){{2,}}+(?=\n|\Z)",
            "An indented code block",
            _FENCE_REMEDY,
        ),
        (
            r"^ *(?:#{2,6} +\w|# +[A-Z\d](?!.*[=:|])).*",
            "A heading",
            r"Use **bold** text, or write \# for the sign.",
        ),
        (r"^ *(?:-{3,}|={3,}|\*{3,}|_{3}) *$", "A rule or an underlined heading", "Remove it."),
        (
            r"^ *> +[\"“*]*[A-Za-z]+[,.:*]* +\S.*",
            "A block quotation",
            r"Use quotation marks or *emphasis*, or write \> for the sign.",
        ),
        (r"!\[[^]\n]{0,500}\](?:\[|\(| \(\S+\.\w+\))", "This form of picture", _PICTURE_REMEDY),
        (r"!\[\[|<img\b[^<>]*\bsrc\b|\\includegraphics\b", "This form of picture", _PICTURE_REMEDY),
        (
            r"\[[^][\n]+\]\((?:(?:https?|ftp|mailto):[^\s()]+|www\.[^\s()]+"
            r"|[\w./-]+\.(?:png|jpe?g|svg|gif|pdf|html?|md|csv|txt|py|ipynb))(?: \"[^\"]*\")?\)"
            r"|^ *\[[^][\n]+\]: +https?:\S+",
            "A link",
            "Write the address as plain text. A picture starts with !.",
        ),
        (r"^ *\[\^\w+\]: ", "A footnote", "Put its text in brackets in the sentence."),
        (r"(?<!~)~~(?=\w)[^~\n]+(?<=\S)~~(?!~)", "Strikethrough", _LITERAL_REMEDY),
        (
            rf"(?i)<({_HTML_ELEMENTS})(?: +[\w-]+=[^<>]*)?>(?=(?s:.){{0,2000}}?</\1>)"
            r"|<(?:br|hr) ?/?>|<!--(?=(?s:.){0,2000}?-->)"
            r"|&(?:nbsp|[mn]dash|times|minus|le|ge|ne|alpha|beta|theta|lambda|mu|sigma);",
            "HTML",
            f"Use Markdown, $maths$ or the character itself. {_LITERAL_REMEDY}",
        ),
        (
            r"\\[(\[](?=.{0,200}?(?:[=^_]|\\[A-Za-z]))(?!.{0,200}?\\[)\]])",
            "Maths with no closing delimiter",
            r"End \( with \), and \[ with \].",
        ),
        (
            rf"\\(?:{_TEXT_COMMANDS})",
            "LaTeX outside maths",
            rf"Use Markdown for text and ``` for code, and put maths in \[ \]. {_LITERAL_REMEDY}",
        ),
        (
            rf"(?<![A-Za-z:])\\(?:{_MATHS_COMMANDS})(?![A-Za-z\\])",
            "LaTeX outside maths",
            rf"Put it in \( \), or in $…$ with no space inside either sign. {_LITERAL_REMEDY}",
        ),
    )
)


def find_unsupported_markup(text: str, spans: Sequence[MarkupSpan]) -> MarkupFinding | None:
    """Return the first unsupported markup in `text` that is outside its `spans`, or None."""
    segments, offset = [], 0
    for span in spans:
        segments += [text[offset : span.start], _MASK * (span.end - span.start)]
        offset = span.end
    masked_text = "".join(segments) + text[offset:]
    findings = []
    for pattern, description, remedy in _RULES:
        if match := pattern.search(masked_text):
            excerpt = text[match.start() : match.end()].strip().partition("\n")[0][:50]
            problem = f"{description} is not supported: '{excerpt}'."
            findings.append(MarkupFinding(match.start(), problem, remedy))
    return min(findings, key=lambda finding: finding.offset, default=None)
