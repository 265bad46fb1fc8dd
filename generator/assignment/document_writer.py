"""Writing the handouts, solutions and marker's guides of a batch of papers."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import replace
from itertools import groupby
from pathlib import Path

from msgspec import Struct

from drillbook.common.files import write_file
from drillbook.common.tabular.csv_writer import CsvValue
from drillbook.common.tabular.roster import to_directory_name
from drillbook.generator.assignment.corrections import Corrections, apply_corrections
from drillbook.generator.assignment.directory import ANSWER_FORM_NAME, HANDOUT_STEM
from drillbook.generator.assignment.key import Key, StoredPaper, encode_json
from drillbook.generator.assignment.output_settings import TEXT_FORMATS, OutputSettings
from drillbook.generator.assignment.paper_sampler import DrawnPaper, load_or_draw_paper
from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.assignment.plan import Plan, SectionHeading
from drillbook.generator.content.pictures import collect_picture_files
from drillbook.generator.papers.model import (
    Candidate,
    Document,
    MarkerGuide,
    Paper,
    PaperItem,
    Section,
    WorkedSolutions,
    get_paper,
)
from drillbook.generator.papers.render import render_answer_form, render_document
from drillbook.generator.papers.template_filters import load_logo_file
from drillbook.generator.presentation.marker_notes import build_marker_notes
from drillbook.generator.presentation.model import MarkerNotes, Question, Solution
from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.presentation.value_tables import build_value_tables
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
lazy from drillbook.generator.pdf.build import make_pdfs

ANSWER_KEY_HEADER = ("student", "part", "problem", "exact", "value")
DROPPED_NOTE = " (dropped: this part earns no marks)"


class PrintJob(Struct, frozen=True):
    """One paper for one recipient. `name` is a student's id, or "version-A".

    `candidate` gets its code once the paper is drawn.
    """

    name: str
    paper_name: str
    candidate: Candidate
    with_handout: bool = True
    with_solutions: bool = True


class PrintBatchResult(Struct, frozen=True):
    """`total_marks` is by paper name, and `answer_rows` are rows of the answer key."""

    papers: Mapping[str, StoredPaper]
    total_marks: Mapping[str, float]
    answer_rows: tuple[tuple[CsvValue, ...], ...]
    warnings: tuple[str, ...]


def format_version_name(version: str) -> str:
    """Return the name under which the documents of `version` are written."""
    return f"version-{version}"


def write_batch(
    key: Key,
    plan: Plan,
    settings: OutputSettings,
    corrections: Corrections,
    jobs: Sequence[PrintJob],
    *,
    with_handouts: bool = True,
) -> PrintBatchResult:
    """Draw the papers of `jobs` and write their documents to `settings.directory`.

    Drawing is done here so that rendering reuses the evaluated steps. `corrections` apply to the
    answer key, solutions and guides, and never to handouts.
    """
    papers = {
        name: load_or_draw_paper(key, name)
        for name in dict.fromkeys(job.paper_name for job in jobs)
    }
    corrected_papers = papers
    if corrections != Corrections():
        entries = apply_corrections(key, corrections)
        corrected_papers = {
            name: replace(drawn_paper, variants=drawn_paper.stored_paper.build_variants(entries))
            for name, drawn_paper in papers.items()
        }
    documents: list[tuple[Path, str, Document]] = []
    answer_rows: list[tuple[CsvValue, ...]] = []
    total_marks = {}
    for job in jobs:
        corrected = corrected_papers[job.paper_name]
        variants, dropped_parts = corrected.variants, _find_dropped_parts(corrected, corrections)
        paper = _build_paper(plan, job.candidate, papers[job.paper_name])
        total_marks[job.paper_name] = paper.marks
        if job.with_handout:
            answer_rows += _iter_answer_rows(job.name, variants, dropped_parts)
        if job.with_handout and with_handouts:
            handout_directory = settings.directory.get_handout_directory(job.name)
            documents.append((handout_directory, HANDOUT_STEM, paper))
            write_file(
                handout_directory / ANSWER_FORM_NAME,
                render_answer_form(paper, settings.template_directory),
            )
        if job.with_solutions:
            name = to_directory_name(job.name)
            if corrected_papers is not papers:
                paper = _build_paper(plan, job.candidate, corrected, dropped_parts)
            solutions = WorkedSolutions(
                paper, _present_answers(build_solutions, variants, dropped_parts)
            )
            documents.append((settings.directory.solutions, name, solutions))
            if plan.front_matter.kind == "exam":
                guide = MarkerGuide(
                    paper, _present_answers(build_marker_notes, variants, dropped_parts)
                )
                documents.append((settings.directory.guides, name, guide))
    warnings = [warning for drawn_paper in papers.values() for warning in drawn_paper.warnings]
    stored_papers = {name: drawn_paper.stored_paper for name, drawn_paper in papers.items()}
    return PrintBatchResult(
        stored_papers,
        total_marks,
        tuple(answer_rows),
        (*warnings, *_write_documents(documents, settings)),
    )


def _find_dropped_parts(paper: DrawnPaper, corrections: Corrections) -> set[Part]:
    if corrections == Corrections():
        return set()
    return {
        part
        for stored, variant in zip(
            paper.stored_paper.decode_variants(), paper.variants, strict=True
        )
        for part in variant.parts
        if corrections.is_dropped(stored.entry_index, part.letter)
    }


def _present_answers[T: (Solution, MarkerNotes)](
    present: Callable[[Variant], tuple[T, ...]],
    variants: Sequence[Variant],
    dropped_parts: Collection[Part],
) -> tuple[tuple[T, ...], ...]:
    """Return `present` of each variant, with a note after the answer of each dropped part."""

    def add_note(part: Part, item: T) -> T:
        return replace(item, answer=(*item.answer, DROPPED_NOTE)) if part in dropped_parts else item

    if not dropped_parts:
        return tuple(map(present, variants))
    return tuple(
        tuple(map(add_note, variant.parts, present(variant), strict=True)) for variant in variants
    )


def _present_question(variant: Variant, dropped_parts: Collection[Part]) -> Question:
    question = build_question(variant)
    if not dropped_parts:
        return question
    prompts = tuple(
        replace(prompt, marks=0) if part in dropped_parts else prompt
        for part, prompt in zip(variant.parts, question.parts, strict=True)
    )
    return replace(question, parts=prompts)


def _write_documents(
    documents: list[tuple[Path, str, Document]], settings: OutputSettings
) -> tuple[str, ...]:
    """Write each (directory, file stem, document) in every format. Return the PDF warnings."""
    for directory, stem, document in documents:
        for suffix in [name for name in settings.formats if name in TEXT_FORMATS]:
            text = render_document(document, TEXT_FORMATS[suffix], settings.template_directory)
            write_file(directory / f"{stem}.{suffix}", text)
            if suffix == "tex":
                for name, data in collect_picture_files(document, text).items():
                    write_file(directory / name, data)
        if "tex" in settings.formats and (logo := load_logo_file(get_paper(document).front)):
            write_file(directory / logo[0], logo[1])
    if settings.engine is None:
        return ()
    compiled = make_pdfs(
        [document for _, _, document in documents], settings.engine, settings.template_directory
    )
    for (directory, stem, _), pdf in zip(documents, compiled.pdfs, strict=True):
        write_file(directory / f"{stem}.pdf", pdf)
    for layout in filter(None, compiled.layouts):
        name = layout.student or format_version_name(layout.version)
        write_file(settings.directory.get_layout_file(name), encode_json(layout) + b"\n")
    return compiled.warnings


def _build_paper(
    plan: Plan, candidate: Candidate, paper: DrawnPaper, dropped_parts: Collection[Part] = ()
) -> Paper:
    def find_heading(indexed_item: tuple[int, PaperItem]) -> SectionHeading | None:
        index, headings = indexed_item[0], reversed(plan.headings)
        return next((heading for heading in headings if heading.first_entry_index <= index), None)

    stored_paper, variants = paper.stored_paper, paper.variants
    entry_indexes = [stored.entry_index for stored in stored_paper.decode_variants()]
    questions = [_present_question(variant, dropped_parts) for variant in variants]
    items = [
        (index, PaperItem(number, question, plan.working_spaces.get(index)))
        for number, (index, question) in enumerate(zip(entry_indexes, questions, strict=True), 1)
    ]
    sections = []
    for heading, section_items in groupby(items, find_heading):
        section = Section(tuple(item for _, item in section_items))
        sections.append(
            replace(section, title=heading.title, intro=heading.intro) if heading else section
        )
    table_variants = (variant for variant in variants if variant.rules.uses_tables)
    tables = build_value_tables(table_variants, large_print=candidate.large_print)
    front_matter = replace(plan.front_matter, value_table=tables)
    return Paper(front_matter, replace(candidate, code=stored_paper.code), tuple(sections))


def _iter_answer_rows(
    name: str, variants: Sequence[Variant], dropped_parts: Collection[Part]
) -> Iterator[tuple[CsvValue, ...]]:
    for number, variant in enumerate(variants, start=1):
        for part in variant.parts:
            exact, value = _format_answer_cells(variant, part)
            value = "dropped" if part in dropped_parts else value
            yield name, format_part_id(number, part.letter), variant.spec.id, exact, value


def _format_answer_cells(variant: Variant, part: Part) -> tuple[CsvValue, CsvValue]:
    """Return the `exact` and `value` cells of `part` in the answer key."""
    entries = part.answer_type.list_key_entries(variant, part)
    values = list(dict.fromkeys(entry.value for entry in entries))
    value = values[0] if len(values) == 1 else " or ".join(map(str, values))
    return " or ".join(entry.exact for entry in entries), value
