"""A correction reaches the question it was written for, and every document that has its answer."""

import json

import pytest
from support.grading import ROSTER, Course, invoke_cli

from drillbook.generator.assignment import document_update

PRODUCT = '{ask: "6 x 7?", answer: 42}'
WRONG_SUM = '{ask: "2 + 3?", answer: 6}'
RIGHT_SUM = '{ask: "2 + 3?", answer: 5}'


def make_sheet(*problems):
    return "shuffle: false\nproblems:\n" + "".join(f"  - {problem}\n" for problem in problems)


def add_fields(problem, fields):
    return f"{{{fields}, {problem[1:]}"


def grade_class(tmp_path, problems, answers):
    course = Course(tmp_path, make_sheet(*problems))
    course.grade(course.submit("s2", answers))
    return course


def make_spec_option(course, *problems):
    return "--spec", course.write("corrected.yaml", make_sheet(*problems))


@pytest.mark.parametrize(
    ("printed_titles", "corrected_titles"),
    [(("", ""), ("", "")), (("Sum", "Sum"), ("Sum", "Sum")), (("Q1", "Q2"), ("Q1", "Q2"))],
)
def test_reordered_questions_are_matched_by_wording(tmp_path, printed_titles, corrected_titles):
    def add_titles(titles, *problems):
        pairs = zip(titles, problems, strict=True)
        return [
            add_fields(problem, f"title: {title}") if title else problem for title, problem in pairs
        ]

    answers = {"1a": 42, "2a": 5}
    course = grade_class(tmp_path, add_titles(printed_titles, PRODUCT, WRONG_SUM), answers)
    corrected = add_titles(corrected_titles, add_fields(RIGHT_SUM, "marks: 3"), PRODUCT)
    student = course.grade(*make_spec_option(course, *corrected))["s2"]
    assert (student["1a"]["score"], student["2a"]["score"]) == (1, 3)


def test_removed_question_does_not_shift_the_others(tmp_path):
    course = grade_class(tmp_path, [PRODUCT, WRONG_SUM], {"1a": 42, "2a": 5})
    assert course.grade(*make_spec_option(course, RIGHT_SUM))["s2"]["score"] == 2


@pytest.mark.parametrize(
    "problems",
    [
        ['{ask: "1 + 1?", answer: 2}', PRODUCT, RIGHT_SUM],
        [PRODUCT, '{ask: "1 + 1?", answer: 2}'],
        [RIGHT_SUM, RIGHT_SUM],
    ],
)
def test_inserted_or_replaced_question_is_refused(tmp_path, problems):
    course = grade_class(tmp_path, [PRODUCT, WRONG_SUM], {"1a": 42, "2a": 5})
    assert "not one problem of this key" in course.run_failing_grade(
        *make_spec_option(course, *problems)
    )


def test_question_with_a_unique_title_can_be_reworded(tmp_path):
    course = grade_class(tmp_path, [add_fields(WRONG_SUM, "title: Sum"), PRODUCT], {"1a": 5})
    option = make_spec_option(course, PRODUCT, '{title: Sum, ask: "What is 2 + 3?", answer: 5}')
    assert course.grade(*option)["s2"]["1a"]["score"] == 1


def test_copies_of_one_problem_are_matched_by_their_settings(tmp_path):
    def make_copy(level, marks):
        return f"{{use: double.yaml, set: {{n: {level}}}, marks: {marks}}}"

    spec = "title: Double\ndraw: {n: 2..99}\nparts: [{ask: 'Double {{ n }}.', answer: 2 * n}]"
    (tmp_path / "double.yaml").write_text(spec)
    course = grade_class(tmp_path, [make_copy(3, 1), make_copy(4, 2)], {"1a": 6, "2a": 8})
    student = course.grade(*make_spec_option(course, make_copy(4, 5), make_copy(3, 1)))["s2"]
    assert (student["1a"]["score"], student["2a"]["score"]) == (1, 5)


def test_copies_that_differ_only_in_marks_cannot_be_exchanged(tmp_path):
    def make_copies(*marks):
        return [f"{{use: evaluation/confusion-matrix, marks: {total}}}" for total in marks]

    course = grade_class(tmp_path, make_copies(4, 8), {"1a": 2})
    assert "which is which" in course.run_failing_grade(
        *make_spec_option(course, *make_copies(8, 4))
    )
    assert course.grade(*make_spec_option(course, *make_copies(4, 12)))["s2"]["max"] == 16


def test_rebuild_from_a_reordered_file_is_refused(tmp_path):
    course = Course(tmp_path, make_sheet(add_fields(PRODUCT, "marks: 3"), WRONG_SUM))
    path = course.write("reordered.yaml", make_sheet(WRONG_SUM, add_fields(PRODUCT, "marks: 3")))
    assert (
        "other questions"
        in invoke_cli("sheet", path, "-o", course.output_directory, status=1).stderr
    )


@pytest.mark.parametrize(
    ("printed", "corrected", "message"),
    [
        ("options: [P, Q], answer: A", 'options: [P, Q], answer: "A, B"', "`alternatives: [B]`"),
        ('options: [P, Q], answer: "A, B"', "options: [P, Q], answer: A", "`kind: set`"),
        ("answer: 3", "answer: yes", "printed as a number"),
        ("answer: 3", "kind: text", "printed as a number"),
        ("options: [P, Q], answer: A", "options: [Q, P], answer: A", "other options"),
        ("options: [P, Q], answer: A", "options: [P, Q, R], answer: C", "other options"),
        ("choices: [p, q], answer: p", "choices: [p, r], answer: r", "other options"),
    ],
)
def test_change_of_kind_or_options_is_refused(tmp_path, printed, corrected, message):
    course = grade_class(tmp_path, [f"{{title: T, ask: Which, {printed}}}"], {"1a": "A"})
    option = make_spec_option(course, f"{{title: T, ask: Which, {corrected}}}")
    assert message in course.run_failing_grade(*option)


@pytest.mark.parametrize(
    ("printed", "corrected", "answer"),
    [
        ("options: [P, Q], answer: A", "options: [P, Q], answer: A, alternatives: [B]", "B"),
        ('options: [P, Q], answer: "A, B"', "options: [P, Q], answer: A, kind: set", "A"),
        ("answer: 3", "answer: 3.5", "3.5"),
    ],
)
def test_correction_that_keeps_the_kind_is_applied(tmp_path, printed, corrected, answer):
    course = grade_class(tmp_path, [f"{{ask: Which, {printed}}}"], {"1a": answer})
    option = make_spec_option(course, f"{{ask: Which, {corrected}}}")
    assert course.grade(*option)["s2"]["score"] == 1


def test_parts_that_are_both_reordered_and_reworded_are_refused(tmp_path):
    printed = (
        "{title: T, parts: [{ask: Find the mean, answer: 2}, {ask: Find the mode, answer: 3}]}"
    )
    corrected = (
        "{title: T, parts: [{ask: Give the mode, answer: 3}, {ask: Give the mean, answer: 2}]}"
    )
    course = grade_class(tmp_path, [printed], {"1a": 2})
    assert "another order" in course.run_failing_grade(*make_spec_option(course, corrected))


@pytest.fixture
def exam(tmp_path):
    """A graded exam whose key says 6, and whose exam file has been deleted."""
    course = Course(tmp_path, make_sheet(WRONG_SUM))
    course.output_directory = tmp_path / "exam"
    text = f"date: 4 May\nsections: [{{title: Arithmetic, problems: [{WRONG_SUM}, {PRODUCT}]}}]"
    path = course.write("exam.yaml", text)
    invoke_cli(
        "exam",
        path,
        "--roster",
        tmp_path / "roster.csv",
        "--format",
        "md,html",
        "-o",
        course.output_directory,
    )
    course.corrected_path = course.write("corrected.yaml", text.replace(WRONG_SUM, RIGHT_SUM))
    path.unlink()
    course.grade(course.submit("s2", {"1a": 5}))
    return course


def read_files(course, *patterns):
    paths = (path for pattern in patterns for path in course.output_directory.glob(pattern))
    return {path: path.read_bytes() for path in paths}


def read_private(course, name):
    return (course.output_directory / "private" / name).read_text(encoding="utf-8")


ANSWER_PATTERNS = ("private/answer-key.csv", "private/solutions/*", "private/guides/*")


def test_correction_rewrites_answers_and_undo_restores_them(exam):
    answers, handouts = read_files(exam, *ANSWER_PATTERNS), read_files(exam, "handouts/*/*")
    exam.grade("--spec", exam.corrected_path)
    assert all(answers[path] != data for path, data in read_files(exam, *ANSWER_PATTERNS).items())
    assert "s3,1a,question,5,5" in read_private(exam, "answer-key.csv")
    for text in ("exactly 5", "4 May", "Arithmetic"):
        assert text in read_private(exam, "guides/s3.md")
    assert read_files(exam, "handouts/*/*") == handouts
    exam.grade("--undo", "all")
    assert read_files(exam, *ANSWER_PATTERNS) == answers


def test_late_student_gets_the_corrections_but_the_printed_handout(exam):
    exam.grade("--spec", exam.corrected_path, "--drop", "2")
    roster = exam.write("roster.csv", f"{ROSTER}s4,Di Late\n")
    result = invoke_cli(
        "exam", exam.corrected_path, "--roster", roster, "-o", exam.output_directory
    )
    assert "has changed" not in result.output
    assert "exactly 5" in read_private(exam, "guides/s4.md")
    assert "dropped" in read_private(exam, "solutions/s4.md")
    assert "s4,2a,question,42,dropped" in read_private(exam, "answer-key.csv")
    assert "**Total** | 2 " in (exam.output_directory / "handouts/s4/sheet.md").read_text(
        encoding="utf-8"
    )


def test_tolerance_reaches_the_guide(tmp_path):
    course = Course(tmp_path, make_sheet("{ask: Halve 5., answer: 5 / 2}"))
    course.output_directory = tmp_path / "exam"
    options = "--roster", tmp_path / "roster.csv", "--format", "md", "-o", course.output_directory
    invoke_cli("exam", course.sheet, *options)
    course.grade(course.submit("s2", {"1a": 2}), "--tolerance", "0.25")
    assert "2.25 to 2.75" in read_private(course, "guides/s2.md")


def test_run_without_a_new_correction_rewrites_nothing(exam):
    exam.grade("--spec", exam.corrected_path)
    path = exam.output_directory / "private/guides/s2.md"
    path.unlink()
    exam.grade("--spec", exam.corrected_path)
    assert not path.exists()


def test_edited_guide_is_preserved(exam):
    exam.write("exam/private/guides/s2.md", "Marker's own notes")
    assert (
        "guides/s2.md"
        in invoke_cli("grade", exam.output_directory, "--spec", exam.corrected_path).stderr
    )
    assert read_private(exam, "edited/1/private/guides/s2.md") == "Marker's own notes"


@pytest.mark.parametrize(("options", "expected"), [((), 5), (("--undo", "all"), 6)])
def test_next_run_completes_an_interrupted_rewrite(exam, monkeypatch, options, expected):
    def move_one_file(source, target):
        (source / "private/guides/s2.md").replace(target / "private/guides/s2.md")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(document_update, "merge_directory", move_one_file)
        invoke_cli("grade", exam.output_directory, "--spec", exam.corrected_path, status=1)
    exam.grade(*options)
    for student_id in ("s2", "s3"):
        assert f"exactly {expected}" in read_private(exam, f"guides/{student_id}.md")


def test_directory_without_a_print_record_is_rewritten(exam):
    (exam.output_directory / "private/printed.json").unlink()
    exam.grade("--spec", exam.corrected_path)
    assert "exactly 5" in read_private(exam, "guides/s2.md")


def test_version_1_print_record_opens(exam):
    record = {
        "format": 1, "corrections_checksum": None, "engine": "typst", "date": "9 June",
        "duration": "2 hours", "reading_time": "5 minutes", "aids": "Ruler",
        "precision": "four significant figures", "size": "letter", "logo": "iVBORw==",
        "sections": {"1": "Products"}, "large_print": ["s2"],
    }  # fmt: skip
    exam.write("exam/private/printed.json", json.dumps(record))
    exam.grade()
    for text in ("9 June", "Products", "size: letter", "image/png;base64,iVBORw=="):
        assert text in read_private(exam, "guides/s2.html")
    assert json.loads(read_private(exam, "printed.json")) == record | {"corrections_checksum": ""}
