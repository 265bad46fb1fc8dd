"""How often the report flags wrongly keyed and sound parts: python benchmarks/report.py

Simulated students answer from the true problem, and the grader marks them against a key in which
some questions are faulty. The report's priors were chosen on `--seed tuning`.
"""

import argparse
import math
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from measuring import format_goal, print_table

from drillbook.common.errors import DrillbookError
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.corrections import Corrections
from drillbook.generator.assignment.paper_sampler import draw_entry_variant
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.results.model import StudentResult
from drillbook.grader.results.paper_marker import MarkingScheme, PreparedQuestion, mark_answers
from drillbook.grader.results.reports.key_evidence import find_key_doubts
from drillbook.grader.results.reports.wrong_answers import collect_wrong_answers
from drillbook.grader.results.student_answers import StudentAnswers

STUDENT_COUNT = 35
FAULT_COUNT = 3
HARD_PROBABILITY = 0.15
POPULAR_TRAP_PROBABILITY = 0.25
CARELESS_PROBABILITY = 0.05
BLANK_PROBABILITY = 0.08
OPTIONS = "options: [Ridge, Lasso, Dropout, Bagging]"
PROBLEMS = {
    "per-student numbers": [
        "bayes/diagnostic-test",
        "naive-bayes/gaussian",
        "evaluation/confusion-matrix",
        "logistic/gradient-step",
        "trees/gini",
    ],
    "per-student multiple choice": ["{use: bayes/diagnostic-test, multiple_choice: true}"],
    "written multiple choice": [f"{{ask: Which, {OPTIONS}, answer: B}}"] * 6,
    "written select-all": [f"{{ask: Which, {OPTIONS}, answer: 'A, B'}}"],
    "written number": [f"{{ask: Find it, answer: {text}}}" for text in ("12/17", "4.32", "45")],
}
WRITTEN_FAULTS = {"B": ["A", "C"], "A, B": ["A, C", "A, B, D"]}
SCHEME = MarkingScheme("", "", (), (), Corrections())


@dataclass(frozen=True, eq=False)
class SimulatedQuestion:
    """`keyed` is the problem as the instructor wrote it, and `true` as it should be."""

    category: str
    index: int
    true: PlanEntry
    keyed: PlanEntry
    seed: str


def iter_faulty_entries(entry: PlanEntry) -> Iterator[PlanEntry]:
    """Yield `entry` with another written answer, or with a trap's formulas as its own."""
    spec = entry.spec
    if not spec.traps:
        answer = spec.source["parts"][0]["answer"]
        for text in WRITTEN_FAULTS.get(answer, [f"2 * {answer}", f"{answer} + 1"]):
            source = deepcopy(dict(spec.source))
            source["parts"][0]["answer"] = text
            yield replace(entry, spec=compile_spec(spec.id, source, spec.location))
    for trap in spec.traps.values():
        if trap.when or not trap.formulas or trap.formulas.keys() - spec.source["steps"].keys():
            continue
        source = deepcopy(dict(spec.source)) | {"fair": {}, "balance": ""}
        # The faulty key has only the traps that are still distinct from it.
        source["traps"] = {
            trap_id: tree
            for trap_id, tree in source["traps"].items()
            if not spec.traps[trap_id].formulas.keys() & trap.formulas.keys()
        }
        for name, formula in trap.formulas.items():
            step = source["steps"][name]
            source["steps"][name] = (step if isinstance(step, dict) else {}) | {
                "formula": formula.text
            }
        try:
            faulty = replace(entry, spec=compile_spec(spec.id, source, spec.location))
            draw_entry_variant(faulty, "trial")
        except DrillbookError:  # Such as a trap that refers to the step that it replaces.
            continue
        yield faulty


def build_questions(seed: str) -> list[list[SimulatedQuestion]]:
    """Return, for each question, its sound form and then its faulty forms."""
    categories = [category for category, lines in PROBLEMS.items() for _ in lines]
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "exam.yaml")
        lines = (f"- {line}" for lines in PROBLEMS.values() for line in lines)
        path.write_text("\n".join(["problems:", *lines]))
        entries = read_plan([str(path)], Bank(())).entries
    return [
        [
            SimulatedQuestion(category, index, entry, keyed, seed)
            for keyed in (entry, *iter_faulty_entries(entry))
        ]
        for index, (category, entry) in enumerate(zip(categories, entries, strict=True))
    ]


@cache
def draw_variants(question: SimulatedQuestion, paper_index: int) -> tuple[Variant, Variant]:
    """Return a paper's variant as keyed, and the true one with no numeric options."""
    keyed = draw_entry_variant(question.keyed, f"{question.seed} {question.index} {paper_index}")
    return keyed, replace(keyed, spec=question.true.spec, numeric_options={})


@cache
def mark_behaviour(question: SimulatedQuestion, paper_index: int, behaviour: tuple):
    """Return the part results and wrong answers of a student who acts as `behaviour` says."""
    keyed, true = draw_variants(question, paper_index)
    answers = write_answers(true, *behaviour)
    for part in keyed.parts:
        if part.letter in keyed.numeric_options and answers.get(part.letter):
            number = float(answers[part.letter])
            answers[part.letter] = min(
                part.choices, key=lambda letter: abs(float(part.choices[letter]) - number)
            )
    by_part_id = {f"1{letter}": text for letter, text in answers.items()}
    marked = mark_answers(
        SCHEME,
        StudentAnswers(Student("student", ""), None, by_part_id, {}),
        [PreparedQuestion(question.index, keyed, keyed)],
    )
    return marked[0].parts, collect_wrong_answers(marked)


def write_answers(variant: Variant, action: str, number: int = 0) -> dict[str, str]:
    """Return the answers for `action`: "right", "blank", or the `number`th "trap" or "slip"."""
    if action == "blank":
        return {}
    answers, part = generate_answers(variant), variant.parts[0]
    if action == "right":
        return answers
    if part.options:  # A written option is identified by its index in the file.
        letters = sorted(part.choices, key=part.choices.get)
        if part.kind == "label":
            return {"a": letters[(0, 2, 3, 1)[number % (3 if action == "trap" else 4)]]}
        subset = (5, 11, 1)[number % 3] if action == "trap" else number % 15 + 1
        return {"a": ", ".join(name for bit, name in enumerate(letters) if subset >> bit & 1)}
    if action == "trap" and variant.traps:
        return generate_answers(variant, variant.traps[number % len(variant.traps)].id)
    if action == "trap":  # A misconception that the spec does not list.
        return {"a": f"{variant.answer(part) * (2, 0.5, 1.44)[number % 3]:.3g}"}
    random = Random(f"{variant.parameters} {number}")
    part = random.choice([part for part in variant.parts if part.kind == "number"] or [part])
    value = variant.answer(part) * random.choice(
        [random.uniform(0.4, 0.9), random.uniform(1.1, 1.6)]
    )
    evaluator = variant.float_evaluator.copy_with_overrides(step_values={part.reference: value})
    for later_part in variant.parts[variant.parts.index(part) + 1 :]:
        if (outcome := variant.evaluate_part(later_part, evaluator)) is not None:
            answers[later_part.letter] = later_part.answer_type.format_input(
                variant, later_part, outcome
            )
    return answers | {part.letter: f"{value:.3g}"}


def simulate_class(forms: list[list[SimulatedQuestion]], random: Random):
    """Return the students' results, their wrong answers by part, and each part's description."""
    faulty_indexes = random.sample(
        [index for index, questions in enumerate(forms) if len(questions) > 1], FAULT_COUNT
    )
    class_ability = random.gauss(0, 0.3)
    abilities = [random.gauss(class_ability, 1) for _ in range(STUDENT_COUNT)]
    parts = [[] for _ in abilities]
    wrong_answers, descriptions = defaultdict(dict), {}
    for index, questions in enumerate(forms):
        question = random.choice(questions[1:]) if index in faulty_indexes else questions[0]
        is_hard = random.random() < HARD_PROBABILITY
        has_popular_trap = random.random() < POPULAR_TRAP_PROBABILITY
        intercept = random.uniform(-1.8, -0.8) if is_hard else random.uniform(-0.5, 2.5)
        slope = random.uniform(0.8, 2)
        trap_rate = random.uniform(0.7, 0.9) if has_popular_trap else random.uniform(0.2, 0.6)
        favourite_trap = random.randrange(12)
        for student_index, ability in enumerate(abilities):
            if random.random() < 1 / (1 + math.exp(-intercept - slope * ability)):
                is_careless = random.random() < CARELESS_PROBABILITY
                behaviour = ("slip", random.randrange(60)) if is_careless else ("right",)
            elif random.random() < BLANK_PROBABILITY:
                behaviour = ("blank",)
            elif random.random() < trap_rate:
                is_favourite = has_popular_trap or random.random() < 0.4
                behaviour = ("trap", favourite_trap if is_favourite else random.randrange(12))
            else:
                behaviour = ("slip", random.randrange(60))
            results, answers = mark_behaviour(question, student_index, behaviour)
            parts[student_index] += results
            for part_key, answer in answers.items():
                wrong_answers[part_key][str(student_index)] = answer
        tags = [question.category, *["hard"] * is_hard, *["a popular trap"] * has_popular_trap]
        for letter, status in classify_parts(question).items():
            descriptions[index, letter] = status, tags
    students = [
        StudentResult(Student(str(index), ""), "graded", 0, 0, parts=tuple(results))
        for index, results in enumerate(parts)
    ]
    return students, wrong_answers, descriptions


@cache
def classify_parts(question: SimulatedQuestion) -> dict[str, str]:
    """Return each part's status: "sound", "faulty", or "harmless" if the key differs otherwise.

    A part is faulty if a right answer is marked wrong on most papers.
    """
    differing_letters, wrong_counts = set(), Counter()
    for paper_index in range(STUDENT_COUNT):
        keyed, true = draw_variants(question, paper_index)
        differing_letters |= {
            part.letter
            for part, true_part in zip(keyed.parts, true.parts, strict=True)
            if keyed.answer(part) != true.answer(true_part)
        }
        for result in mark_behaviour(question, paper_index, ("right",))[0]:
            wrong_counts[result.letter] += result.verdict in ("trap", "wrong")
    return {
        letter: "faulty"
        if 2 * count > STUDENT_COUNT
        else ("harmless" if letter in differing_letters else "sound")
        for letter, count in wrong_counts.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=200)
    parser.add_argument("--seed", default="held-out")
    arguments = parser.parse_args()
    forms = build_questions(arguments.seed)
    totals, flagged = Counter(), Counter()
    for index in range(arguments.classes):
        students, answers, descriptions = simulate_class(forms, Random(f"{arguments.seed} {index}"))
        doubts = find_key_doubts(students, answers)
        for part_key, (status, tags) in descriptions.items():
            for tag in ("all", *tags):
                totals[tag, status] += 1
                flagged[tag, status] += part_key in doubts

    def compute_rate(tag: str, status: str) -> float:
        return flagged[tag, status] / (totals[tag, status] or 1)

    rows = [
        [tag]
        + [
            f"{compute_rate(tag, status):.1%} of {totals[tag, status]:,}"
            for status in ("faulty", "sound", "harmless")
        ]
        for tag in ("all", *PROBLEMS, "hard", "a popular trap")
    ]
    detection_goal = format_goal("at least 95%", compute_rate("all", "faulty") >= 0.95)
    false_alarm_goal = format_goal("at most 1%", compute_rate("all", "sound") <= 0.01)
    print_table(
        f"Parts flagged in {arguments.classes} classes of {STUDENT_COUNT}",
        ["parts", "wrongly keyed", "sound", "key differs, right answers keep their marks"],
        [*rows, ["goal", detection_goal, false_alarm_goal, ""]],
    )


if __name__ == "__main__":
    main()
