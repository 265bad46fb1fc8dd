"""Checking the files that XeLaTeX read: TeX Live 2026 and MiKTeX ignore `openin_any`."""

import os
import re
import subprocess
from functools import cache
from itertools import dropwhile
from pathlib import Path

# A template could rewrite the recorder file with \openout. This makes Kpathsea list each fopen
# on stderr, which a template cannot rewrite.
TRACE_ENVIRONMENT = {"KPATHSEA_DEBUG": "4"}
_RECORDER_WRITE = re.compile(r"^kdebug:fopen\(.*\.fls\W*, w", re.MULTILINE | re.IGNORECASE)


def find_read_violation(source_path: Path, stderr: str) -> str | None:
    """Describe the first forbidden read of a `-recorder` run on `source_path`, or return None.

    Allowed are the source's directory and TeX's search paths. `stderr` is that of the run, made
    with TRACE_ENVIRONMENT. The description contains nothing from the files that were read.
    """
    recorder_path, run_directory = source_path.with_suffix(".fls"), source_path.parent
    if len(_RECORDER_WRITE.findall(stderr)) > 1:
        return f"a template cannot write to {recorder_path.name}"
    lines = os.fsdecode(recorder_path.read_bytes()).splitlines() if recorder_path.exists() else []
    names = (line.removeprefix("INPUT ") for line in lines if line.startswith("INPUT "))
    # The inputs before the source are the engine's own configuration and format.
    inputs = dict.fromkeys(dropwhile(lambda name: Path(name).name != source_path.name, names))
    if not inputs:
        return f"xelatex did not list the files that it read in {recorder_path.name}"
    allowed_directories = (run_directory, run_directory.resolve(), *_get_search_directories())
    for name in inputs:
        # Symbolic links in an allowed directory are trusted, unless `..` follows one.
        path = run_directory / name
        path = path.resolve() if ".." in path.parts else path
        if not any(map(path.is_relative_to, allowed_directories)):
            return f"a template cannot read {name}, which is outside the TeX installation"
    return None


@cache
def _get_search_directories() -> tuple[Path, ...]:
    """Return the absolute roots of TeX's search paths for macro files and font metrics."""
    directories = []
    for file_type in ("tex", "tfm"):
        command = ["kpsewhich", "-progname=xelatex", f"-show-path={file_type}"]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        # "!!" restricts an entry to TeX's file index, and "//" includes its subdirectories.
        directories += [
            Path(entry.removeprefix("!!").partition("//")[0])
            for entry in output.strip().split(os.pathsep)
        ]
    roots = [directory for directory in directories if directory.is_absolute()]
    return tuple(dict.fromkeys([*roots, *map(Path.resolve, roots)]))
