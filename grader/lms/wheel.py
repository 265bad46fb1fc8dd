"""Building a wheel from this installation, editable or not, with no build tool or network."""

import hashlib
import io
import re
import tomllib
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib import import_module, metadata
from pathlib import Path
from zipfile import ZipFile

from drillbook.common.archives import make_zip_entry
from drillbook.common.errors import BuildError

DISTRIBUTION_NAME = "drillbook"
# An editable installation keeps each of these in a separate directory.
PACKAGE_SUFFIXES = ("", ".common", ".generator", ".grader", ".problem_bank", ".templates")
WHEEL_METADATA = (
    f"Wheel-Version: 1.0\nGenerator: {DISTRIBUTION_NAME}\n"
    "Root-Is-Purelib: true\nTag: py3-none-any\n"
)


def build_wheel() -> tuple[str, bytes]:
    """Return the wheel's file name and content."""
    try:
        installed = metadata.distribution(DISTRIBUTION_NAME)
    except metadata.PackageNotFoundError:
        raise BuildError("Drillbook is not installed.", remedy="Install it with pip.") from None
    stem = f"{DISTRIBUTION_NAME}-{installed.version}"
    headers = [
        "Metadata-Version: 2.1",
        f"Name: {DISTRIBUTION_NAME}",
        f"Version: {installed.version}",
        f"Requires-Python: {installed.metadata['Requires-Python']}",
        *(f"Requires-Dist: {requirement}" for requirement in _read_requirements(installed)),
    ]
    files = dict(_iter_package_files())
    files[f"{stem}.dist-info/METADATA"] = "".join(f"{header}\n" for header in headers).encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL_METADATA.encode()
    record = f"{stem}.dist-info/RECORD"
    record_rows = "".join(
        f'"{name}",sha256={_compute_record_hash(data)},{len(data)}\n'
        for name, data in files.items()
    )
    files[record] = f"{record_rows}{record},,\n".encode()
    with ZipFile(buffer := io.BytesIO(), "w") as wheel:
        for name, data in files.items():
            wheel.writestr(make_zip_entry(name), data)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def get_dependency_versions() -> dict[str, str]:
    """Return the installed version of each direct and transitive dependency, by name."""
    versions: dict[str, str] = {}
    requirements = _read_requirements(metadata.distribution(DISTRIBUTION_NAME))
    while requirements:
        name = re.split(r"[^\w.-]", requirements.pop(), maxsplit=1)[0]
        # A dependency for another platform is not installed.
        dependency = next(iter(metadata.distributions(name=name)), None)
        if dependency and dependency.name not in versions:
            versions[dependency.name] = dependency.version
            requirements += _get_required_dependencies(dependency)
    return dict(sorted(versions.items()))


def _get_required_dependencies(distribution: metadata.Distribution) -> list[str]:
    return [
        requirement for requirement in distribution.requires or () if "extra ==" not in requirement
    ]


def _read_requirements(installed: metadata.Distribution) -> list[str]:
    """Return the requirements, from pyproject.toml if editable: its metadata may be stale."""
    checkout = Path(import_module(DISTRIBUTION_NAME).__path__[0]).with_name("pyproject.toml")
    project = tomllib.loads(checkout.read_text("utf-8")).get("project") if checkout.exists() else {}
    if project and project.get("name") == DISTRIBUTION_NAME:
        return list(project["dependencies"])
    return _get_required_dependencies(installed)


def _iter_package_files() -> Iterator[tuple[str, bytes]]:
    for package in (DISTRIBUTION_NAME + suffix for suffix in PACKAGE_SUFFIXES):
        directory = Path(import_module(package).__path__[0])
        for path in sorted(directory.rglob("*")):
            components = path.relative_to(directory).parts
            if path.is_file() and not any(
                name.startswith((".", "__pycache__")) for name in components
            ):
                yield "/".join((*package.split("."), *components)), path.read_bytes()


def _compute_record_hash(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
