"""Escaping of CSV text for spreadsheets."""

import subprocess

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drillbook.common.tabular.csv_writer import encode_csv, escape_spreadsheet_text, write_csv
from drillbook.common.tabular.reader import parse_rows, read_rows

CONVERTIBLE = ["=1+1", "3/5", "00123", "+44", "@a", "-1/2", "84%", "12:30", "Mar 5", "1,000", "(3)"]
CONVERTIBLE += [
    "true",
    "12e3",
    "1 1/2",
    "'t Hart",
    "123456789012345678",
    "2030-01-31",
    "$5",
    "1.2.3",
]
PLAIN = ["1a", "yes", "José", "0.5", "-3", "1.1e-05", "log(2)", "Sample, Pat"]


def test_only_convertible_text_is_escaped():
    assert [escape_spreadsheet_text(text) for text in CONVERTIBLE] == [
        f"'{text}" for text in CONVERTIBLE
    ]
    assert [escape_spreadsheet_text(text) for text in PLAIN] == PLAIN


def test_a_semicolon_cannot_start_a_formula_in_the_next_cell():
    assert encode_csv([["a;=1+1", 2]]).decode("utf-8-sig") == '"a;=1+1",2\r\n'


def test_a_file_for_upload_escapes_only_formulas():
    data = encode_csv([["00123", "=1+1", "-", 8.5, None]], for_upload=True)
    assert data.decode("utf-8-sig") == "00123,'=1+1,-,8.5,\r\n"


@given(st.lists(st.text("01/'=+-.,;\"e% a\n|\t").map(str.strip), min_size=2, max_size=2))
def test_text_round_trips_through_csv(texts):
    rows = parse_rows(encode_csv([["id", "a", "b"], ["x", *texts]]), "t.csv")
    assert rows[-1].cells == ("x", *texts)


def test_semicolons_in_a_multiline_cell_do_not_change_the_separator():
    rows = parse_rows(encode_csv([["id", "a"], ["x", ";\n;\n;0"]]), "t.csv")
    assert rows[1].cells == ("x", ";\n;\n;0")


@pytest.mark.needs("soffice")
def test_text_round_trips_through_a_spreadsheet(tmp_path):
    texts = [*CONVERTIBLE, "1a", "José", "Sample, Pat"]
    write_csv(tmp_path / "t.csv", [["text", "number"], *([text, 0.5] for text in texts)])
    command = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    # Comma, double quote, UTF-8, US English, and detection of dates and other special numbers.
    input_filter = "--infilter=CSV:44,34,76,1,,1033,false,true"
    subprocess.run(
        [*command, input_filter, "--convert-to", "xlsx", "t.csv"], cwd=tmp_path, check=True
    )
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert {(a.data_type, b.data_type) for a, b in sheet.iter_rows(min_row=2)} == {("s", "n")}
    assert [row.cells[0] for row in read_rows(tmp_path / "t.xlsx")[1:]] == texts
