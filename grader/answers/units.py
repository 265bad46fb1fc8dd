"""Remove unit symbols from an answer, and convert mixed numbers to fractions."""

import re

_END = r"(?= ?(?:$|[=≈,;)\n]|\.(?! ?\w)| \())"
_POWER = r"(?:\^[{(]?-?[123][})]?)?"
# Letter case matters: W is watts, and w a weight. Alone, k, m, M and B may scale the number.
_SYMBOL = (
    r"(?:[kMGTmμ]?(?:W|Wh|Hz|J|Pa)|[kMGT]i?[Bb]|[kmμ](?:V|A|N|g)|[kcdmμn]m|[mμn]s|[mdc][lL]|dB"
    r"|hr|ft|lb|oz|mi|yr|Ω|° ?[CF])"
)
_LETTER = r"[mgshlLWJVNAKB]"
_DENOMINATOR = rf"(?:{_SYMBOL}|{_LETTER}|sec|min|day){_POWER}"
_UNIT = re.compile(
    rf"(?<=[0-9}}])(?: ?(?:{_SYMBOL}|[mgWJN]){_POWER} ?/ ?{_DENOMINATOR}"
    rf"| ?{_SYMBOL}{_POWER}| m\^[{{(]?[23][}})]?| m ?s\^[{{(]?-[12][}})]?| [gshLWJ]| mins?){_END}"
)
# After an integer, these are as likely to be variables, as in 2 N.
_UNIT_AFTER_DECIMAL = re.compile(rf"([.,][0-9]+)(?: [VNA]|[gsWJ]){_END}")
# A numerator of three digits could continue a number grouped by spaces, as in 1 250/2000.
_MIXED_NUMBER = re.compile(
    r"(^|[=≈~] ?|\b(?:is|about) )(-?)([1-9][0-9]{0,5}) (?:and )?([1-9][0-9]?)/([0-9]{1,4})"
    r"(?= ?(?:$|[=≈]|\.$)| [^\W\d]{3,}$)"
)


def strip_unit_symbols(text: str) -> str:
    """Return `text`, normalized but in its original case, without units such as m/s and W."""
    return _UNIT_AFTER_DECIMAL.sub(r"\1", _UNIT.sub("", text))


def convert_mixed_numbers(text: str) -> str:
    """Return `text` with each mixed number that stands alone, as `1 1/2`, as one fraction."""
    return _MIXED_NUMBER.sub(_format_improper_fraction, text)


def _format_improper_fraction(match: re.Match[str]) -> str:
    whole, numerator, denominator = map(int, match.group(3, 4, 5))
    if numerator >= denominator:
        return match[0]
    return f"{match[1]}{match[2]}{whole * denominator + numerator}/{denominator}"
