"""Selection of the next problem from the student's mastery and mistakes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from drillbook.generator.spec.bank import ProblemSummary
from drillbook.practice.catalog import group_by_topic
from drillbook.practice.mastery import MASTERY_THRESHOLD, Mistake, Skill

# The probability of selecting a due trap, by its urgency from 1 to 3.
TRAP_PROBABILITIES = (0.4, 0.55, 0.7)
# A topic is selected once it has been idle for this many turns times the topic count.
MAX_IDLE_TURNS_PER_TOPIC = 3
MIN_WEIGHT = 0.1
NOT_DUE_WEIGHT_FACTOR = 0.3


@dataclass(frozen=True, slots=True)
class ProblemSelection:
    """A problem id, and optionally a trap that its variant must be able to trigger.

    `reason` is displayed with the problem, so it must not name the trap.
    """

    problem: str
    trap: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Scheduler:
    """Selects among `problems`. `skills` is keyed by problem id, and `mistakes` by trap id."""

    problems: Sequence[ProblemSummary]
    skills: Mapping[str, Skill]
    mistakes: Mapping[str, Mistake]
    now: float
    random: Random

    def iter_selections(self) -> Iterator[ProblemSelection]:
        """Yield selections, best first. Fallbacks follow, since a trap may not be triggerable."""
        last_skill = max(
            self.skills.values(), key=lambda skill: skill.last_exercise_id, default=Skill("")
        )
        others = [problem for problem in self.problems if problem.id != last_skill.problem]
        candidates = others or self.problems
        traps = {trap for problem in candidates for trap in problem.traps}
        due_mistakes = [
            mistake
            for mistake in self.mistakes.values()
            if mistake.trap in traps and mistake.due_at <= self.now
        ]
        urgencies = [
            1 if mistake.streak else min(mistake.occurrence_count, len(TRAP_PROBABILITIES))
            for mistake in due_mistakes
        ]
        if due_mistakes and self.random.random() < TRAP_PROBABILITIES[max(urgencies) - 1]:
            for mistake in self._shuffle_weighted(due_mistakes, urgencies):
                yield from self.iter_trap_selections(
                    mistake.trap, candidates, "A chance to beat an old mistake"
                )
        yield self._select_by_topic(candidates, last_skill.last_exercise_id)

    def iter_trap_selections(
        self, trap: str, problems: Sequence[ProblemSummary], reason: str
    ) -> Iterator[ProblemSelection]:
        """Yield each of `problems` that has `trap`, least recently practised first."""
        candidates = [problem for problem in problems if trap in problem.traps]
        self.random.shuffle(candidates)
        for problem in sorted(
            candidates, key=lambda problem: self._get_skill(problem).last_exercise_id
        ):
            yield ProblemSelection(problem.id, trap, reason)

    def select_across_topics(self, count: int) -> list[ProblemSelection]:
        """Return `count` problems, round-robin by topic, with no repeat until all are used."""
        topics = list(group_by_topic(self.problems).values())
        self.random.shuffle(topics)
        for problems in topics:
            self.random.shuffle(problems)
        max_size = max(map(len, topics))
        order = [
            problems[index]
            for index in range(max_size)
            for problems in topics
            if index < len(problems)
        ]
        return [ProblemSelection(order[index % len(order)].id) for index in range(count)]

    def _select_by_topic(self, problems: Sequence[ProblemSummary], turn: int) -> ProblemSelection:
        topics = list(group_by_topic(problems).values())
        self.random.shuffle(topics)
        topic = min(topics, key=self._get_last_turn)
        last_turn = self._get_last_turn(topic)
        if last_turn and turn - last_turn < MAX_IDLE_TURNS_PER_TOPIC * len(topics):
            weights = [fmean(map(self._compute_weight, listings)) for listings in topics]
            topic = self._shuffle_weighted(topics, weights)[0]
        problem = self._shuffle_weighted(topic, list(map(self._compute_weight, topic)))[0]
        return ProblemSelection(problem.id, reason=self._describe_reason(self._get_skill(problem)))

    def _get_skill(self, problem: ProblemSummary) -> Skill:
        return self.skills.get(problem.id) or Skill(problem.id)

    def _get_last_turn(self, topic: Sequence[ProblemSummary]) -> int:
        return max(self._get_skill(problem).last_exercise_id for problem in topic)

    def _compute_weight(self, problem: ProblemSummary) -> float:
        skill = self._get_skill(problem)
        return (1 - skill.strength + MIN_WEIGHT) * (
            1 if skill.due_at <= self.now else NOT_DUE_WEIGHT_FACTOR
        )

    def _describe_reason(self, skill: Skill) -> str:
        if not skill.answer_count:
            return "New to you"
        if skill.strength < MASTERY_THRESHOLD:
            return "Not yet mastered"
        return "Due for review" if skill.due_at <= self.now else "Keeping it fresh"

    def _shuffle_weighted[Item](
        self, items: Sequence[Item], weights: Sequence[float]
    ) -> list[Item]:
        """Shuffle `items`. The probability of being first is proportional to the weight."""
        keys = [self.random.expovariate(weight) for weight in weights]
        return [items[index] for index in sorted(range(len(items)), key=keys.__getitem__)]
