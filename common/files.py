"""File operations that a crash or a concurrent run cannot leave half done."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

lazy from filelock import FileLock, Timeout

from drillbook.common.errors import InputError, SourceLocation


@contextmanager
def open_atomic(
    path: Path, *, durable: bool = False, owner_only: bool = False
) -> Iterator[BinaryIO]:
    """Yield a binary stream whose content replaces `path` only if the block succeeds.

    `durable` also survives a power failure, at the cost of an fsync: use it for data that cannot be
    regenerated, such as a key. `owner_only` creates the file with mode 0600.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.part")
    try:
        temporary_path.unlink(missing_ok=True)  # A stale file would keep its own mode.
        with open(
            temporary_path, "xb", opener=partial(os.open, mode=0o600 if owner_only else 0o666)
        ) as stream:
            yield stream
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        temporary_path.replace(path)
    except BaseException:
        temporary_path.unlink(missing_ok=True)
        raise


def write_file(
    path: Path, content: str | bytes, *, durable: bool = False, owner_only: bool = False
) -> None:
    """Write `content` to `path` atomically, text as UTF-8. The options are `open_atomic`'s."""
    with open_atomic(path, durable=durable, owner_only=owner_only) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def create_temporary_directory(path: Path) -> Iterator[Path]:
    """Yield `path` as an empty directory, and delete it afterwards. Any old content is deleted."""
    shutil.rmtree(path, ignore_errors=True)
    try:
        path.mkdir()
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def merge_directory(source: Path, target: Path, *, preserved_names: Collection[str] = ()) -> None:
    """Move the content of `source` into `target`, recursively, by renaming.

    An existing file is replaced unless its name is in `preserved_names`.
    """
    for path in source.iterdir():
        destination = target / path.name
        if path.is_dir() and destination.exists():
            merge_directory(path, destination, preserved_names=preserved_names)
        elif not (path.name in preserved_names and destination.exists()):
            path.replace(destination)


@contextmanager
def lock_directory(directory: Path, lock_path: Path) -> Iterator[None]:
    """Hold the lock on `lock_path` for the block, or until the process ends.

    Raises InputError, naming `directory`, if another process holds it.
    """
    lock_path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock is a marker file, which a crash would leave behind.
    lock = FileLock(lock_path, fallback_to_soft=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            "Another drillbook run is using this directory.",
            SourceLocation(str(directory)),
            "Wait for it to finish, then run this again.",
        ) from None
    try:
        yield
    finally:
        lock.release()
