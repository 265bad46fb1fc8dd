"""Selection of the best answer sheets, by the real marker's scores on training papers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from drillbook.grader.adversary.option_rules import train_option_rule
from drillbook.grader.adversary.paper_view import AnswerSheet, PaperView, has_options
from drillbook.grader.adversary.sheets import iter_sheets
from drillbook.grader.marking.marks import mark_variant

# Marking is the main cost, so every sheet is marked on a few papers and only the best on more.
SCREENING_PAPER_COUNT = 16
MAX_TRAINING_PAPER_COUNT = 200
FINALIST_COUNT = 3


@dataclass(frozen=True, slots=True)
class TrainedSheets:
    """The total training score of each sheet, by part letter."""

    scores: Mapping[AnswerSheet, Mapping[str, float]]

    def rank_sheets(self, letters: Collection[str]) -> list[AnswerSheet]:
        """Return the sheets in descending order of their score on the parts `letters`."""
        return sorted(
            self.scores, key=lambda sheet: -sum(self.scores[sheet][letter] for letter in letters)
        )


def score_sheet(sheet: AnswerSheet, view: PaperView) -> dict[str, float]:
    """Return the marks that `sheet` earns on `view` by part letter. A held answer earns 0."""
    return {mark.letter: mark.score for mark in mark_variant(view.variant, sheet.fill_in(view))}


def train_option_sheet(views: Sequence[PaperView], letters: Iterable[str]) -> AnswerSheet:
    """Return the sheet with the best rule for each of the parts `letters`, which have options."""
    return AnswerSheet("", {letter: train_option_rule(views, letter) for letter in letters})


def train_sheets(views: Sequence[PaperView]) -> TrainedSheets:
    """Return the sheets that score best on `views`: in total, on typed parts, or on one choice."""
    parts = views[0].parts
    option_letters = [letter for letter, part in parts.items() if has_options(part)]
    typed_letters = parts.keys() - option_letters
    option_sheet = train_option_sheet(views, option_letters)
    sheets = [option_sheet, *iter_sheets(views, option_sheet.rules)]
    screened = _score_sheets(sheets, views[:SCREENING_PAPER_COUNT])
    finalists = dict.fromkeys(
        [
            *sheets[:2],
            *screened.rank_sheets(typed_letters)[:FINALIST_COUNT],
            screened.rank_sheets(parts)[0],
            *(screened.rank_sheets([letter])[0] for letter in option_letters),
        ]
    )
    training_count = min(max(SCREENING_PAPER_COUNT, len(views) // 2), MAX_TRAINING_PAPER_COUNT)
    training_views = views[-training_count:]
    trained = _score_sheets(finalists, training_views)
    best_rules = {
        letter: rule
        for letter in parts
        if (rule := trained.rank_sheets([letter])[0].rules.get(letter))
    }
    mixed = _score_sheets([AnswerSheet("the best rule for each part", best_rules)], training_views)
    return TrainedSheets({**trained.scores, **mixed.scores})


def _score_sheets(sheets: Iterable[AnswerSheet], views: Sequence[PaperView]) -> TrainedSheets:
    totals = {}
    for sheet in sheets:
        scores = [score_sheet(sheet, view) for view in views]
        totals[sheet] = {
            letter: sum(score.get(letter, 0) for score in scores) for letter in views[0].parts
        }
    return TrainedSheets(totals)
