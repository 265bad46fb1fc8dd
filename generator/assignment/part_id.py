"""Part ids, such as "2b": a question's number on the paper, then the part's letter."""

from string import ascii_lowercase


def format_part_id(question_number: int, letter: str) -> str:
    """Return the id of part `letter` of question `question_number`."""
    return f"{question_number}{letter}"


def parse_part_id(part_id: str) -> tuple[int, str]:
    """Return the question number and the letter, which is "" for a whole question.

    Raises ValueError unless `part_id` is an integer followed by lowercase letters.
    """
    digits = part_id.rstrip(ascii_lowercase)
    return int(digits), part_id.removeprefix(digits)


def get_part_sort_key(part_id: str) -> tuple[int, int, str]:
    """Return a key that sorts 2z before 2aa before 10a."""
    return parse_part_id(part_id)[0], len(part_id), part_id
