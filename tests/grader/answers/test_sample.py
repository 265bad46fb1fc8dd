"""Tables of typed answers, all model-written and model-labelled."""

import json
import re
from pathlib import Path

import pytest
import sympy

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers import read_answer


def read_data_lines(name):
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return [line.strip() for line in text.splitlines() if line and not line.startswith("#")]


def iter_rejection_cases():
    cause = None
    for line in read_data_lines("refused.txt"):
        if heading := re.fullmatch(r"\[([a-z-]+)\]", line):
            cause = heading[1]
        else:
            yield from ((raw_answer, cause) for raw_answer in re.split("  +", line))


SAMPLE = [json.loads(line) for line in read_data_lines("typed_answers.jsonl")]
READABLE = [(row["typed"], row["value"]) for row in SAMPLE if row["value"] is not None]
READABLE += [tuple(re.split("  +", line)) for line in read_data_lines("readable.txt")]
READABLE += [("3/250\n= 0.012", "0.012"), ("Answer:\r\n0.7", "0.7"), ("1\u202f000", "1000")]


@pytest.mark.parametrize(("raw_answer", "value"), READABLE)
def test_answer_is_read_as_labelled(raw_answer, value):
    expected = sympy.sympify(value, rational=True, evaluate="^0.9" not in raw_answer).evalf(40)
    reading = read_answer(raw_answer)
    assert abs(reading.value.evalf(40) - expected) <= 1e-30 * abs(expected)
    assert reading.number == pytest.approx(float(expected), rel=1e-14, abs=0)


@pytest.mark.parametrize("row", [row for row in SAMPLE if row["value"] is None], ids=str)
def test_sample_without_a_value_is_rejected(row):
    with pytest.raises(UnreadableAnswer):
        read_answer(row["typed"])


@pytest.mark.parametrize(("raw_answer", "cause"), [*iter_rejection_cases(), ("0.3\n0.4", "hedge")])
def test_rejection_reports_its_cause(raw_answer, cause):
    with pytest.raises(UnreadableAnswer) as error_info:
        read_answer(raw_answer)
    assert error_info.value.cause == cause
