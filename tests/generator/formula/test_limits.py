"""Input over a limit gets an error message, in a process limited to 1 GB and 20 CPU seconds."""

import pytest
from support.specs import run_subprocess, write_text_file

resource = pytest.importorskip("resource")
SPEC_HEADER = "parts: [{ask: A, answer: x}]\ntitle: T\n"
ALIASES = "facts:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
DOUBLING_STEPS = "steps:\n  s0: \"'ab'\"\n  x: len(s60)\n" + "".join(
    f"  s{n + 1}: s{n} + s{n}\n" for n in range(60)
)
NESTED_LOOPS = "{% for i in range(99999) %}" * 3 + "{% endfor %}" * 3


def limit_resources():
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def assert_rejected(message, *arguments):
    result = run_subprocess(*arguments, preexec_fn=limit_resources)
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr[-500:]
    assert message in result.stderr


SPECS = {
    "aliases": (ALIASES + "steps: {x: 1}", "200,000 values"),
    "nesting": ("facts: {a: " + "[" * 40 + "]" * 40 + "}", "30 levels"),
    "deep nesting": ("facts: {a: " + "[" * 100_000 + "]" * 100_000 + "}", "spec.yaml:3"),
    "file size": ("#" * 1_000_001, "1,000,000 bytes"),
    "names": (
        "steps:\n" + "".join(f"  s{n}: 1\n" for n in range(301)),
        "301 names; the limit is 300",
    ),
    "formula length": ("steps:\n  x: " + "1 + " * 600 + "1", "2000 characters"),
    "brackets": ("steps:\n  x: " + "(" * 900 + "1" + ")" * 900, "Cannot read"),
    "range": ("steps:\n  x: sum(range(10^12))", "range"),
    "power": ("steps:\n  x: 9^9^9^9", "too large"),
    "factorial": ("steps:\n  x: factorial(99999999)", "too large"),
    "loops": ("steps:\n  x: len([1 for a in range(9999) for b in range(9999)])", "too much work"),
    "recursion": ("functions:\n  f(n): f(n) + f(n)\nsteps:\n  x: f(1)", "too much work"),
    "doubling": (DOUBLING_STEPS, "too much work"),
    "template loop": (f"steps: {{x: 1/3}}\nquestion: '{NESTED_LOOPS}'", "spec.yaml:4"),
    "python tag": ("steps:\n  x: !!python/object/apply:os.listdir [.]", "must be text"),
    "internals": ("steps: {x: 1/3}\nquestion: '{{ x.__class__.__mro__ }}'", "no entries"),
    "include": ("steps: {x: 1/3}\nquestion: '{% include \"/etc/passwd\" %}'", "spec.yaml:4"),
    "tex input": ("steps: {x: 1/3}\nquestion: '$\\input{/etc/passwd}$'", "spec.yaml:4"),
}


@pytest.mark.parametrize("case", SPECS)
def test_a_spec_over_a_limit_is_rejected(tmp_path, case):
    text, message = SPECS[case]
    assert_rejected(
        message, "solve", write_text_file(tmp_path / "spec.yaml", SPEC_HEADER + text), "--seed", 1
    )


@pytest.mark.parametrize(
    "part, message",
    [("for: i in range(201)", "200 parts"), ("options: range(26)", "26 items; the limit is 25")],
)
def test_too_many_parts_or_options_are_rejected(tmp_path, part, message):
    text = f"title: T\nsteps: {{x: 2}}\nparts: [{{ask: A, answer: x, {part}}}]"
    assert_rejected(message, "solve", write_text_file(tmp_path / "spec.yaml", text))


@pytest.mark.parametrize("rows, columns", [(5001, 2), (2, 51)])
def test_a_table_over_a_limit_is_rejected(tmp_path, rows, columns):
    header = ",".join(f"c{n}" for n in range(columns))
    table = write_text_file(tmp_path / "t.csv", header + ("\n" + ",".join(["a"] * columns)) * rows)
    assert_rejected(
        "5,000 rows and 50 columns", "solve", "naive-bayes/categorical", "--data", table
    )


def test_a_roster_over_the_limit_is_rejected(tmp_path):
    roster = write_text_file(
        tmp_path / "r.csv", "id,name\n" + "".join(f"s{n},A\n" for n in range(50_001))
    )
    arguments = "--roster", roster, "--format", "md", "-o", tmp_path / "out"
    assert_rejected("50,000", "sheet", "evaluation/confusion-matrix", *arguments)


def test_a_sheet_over_the_limit_is_rejected(tmp_path):
    sheet = write_text_file(
        tmp_path / "s.yaml", "problems:\n" + "  - evaluation/confusion-matrix\n" * 5000
    )
    assert_rejected("300 problems", "sheet", sheet, "-o", tmp_path / "out")
