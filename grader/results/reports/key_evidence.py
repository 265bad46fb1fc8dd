"""Finding the parts whose key is probably wrong, from how a class answered.

Two models of a part are compared. In one, abler students give the key more often; in the other,
they give a rival answer more often. Each is averaged over difficulty, discrimination, guessing and
the popularity of wrong answers, so neither a hard part nor a popular trap is evidence by itself.
"""

import math
import statistics
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from drillbook.grader.results.model import StudentResult
from drillbook.grader.results.reports.similarity import PartKey
from drillbook.grader.results.reports.statistics import MIN_STUDENT_COUNT
from drillbook.grader.results.reports.wrong_answers import (
    AnswerGroup,
    WrongAnswer,
    WrongAnswersByPart,
    group_wrong_answers,
    has_varying_key,
)

MIN_BAYES_FACTOR = 2.0
MIN_RIVAL_COUNT = 3
MAX_RIVAL_GROUP_COUNT = 3
# An author who lists an answer as a trap has considered it, and rejected it.
TRAP_PRIOR_WEIGHT = 0.1
# Most wrong formulas have no simple relation to the right one.
NO_RIVAL_PRIOR_WEIGHT = 4.0
# The standard normal quantile at the middle of each fifth of the class.
ABILITIES = (-1.28, -0.52, 0.0, 0.52, 1.28)
SLOPES = (0.6, 1.0, 1.5)
# The log odds that a median student knows the answer are normally distributed over parts.
INTERCEPTS = tuple(index / 2 for index in range(-12, 11))
INTERCEPT_PRIOR = statistics.NormalDist(0.2, 1.3)
# Follow-through is left out: it depends on an earlier answer, not on this key.
MATCHING_VERDICTS = ("correct", "imprecise")


@dataclass(frozen=True, slots=True)
class KeyDoubt:
    """Evidence against a key. `rival` is None if the wrong answers have nothing in common.

    `bayes_factor` is how many times likelier the answers are if the key is wrong, multiplied by
    the prior weight of this kind of rival.
    """

    bayes_factor: float
    rival: AnswerGroup | None
    matching_count: int
    answered_count: int


def find_key_doubts(
    students: Sequence[StudentResult], wrong_answers: WrongAnswersByPart
) -> dict[PartKey, KeyDoubt]:
    """Return the parts whose evidence against the key reaches `MIN_BAYES_FACTOR`."""
    matching_ids: defaultdict[PartKey, set[str]] = defaultdict(set)
    for result in students:
        for part in result.parts:
            if part.verdict in MATCHING_VERDICTS:
                matching_ids[part.entry_index, part.letter].add(result.student.id)
    levels_by_entry: dict[int, dict[str, int]] = {}
    doubts = {}
    for part_key, answers in wrong_answers.items():
        matching = matching_ids[part_key]
        if len(matching) + len(answers) < MIN_STUDENT_COUNT or 2 * len(answers) < len(matching):
            continue
        if (entry_index := part_key[0]) not in levels_by_entry:
            levels_by_entry[entry_index] = _rank_abilities(students, entry_index)
        candidates = _iter_doubts(matching, answers, levels_by_entry[entry_index])
        if supported := [doubt for doubt in candidates if doubt.bayes_factor >= MIN_BAYES_FACTOR]:
            # A rival tells staff what the key should be, so it outranks a larger factor.
            doubts[part_key] = max(
                supported, key=lambda doubt: (bool(doubt.rival), doubt.bayes_factor)
            )
    return doubts


def _rank_abilities(students: Sequence[StudentResult], entry_index: int) -> dict[str, int]:
    """Return each student's index in `ABILITIES`, from the questions other than `entry_index`.

    Each question counts equally, since its parts tend to be right or wrong together.
    """
    abilities = {}
    for result in students:
        fractions: defaultdict[int, list[float]] = defaultdict(list)
        for part in result.parts:
            if part.entry_index != entry_index and part.max and not part.needs_review:
                fractions[part.entry_index].append(part.score / part.max)
        means = [sum(values) / len(values) for values in fractions.values()]
        abilities[result.student.id] = sum(means) / (len(means) or 1)
    ordered = sorted(abilities.values())
    return {
        student_id: (bisect_left(ordered, ability) + bisect_right(ordered, ability))
        * len(ABILITIES)
        // (2 * len(ordered))
        for student_id, ability in abilities.items()
    }


def _iter_doubts(
    matching_ids: Collection[str], answers: Mapping[str, WrongAnswer], levels: Mapping[str, int]
) -> Iterator[KeyDoubt]:
    """Yield the evidence for each rival to the key, which the students `matching_ids` gave."""
    choice_count = max(wrong.choice_count for wrong in answers.values())
    guess_rates = (0.3 / choice_count, 1 / choice_count) if choice_count else (0.005,)
    totals = Counter(levels[student_id] for student_id in (*matching_ids, *answers))
    matching_count = len(matching_ids)

    def compute_log_likelihood(right_ids: Collection[str], rates: Sequence[float]) -> float:
        counts = Counter(levels[student_id] for student_id in right_ids)
        return _compute_ability_log_likelihood(counts, totals, rates)

    def compute_log_key_share(other_count: int) -> float:
        """Return the log likelihood that, of those who miss the rival, so many give the key."""
        if choice_count:
            return _compute_log_beta_binomial(matching_count, other_count, 1, wrong_choice_weight)
        # A wrong key is either a slip that nobody repeats, or a mistake that students make too.
        return _compute_log_mean(
            [
                _compute_log_beta_binomial(matching_count, other_count, 0.1, 10),
                _compute_log_beta_binomial(matching_count, other_count, 1, 1.5),
            ]
        )

    def build_doubt(log_factor: float, rival: AnswerGroup | None) -> KeyDoubt:
        return KeyDoubt(math.exp(min(log_factor, 100)), rival, matching_count, totals.total())

    wrong_choice_weight = max(choice_count - 2, 0.01) * 0.7 if choice_count else 1.5
    sound = compute_log_likelihood(matching_ids, guess_rates)
    for group in group_wrong_answers(answers, MAX_RIVAL_GROUP_COUNT):
        rival_count = len(group.student_ids)
        other_count = len(answers) - rival_count
        if rival_count >= max(MIN_RIVAL_COUNT, matching_count / 2, other_count / 4):
            faulty = compute_log_likelihood(group.student_ids, guess_rates)
            faulty += compute_log_key_share(other_count)
            faulty += math.log(TRAP_PRIOR_WEIGHT) * bool(group.traps)
            share = _compute_log_beta_binomial(rival_count, other_count, 1, wrong_choice_weight)
            yield build_doubt(faulty - sound - share, group)
    # Where papers differ, right answers to a wrong key may have nothing visible in common.
    unexplained_ids = [id_ for id_, wrong in answers.items() if choice_count or not wrong.traps]
    if has_varying_key(answers) and len(unexplained_ids) >= MIN_RIVAL_COUNT:
        miss_rates = (0.4, 1 - 1 / choice_count) if choice_count else (0.15, 0.4, 0.7, 0.95)
        log_factor = compute_log_likelihood(unexplained_ids, miss_rates) - sound
        if not choice_count:
            trap_count = len(answers) - len(unexplained_ids)
            log_factor += compute_log_key_share(trap_count)
            log_factor -= _compute_log_beta_binomial(len(unexplained_ids), trap_count, 1, 1)
        yield build_doubt(log_factor + math.log(NO_RIVAL_PRIOR_WEIGHT), None)


def _compute_ability_log_likelihood(
    right_counts: Counter[int], totals: Counter[int], guess_rates: Sequence[float]
) -> float:
    """Return the log likelihood of `right_counts` of `totals`, by level, under a logistic model.

    A student who does not know the answer still gives it at one of `guess_rates`.
    """
    terms = []
    for intercept, slope, guess_rate in product(INTERCEPTS, SLOPES, guess_rates):
        term = math.log(INTERCEPT_PRIOR.pdf(intercept) * (INTERCEPTS[1] - INTERCEPTS[0]))
        for level, total in totals.items():
            miss = (1 - guess_rate) / (1 + math.exp(intercept + slope * ABILITIES[level]))
            right_count = right_counts[level]
            term += right_count * math.log1p(-miss) + (total - right_count) * math.log(miss)
        terms.append(term)
    return _compute_log_mean(terms) + math.log(len(INTERCEPTS))


def _compute_log_beta_binomial(successes: int, failures: int, alpha: float, beta: float) -> float:
    """Return the log probability of one sequence of trials whose rate is Beta(`alpha`, `beta`)."""

    def compute_log_beta(first: float, second: float) -> float:
        return math.lgamma(first) + math.lgamma(second) - math.lgamma(first + second)

    return compute_log_beta(alpha + successes, beta + failures) - compute_log_beta(alpha, beta)


def _compute_log_mean(log_values: Sequence[float]) -> float:
    largest = max(log_values)
    return largest + math.log(statistics.fmean(math.exp(value - largest) for value in log_values))
