"""private/layout/: what a build writes, what a rerun keeps, and the stored format."""

import json
from pathlib import Path

import pytest

import drillbook
from drillbook.common.errors import InputError
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.papers.layout import read_layout

FIXTURES = Path(__file__).parents[2] / "fixtures"
EXAM = """\
title: Quiz
problems:
  - {title: Sum, ask: Add 2 and 3., answer: 2 + 3}
  - {title: Choice, ask: Choose., options: [One, Two], answer: B, dont_know: true}
"""


def build_exam(directory, settings="", **options):
    (directory / "exam.yaml").write_text(settings + EXAM)
    options |= {"kind": "exam", "seed": 1, "formats": ["pdf"], "engine": "typst", "workers": 1}
    result = drillbook.generate(directory / "exam.yaml", directory / "out", **options)
    assert not [warning for warning in result.warnings if "roster" not in warning]
    return OutputDirectory(directory / "out")


def test_a_rerun_keeps_the_layout_of_papers_already_printed(tmp_path):
    directory = build_exam(tmp_path, copies=1)
    first = read_layout(directory.get_layout_file("copy-001"))
    assert [(box.part, box.option) for box in first.boxes] == [
        ("1a", None),
        *(("2a", letter) for letter in "ABC"),
    ]
    build_exam(tmp_path, copies=1)
    assert list(map(read_layout, directory.list_layout_files())) == [first]
    build_exam(tmp_path, "answer_sheet: true\n", copies=1)
    current, earlier = map(read_layout, directory.list_layout_files())
    assert earlier == first
    assert current.copy_id != first.copy_id
    assert {box.page for box in current.boxes} == {3}


def test_a_roster_replaces_the_layouts_of_unnamed_copies(tmp_path):
    build_exam(tmp_path, copies=1)
    (tmp_path / "class.csv").write_text("id,name\n007,Ada\n")
    directory = build_exam(tmp_path, roster=tmp_path / "class.csv")
    (layout,) = map(read_layout, directory.list_layout_files())
    assert (layout.student, layout.id_bubbles) == ("007", ())


def test_versions_without_a_roster_have_an_id_grid(tmp_path):
    directory = build_exam(tmp_path, "versions: 2\n")
    for version in "AB":
        layout = read_layout(directory.get_layout_file(f"version-{version}"))
        assert (layout.student, layout.version, len(layout.id_bubbles)) == ("", version, 100)


def test_the_version_1_fixture_opens_whole():
    layout = read_layout(FIXTURES / "layout-v1" / "copy-001.json")
    assert (layout.student, layout.version, layout.page_count) == ("copy-001", "B", 3)
    number, bubble, entry, line, ruled = layout.boxes
    assert (number.part, number.page, number.x, number.y) == ("1a", 2, 140.0, 96.5)
    assert (bubble.option, entry.index, line.kind, ruled.kind) == ("yes", 0, "line", "ruled")
    assert (layout.id_bubbles[0].column, layout.id_bubbles[0].digit) == (3, 7)
    assert (layout.working_areas[0].height, layout.identity_boxes[0].kind) == (26.0, "name")


def test_a_newer_layout_is_refused(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(InputError, match="`format_version` is 2"):
        read_layout(tmp_path / "a.json")
