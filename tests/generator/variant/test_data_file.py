"""Instructors' tables, in each layout, for every problem that takes a table."""

import csv
import io
from pathlib import Path

import pytest

from drillbook import generate, solve
from drillbook.common.errors import DrillbookError, InputError, SourceLocation
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.data_file import DataFile
from drillbook.generator.variant.pins import read_pins
from drillbook.generator.variant.sampler import draw_variant

BANK = Bank(())
SPECS = {spec.id: spec for spec in map(BANK.load_spec, BANK.files) if "data" in spec.draw}
PLANTS = """soil,sun,grows dry,full,no dry,shade,no wet,full,yes wet,shade,yes dry,full,no
wet,full,yes dry,shade,yes wet,shade,no"""
PLANT_ROWS = [line.split(",") for line in PLANTS.split()]
GAIN = "trees/information-gain"


def format_csv(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


def format_arff(rows):
    header, *body = rows
    attributes = "".join(f"@ATTRIBUTE {title!r} string\n" for title in header)
    lines = "\n".join(", ".join("?" if c is None else repr(c) for c in row) for row in body)
    return f"% A comment\n@RELATION t\n{attributes}\n@DATA\n{lines}\n"


def add_first_column(rows, title, labels):
    return [[cell, *row] for cell, row in zip([title, *labels], rows, strict=False)]


@pytest.fixture
def read_cells(tmp_path):
    def read_text(problem, text, settings=None, **options):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        file = DataFile(tmp_path / "t.csv", **options)
        pins = read_pins(SPECS[problem], settings or {}, file, SourceLocation("test"))
        return list(pins["data"].cells.items())

    return read_text


@pytest.fixture(scope="module", params=SPECS)
def drawn(request):
    """A problem, and the columns and rows of a table that it draws, less any ID column."""
    table = draw_variant(SPECS[request.param], "3", {}).variant.parameters["data"]
    cells = (
        table.cells if table else {name: cells for name, *cells in zip(*PLANT_ROWS, strict=True)}
    )
    columns = [(name, values) for name, values in cells.items() if name != "ID"]
    rows = list(zip(*([name, *values] for name, values in columns), strict=True))
    return request.param, columns, [list(row) for row in rows]


def test_each_problem_reads_its_table_as_other_programs_save_it(drawn, read_cells):
    problem, columns, rows = drawn
    r_rows = add_first_column(rows, "", map(str, range(1, len(rows))))
    r_text = format_csv(r_rows, quoting=csv.QUOTE_STRINGS)
    texts = {
        "plain": format_csv(rows),
        "pandas": format_csv(add_first_column(rows, "", range(len(rows)))),
        "R": r_text.replace(",,", ",NA,").replace(",,", ",NA,"),
        "ARFF": format_arff(rows),
    }
    for name, text in texts.items():
        assert read_cells(problem, text) == columns, name


@pytest.mark.parametrize("title", ["id", "Nr.", "PassengerId", "Unnamed: 0"])
def test_no_problem_takes_row_ids_as_an_attribute(drawn, read_cells, title):
    problem, columns, rows = drawn
    settings = {"ids": "skip"} if "ids" in SPECS[problem].settings else {}
    text = format_csv(add_first_column(rows, title, range(101, 200)))
    actual = read_cells(problem, text, settings)
    if problem in ("basics/k-means", "basics/k-nearest-neighbours", "unsupervised/pca"):
        assert actual.pop(0) == ("name", [str(101 + index) for index in range(len(rows) - 1)])
    assert actual == columns


def test_each_problem_takes_a_target(drawn, read_cells):
    problem, columns, rows = drawn
    text = format_csv([[row[-1], *row[:-1]] for row in rows])
    assert read_cells(problem, text, target=rows[0][-1].upper()) == columns


def test_each_problem_refuses_a_table_without_a_header(drawn, read_cells):
    problem, _, rows = drawn
    with pytest.raises(InputError, match=r"no header|no rows of data"):
        read_cells(
            problem, format_csv([["?" if c is None else c for c in row] for row in rows[1:]])
        )


def test_each_problem_reads_units_and_names_a_stray_cell(drawn, read_cells):
    problem, _, rows = drawn
    numbers = [10 * index for index in range(1, 9)]
    header, *body = rows
    rows = [[*header[:-1], "cost", header[-1]]]
    rows += [[*row[:-1], f"{n}K", row[-1]] for n, row in zip(numbers, body * 8, strict=False)]
    assert dict(read_cells(problem, format_csv(rows), target=header[-1]))["cost"] == numbers
    rows[2][-2] = "2O K"
    with pytest.raises(InputError, match=r"t.csv:3: The column 'cost' .* '2O K'"):
        read_cells(problem, format_csv(rows), target=header[-1])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("15%;7.5 %;NA;0", [0.15, 0.075, None, 0]),
        ("$1,250;$40;-$3.50", [1250, 40, -3.5]),
        ("1,250;1,250,000;7", [1250, 1250000, 7]),
        ("1,250;2,5;7", [1.25, 2.5, 7]),
        ("2,5 kg;3 kg;1.234,5 kg", [2.5, 3, 1234.5]),
        ("21 °C;19°C;−3 °C", [21, 19, -3]),
        ("１２．５;7", [12.5, 7]),
        ("1st;2nd;3rd", ["1st", "2nd", "3rd"]),
        ("2;4;more;2", [2, 4, "more", 2]),
        ("0;1;3+;1", [0, 1, "3+", 1]),
        ("2WD;4WD;2WD", ["2WD", "4WD", "2WD"]),
        ("+1;-1;+1", ["+1", -1, "+1"]),
        ("<=30;31-40;>40", ["<=30", "31-40", ">40"]),
    ],
)
def test_cells_become_numbers_or_labels(read_cells, cells, expected):
    text = format_csv([["a", "class"], *([cell, "yes"] for cell in cells.split(";"))])
    assert read_cells(GAIN, text)[0] == ("a", expected)


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        (GAIN, "a,c\n900K,y\n800K,n\n1.2M,y\n", r"t.csv:4: .*numbers in K.*'1.2M'"),
        (GAIN, "a,c\n29.5,y\n27.1 C,n\n28.3,y\n", r"t.csv:3: .*'a'.*'27.1 C'"),
        (GAIN, "a,c,Remarks\nx,y,checked\nz,n,new\n", "'Remarks'.*--target"),
        (GAIN, "a;c\n1,250;y\n2,500;n\n", "thousands or decimals"),
        (GAIN, "class,soil,sun\nno,dry,full\nyes,wet,shade\n", "'class'.*'sun'.*--target"),
        (GAIN, "c,size\n" + "".join(f"y,{n}.5\n" for n in range(6)), "'size'.*--target"),
        (
            "naive-bayes/gaussian",
            "Sor,a,c\n" + "".join(f"{n},{n % 2},y\n" for n in range(1, 7)),
            "'Sor' counts from 1 to 6.*--id-column",
        ),
        (GAIN, "@relation r\n@attribute a {x,y}\n@data\nx\nz\n", "t.csv:5: 'z' is not a declared"),
        (GAIN, "@relation r\n@attribute a real\n@data\n1,2\n", "t.csv:4: .*2 values for 1"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(read_cells, problem, text, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        read_cells(problem, text)


def test_id_column_decides_whether_consecutive_numbers_are_an_attribute(read_cells):
    text = "hours,a,c\n" + "".join(f"{n},{n % 2},y\n" for n in range(1, 7))
    for id_column, titles in {"hours": ["a", "c"], "none": ["hours", "a", "c"]}.items():
        assert [*dict(read_cells("naive-bayes/gaussian", text, id_column=id_column))] == titles


def test_sparse_arff_rows_default_to_zero_or_the_first_label(read_cells):
    text = "@relation r\n@attribute a real\n@attribute c {no, 'oh, yes'}\n@data\n"
    text += "{0 2.5}\n{1 'oh, yes'} % a comment\n"
    assert read_cells(GAIN, text) == [("a", [2.5, 0]), ("c", ["no", "oh, yes"])]


def test_a_matrix_keeps_its_row_labels_under_an_empty_corner(read_cells):
    actual = read_cells("evaluation/multiclass", ",0,1,2\n0,5,1,0\n1,2,7,1\n2,0,1,9\n")
    assert actual[:2] == [("name", [0, 1, 2]), ("0", [5, 2, 0])]


def test_a_query_is_read_in_the_unit_of_its_column(tmp_path):
    path = Path(tmp_path, "t.csv")
    path.write_text("cheat,income\nno,125K\nno,100K\nno,70K\nyes,95K\nyes,85K\nyes,90K\n")

    def solve_with(income):
        settings = {"query": f"{{income: {income}}}"}
        return solve("naive-bayes/gaussian", 1, data=path, target="cheat", settings=settings)

    assert solve_with("120K").parameters["query"] == {"income": 120}
    with pytest.raises(DrillbookError, match="is in K"):
        solve_with("120000")


def test_a_sheet_file_names_the_target_and_encoding(tmp_path):
    rows = [[grows, soil.replace("wet", "vlhčí"), sun] for soil, sun, grows in PLANT_ROWS]
    (tmp_path / "t.csv").write_text(format_csv(rows), encoding="cp1250")
    entry = f"{{use: {GAIN}, data: t.csv, target: grows, encoding: cp1250}}"
    (tmp_path / "s.yaml").write_text(f"problems: [{entry}]")
    result = generate(tmp_path / "s.yaml", tmp_path / "out", copies=1, formats=["md"], workers=1)
    table = result.key.entries[0].pins["data"]
    assert (table.target, set(table.get_column("soil"))) == ("grows", {"dry", "vlhčí"})
