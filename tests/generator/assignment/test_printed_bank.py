"""The bank and the example exam as PDFs, with both engines."""

import csv
import json
import re
import subprocess

import pytest
from pypdf import PdfReader
from support.specs import ROOT, run_command, write_text_file

from drillbook.generator.assignment.key import read_key
from drillbook.generator.spec.bank import Bank
from drillbook.grader.marking.answer_generator import generate_answers

ENGINES = ["typst", pytest.param("latex", marks=pytest.mark.needs("xelatex"))]
EXAMPLE = ROOT / "examples" / "final"
# In points: the border that a printer may be unable to print.
MIN_MARGIN = 36


@pytest.mark.needs("pdftotext")
@pytest.mark.parametrize("engine", ENGINES)
def test_every_problem_stays_on_the_page(tmp_path, engine):
    exam = write_text_file(
        tmp_path / "all.yaml", f"space: 0\nproblems: {json.dumps(list(Bank().files))}"
    )
    run_command("exam", exam, "--seed", 1, "--engine", engine, "--format", "pdf", "-o", tmp_path)
    pdfs = list(tmp_path.glob("*/*/*.pdf"))
    assert len(pdfs) == 3
    for pdf in pdfs:
        boxes = subprocess.check_output(["pdftotext", "-bbox", pdf, "-"], text=True)
        width = float(re.search(r'<page width="([\d.]+)"', boxes)[1])
        words = re.findall(r'xMin="([-\d.]+)".*xMax="([-\d.]+)".*>(.*)</word>', boxes)
        assert len(words) > 5000
        assert not [
            word
            for left, right, word in words
            if float(left) < MIN_MARGIN or float(right) > width - MIN_MARGIN
        ]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_example_exam_is_printed_typed_in_and_graded(tmp_path, engine):
    run_command(
        "exam",
        EXAMPLE / "exam.yaml",
        "--copies",
        3,
        "--seed",
        7,
        "--engine",
        engine,
        "-o",
        tmp_path,
    )
    pages = [len(PdfReader(path).pages) for path in tmp_path.glob("handouts/*/sheet.pdf")]
    assert max(pages) <= 12
    assert len(PdfReader(tmp_path / "print.pdf").pages) == sum(
        page_count + page_count % 2 for page_count in pages
    )

    key, table = read_key(tmp_path), tmp_path / "private" / "answers.csv"
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    for row in rows:
        for number, variant in enumerate(
            key.papers[row["student"]].build_variants(key.entries), start=1
        ):
            row |= {f"{number}{letter}": text for letter, text in generate_answers(variant).items()}
    with table.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([rows[0], *(row.values() for row in rows)])
    students = json.loads(run_command("grade", tmp_path, table, "--json").stdout)["students"]
    # The last question, worth 6, waits to be marked by hand.
    assert [(student["score"], student["max"]) for student in students] == [(92, 100)] * 3
