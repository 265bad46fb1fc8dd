"""Fill printed papers with held-out handwriting, and scan them. `scans.py` grades the result."""

import sys
from dataclasses import dataclass, field
from itertools import batched, cycle, groupby
from pathlib import Path

import numpy as np

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import read_key
from drillbook.generator.papers.layout import read_layout
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.scans import page_simulation
from drillbook.grader.scans.files import render_handout_page
from drillbook.grader.scans.scripts import list_required_pages
from drillbook.grader.simulation import simulate_class

sys.path.insert(0, str(Path(__file__).parents[1]))

from training import boxes, bubbles, pen
from training.glyphs import load_library

__all__ = ["FilledScript", "load_library", "scan_class", "write_scan_files"]

FAULT_PROBABILITY = 0.02  # That a page is left out, and that it is scanned twice.
CHANGED_CHOICE_PROBABILITY = 0.02
PAGES_PER_FILE = 50


@dataclass
class FilledScript:
    """What one student wrote: `texts` and `kinds` by part id, and the number of scans by page."""

    student_id: str
    texts: dict[str, str] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)
    scan_counts: dict[int, int] = field(default_factory=dict)


def change_one_digit(rng, text):
    index = rng.choice([index for index, character in enumerate(text) if character.isdigit()])
    return f"{text[:index]}{(int(text[index]) + rng.integers(1, 10)) % 10}{text[index + 1 :]}"


def iter_right_answers(key):
    """Yield each student's assignment and right answers by part id, as `simulate_class` does."""
    for assignment in key.assignments:
        variants = key.papers[assignment.paper_name].build_variants(key.entries)
        answers = {
            f"{number}{letter}": text
            for number, variant in enumerate(variants, 1)
            for letter, text in generate_answers(variant).items()
        }
        yield assignment, answers


def iter_inks(rng, writer, instrument, script, layout, answers, is_spoilt):
    """Yield (box, ink) for `answers`, and record what they say in `script`.

    With `is_spoilt`, each answer is crossed out or, for half of the numbers, changed in one digit.
    """
    style = rng.choice(["fill", "tick", "cross"], p=[0.7, 0.15, 0.15])
    for part_id, group in groupby(layout.boxes, lambda box: box.part):
        part_boxes, text = list(group), answers.get(part_id, "").split(" = ")[0]
        first = part_boxes[0]
        if first.kind not in ("bubble", "number"):
            continue
        if not text:
            kind = "blank"
        elif first.kind == "bubble":
            kind = "crossed-out choice" if is_spoilt else "choice"
            selected = page_simulation.select_bubbles(part_boxes, text)
            for box in part_boxes:
                if box in selected:
                    mark = "crossed-out" if is_spoilt else style
                elif style == "fill" and rng.random() < CHANGED_CHOICE_PROBABILITY:
                    mark = "crossed-out"
                else:
                    continue
                yield box, bubbles.compose_bubble(rng, instrument, mark)
        else:
            kind = str(rng.choice(["near miss", "crossed-out number"])) if is_spoilt else "number"
            text = change_one_digit(rng, text) if kind == "near miss" else text
            content = "crossed-out" if kind == "crossed-out number" else "number"
            size = first.width, first.height
            yield first, boxes.compose_box(rng, writer, instrument, text, size, content)
        script.kinds[part_id] = kind
        script.texts[part_id] = "" if kind.startswith("crossed-out") else text


def scan_class(seed, library, output_directory, *, is_spoilt=False):
    """Return the filled scripts, and (JPEG, student id, page number) for each scan, shuffled."""
    directory, key = OutputDirectory(output_directory), read_key(output_directory)
    rng, scripts, scans = np.random.default_rng(list(seed.encode())), [], []
    fault_probability = 0 if is_spoilt else FAULT_PROBABILITY
    students = iter_right_answers(key) if is_spoilt else simulate_class(key, seed)
    for (assignment, answers), device in zip(students, cycle(page_simulation.DEVICES)):
        script = FilledScript(student_id := assignment.student.id)
        layout = read_layout(directory.get_layout_file(student_id))
        writer, instrument = library.sample_writer(rng), pen.sample_pen(rng)
        inks = list(iter_inks(rng, writer, instrument, script, layout, answers, is_spoilt))
        handout = directory.get_handout_directory(student_id) / "sheet.pdf"
        for number in sorted(list_required_pages(layout)):
            page = render_handout_page(handout, number, page_simulation.PAGE_PIXELS_PER_MM)
            for box, ink in inks:
                if box.page == number:
                    page_simulation.add_ink(page, box, pen.apply_pen(rng, ink, instrument))
            probabilities = fault_probability, 1 - 2 * fault_probability, fault_probability
            script.scan_counts[number] = count = rng.choice(3, p=probabilities)
            scans += (
                (page_simulation.simulate_scan(rng, page, device), student_id, number)
                for _ in range(count)
            )
        for box in layout.boxes:
            if not script.scan_counts[box.page] and box.part in script.kinds:
                script.kinds[box.part] = "on a missing page"
        scripts.append(script)
    return scripts, [scans[index] for index in rng.permutation(len(scans))]


def write_scan_files(directory: Path, scans) -> dict:
    """Write `scans` as PDFs, and return (student id, page) by (file name, position)."""
    directory.mkdir(exist_ok=True)
    expected = {}
    for index, batch in enumerate(batched(scans, PAGES_PER_FILE, strict=False)):
        name = f"batch-{index}.pdf"
        page_simulation.write_scan_pdf(directory / name, (jpeg for jpeg, *_ in batch))
        expected |= {(name, position): scan[1:] for position, scan in enumerate(batch, 1)}
    return expected
