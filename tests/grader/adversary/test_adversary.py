"""The adversary finds a planted weakness of each kind, and does not flag a sound spec."""

from dataclasses import replace

import pytest
from support.specs import compile_spec_text, run_command, run_failing_command, write_text_file

from drillbook.generator.presentation.question import build_question
from drillbook.generator.variant.sampler import draw_variant
from drillbook.grader.adversary.paper_view import PaperView, extract_numbers
from drillbook.grader.adversary.report import is_over_limit, run_adversary
from drillbook.grader.adversary.sheets import iter_sheets
from drillbook.grader.adversary.training import train_option_sheet

SOUND = """
    title: Sound
    draw: {a: 11..999, b: 11..999, c: 11..999}
    balance: a > b
    question: Let $a = {{ a }}$, $b = {{ b }}$ and $c = {{ c }}$.
    steps: {ratio: a * b / c, total: ratio * c + a}
    parts:
      - {ask: Find $ab/c$., answer: ratio}
      - {ask: Find $ab + a$., answer: total}
      - {ask: Is $a > b$?, answer: a > b}
"""
FEW_ANSWERS = """
    title: Few answers
    draw: {a: 11..999, b: 2..3}
    question: Let $a = {{ a }}$ and $c = {{ a * b }}$.
    parts: [{ask: Find $a/(c + 5a)$., answer: a / (a * b + 5 * a)}]
"""


def draw_views(text, count=60):
    spec = compile_spec_text(text)
    variants = [draw_variant(spec, str(seed)).variant for seed in range(count)]
    return [PaperView(v, build_question(v), seed) for seed, v in enumerate(variants)]


def build_option_spec(right, wrong, *, select_all=False):
    """Return a spec with the options `right` and `wrong`, formulas in `x`, in a random order."""
    return f"""
        title: Options
        draw:
          x: 0.551..0.949
          y: 0.011..0.989
          z: 0.011..0.989
          order: shuffled(range(4))
        question: Choose.
        steps:
          texts: "[{right}, {wrong}]"
          key: "{"[0]" if select_all else "x * 0"}"
        fair:
          distinct: x != y and y != z and x != z and x + y != 1 and x + z != 1
        parts: [{{ask: Which?, answer: key, options: "{{i: texts[i] for i in order}}"}}]
    """


def test_a_sound_spec_is_not_flagged():
    report = run_adversary(draw_views(SOUND, 200))
    assert not report.exceeds_limits
    assert report.numeric_share < 0.1
    assert [score.letter for score in report.option_scores] == ["c"]
    assert [score.chance for score in report.multiple_choice_scores] == [0.25, 0.25]


def test_a_part_with_two_answers_pays_about_half():
    report = run_adversary(draw_views(FEW_ANSWERS, 100))
    assert report.exceeds_numeric_limit
    assert report.numeric_share == pytest.approx(0.5, abs=0.15)
    assert report.numeric_scores[0].rule in ("always 0.143", "always 0.125")


def test_a_number_copied_from_the_question_is_found():
    report = run_adversary(draw_views(SOUND.replace("a * b / c", "b * c / c")))
    assert report.exceeds_numeric_limit
    assert report.numeric_scores[0].share == 1
    assert report.numeric_scores[0].rule == "copy number 2 of the question"


def test_invented_values_are_carried_through_the_later_steps():
    text = SOUND.replace("ratio * c + a", "3 * ratio + 1")
    views = draw_views(text)
    sheets = {}
    for sheet in iter_sheets(views, {}):
        sheets.setdefault(sheet.strategy, []).append(sheet.fill_in(views[0]))
    invented = [(float(a["a"]), float(a["b"])) for a in sheets["self-consistent invented values"]]
    assert (-7, -20) in invented
    answers = [view.variant.answer(view.parts["a"]) for view in views]
    for raw_answers in sheets["another paper's answers"]:
        assert pytest.approx(float(raw_answers["a"]), rel=0.005) in answers


@pytest.mark.parametrize(
    ("right", "wrong", "expected_rule"),
    [
        ("x", "x / 3, x / 5, x / 7", "the largest"),
        ("x", "x - 0.21, x - 0.13, x + 0.04", "number 3 in ascending order"),
        ("x", "1 - x, y, z", "the larger of two options that sum to 1"),
        ("x", "1 / x, y, z", "the smaller of two options that are reciprocals"),
        ("x", "x / 2, y, z", "the larger of two options that differ by a factor of 2"),
        ("x", "-x, y, z", "the larger of two options that differ in sign"),
        ("'a much longer one'", "'this', 'that', 'other'", "the longest"),
        ("'it can be'", "'it is', 'it has to be', 'it be'", "options with a hedge"),
    ],
)
def test_a_revealing_option_is_found(right, wrong, expected_rule):
    (score,) = run_adversary(draw_views(build_option_spec(right, wrong))).option_scores
    assert (score.rule, score.chance) == (expected_rule, 0.25)
    assert score.share > 0.9 and score.exceeds_option_limit


def test_a_revealing_select_all_option_is_found():
    text = build_option_spec("'a much longer one'", "'this', 'that', 'other'", select_all=True)
    (score,) = run_adversary(draw_views(text)).option_scores
    assert (score.rule, score.share, score.chance) == ("the longest", 1, 1 / 16)


def test_an_unbalanced_label_is_found():
    text = SOUND.replace("balance: a > b", "").replace("answer: a > b", "answer: 20 * a > b")
    (score,) = run_adversary(draw_views(text)).option_scores
    assert score.letter == "c" and score.exceeds_option_limit


def test_the_score_comes_from_the_held_out_papers():
    training_views = draw_views(FEW_ANSWERS, 30)
    report = run_adversary(training_views + draw_views(FEW_ANSWERS.replace("2..3", "20..30"), 30))
    assert report.numeric_share == 0


def test_a_rule_does_not_read_the_key_of_the_paper_that_it_answers():
    views = draw_views(build_option_spec("x", "x / 3, x / 5, x / 7"))
    sheet = train_option_sheet(views, "a")
    other_spec = compile_spec_text(
        build_option_spec("x", "x / 3, x / 5, x / 7").replace("* 0", "* 0 + 1")
    )
    for view in views:
        other_view = replace(view, variant=replace(view.variant, spec=other_spec))
        assert sheet.fill_in(other_view) == sheet.fill_in(view)


def test_sampling_noise_is_allowed_for():
    # P(X >= 3) is 0.32 for Binomial(10, 0.2), and P(X >= 300) is below 1e-12 for 1,000 trials.
    assert not is_over_limit(0.3, 0.2, 10)
    assert is_over_limit(0.3, 0.2, 1000)
    assert not is_over_limit(0.1, 0.2, 1000)


def test_printed_numbers_exclude_subscripts_and_overflows():
    text = r"$x_1 = -0.5$, $w_{12} = \frac{3}{4}$ and 20% of F1"
    assert extract_numbers(text) == [-0.5, 0.75, 0.2]
    assert extract_numbers("9" * 400) == []


def test_check_reports_a_weakness_and_fails_only_when_strict(tmp_path):
    path = write_text_file(tmp_path / "few.yaml", FEW_ANSWERS)
    output = run_command("check", path, "--workers", 1).output
    assert "over the limit of 20%" in output and "(a) " in output
    assert "no knowledge" in run_failing_command("check", path, "--workers", 1, "--strict")
    output = run_command("check", path, "--variants", 10, "--no-adversary").output
    assert "adversary," not in output
    assert "--strict needs" in run_failing_command("check", path, "--strict", "--no-adversary")
    run_command("check", write_text_file(tmp_path / "sound.yaml", SOUND), "--strict")
