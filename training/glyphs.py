"""Load the glyph data sets, split by writer into training, validation and test."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

DIGITS = "0123456789"

type Split = Literal["train", "validation", "test"]
# A uint8 bitmap cropped to its ink, or polylines in units of the writer's digit height.
type Glyph = np.ndarray | list[np.ndarray]
type GlyphTable = dict[str, list[Glyph]]


@dataclass(frozen=True)
class Writer:
    """The glyphs of one simulated student.

    Attributes:
        source: The data set of the digits.
        irregularity: From 0 to 1: extra variation of size, angle and darkness within a line.
    """

    source: str
    glyphs: GlyphTable
    irregularity: float = 0.0


@dataclass(frozen=True)
class GlyphLibrary:
    """One split: glyph tables by source and writer, and the `/` and `+` that all writers share."""

    tables: dict[str, list[GlyphTable]]
    operators: GlyphTable

    def sample_writer(self, rng: np.random.Generator, source: str | None = None) -> Writer:
        """Return a writer with digits from `source` (default: random) and symbols from UJI."""
        if source is None:
            shares = {"qmnist": 0.55, "uji": 0.33, "bhmsds": 0.12, "optdigits": 0.12}
            weights = np.array([shares[name] for name in self.tables])
            source = list(self.tables)[rng.choice(len(weights), p=weights / weights.sum())]
        digits = choose_item(rng, self.tables[source])
        symbols = choose_item(rng, self.tables["uji"])
        return Writer(source, symbols | self.operators | digits)


def choose_item(rng: np.random.Generator, items):
    """Return a uniformly random element of the sequence `items`."""
    return items[rng.integers(len(items))]


@cache
def load_library(data_directory: Path, split: Split) -> GlyphLibrary:
    """Return the glyphs of `split`. No glyph, and no identified writer, is in two splits.

    The test split is qmnist_test, UJI's `tst` writers, the last tenth of bhmsds's `/` and `+`, and
    all of optdigits. bhmsds has no writer ids, so its digits are used for training only.
    """
    bhmsds = _load_bitmaps(data_directory / "bhmsds.npz")[0]
    start, stop = {"train": (0, 1200), "validation": (1200, 1350), "test": (1350, 1500)}[split]
    operators = {
        "/": [_trace_slash(bitmap) for bitmap in bhmsds["/"][start:stop]],
        "+": bhmsds["+"][start:stop],
    }
    uji = _load_strokes(data_directory / "uji_penchars2.npz", "tst" if split == "test" else "trn")
    if split == "test":
        tables = {
            "qmnist": _load_bitmaps(data_directory / "qmnist_test.npz"),
            "uji": uji,
            "optdigits": _load_bitmaps(data_directory / "optdigits.npz"),
        }
        return GlyphLibrary(tables, operators)
    tables = {"qmnist": _load_bitmaps(data_directory / "qmnist_train.npz"), "uji": uji}
    tables = {
        source: [
            table
            for index, table in enumerate(writers)
            if (index % 8 == 0) == (split == "validation")
        ]
        for source, writers in tables.items()
    }
    if split == "train":
        tables["bhmsds"] = [{digit: bhmsds[digit] for digit in DIGITS}]
    return GlyphLibrary(tables, operators)


def _load_bitmaps(path: Path) -> list[GlyphTable]:
    """Return a table for each writer in `path` who has all ten digits."""
    with np.load(path) as archive:
        images, labels = archive["images"], archive["labels"].tolist()
        writers = archive["writers"].tolist() if "writers" in archive else [0] * len(labels)
    rows, columns = (images > 40).any(axis=2), (images > 40).any(axis=1)
    tops, bottoms = rows.argmax(1), rows.shape[1] - rows[:, ::-1].argmax(1)
    lefts, rights = columns.argmax(1), columns.shape[1] - columns[:, ::-1].argmax(1)
    tables = defaultdict(lambda: defaultdict(list))
    for index, (writer, label) in enumerate(zip(writers, labels, strict=True)):
        bitmap = images[index, tops[index] : bottoms[index], lefts[index] : rights[index]]
        tables[writer][label].append(bitmap)
    return [dict(tables[writer]) for writer in sorted(tables) if set(DIGITS) <= set(tables[writer])]


def _load_strokes(path: Path, writer_prefix: str) -> list[GlyphTable]:
    """Return a table for each UJI writer whose id starts with `writer_prefix`."""
    with np.load(path) as archive:
        strokes = np.split(archive["points"].astype(np.float32), archive["stroke_start"][1:-1])
        starts, labels, writers = archive["glyph_start"], archive["labels"], archive["writers"]
    tables = []
    for writer in np.unique(writers[np.char.startswith(writers, writer_prefix)]):
        table = defaultdict(list)
        for index in np.flatnonzero(writers == writer):
            table[str(labels[index])].append(strokes[starts[index] : starts[index + 1]])
        height = np.median([np.ptp(np.vstack(g)[:, 1]) for d in DIGITS for g in table[d]])
        tables.append(
            {
                label: [[stroke / height for stroke in glyph] for glyph in glyphs]
                for label, glyphs in table.items()
            }
        )
    return tables


def _trace_slash(bitmap: np.ndarray) -> Glyph:
    """Return the centre line of a slash, so that its stroke width cannot tell it from a 1."""
    rows = np.flatnonzero(bitmap.any(axis=1))
    centres = bitmap[rows] @ np.arange(bitmap.shape[1], dtype=float) / bitmap[rows].sum(axis=1)
    return [np.column_stack([centres, rows])[::2] / len(bitmap)]
