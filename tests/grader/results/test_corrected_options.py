from support.grading import Course

SHEET = """\
title: Quiz
multiple_choice: true
problems:
  - title: Scale
    draw: {x: 11..90}
    question: Let x be {{ x }}.
    steps: {scaled: "[2 * x + 0.5, 3 * x + 0.25]"}
    parts: [{ask: Scale it., answer: scaled}]
"""


def test_a_vector_choice_is_held_when_a_correction_leaves_no_right_option(tmp_path):
    course = Course(tmp_path, SHEET)
    submission = course.submit("s2", {"1a": "A"})
    corrected = course.write("corrected.yaml", SHEET.replace("2 * x", "2000 * x"))
    assert course.grade(submission, "--spec", corrected)["s2"]["1a"]["verdict"] == "review"
