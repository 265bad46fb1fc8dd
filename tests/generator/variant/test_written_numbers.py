"""A number is printed with the trailing zeros that its author wrote, wherever that was."""

import pytest
from support.specs import compile_spec_text, run_command, write_text_file

from drillbook.generator.presentation.question import build_question
from drillbook.generator.renderers import markdown
from drillbook.generator.variant.sampler import draw_variant

STORY = "stories: {only: {rate: 0.20, rates: [0.20], price: 3.500}}"
TABLE_ROW = "| 0.20 | 1.5 |"


@pytest.mark.parametrize(
    ("definitions", "question", "expected"),
    [
        ("draw: {p: 0.20..0.20}", "{{ p }}", "0.20"),
        ("facts: {p: 0.20}", "${{ p }}$", "$0.20$"),
        (STORY, "{{ story.rate }}, {{ story.price }}", "0.20, 3.500"),
        (STORY + "\ndraw: {p: pick(story.rates)}", "{{ p }}", "0.20"),
        (STORY + "\ndraw: {p: story.rate * 1}", "{{ p }}.", "0.2."),
        ("facts: {rates: [0.20]}\ndraw: {p: pick(rates)}", "{{ p }}", "0.20"),
        ("settings: {p: 0.20}", "{{ p }}", "0.20"),
        ("settings: {p: [1.0, 0.25]}", "{{ p }}", "1.0"),
        ("draw: {t: \"table({'p': [0.20..0.20], 'q': [1.5..1.5]})\"}", "{{ t }}", TABLE_ROW),
        ("draw: {t: \"table({'p': [0.20], 'q': [1.5]})\"}", "{{ t }}", TABLE_ROW),
        ("draw: {t: \"table({'p': [0.20]})\"}", "{{ t[0].p }} {{ t['p'] }}", "0.20 0.20"),
        ("facts: {c: {p: [0.20], q: [1.5]}}", "{{ numbered(table(c)) }}", TABLE_ROW),
        ("facts: {c: {p: [0.20], q: [1.5]}}", "{{ select(table(c)[:1], ['p', 'q']) }}", TABLE_ROW),
        ("facts: {c: {p: [0.20]}}", "{{ [row.p for row in table(c)] }}", "0.20"),
        ("", "{{ grid(['p', 'q'], [[0.20, 1.5]], false) }}", TABLE_ROW),
        ("facts: {p: 0.20}", "`x = {{ p }}`", "`x = 0.20`"),
    ],
)
def test_trailing_zeros_are_kept(definitions, question, expected):
    spec = compile_spec_text(
        f"title: T\n{definitions}\nquestion: |\n  {question}\nparts: [{{ask: Go., answer: 3}}]"
    )
    assert expected in markdown.render_blocks(build_question(draw_variant(spec, "1").variant).body)


def test_pins_and_data_files_keep_their_zeros_without_changing_the_questions(tmp_path):
    def build_sheet(rate, cell, *arguments):
        write_text_file(tmp_path / "t.csv", f"p,n,class\n{cell},1.0,a\n0.25,2.0,b\n")
        sheet = write_text_file(
            tmp_path / "sheet.yaml",
            f"""
            problems:
              - draw: {{rate: 0.1..0.9, data: "table({{'p': [0.5], 'class': ['a']}})"}}
                set: {{rate: {rate}}}
                data: t.csv
                question: "Rate {{{{ rate }}}}.\\n\\n{{{{ data }}}}"
                parts: [{{ask: Go., answer: 3}}]
            """,
        )
        run_command("sheet", sheet, "--format", "md", "-o", tmp_path / "out", *arguments)
        return (tmp_path / "out" / "handouts" / "copy-001" / "sheet.md").read_text()

    text = build_sheet("0.50", "1.50")
    assert "Rate 0.50" in text and "| 1.50 | 1 | a |" in text
    # A spreadsheet drops the zeros, and the key's copy is still printed.
    assert build_sheet("0.5", "1.5", "--copies", "2") == text
