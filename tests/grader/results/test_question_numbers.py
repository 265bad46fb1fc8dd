"""Answers labelled with a question's number alone, and the roster's column options."""

import json

import pytest
from support.grading import invoke_cli

QUIZ = """\
problems:
  - {title: Half, ask: Give a half., answer: 1/2}
  - title: Two parts
    parts: [{ask: Give a quarter., answer: 1/4}, {ask: Give a fifth., answer: 1/5}]
"""
FILES = {
    "a.txt": "student: 5550001\n1: 0.5\n2: 0.25\n",
    "a.yaml": "student: 5550001\n1: 0.5\n2: 0.25\n",
    "wide.csv": "student,1,2\n5550001,0.5,0.25\n",
    "floats.csv": "student,1.0,2.0\n5550001,0.5,0.25\n",
    "long.csv": "student,question,answer\n5550001,1,0.5\n5550001,Q2,0.25\n",
    "form.csv": "Timestamp,Email Address,1. Give a half,2. Give both\n"
    "2026/03/02 10:15:00,pat@example.edu,0.5,0.25\n",
}


@pytest.mark.parametrize("file_name", FILES)
def test_a_number_labels_only_a_one_part_question(tmp_path, monkeypatch, file_name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.yaml").write_text(QUIZ)
    (tmp_path / file_name).write_text(FILES[file_name])
    roster = "Kdo,Kód,Pošta\nJiří Dvořák,5550001,pat@example.edu\n"
    (tmp_path / "r.csv").write_text(roster, encoding="cp1250")
    options = ["--id-column", "Kód", "--name-column", "Kdo", "--encoding", "cp1250"]
    invoke_cli("sheet", "quiz.yaml", "--roster", "r.csv", *options, "--format", "md", "-o", "out")
    (student,) = json.loads(invoke_cli("grade", "out", file_name, "--json").stdout)["students"]
    assert "Jiří Dvořák" in (tmp_path / "out/results/grades.csv").read_text("utf-8")
    # A table with a column for each part has none for 2b, so that part is held too.
    last_verdict = "review" if file_name in ("wide.csv", "floats.csv", "form.csv") else "blank"
    assert [part["verdict"] for part in student["parts"]] == ["correct", "review", last_verdict]
