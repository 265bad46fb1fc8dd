"""`list` reads a built-in problem's title without parsing its whole spec."""

from drillbook.generator.spec.bank import Bank


def test_titles_equal_those_of_the_parsed_specs(tmp_path):
    (tmp_path / "mine.yaml").write_text("like: naive-bayes/gaussian\n", encoding="utf-8")
    bank = Bank((tmp_path,))
    expected = {summary.id: summary.title for summary in bank.list_summaries()}
    assert expected["mine"] == "Gaussian Naive Bayes"
    assert {spec_id: bank.read_title(spec_id) for spec_id in bank.files} == expected
