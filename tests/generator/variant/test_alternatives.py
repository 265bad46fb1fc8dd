"""`alternatives`: other right answers, in marking, the key, the documents and quiz exports."""

import pytest
from support.canvas import read_canvas
from support.grading import Course, invoke_cli
from support.moodle import read_moodle

SHEET = """\
shuffle: false
problems:
  - {ask: "Which is a regulariser?", options: [Ridge, Lasso, Bagging], answer: A, alternatives: [B]}
  - {ask: "Find the variance.", answer: 2 / 3, alternatives: [5 / 4]}
  - {ask: "Which apply?", options: [P, Q, R], answer: "A, B", alternatives: [[A, C], B]}
  - {ask: Rank., options: [P, Q, R], kind: order, answer: "A, B, C", alternatives: ["B, A, C"]}
  - {ask: "Which class?", choices: [cat, dog, fox], answer: cat, alternatives: [fox]}
"""


@pytest.mark.parametrize(
    ("answers", "expected_score"),
    [
        (["A", "0.667", "A, B", "A, B, C", "cat"], 5),
        (["B", "1.25", "C, A", "B, A, C", "fox"], 5),
        (["C", "0.9", "B, C", "C, A, B", "dog"], 0),
        (["", "", "B", "", ""], 1),
    ],
)
def test_each_alternative_earns_full_marks(tmp_path, answers, expected_score):
    course = Course(tmp_path, SHEET)
    path = course.submit("s2", {f"{index}a": text for index, text in enumerate(answers, 1)})
    assert course.grade(path)["s2"]["score"] == expected_score


def test_key_solutions_and_guide_list_the_alternatives(tmp_path):
    (tmp_path / "exam.yaml").write_text(SHEET)
    invoke_cli("exam", tmp_path / "exam.yaml", "--format", "md", "-o", tmp_path / "out")
    private = tmp_path / "out" / "private"
    answer_key = (private / "answer-key.csv").read_text()
    for text in ("A or B", "2/3 or 5/4", "A, B or A, C or B", "A, B, C or B, A, C", "cat or fox"):
        assert text in answer_key
    assert "A: Ridge or B: Lasso" in next(private.glob("solutions/*.md")).read_text()
    assert "; or 1.24" in next(private.glob("guides/*.md")).read_text()


@pytest.mark.parametrize(
    "fields",
    [
        "options: [P, Q], answer: A, alternatives: [D]",
        'options: [P, Q], answer: A, alternatives: ["A, B"]',
        "answer: 3, alternatives: [[1, 2]]",
        "alternatives: [3]",
    ],
)
def test_impossible_alternative_is_refused(tmp_path, fields):
    (tmp_path / "exam.yaml").write_text(f"shuffle: false\nproblems: [{{ask: Which, {fields}}}]")
    result = invoke_cli(
        "exam", tmp_path / "exam.yaml", "--format", "md", "-o", tmp_path / "out", status=1
    )
    assert "`alternatives`" in result.stderr


@pytest.mark.parametrize(
    ("fields", "right_answers", "wrong_answer"),
    [
        ("answer: 2 / 3, alternatives: [5 / 4]", ["0.667", "1.25"], "0.9"),
        ("answer: 3, alternatives: [4, 5 / 4]", ["3", "4", "1.25"], "5"),
        ("choices: [cat, dog, fox], answer: cat, alternatives: [fox]", [0, 2], 1),
        ('options: [P, Q, R], answer: "A, B", alternatives: [C]', [3, 4], 1),
        (
            'options: [P, Q, R], kind: order, answer: "A, B, C", alternatives: [[B, A, C]]',
            ["A, B, C", "B, A, C"],
            "C, B, A",
        ),
    ],
)
def test_quiz_exports_accept_the_alternatives(tmp_path, fields, right_answers, wrong_answer):
    """An integer is an option's index. Sets are listed as: none; A; B; C; A, B; and so on."""
    path = tmp_path / "quiz.yaml"
    path.write_text(f"shuffle: false\nproblems: [{{ask: Which, {fields}}}]")
    for system, name in (("moodle", "quiz.xml"), ("canvas", "quiz.zip")):
        invoke_cli("export", system, path, "--variants", 1, "-o", tmp_path / name)
    (gap,) = read_moodle(tmp_path / "quiz.xml")[-1].gaps
    (quiz,), _ = read_canvas(tmp_path / "quiz.zip")
    item = quiz.groups[0].items[0]
    for answer in [*right_answers, wrong_answer]:
        is_right = answer in right_answers
        assert (gap.score_response(answer)[0] == 1) == is_right
        assert bool(item.score_response(answer)) == is_right
