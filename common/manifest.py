"""Checksums of generated files, so that a later run never overwrites or deletes an edit."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

import msgspec

from drillbook.common.files import write_file
from drillbook.common.stored import read_stored_file

MANIFEST_FORMAT = 1
MAX_LISTED_PATH_COUNT = 5


class _StoredManifest(msgspec.Struct, frozen=True):
    """`files` maps a POSIX path, relative to the root directory, to SHA-256 checksums.

    The last is the current content's. The previous one stays valid, since a run can be killed
    between writing the manifest and replacing the file.
    """

    format: int
    files: dict[str, tuple[str, ...]]


def list_files(directory: Path) -> list[Path]:
    """Return every file below `directory`, relative to it, in sorted order."""
    return sorted(
        relative_parent / name
        for parent, _, names in directory.walk()
        for relative_parent in [parent.relative_to(directory)]
        for name in names
    )


class Manifest(msgspec.Struct, frozen=True):
    """The checksums of the generated files below `root`, whose lock the caller holds.

    `path` is where they are stored, and `backup_root` is where edited files move to. Both are
    relative to `root`, as are the paths that the methods take.
    """

    root: Path
    path: Path
    backup_root: Path

    def read(self) -> dict[str, tuple[str, ...]]:
        """Return the checksums by relative path, or none if no manifest is stored."""
        path = self.root / self.path
        if not path.exists():
            return {}
        remedy = f"Delete it: files that then differ from the new ones move to {self.backup_root}."
        return read_stored_file(path, _StoredManifest, MANIFEST_FORMAT, remedy=remedy).files

    def create(self, paths: Iterable[Path]) -> None:
        """Store a new manifest that lists the files at `paths`."""
        self._write({path.as_posix(): (_compute_checksum(self.root / path),) for path in paths})

    def preserve_edits(
        self,
        staging_directory: Path,
        staged_paths: Iterable[Path],
        obsolete_paths: Iterable[Path] = (),
    ) -> list[str]:
        """Make it safe to rename `staged_paths` from `staging_directory` into `root`.

        An existing file that matches neither its replacement nor the manifest moves to a new
        directory in `backup_root`. Each of `obsolete_paths` is deleted if it matches the manifest,
        and moved likewise if not. Returns warnings.
        """
        old_files = self.read()
        new_files = dict(old_files)
        edited_paths, unrecorded_paths, deletable_paths = list[Path](), list[Path](), list[Path]()
        new_checksums: dict[Path, str | None] = dict.fromkeys(obsolete_paths)
        new_checksums |= {
            path: _compute_checksum(staging_directory / path) for path in staged_paths
        }
        for path, new_checksum in new_checksums.items():
            name, target = path.as_posix(), self.root / path
            checksums = [new_checksum] if new_checksum else []
            if target.exists() and (checksum := _compute_checksum(target)) != new_checksum:
                if checksum not in old_files.get(name, ()):
                    (edited_paths if name in old_files else unrecorded_paths).append(path)
                elif new_checksum:
                    checksums.insert(0, checksum)
                else:
                    deletable_paths.append(path)
            if not checksums:
                new_files.pop(name, None)
            elif tuple(checksums) != old_files.get(name, ())[-1:]:
                new_files[name] = tuple(checksums)
        if new_files != old_files:
            self._write(new_files)
        backup_directory = self._move_to_backup([*edited_paths, *unrecorded_paths])
        for path in deletable_paths:
            (self.root / path).unlink()
        reasons = (
            ("Edited since Drillbook wrote it", edited_paths),
            ("Maybe edited", unrecorded_paths),
        )
        return [
            f"{reason}, so moved to {backup_directory}: {_format_paths(paths)}."
            for reason, paths in reasons
            if paths
        ]

    def _write(self, files: dict[str, tuple[str, ...]]) -> None:
        data = msgspec.json.encode(_StoredManifest(MANIFEST_FORMAT, files), order="deterministic")
        write_file(self.root / self.path, data + b"\n")

    def _move_to_backup(self, paths: Sequence[Path]) -> Path:
        candidates = (self.root / self.backup_root / str(number) for number in count(1))
        backup_directory = next(path for path in candidates if not path.exists())
        for path in paths:
            (backup_directory / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).rename(backup_directory / path)
        return backup_directory


def _compute_checksum(path: Path) -> str:
    if path.is_dir():
        return "directory"
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _format_paths(paths: Sequence[Path]) -> str:
    listed = ", ".join(path.as_posix() for path in paths[:MAX_LISTED_PATH_COUNT])
    omitted_count = len(paths) - MAX_LISTED_PATH_COUNT
    return f"{listed} and {omitted_count} more" if omitted_count > 0 else listed
