"""Scannable exams on both engines, checked against their rasterised pages."""

from copy import replace
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from support.papers import EXAM, make_paper, make_prose, make_solutions, write_template

from drillbook.generator.papers.model import Candidate, Paper, PaperItem, Section
from drillbook.generator.papers.page_code import PageCode, parse_page_code
from drillbook.generator.pdf.build import make_pdfs
from drillbook.generator.pdf.pages import join_papers
from drillbook.generator.presentation.model import Prompt, Question

PIXELS_PER_MM = 8
RELEASED_TEMPLATES = Path(__file__).parents[2] / "fixtures" / "templates-v1"
SUFFIXES = {"latex": ".tex", "typst": ".typ"}
ASK = make_prose("Find it.")
OPTIONS = (("0.25",), ("0.5",), ("I don't know",))
LONG_LABELS = (*(f"category number {index}" for index in range(6)), r"[a] #$_%\ //")
PARTS = (
    Prompt("a", ASK, 2, "number"),
    Prompt("b", ASK, 1, "label", choices=("yes", "no")),
    Prompt("c", ASK, 1, "label", options=OPTIONS, choices=("A", "B", "C")),
    Prompt("d", ASK, 1, "set", choices=LONG_LABELS),
    Prompt("e", ASK, 1, "order", choices=("x", "y")),
    Prompt("f", ASK, 1, "number", shape=(2, 3)),
    Prompt("g", ASK, 1, "number", shape=(1, 9)),
)
EXPECTED_BOXES = [
    ("1a", "number", None, None),
    *(("1b", "bubble", option, None) for option in ("yes", "no")),
    *(("1c", "bubble", option, None) for option in "ABC"),
    *(("1d", "bubble", option, None) for option in (*LONG_LABELS, "none")),
    ("1e", "line", None, None),
    *(("1f", "entry", None, index) for index in range(6)),
    *(("1g", "entry", None, index) for index in range(9)),
    ("2a", "ruled", None, None),
]


def make_exam(candidate, **front):
    items = (
        PaperItem(1, Question("Every field", make_prose("A statement."), PARTS)),
        PaperItem(2, Question("Essay", (), (Prompt("a", ASK, 3, "text"),))),
    )
    return Paper(replace(EXAM, **front), candidate, (Section(items),))


PAPERS = {
    "named": make_exam(Candidate("K7QF-2M", "00123", "Ada")),
    "large": make_exam(Candidate("K7QF-2N", "00124", "Bo", large_print=True), size="letter"),
    "unnamed": make_exam(Candidate("K7QF-2P", "copy-001"), answer_sheet=True),
    "version": make_exam(Candidate("K7QF-2Q", version="B"), size="letter"),
}


@pytest.fixture(params=["typst", pytest.param("latex", marks=pytest.mark.needs("xelatex"))])
def engine(request):
    return request.param


@cache
def compile_papers(engine):
    result = make_pdfs(list(PAPERS.values()), engine)
    assert not result.warnings
    return dict(zip(PAPERS, zip(result.pdfs, result.layouts, strict=True), strict=True))


def rasterize_pages(pdf, pixels_per_mm=PIXELS_PER_MM):
    pages = pypdfium2.PdfDocument(pdf)
    scale = pixels_per_mm * 25.4 / 72
    return [np.array(page.render(scale=scale, grayscale=True).to_pil()) for page in pages]


def extract_page_texts(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return ["".join(page.get_textpage().get_text_range().split()) for page in pages]


def crop_ink(pages, box, margin):
    """Return the dark pixels of `box` enlarged by `margin` millimetres."""
    edges = box.y - margin, box.y + box.height + margin, box.x - margin, box.x + box.width + margin
    top, bottom, left, right = (round(edge * PIXELS_PER_MM) for edge in edges)
    return pages[box.page - 1][top:bottom, left:right] < 128


def assert_outline_matches(pages, box, clearance):
    """Assert that the ink within `clearance` of `box` has the bounds of `box`, to 0.3 mm."""
    rows, columns = np.nonzero(crop_ink(pages, box, clearance))
    bounds = np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    assert bounds / PIXELS_PER_MM - clearance == pytest.approx(
        [0, 0, box.width, box.height], abs=0.3
    ), box


@pytest.mark.parametrize("name", PAPERS)
def test_each_box_is_an_empty_outline_at_its_recorded_position(engine, name):
    pdf, layout = compile_papers(engine)[name]
    pages = rasterize_pages(pdf)
    assert [(box.part, box.kind, box.option, box.index) for box in layout.boxes] == EXPECTED_BOXES
    for box in layout.boxes:
        assert_outline_matches(pages, box, 1 if box.kind == "bubble" else 2.4)
        assert box.kind == "ruled" or not crop_ink(pages, box, -1.1).any(), box
    for bubble in layout.id_bubbles:
        assert_outline_matches(pages, bubble, 1)
    for box in layout.identity_boxes:
        assert crop_ink(pages, box, 0.6).any(axis=0).mean() > 0.9, box
        assert not crop_ink(pages, box, -0.8).any(), box
    assert len(layout.id_bubbles) == (100 if name in ("unnamed", "version") else 0)
    expected_count = {"unnamed": 2, "version": 2 + layout.page_count}.get(name, 0)
    assert len(layout.identity_boxes) == expected_count


@pytest.mark.parametrize("name", PAPERS)
def test_each_corner_code_decodes_at_its_recorded_position(engine, name):
    pdf, layout = compile_papers(engine)[name]
    pages = rasterize_pages(pdf, 6)
    assert len(pages) == layout.page_count
    assert np.divide(pages[0].shape, 6) == pytest.approx(
        [layout.page_height, layout.page_width], abs=0.3
    )
    for page_number, page in enumerate(pages, 1):
        symbols = {
            parse_page_code(symbol.text): symbol.position
            for symbol in zxingcpp.read_barcodes(page, formats=zxingcpp.BarcodeFormat.QRCode)
        }
        assert len(symbols) == 4
        for corner, code in enumerate(layout.codes):
            position = symbols[PageCode(layout.exam_id, layout.copy_id, page_number, corner)]
            start, end = position.top_left, position.bottom_right
            assert np.divide([start.x, start.y, end.x, end.y], 6) == pytest.approx(
                [code.x, code.y, code.x + 15, code.y + 15], abs=0.4
            )


def test_a_working_area_contains_its_boxes_and_no_question_text(engine):
    pdf, layout = compile_papers(engine)["named"]
    pages = rasterize_pages(pdf)
    areas = {area.part: area for area in layout.working_areas}
    assert [area.part for area in layout.working_areas] == [f"1{part.letter}" for part in PARTS]
    for box in layout.boxes[:-1]:
        area = areas[box.part]
        assert area.page == box.page
        assert area.y < box.y < box.y + box.height < area.y + area.height + 0.1
    for area in areas.values():
        assert not crop_ink(pages, area, 0)[: 4 * PIXELS_PER_MM].any()


def test_the_answer_sheet_is_a_separate_last_sheet(engine):
    pdf, layout = compile_papers(engine)["unnamed"]
    texts = extract_page_texts(pdf)
    first_page = min(box.page for box in (*layout.boxes, *layout.id_bubbles))
    assert first_page % 2 == 1
    assert layout.page_count - first_page <= 1
    assert "Answersheet" in texts[first_page - 1]
    assert not any("Findit" in text for text in texts[first_page - 1 :])


def test_the_formula_sheet_starts_a_page_and_an_only_part_has_no_letter(engine):
    pdf, layout = compile_papers(engine)["named"]
    texts = extract_page_texts(pdf)
    last_answer_page = layout.boxes[-1].page
    assert "Formulasheet" in texts[last_answer_page]
    essay = texts[last_answer_page - 1].partition("Essay")[2]
    assert essay.count("3marks") == 1
    assert "(a)" not in essay
    assert "largeX" in texts[0]


def test_copies_have_different_ids_within_one_exam(engine):
    layouts = [layout for _, layout in compile_papers(engine).values()]
    assert len({layout.exam_id for layout in layouts}) == 1
    assert len({layout.copy_id for layout in layouts}) == len(PAPERS)


def count_codes(pdf):
    return len(zxingcpp.read_barcodes(rasterize_pages(pdf, 5)[0]))


def test_an_overridden_block_stays_scannable(engine, tmp_path):
    name = f"{engine}/exam{SUFFIXES[engine]}"
    text = f'<% extends "{name}" %><% block statement %>Overridden\n\n<% endblock %>'
    result = make_pdfs([PAPERS["named"]], engine, write_template(tmp_path, name, text))
    assert "Overridden" in extract_page_texts(result.pdfs[0])[1]
    assert count_codes(result.pdfs[0]) == 4
    assert_outline_matches(rasterize_pages(result.pdfs[0]), result.layouts[0].boxes[0], 2)


@pytest.mark.parametrize(
    ("stems", "is_scannable"),
    [
        (["paper", "content", "solutions"], True),
        (["exam"], False),
        (["document"], False),
        (["paper", "content", "solutions", "exam", "document"], False),
    ],
)
def test_edited_released_templates_are_scannable_or_warn(engine, tmp_path, stems, is_scannable):
    for stem in stems:
        name = f"{engine}/{stem}{SUFFIXES[engine]}"
        text = (RELEASED_TEMPLATES / name).read_text("utf-8")
        write_template(tmp_path, name, text + "<# edited #>")
    paper = make_paper(front=EXAM, question_count=1)
    result = make_pdfs([paper, make_solutions(paper)], engine, tmp_path)
    assert all("Findtherecall" in "".join(extract_page_texts(pdf)) for pdf in result.pdfs)
    assert count_codes(result.pdfs[0]) == 4 * is_scannable
    assert [layout is not None for layout in result.layouts] == [is_scannable, False]
    assert ["cannot be scanned" in text for text in result.warnings] == [True] * (not is_scannable)


def test_a_box_is_clear_of_text_without_working_space(engine):
    item = PaperItem(1, Question("Tight", (), (PARTS[0], replace(PARTS[0], letter="b"))), 0)
    result = make_pdfs([replace(PAPERS["named"], sections=(Section((item,)),))], engine)
    pages = rasterize_pages(result.pdfs[0])
    for box in result.layouts[0].boxes:
        assert_outline_matches(pages, box, 2.4)


def test_the_print_file_keeps_the_codes(engine, tmp_path):
    pdf, layout = compile_papers(engine)["named"]
    (tmp_path / "sheet.pdf").write_bytes(pdf)
    page_count = join_papers([tmp_path / "sheet.pdf"] * 2, tmp_path / "print.pdf", "All")
    second_cover = rasterize_pages(tmp_path / "print.pdf", 5)[page_count // 2]
    assert {parse_page_code(symbol.text) for symbol in zxingcpp.read_barcodes(second_cover)} == {
        PageCode(layout.exam_id, layout.copy_id, 1, corner) for corner in range(4)
    }


def test_an_exam_of_over_100_pages(engine):
    question = Question("Long", (), (Prompt("a", ASK, 1, "number"),))
    items = tuple(PaperItem(number, question, 16) for number in range(1, 104))
    (layout,) = make_pdfs([replace(PAPERS["named"], sections=(Section(items),))], engine).layouts
    first_page = layout.boxes[0].page
    assert [box.page - first_page for box in layout.boxes] == list(range(103))


def test_a_table_stays_on_the_page_of_its_heading(engine):
    heading, table = make_prose("Heading"), EXAM.value_table
    filler = make_prose("Filler")
    blocks = tuple(block for count in range(30) for block in filler * (count % 7) + heading + table)
    (pdf,) = make_pdfs([make_exam(PAPERS["named"].candidate, value_table=blocks)], engine).pdfs
    counts = [(text.count("Heading"), text.count("1.585")) for text in extract_page_texts(pdf)]
    assert sum(heading_count for heading_count, _ in counts) == 30
    assert all(heading_count == table_count for heading_count, table_count in counts)
