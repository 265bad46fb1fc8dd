"""Seeded fuzzing of the answer readers, through the marker, and of the spec formula compiler.

Usage: python benchmarks/fuzz.py {answers,specs} [--seed SEED] [--seconds CPU_SECONDS]

An input fails if it raises anything but a `DrillbookError`, takes too long (1 CPU second for an
answer, 5 for a spec), or reaches Python: it writes a file, starts a process, or yields a Python
object. Case N of a seed is always the same input, and `--first N` starts from it.
Needs a POSIX system.
"""

import argparse
import json
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from drillbook.common.errors import DrillbookError, SourceLocation, UnreadableAnswer
from drillbook.generator.library import load_functions
from drillbook.generator.presentation.export import export_json
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.renderers import html
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.model import Spec
from drillbook.generator.spec.yaml_reader import parse_yaml
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.explanation import explain_mark
from drillbook.grader.marking.formulas import format_formula_preview
from drillbook.grader.marking.marks import mark_variant

MAX_ANSWER_SECONDS = 1.0
TIMEOUT_SECONDS = 5.0
MAX_LENGTH = 2000
CORPUS_DIRECTORY = Path(__file__).parents[1] / "tests" / "grader" / "answers"
FORBIDDEN_EVENTS = ("os.system", "os.exec", "os.remove", "subprocess.Popen", "socket.connect")
PROJECT_FILE = re.compile(r"/(?:common|generator|grader)/")
PYTHON_OBJECT = re.compile(r"<(?:class|function|module|built-in|bound method) | at 0x[0-9a-f]{6}")

# Each later step depends on an earlier part, so that follow-through evaluates the fuzzed answer.
ANSWER_SPECS = (
    """
title: Scalars
variables: {x: real, y: real, z: real, a: real, p: probability, n: 1..9, z_1: real, z_2: real}
steps:
  f: 3 * x^2 * y + exp(-z)
  g: diff(f, x)
  h: substitute(f, x=2, y=3, z=1)
  root: solve(g - 5, x)
  area: integrate(f, x)
parts:
  - {ask: A, answer: f}
  - {ask: B, answer: g, up_to: scale}
  - {ask: C, answer: h}
  - {ask: D, answer: root}
  - {ask: E, answer: area, up_to: constant}
traps:
  sign: {f: 3 * x^2 * y + exp(z), title: Sign, why: Sign.}
""",
    """
title: Matrix algebra
variables: {X: "matrix(5, 3)", A: "matrix(3, 3)", y: vector(5), w: vector(3), v: vector(3), n: 1..9}
steps:
  f: norm(X @ w - y)^2
  g: diff(f, w)
parts: [{ask: A, answer: f}, {ask: B, answer: g}]
""",
    """
title: Numbers and arrays
steps:
  number: 12 / 17
  total: ln(number) + 2^number
  A: "[[2, 1], [1, 3]]"
  v: A @ [number, 2]
  u: inverse(A) @ v + [1, 5]
  xs: "[2, -1 / 3]"
  length: norm(u) + xs[0]
parts:
  - {ask: A, answer: number}
  - {ask: B, answer: total}
  - {ask: C, answer: A}
  - {ask: D, answer: v, up_to: scale}
  - {ask: E, answer: u}
  - {ask: F, answer: xs, kind: set}
  - {ask: G, answer: xs, kind: sequence}
  - {ask: H, answer: length}
""",
    """
title: Labels
steps: {label: "'N'", labels: "['V', 'N']", path: "['N', 'V', 'N']", size: 1024}
parts:
  - {ask: A, answer: label, choices: [N, NN, V, not spam, "+1"]}
  - {ask: B, answer: labels, kind: set, choices: [N, V, D]}
  - {ask: C, answer: labels, kind: order, choices: [N, V]}
  - {ask: D, answer: path, kind: sequence, choices: [N, NN, V, Sunny]}
  - {ask: E, answer: size, kind: count}
""",
)
WORD_TOKENS = (
    "9^ 0.333 1e308 1e-308 999 6000 ^T ^-1 ** || sin ln log_ exp sqrt max( sum( diag( det( z_j "
    r"\frac{ \sqrt[ \sum_j \left( \text{ \begin{pmatrix} \end{pmatrix} \begin{cases} \\"
)
PROSE_TOKENS = "if else or and so where is the by since then choose two"
OPERATORS = "+ - * / ^ // % @ < == in and or"
ANSWER_TOKENS = (
    *"xyzapnXAwvNVe019+-*/^()[]{}|,;:.=<>_'!&@%$\\ \n²⁻₁√σΣ∑±→≈½■〖〗\u0302\u200b\x00\ud800",
    *WORD_TOKENS.split(),
    *(f" {word} " for word in PROSE_TOKENS.split()),
)
FORMULA_LEAVES = (
    "x", "y", "w", "A", "0", "1", "-1", "2", "3", "0.5", "2.50", "1000", "10^9", "10^300", "1e308",
    "1e999", "1e-320", "'a'", "''", "'{0.__class__}'", "'a b a'", "none", "true", "[]", "{}",
    "[1, 2]", "[0, 0]", "[[1, 2], [3, 4]]", "[[1, 2], [2, 4]]", "[[1], [2, 3]]", "['a', 'b']",
    "{'a': 1, 'b': 2}", "1..9", "range(9999)", "pi", "xs", "data",
)  # fmt: skip
FORMULA_TEMPLATES = (
    *(f"(# {operator} #)" for operator in OPERATORS.split()),
    "-#", "(not #)", "#[#]", "#[#:#:#]", "[#, #]", "{#: #}", "(# if # else #)", "f\"{#}\"",
    "[# for x in #]", "[# for x, y in # if #]", "{#: # for x in #}", "(#).a", "f(#)",
    "[[# for x in range(30)] for y in range(30)]",
)  # fmt: skip
ESCAPE_TEMPLATES = (
    "(#).__class__", "(#).__globals__", "(#).real", "(#).args", "(#).format(#)", "#['__class__']",
    "__import__('sys')", "eval(#)", "(lambda: #)()", "(x := #)", "[*#]", "f(**#)", "(yield #)",
    "(await #)", "[x async for x in #]", "f\"{#!r}\"", "f\"{#:>99999999}\"", "t\"{#}\"", "r0",
    "b'a'", "1j", "...", "(#).__ｃlass__", "[# for x.a in #]", "[*x for x in #]",
    "{**x for x in #}",
)  # fmt: skip

type Case = tuple[str, Callable[[], object]]


class FuzzFailure(BaseException):
    """Not an `Exception`, so that the code under test cannot catch it."""


def compile_spec(text: str) -> Spec:
    return Bank().compile("fuzz", parse_yaml(text, "fuzz.yaml"), SourceLocation("fuzz.yaml"))


def load_corpus() -> list[str]:
    """Return the typed answers in the readers' test tables."""
    return [
        re.split(r" ==> |  ", line.strip())[0].replace("⏎", "\n")
        for path in sorted(CORPUS_DIRECTORY.rglob("*.txt"))
        for line in path.read_text("utf-8").splitlines()
        if line.strip() and not line.startswith("#")
    ]


def generate_answer(random: Random, corpus: list[str]) -> str:
    """Return a mutated answer, random tokens, or a short pattern repeated to the length limit."""

    def draw_tokens(maximum: int) -> str:
        return "".join(random.choices(ANSWER_TOKENS, k=random.randint(0, maximum)))

    text = random.choice(corpus)
    start = random.randint(0, len(text))
    end = min(len(text), start + random.randint(0, 8))
    repeat_count = random.choice((3, 6, 12, 38, 100, MAX_LENGTH))
    match random.randrange(6):
        case 0:
            return text[:start] + draw_tokens(3) + text[end:]
        case 1:
            return text[:start] + random.choice(corpus) + text[end:]
        case 2:
            return draw_tokens(20)
        case 3:
            unit = random.choice((text[start:end], draw_tokens(4))) or " "
            repeat_count = min(repeat_count, (MAX_LENGTH - len(text)) // len(unit))
            return text[:start] + unit * repeat_count + text[end:]
        case 4:
            unit = text + random.choice("+*/^=,; \n")
            return unit * min(repeat_count, MAX_LENGTH // len(unit) - 1) + text
        case _:
            head = draw_tokens(2) + random.choice(("", "", "exp", "1/", "9^", "x^", "sin")) + "("
            tail = (
                random.choice(("", "+x", "*w", "+1")) + ")" + random.choice(("", "^9", "!", "^2"))
            )
            repeat_count = min(repeat_count, (MAX_LENGTH - len(text)) // len(head + tail))
            return (
                head * repeat_count
                + random.choice((text, "x", "w", "A", "9"))
                + tail * repeat_count
            )


def mark_answers(variant: Variant, answers: dict[str, str]) -> str:
    """Return the feedback on `answers`, with each formula's preview."""
    marks = mark_variant(variant, answers)
    pieces = [html.render_blocks(explain_mark(variant, mark)) for mark in marks]
    for part in variant.parts:
        if part.input_form == "formula":
            with suppress(UnreadableAnswer):
                preview = format_formula_preview(variant, part, answers.get(part.letter, ""))
                pieces.append(html.render_line(preview))
    return "".join(pieces)


def iter_answer_cases(seed: str, first: int) -> Iterator[Case]:
    corpus = load_corpus()
    specs = [compile_spec(text) for text in ANSWER_SPECS]
    variants = [Variant(spec, {}) for spec in specs]
    for variant in variants:
        mark_answers(variant, {part.letter: "2" for part in variant.parts})
    for index in count(first):
        random = Random(f"{seed}/{index}")
        variant = random.choice(variants)
        part = random.choice((variant.parts[0], *variant.parts))
        text = generate_answer(random, corpus)[:MAX_LENGTH]
        answers = {other.letter: "2.5" for other in variant.parts} | {part.letter: text}

        def run_case(variant: Variant = variant, answers: dict[str, str] = answers) -> str:
            try:
                return mark_answers(variant, answers)
            except DrillbookError as error:
                raise FuzzFailure("an answer stopped the marking") from error

        yield f"{variant.spec.title} ({part.letter}): {text!a}", run_case


def generate_formula(random: Random, depth: int) -> str:
    """Return a random expression of the formula language, or of Python beyond it."""
    choice = random.random()
    if not depth or choice < 0.15:
        return random.choice(FORMULA_LEAVES)
    if choice < 0.6:
        function = random.choice(list(load_functions().values()))
        parameters = function.signature.parameters.values()
        required_count = sum(x.default is x.empty for x in parameters)
        argument_count = random.randint(required_count, len(parameters))
        template = f"{function.name}({', '.join('#' * argument_count)})"
    else:
        template = random.choice(ESCAPE_TEMPLATES if choice > 0.96 else FORMULA_TEMPLATES)
    return re.sub("#", lambda _: generate_formula(random, depth - 1), template)


def solve_spec(source: str) -> str:
    """Return the question, the solution and the JSON of a variant of the spec `source`."""
    variant = draw_variant(compile_spec(source), "fuzz").variant
    return f"{export_json(variant)} {build_solutions(variant)}"


def iter_spec_cases(seed: str, first: int) -> Iterator[Case]:
    for index in count(first):
        random = Random(f"{seed}/{index}")
        formula = generate_formula(random, random.choice((1, 1, 2, 2, 3)))
        if random.random() < 0.1:
            template = random.choice(FORMULA_TEMPLATES).replace("#", "$", 1).replace("#", "2")
            for _ in range(random.choice((3, 20, 90))):
                formula = template.replace("$", formula)
        source: dict[str, Any] = {
            "title": "Fuzz",
            "functions": {"f(x)": "[x, x]"},
            "steps": {"xs": "[3, 1, 2]", "data": "table({'a': [1, 2, 3], 'b': ['u', 'v', 'u']})"},
            "parts": [{"ask": "A {{ result }}", "answer": "result"}],
        }
        if has_variables := random.random() < 0.3:
            source["variables"] = {
                "x": "real",
                "y": "positive",
                "w": "vector(2)",
                "A": "matrix(2, 2)",
            }
        else:
            source["steps"] |= {"x": "7", "y": "0.25", "w": "[1, -2]", "A": "[[2, 1], [1, 3]]"}
        source["steps"]["result"] = formula
        if random.random() < 0.5:
            source["parts"][0]["answer"] = "xs[0]"
        label = "with variables" if has_variables else "numeric"
        yield f"{label}: {formula}", partial(solve_spec, json.dumps(source))


def raise_timeout(*_: object) -> None:
    raise FuzzFailure("timeout")


def reject_side_effect(event: str, arguments: tuple[Any, ...]) -> None:
    is_write = event == "open" and "w" in str(arguments[1]) and ".pyc" not in str(arguments[0])
    if event in FORBIDDEN_EVENTS or (is_write and isinstance(arguments[0], str)):
        raise FuzzFailure(f"escape to {event}")


def find_failure(run_case: Callable[[], object]) -> tuple[str, bool]:
    """Return how `run_case` failed, or an empty string, and whether it gave a result."""
    signal.setitimer(signal.ITIMER_PROF, TIMEOUT_SECONDS)
    try:
        return "Python object in the output" * bool(PYTHON_OBJECT.search(str(run_case()))), True
    except DrillbookError:
        return "", False
    except (Exception, FuzzFailure) as error:
        cause = error.__cause__ or error
        frames = traceback.extract_tb(cause.__traceback__)
        frame = ([x for x in frames if PROJECT_FILE.search(x.filename)] or frames)[-1]
        detail = error if isinstance(error, FuzzFailure) else type(error).__name__
        return f"{detail} in {Path(frame.filename).name}, {frame.name}", False
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=("answers", "specs"))
    parser.add_argument("--seed", default="1")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, raise_timeout)
    sys.addaudithook(reject_side_effect)
    iter_cases = iter_answer_cases if options.target == "answers" else iter_spec_cases
    failures: list[str] = []
    durations: list[float] = []
    result_count, total_seconds = 0, 0.0
    for index, (description, run_case) in enumerate(
        iter_cases(options.seed, options.first), options.first
    ):
        start = time.thread_time()
        failure, has_result = find_failure(run_case)
        durations.append(seconds := time.thread_time() - start)
        result_count += has_result
        is_slow = options.target == "answers" and seconds > MAX_ANSWER_SECONDS
        if failure := failure or f"{seconds:.2f} s" * is_slow:
            if failure not in failures:
                print(f"{index}: {failure}: {description[:200]}", flush=True)
            failures.append(failure)
        if (total_seconds := total_seconds + seconds) > options.seconds:
            break
    slowest_index = options.first + durations.index(max(durations))
    print(
        f"{len(durations)} inputs, {result_count} with a result, {len(failures)} failures; "
        f"the slowest, case {slowest_index}, took {max(durations):.2f} s"
    )
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
