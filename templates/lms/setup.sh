#!/usr/bin/env bash
# Installs Drillbook, and the Python that it requires, in a directory of their own.
# Gradescope's harness needs the image's python3 (3.10 on Ubuntu 22.04) unchanged.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
for source in "$here" "$here/source" /autograder/source; do
    [ -f "$source/autograder.json" ] && break
done
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT

if ! python3 -m pip --version; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
fi

# py-rattler is the conda project's installer library. It fetches Python from conda-forge.
python3 -m pip install --no-cache-dir --target "$temporary_directory" py-rattler==0.30.2
PYTHONPATH="$temporary_directory" python3 - "$source" "$temporary_directory/cache" <<'PYTHON'
import asyncio
import re
import sys
from importlib.metadata import distributions
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_python(source_directory, cache_directory):
    """Install the lowest Python minor version that the wheel's Requires-Python allows."""
    (wheel_path,) = source_directory.glob("drillbook-*.whl")
    (package,) = distributions(path=[str(wheel_path)])
    major, minor = re.search(r">=\s*(\d+)\.(\d+)", package.metadata["Requires-Python"]).groups()
    # The build string excludes the free-threaded interpreter.
    specs = [f"python {major}.{minor}.* *_cp{major}{minor}", "pip"]
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    prefix = source_directory / "python"
    await install(records, prefix, cache_dir=cache_directory, show_progress=False)


asyncio.run(install_python(*map(Path, sys.argv[1:])))
PYTHON

python="$source/python/bin/python"
"$python" -I -m pip install --no-cache-dir --constraint "$source/constraints.txt" \
    "$source"/drillbook-*.whl
"$python" -I -m drillbook.grader.lms.autograder check "$source"
