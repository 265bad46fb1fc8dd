"""Fact keys: digests that are equal where one question's solution answers another question.

Equal values alone never give equal keys. The two must also share their inputs or their wording.
"""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from drillbook.generator.content.blocks import InlineContent, Paragraph
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies, to_traced_number
from drillbook.generator.formula.values import strip_trace, to_key
from drillbook.generator.presentation.model import Prompt
from drillbook.generator.presentation.question import render_template
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.generator.variant.written_numbers import remove_numerals
from drillbook.grader.results.paper_marker import PreparedQuestion

type FactKey = bytes

# Below these sizes, unrelated questions often agree by chance.
MIN_DATASET_SIZE = 4
MIN_OPERAND_COUNT = 4
MIN_ANSWER_COUNT = 3
MIN_STATEMENT_WORD_COUNT = 4
MIN_DISTINCTIVE_DENOMINATOR = 1000


def compute_trap_key(trap_id: str) -> FactKey:
    """Return the key of a concept statement that the explanation of `trap_id` settles."""
    return _compute_digest("trap", trap_id)


class QuestionFacts:
    """Computes the fact keys of one prepared question."""

    def __init__(self, prepared: PreparedQuestion) -> None:
        self._prepared = prepared
        self._variant = prepared.variant
        self._derivations: dict[int, FactKey] = {}

    def collect_asked_keys(self) -> Iterator[FactKey]:
        """Yield the keys of everything that a student with this question has to answer."""
        for part, prompt in zip(self._variant.parts, self._prepared.question.parts, strict=True):
            yield from self.collect_part_keys(part, prompt)
            yield from map(compute_trap_key, _find_statement_traps(self._variant, part))

    def collect_part_keys(self, part: Part, prompt: Prompt) -> Iterator[FactKey]:
        """Yield the keys of what `part` asks, whatever its letter or the order of its options."""
        variant = self._variant
        if subjects := variant.get_recalled_facts(part):
            # The true and false statements on a subject reveal each other.
            yield from (
                _compute_digest("subject", variant.spec.id, subject) for subject in subjects
            )
        elif part.step_reference:
            yield from self.collect_step_keys(part.step_reference)
        else:
            model_answer = render_template(
                part.spec.solution, variant.exact_evaluator, part.bindings
            )
            yield _compute_digest("model answer", prompt.ask, model_answer)
        if len(self._numeric_answers) >= MIN_ANSWER_COUNT:  # The same numbers in another story.
            yield _compute_digest("answers", variant.spec.id, self._numeric_answers, part.letter)
        if not part.options:
            yield _compute_digest("wording", self._body_digest, prompt.ask)
        for option in part.option_lines if part.options else ():
            context = () if _is_statement(option) else prompt.ask
            yield _compute_digest("wording", self._body_digest, (*context, Paragraph(option)))

    def collect_step_keys(self, reference: StepReference) -> Iterator[FactKey]:
        """Yield the keys of the value of `reference`, an answer or an intermediate result."""
        value = self._variant.exact_evaluator.evaluate_reference(reference)
        inputs = self._inputs_by_step.get(reference.step, {})
        formula = self._variant.spec.steps[reference.step].formula.text
        is_numeric = type(value) in (int, float, TracedNumber)
        result = to_key(value) if is_numeric else strip_trace(value)
        story = None if inputs else self._variant.parameters.get("story")
        yield _compute_digest(
            "inputs", reference.step, formula, result, sorted(inputs.items()), story
        )
        if isinstance(value, SymbolicValue):  # The same formula, from other draws or stories.
            yield _compute_digest("formula", self._variant.spec.id, reference.step, value)
        if not is_numeric:
            return
        number = to_traced_number(value)
        derivation, operand_count = self._hash_derivation(number)
        datasets = [digest for name, digest in inputs.items() if name in self._dataset_names]
        fraction = number.fraction
        is_distinctive = fraction is None or fraction.denominator >= MIN_DISTINCTIVE_DENOMINATOR
        # A bare count, or a ratio of two, recurs within one dataset with different meanings.
        location = (
            (reference.indexes, bool(number.args) or reference.step) if operand_count <= 2 else None
        )
        for dataset in datasets:
            if is_distinctive:
                yield _compute_digest("value", dataset, result)
            yield _compute_digest("derivation", dataset, derivation, location)
        if not datasets and operand_count >= MIN_OPERAND_COUNT:
            yield derivation

    def _hash_derivation(self, number: TracedNumber) -> tuple[FactKey, int]:
        """Return the digest of the expression behind `number`, and its distinct operand count."""
        digests, operands = self._derivations, set()
        for node in iter_dependencies(number):
            if not node.args:
                operands.add(node.value)
            elif id(node) not in digests:  # The evaluator keeps these alive, so ids are stable.
                arguments = [
                    digests[id(argument)] if argument.args else argument.value
                    for argument in node.args
                ]
                digests[id(node)] = _compute_digest(node.op, arguments)
        digest = digests[id(number)] if number.args else _compute_digest(number.value)
        return digest, len(operands)

    @cached_property
    def _inputs_by_step(self) -> dict[str, dict[str, FactKey]]:
        """The digest of each parameter that a step reads, directly or through other steps."""
        spec = self._variant.spec
        inputs: dict[str, dict[str, FactKey]] = {}
        for name, value in self._variant.parameters.items():
            if name in spec.draw or name in spec.settings:
                digest = _compute_digest(value)
                for step in spec.find_dependents([name]):
                    inputs.setdefault(step, {})[name] = digest
        return inputs

    @cached_property
    def _dataset_names(self) -> frozenset[str]:
        parameters = remove_numerals(self._variant.parameters)
        return frozenset(
            name for name in parameters if _count_items(parameters[name]) >= MIN_DATASET_SIZE
        )

    @cached_property
    def _numeric_answers(self) -> list[Any]:
        return [
            to_key(self._variant.get_number(part))
            for part in self._variant.parts
            if part.is_numeric
        ]

    @cached_property
    def _body_digest(self) -> FactKey:
        return _compute_digest(self._prepared.question.body)


def _compute_digest(*fields: object) -> FactKey:
    return hashlib.blake2b(repr(fields).encode(), digest_size=8).digest()


def _count_items(value: Any) -> int:
    """Return the number of scalars in `value`, counting each word of a string."""
    if isinstance(value, Table):
        return len(value) * len(value.columns)
    if isinstance(value, Mapping):
        return sum(map(_count_items, value.values()))
    if isinstance(value, list):
        return sum(map(_count_items, value))
    return len(value.split()) if isinstance(value, str) else 1


def _is_statement(option: InlineContent) -> bool:
    word_count = sum(len(inline.split()) if isinstance(inline, str) else 1 for inline in option)
    return word_count >= MIN_STATEMENT_WORD_COUNT


def _find_statement_traps(variant: Variant, part: Part) -> Iterator[str]:
    """Yield the trap of each statement in `part`, true or false."""
    subjects, pool = variant.get_recalled_facts(part), variant.spec.facts.get("pool")
    if subjects:
        yield from variant.get_choice_traps(part).values()
        for index, subject in enumerate(pool if isinstance(pool, list) else ()):
            if str(index) in subjects and isinstance(subject, Mapping) and "trap" in subject:
                yield subject["trap"]
