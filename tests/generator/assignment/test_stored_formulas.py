"""A stored key with every option of a formula part, and formulas and vectors as multiple choice.

Its draw is a = 7, b = 4, and the answers were derived from that. Never regenerate the fixture.
"""

from support.specs import ROOT

import drillbook
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import read_key, write_key

FIXTURE = ROOT / "tests" / "fixtures" / "formulas-v3"


def test_key_is_encoded_again_byte_for_byte(tmp_path):
    write_key(tmp_path, read_key(FIXTURE))
    expected = OutputDirectory(FIXTURE).key_file.read_bytes()
    assert OutputDirectory(tmp_path).key_file.read_bytes() == expected


def test_key_keeps_its_formula_options():
    key = read_key(FIXTURE)
    typed, formula_choice, vector_choice = key.papers["copy-001"].build_variants(key.entries)
    answers = {"a": "2(7w - 4)", "b": "(8w - w^2)/(2s) + ln s", "c": "-7p log p", "d": "x/s"}
    verdicts = [mark.verdict for mark in drillbook.mark(typed, answers)]
    assert verdicts == ["trap", "correct", "correct", "correct"]
    (part,) = formula_choice.parts
    assert [line[0].tex for line in part.option_lines[:2]] == ["0.75 e^{6 x}", "0.75 e^{3 x}"]
    assert formula_choice.answer(part) == "B"
    assert drillbook.mark(vector_choice, {"a": "C"})[0].verdict == "correct"
