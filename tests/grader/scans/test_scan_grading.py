"""`grade` and `review` on scans of a printed exam."""

import io
import subprocess
import sys
import zipfile

import msgspec
import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from support.grading import Course, invoke_cli
from support.review import ReviewClient, format_item_url
from support.scans import EXAM, FIXTURES, ScannedCourse, create_photograph, create_reading

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.papers.layout import read_layout
from drillbook.grader.scans import files, intake, store
from drillbook.review.registry import list_queues
from drillbook.review.session import ReviewSession

UNSURE_20 = create_reading({"2": 0.6, "7": 0.4}, "0")


@pytest.fixture(scope="module")
def printed_course(tmp_path_factory):
    return ScannedCourse(tmp_path_factory.mktemp("printed"))


@pytest.fixture
def course(printed_course, tmp_path):
    return printed_course.copy_to(tmp_path / "course")


def grade(course, *arguments):
    return course.grade(*arguments, "--workers", "1")


def scan_paper(course, answers, student_id="s2"):
    return course.save_scan(f"{student_id}-scan.pdf", course.fill_pages(student_id, answers))


def list_pending_urls(course, queue_id):
    queues = {queue.id: queue for queue in list_queues(ReviewSession(course.output_directory))}
    return [f"/queue/{queue_id}/{key}" for key in sorted(queues[queue_id].pending_keys)]


def remove_codes(page, corner_count):
    page = page.copy()
    for x, y in [(0, 0), (1850, 0), (0, 2720), (1850, 2720)][:corner_count]:
        ImageDraw.Draw(page).rectangle((x, y, x + 250, y + 250), 255)
    return page


def test_batches_in_any_format_and_orientation_are_mixed_with_typed_files(course):
    cover, page = course.fill_pages("s2", {"1c": "yes"})
    other_cover, other_page = course.fill_pages("s3", {"1c": "no"})
    blank = Image.new("L", page.size, 255)
    scan = course.save_scan("exam.pdf", [other_cover, blank, cover.rotate(180)])
    content = scan.read_bytes()
    students = grade(course, scan, course.submit("007", {"1a": "20"}))
    assert students["007"]["1a"]["verdict"] == "correct"
    assert {part["verdict"] for part in students["s2"]["parts"]} == {"review"}
    assert ("missing", "s2", "2") in course.read_page_statuses()

    course.save_scan("more/a.tiff", [remove_codes(page, 1).rotate(90, expand=True), cover])
    create_photograph(other_page).save(course.directory / "more" / "b.jpg")
    students = grade(course, course.directory / "more")
    assert [students[name]["1c"]["verdict"] for name in ("s2", "s3")] == ["correct", "wrong"]
    assert students["s2"]["1a"]["verdict"] == "blank"
    statuses = [status for status, *_ in course.read_page_statuses()]
    assert sorted(statuses) == ["blank", "duplicate", *["identified"] * 4]
    assert scan.read_bytes() == content


def test_page_that_cannot_be_trusted_holds_its_parts(course):
    _, unaligned = course.fill_pages("s2", {"1c": "yes"})
    twice = [course.fill_pages("s3", {"1c": option})[1] for option in ("yes", "no")]
    _, covered = course.fill_pages("007", {})
    ImageDraw.Draw(covered).rectangle((300, 300, 2000, 2000), 255)
    students = grade(
        course, course.save_scan("a.pdf", [remove_codes(unaligned, 2), *twice, covered])
    )
    assert "could not be aligned" in students["s2"]["1a"]["note"]
    assert "readings differ" in students["s3"]["1c"]["note"]
    assert all("cannot be found" in students["007"][part]["note"] for part in ("1a", "1c"))


def test_working_beside_an_empty_box_and_two_bubbles_are_held(course):
    student = grade(course, scan_paper(course, {"1a": ("20", "beside"), "1c": "yes no"}))["s2"]
    assert "working" in student["1a"]["note"]
    assert [student[part]["verdict"] for part in ("1a", "1b", "1c")] == [
        "review",
        "blank",
        "review",
    ]


@pytest.mark.parametrize("has_answer_sheet", [False, True])
def test_answer_outside_its_field_is_held(course, tmp_path, has_answer_sheet):
    if has_answer_sheet:
        course = ScannedCourse(tmp_path, exam=f"{EXAM}answer_sheet: true\n")
    directory, pages = OutputDirectory(course.output_directory), course.fill_pages("s2", {})
    layout = read_layout(directory.get_layout_file("s2"))
    bubble = next(box for box in layout.boxes if box.option == "yes")
    with pypdfium2.PdfDocument(directory.get_handout_directory("s2") / "sheet.pdf") as document:
        text = document[bubble.page - 1].get_textpage()
        index, _ = text.search("yes").get_next()  # In the question, or else the bubble's label.
        left, bottom, _, _ = (length * 254 / 72 for length in text.get_charbox(index))
    page = pages[bubble.page - 1]
    circle = left - 8, page.height - bottom - 40, left + 65, page.height - bottom + 12
    ImageDraw.Draw(page).ellipse(circle, outline=120, width=3)
    create_photograph(page).save(path := course.directory / "photograph.jpg")
    student = grade(course, path)["s2"]
    assert [student[part]["verdict"] for part in ("1a", "1c")] == ["blank", "review"]


def test_blank_is_held_if_the_handout_is_no_longer_there_to_compare(course):
    scan = scan_paper(course, {"1c": "yes"})
    (course.output_directory / "handouts" / "s2" / "sheet.pdf").unlink()
    student = grade(course, scan)["s2"]
    assert [student[part]["verdict"] for part in ("1a", "1c")] == ["review", "correct"]


def test_fail_waits_for_its_source_and_review_shows_the_image(course):
    grade(course, scan_paper(course, {}))
    course.set_readings(a=[UNSURE_20], b=[create_reading("417")])
    student = grade(course)["s2"]
    assert (student["1a"]["typed"], student["1a"]["verdict"]) == ("20", "review")
    assert student["1b"]["verdict"] == "review"
    browser, url = ReviewClient(course), format_item_url("part-0-a", "s2")
    assert browser.get_page(url).select_one("[name=choice][checked]")["value"] == "read:20"
    assert browser.client.get(f"{url}/image").data.startswith(b"\xff\xd8")
    browser.read_form(url)(choice="read:20")
    student = grade(course)["s2"]
    assert [student[part]["verdict"] for part in ("1a", "1b")] == ["correct", "wrong"]


def test_corrected_key_applies_the_acceptance_rule_again(course):
    scan = scan_paper(course, {})
    grade(course, scan)
    scan.unlink()
    course.set_readings(a=[create_reading("30")], d=map(create_reading, ["20", "36"]))
    student = grade(course)["s2"]
    assert [student[part]["verdict"] for part in ("1a", "1d")] == ["review", "correct"]
    corrected = course.write("exam.yaml", EXAM.replace("formula: 2 * red}", "formula: 3 * red}"))
    assert grade(course, "--spec", corrected)["s2"]["1a"]["verdict"] == "correct"


def test_feedback_has_the_pages_unless_they_answer_an_outstanding_paper(course):
    grade(course, scan_paper(course, {}))
    course.set_readings(a=[create_reading("100")])
    grade(course)
    assert "data:image/jpeg" not in course.read_text("feedback/s2.html")
    grade(course, "--solutions", "show")
    page = course.read_text("feedback/s2.html")
    assert page.count("data:image/jpeg") == 2
    assert "0 / 1 · Squared it</a>" in page
    course.decide("s2", "2a", mark="1")
    grade(course)
    invoke_cli("export", "feedback", course.output_directory)
    last_page = pypdf.PdfReader(course.results / "outbox" / "s2.pdf").pages[-1]
    assert "0 / 1 · Squared it" in last_page.extract_text()
    assert [image.image.size for image in last_page.images] == [(1050, 1485)]


def test_audit_corrects_a_misreading_and_reports_the_rate(course):
    grade(course, scan_paper(course, {}))
    course.set_readings(a=[create_reading("20")], b=[create_reading("60")])
    grade(course)
    browser = ReviewClient(course)
    for url in list_pending_urls(course, "audit"):
        is_misread = "It says 60" in browser.get_page(url).text
        browser.read_form(url)(choice="confirmed", text="80" * is_misread)
    assert grade(course)["s2"]["1b"]["verdict"] == "wrong"
    assert "1 of 2 randomly chosen" in course.read_text("report.html")


def test_page_without_codes_is_placed_in_review(course):
    cover, page = course.fill_pages("s2", {"1c": "yes"})
    grade(course, course.save_scan("a.pdf", [cover, remove_codes(page, 4)]))
    assert course.read_page_statuses()[1:] == [("unreadable", "", ""), ("missing", "s2", "2")]
    browser, [url] = ReviewClient(course), list_pending_urls(course, "pages")
    assert "page 2 of s2" in browser.get_page(url).text
    browser.read_form(url)(choice="s2 2")
    assert grade(course)["s2"]["1c"]["verdict"] == "review"
    assert course.read_page_statuses()[1:] == [("identified", "s2", "2")]
    image_url = f"{format_item_url('part-0-c', 's2')}/image"
    assert browser.client.get(image_url).status_code == 200


def test_extra_sheet_holds_the_blanks_and_is_shown_with_them(course):
    cover, page = course.fill_pages("s2", {})
    grade(course, course.save_scan("a.pdf", [page, remove_codes(cover, 4)]))
    browser, [url] = ReviewClient(course), list_pending_urls(course, "pages")
    browser.read_form(url)(text="s2")
    assert "extra sheet" in grade(course)["s2"]["1a"]["note"]
    response = browser.client.get(f"{format_item_url('part-0-a', 's2')}/image")
    assert Image.open(io.BytesIO(response.data)).height > page.height / 2


def test_ids_on_unnamed_copies_are_checked_against_the_roster(printed_course, tmp_path):
    course = ScannedCourse(tmp_path, "--copies", "2")
    roster = course.write("class.csv", "id,name\ns41,Ada\ns52,Bo\n")
    pages = [*course.fill_pages("copy-001", {}, "41"), *course.fill_pages("copy-002", {}, "53")]
    grey = np.asarray(pages[0])  # Curled paper: the middle of the cover is 1.5 mm lower.
    shifts = 15 * np.sin(np.linspace(0, np.pi, grey.shape[1]))
    columns = map(np.roll, grey.T, shifts.astype(int), strict=True)
    pages[0] = Image.fromarray(np.column_stack(list(columns)))
    pages.append(printed_course.fill_pages("s2", {})[1])
    grade(course, course.save_scan("a.pdf", pages), "--roster", roster)
    assert course.read_page_statuses()[-1][0] == "another exam"
    assert "s41" in course.read_text("grades.csv")
    assert "53, which is not on the roster" in course.read_text("review.csv")
    [url] = list_pending_urls(course, "files")
    ReviewClient(course).read_form(url)(text="s52")
    grade(course)
    assert "s52" in course.read_text("grades.csv")


def test_photocopied_versions_are_grouped_by_scan_order(tmp_path):
    course = ScannedCourse(tmp_path, "--format", "pdf", exam=f"{EXAM}versions: 2\n")
    pages = [
        *course.fill_pages("version-A", {"1c": "yes"}, "2"),
        *course.fill_pages("version-A", {"1c": "no"}, "3"),
    ]
    impostor_pages = course.fill_pages("version-A", {"1c": "no"}, "2")
    course.build_papers("--roster", course.roster)
    students = grade(course, course.save_scan("a.pdf", pages[::-1]))
    assert [students[name]["1c"]["verdict"] for name in ("s2", "s3")] == ["correct", "wrong"]

    assert grade(course, course.save_scan("b.pdf", impostor_pages))["s2"]["status"] == "missing"
    assert course.read_text("review.csv").count("Several copies give the id s2") == 2
    [url, _] = list_pending_urls(course, "files")
    ReviewClient(course).read_form(url)(text="s2")
    assert grade(course)["s2"]["status"] == "graded"


def test_unusable_files_get_a_remedy_and_the_rest_is_graded(course, monkeypatch):
    scan = scan_paper(course, {"1c": "yes"})
    writer = pypdf.PdfWriter(clone_from=scan)
    writer.encrypt("secret")
    writer.write(course.write("bad/locked.pdf", b""))
    course.write("bad/cut.pdf", scan.read_bytes()[:300])
    course.write("bad/photo.jpg", b"\0\0\0\x18ftypheic")
    Image.new("1", (9000, 9000)).save(course.directory / "bad" / "huge.png")
    course.save_scan("bad/long.tiff", [Image.new("L", (8, 8))] * 3)
    monkeypatch.setattr(files, "MAX_PAGE_COUNT", 2)
    assert grade(course, course.directory / "bad", scan)["s2"]["1c"]["verdict"] == "correct"
    notes = course.read_text("submissions.csv")
    for text in ("encrypted", "damaged", "Export it as JPEG", "over 2 pages", "81,000,000 pixels"):
        assert text in notes


def test_scans_are_read_from_a_zip_but_copies_of_the_printed_papers_are_not(course):
    page = course.save_scan("page.png", course.fill_pages("s2", {"1c": "yes"})[1:])
    with zipfile.ZipFile(path := course.directory / "scans.zip", "w") as archive:
        archive.write(page, "monday/page.png")
        archive.write(course.output_directory / "handouts" / "s3" / "sheet.pdf", "s3.pdf")
        archive.writestr("photo.heic", b"\0\0\0\x18ftypheic")
    copy = course.write("copy.pdf", (course.output_directory / "print.pdf").read_bytes())
    assert grade(course, path, copy)["s2"]["1c"]["verdict"] == "correct"
    assert course.read_page_statuses() == [("identified", "s2", "2")]
    assert "scans.zip/monday/page.png" in course.read_text("pages.csv")
    notes = course.read_text("submissions.csv")
    assert notes.count("as it was printed") == 2 and "Export it as JPEG" in notes


def test_interrupted_run_resumes(course, monkeypatch):
    scan, read_page_image, numbers = scan_paper(course, {}), intake.read_page_image, []

    def read_until_interrupt(image, page, *arguments):
        numbers.append(page.source_page)
        if len(numbers) == 2:
            raise KeyboardInterrupt
        return read_page_image(image, page, *arguments)

    monkeypatch.setattr(intake, "read_page_image", read_until_interrupt)
    invoke_cli("grade", course.output_directory, scan, "--workers", "1", status=1)
    assert grade(course, scan)["s2"]["1a"]["verdict"] == "blank"
    assert numbers == [1, 2, 2]


def test_stored_version_1_opens_whole():
    directory = OutputDirectory(FIXTURES.parents[2] / "fixtures" / "scans-v1")
    [path] = directory.list_scan_reading_files()
    page = store.read_page(path)
    assert msgspec.json.encode(page) == path.read_bytes().strip()
    assert page.fields["1a"].boxes[0].compute_probability("20") == pytest.approx(0.6, abs=0.02)
    assert (page.page_number, page.working_ink, page.id_grid.is_visible) == (2, {"1a": 12.5}, False)
    assert [student.id for student in store.read_scan_roster(directory)] == ["s41"]


def test_grading_typed_files_imports_no_scan_library(tmp_path):
    course = Course(tmp_path)
    paths = list(map(str, [course.output_directory, course.submit("s2", {"1a": "1"})]))
    script = (
        "import sys; from drillbook.grader.results import grade; grade(sys.argv[1], sys.argv[2:]);"
        "print({'numpy', 'PIL', 'pypdfium2', 'drillbook.grader.scans'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, *paths], text=True) == "set()\n"
