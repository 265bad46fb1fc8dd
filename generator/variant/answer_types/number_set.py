"""Computed numbers in any order, such as the roots of an equation. Repeats count once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from drillbook.generator.formula.arrays import iter_entries
from drillbook.generator.formula.traced import TracedNumber
from drillbook.generator.formula.values import Value, to_key
from drillbook.generator.variant.answer_types.number_list import ArrayAnswer, NumberListType
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class NumberSetType(NumberListType):
    kind: AnswerKind = "number_set"
    input_form: InputForm = "list"
    allows_line_breaks = True

    def list_numbers(self, value: Value) -> list[TracedNumber]:
        members = {to_key(number): number for number in super().list_numbers(value)}
        return [members[key] for key in sorted(members)]

    def has_matching_entries(
        self, first_count: int, second_count: int, is_match: Callable[[int, int], bool]
    ) -> bool:
        pairs = [(i, j) for i in range(first_count) for j in range(second_count) if is_match(i, j)]
        # Requiring as many members keeps one typed number from standing for two near ones.
        return (
            first_count == len({i for i, _ in pairs}) <= len({j for _, j in pairs}) == second_count
        )

    def to_step_value(self, part: Part, answer: ArrayAnswer, significant_figures: int) -> Value:
        """Return the members in the step's own order, such as descending for eigenvalues."""
        right_numbers, numbers = list(iter_entries(self.structure)), answer.numbers
        indexes = sorted(range(len(numbers)), key=numbers.__getitem__)
        if len(numbers) == len(members := sorted(set(map(to_key, right_numbers)))):
            indexes = [indexes[members.index(to_key(number))] for number in right_numbers]
        elif right_numbers != sorted(right_numbers):
            indexes.reverse()
        ordered = replace(
            answer,
            entries=tuple(numbers[index] for index in indexes),
            written_figures=tuple(map(answer.get_figures, indexes)),
        )
        return super().to_step_value(part, ordered, significant_figures)

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        ranges = self.list_keys(variant, part)[0].ranges
        if not all(first.is_distinct_from(second) for first, second in combinations(ranges, 2)):
            return f"two members of the answer to ({part.letter}) are nearly equal"
        return super().find_rejection_reason(variant, part) if ranges else None

    def describe_input(self, variant: Variant, part: Part) -> str:
        return "all values in any order, with commas between, or none"

    def format_rows_tex(self, rows: Sequence[Sequence[str]]) -> str:
        return r"\left\{" + r",\ ".join(rows[0]) + r"\right\}" if rows[0] else r"\emptyset"

    def format_rows_text(self, rows: Sequence[Sequence[str]]) -> str:
        return "{" + ", ".join(rows[0]) + "}"
