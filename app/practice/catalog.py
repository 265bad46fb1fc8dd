"""The problems available for practice, each compiled on first use."""

from collections.abc import Iterable, Sequence
from copy import replace
from dataclasses import dataclass
from pathlib import Path

from drillbook.common.errors import SpecError, suggest_choice
from drillbook.generator.assignment.paper_sampler import compute_entry_names
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.spec.bank import YAML_SUFFIXES, Bank, ProblemSummary
from drillbook.options import print_warning
from drillbook.practice.exercise import NotFoundError
lazy from drillbook.generator.assignment.sheet_file import read_plan

TOPIC_TITLES = {
    "": "Your own problems",
    "bayes": "Bayes’ rule",
    "logistic": "Logistic regression",
    "naive-bayes": "Naive Bayes",
    "neural": "Neural networks",
    "svm": "Support vector machines",
    "trees": "Decision trees",
    "unsupervised": "Unsupervised learning",
}


@dataclass(frozen=True, slots=True)
class ProblemFilter:
    """Restricts practice. `only` holds topics or problem ids; empty means all."""

    only: tuple[str, ...] = ()
    trap: str = ""
    level: str = ""


class ProblemCatalog:
    def __init__(self, bank: Bank, selectors: Sequence[str] = ()) -> None:
        """Load `selectors`: problem ids, topics, spec files or sheet files; by default, `bank`."""
        self._bank = bank
        self._entries: dict[str, PlanEntry] = {}
        self.problems: dict[str, ProblemSummary] = {}
        if not selectors:
            self.problems = self._load_listings(list(bank.files))
        for selector in selectors:
            if ids := self._find_bank_ids(selector):
                self.problems |= self._load_listings(ids)
            else:
                self._add_file(selector)

    def get_entry(self, problem: str) -> PlanEntry:
        """Return the entry for `problem`. Any id in the bank works, so that every link opens."""
        if problem not in self._entries:
            if problem not in self._bank.files:
                remedy = suggest_choice(problem, [*self._bank.files, *self._entries])
                raise NotFoundError(f"There is no problem '{problem}'.", remedy=remedy)
            self._entries[problem] = PlanEntry(self._bank.load_spec(problem))
        return self._entries[problem]

    def select(self, problem_filter: ProblemFilter) -> list[ProblemSummary]:
        """Return the problems that match `problem_filter`, or raise NotFoundError if none does."""
        listings = list(self.problems.values())
        if problem_filter.only:
            listings = [
                listing
                for listing in listings
                if {listing.id, listing.topic} & {*problem_filter.only}
            ]
        if not listings:
            raise NotFoundError(f"There is no topic or problem '{problem_filter.only[0]}' here.")
        traps = {trap for problem in listings for trap in problem.traps}
        if problem_filter.trap and problem_filter.trap not in traps:
            bank_listings = self._load_listings(list(self._bank.files)).values()
            problem_ids = [
                listing.id for listing in bank_listings if problem_filter.trap in listing.traps
            ]
            similar_traps = [trap for trap in traps if problem_filter.trap.lower() in trap] or traps
            remedy = (
                f"It is in: {', '.join(problem_ids)}."
                if problem_ids
                else suggest_choice(problem_filter.trap, similar_traps)
            )
            raise NotFoundError(
                f"None of these problems has the trap '{problem_filter.trap}'.", remedy=remedy
            )
        return [
            listing
            for listing in listings
            if not problem_filter.trap or problem_filter.trap in listing.traps
        ]

    def exclude_problem(self, problem: str, error: SpecError) -> None:
        """Remove `problem` and warn of `error`, so that one invalid spec does not stop practice."""
        print_warning(f"{problem} is left out. {error}")
        self.problems.pop(problem, None)

    def _load_listings(self, ids: Sequence[str]) -> dict[str, ProblemSummary]:
        listings, errors = {}, {}
        for problem in ids:
            try:
                listings[problem] = self._bank.read_summary(problem)
            except SpecError as error:
                errors[problem] = error
        for problem, spec_error in errors.items():
            if not listings:
                raise spec_error
            self.exclude_problem(problem, spec_error)
        return listings

    def _find_bank_ids(self, selector: str) -> list[str]:
        if Path(selector).suffix.lower() in YAML_SUFFIXES:
            return []
        try:
            return self._bank.resolve_ids(selector)
        except SpecError:
            if Path(selector).is_dir():
                return []
            raise

    def _add_file(self, path: str) -> None:

        entries = read_plan([path], self._bank).entries
        for entry, name in zip(entries, compute_entry_names(entries), strict=True):
            spec = entry.spec
            # A pinned entry gets its own problem id, so that its links are distinct.
            problem = f"{spec.id}~{name[:4]}" if entry.pins else spec.id
            rules = replace(entry.rules, penalty=0, offers_dont_know=False, uses_tables=False)
            self._entries[problem] = replace(entry, rules=rules)
            self.problems[problem] = ProblemSummary(
                problem, spec.title, spec.topic, tuple(spec.traps)
            )


def group_by_topic(problems: Iterable[ProblemSummary]) -> dict[str, list[ProblemSummary]]:
    topics: dict[str, list[ProblemSummary]] = {}
    for problem in problems:
        topics.setdefault(problem.topic, []).append(problem)
    return topics


def get_topic_title(topic: str) -> str:
    return TOPIC_TITLES.get(topic) or topic.replace("-", " ").capitalize()
