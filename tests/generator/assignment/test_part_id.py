"""Parsing, formatting and ordering part ids."""

import pytest

from drillbook.generator.assignment.part_id import format_part_id, get_part_sort_key, parse_part_id


@pytest.mark.parametrize(
    ("part_id", "expected"), [("2b", (2, "b")), ("10aa", (10, "aa")), ("7", (7, ""))]
)
def test_parsing_and_formatting_are_inverse(part_id, expected):
    assert parse_part_id(part_id) == expected
    assert format_part_id(*expected) == part_id


@pytest.mark.parametrize("text", ["", "b", "2B", "2b1"])
def test_other_text_is_rejected(text):
    with pytest.raises(ValueError, match="invalid literal"):
        parse_part_id(text)


def test_order_is_by_number_then_letter_sequence():
    assert sorted(["10a", "2aa", "2z", "2"], key=get_part_sort_key) == ["2", "2z", "2aa", "10a"]
