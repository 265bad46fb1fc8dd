"""Reading of CSV, TSV and xlsx files."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from drillbook.common.errors import InputError
from drillbook.common.tabular import reader, workbook
from drillbook.common.tabular.data_table import read_table
from drillbook.common.tabular.reader import TabularRow, parse_rows, read_rows

CELLS = [("id", "name", "1a"), ("00123", "Núñez, José", "0,5"), ("7", "Zoë", "3/5")]


def parse_cells(data):
    return [row.cells for row in parse_rows(data, "t.csv")]


def encode_workbook(spreadsheet):
    stream = io.BytesIO()
    spreadsheet.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_cells_are_independent_of_encoding_line_ending_and_separator(encoding, ending, separator):
    lines = (
        separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in CELLS
    )
    assert parse_cells(ending.join(lines).encode(encoding)) == CELLS


def test_rows_keep_the_line_they_start_on():
    rows = parse_rows(b'sep=;\na;b,c\n\n ; \n"x\ny"; 2 \nz;3', "t.csv")
    assert rows == (
        TabularRow(2, ("a", "b,c")),
        TabularRow(5, ("x\ny", "2")),
        TabularRow(7, ("z", "3")),
    )


def test_an_unclosed_quote_is_rejected_at_its_line():
    with pytest.raises(InputError, match=r"t.csv:2: A quotation mark"):
        parse_cells(b'id,name\n1,"Pat\n2,Lee\n')


def test_workbook_cells_are_read_as_displayed():
    spreadsheet = openpyxl.Workbook()
    spreadsheet.active.append(
        [0.84, 123, datetime(2030, 3, 5), 0.1 + 0.2, 3.0, " 3/5 ", True, 0.075]
    )
    for cell, number_format in {"A1": "0.00%", "B1": "00000", "H1": "0%"}.items():
        spreadsheet.active[cell].number_format = number_format
    assert parse_cells(encode_workbook(spreadsheet)) == [
        ("84%", "00123", "2030-03-05", "0.3", "3", "3/5", "TRUE", "7.5%")
    ]


def test_a_formula_that_was_never_calculated_is_not_blank():
    spreadsheet = openpyxl.Workbook()
    spreadsheet.active.append(["x", "=3/5"])
    assert parse_cells(encode_workbook(spreadsheet)) == [("x", "=3/5")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04broken", "not a readable .xlsx"),
        (b"\xd0\xcf\x11\xe0old", "old-style"),
        (b"\x89PNG\0\0\0\r", "not a text file"),
    ],
)
def test_other_files_are_rejected_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_cells(data)


def test_size_limits(tmp_path, monkeypatch):
    spreadsheet = openpyxl.Workbook()
    spreadsheet.active["Z9"] = 1
    monkeypatch.setattr(workbook, "MAX_CELL_COUNT", 20)
    with pytest.raises(InputError, match="over 20 cells"):
        parse_cells(encode_workbook(spreadsheet))
    zip_bomb = io.BytesIO()
    with zipfile.ZipFile(zip_bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 6_000_000)
    with pytest.raises(InputError, match="unpacks to"):
        parse_cells(zip_bomb.getvalue())
    monkeypatch.setattr(reader, "MAX_FILE_BYTES", 5)
    (tmp_path / "t.csv").write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="over 5 bytes"):
        read_rows(tmp_path / "t.csv")


def test_title_rows_and_empty_columns_are_removed(tmp_path):
    (tmp_path / "t.csv").write_text("Loans,,,\n\n,owner,,default\n,yes,,no\n,no,,yes\n")
    table = read_table(tmp_path / "t.csv")
    assert table.header == TabularRow(3, ("owner", "default"))
    assert table.rows == (TabularRow(4, ("yes", "no")), TabularRow(5, ("no", "yes")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c\n1,2,3\n1,2\n1,2,3\n", r"t.csv:3: .*no value for 'c'"),
        ("a,b\n1,2\n1,2,3\n1,2\n", r"t.csv:3: .*3 values"),
        ("a,b,A\n1,2,3\n", r"t.csv:1: Two columns are named 'A'"),
        ("a,b\n", "no rows of data"),
        ("Title\na,b\n", "no rows of data"),
    ],
)
def test_a_bad_table_is_rejected_at_its_line(tmp_path, text, message):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / "t.csv")


def test_unicode_and_whitespace_are_normalized(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,très bon\n2,tre\u0300s\xa0bon\n", encoding="utf-8")
    assert {row.cells[1] for row in read_table(tmp_path / "t.csv").rows} == {"très bon"}
