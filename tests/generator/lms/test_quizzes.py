"""Quiz exports of a problem with every kind of part and special characters, solved by hand."""

import html
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from support.canvas import read_canvas
from support.lms import invoke_drillbook
from support.moodle import read_moodle

SPECIAL_CHARACTER_SPEC = Path(__file__).with_name("awkward.yaml")
SPECIAL_LABELS = ["a}b", "~x #1", "=y & z\\", "{1:NUMERICAL:=5}", "\\(t\\) $$ ]]> (n)"]
CONFUSION = "evaluation/confusion-matrix"


def export_quiz(system, path, *arguments):
    return invoke_drillbook("export", system, *arguments, "-o", path)


def extract_visible_text(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheet") / "sheet.yaml"
    path.write_text(
        f"title: Week 1/2\ninstructions: Work alone.\n"
        f"problems: [{{use: '{SPECIAL_CHARACTER_SPEC}', set: {{hits: 17}}}}]\n"
    )
    return path


@pytest.fixture(scope="module")
def moodle(sheet):
    export_quiz("moodle", sheet.with_name("quiz.xml"), sheet, "--variants", 1)
    return {question.type: question for question in read_moodle(sheet.with_name("quiz.xml"))}


@pytest.fixture(scope="module")
def canvas(sheet):
    export_quiz("canvas", sheet.with_name("quiz.zip"), sheet, "--variants", 1)
    (quiz,), images = read_canvas(sheet.with_name("quiz.zip"))
    return quiz, [group.items[0] for group in quiz.groups], images


# 17/23 = 0.73913 and 17/7 = 2.42857.
@pytest.mark.parametrize(
    ("part", "response", "fraction", "feedback"),
    [
        (0, "0.739", 1, ""),
        (0, "0.73913043", 1, ""),
        (0, "0.74", 1, ""),  # Within the range of the trap that gives 0.7399.
        (0, "0.7398", 0, "Nearly right"),
        (0, "0.738", 0, ""),
        (0, "0.7", 0.5, "3 significant figures"),
        (0, "17/23", 0, ""),
        (0, "0.261", 0.25, "Complement ~ taken #2 }. You found a/b for the set {x}."),
        (1, "7.39e-7", 1, ""),
        (1, "0.00000074", 1, ""),
        (1, "7.39e-8", 0, "Nearly right"),
        (1, "0", 0, ""),
        (2, "-2.43", 1, ""),
        (2, "-2.42", 1, ""),
        (2, "-2.4", 1, ""),
        (2, "-2.44", 0, ""),
        (2, "2.43", 0, ""),
        (3, "34", 1, ""),
        (3, "34.0", 1, ""),
        (3, "34.01", 0, ""),
        (3, "34/35", 0, ""),
        (3, "34%", 0, ""),
        (3, "19", 0, "Nearly right"),
        (4, 0, 1, ""),
        (4, 1, 0.25, "Complement"),
        (4, 2, 0, ""),
        (5, 0, 1, ""),
        (5, 1, 0, ""),
        (8, "c*, a}, b", 1, ""),
        (8, "C* a} B", 1, ""),
        (8, "c*,a}, b", 1, ""),
        (8, "c* , a},b", 1, ""),
        (8, "c*;a}; b", 1, ""),
        (8, "c*, b, a}, b", 0, ""),
        (8, "b, a},c*", 0.25, ""),
        (8, "cat, a}, b", 0, ""),
        (8, "b,a},c*", 0.25, "Complement"),
    ],
)
def test_moodle_marks(moodle, part, response, fraction, feedback):
    earned, output = moodle["cloze"].gaps[part].score_response(response)
    assert earned == fraction
    assert feedback in extract_visible_text(output) if feedback else not output


def test_moodle_escapes_special_characters(moodle):
    question = moodle["cloze"]
    assert question.category[:3] == ("$course$", "top", "Week 1/2")
    assert re.fullmatch(r"Sets/orders <b>&</b> more \[[0-9a-f]{6}\]", question.category[3])
    assert re.findall(r"\{#(\d+)\}", question.text) == list("123456789")
    assert all(label in extract_visible_text(question.text) for label in SPECIAL_LABELS)
    assert not re.search(r"\\\(|\$\$|\(n\)|\(h\)", question.text)
    assert [
        extract_visible_text(option.answer) for option in question.gaps[4].alternatives
    ] == SPECIAL_LABELS
    assert [extract_visible_text(option.answer) for option in question.gaps[5].alternatives] == [
        r"A: \(\frac{a}{b}\)",
        r"B: \(\{a\} \sim b\)",
    ]


def test_moodle_weights_are_whole_and_in_proportion(moodle):
    assert [gap.weight for gap in moodle["cloze"].gaps] == [1, 2, 2, 3, 2, 2, 2, 2, 2]


def test_moodle_embeds_figures_solutions_essays_and_instructions(moodle):
    question = moodle["cloze"]
    (name,) = re.findall('src="@@PLUGINFILE@@/([^"]+)"', question.text)
    assert ElementTree.fromstring(question.files["questiontext", name]).tag.endswith("svg")
    assert r"\frac{17}{23}" in question.solution
    assert "Say why." in moodle["essay"].text
    assert "Because it is so." in moodle["essay"].solution
    assert moodle["essay"].category != question.category
    assert extract_visible_text(moodle["description"].text) == "Work alone."


@pytest.mark.parametrize("rounding", [False, True])
@pytest.mark.parametrize(
    ("part", "response", "fraction"),
    [
        (0, "0.739", 1),
        (0, "0.73913043", 1),
        (0, "0.74", 1),
        (0, "0.738", 0),
        (0, "0.261", 0),
        (1, "0.739", 1),
        (1, "0.0739", 0),
        (1, "0", 0),
        (2, "-2.43", 1),
        (2, "-2.4", 1),
        (2, "-2.44", 0),
        (3, "34", 1),
        (3, "19", 0),
        (4, 0, 1),
        (4, 1, 0),
        (8, "c*,a},b", 1),
        (8, "c*, a},b", 1),
        (8, "c* ,a} b", 1),
        (8, "b, a}, c*", 0),
    ],
)
def test_canvas_marks(canvas, part, response, fraction, rounding):
    assert canvas[1][part].score_response(response, rounding) == fraction


@pytest.mark.parametrize(
    ("part", "earning"),
    [
        (6, {"~x #1, =y & z\\": 1, "~x #1, =y & z\\, {1:NUMERICAL:=5}": 0.25}),
        (7, {"None of these": 1}),
    ],
)
def test_a_set_earns_all_or_nothing_unless_its_trap_has_credit(moodle, canvas, part, earning):
    gap, item = moodle["cloze"].gaps[part], canvas[1][part]
    lines = [extract_visible_text(option.answer) for option in gap.alternatives]
    assert lines == list(map(extract_visible_text, item.options.values()))
    assert len(set(lines)) == 16
    for index, line in enumerate(lines):
        fraction, output = gap.score_response(index)
        assert fraction == earning.get(line, 0)
        assert ("Complement" in output) == (fraction == 0.25)
        assert item.score_response(index) == (fraction == 1)


def test_set_options_do_not_reveal_the_answer(tmp_path):
    def export_options(answer):
        (tmp_path / "a.yaml").write_text(
            f"title: Sets\ndraw: {{n: 2..9}}\nquestion: Look.\nsteps: {{kept: '{answer}'}}\n"
            "parts: [{ask: Name them., answer: kept, choices: '[1, 2, 3, 4, 5, 6]', kind: set}]\n"
        )
        export_quiz("moodle", tmp_path / "q.xml", tmp_path / "a.yaml", "--variants", 1)
        return [option.answer for option in read_moodle(tmp_path / "q.xml")[0].gaps[0].alternatives]

    options = export_options("[1, 2, 4]")
    assert "1, 2, 4" in options
    assert all(export_options(f"[{other}]") == options for other in options[::5])


def test_trap_value_is_not_accepted_as_a_short_rounding(tmp_path):
    # 1.25 may be written 1.2, which is just what the trap gives. No other draw has that fault.
    (tmp_path / "a.yaml").write_text(
        "title: Near\ndraw: {n: 5..12}\nquestion: Take {{ n }}.\n"
        "steps: {quarter: n / 4, third: n / 3}\n"
        "parts: [{ask: Quarter it., answer: quarter}, {ask: A third., answer: third}]\n"
        "traps: {slip: {title: Slip, why: No., avoid: Care., quarter: 6 / 5, third: n * 3}}\n"
    )
    export_quiz("moodle", tmp_path / "q.xml", tmp_path / "a.yaml", "--variants", 40, "--seed", 1)
    assert {
        question.gaps[0].score_response("1.2")[0] for question in read_moodle(tmp_path / "q.xml")
    } == {0}


def test_a_half_may_be_rounded_coarsely_either_way(tmp_path):
    spec = write_wordy_spec(tmp_path / "a.yaml", 1)
    spec.write_text(spec.read_text().replace("2..9", "17..17").replace("2 * n", "n / 2"))
    export_quiz("moodle", tmp_path / "q.xml", spec, "--variants", 1)
    (gap,) = read_moodle(tmp_path / "q.xml")[0].gaps
    assert [gap.score_response(response)[0] for response in ("7", "8", "8.5", "9")] == [
        0,
        0.5,
        1,
        0.5,
    ]


def test_canvas_solutions_are_self_contained(tmp_path):
    export_quiz("canvas", tmp_path / "q.zip", CONFUSION, "--variants", 1)
    (quiz,), _ = read_canvas(tmp_path / "q.zip")
    _, precision, recall, f1 = (group.items[0].feedback["general_fb"] for group in quiz.groups)
    for earlier in (precision, recall):
        assert re.findall(r"\d\.\d+", earlier.rpartition("Answer:")[2])[-1] in f1


def test_canvas_states_the_scale_of_a_tiny_answer(canvas):
    assert re.search(r'Multiply your answer by <img[^>]*content="10\^\{6\}"', canvas[1][1].text)
    assert "Multiply" not in canvas[1][0].text


def test_canvas_items_are_self_contained(canvas):
    quiz, items, images = canvas
    assert [group.points for group in quiz.groups] == [0.5, 1, 1, 1.5, 1, 1, 1, 1, 1, 3]
    assert (quiz.settings["points_possible"], quiz.settings["hide_results"]) == ("12", "always")
    assert items[-1].type == "essay_question"
    for item in items:
        assert all(label in extract_visible_text(item.text) for label in SPECIAL_LABELS)
        (source,) = re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', item.text)
        assert images[source].startswith(b"<svg")
    assert "Find the share." in items[2].text
    assert "Double it." not in items[2].text


def test_canvas_feedback_and_maths(canvas):
    items = canvas[1]
    assert "If you got 0.261: Complement" in extract_visible_text(
        items[0].feedback["general_incorrect_fb"]
    )
    assert list(map(extract_visible_text, items[4].options.values())) == SPECIAL_LABELS
    assert "Complement" in items[4].feedback[f"{list(items[4].options)[1]}_fb"]
    address = re.search(r'/equation_images/([^/"]+)\?', next(iter(items[5].options.values())))
    assert unquote(unquote(address[1])) == r"\frac{a}{b}"


def write_wordy_spec(path, repeats):
    path.write_text(
        f"title: Wordy\ndraw: {{n: 2..9}}\nsteps: {{twice: 2 * n}}\n"
        f"question: {'Take $x$ again. ' * repeats}\nparts: [{{ask: Double., answer: twice}}]\n"
    )
    return path


def test_canvas_question_that_is_too_long_is_shortened_or_refused(tmp_path):
    export_quiz(
        "canvas", tmp_path / "q.zip", write_wordy_spec(tmp_path / "a.yaml", 300), "--variants", 1
    )
    (quiz,), _ = read_canvas(tmp_path / "q.zip")
    assert quiz.groups[0].items[0].text.count("Take x again.") == 300
    before = (tmp_path / "q.zip").read_bytes()
    spec = write_wordy_spec(tmp_path / "b.yaml", 1300)
    result = invoke_drillbook("export", "canvas", spec, "-o", tmp_path / "q.zip", exit_code=1)
    assert "too long for Canvas" in result.output
    assert (tmp_path / "q.zip").read_bytes() == before


@pytest.mark.parametrize("system", ["moodle", "canvas"])
def test_only_a_chosen_seed_repeats_an_export(tmp_path, system):
    def export_bytes(*options):
        export_quiz(system, tmp_path / "out", CONFUSION, CONFUSION, "--variants", 3, *options)
        return (tmp_path / "out").read_bytes()

    assert export_bytes("--seed", "s", "--workers", 1) == export_bytes(
        "--seed", "s", "--workers", 2
    )
    assert export_bytes("--workers", 1) != export_bytes("--workers", 1)


@pytest.mark.parametrize("system", ["moodle", "canvas"])
def test_an_export_never_replaces_its_own_input(tmp_path, system):
    before = (spec := write_wordy_spec(tmp_path / "a.yaml", 1)).read_text()
    assert (
        "would overwrite"
        in invoke_drillbook("export", system, spec, "-o", spec, exit_code=2).stderr
    )
    assert spec.read_text() == before


def test_a_repeated_problem_gets_its_own_category_and_numbers(tmp_path):
    export_quiz("moodle", tmp_path / "q.xml", CONFUSION, CONFUSION, "--variants", 55, "--seed", 1)
    questions = read_moodle(tmp_path / "q.xml")
    assert len({question.category for question in questions}) == 2
    assert len({question.text for question in questions}) == len(questions) == 110


@pytest.mark.parametrize(
    "options", [["--seed", 2], ["--seed", 1, "--multiple-choice"], ["--seed", 1, "--level", "hard"]]
)
def test_different_exports_share_no_category(tmp_path, options):
    def export_categories(*arguments):
        path = tmp_path / "q.xml"
        result = export_quiz("moodle", path, "trees/information-gain", "--variants", 1, *arguments)
        categories = {question.category for question in read_moodle(path)}
        assert all(category[-1] in result.stdout for category in categories)
        return categories

    assert export_categories("--seed", 1).isdisjoint(export_categories(*options))


@pytest.mark.parametrize(
    ("formula", "correct", "incorrect"),
    [
        ("n * 2", ["6", "6.0", "6.000", "+6"], ["6/7", "6 / 7", "6%", "6.5", "60", "6 or 7"]),
        ("n * 1000", ["3000", "3,000"], ["3000/7", "3"]),
        ("-n", ["-3", "-3.00"], ["-3/4", "3"]),
        ("sqrt(n) * sqrt(n) / 3", ["1", "1.00", "1.001", "0.9999"], ["1/2", "1.1", "0.9", "10"]),
    ],
)
def test_moodle_gives_no_marks_for_a_fraction_that_starts_with_the_answer(
    tmp_path, formula, correct, incorrect
):
    spec = write_wordy_spec(tmp_path / "a.yaml", 1)
    spec.write_text(spec.read_text().replace("2..9", "3..3").replace("2 * n", formula))
    export_quiz("moodle", tmp_path / "q.xml", spec, "--variants", 1)
    (gap,) = read_moodle(tmp_path / "q.xml")[0].gaps
    assert [
        response for response in correct + incorrect if gap.score_response(response)[0] == 1
    ] == correct


def test_questions_state_how_numbers_are_read(moodle, canvas):
    for text in (
        extract_visible_text(moodle["cloze"].text),
        extract_visible_text(canvas[1][0].text),
    ):
        assert "keyboard's hyphen" in text
        assert "Work out any fraction" in text
        assert "marked wrong" not in text
    assert "decimal point, and no commas" in extract_visible_text(moodle["cloze"].text)


@pytest.mark.parametrize("step_count", [12, 40])
def test_canvas_keeps_every_step_of_a_long_solution(tmp_path, step_count):
    steps = ", ".join(
        f"s{i}: {{symbol: s, formula: s{i - 1} + {700 + i}}}" for i in range(1, step_count + 1)
    )
    (tmp_path / "a.yaml").write_text(
        f"title: Long\ndraw: {{s0: 2..9}}\nquestion: Add.\nsteps: {{{steps}}}\n"
        f"parts: [{{ask: Sum., answer: s{step_count}}}]\n"
    )
    export_quiz("canvas", tmp_path / "q.zip", tmp_path / "a.yaml", "--variants", 1)
    (quiz,), _ = read_canvas(tmp_path / "q.zip")
    feedback = quiz.groups[0].items[0].feedback
    assert max(map(len, feedback.values())) <= 5120
    assert ("correct_fb" in feedback) == (step_count == 40)
    for field in ("correct_fb", "general_incorrect_fb"):
        shown = feedback.get(field, "") + feedback["general_fb"]
        assert all(str(700 + i) in shown for i in range(1, step_count + 1))
        assert "Answer:" in shown


def test_separate_quizzes_share_no_ident(tmp_path):
    export_quiz("canvas", tmp_path / "q.zip", CONFUSION, CONFUSION, "--variants", 2, "--separate")
    quizzes, _ = read_canvas(tmp_path / "q.zip")
    assert [len(quiz.groups) for quiz in quizzes] == [4, 4]
    assert len({i.ident for quiz in quizzes for group in quiz.groups for i in group.items}) == 16


def test_penalty_and_pick_of_a_sheet(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "multiple_choice: true\npenalty: 0.25\ndont_know: true\n"
        f"problems: [{{pick: 1, from: [{CONFUSION}, {CONFUSION}]}}]\n"
    )
    result = export_quiz("moodle", tmp_path / "q.xml", tmp_path / "s.yaml", "--variants", 1)
    assert "cannot `pick`" in result.stderr
    *numbers, abstention = read_moodle(tmp_path / "q.xml")[0].gaps[0].alternatives
    assert sorted(option.fraction for option in numbers) == [-0.25, -0.25, -0.25, 1]
    assert (extract_visible_text(abstention.answer), abstention.fraction) == ("I don't know", 0)


@pytest.mark.parametrize(
    ("system", "part", "message"),
    [
        ("canvas", "{ask: Again., answer: twice, when: n > 5}", "differ in their parts"),
        ("canvas", r"{ask: Find $\nosuch$., answer: twice}", "nosuch"),
        ("moodle", r"{ask: Find $\nosuch$., answer: twice}", "nosuch"),
    ],
)
def test_problem_that_a_quiz_cannot_represent_is_rejected(tmp_path, system, part, message):
    spec = write_wordy_spec(tmp_path / "a.yaml", 1)
    spec.write_text(spec.read_text().replace("twice}]", f"twice}}, {part}]"))
    output = invoke_drillbook(
        "export", system, spec, "--seed", 1, "-o", tmp_path / "out", exit_code=1
    )
    assert message in output.stderr
    assert not (tmp_path / "out").exists()
