import json
import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from zipfile import ZipFile

import pytest
from jsonschema import validate
from msgspec import UNSET
from msgspec.structs import astuple
from support.lms import SHEET, fill_answer_form, generate_sheets, invoke_drillbook, solve_sheet
from support.specs import ROOT

from drillbook.common.errors import InputError
from drillbook.grader.lms import autograder
from drillbook.grader.lms.bundle import read_settings

ROSTER = """\
First Name,Last Name,SID,Email,Role
Zoë,Müller,00101,zoe@uni.example,Student
Pat,Sample,00102,pat@uni.example,Student
Tess,Tutor,,tess@uni.example,TA
"""
NETWORK_ERROR = re.compile(r"NewConnectionError|NameResolutionError|error sending request")
ZOE = {"email": "Zoe@uni.example", "id": 7001, "name": "Zoë Müller"}
VISIBILITY = {"enum": ["hidden", "after_due_date", "after_published", "visible"]}
RESULTS_SCHEMA = {
    "required": ["score", "tests"],
    "additionalProperties": False,
    "properties": {
        "score": {"type": "number"},
        "visibility": VISIBILITY,
        "stdout_visibility": VISIBILITY,
        "tests": {
            "minItems": 1,
            "items": {
                "required": ["name", "output", "visibility"],
                "additionalProperties": False,
                "properties": {
                    **{name: {"type": "string"} for name in ("name", "number", "output")},
                    **{name: {"type": "number"} for name in ("score", "max_score")},
                    "status": {"enum": ["passed", "failed"]},
                    "tags": {"items": {"type": "string"}},
                    "visibility": VISIBILITY,
                },
            },
        },
    },
}


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    return generate_sheets(tmp_path_factory.mktemp("class"), ROSTER)


def unpack_autograder(output_directory, root, *options):
    """Export the autograder and extract it under `root` as Gradescope does, keeping file modes."""
    result = invoke_drillbook(
        "export", "gradescope", output_directory, "-o", root / "autograder.zip", *options
    )
    with ZipFile(root / "autograder.zip") as archive:
        for entry in archive.infolist():
            Path(archive.extract(entry, root / "source")).chmod(entry.external_attr >> 16 & 0o777)
    shutil.copy(root / "source" / "run_autograder", root)
    return result


@pytest.fixture(scope="module")
def root(output_directory, tmp_path_factory):
    unpack_autograder(output_directory, root := tmp_path_factory.mktemp("autograder"))
    return root


def submit_files(root, files, users=(ZOE,), *, by_script=False):
    for name in ("submission", "results"):
        shutil.rmtree(root / name, ignore_errors=True)
        (root / name).mkdir()
    for name, content in files.items():
        data = content if isinstance(content, bytes) else content.encode()
        (root / "submission" / name).write_bytes(data)
    (root / "submission_metadata.json").write_text(json.dumps({"id": 1, "users": list(users)}))
    if by_script:
        subprocess.run([root / "run_autograder"], cwd=root, check=True)
    else:
        autograder.run_autograder(root)
    results = json.loads((root / "results" / "results.json").read_text())
    validate(results, RESULTS_SCHEMA)
    return results


def list_visible_tests(results):
    return [test for test in results["tests"] if test["visibility"] == "visible"]


def find_image_python():
    """Return Python 3.10, as in Gradescope's image, or this interpreter if there is none."""
    path = shutil.which("python3.10")
    if path and not subprocess.run([path, "-m", "pip", "-V"], capture_output=True).returncode:
        return path
    return sys.executable


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_setup_downloads_python_and_pinned_dependencies(output_directory, tmp_path):
    unpack_autograder(output_directory, tmp_path)
    (bin_directory := tmp_path / "bin").mkdir()
    for name, body in {"python3": f'exec "{find_image_python()}" "$@"', "apt-get": "false"}.items():
        (bin_directory / name).write_text(f"#!/bin/sh\n{body}\n")
        (bin_directory / name).chmod(0o755)
    search_path = f"{bin_directory}:{os.environ['PATH']}"
    environment = os.environ | {"PATH": search_path, "PIP_RETRIES": "1"}
    command = ["bash", tmp_path / "source" / "setup.sh"]
    setup = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    if setup.returncode and NETWORK_ERROR.search(setup.stderr) and not os.environ.get("CI"):
        pytest.skip("setup.sh needs the network")
    assert setup.returncode == 0, setup.stderr

    python_version = (ROOT / ".python-version").read_text().strip()
    python = tmp_path / "source" / "python" / "bin" / f"python{python_version}"
    assert python.resolve(strict=True).is_relative_to(tmp_path)
    installed = subprocess.check_output([python, "-I", "-m", "pip", "freeze"], text=True)
    versions = dict(line.split("==") for line in installed.splitlines() if "==" in line)
    assert {"sympy", "mpmath"} <= versions.keys()
    assert versions == {name: metadata.version(name) for name in versions}
    results = submit_files(
        tmp_path, {"answers.txt": fill_answer_form(output_directory, "00101")}, by_script=True
    )
    assert results["score"] == 5


def test_constraints_pin_transitive_dependencies_and_no_extras(root):
    constraints = (root / "source" / "constraints.txt").read_text().lower().split()
    assert {f"{name}=={metadata.version(name)}" for name in ("flask", "mpmath")} <= {*constraints}
    assert not any(line.startswith("pytest") for line in constraints)


def test_a_correct_submission_gets_full_marks(output_directory, root):
    results = submit_files(root, {"answers.txt": fill_answer_form(output_directory, "00101")})
    assert results["score"] == 5
    assert [(test["score"], test["max_score"]) for test in results["tests"][1:]] == [
        (1, 1), (1, 1), (1, 1), (2, 2),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("files", "users", "message"),
    [
        ({"answers.txt": b"\x00\xff\x00\x01" * 9}, [ZOE], "answers.txt: "),
        ({}, [ZOE], "No answers were found"),
        ({"answers.txt": "student: 00101\n1a: 1/2"}, [{"email": "x@uni.example"}], "x@uni.example"),
    ],
    ids=["malformed", "missing", "unknown student"],
)
def test_an_unmarkable_submission_gets_a_visible_reason(root, files, users, message):
    results = submit_files(root, files, users)
    (test,) = list_visible_tests(results)
    assert (results["score"], test["status"]) == (0, "failed")
    assert message in test["output"]
    assert str(root) not in test["output"]


@pytest.mark.parametrize("users", [[], [ZOE, {"email": "pat@uni.example"}]], ids=["none", "group"])
def test_only_one_student_is_marked(output_directory, root, users):
    results = submit_files(
        root, {"answers.txt": fill_answer_form(output_directory, "00101")}, users
    )
    assert [test["name"] for test in list_visible_tests(results)] == ["Not marked"]
    assert results["score"] == 0


def test_an_instructors_upload_is_marked_in_hidden_tests_only(output_directory, root):
    files = {"answers.txt": fill_answer_form(output_directory, "00102", {"1d": "998/999"})}
    results = submit_files(root, files, [{"email": "instructor@uni.example"}])
    public_test, summary, *tests = results["tests"]
    assert (results["score"], public_test["name"]) == (0, "Not marked")
    assert summary["output"] == "On the sheet of 00102, this upload scores 3."
    assert tests[-1]["name"].endswith("(0/2)")
    assert all(test["visibility"] == "hidden" and "score" not in test for test in [summary, *tests])


def test_resubmitting_does_not_reveal_correctness(output_directory, root):
    expected = solve_sheet(output_directory, "00101")["1b"]
    outcomes = [submit_files(root, {"a.txt": f"1b: {text}"}) for text in (expected, "998/999")]
    assert [results["score"] for results in outcomes] == [1, 0]
    (first,), (second,) = map(list_visible_tests, outcomes)
    assert "score" not in first
    assert [first[field] for field in ("name", "status")] == [second["name"], second["status"]]
    differing = set(first["output"].splitlines()) ^ set(second["output"].splitlines())
    assert {line.split()[1] for line in differing} == {expected, "998/999"}
    assert {results["visibility"] for results in outcomes} == {"after_due_date"}


def test_feedback_names_the_mistake_and_gives_the_solution(output_directory, root):
    expected = solve_sheet(output_directory, "00101")
    swapped = fill_answer_form(
        output_directory, "00101", {"1b": expected["1c"], "1c": expected["1b"]}
    )
    results = submit_files(root, {"answers.txt": swapped})
    assert results["score"] == 4  # The swap is charged in 1b alone.
    assert "Precision and recall swapped" in results["tests"][2]["output"]
    assert expected["1b"] in results["tests"][2]["output"].partition("Solution")[2]


def test_follow_through_with_no_evidence_earns_nothing_and_says_why(output_directory, root):
    results = submit_files(root, {"a.txt": "1b: 0.2\n1c: 0.05\n1d: 0.08"})
    assert results["score"] == 0
    output = " ".join(results["tests"][4]["output"].split())
    assert "follows correctly" in output and "no automatic credit" in output
    (receipt,) = list_visible_tests(results)
    assert receipt["status"] == "passed" and "follow" not in receipt["output"].lower()


def test_marks_at_once_still_withhold_the_solution(output_directory, tmp_path, capsys):
    unpack_autograder(output_directory, tmp_path, "--marks", "at-once")
    expected = solve_sheet(output_directory, "00101")
    results = submit_files(tmp_path, {"answers.txt": f"1b: {expected['1c']}"})
    visible_json = json.dumps(list_visible_tests(results))
    assert "Precision and recall swapped" in visible_json
    assert not any(expected[part] in visible_json for part in ("1a", "1b", "1d"))
    # Gradescope shows the total only if every test is visible.
    assert list_visible_tests(results) == results["tests"]
    assert results["stdout_visibility"] == "after_due_date"
    assert expected["1b"] in capsys.readouterr().out


@pytest.mark.parametrize("options", [(), ("--marks", "at-once")])
def test_answers_shared_with_another_student_wait_for_publication(tmp_path, options):
    sheet = "problems: [{use: evaluation/confusion-matrix, set: {tp: 24, fp: 6, fn: 30}}]"
    unpack_autograder(generate_sheets(tmp_path, ROSTER, sheet), tmp_path, *options)
    results = submit_files(tmp_path, {"answers.txt": "1a: 0.1\n1b: 0.1"})
    released = [test for test in results["tests"] if test["visibility"] != "after_published"]
    assert not any(value in json.dumps(released) for value in ("4/5", "4/9", "4/7"))
    if options:
        assert results["stdout_visibility"] == "after_published"
    else:  # Only the accuracy depends on tn, which is drawn.
        assert [test["number"] for test in released] == ["0", "1.1"]
        assert "Solution of 1a" in released[1]["output"]
        assert "4/9" in results["tests"][-1]["output"]


def test_the_account_and_not_the_file_identifies_the_student(output_directory, root):
    borrowed = {"00102.txt": fill_answer_form(output_directory, "00102")}
    results = submit_files(root, borrowed, [ZOE | {"sid": "00102"}])
    (receipt,) = list_visible_tests(results)
    assert "Read as the work of 00101." in receipt["output"]
    assert "but yours is" in receipt["output"]
    assert (receipt["status"], results["tests"][1]["score"]) == ("failed", 0)
    assert submit_files(root, borrowed, [{"email": "p@home.example", "sid": "00102"}])["score"] == 5


def test_unreadable_and_conflicting_answers_are_reported_at_once(output_directory, root):
    expected = solve_sheet(output_directory, "00101")
    files = {
        "a.txt": f"1a: {expected['1a']}\n1b: 0.5 or 0.6\n1c: {expected['1c']}",
        "b.txt": "1c: 0.1",
    }
    results = submit_files(root, files)
    assert results["score"] == 1
    assert list_visible_tests(results)[0]["output"].count("cannot be read") == 2


def test_a_second_roster_supplies_addresses(tmp_path):
    essay = SHEET.replace("]\n", ", {ask: Say why., marks: 3}]\n")
    output_directory = generate_sheets(tmp_path, "id,name\n00101,Zoë Müller\n", essay)
    assert "No email address" in unpack_autograder(output_directory, tmp_path).stderr
    (tmp_path / "gradescope.csv").write_text(ROSTER, encoding="utf-8")
    result = unpack_autograder(output_directory, tmp_path, "--roster", tmp_path / "gradescope.csv")
    assert not result.stderr
    assert "Points to 5." in result.output
    assert "other 3 points" in result.output
    results = submit_files(tmp_path, {"answers.txt": fill_answer_form(output_directory, "00101")})
    assert (results["score"], results["tests"][0]["status"]) == (5, "passed")


def test_the_build_stops_if_right_answers_fail(root, monkeypatch):
    monkeypatch.setattr(autograder, "generate_answers", lambda variant: {"a": "999"})
    with pytest.raises(SystemExit, match="1a"):
        autograder.check_installation(root / "source")


def test_version_1_settings_open_whole(tmp_path):
    fixture_directory = ROOT / "tests" / "fixtures" / "autograder-v1"
    settings = read_settings(fixture_directory)
    assert settings.marks_visibility == "after_published"
    assert settings.ids_by_email == {"zoe@uni.example": "00101"}
    assert set(settings.ids_by_number.values()) == {"00101"}
    corrections = settings.corrections
    assert (corrections.tolerance, corrections.dropped) == ("1%", ((0, "b"),))
    assert corrections.specs.keys() == corrections.rules.keys() == {0}
    assert list(map(astuple, corrections.rules[0])) == [
        (5, "3%", True, marks, 0.25, True, True, UNSET, UNSET) for marks in (4, 6)
    ]

    text = (fixture_directory / "autograder.json").read_text("utf-8")
    (tmp_path / "autograder.json").write_text(text.replace('"emails"', '"mail"'), "utf-8")
    with pytest.raises(InputError, match=r"(?s)autograder\.json.*`emails`"):
        read_settings(tmp_path)
