"""The formula answer type, from a spec to marks. Expected formulas were derived by hand."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from support.specs import compile_spec_text

from drillbook.common.errors import SpecError
from drillbook.generator.content.blocks import Equation
from drillbook.generator.presentation.export import export_json
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.symbolic import algebra, format_latex
from drillbook.generator.symbolic.serialization import decode_expression
from drillbook.generator.variant.formula_distractors import generate_formula_options
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.explanation import explain_mark
from drillbook.grader.marking.marks import mark_variant
from drillbook.grader.spec_check import check_spec

DESCENT = """
    title: Descent
    variables: {w: real}
    draw: {a: 2..9, b: 2..9, start: 2..5}
    question: Let $L = {{ loss }}$, and start from {{ start }}.
    steps:
      loss: (a * w - b)^2
      gradient: {formula: 'diff(loss, w)', symbol: g}
      slope: {formula: 'substitute(gradient, w=start)', symbol: g_0}
      tangent: slope * (w - start)
    parts:
      - {ask: Find the gradient., answer: gradient}
      - {ask: Evaluate it., answer: slope}
      - {ask: Give the change along the tangent., answer: tangent}
    traps:
      inner-factor: {gradient: 2 * (a * w - b), title: No inner factor, why: Use the chain rule.}
"""
ARRAYS = '{w: vector(3), X: "matrix(5, 3)", y: vector(5), lambda: positive}'


@pytest.fixture(scope="module")
def descent():
    return Variant(compile_spec_text(DESCENT), {"a": 3, "b": 5, "start": 4})


def draw_question(answer, variables="{x: real}", keys="", ask="Find it."):
    text = (
        f"title: T\nvariables: {variables}\nparts: [{{ask: '{ask}', answer: \"{answer}\", {keys}}}]"
    )
    return draw_variant(compile_spec_text(text), "1").variant


def get_verdicts(variant, *answers):
    marks = mark_variant(variant, dict(zip("abc", answers, strict=False)))
    return [mark.verdict for mark in marks[: len(answers)]]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("18w - 30", "correct"),
        ("dL/dw = 2·3(3w−5) = 6(3w − 5)", "correct"),
        ("6w - 10", "trap"),
        ("18w + 30", "wrong"),
        ("18|w| - 30", "wrong"),
        ("d/dw (3w - 5)^2", "wrong"),
        ("18x - 30", "review"),
        ("36/2w - 30", "review"),
        ("1/2w", "wrong"),
        ("9^9^9^9^9^w", "review"),
    ],
)
def test_verdicts(descent, typed, verdict):
    assert get_verdicts(descent, typed) == [verdict]


def test_follow_through_in_both_directions(descent):
    assert get_verdicts(descent, "18w - 30", "42", "42(w - 4)") == ["correct"] * 3
    assert get_verdicts(descent, "18w + 30", "102") == ["wrong", "follow_through"]
    assert get_verdicts(descent, "18w - 30", "43", "43w - 172")[1:] == ["wrong", "follow_through"]
    assert get_verdicts(descent, "18w + 30", "101") == ["wrong", "wrong"]


def test_trap_is_explained_with_the_students_formula(descent):
    mark = mark_variant(descent, {"a": "2(3w-5)"})[0]
    assert mark.traps == ("inner-factor",)
    assert "No inner factor" in repr(explain_mark(descent, mark, with_numbers=False))
    assert "3 w" not in repr(explain_mark(descent, mark, with_numbers=False))


def test_solution_and_json(descent):
    gradient, slope, _ = build_solutions(descent)
    working = r"= \frac{\partial}{\partial w}((3 w - 5)^{2})"
    assert gradient.steps == ((Equation(("g", working, "= 18 w", "- 30")),),)
    assert slope.steps == ((Equation(("g_0", r"= 18 \cdot 4", "- 30", "= 42")),),)
    part = export_json(descent)["parts"][0]
    assert part["exact"] == "18*w - 30"
    assert part["traps"] == [{"id": "inner-factor", "value": "2*(3*w - 5)"}]


@pytest.mark.parametrize(
    ("answer", "variables", "keys", "right", "wrong"),
    [
        ("diff(ln(2) * x^2 / 3, x)", "{x: real}", "", "0.462x", "0.472x"),
        ("diff(sigmoid(z), z)", "{z: real}", "", "σ(z)(1-σ(z))", "σ(z)(1+σ(z))"),
        ("diff(tanh(x) + e^(2*x), x)", "{x: real}", "", "1-tanh^2(x)+2exp(2x)", "sech(x)^2"),
        ("max(0, x)", "{x: real}", "", "(x + |x|)/2", "x"),
        (
            "solve(k/p - (n - k)/(1 - p), p)",
            "{p: probability, k: positive, n: positive}",
            "",
            "k/n",
            "n/k",
        ),
        ("integrate(x * exp(-r*x), x, 0, 'inf')", "{x: real, r: positive}", "", "r^-2", "1/r"),
        ("integrate(6 * x^2, x)", "{x: real}", "up_to: constant", "2x^3 + C", "2x^3 + x"),
        ("-(x - m)^2", "{x: real, m: real}", "up_to: constant, varying: [m]", "2mx - m^2", "2mx"),
        ("x - 1", "{x: real}", "up_to: sign", "1 - x", "2x - 2"),
        ("x - 1", "{x: real}", "up_to: scale", "2 - 2x", "0"),
        ("x", "{x: real}", "alternatives: [x + 1]", "1 + x", "x + 2"),
        ("-p * log2(p)", "{p: probability}", "log_base: 2", "p log(1/p)", "-p ln(p)"),
        ("3", "{x: real}", "kind: formula", "x + 3 - x", "3x"),
        ("substitute(x^2, x=u + 1)", "{x: real, u: real}", "", "u^2 + 2u + 1", "u^2 + 1"),
        (
            "diff((X @ w - y) @ (X @ w - y) + lambda * (w @ w), w)",
            ARRAYS,
            "",
            "2X^T(Xw-y) + 2λw",
            "2X^T(Xw-y)",
        ),
        (
            "inverse(transpose(X) @ X + lambda * I) @ transpose(X) @ y",
            ARRAYS,
            "",
            "(X'X + λI)^-1 X'y",
            "(X'X)^-1 X'y",
        ),
    ],
)
def test_derived_formulas(answer, variables, keys, right, wrong):
    variant = draw_question(answer, variables, keys)
    assert [get_verdicts(variant, text)[0] for text in (right, wrong)] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("answer", "variables", "expected"),
    [
        ("integrate(x^2, x, 0, 2)", "{x: real}", 8 / 3),
        ("solve(x^2 - 2, x)", "{x: positive}", 2**0.5),
        ("solve(x^2 + x - 6, x)[0]", "{x: real}", -3),
        ("substitute(diff(sin(x), x), x=pi / 3)", "{x: real}", 0.5),
        ("substitute(lambda * (w @ w), w=[1, 2, 3], lambda=0.5)", ARRAYS, 7),
        ("substitute(inverse(A), A=[[1, 2], [3, 4]])[1][0]", '{A: "matrix(2, 2)"}', 1.5),
    ],
)
def test_formula_without_variables_is_a_number(answer, variables, expected):
    variant = draw_question(answer, variables)
    assert variant.answer(variant.parts[0]) == pytest.approx(expected)


@pytest.mark.parametrize("printed", ["${{ (x + 1)^2 }}$", "$f(x) = (x+1)^2$"])
@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("1 + 2x + x^2", "correct"), ("1*(1+x)^2 + 0", "wrong"), ("(x+1)(x+1)", "review")],
)
def test_copying_the_question_earns_nothing(printed, typed, verdict):
    variant = draw_question("expand((x + 1)^2)", ask=f"Expand {printed}.")
    assert get_verdicts(variant, typed) == [verdict]


@pytest.mark.parametrize(
    ("answer", "variables", "message"),
    [
        ("x", "{x: rael}", "Unknown domain"),
        ("w1", "{w1: real, w_1: real}", "typed alike"),
        ("ln(-x)", "{x: positive}", "cannot be marked"),
        ("X @ y", ARRAYS, "5×3 array cannot multiply a 5×1"),
        ("substitute(x, z=1)", "{x: real}", "'z' is not a name from `variables`"),
        ("transpose(X) @ X + identity(5)", ARRAYS, r"identity\(5\) and a 3×3"),
        ("X @ identity(5)", ARRAYS, r"identity\(5\) and a 5×3"),
        ("identity(3) * (transpose(X) @ X)", ARRAYS, r"use \+, - or @"),
        ("[x, 2 * x]", "{x: real}", "each formula in a part of its own"),
        ("diff(x^2, 2)", "{x: real}", "variable must be a name"),
        ("solve(x^2 + 1, x)", "{x: real}", "no solution"),
        ("1 if x > 0 else 2", "{x: real}", "cannot compare a formula"),
        ("sum(x^i for i in range(5000))", "{x: real}", "too much work"),
    ],
)
def test_errors_name_the_line(answer, variables, message):
    with pytest.raises(SpecError, match=message) as error:
        draw_question(answer, variables)
    assert error.value.place.line


def test_algebra_stops_at_the_call_limit(monkeypatch):
    monkeypatch.setattr(algebra, "MAX_CALL_COUNT", 20_000)
    with pytest.raises(SpecError, match="too much work"):
        draw_question("expand((x + y + 1)^300)", "{x: real, y: real}")


def test_check_passes():
    result = check_spec(compile_spec_text(DESCENT), 10)
    assert not result.errors and result.trap_counts["inner-factor"] == 10


def test_multiple_choice_has_one_right_option_of_any_length():
    spec, ranks = compile_spec_text(DESCENT), Counter()
    for seed in range(40):
        variant = draw_variant(spec, str(seed)).variant
        options = generate_formula_options(variant, variant.parts[0], 4, Random(seed))
        choice = Variant(spec, variant.parameters, numeric_options={"a": options})
        verdicts = [get_verdicts(choice, letter)[0] for letter in "ABCD"]
        assert sorted(verdicts) == ["correct", "trap", "wrong", "wrong"]
        lengths = [len(format_latex(decode_expression(option))) for option in options]
        right_length = lengths[verdicts.index("correct")]
        for name, extreme in (("shortest", min(lengths)), ("longest", max(lengths))):
            ranks[name] += (right_length == extreme) / lengths.count(extreme)
    assert max(ranks.values()) < 20


def test_numeric_problem_loads_no_symbolic_code():
    script = (
        "import sys, drillbook; drillbook.mark(drillbook.solve('confusion-matrix', 1), {'a': '1'});"
        "print([name for name in sys.modules if 'sympy' == name or 'generator.symbolic' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [
        ("1 / (1 + exp(-x))", "1/1+e^-x", "review"),
        ("1 / (1 + exp(-x))", "1/1+e^x", "wrong"),
        ("(x + 1) / 2", "x+1 / 2", "review"),
        ("(x + 1) / 2", "x + 1/2", "wrong"),
        ("ln((x + 1) / x)", "ln(x+1)/x", "review"),
        ("1 / (x * exp(x))", "1/x*e^x", "review"),
        ("sqrt(2 / (x + 1))", "√2/(x+1)", "review"),
        ("x * sqrt(2 / x) + 1", "x √2/x + 1", "review"),
        ("sqrt(x^2 + 1)", "√x²+1", "review"),
        ("sqrt(2 / (x + 1))", "√3/(x+1)", "wrong"),
        ("sqrt(2) / (x + 1)", "√2/(x+1)", "correct"),
        ("x * log2(x)", "x log x", "review"),
        ("x * log2(x)", "x ln x", "wrong"),
        ("2 * x - 2", "g = 2x - 2, so x = 1", "review"),
        ("2 * x - 2", "g = 2x + 2, so x = -1", "wrong"),
    ],
)
def test_answer_that_is_right_but_for_its_notation_is_held(answer, typed, verdict):
    assert get_verdicts(draw_question(answer, "{x: positive}"), typed) == [verdict]


@pytest.mark.parametrize(
    ("typed", "is_followed"),
    [
        ("(x + 2)^3", True),
        ("(x + y + z + 2)^900", False),
        ("e^e^e^e^e^e^x", False),
        ("((((x^9)^9)^9)^9)^9", False),
        ("x sqrt(999! + 1)", False),
        ("x + floor(e^e^9)", False),
    ],
)
def test_only_a_tractable_formula_reaches_sympy(typed, is_followed, monkeypatch):
    spec = compile_spec_text("""
        title: T
        variables: {x: real, y: real, z: real}
        steps: {f: (x + 1)^3, area: 'integrate(f, x)'}
        parts: [{ask: A, answer: f}, {ask: B, answer: area}]
    """)
    variant, operands = Variant(spec, {}), []
    key = variant.answer(variant.parts[0]).expression
    monkeypatch.setattr(algebra, "_compute_results", lambda _, x, *rest: operands.append(x) or [x])
    algebra.run_algebra.cache_clear()
    get_verdicts(variant, typed, "x^4")
    algebra.run_algebra.cache_clear()
    assert bool(set(operands) - {key}) == is_followed


@pytest.mark.parametrize(
    ("ask", "typed", "verdict"),
    [
        ("Find it.", "K/N", "correct"),
        ("Find it.", "N/K", "wrong"),
        ("Find it.", "kN/n^2", "review"),
        ("There are $N = 40$ in all.", "k/N", "review"),
    ],
)
def test_variable_in_the_other_letter_case(ask, typed, verdict):
    variant = draw_question("k / n", "{k: 1..9, n: 1..9}", ask=ask)
    assert get_verdicts(variant, typed) == [verdict]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("(XtX)^-1 Xt y", "correct"),
        ("inv(XtX)Xty", "correct"),
        ("(XX^T)^-1 X^T y", "wrong"),
        ("X^T (XX^T)^-1 y", "review"),
    ],
)
def test_normal_equations(typed, verdict):
    variant = draw_question("inverse(transpose(X) @ X) @ transpose(X) @ y", ARRAYS)
    assert get_verdicts(variant, typed) == [verdict]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("inverse(transpose(X) @ X + lambda * identity(3))", "(X'X + λI)^-1", "(X'X + I)^-1"),
        ("(identity(3) - transpose(X) @ X) @ w", "w - X'Xw", "X'Xw - w"),
        ("identity(3) / lambda + transpose(X) @ X", "X'X + I/λ", "X'X + 1/λ"),
        ("2 * X @ identity(3) @ w", "2Xw", "Xw"),
        ("(lambda * identity(3)) @ w", "λw", "w"),
        ("lambda * identity(3)", "λI", "I"),
    ],
)
def test_sized_identity_in_a_formula(answer, right, wrong):
    variant = draw_question(answer, ARRAYS)
    assert get_verdicts(variant, right) == ["correct"]
    assert get_verdicts(variant, wrong) != ["correct"]


def test_sized_identity_among_numbers_stays_a_matrix():
    variant = draw_question("3 * identity(2)", ARRAYS)
    assert get_verdicts(variant, "[3 0; 0 3]") == ["correct"]


@pytest.mark.parametrize(
    ("key", "trap", "variables", "has_brackets"),
    [
        ("18 * w - 30", "2 * (3 * w - 5)", "{w: real}", False),
        ("6 * (3 * w - 5)", "6 * w - 10", "{w: real}", True),
        ("(w + 2) * (w - 3)", "w^2 + w - 6", "{w: real}", True),
        ("2 * X @ w - 2 * y", "2 * (X @ w + y)", ARRAYS, False),
        ("2 * (X @ w - y)", "X @ w - y", ARRAYS, True),
    ],
)
def test_options_are_all_expanded_or_all_factored(key, trap, variables, has_brackets):
    spec = compile_spec_text(f"""
        title: T
        variables: {variables}
        steps: {{f: "{key}"}}
        parts: [{{ask: A, answer: f}}]
        traps: {{slip: {{f: "{trap}", title: Slip, why: Check.}}}}
    """)
    variant = Variant(spec, {})
    for seed in range(5):
        options = generate_formula_options(variant, variant.parts[0], 4, Random(seed))
        texts = [format_latex(decode_expression(option)) for option in options]
        assert ["(" in text for text in texts] == [has_brackets] * 4, texts
