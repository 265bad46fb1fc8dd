"""Rewriting the answer key, solutions and guides after the corrections change."""

from copy import replace
from functools import partial
from itertools import chain
from pathlib import Path

from drillbook.common.errors import DrillbookError
from drillbook.common.files import merge_directory
from drillbook.common.manifest import list_files
from drillbook.common.tabular.csv_writer import write_csv
from drillbook.common.workers import ProgressReporter, map_in_processes
from drillbook.generator.assignment.corrections import Corrections, compute_checksum
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key
from drillbook.generator.assignment.print_record import (
    read_print_record,
    restore_plan,
    write_print_record,
)
lazy from drillbook.generator.assignment.build import list_print_jobs, split_into_batches
lazy from drillbook.generator.assignment.document_writer import ANSWER_KEY_HEADER, write_batch
lazy from drillbook.generator.assignment.output_settings import resolve_output_settings


def update_answer_documents(
    output_directory: Path,
    scratch_directory: Path,
    key: Key,
    corrections: Corrections,
    worker_count: int | None,
    progress: ProgressReporter,
) -> list[str]:
    """Rewrite the private documents unless they already show `corrections`. Return warnings.

    The caller holds the directory's lock and deletes `scratch_directory`. The checksum is stored
    last, so the next call repeats a rewrite that failed or was interrupted.
    """
    record, checksum = read_print_record(output_directory), compute_checksum(corrections, key)
    if record.corrections_checksum == checksum:
        return []
    directory = OutputDirectory(output_directory)
    staging = OutputDirectory(scratch_directory / "documents")
    plan = restore_plan(record, key, scratch_directory / "logo")
    try:
        # LaTeX is the default wherever it is still installed.
        engine = record.engine if record.engine == "typst" else None
        settings = resolve_output_settings(
            output_directory, key.kind, (), engine, None, ignore_stored=False
        )
        settings = replace(settings, directory=staging)
        batches = split_into_batches(list_print_jobs(key, plan), settings.engine)
        write_jobs = partial(write_batch, key, plan, settings, corrections, with_handouts=False)
        results = progress(
            "Rewriting", map_in_processes(write_jobs, batches, worker_count), len(batches)
        )
        rows = chain.from_iterable(result.answer_rows for result in results)
        write_csv(staging.answer_key_file, chain([ANSWER_KEY_HEADER], rows))
    except DrillbookError as error:
        return [
            f"The answer key, solutions and guides in {directory.private} are out of "
            f"date, and each run of `grade` tries to rewrite them. {error}"
        ]
    write_print_record(output_directory, replace(record, corrections_checksum=None))
    warnings = directory.manifest.preserve_edits(staging.root, list_files(staging.root))
    merge_directory(staging.root, output_directory)
    write_print_record(output_directory, replace(record, corrections_checksum=checksum))
    return warnings
