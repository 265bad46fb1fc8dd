"""Options that the practice commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
lazy from platformdirs import user_data_path

HISTORY_FILE_NAME = "history.sqlite3"
LEVELS = ("easy", "standard", "hard")


def _resolve_history_path(
    context: click.Context, option: click.Parameter, path: Path | None
) -> Path:
    if path is None:
        return user_data_path("drillbook", appauthor=False) / HISTORY_FILE_NAME
    is_directory = path.is_dir() or not (path.suffix or path.exists())
    return path / HISTORY_FILE_NAME if is_directory else path


def add_history_option[Decorated: Callable[..., Any]](command: Decorated) -> Decorated:
    """Add --history to `command`, which receives the file's path as `history_file`."""
    return click.option(
        "--history",
        "history_file",
        envvar="DRILLBOOK_HISTORY",
        show_envvar=True,
        type=click.Path(path_type=Path),
        callback=_resolve_history_path,
        help="A file or folder for your history, in place of your data folder.",
    )(command)
