"""Parse a table cell as a number with an optional unit."""

import re
from decimal import Decimal
from typing import NamedTuple

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺]|(?:USD|EUR|GBP|CHF|Rs\.?)(?= ))"
_QUANTITY = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<prefix>{_CURRENCY}) ?(?P<inner_sign>-?))?"
    r"(?P<digits>[0-9]{1,3}(?:[ '’][0-9]{3}){1,5}(?:[.,][0-9]{1,20})?|[.,]?[0-9][0-9.,]{0,40})"
    r"(?P<exponent>[eE][-+]?[0-9]{1,2})?"
    rf" ?(?P<suffix>%|{_CURRENCY}|(?:°|° ?[CF]|[^\W\d_]{{1,12}}[23²³]?\.?)(?:/[^\W_]{{1,6}})?)?"
)
_POINT_DECIMAL = re.compile(r"[0-9]*\.?[0-9]+|[0-9]+\.")
_COMMA_DECIMAL = re.compile(r"[0-9]*,[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+,[0-9]+")
_COMMA_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_POINT_GROUPS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}")
_AMBIGUOUS_COMMA = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_ASCII_TABLE = str.maketrans("−－．％０１２３４５６７８９", "--.%0123456789")
_RATIO = re.compile(r"(-?[0-9]{1,6})/([1-9][0-9]{0,5})")


class Quantity(NamedTuple):
    """A `number` and its `unit`. `comma` is what a comma in the text marks, if there is one."""

    number: int | float
    unit: str = ""
    comma: str = ""  # "decimals", "thousands" or "ambiguous", which `number` takes as decimals.


def parse_quantity(text: str) -> Quantity | None:
    """Return the quantity that all of `text` spells, or None. A percentage becomes a fraction.

    >>> [parse_quantity(text)[:2] for text in ("125K", "15%", "$1,250.50", "2,5 kg")]
    [(125, 'K'), (0.15, '%'), (1250.5, '$'), (2.5, 'kg')]
    """
    text = text.translate(_ASCII_TABLE)
    if ratio := _RATIO.fullmatch(text):
        return Quantity(int(ratio[1]) / int(ratio[2]))
    match = _QUANTITY.fullmatch(text)
    if not match:
        return None
    unit = (match["prefix"] or "") + (match["suffix"] or "").replace(" ", "").removesuffix(".")
    digits, comma = re.sub("[ '’]", "", match["digits"]), ""
    if _AMBIGUOUS_COMMA.fullmatch(digits) and not re.search("[$£¥]", unit):
        digits, comma = digits.replace(",", "."), "ambiguous"
    elif "," in digits and _COMMA_GROUPS.fullmatch(digits):
        digits, comma = digits.replace(",", ""), "thousands"
    elif _COMMA_DECIMAL.fullmatch(digits) or _POINT_GROUPS.fullmatch(digits):
        digits, comma = digits.replace(".", "").replace(",", "."), "decimals"
    elif not _POINT_DECIMAL.fullmatch(digits):
        return None
    sign = "-" * ("-" in (match["sign"], match["inner_sign"]))
    literal = sign + digits + (match["exponent"] or "")
    if unit == "%":
        return Quantity(float(Decimal(literal).scaleb(-2)), unit, comma)
    return Quantity(int(literal) if literal.lstrip("-").isdigit() else float(literal), unit, comma)
