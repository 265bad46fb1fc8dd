"""Zip archives that are written atomically and contain no timestamps."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from drillbook.common.files import open_atomic

UNIX_CREATE_SYSTEM = 3


@contextmanager
def create_zip(path: Path) -> Iterator[ZipFile]:
    """Yield a new archive that replaces `path`, with mode 0600, only if the block succeeds."""
    with open_atomic(path, owner_only=True) as stream, ZipFile(stream, "w") as archive:
        yield archive


def make_zip_entry(name: str, *, executable: bool = False) -> ZipInfo:
    """Return the header of a compressed regular file `name`, with a fixed date and Unix mode."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_DEFLATED
    entry.create_system = UNIX_CREATE_SYSTEM  # Otherwise a zip made on Windows loses the mode.
    entry.external_attr = (stat.S_IFREG | (0o755 if executable else 0o644)) << 16
    return entry
