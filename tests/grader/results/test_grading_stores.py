"""grading.json, marks.json and review.csv of format 1 open whole, and damage is reported.

The first release wrote the fixture: never regenerate it. Every field that it can store has a
non-default value somewhere.
"""

import copy
import json
import shutil
from functools import reduce
from operator import getitem

import pytest
from support.grading import invoke_cli
from support.specs import ROOT

from drillbook.common.errors import InputError
from drillbook.common.tabular.csv_writer import encode_csv
from drillbook.common.tabular.reader import read_rows
from drillbook.generator.assignment.directory import LAYOUT
from drillbook.generator.assignment.key import read_key
from drillbook.grader.results import grade
from drillbook.grader.results.gradebook import store
from drillbook.grader.results.gradebook.review_reader import apply_review_edits
from drillbook.grader.results.gradebook.review_writer import build_review_rows

FIXTURE = ROOT / "tests" / "fixtures" / "graded-v1-all-fields"
# These describe one run or one location, and are always stored empty.
TRANSIENT_FIELDS = {"feedback", "warnings", "unreadable", "nothing_read"}
# The keys of these objects are data, not field names.
MAPPING_FIELDS = {"answers", "held", "checksums", "specs", "rules"}
DELETE = object()


@pytest.fixture
def directory(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "graded")


def load_json(directory, name):
    return json.loads((directory / "private" / name).read_bytes())


def iter_fields(value, path=()):
    """Each field's path and value, at any depth."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from iter_fields(item, (*path, index))
    elif isinstance(value, dict) and path[-1:] != ("specs",):
        for name, item in value.items():
            if not path or path[-1] not in MAPPING_FIELDS:
                yield (*path, name), item
            yield from iter_fields(item, (*path, name))


def group_fields(name):
    """The fields by their path without indexes and mapping keys."""
    groups = {}
    for path, value in iter_fields(load_json(FIXTURE, name)):
        names = tuple(
            step
            for parent, step in zip(("", *path), path, strict=False)
            if isinstance(step, str) and parent not in MAPPING_FIELDS
        )
        groups.setdefault(names, []).append((path, value))
    return groups


def write_edited_json(directory, name, path, value):
    document = load_json(FIXTURE, name)
    parent = reduce(getitem, path[:-1], document)
    if value is DELETE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    (directory / "private" / name).write_text(json.dumps(document))


@pytest.mark.parametrize("name", ["grading.json", "marks.json"])
def test_every_field_of_the_fixture_has_a_value(name):
    groups = group_fields(name)
    empty_names = {
        names[-1] for names, fields in groups.items() if not any(value for _, value in fields)
    }
    assert empty_names == (TRANSIENT_FIELDS if name == "marks.json" else set())


def test_the_stores_encode_to_the_json_they_were_decoded_from(directory, tmp_path):
    results = store.read_latest_results(directory)
    students = tuple(copy.replace(result, feedback=None) for result in results.students)
    store.write_store(
        tmp_path, store.read_grading_state(directory), copy.replace(results, students=students)
    )
    for name in ("grading.json", "marks.json"):
        assert load_json(tmp_path, name) == load_json(FIXTURE, name)


def test_review_csv_holds_no_new_decision_and_is_written_the_same(directory):
    state, content = (
        store.read_grading_state(directory),
        (directory / LAYOUT.review_file).read_bytes(),
    )
    assert apply_review_edits(state, read_key(directory), content, "review.csv") == (state, {})
    assert encode_csv(build_review_rows(store.read_latest_results(directory), state)) == content


def test_grading_again_keeps_the_marks_and_takes_an_edit(directory):
    expected_rows = read_rows(FIXTURE / "results" / "grades.csv")
    assert not grade(directory).changes
    assert read_rows(directory / "results" / "grades.csv") == expected_rows
    content = (FIXTURE / LAYOUT.review_file).read_bytes().replace(b"'002,3a,,", b"'002,3a,3,")
    (directory / LAYOUT.review_file).write_bytes(content)
    [change] = grade(directory).changes
    assert (change.student.id, change.before, change.after) == ("002", 0.5, 3.5)


@pytest.mark.parametrize("name", ["grading.json", "marks.json"])
def test_a_wrong_type_or_an_unknown_field_is_named_at_any_depth(directory, name):
    read = store.read_grading_state if name == "grading.json" else store.read_latest_results
    for names, [(path, value), *_] in group_fields(name).items():
        for edited_path, edited_value, expected in (
            (path, "text" if isinstance(value, list | dict) else [[[]]], names[-1]),
            ((*path[:-1], "surplus"), 1, "surplus"),
        ):
            write_edited_json(directory, name, edited_path, edited_value)
            with pytest.raises(InputError) as error:
                read(directory)
            assert name in str(error.value) and expected in str(error.value), edited_path


@pytest.mark.parametrize(
    ("name", "path", "value", "expected"),
    [
        ("grading.json", ("decisions",), DELETE, "`decisions`"),
        ("grading.json", ("run",), 0, "$.received[0].run"),
        ("grading.json", ("decisions", 1, "subject"), "808", "$.decisions[1].subject"),
        ("grading.json", ("decisions", 1, "part"), "one", "$.decisions[1].part"),
        ("grading.json", ("received", 0, "submission", "student_id"), "808", ".student_id"),
        ("grading.json", ("received", 0, "submission", "answers", "x"), "1", ".answers"),
        ("grading.json", ("corrections", "dropped", 0, 0), 4, "$.corrections.dropped[0][0]"),
        ("grading.json", ("corrections", "dropped", 0, 0), -1, "$.corrections.dropped[0][0]"),
        ("grading.json", ("corrections", "dropped", 0, 1), "4a", "$.corrections.dropped[0][1]"),
        ("grading.json", ("corrections", "specs", "9"), {}, "$.corrections.specs.9"),
        ("grading.json", ("corrections", "specs", "1", "parts"), 3, "$.corrections.specs.1"),
        ("grading.json", ("corrections", "specs", "1", "draw"), {"n": "1..3"}, "specs.1"),
        ("grading.json", ("corrections", "tolerance"), "wide", "$.corrections.tolerance"),
        ("grading.json", ("corrections", "rules", "0", 1, "marks"), -8, "rules.0[1].marks"),
        ("grading.json", ("corrections", "rules", "0", 1, "figures"), 0, "rules.0[1].figures"),
        ("marks.json", ("results", "students", 1, "score"), 13, "students[1].score"),
        ("marks.json", ("results", "students", 1, "score"), None, "students[1].score"),
        ("marks.json", ("results", "students", 1, "parts", 0, "id"), "a", "parts[0].id"),
        ("marks.json", ("results", "students", 1, "student", "id"), "001", "student.id"),
        ("marks.json", ("format",), 2, "newer"),
    ],
)
def test_an_invalid_manual_edit_is_rejected_and_preserved(directory, name, path, value, expected):
    write_edited_json(directory, name, path, value)
    content = (directory / "private" / name).read_bytes()
    message = invoke_cli("grade", directory, status=1).stderr
    assert name in message and expected in message
    assert (directory / "private" / name).read_bytes() == content
