"""Splitting print jobs into batches."""

import pytest

from drillbook.generator.assignment.build import split_into_batches


@pytest.mark.parametrize(
    ("job_count", "engine", "expected_sizes"),
    [(0, None, []), (25, "typst", [25]), (26, None, [8, 9, 9]), (51, "latex", [25, 26])],
)
def test_batches_are_of_nearly_equal_size_and_keep_the_order(job_count, engine, expected_sizes):
    batches = split_into_batches(range(job_count), engine)
    assert list(map(len, batches)) == expected_sizes
    assert [job for batch in batches for job in batch] == list(range(job_count))
