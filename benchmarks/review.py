"""The time to the next item in `drillbook review`, and the cost of a regrade."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bs4 import BeautifulSoup
from flask.testing import FlaskClient
from measuring import PROBLEM_IDS, print_table, time_command

from drillbook.api import generate
from drillbook.common.tabular.csv_writer import write_csv
from drillbook.generator.assignment.key import read_key
from drillbook.grader.results import grade
from drillbook.grader.simulation import simulate_class
from drillbook.review.server import create_review_app
from drillbook.review.session import ReviewSession

DECISION_COUNT = 30
SHEET = f"""\
problems:
  - {PROBLEM_IDS[0]}
  - {PROBLEM_IDS[3]}
  - {{title: Essay, ask: Say why., marks: 2, rubric: [{{text: Names the cause, marks: 2}}]}}
"""


def build_class(directory: Path, student_count: int) -> Path:
    """Return a table of answers in which every 1b is held and every 3a is written."""
    (directory / "sheet.yaml").write_text(SHEET)
    sheet = str(directory / "sheet.yaml")
    generate([sheet], directory / "out", copies=student_count, formats=["md"], seed="1")
    scripts = [
        {"student": assignment.student.id, **answers, "1b": "0.3 or 0.4", "3a": f"Reason {index}"}
        for index, (assignment, answers) in enumerate(
            simulate_class(read_key(directory / "out"), "1")
        )
    ]
    titles = list(dict.fromkeys(title for script in scripts for title in script))
    write_csv(directory / "class.csv", [titles, *(list(map(row.get, titles)) for row in scripts)])
    return directory / "class.csv"


def time_decisions(client: FlaskClient, queue_id: str, count: int, **fields: str) -> float:
    """Return the median wall time from posting a decision to having the next item's page."""
    page, durations = client.get(f"/queue/{queue_id}", follow_redirects=True), []
    for _ in range(count):
        form = BeautifulSoup(page.text, "lxml").select_one("#decision")
        data = {item["name"]: item["value"] for item in form.select("[type=hidden]")} | fields
        start = time.perf_counter()
        page = client.post(form["action"], data=data, follow_redirects=True)
        durations.append(time.perf_counter() - start)
        assert page.status_code == 200, page.text
    return statistics.median(durations)


def time_grading(*arguments: object) -> float:
    start = time.process_time()
    grade(*arguments, workers=1)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=3000)
    student_count = parser.parse_args().students
    with tempfile.TemporaryDirectory() as name:
        table, output_directory = build_class(Path(name), student_count), Path(name) / "out"
        first_run = time_grading(output_directory, [table])
        client = create_review_app(ReviewSession(output_directory), "token").test_client()
        client.get("/?token=token")
        time_decisions(client, "part-0-b", 1, text="0.3")
        regrade = time_grading(output_directory)
        held = time_decisions(client, "part-0-b", DECISION_COUNT, text="0.3")
        written = time_decisions(client, "part-2-a", DECISION_COUNT, group="on")
    sympy = statistics.median(
        time_command([sys.executable, "-c", "import sympy"]) for _ in range(3)
    )
    rows = [
        ("next held answer", f"{held * 1000:.0f} ms", f"{held / sympy:.3f} of `import sympy`"),
        ("next written answer", f"{written * 1000:.0f} ms", f"{written / sympy:.3f} of it"),
        ("first `grade`, CPU", f"{first_run:.1f} s", ""),
        ("regrade after one decision, CPU", f"{regrade:.1f} s", f"{regrade / first_run:.2f} of it"),
    ]
    print_table(f"{student_count:,} students", ("action", "time", "ratio"), rows)


if __name__ == "__main__":
    main()
