"""The manual's examples run, its links resolve, and its generated pages are current."""

import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pypdfium2
import pytest
from support.specs import ROOT, run_command, write_text_file

DOCS = ROOT / "docs"
BLOCK = re.compile(r"^```(yaml|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def enter_temporary_directory(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", ["authoring.md", "exams.md", "solving.md"])
def test_documented_commands_succeed(page):
    """A YAML block is saved under the name in its first line, and each command is run."""
    command_count = 0
    for language, text in BLOCK.findall((DOCS / page).read_text("utf-8")):
        if language == "yaml":
            write_text_file(Path(text.split()[1]), text)
            continue
        for line in text.splitlines():
            run_command(*shlex.split(line.partition(" > ")[0])[1:])
            command_count += 1
    assert command_count > 3


def test_walkthrough_prints_papers_that_it_can_grade():
    """The unfilled papers stand in for the scans. `review` and the export need a person first."""
    (_, exam), *commands = BLOCK.findall((DOCS / "walkthrough.md").read_text("utf-8"))
    write_text_file(Path("test.yaml"), exam)
    write_text_file(Path("examples/final/class.csv"), "id,name\ns1,Ada\n")
    print_arguments, grade_arguments, *_ = (shlex.split(text)[1:] for _, text in commands)
    run_command(*print_arguments, "--engine", "typst")
    with pypdfium2.PdfDocument("test/print.pdf") as document:
        first, *others = (page.render(2, grayscale=True).to_pil() for page in document)
        first.save("scans.pdf", save_all=True, append_images=others, resolution=144)
    run_command(*grade_arguments)
    pages = Path("test/results/pages.csv").read_text("utf-8")
    assert "identified" in pages and "missing" not in pages


@pytest.mark.parametrize("page", ["answers.md", "python.md"])
def test_python_examples(page):
    failure_count, example_count = doctest.testfile(
        str(DOCS / page), module_relative=False, encoding="utf-8"
    )
    assert example_count and not failure_count


def test_generated_pages_are_current():
    for name, text in runpy.run_path(str(DOCS / "generate.py"))["build_pages"]().items():
        assert (DOCS / name).read_text("utf-8") == text, "Run: python docs/generate.py"


def test_links_resolve():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        prose = re.sub(r"(?<!`)`[^`\n]+`(?!`)", "", BLOCK.sub("", page.read_text("utf-8")))
        for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", prose):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                titles = re.findall("^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles]
