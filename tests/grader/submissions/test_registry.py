"""The reader registry, and the decoding of zip entry names."""

import struct
import zipfile
import zlib

import pytest

from drillbook.common.tabular.roster import Student
from drillbook.grader.submissions import import_submissions
from drillbook.grader.submissions.readers.lines import read_lines
from drillbook.grader.submissions.readers.registry import READERS, SubmissionReader
from drillbook.grader.submissions.sources import iter_submission_files

UNICODE_PATH_FIELD_ID = 0x7075


def test_one_registry_entry_adds_a_file_type_on_disk_and_in_zips(tmp_path, monkeypatch):
    def read_hex(data, file_name):
        return read_lines(bytes.fromhex(data.decode()).decode(), file_name)

    monkeypatch.setitem(READERS, ".hex", SubmissionReader(read_hex, max_bytes=12))
    (tmp_path / "s1.hex").write_text(b"1a: 3".hex())
    with zipfile.ZipFile(tmp_path / "upload.zip", "w") as archive:
        archive.writestr("s2.HEX", b"1a: 4".hex())
        archive.writestr("s3.hex", b"1a: 555".hex())
    result = import_submissions([tmp_path], [Student(name, "") for name in ("s1", "s2", "s3")])
    answers = {submission.student_id: submission.answers for submission in result.submissions}
    assert answers == {"s1": {"1a": "3"}, "s2": {"1a": "4"}}
    [rejected_file] = result.rejected_files
    assert (rejected_file.student_id, rejected_file.message) == ("s3", "The file is over 12 bytes.")


@pytest.mark.parametrize(
    ("name", "encoding", "has_unicode_field"),
    [("José 李.txt", "utf-8", False), ("José.txt", "cp437", False), ("李.txt", "gbk", True)],
)
def test_an_entry_name_without_the_utf8_flag_is_decoded(
    tmp_path, name, encoding, has_unicode_field
):
    # zipfile sets the flag on any non-ASCII name, so write a placeholder and replace its bytes.
    encoded_name = name.encode(encoding)
    entry = zipfile.ZipInfo("x" * len(encoded_name))
    if has_unicode_field:
        payload = struct.pack("<BL", 1, zlib.crc32(encoded_name)) + name.encode()
        entry.extra = struct.pack("<HH", UNICODE_PATH_FIELD_ID, len(payload)) + payload
    path = tmp_path / "upload.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(entry, "1a: 3")
    path.write_bytes(path.read_bytes().replace(entry.filename.encode(), encoded_name))
    [file] = iter_submission_files([path], {})
    assert (file.path_components[-1], file.data) == (name, b"1a: 3")
