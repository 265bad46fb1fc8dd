"""The spelling of variable names: Greek letters, subscripts and accents."""

import re

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau "
    "phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
GREEK_LETTERS = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ", strict=True))
GREEK_NAMES = {letter: name for name, letter in GREEK_LETTERS.items()}
ACCENTS = ("hat", "bar", "tilde")
_BOUNDARY = re.compile(rf"_|(?<=[A-Za-z])(?=[0-9])|(?<=^[A-Za-z])(?=(?:{'|'.join(ACCENTS)})$)")


def split_name(name: str) -> list[str]:
    """Return the base of `name`, then its accent and subscripts: `w1` gives `w` and `1`."""
    return [part for part in _BOUNDARY.split(name) if part] or [name]
