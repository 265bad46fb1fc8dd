"""A key in format 1 with two papers of the whole bank, and the answers printed with it.

A key holds its specs, so this fails if the spec language or a function changes what a stored paper
means. Never make the fixture again.
"""

import csv
import gzip

from support.specs import ROOT

import drillbook
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import read_key
from drillbook.generator.presentation.export import export_text

FIXTURE = ROOT / "tests" / "fixtures" / "bank-v1"


def read_fixture(name):
    return gzip.decompress((FIXTURE / f"{name}.gz").read_bytes())


def test_a_stored_key_still_prints_and_accepts_its_own_answers(tmp_path):
    OutputDirectory(tmp_path).key_file.parent.mkdir()
    OutputDirectory(tmp_path).key_file.write_bytes(read_fixture("key.json"))
    key = read_key(tmp_path)
    rows = csv.DictReader(read_fixture("answer-key.csv").decode("utf-8-sig").splitlines())
    answers = {(row["student"], row["part"]): row["value"].removeprefix("'") for row in rows}
    assert len(key.entries) == 62
    for assignment in key.assignments:
        for number, variant in enumerate(
            key.papers[assignment.paper_name].build_variants(key.entries), start=1
        ):
            letters = [part.letter for part in variant.parts]
            raw_answers = {
                letter: answers.pop((assignment.student.id, f"{number}{letter}"))
                for letter in letters
            }
            verdicts = {mark.verdict for mark in drillbook.mark(variant, raw_answers)}
            assert verdicts == {"correct"}, variant.spec.id
            assert export_text(variant, 100).count("Answer: ") == len(letters)
    assert not answers
