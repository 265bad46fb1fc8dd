"""A small printed exam, and scans of it with handwriting."""

import io
import json
from copy import copy
from pathlib import Path

import numpy as np
from PIL import Image
from support.grading import ROSTER, Course, invoke_cli

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.papers.layout import Rectangle, read_layout
from drillbook.grader.scans import ctc, store
from drillbook.grader.scans.boxes import BoxReading
from drillbook.grader.scans.files import render_handout_page
from drillbook.grader.scans.model_inputs import ALPHABET, BOX_CLASSES
from drillbook.grader.scans.page_simulation import PAGE_PIXELS_PER_MM, add_ink, simulate_scan
from training.boxes import compose_box
from training.bubbles import compose_bubble
from training.glyphs import Writer
from training.pen import Pen, apply_pen

FIXTURES = Path(__file__).parents[1] / "grader" / "scans" / "fixtures"
GLYPHS = json.loads((FIXTURES / "glyphs.json").read_text("utf-8"))
GLYPHS["+"] = [[[0, 0.5], [1, 0.5]], [[0.5, 0], [0.5, 1]]]
WRITER = Writer("uji", {c: [[np.array(s) for s in strokes]] for c, strokes in GLYPHS.items()})
PEN = Pen(width=4, darkness=0.8, grain=0.1)
# 1a is 20, 1b is 60, 1c is "yes", 1d is (20, 36) and 2a is marked by hand.
EXAM = """\
title: Quiz
problems:
  - title: Urn
    draw: {red: 2..40, blue: 41..90}
    question: An urn holds {{ red }} red and {{ blue }} blue balls.
    steps:
      r: {symbol: r, formula: 2 * red}
      t: {symbol: t, formula: 3 * r}
      more: {formula: "'yes' if blue > red else 'no'"}
      pair: {formula: "[2 * red, blue - 24]"}
    parts:
      - {ask: Double the red., answer: r}
      - {ask: Triple that., answer: t}
      - {ask: 'Is blue commoner?', answer: more, choices: ["yes", "no"]}
      - {ask: Give the pair., answer: pair, kind: vector}
    traps:
      squared: {title: Squared it, why: You squared it., r: red * red}
    set: {red: 10, blue: 60}
  - {title: Essay, ask: Say why., marks: 2}
"""


def create_reading(*positions, classes=None, ink_area_mm2=20.0):
    """Return a reading. Each position is certain text, or {character: probability}."""
    rows = []
    for position in positions:
        for options in [position] if isinstance(position, dict) else [{c: 1} for c in position]:
            rows += [[0, *(options.get(c, 0) for c in ALPHABET)], [1] + [0] * len(ALPHABET)]
    frames = np.array(rows, np.float32)
    probabilities = dict.fromkeys(BOX_CLASSES, 0.0) | (classes or {"number": 1.0})
    candidates = tuple(ctc.search_texts(frames))
    return BoxReading(probabilities, candidates, ink_area_mm2, ctc.encode_frames(frames))


class ScannedCourse(Course):
    """A `Course` whose papers are a scannable exam, built with `options` or else the roster."""

    def __init__(self, directory, *options, exam=EXAM):
        self.directory, self.output_directory = directory, directory / "out"
        self.results, self.sheet = self.output_directory / "results", self.write("exam.yaml", exam)
        self.roster = self.write("roster.csv", ROSTER)
        self.build_papers(*(options or ("--roster", self.roster)))

    def copy_to(self, directory):
        """Return a course with a copy of these papers, which is quicker than printing again."""
        course = copy(self)
        course.directory = self.directory.copy(directory)
        course.output_directory, course.results = directory / "out", directory / "out" / "results"
        return course

    def build_papers(self, *options):
        fixed_options = "--engine", "typst", "--seed", "1", "--workers", "1"
        invoke_cli("exam", self.sheet, *options, *fixed_options, "-o", self.output_directory)

    def fill_pages(self, name, answers, student_id=""):
        """Return the pages of the handout `name` with `answers`, a list for a grid.

        A tuple is a text and its kind of content. `student_id` is filled into the id grid.
        """
        directory, rng = OutputDirectory(self.output_directory), np.random.default_rng(0)
        layout = read_layout(directory.get_layout_file(name))
        handout = directory.get_handout_directory(name) / "sheet.pdf"
        numbers = range(1, layout.page_count + 1)
        pages = [render_handout_page(handout, number, PAGE_PIXELS_PER_MM) for number in numbers]
        for box in layout.boxes:
            answer = answers.get(box.part)
            if box.kind == "entry" and answer:
                answer = answer[box.index]
            if box.kind == "bubble" and answer and box.option in answer.split():
                ink = compose_bubble(rng, PEN, "fill")
            elif box.kind != "bubble" and answer:
                text, content = answer if isinstance(answer, tuple) else (answer, "number")
                if content == "beside":
                    area = Rectangle(x=40, y=box.y - 3, width=48, height=12)
                    ink = compose_box(rng, WRITER, PEN, text)
                    add_ink(pages[box.page - 1], area, apply_pen(rng, ink, PEN))
                    continue
                ink = compose_box(rng, WRITER, PEN, text, (box.width, box.height), content)
            else:
                continue
            add_ink(pages[box.page - 1], box, apply_pen(rng, ink, PEN))
        for bubble in layout.id_bubbles:
            if student_id[bubble.column : bubble.column + 1] == str(bubble.digit):
                ink = compose_bubble(rng, PEN, "fill")
                add_ink(pages[bubble.page - 1], bubble, apply_pen(rng, ink, PEN))
        return pages

    def save_scan(self, name, pages):
        """Write `pages` to the file `name`, at 127 dpi."""
        first, *others = (page.reduce(2) for page in pages)
        path = self.write(name, b"")
        first.save(path, **({"save_all": True, "append_images": others} if others else {}))
        return path

    def set_readings(self, **readings):
        """Replace the stored readings of question 1 by letter, whatever the weights read."""
        directory = OutputDirectory(self.output_directory)
        for page in store.read_pages(directory):
            for letter, boxes in readings.items() if "1a" in page.fields else ():
                page.fields[f"1{letter}"] = store.FieldReading(boxes=tuple(boxes))
            store.write_page(directory, page, b"")

    def read_page_statuses(self):
        rows = self.read_rows("pages.csv")
        return [(row["status"], row["student"].lstrip("'"), row["page"]) for row in rows]


def create_photograph(page):
    return Image.open(io.BytesIO(simulate_scan(np.random.default_rng(0), page, "phone")))
