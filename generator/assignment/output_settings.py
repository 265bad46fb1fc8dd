"""output.json: the formats and templates of an output directory, which later runs reuse."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from drillbook.common.errors import InputError, suggest_choice
from drillbook.common.files import write_file
from drillbook.common.stored import make_damage_error, read_stored_file
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.papers.model import PdfEngine
from drillbook.generator.papers.templates import TemplateFormat
lazy from drillbook.generator.pdf.build import choose_engine

TEXT_FORMATS: Mapping[str, TemplateFormat] = {"html": "html", "md": "markdown", "tex": "latex"}
FORMATS = (*TEXT_FORMATS, "pdf")
DEFAULT_FORMATS = {"sheet": ("html", "pdf"), "exam": ("pdf", "tex")}


class OutputSettings(msgspec.Struct, frozen=True):
    """Where and how to write documents. `engine` is None unless `formats` includes PDF."""

    directory: OutputDirectory
    formats: tuple[str, ...]
    engine: PdfEngine | None
    template_directory: Path | None


class _StoredOutputSettings(msgspec.Struct, frozen=True):
    formats: tuple[str, ...] = ()
    template_directory: str = msgspec.field(default="", name="templates")


def resolve_output_settings(
    output_directory: Path,
    kind: str,
    formats: Sequence[str],
    engine: PdfEngine | None,
    template_directory: Path | None,
    *,
    ignore_stored: bool,
) -> OutputSettings:
    """Return the requested settings merged with the stored ones, unless `ignore_stored`.

    Every format written before is written again, so that no file keeps outdated marks.
    """
    directory, stored = OutputDirectory(output_directory), _StoredOutputSettings()
    if not ignore_stored and (path := directory.output_settings_file).exists():
        remedy = "Correct it, or delete it and give --format and --templates again."
        stored = read_stored_file(path, _StoredOutputSettings, 1, remedy=remedy)
        for index, name in enumerate(stored.formats):
            if name not in FORMATS:
                detail = f"There is no format '{name}' - at `$.formats[{index}]`"
                raise make_damage_error(path, detail, remedy)
    all_formats = tuple(dict.fromkeys([*stored.formats, *formats])) or DEFAULT_FORMATS[kind]
    for name in all_formats:
        if name not in FORMATS:
            raise InputError(
                f"--format: there is no format '{name}'.", remedy=suggest_choice(name, FORMATS)
            )
    if stored.template_directory and not template_directory:
        template_directory = Path(stored.template_directory)
        if not template_directory.is_dir():
            remedy = "Give --templates its new path, or an empty directory for the built-in ones."
            raise InputError(
                f"The papers' template directory, {template_directory}, no longer exists.",
                remedy=remedy,
            )
    engine = choose_engine(engine, template_directory) if "pdf" in all_formats else None
    return OutputSettings(directory, all_formats, engine, template_directory)


def write_output_settings(settings: OutputSettings) -> None:
    """Store the formats and the absolute template directory in `settings.directory`."""
    stored = _StoredOutputSettings(
        settings.formats,
        str(settings.template_directory.resolve()) if settings.template_directory else "",
    )
    write_file(settings.directory.output_settings_file, msgspec.json.encode(stored) + b"\n")
