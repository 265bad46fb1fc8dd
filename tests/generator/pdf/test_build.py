"""Both engines' PDFs, read back with pypdf."""

import re
import subprocess
from copy import replace
from functools import cache
from io import BytesIO

import pytest
import typst
from pypdf import PdfReader
from pypdf.generic import StreamObject
from support.papers import (
    EXAM,
    SECRET,
    make_guide,
    make_paper,
    make_prose,
    make_single_question_paper,
    make_solutions,
)
from support.rendering import OVERSIZED

from drillbook.common.errors import BuildError
from drillbook.generator.papers.render import render_document
from drillbook.generator.pdf.build import make_pdfs
from drillbook.generator.pdf.pages import join_papers
from drillbook.generator.renderers.fonts import BASE_CHARACTERS, find_font

ENGINES = ["typst", pytest.param("latex", marks=pytest.mark.needs("xelatex"))]
MISSING_GLYPH = "\U0010fff0"
NAMES = [r"A&%$#_{}~^\@*Z", "Łucja Żółć", "Nguyễn Thị", f"Bo {MISSING_GLYPH}"]
EXAMS = [
    make_paper(f"9000{n}", name, EXAM, question_count=1 + n % 2) for n, name in enumerate(NAMES)
]
LARGE_PRINT_EXAM = make_paper(
    "777", front=replace(EXAM, size="letter"), question_count=1, large_print=True
)
DOCUMENTS = [make_solutions(EXAMS[0]), *EXAMS, LARGE_PRINT_EXAM, make_guide(EXAMS[0])]


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@cache
def compile_documents(engine):
    return make_pdfs(DOCUMENTS, engine)


def read_pdf(pdf):
    return PdfReader(BytesIO(pdf), strict=True)


def extract_text(pdf):
    return "".join("".join(page.extract_text() for page in read_pdf(pdf).pages).split())


def list_objects(pdf):
    reader = read_pdf(pdf)
    return [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]


def get_font_characters(pdf):
    streams = (item.get_data() for item in list_objects(pdf) if isinstance(item, StreamObject))
    maps = b"".join(data for data in streams if b"begincmap" in data)
    rows = re.findall(rb"^<(\w+)> (?:<(\w+)> )?<(\w{4})>$", maps, re.M)
    return {
        chr(int(code, 16) + offset)
        for first, last, code in rows
        for offset in range(int(last or first, 16) - int(first, 16) + 1)
    }


def test_every_page_has_its_number_and_the_code(engine):
    for exam, pdf in zip(EXAMS, compile_documents(engine).pdfs[1:], strict=False):
        pages = read_pdf(pdf).pages
        assert len(pages) > 1
        for number, page in enumerate(pages, 1):
            page_text = "".join(page.extract_text().split())
            assert f"Page{number}of{len(pages)}" in page_text
            assert exam.candidate.code in page_text


def test_names_are_printed_literally(engine):
    for name, pdf in zip(NAMES[:3], compile_documents(engine).pdfs[1:], strict=False):
        assert name.replace(" ", "") in extract_text(pdf)


def test_a_name_with_a_missing_glyph_falls_back_to_the_id(engine):
    (warning,) = compile_documents(engine).warnings
    assert "90003" in warning
    assert "U+10FFF0" in warning
    assert "NameStudentID90003" in extract_text(compile_documents(engine).pdfs[4])


def test_non_latin_names_use_separate_installed_fonts(engine):
    if not (find_font("李王") and find_font("محمد")):
        pytest.skip("no Chinese or Arabic font is installed")
    result = make_pdfs(
        [make_paper("1", "李明"), make_paper("2", "王芳"), make_paper("3", "محمد علي")], engine
    )
    assert not result.warnings
    assert "李明" in extract_text(result.pdfs[0])
    assert get_font_characters(result.pdfs[1]) & set("李明王芳") == set("王芳")
    assert b"Arabic" in result.pdfs[2] or b"DejaVu" in result.pdfs[2]


def test_a_pdf_contains_no_data_from_other_documents(engine):
    pdfs = compile_documents(engine).pdfs
    assert SECRET in extract_text(pdfs[0])
    assert "Ż" in get_font_characters(pdfs[2])
    for index, pdf in enumerate(pdfs[1:5]):
        assert SECRET not in extract_text(pdf)
        assert set(re.findall(r"9000\d", extract_text(pdf))) == {f"9000{index}"}
        assert ("Ż" in get_font_characters(pdf)) == (index == 1)
        reader = read_pdf(pdf)
        assert dict(reader.metadata) == {"/Title": "Final examination"}
        assert set(reader.root_object) == {"/Type", "/Pages"}
        text_streams = [
            item
            for item in list_objects(pdf)
            if isinstance(item, StreamObject)
            and re.search(rb"\bBT\s.*\sTf\b", item.get_data(), re.S)
        ]
        assert len(text_streams) == len(reader.pages)


def test_the_font_subsets_of_a_paper_do_not_depend_on_its_answers(engine):
    sheet = make_paper(question_count=1)
    solutions = make_solutions(sheet)
    other = replace(solutions, parts=((replace(solutions.parts[0][0], answer=("Q 987",)),) * 3,))
    first, second = (make_pdfs([answers, sheet], engine).pdfs[1] for answers in (solutions, other))
    assert get_font_characters(first) == get_font_characters(second)


def test_the_same_documents_give_the_same_bytes(engine):
    assert make_pdfs(DOCUMENTS, engine) == compile_documents(engine)


def test_paper_sizes_and_large_print(engine):
    standard, large = (read_pdf(compile_documents(engine).pdfs[index]) for index in (1, 5))
    assert [round(side) for side in standard.pages[0].mediabox[2:]] == [595, 842]
    assert [round(side) for side in large.pages[-1].mediabox[2:]] == [612, 792]
    sizes = []
    large.pages[0].extract_text(
        visitor_text=lambda words, _, __, ___, size: "notes" in words and sizes.append(size)
    )
    assert [round(size) for size in sizes] == [18]


def test_a_character_with_no_font_in_a_question_is_an_error(engine):
    with pytest.raises(BuildError, match=r"(?s)Question 1 \(Odd one\).*00123.*U\+10FFF0.*Find"):
        make_pdfs(
            [make_paper("5"), make_single_question_paper(make_prose(f"Find {MISSING_GLYPH}."))],
            engine,
        )


def test_base_characters_need_no_fallback_font(engine):
    characters = re.findall(f"[{BASE_CHARACTERS}]", "".join(map(chr, range(0xA1, 0x2200))))
    (pdf,) = make_pdfs([make_single_question_paper(make_prose(" ".join(characters)))], engine).pdfs
    assert b"Noto" not in pdf
    assert {"ő", "ữ", "€"} <= get_font_characters(pdf)


def test_a_question_longer_than_a_page_is_not_truncated(engine):
    (pdf,) = make_pdfs([make_single_question_paper(OVERSIZED, EXAM)], engine).pdfs
    assert re.findall(r"row\d", extract_text(pdf))[69:] == ["row6"]
    assert len(read_pdf(pdf).pages) >= 4


def test_a_paper_by_version_with_a_logo(engine, tmp_path):
    (tmp_path / "crest.png").write_bytes(
        typst.compile(b"#set page(width: 9pt, height: 9pt)", format="png")
    )
    front = replace(EXAM, course="", logo=tmp_path / "crest.png")
    (pdf,) = make_pdfs([make_paper("", "", front, question_count=1, version="C")], engine).pdfs
    assert "VersionCNameStudentIDAlso" in extract_text(pdf)
    assert len(read_pdf(pdf).pages[0]["/Resources"]["/XObject"]) == 1


def test_the_print_file_starts_each_paper_on_an_odd_page(engine, tmp_path):
    pdfs = compile_documents(engine).pdfs[1:5]
    paths = [tmp_path / f"{index}.pdf" for index in range(len(pdfs))]
    for path, pdf in zip(paths, pdfs, strict=True):
        path.write_bytes(pdf)
    page_counts = [len(read_pdf(pdf).pages) for pdf in pdfs]
    assert {count % 2 for count in page_counts} == {0, 1}
    assert join_papers(paths, tmp_path / "all.pdf", "All") == sum(
        count + count % 2 for count in page_counts
    )
    pages = PdfReader(tmp_path / "all.pdf", strict=True).pages
    cover_indexes = [
        number for number, page in enumerate(pages) if "Permitted" in page.extract_text()
    ]
    assert [number % 2 for number in cover_indexes] == [0] * 4
    join_papers(paths * 5, tmp_path / "more.pdf", "More")
    font_counts = [
        (tmp_path / name).read_bytes().count(b"/FontFile") for name in ("all.pdf", "more.pdf")
    ]
    assert font_counts[0] == font_counts[1]


@pytest.mark.needs("xelatex")
def test_a_latex_source_compiles_by_itself_in_one_run(tmp_path):
    (tmp_path / "paper.tex").write_text(
        render_document(make_paper(name=f"Łó 李 {MISSING_GLYPH}"), "latex")
    )
    subprocess.run(["xelatex", "-interaction=batchmode", "paper"], cwd=tmp_path, check=True)
    pdf = (tmp_path / "paper.pdf").read_bytes()
    assert f"Page1of{len(read_pdf(pdf).pages)}" in extract_text(pdf)
