import pytest
from support.grading import WEEK4, WEEK4_ANSWERS, Course

HEADER = f"student,{','.join(WEEK4_ANSWERS)}"
RIGHT = list(WEEK4_ANSWERS.values())


def grade_row(course, cells, header=HEADER):
    return course.grade(course.write("table.csv", f"{header}\ns2,{','.join(cells)}\n"))["s2"]


def list_held_ids(student):
    return [part["id"] for part in student["parts"] if part["verdict"] == "review"]


@pytest.mark.parametrize(
    ("cells", "expected_ids"),
    [
        (RIGHT[:1] + RIGHT[2:], "1b 1c 1d 2a 2b 2c 2d"),
        (RIGHT[:4] + RIGHT[5:], "1d 2a 2b 2c 2d"),
        (RIGHT[:2] + RIGHT[4:], "1c 1d 2a 2b 2c 2d"),
        (["", *RIGHT[:3], *RIGHT[4:]], "1a 1b 1c 1d"),
        ([*RIGHT[:5], RIGHT[6], RIGHT[5], RIGHT[7]], ""),  # Precision and recall are swapped.
        (["0.1", "0.2", "0.3", "yes", "0.4", "", "0.6", ""], ""),
        ([RIGHT[0]] * 3 + ["no"] + [RIGHT[4]] * 3 + [""], ""),
    ],
)
def test_shifted_row_is_held(tmp_path, cells, expected_ids):
    student = grade_row(Course(tmp_path, WEEK4), cells)
    assert list_held_ids(student) == expected_ids.split()
    assert student["provisional"] == bool(expected_ids)


def test_shift_stays_held_until_each_part_or_the_table_is_corrected(tmp_path):
    course = Course(tmp_path, WEEK4)
    grade_row(course, RIGHT[:1] + RIGHT[2:])
    assert "shifted" in course.read_rows("review.csv")[0]["why"]
    for part_id in ("1b", "1c", "1d", "2a", "2b", "2c"):
        course.decide("s2", part_id, read_as=WEEK4_ANSWERS[part_id])
    assert list_held_ids(course.grade()["s2"]) == ["2d"]
    student = grade_row(Course(tmp_path / "again", WEEK4), RIGHT)
    assert (student["score"], student["provisional"]) == (student["max"], False)


def test_missing_column_is_held_but_a_blank_cell_is_not(tmp_path):
    course = Course(tmp_path, WEEK4)
    assert list_held_ids(grade_row(course, RIGHT[:7], HEADER.removesuffix(",2d"))) == ["2d"]
    assert "no column for 2d" in course.read_rows("review.csv")[0]["why"]
    assert list_held_ids(course.grade()["s2"]) == ["2d"]
    assert not grade_row(course, [*RIGHT[:7], ""])["provisional"]


@pytest.mark.parametrize("column", ["2a", "2"])
@pytest.mark.parametrize(("text", "is_mark"), [("1.5", True), ("1/2", True), ("1066", False)])
def test_mark_typed_for_a_written_part(tmp_path, column, text, is_mark):
    course = Course(tmp_path)
    student = grade_row(course, ["1/4", "3/4", text], f"student,1a,1b,{column}")
    assert (student["score"], list_held_ids(student)) == (3, ["2a"])
    assert ("looks like a mark" in course.read_rows("review.csv")[0]["why"]) == is_mark
