"""A vector or a matrix, entered in a grid with one box for each entry."""

from collections.abc import Sequence

from drillbook.generator.formula.array_format import format_rows_tex
from drillbook.generator.variant.answer_types.number_list import NumberListType
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class VectorType(NumberListType):
    kind: AnswerKind = "vector"
    input_form: InputForm = "grid"
    allows_line_breaks = True

    def describe_shape(self, row_count: int, column_count: int) -> str:
        return f"a vector of {column_count} number{'s' * (column_count != 1)}"

    def describe_input(self, variant: Variant, part: Part) -> str:
        is_evaluated = part.spec.requires_evaluation or variant.rules.requires_evaluation
        return (
            self.describe_shape(*self.to_answer(part, self.structure).shape)
            + ", worked out" * is_evaluated
            + f", up to {part.spec.up_to}" * bool(part.spec.up_to)
        )


class MatrixType(VectorType):
    kind: AnswerKind = "matrix"

    def describe_shape(self, row_count: int, column_count: int) -> str:
        return f"a {row_count} by {column_count} matrix, row by row"

    def format_rows_tex(self, rows: Sequence[Sequence[str]]) -> str:
        return format_rows_tex(rows)
