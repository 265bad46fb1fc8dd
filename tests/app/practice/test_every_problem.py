"""Every problem of the bank, in both front ends."""

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from support.practice import create_client, open_tutor

from drillbook.cli import main
from drillbook.generator.spec.bank import Bank
from drillbook.grader.marking.answer_generator import generate_answers

PROBLEMS = list(Bank().files)


@pytest.fixture(scope="module")
def shared_tutor(tmp_path_factory):
    with open_tutor(tmp_path_factory.mktemp("bank") / "history.sqlite3") as tutor:
        yield tutor


@pytest.fixture(scope="module")
def client(shared_tutor):
    return create_client(shared_tutor)


def assert_completed(exercise):
    assert exercise.is_finished
    assert all(state.is_first_attempt_correct for state in exercise.markable_parts)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_in_the_terminal(shared_tutor, problem):
    exercise = shared_tutor.open_link(f"{problem}@terminal")
    expected = generate_answers(exercise.variant)
    lines = [f"hint\n{expected.get(letter, '')}\n" for letter in exercise.parts]
    arguments = [problem, "--variant", exercise.link, "--history", str(shared_tutor.history.path)]
    result = CliRunner().invoke(
        main, ["practice", *arguments], "".join(lines) + "solution\n", catch_exceptions=False
    )
    assert result.stdout.count("Answer to (") >= len(expected)
    assert_completed(shared_tutor.load_exercise(exercise.id))


@pytest.mark.parametrize("problem", PROBLEMS)
def test_in_the_browser(shared_tutor, client, problem):
    """Submits only values that the page's own controls can send."""
    exercise = shared_tutor.open_link(f"{problem}@browser")
    expected = generate_answers(exercise.variant)
    page = client.get(f"/problem/{exercise.link}")
    for letter in exercise.parts:
        form = BeautifulSoup(page.text, "lxml").select_one(".current form")
        raw_answer = expected.get(letter, "")
        if option_values := [
            control["value"] for control in form.select("[type=radio], [type=checkbox]")
        ]:
            raw_answer = [
                value
                for value in option_values
                if value == raw_answer or value in raw_answer.split(", ")
            ]
        else:
            assert bool(form.select("[type=text]")) == (letter in expected)
        fields = {
            "part": letter,
            "answer": raw_answer,
            "action": form.select_one(".primary")["value"],
        }
        page = client.post(form["action"], data=fields, headers={"X-In-Place": "yes"})
    assert "Finished." in page.text
    assert_completed(shared_tutor.load_exercise(exercise.id))
