"""Removal of the prose around a formula, an array or a sequence, where it changes no value."""

import re

from drillbook.grader.answers.annotations import is_remark

_REASON_WORDS = (
    r"since|because|using|via|assuming|after [a-z]+ing|note(?: that)?"
    r"|as (?:the|it|we)|from (?:the|part|above)"
    r"|by (?:the|[a-z]+'s?|[a-z]+ rule|bayes|symmetry|definition|linearity|independence)"
)
_REASON = re.compile(
    rf"(?<=[^-+*/=^(,:\s])(?:[,;.]? (?:- )?|\n| ?\()(?:{_REASON_WORDS})\b", re.IGNORECASE
)
# A reason that is followed by one of these may introduce the answer.
_CONCLUSION = re.compile(
    r"\b(?:or|so|therefore|hence|thus|gives?|get)\b|→|[:,] [^()]*$", re.IGNORECASE
)
_TRAILING_PROSE = re.compile(
    r"(?<=[^-+*/=^(,:\s])(?: [(\[](?P<bracketed>[^()]{3,120})[)\]]"
    r"| +[#%] ?(?P<comment>[^\n]{3,120})"
    r"|(?:[,;.] | - |\n| (?=(?:is|which|where|with|for|in|as|up) ))"
    r"(?P<clause>[^\n,;=()]{3,120}))$"
)
_FILLER = re.compile(
    r",? \(?i (?:think|guess|believe)\)?$| [:;]-?\)$|(?<=[)\]]) \([0-9]x[0-9]\)$", re.IGNORECASE
)
# Without one of these words, a phrase may name a factor, as in `2 (prediction error)`.
_PROSE_WORD = re.compile(
    r"\b(?:the|of|is|are|it|its|in|for|with|to|all|each|per|rule|simplified|factored|expanded"
    r"|approx(?:imately)?|rounded|exact(?:ly)?|mle|map|gradient|derivative|normali[sz]ed|unit"
    r"|eigenvector|vector|matrix|column|row|path|viterbi|final|answer|total|natural|sigmoid"
    r"|formula|estimate|update|loss|function|distribution|symmetric|likely|bits|nats|smoothing|same|like"
    r"|unnormali[sz]ed|equivalent|standard|usual|closed|form|law|theorem|values|order)\b"
)
_OPERATOR_WORD = re.compile(
    r"\b(?:times|plus|minus|negative|opposite|half|transposed?|revers\w+|backwards?|summed|sum"
    r"|product|base|log|root|otherwise|else|if|not|maybe|perhaps|added|subtracted)\b"
)
_UNIT = re.compile(
    r"(?<=[^-+*/=^(\s]) (?:(?:trainable|learnable|total) )?(?:bits|nats|param(?:eter)?s|weights"
    r"|operations|ops|flops|multiplications|comparisons|units|neurons|pixels|steps)"
    r"(?: in total| total)?$",
    re.IGNORECASE,
)
_LEADING_WORDS = re.compile(
    rf"(?:(?:{_REASON_WORDS}|after|differentiating|simplifying|expanding|taking)\b[a-z' -]*, "
    r"|(?:so|thus|hence|therefore|then|i think|i got|i get|it'?s|that'?s|the|my|final|answer|ans"
    r"|result|just|simply|about|approx(?:imately)?|roughly|return"
    r"|e\.g\.?|pretty sure)[,.]? (?![-=:] )|→ ?"
    r"|(?:gradient|derivative|eigenvector|direction|vector|matrix|hessian|jacobian|weights|rows"
    r"|output|loss|margin|estimate) (?![-=:≈→~] |[a-z]{2,}\b|w\.r|[a-z]\w? ?[=:]))+",
    re.IGNORECASE,
)
_MAX_REMARK_COUNT = 3


def remove_remarks(text: str) -> str:
    """Return normalised `text` without leading filler words, and trailing reasons and units."""
    if prefix := _LEADING_WORDS.match(text):
        text = text[prefix.end() :]
    reason = _REASON.search(text)
    if reason and not _CONCLUSION.search(text, reason.end()):
        end = reason.start()
        # The reason may be inside a bracketed remark.
        if remark := re.search(r" \([a-z ]+$", text[:end]):
            end = remark.start() if _is_prose(remark[0][2:]) else end
        text = text[:end]
    for _ in range(_MAX_REMARK_COUNT):
        text = _UNIT.sub("", _FILLER.sub("", text.rstrip(" ;,").removesuffix(".").rstrip()))
        prose = _TRAILING_PROSE.search(text, max(0, len(text) - 125))
        if not prose or not _is_prose(prose[prose.lastgroup or 0]):
            break
        text = text[: prose.start()]
    return text


def _is_prose(text: str) -> bool:
    lowered = re.sub(r"\bup to (?=[a-z])", "to ", text.casefold())
    lowered = re.sub(r"\badd-(?:one|1|k)\b", "", lowered)
    if re.search(r"[=/|\[\]{}]|[a-z]: ", lowered) or _OPERATOR_WORD.search(lowered):
        return False
    words = re.sub(r"\b(?:sigmoid|eta|lambda|alpha|gamma|beta|theta)\b|[^\x00-\x7f]", "", lowered)
    return bool(_PROSE_WORD.search(lowered)) and is_remark(words)
