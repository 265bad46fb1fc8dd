from collections import Counter
from contextlib import closing

import pytest
from support.practice import (
    CONFUSION_MATRIX,
    SWAP_TRAP,
    complete_exercise,
    compute_metrics,
    open_tutor,
)

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.spec.bank import Bank
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.marks import mark_variant
from drillbook.practice.catalog import ProblemCatalog, ProblemFilter
from drillbook.practice.exams import MockExamService
from drillbook.practice.exercise import InvalidStateError, NotFoundError
from drillbook.practice.history import History
from drillbook.practice.mastery import DAY, MASTERY_THRESHOLD
from drillbook.practice.tutor import Tutor

CONCEPTS = "naive-bayes/concepts"
FACTS_SPEC = """
title: Facts
draw: {n: 3..900}
steps: {double: 2 * n}
parts: [{ask: "Double {{ n }}.", answer: double, recalls: "['shared', n]"}]
"""
PARITY_SPEC = """
title: Even or odd
draw: {n: 1..%d}
steps: {even: n %% 2 == 0}
parts: [{ask: "Is {{ n }} even?", answer: even}]
"""
REVERSED_PARTS_SPEC = """
title: Backwards
draw: {n: 3..900}
steps: {double: 2 * n, more: double + 1}
parts: [{ask: "Find 2 × {{ n }} + 1.", answer: more}, {ask: Find the double., answer: double}]
"""
CONDITIONAL_TRAP_SPEC = """
title: Sometimes
settings: {level: [standard, hard]}
draw: {n: 3..900}
steps: {double: 2 * n}
parts: [{ask: "Double {{ n }}.", answer: double}]
traps:
  tripled: {title: Tripled, why: Too much., double: 3 * n, when: n % 3 == 0 and level == 'hard'}
"""


def write_spec(directory, text):
    (directory / "own.yaml").write_text(text, encoding="utf-8")
    return str(directory / "own.yaml")


def get_strength(tutor, problem=CONFUSION_MATRIX):
    return tutor.history.load_skill(problem).strength


def test_a_trap_is_named_and_the_retry_earns_no_credit(tutor):
    exercise = tutor.start_next_exercise(ProblemFilter())
    correct_answers = compute_metrics(exercise.variant)
    tutor.submit_answer(exercise.id, "a", correct_answers["a"])
    exercise = tutor.submit_answer(exercise.id, "b", correct_answers["c"])
    assert (exercise.events[-1].traps, exercise.current_part.part.letter) == ((SWAP_TRAP,), "b")
    assert exercise.explain_trap_derivation(exercise.events[-1]) == ()
    exercise = tutor.submit_answer(exercise.id, "b", correct_answers["b"])
    assert [(event.verdict, event.credit) for event in exercise.events] == [
        ("correct", 1),
        ("trap", 0),
        ("correct", None),
    ]
    assert tutor.history.load_mistakes()[SWAP_TRAP].occurrence_count == 1


@pytest.mark.parametrize("raw_answer", ["", "0.3 or 0.4", "banana", "1/0", "9" * 5000, "0.123"])
def test_an_unreadable_or_repeated_answer_is_not_recorded(tutor, raw_answer):
    exercise = tutor.submit_answer(tutor.start_next_exercise(ProblemFilter()).id, "a", "0.123")
    with pytest.raises(UnreadableAnswer):
        tutor.submit_answer(exercise.id, "a", raw_answer)
    assert len(tutor.load_exercise(exercise.id).events) == 1


def test_follow_through_with_no_evidence_earns_no_credit(tutor):
    exercise = tutor.start_next_exercise(ProblemFilter())
    raw_answers = {"b": "0.11", "c": "0.33", "d": "0.165"}  # 2 × 0.11 × 0.33 / 0.44
    tutor.skip_part(exercise.id, "a")
    for letter in "bc":
        tutor.submit_answer(exercise.id, letter, raw_answers[letter])
        tutor.skip_part(exercise.id, letter)
    exercise = tutor.submit_answer(exercise.id, "d", raw_answers["d"])
    graded = mark_variant(exercise.variant, raw_answers)[-1]
    event = exercise.events[-1]
    assert (graded.verdict, event.verdict, event.credit) == ("review", "wrong", 0)
    assert "earns no credit" in event.note and not exercise.is_finished


def test_follow_through_is_as_in_grading(tutor):
    exercise = tutor.start_next_exercise(ProblemFilter())
    tp, fp, fn, tn = (exercise.variant.parameters[name] for name in ("tp", "fp", "fn", "tn"))
    recall = tp / (tp + fn)
    raw_answers = {
        "a": f"{tp + tn}/{tp + fp + fn + tn}",
        "b": "0.11",
        "c": f"{tp}/{tp + fn}",
        "d": f"{2 * 0.11 * recall / (0.11 + recall):.3g}",
    }
    for letter, raw_answer in raw_answers.items():
        exercise = tutor.submit_answer(exercise.id, letter, raw_answer)
        if letter == "b":
            tutor.skip_part(exercise.id, letter)
    graded = mark_variant(exercise.variant, raw_answers)[-1]
    assert exercise.events[-1].verdict == graded.verdict == "follow_through"
    assert exercise.is_finished


def test_parts_are_worked_in_order(tutor):
    exercise = tutor.start_next_exercise(ProblemFilter())
    with pytest.raises(InvalidStateError):
        tutor.reveal_solution(exercise.id, "d", all_steps=True)
    with pytest.raises(InvalidStateError):
        tutor.submit_answer(exercise.id, "b", "0.5")


def test_three_correct_variants_master_a_problem(tutor):
    strengths = []
    for _ in range(3):
        complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()))
        strengths.append(get_strength(tutor))
    assert strengths == pytest.approx([1 / 2, 3 / 4, 7 / 8])
    assert strengths[1] < MASTERY_THRESHOLD < strengths[2]


def test_a_hint_halves_the_credit(tutor):
    exercise = tutor.request_hint(tutor.start_next_exercise(ProblemFilter()).id, "a")
    assert (
        tutor.submit_answer(exercise.id, "a", compute_metrics(exercise.variant)["a"])
        .events[-1]
        .credit
        == 0.5
    )


def test_an_answer_after_some_of_the_solution_is_not_mastery(history_path):
    with open_tutor(history_path, "naive-bayes/categorical") as tutor:
        exercise = tutor.reveal_solution(
            tutor.start_next_exercise(ProblemFilter()).id, "a", all_steps=False
        )
        assert len(exercise.get_revealed_steps("a")) == 1
        assert complete_exercise(tutor, exercise).get_part_state("a").credit == 0


def test_an_answer_shown_in_an_earlier_solution_is_not_mastery(history_path, tmp_path):
    with open_tutor(history_path, write_spec(tmp_path, REVERSED_PARTS_SPEC)) as tutor:
        exercise = tutor.reveal_solution(
            tutor.start_next_exercise(ProblemFilter()).id, "a", all_steps=True
        )
        exercise = tutor.submit_answer(exercise.id, "b", str(2 * exercise.variant.parameters["n"]))
        assert exercise.get_part_state("b").is_solved and get_strength(tutor, "own") == 0


def test_a_wrong_guess_and_a_retry_is_never_mastery(history_path, tmp_path):
    with open_tutor(history_path, write_spec(tmp_path, PARITY_SPEC % 9999)) as tutor:
        for _ in range(10):
            exercise = tutor.start_next_exercise(ProblemFilter())
            for raw_answer in (
                ("yes", "no") if exercise.variant.parameters["n"] % 2 else ("no", "yes")
            ):
                exercise = tutor.submit_answer(exercise.id, "a", raw_answer)
            assert exercise.get_part_state("a").is_solved
        assert get_strength(tutor, "own") == 0


def test_a_link_reproduces_a_variant_and_keeps_its_events(tutor, tmp_path):
    exercise = tutor.start_next_exercise(ProblemFilter())
    with open_tutor(tmp_path / "friend.sqlite3", "trees") as other_tutor:
        assert other_tutor.open_link(exercise.link).question == exercise.question
    tutor.reveal_all_solutions(exercise.id)
    reopened = tutor.open_link(exercise.link)
    with pytest.raises(InvalidStateError):
        tutor.submit_answer(reopened.id, "a", compute_metrics(reopened.variant)["a"])
    assert get_strength(tutor) == 0


def test_another_link_to_the_same_numbers_gives_no_mastery_for_a_month(
    history_path, tmp_path, clock
):
    with open_tutor(history_path, write_spec(tmp_path, PARITY_SPEC % 1), clock=clock) as tutor:
        first, second = tutor.open_link("own@one"), tutor.open_link("own@two")
        tutor.reveal_solution(first.id, "a", all_steps=True)
        assert (
            tutor.submit_answer(second.id, "a", "no").is_repeated
            and get_strength(tutor, "own") == 0
        )
        clock.now += 31 * DAY
        complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()))
        assert get_strength(tutor, "own") > 0


def test_pinned_parameters_count_once_and_unpinned_ones_follow(history_path, tmp_path):
    pins = "{tp: 12, fp: 3, fn: 5, tn: 30, rows: predicted}"
    sheet = f"problems: [{{use: {CONFUSION_MATRIX}, set: {pins}}}]"
    with open_tutor(history_path, write_spec(tmp_path, sheet)) as tutor:
        first = tutor.reveal_all_solutions(tutor.start_next_exercise(ProblemFilter()).id)
        assert compute_metrics(first.variant)["a"] == "42/50"
        reopened_exercises = [
            complete_exercise(tutor, tutor.open_link(f"{first.problem}@{n}")) for n in range(4)
        ]
        assert len({exercise.variant.parameters["story"] for exercise in reopened_exercises}) > 1
        assert get_strength(tutor, first.problem) == 0
        unpinned = complete_exercise(tutor, tutor.start_similar_exercise(first, ProblemFilter()))
        assert compute_metrics(unpinned.variant) != compute_metrics(first.variant)
        assert unpinned.variant.parameters["rows"] == "predicted"
        assert get_strength(tutor, first.problem) == pytest.approx(1 / 2)


@pytest.mark.parametrize("revealed_by", ["solution", "a wrong answer"])
def test_a_recently_revealed_fact_adds_no_mastery_in_another_variant(
    history_path, clock, revealed_by
):
    with open_tutor(history_path, CONCEPTS, clock=clock) as tutor:
        for _ in range(6):  # Enough to cover all twelve subjects.
            exercise = tutor.start_next_exercise(ProblemFilter())
            for letter, correct_answer in generate_answers(exercise.variant).items():
                if revealed_by == "solution":
                    tutor.reveal_solution(exercise.id, letter, all_steps=True)
                else:
                    wrong_answer = next(
                        choice
                        for choice in exercise.get_part_state(letter).part.choices
                        if choice != correct_answer
                    )
                    tutor.submit_answer(exercise.id, letter, wrong_answer)
                    tutor.skip_part(exercise.id, letter)
        assert (
            "until tomorrow"
            in complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter())).mastery_notice
        )
        assert get_strength(tutor, CONCEPTS) == 0
        clock.now += DAY
        for _ in range(4):
            assert not complete_exercise(
                tutor, tutor.start_next_exercise(ProblemFilter())
            ).mastery_notice
        assert get_strength(tutor, CONCEPTS) > MASTERY_THRESHOLD


def test_a_part_counts_for_the_fraction_of_its_facts_not_revealed(history_path, tmp_path):
    with open_tutor(history_path, write_spec(tmp_path, FACTS_SPEC)) as tutor:
        tutor.reveal_all_solutions(tutor.start_next_exercise(ProblemFilter()).id)
        complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()))
        assert get_strength(tutor, "own") == pytest.approx(1 - 0.5**0.5)


def test_a_trap_derivation_is_withheld_while_a_part_is_open(tutor):
    exercise = tutor.skip_part(tutor.start_next_exercise(ProblemFilter()).id, "a")
    trap_event = tutor.submit_answer(
        exercise.id, "b", compute_metrics(exercise.variant)["c"]
    ).events[-1]
    assert not tutor.reveal_solution(exercise.id, "b", all_steps=True).explain_trap_derivation(
        trap_event
    )
    assert tutor.reveal_all_solutions(exercise.id).explain_trap_derivation(trap_event)


def test_an_invalid_spec_does_not_stop_a_mock_exam(history_path, tmp_path):
    (tmp_path / "faulty.yaml").write_text("title: Faulty\nparts: [{ask: What, answer: nothing}]\n")
    with closing(History(history_path)) as history:
        exams = MockExamService(
            Tutor(ProblemCatalog(Bank((tmp_path,)), ["faulty", CONFUSION_MATRIX]), history)
        )
        questions = exams.list_questions(exams.start(ProblemFilter(), 3, 10).id)
    assert [question.exercise.problem for question in questions] == [CONFUSION_MATRIX] * 3


def test_no_link_opens_a_variant_of_a_running_exam(history_path, tmp_path):
    with open_tutor(history_path, write_spec(tmp_path, PARITY_SPEC % 1)) as tutor:
        earlier = tutor.open_link("own@before")
        exam = MockExamService(tutor).start(ProblemFilter(), 1, 10)
        exam_link = MockExamService(tutor).list_questions(exam.id)[0].exercise.link
        for link in (exam_link, "own@before", "own@after"):
            with pytest.raises(InvalidStateError):
                tutor.open_link(link)
        with pytest.raises(InvalidStateError):
            tutor.reveal_all_solutions(earlier.id)
        MockExamService(tutor).submit(exam.id)
        assert tutor.open_link(exam_link).is_finished


@pytest.mark.parametrize(
    "link", ["x", "no/such@a", f"{CONFUSION_MATRIX}@a,rows=x", "../stories/tables@a"]
)
def test_a_bad_link_is_refused(tutor, link):
    with pytest.raises(NotFoundError):
        tutor.open_link(link)


def test_a_drill_finds_parameters_and_settings_that_trigger_the_trap(history_path, tmp_path):
    with open_tutor(history_path, write_spec(tmp_path, CONDITIONAL_TRAP_SPEC)) as tutor:
        for _ in range(5):
            exercise = tutor.start_next_exercise(ProblemFilter(trap="tripled"))
            assert exercise.link.endswith(",level=hard")
            tripled = str(3 * exercise.variant.parameters["n"])
            assert tutor.submit_answer(exercise.id, "a", tripled).triggered_traps == ("tripled",)


def test_a_trap_is_cleared_only_over_time(tutor, clock):
    complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()), SWAP_TRAP)
    for _ in range(5):
        complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()))
    assert tutor.history.load_mistakes()[SWAP_TRAP].streak == 1
    for _ in range(2):
        clock.now += DAY
        complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()))
    assert tutor.history.load_mistakes()[SWAP_TRAP].is_cleared
    complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()), SWAP_TRAP)
    assert not tutor.history.load_mistakes()[SWAP_TRAP].is_cleared


def test_a_persistent_misconception_returns_three_times_as_often(tmp_path, clock):
    topics, trap, turn_count = (
        ("naive-bayes", "bayes", "evaluation", "logistic", "text"),
        SWAP_TRAP,
        100,
    )
    with open_tutor(tmp_path / "tutored.db", *topics, clock=clock) as tutor:
        occurrence_count, seen_topics, previous = 0, set(), None
        with tutor.history.open_transaction():
            for _ in range(turn_count):
                clock.now += 600
                exercise = complete_exercise(
                    tutor, tutor.start_next_exercise(ProblemFilter()), trap
                )
                occurrence_count += trap in exercise.triggered_traps
                seen_topics.add(exercise.variant.spec.topic)
                assert exercise.problem != previous
                previous = exercise.problem
        problems = tutor.catalog.problems.values()
    # Upper bound for random selection: the trap triggers in every problem that has it.
    random_count = turn_count * sum(trap in problem.traps for problem in problems) / len(problems)
    assert occurrence_count >= 3 * random_count
    assert seen_topics == set(topics)


def test_a_weak_topic_returns_more_than_a_strong_one(history_path, clock):
    with open_tutor(history_path, "logistic", "evaluation", clock=clock) as tutor:
        topic_counts = Counter()
        with tutor.history.open_transaction():
            for _ in range(60):
                clock.now += 90
                exercise = tutor.start_next_exercise(ProblemFilter())
                topic_counts[exercise.variant.spec.topic] += 1
                if exercise.variant.spec.topic == "evaluation":
                    complete_exercise(tutor, exercise)
                else:
                    tutor.skip_part(exercise.id, "a")
    assert topic_counts["logistic"] > 1.5 * topic_counts["evaluation"] > 0


def test_an_exercise_is_unaffected_by_a_change_to_its_spec(history_path, tmp_path):
    with open_tutor(history_path, write_spec(tmp_path, REVERSED_PARTS_SPEC)) as tutor:
        exercise = tutor.start_next_exercise(ProblemFilter())
    with open_tutor(
        history_path, write_spec(tmp_path, REVERSED_PARTS_SPEC.replace("+ 1", "+ 7"))
    ) as tutor:
        raw_answer = str(2 * exercise.variant.parameters["n"] + 1)
        assert (
            tutor.submit_answer(tutor.open_link(exercise.link).id, "a", raw_answer)
            .get_part_state("a")
            .is_solved
        )
