"""Unit symbols and mixed numbers."""

import pytest

from drillbook import read_answer
from drillbook.common.errors import UnreadableAnswer

READABLE = {
    "0.5 m/s": 0.5,
    ".25 W": 0.25,
    "9.8 m/s²": 9.8,
    "1/2 km/h": 0.5,
    "21 °C": 21,
    "3 kWh": 3,
    "12 MB": 12,
    "1.5 V": 1.5,
    "4 m^2": 4,
    "2 h": 2,
    "0.5s": 0.5,
    "v = 1/2 m/s = 0.5 m/s": 0.5,
    "1 1/2": 1.5,
    "-2 3/4": -2.75,
    "H = 1 1/2 bits": 1.5,
    "3/2 = 1 1/2": 1.5,
    "2 1/4 kg": 2.25,
}


@pytest.mark.parametrize(("text", "expected"), READABLE.items())
def test_an_answer_with_one_meaning_is_read(text, expected):
    assert read_answer(text).number == expected


@pytest.mark.parametrize(
    "text", ["5 m", "5 M", "5k", "2 N", "0.5 w", "2 3/2", "1 250/2000", "1 1/2 = 0.5", "1 W or 2 W"]
)
def test_an_answer_with_two_meanings_is_held(text):
    with pytest.raises(UnreadableAnswer):
        read_answer(text)
