"""Parse the text of an answer to a value. Marking is in `grader.marking`."""

from drillbook.grader.answers.choices import read_label, read_order, read_set
from drillbook.grader.answers.normalize import is_blank
from drillbook.grader.answers.numeric_parser import Reading, read_answer

__all__ = ["Reading", "is_blank", "read_answer", "read_label", "read_order", "read_set"]
