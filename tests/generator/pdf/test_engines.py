"""Engine selection, and the restrictions on user templates."""

from io import BytesIO

import pytest
from pypdf import PdfReader
from support.papers import make_paper, write_template

from drillbook.common.errors import BuildError
from drillbook.generator.pdf import batch, latex_engine
from drillbook.generator.pdf.build import choose_engine, make_pdfs

needs_latex = pytest.mark.needs("xelatex")


def override_statement(directory, engine, text):
    name = {"latex": "latex/sheet.tex", "typst": "typst/sheet.typ"}[engine]
    block = f'<% extends "{name}" %><% block statement %>\n{text}\n<% endblock %>'
    return write_template(directory / "templates", name, block)


def test_engine_choice_without_tex(monkeypatch, tmp_path):
    monkeypatch.setattr(latex_engine, "find_missing_dependency", lambda: "xelatex")
    assert choose_engine() == "typst"
    with pytest.raises(BuildError, match="xelatex is not installed"):
        choose_engine("latex")
    with pytest.raises(BuildError, match="Your LaTeX templates need TeX"):
        choose_engine(None, override_statement(tmp_path, "latex", "mine"))


@needs_latex
def test_engine_choice_with_tex(tmp_path):
    assert choose_engine() == "latex"
    assert choose_engine("typst") == "typst"
    assert choose_engine(None, override_statement(tmp_path, "typst", "mine")) == "typst"


@pytest.mark.parametrize("engine", ["typst", pytest.param("latex", marks=needs_latex)])
def test_an_override_is_printed(tmp_path, engine):
    (pdf,) = make_pdfs(
        [make_paper()], engine, override_statement(tmp_path, engine, "Overridden")
    ).pdfs
    assert "Overridden" in PdfReader(BytesIO(pdf)).pages[0].extract_text()


@pytest.mark.parametrize(
    ("engine", "text"),
    [("typst", "#nonsense()"), pytest.param("latex", r"\nonsense", marks=needs_latex)],
)
def test_a_failure_names_the_question_and_the_line(tmp_path, engine, text):
    with pytest.raises(BuildError) as error_info:
        make_pdfs([make_paper()], engine, override_statement(tmp_path, engine, text))
    message = str(error_info.value)
    assert message.startswith("Question 1 (Naive Bayes) of the sheet K00123-2M for student 00123")
    assert message.endswith(f"reads: {text}")
    assert len(message) < 300


@pytest.mark.parametrize(
    ("engine", "text"),
    [
        ("typst", '#read("OUT/secret.tex")'),
        ("typst", '#read("../secret.tex")'),
        pytest.param("latex", r"\input{OUT/secret.tex}", marks=needs_latex),
        pytest.param("latex", r"\input{../secret.tex}", marks=needs_latex),
    ],
)
def test_files_outside_the_run_directory_cannot_be_read(tmp_path, monkeypatch, engine, text):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "secret.tex").write_text("secret")
    templates = override_statement(tmp_path, engine, text.replace("OUT", str(tmp_path)))
    with pytest.raises(BuildError, match=r"secret\.tex"):
        make_pdfs([make_paper()], engine, templates)


@needs_latex
@pytest.mark.parametrize(
    "text", [r"\includegraphics{OUT/secret.pdf}", r"\special{pdf:fstream @s (OUT/secret.pdf)}"]
)
def test_latex_embeds_no_file_but_the_logo(tmp_path, text):
    (tmp_path / "secret.pdf").write_bytes(make_pdfs([make_paper()], "typst").pdfs[0])
    templates = override_statement(tmp_path, "latex", text.replace("OUT", str(tmp_path)))
    with pytest.raises(BuildError, match=r"secret\.pdf|other than the logo"):
        make_pdfs([make_paper()], "latex", templates)


@needs_latex
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\input{OUT/secret.tex}", "cannot read"),
        (r"\input{../secret.tex}", "cannot read"),
        (r"\openin5=OUT/secret.tex \read5 to\leaked \errmessage{\leaked}", "cannot read"),
        (r"\errmessage{\filedump length 9 {OUT/secret.tex}}", "cannot read"),
        (r"\input{OUT/secret.tex}\immediate\openout5=\jobname.fls ", "cannot write"),
    ],
)
def test_latex_reads_are_refused_when_openin_any_is_ignored(tmp_path, monkeypatch, text, expected):
    monkeypatch.setitem(latex_engine.TEX_ENVIRONMENT, "openin_any", "a")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "secret.tex").write_text("CONFIDENTIAL")
    templates = override_statement(tmp_path, "latex", text.replace("OUT", str(tmp_path)))
    with pytest.raises(BuildError, match=expected) as error_info:
        make_pdfs([make_paper()], "latex", templates)
    assert "CONFIDENTIAL" not in str(error_info.value)
    assert {path.name for path in tmp_path.iterdir()} == {"secret.tex", "templates"}


@needs_latex
def test_latex_runs_no_program(tmp_path):
    text = rf"\immediate\write18{{touch {tmp_path}/ran}} Shell escape is \the\shellescape."
    (pdf,) = make_pdfs([make_paper()], "latex", override_statement(tmp_path, "latex", text)).pdfs
    assert "Shell escape is 0" in PdfReader(BytesIO(pdf)).pages[0].extract_text()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("engine", "text"),
    [
        ("typst", "#for a in range(99999) { for b in range(99999) { } }"),
        pytest.param("latex", r"\def\again{\again}\again", marks=needs_latex),
    ],
)
def test_an_infinite_loop_in_a_template_times_out(tmp_path, monkeypatch, engine, text):
    monkeypatch.setattr(batch.SourceBatch, "timeout_seconds", 0.7)
    with pytest.raises(BuildError, match=r"stopped after 0\.7 seconds"):
        make_pdfs([make_paper()], engine, override_statement(tmp_path, engine, text))
