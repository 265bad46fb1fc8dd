"""Text formatting that messages and pages share."""


def format_count(number: float, noun: str) -> str:
    """Return `number` and the inflected `noun`: "1 mark", "0.25 marks", "1,200 students"."""
    return f"{round(number, 2):,.10g} {noun}{'s' * (number != 1)}"
