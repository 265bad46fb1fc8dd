from pathlib import Path

import pytest

from drillbook.common.errors import InputError
from drillbook.common.files import merge_directory, write_file
from drillbook.common.manifest import list_files
from drillbook.generator.assignment.directory import OutputDirectory


def publish_files(root, contents, obsolete_names=(), *, interrupted=False):
    output_directory, staging_directory = root / "out", root / "staging"
    staging_directory.mkdir(exist_ok=True)
    for name, text in contents.items():
        write_file(staging_directory / name, text)
    paths = list_files(staging_directory), map(Path, obsolete_names)
    warnings = OutputDirectory(output_directory).manifest.preserve_edits(staging_directory, *paths)
    if not interrupted:
        merge_directory(staging_directory, output_directory)
    return warnings


def test_only_edited_files_are_moved_and_each_backup_is_kept(tmp_path):
    publish_files(tmp_path, {"a.csv": "1", "b.csv": "1"})
    for number in (1, 2):
        (tmp_path / "out/a.csv").write_text(f"edit {number}")
        [warning] = publish_files(tmp_path, {"a.csv": "2", "b.csv": "2"})
        assert "a.csv" in warning and "b.csv" not in warning
    assert (tmp_path / "out/private/edited/1/a.csv").read_text() == "edit 1"
    assert (tmp_path / "out/private/edited/2/a.csv").read_text() == "edit 2"


def test_without_a_manifest_every_differing_file_is_kept(tmp_path):
    write_file(tmp_path / "out/same", "1")
    write_file(tmp_path / "out/other", "1")
    [warning] = publish_files(tmp_path, {"same": "1", "other": "2"})
    assert warning.startswith("Maybe edited")
    assert list_files(tmp_path / "out/private/edited") == [Path("1/other")]


def test_an_obsolete_file_is_deleted_unless_edited(tmp_path):
    publish_files(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "out/b").write_text("edit")
    publish_files(tmp_path, {}, ["a", "b"])
    expected = [Path("private/edited/1/b"), Path("private/manifest.json")]
    assert list_files(tmp_path / "out") == expected


def test_an_interrupted_run_makes_no_file_look_edited(tmp_path):
    publish_files(tmp_path, {"a": "1"})
    publish_files(tmp_path, {"a": "2"}, interrupted=True)
    assert publish_files(tmp_path, {"a": "3"}) == []


def test_format_1_opens_and_an_unknown_field_is_named(tmp_path):
    path = tmp_path / "private/manifest.json"
    write_file(path, '{"format":1,"files":{"print.pdf":["0a","1b"]}}')
    assert OutputDirectory(tmp_path).manifest.read() == {"print.pdf": ("0a", "1b")}
    write_file(path, '{"format":1,"files":{},"extra":1}')
    with pytest.raises(InputError, match=r"manifest\.json.*unknown field `extra`"):
        OutputDirectory(tmp_path).manifest.read()
