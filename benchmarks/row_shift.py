"""False alarms and detections of shifted rows, on a simulated class.

Usage: python benchmarks/row_shift.py OUTPUT_DIRECTORY SEED
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from drillbook.generator.assignment.corrections import Corrections
from drillbook.generator.assignment.key import read_key
from drillbook.grader.results import paper_marker
from drillbook.grader.results.student_answers import (
    StudentAnswers,
)
from drillbook.grader.simulation import simulate_class


def count_flagged_rows(output_directory: Path, seed: str) -> dict[str, str]:
    """Return "flagged of total" for honest rows, weak rows, and rows with one cell skipped."""
    key, random = read_key(output_directory), Random(seed)
    scheme = paper_marker.build_marking_scheme(key, Corrections())
    flagged, totals = Counter[str](), Counter[str]()
    for assignment, answers in simulate_class(key, seed):
        paper = key.papers[assignment.paper_name]
        questions = paper_marker.prepare_questions(scheme, paper)
        parts = {
            f"{number}{part.letter}": part
            for number, question in enumerate(questions, start=1)
            for part in question.variant.parts
        }
        cells = [answers.get(part_id, "") for part_id in parts]
        guesses = [
            random.choice(
                list(part.choices) or ["", "0", "1", "2", "0.5", f"{random.random():.2f}"]
            )
            for part in parts.values()
        ]
        index = random.randrange(len(cells) - 1)
        rows = {"honest": cells, "guessing": guesses, "skipped": cells[:index] + cells[index + 1 :]}
        for name, row in rows.items():
            texts = {part_id: text for part_id, text in zip(parts, row, strict=False) if text}
            student_answers = StudentAnswers(
                assignment.student, paper, texts, {}, column_ids=tuple(parts)
            )
            holds = paper_marker.PaperMarker(scheme, student_answers, questions, parts).table_holds
            totals[name] += 1
            flagged[name] += any("shifted" in reason for reason in holds.values())
    return {name: f"{flagged[name]} of {total}" for name, total in totals.items()}


if __name__ == "__main__":
    print(count_flagged_rows(Path(sys.argv[1]), sys.argv[2]))
