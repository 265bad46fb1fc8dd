"""Print the example final, fill it with held-out handwriting, degrade it and grade the scans.

Run `python benchmarks/scans.py GLYPH_DIRECTORY`. training/README.md describes the glyph files.
Each mark is compared with the mark that the written text gets when it is typed. Every wrong mark
is listed on stderr.
"""

import argparse
import csv
import os
import pickle
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from measuring import DRILLBOOK, measure_usage, print_table
from simulated_scripts import load_library, scan_class, write_scan_files

from drillbook.generator.assignment.corrections import Corrections
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import read_key
from drillbook.grader.results import paper_marker
from drillbook.grader.results.gradebook.store import read_grading_state, read_latest_results

EXAM_FILE = Path(__file__).parents[1] / "examples" / "final" / "exam.yaml"


@dataclass(frozen=True)
class Round:
    """One filling of a class's papers. With `is_spoilt`, each answer is altered or crossed out."""

    title: str
    student_count: int
    is_spoilt: bool
    printed_directory: Path
    scan_directory: Path

    @property
    def truth_file(self) -> Path:
        return self.scan_directory.with_suffix(".pickle")


@dataclass
class Tally:
    """How many cases of each figure were counted, and how many there were."""

    counts: Counter = field(default_factory=Counter)
    totals: Counter = field(default_factory=Counter)

    def add_case(self, name: str, is_counted: object) -> None:
        self.counts[name] += bool(is_counted)
        self.totals[name] += 1

    def print_figures(self, title: str) -> None:
        rows = (
            (name, self.counts[name], total, f"{self.counts[name] / total:.2%}")
            for name, total in sorted(self.totals.items())
        )
        print_table(title, ["figure", "count", "of", "share"], rows)


def print_papers(directory: Path, seed: str, student_count: int, has_answer_sheet: bool) -> Path:
    directory.mkdir(parents=True)
    exam = EXAM_FILE.read_text("utf-8") + "answer_sheet: true\n" * has_answer_sheet
    (directory / "exam.yaml").write_text(exam, "utf-8")
    rows = "".join(f"s{4000 + index},Student {index}\n" for index in range(student_count))
    (directory / "class.csv").write_text(f"id,name\n{rows}")
    options = "--roster", "class.csv", "--engine", "typst", "--seed", seed, "-o", "out"
    command = [DRILLBOOK, "exam", "exam.yaml", *options]
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    return directory / "out"


def measure_grade(output_directory: Path, scan_directory: Path, page_count: int) -> tuple:
    """Grade `scan_directory`, and return a row of the table of costs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    usage = measure_usage([DRILLBOOK, "grade", output_directory, scan_directory])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    figures = f"{seconds:.1f}", f"{seconds / page_count:.3f}", f"{usage.seconds:.1f}"
    return page_count, *figures, f"{usage.megabytes:.0f}"


def count_pages(tally: Tally, output_directory: Path, scripts, expected) -> None:
    with OutputDirectory(output_directory).pages_file.open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    for row in (row for row in rows if row["status"] != "missing"):
        is_identified = row["status"] in ("identified", "duplicate")
        tally.add_case("pages identified", is_identified)
        if is_identified:
            identity = expected[Path(row["source"]).name, int(row["source_page"])]
            is_wrong = identity != (row["student"], int(row["page"]))
            tally.add_case("pages given to the wrong student", is_wrong)
            tally.add_case("pages not aligned", row["status"] == "identified" and row["note"])
    listed = {(row["status"], row["student"], row["page"]) for row in rows}
    # A student with no scan at all is listed as a missing student.
    for script in (script for script in scripts if any(script.scan_counts.values())):
        for number, count in script.scan_counts.items():
            if status := {0: "missing", 2: "duplicate"}.get(count):
                is_listed = (status, script.student_id, str(number)) in listed
                tally.add_case(f"pages listed as {status}", is_listed)


def count_answers(tally: Tally, output_directory: Path, scripts) -> None:
    """Count each part's outcome, at first and once a person has read the held parts correctly."""
    key = read_key(output_directory)
    scheme = paper_marker.build_marking_scheme(key, Corrections())
    assignments = {assignment.student.id: assignment for assignment in key.assignments}
    results = {x.student.id: x.parts for x in read_latest_results(output_directory).graded}
    stored = read_grading_state(output_directory).submissions
    submissions = {item.submission.student_id: item.submission for item in stored}
    for script in (script for script in scripts if script.student_id in results):
        assignment, submission = assignments[script.student_id], submissions[script.student_id]
        paper = key.papers[assignment.paper_name]
        prepared = paper_marker.prepare_questions(scheme, paper)
        held_texts = {name: script.texts.get(name, "") for name in submission.review_items}
        typed_parts, reviewed_parts = (
            paper_marker.compute_total(
                answers := paper_marker.StudentAnswers(assignment.student, paper, texts, {}),
                paper_marker.mark_answers(scheme, answers, prepared),
            ).parts
            for texts in map(dict, (script.texts, {**submission.answers, **held_texts}))
        )
        for expected, first, final in zip(
            typed_parts, results[script.student_id], reviewed_parts, strict=True
        ):
            kind, is_read = script.kinds.get(first.id), first.id not in held_texts
            if kind == "on a missing page":
                tally.add_case("parts of missing pages held", first.needs_review)
            elif kind and kind.startswith("crossed-out"):
                tally.add_case(f"{kind}s that pass", first.score > 0)
                if first.score > 0:
                    print(script.student_id, first.id, kind, first.raw_answer, file=sys.stderr)
            elif kind == "near miss":
                if expected.score < expected.max:
                    is_passed = is_read and max(first.score, final.score) >= expected.max
                    tally.add_case("one-digit near misses that pass", is_passed)
                    if is_passed:
                        texts = expected.raw_answer, first.raw_answer
                        print(script.student_id, first.id, kind, *texts, file=sys.stderr)
            elif kind:
                is_settled = is_read and not final.needs_review
                tally.add_case(f"{kind}s read with no person", is_read)
                tally.add_case(f"{kind}s settled with no person", is_settled)
                tally.add_case(f"{kind}s marked before any review", not first.needs_review)
                if is_settled or not first.needs_review:
                    count_wrong_mark(tally, script, expected, first, final)


def count_wrong_mark(tally: Tally, script, expected, first, final) -> None:
    """Count a mark that no person saw. It is wrong if it differs before or after review."""
    is_wrong = any(
        (actual.score, actual.traps, actual.needs_review)
        != (expected.score, expected.traps, expected.needs_review)
        for actual in (first, final)
        if not actual.needs_review
    )
    tally.add_case("wrong marks among those made with no person", is_wrong)
    if is_wrong:
        outcomes = [(x.raw_answer, x.verdict, x.score, x.traps) for x in (expected, first, final)]
        print(script.student_id, first.id, *outcomes, file=sys.stderr, flush=True)


def prepare_rounds(directory: Path, arguments: argparse.Namespace) -> list[Round]:
    """Print, fill and scan the papers in `directory`, unless an earlier run has."""
    library, rounds = load_library(arguments.glyph_directory, arguments.split), []
    classes = (
        ("whole paper", max(1, arguments.students // 6), 1, 0),
        ("answer sheet", max(1, arguments.students // 10), 1, 0),
        ("answer sheet", arguments.students, arguments.rounds, max(1, arguments.rounds - 1)),
    )
    for title, student_count, honest_count, spoilt_count in classes:
        name = f"{arguments.seed} {arguments.split} {title} {student_count}"
        if not (printed := directory / name / "out").exists():
            print_papers(printed.parent, name, student_count, title == "answer sheet")
        for index in range(honest_count + spoilt_count):
            is_spoilt = index >= honest_count
            round_name = f"{'spoilt' if is_spoilt else 'honest'} {index}"
            item = Round(title, student_count, is_spoilt, printed, printed.with_name(round_name))
            if not item.truth_file.exists():
                scripts, scans = scan_class(
                    f"{name} {round_name}", library, printed, is_spoilt=is_spoilt
                )
                expected = write_scan_files(item.scan_directory, scans)
                item.truth_file.write_bytes(pickle.dumps((scripts, expected)))
            rounds.append(item)
    return rounds


def grade_round(tally: Tally, item: Round, output_directory: Path) -> tuple:
    """Grade `item` in a copy of its papers at `output_directory`. Return its row of costs."""
    scripts, expected = pickle.loads(item.truth_file.read_bytes())
    item.printed_directory.copy(output_directory)
    costs = measure_grade(output_directory, item.scan_directory, len(expected))
    count_pages(tally, output_directory, scripts, expected)
    count_answers(tally, output_directory, scripts)
    shutil.rmtree(output_directory)
    return f"{item.title}{', spoilt' * item.is_spoilt}", item.student_count, *costs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glyph_directory", type=Path)
    parser.add_argument("--students", type=int, default=120, help="with an answer sheet")
    parser.add_argument("--rounds", type=int, default=3, help="times that their papers are filled")
    parser.add_argument("--seed", default="scans")
    parser.add_argument("--split", default="test", help="use validation while changing the reader")
    parser.add_argument(
        "--keep", type=Path, help="a directory in which to keep and reuse the scans"
    )
    return parser.parse_args()


def main() -> None:
    arguments, tally = parse_arguments(), Tally()
    with tempfile.TemporaryDirectory() as name:
        rounds = prepare_rounds(arguments.keep or Path(name), arguments)
        costs = [grade_round(tally, item, Path(name) / "graded") for item in rounds]
    tally.print_figures("Pages and answers")
    print_table(
        f"The whole `grade` command, on {os.process_cpu_count()} cores",
        ["scanned", "students", "pages", "CPU s", "CPU s a page", "wall s", "peak MB"],
        costs,
    )


if __name__ == "__main__":
    main()
