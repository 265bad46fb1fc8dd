"""Latency of the practice front ends, and how often the scheduler repeats a trap.

Run it as: python benchmarks/practice.py [--problems N] [--turns N]
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.practice.catalog import ProblemCatalog, ProblemFilter
from drillbook.practice.exercise import Exercise
from drillbook.practice.history import History
from drillbook.practice.tutor import Tutor

ATTEMPT_COUNT = 50_000
SIMULATED_EXERCISE_COUNT = 150
MISCONCEPTION_COUNT = 8
PROBLEMS_PER_DAY = 10
DRILLBOOK = [sys.executable, "-m", "drillbook"]
# Seconds until the result arrives, and until the program has also finished prefetching.
type Timing = tuple[float, float]


def time_sympy_import() -> float:
    code = "import time; t = time.perf_counter(); import sympy; print(time.perf_counter() - t)"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(7)]
    return statistics.median(runs)


def simulate_answers(
    variant: Variant, trap: str | None, submit_answer: Callable[[str, str | None], bool | None]
) -> None:
    """Answer each part with `trap` applied, then retry with the correct answer.

    `submit_answer` takes a letter and an answer (None to skip). It returns whether the part closed.
    """
    correct_answers, first_answers = generate_answers(variant), generate_answers(variant, trap)
    for letter in (part.letter for part in variant.parts):
        if letter not in correct_answers:
            submit_answer(letter, None)
        elif not submit_answer(letter, first_answers[letter] or correct_answers[letter]):
            submit_answer(letter, correct_answers[letter])


def simulate_exercise(tutor: Tutor, exercise: Exercise, trap: str | None) -> bool:
    """Complete `exercise` with `trap` applied, and return whether the tutor named the trap."""

    def submit_answer(letter: str, raw_answer: str | None) -> bool:
        if raw_answer is None:
            return bool(tutor.skip_part(exercise.id, letter))
        return tutor.submit_answer(exercise.id, letter, raw_answer).get_part_state(letter).is_closed

    simulate_answers(exercise.variant, trap, submit_answer)
    return trap in tutor.load_exercise(exercise.id).triggered_traps


def choose_trap(variant: Variant, random: Random) -> str | None:
    return random.choice([*variant.spec.traps, None]) if random.random() < 0.4 else None


def populate_history(path: Path) -> None:
    """Simulate exercises in `path`, then copy their rows up to `ATTEMPT_COUNT` answers."""
    random = Random(1)
    with closing(History(path)) as history, history.open_transaction():
        tutor = Tutor(ProblemCatalog(Bank()), history, "fill")
        for _ in range(SIMULATED_EXERCISE_COUNT):
            exercise = tutor.start_next_exercise(ProblemFilter())
            simulate_exercise(tutor, exercise, choose_trap(exercise.variant, random))
        while (
            history.fetch_rows("SELECT count(*) FROM events WHERE action = 'answer'")[0][0]
            < ATTEMPT_COUNT
        ):
            history.execute(
                "INSERT INTO events SELECT NULL, exercise + ?1, part, action, at, typed, verdict,"
                " shown, note, traps, credit FROM events WHERE exercise <= ?2",
                *(offset := history.get_latest_exercise_id(), SIMULATED_EXERCISE_COUNT),
            )
            history.execute(
                "INSERT INTO exercises SELECT id + ?1, problem, link || ?1, spec, drawn,"
                " fingerprint || ?1, reason, exam, started FROM exercises WHERE id <= ?2",
                *(offset, SIMULATED_EXERCISE_COUNT),
            )


@contextmanager
def start_process(*arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    pipe = subprocess.PIPE
    with subprocess.Popen([*DRILLBOOK, *arguments], stdin=pipe, stdout=pipe, bufsize=0) as process:
        try:
            yield process
        finally:
            process.kill()


class BrowserClient:
    """Sends the requests that the page sends, over HTTP."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        port, path = re.findall(r":(\d+)(/\S*)", process.stdout.readline().decode())[0]
        self.connection = HTTPConnection("127.0.0.1", int(port))
        self.url = ""
        self.cookie = ""
        self.request("GET", path)
        self.wait_until_idle(time.perf_counter())

    def request(self, method: str, url: str, **fields: str) -> None:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-In-Place": "yes"}
        headers["Cookie"] = self.cookie
        self.connection.request(method, url, urlencode(fields).encode(), headers)
        response = self.connection.getresponse()
        response.read()
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        if response.status == 303:
            self.url = response.headers["Location"]
            self.request("GET", self.url)
        elif response.status != 200:
            raise RuntimeError(f"{url} gave {response.status}")

    def wait_until_idle(self, start: float) -> Timing:
        arrival_time = time.perf_counter()
        self.connection.request("OPTIONS", "/")  # Answered once the server is idle.
        self.connection.getresponse().read()
        return arrival_time - start, time.perf_counter() - start

    def request_next_problem(self) -> Timing:
        start = time.perf_counter()
        self.request("POST", "/next")
        return self.wait_until_idle(start)

    def submit_answer(self, letter: str, raw_answer: str | None) -> Timing:
        start, action = time.perf_counter(), "answer" if raw_answer else "skip"
        self.request("POST", self.url, part=letter, action=action, answer=raw_answer or "")
        return self.wait_until_idle(start)


class TerminalClient:
    """Drives `drillbook practice` through pipes."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self.stdin, self.stdout = process.stdin, process.stdout
        self.wait_until_idle(time.perf_counter())

    def wait_until_idle(self, start: float) -> Timing:
        """Read to the next prompt. The result's time is that of the last text before it."""
        text, arrival_time = b"", start
        while not re.search(rb"\n(\(\w+\) )?> \Z", text):
            if not (chunk := os.read(self.stdout.fileno(), 65536)):
                raise RuntimeError("drillbook practice stopped")
            text += chunk
            arrival_time = time.perf_counter() if b"\n" in chunk else arrival_time
        return arrival_time - start, time.perf_counter() - start

    def request_next_problem(self) -> Timing:
        return self.submit_answer("", "next")

    def submit_answer(self, letter: str, raw_answer: str | None) -> Timing:
        start = time.perf_counter()
        self.stdin.write(f"{raw_answer or 'skip'}\n".encode())
        return self.wait_until_idle(start)


def measure_latencies(
    client: BrowserClient | TerminalClient, history: History, problem_count: int
) -> dict[str, list[Timing]]:
    timings: dict[str, list[Timing]] = {"new problem": [], "verdict": []}
    random = Random(2)

    def submit_answer(letter: str, raw_answer: str | None) -> bool:
        timings["verdict"].append(client.submit_answer(letter, raw_answer))
        return (
            history.load_exercise(history.get_latest_exercise_id()).get_part_state(letter).is_closed
        )

    for _ in range(problem_count):
        timings["new problem"].append(client.request_next_problem())
        variant = history.load_exercise(history.get_latest_exercise_id()).variant
        simulate_answers(variant, choose_trap(variant, random), submit_answer)
    return timings


def compute_percentile(values: Sequence[float], fraction: float) -> float:
    return sorted(values)[round(fraction * (len(values) - 1))]


def report_latency(directory: Path, problem_count: int) -> bool:
    """Print the latency table. Return whether every 95th percentile is within the budget."""
    budget = time_sympy_import() / 10
    print(f"A tenth of `import sympy` is {budget * 1000:.0f} ms. Times are wall-clock, in ms.\n")
    print("| front end | history | wait for | n | median | 95% | slowest | 95% until idle |")
    print("|---|---|---|--:|--:|--:|--:|--:|")
    populate_history(directory / "long.sqlite3")
    passed = True
    for client_class, arguments in (
        (BrowserClient, ("serve", "--port", "0")),
        (TerminalClient, ("practice",)),
    ):
        for size, name in (
            ("empty", client_class.__name__),
            (f"{ATTEMPT_COUNT:,} attempts", "long"),
        ):
            path = directory / f"{name}.sqlite3"
            with start_process(*arguments, "--history", str(path)) as process:
                client = client_class(process)
                with closing(History(path)) as history:
                    timings = measure_latencies(client, history, problem_count)
            for operation, pairs in timings.items():
                latencies, idle_times = zip(*pairs, strict=True)
                percentiles = [
                    compute_percentile(latencies, fraction) for fraction in (0.5, 0.95, 1)
                ]
                cells = " | ".join(
                    f"{t * 1000:.1f}" for t in (*percentiles, compute_percentile(idle_times, 0.95))
                )
                front_end = client_class.__name__.lower().removesuffix("client")
                print(f"| {front_end} | {size} | {operation} | {len(latencies)} | {cells} |")
                passed &= percentiles[1] < budget
    return passed


def count_trap_occurrences(
    path: Path, trap: str, turn_count: int, *, tutored: bool
) -> tuple[int, int]:
    """Return how often a student who always makes `trap` triggers it, and the topic count."""
    random, now, occurrence_count, topics = Random(trap), [0.0], 0, set()
    with closing(History(path)) as history, history.open_transaction():
        tutor = Tutor(ProblemCatalog(Bank()), history, trap, lambda: now[0])
        for turn in range(turn_count):
            now[0] = turn // PROBLEMS_PER_DAY * 86400 + turn % PROBLEMS_PER_DAY * 300
            if tutored:
                exercise = tutor.start_next_exercise(ProblemFilter())
            else:
                exercise = tutor.open_link(f"{random.choice(list(tutor.catalog.problems))}@{turn}")
            topics.add(exercise.variant.spec.topic)
            occurrence_count += simulate_exercise(tutor, exercise, trap)
    return occurrence_count, len(topics)


def report_scheduler(directory: Path, turn_count: int) -> bool:
    """Print trap occurrences with the scheduler and at random. Return whether goals are met."""
    listings = Bank().list_summaries()
    problems_by_trap = defaultdict(list)
    for listing in listings:
        for trap in listing.traps:
            problems_by_trap[trap].append(listing.id)
    # The most widely shared traps are the hardest case, since chance alone often finds them.
    ranked = sorted(problems_by_trap, key=lambda trap: (-len(problems_by_trap[trap]), trap))
    half, total_topic_count = MISCONCEPTION_COUNT // 2, len({listing.topic for listing in listings})
    print(f"\nOne persistent misconception over {turn_count} problems, {PROBLEMS_PER_DAY} a day.\n")
    print("| trap | problems with it | met with the tutor | met at random | ratio | topics seen |")
    print("|---|--:|--:|--:|--:|--:|")
    passed = True
    for trap in ranked[:half] + Random(3).sample(ranked[half:], half):
        scheduled_count, topic_count = count_trap_occurrences(
            directory / f"{trap}-tutor.sqlite3", trap, turn_count, tutored=True
        )
        random_count, _ = count_trap_occurrences(
            directory / f"{trap}-random.sqlite3", trap, turn_count, tutored=False
        )
        ratio = scheduled_count / max(random_count, 1)
        cells = f"{len(problems_by_trap[trap])} | {scheduled_count} | {random_count}"
        cells += f" | {ratio:.1f} | {topic_count} of {total_topic_count}"
        print(f"| {trap} | {cells} |", flush=True)
        passed &= ratio >= 3 and topic_count == total_topic_count
    return passed


def main(arguments: Sequence[str] = ()) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=60, help="timed in each case; 0 for none")
    parser.add_argument("--turns", type=int, default=300, help="in each simulation; 0 for none")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as directory:
        latency_passed = not options.problems or report_latency(Path(directory), options.problems)
        scheduler_passed = not options.turns or report_scheduler(Path(directory), options.turns)
    return 0 if latency_passed and scheduler_passed else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
