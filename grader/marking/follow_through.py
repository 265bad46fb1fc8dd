"""Credit for a wrong answer that follows from earlier answers or from a mistake already charged."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import product

from drillbook.generator.formula.error_propagation import compute_half_ulp
from drillbook.generator.variant.entry_references import find_entry_references
from drillbook.generator.variant.parts import Part
from drillbook.grader.marking.defects import Defect, find_defect
from drillbook.grader.marking.diagnosis import StudentValues, TrapClassifier, TrapIds
from drillbook.grader.marking.evidence import WorkEvidence
from drillbook.grader.marking.model import Mark
from drillbook.grader.marking.shared_slip import SharedSlip

REPEATED_TRAP_NOTE = "This is right given an earlier mistake, which is charged only once."
SHARED_SLIP_NOTE = "This is right given one slip in your working for ({letter})."
NO_EVIDENCE_NOTE = "The answers alone do not show that it was worked from this paper's numbers."
HELD_FOLLOW_THROUGH_NOTE = "Follow-through needs a look at the working."

# Each source is tried at both ends of its rounding interval, so the cost is exponential.
MAX_ROUNDED_SOURCE_COUNT = 4


def find_sources(
    classifier: TrapClassifier,
    part: Part,
    student_values: StudentValues,
    deviating_parts: Sequence[Part],
    traps: TrapIds = (),
) -> list[Part]:
    """Return those of `deviating_parts` from which the response to `part` follows, with `traps`."""
    if not student_values or not classifier.matches_derivation(part, traps, student_values):
        return []
    return _list_sources(classifier, part, student_values, deviating_parts, traps)


def find_unstable_sources(
    classifier: TrapClassifier,
    part: Part,
    student_values: StudentValues,
    deviating_parts: Sequence[Part],
) -> list[Part]:
    """Return the sources of a response that follows only within a very wide rounding error."""
    if not student_values or not _matches_ill_conditioned(classifier, part, (), student_values):
        return []
    return _list_sources(classifier, part, student_values, deviating_parts, ())


def _list_sources(
    classifier: TrapClassifier,
    part: Part,
    student_values: StudentValues,
    deviating_parts: Sequence[Part],
    traps: TrapIds,
) -> list[Part]:
    evaluator = classifier.get_evaluator(traps, student_values, exact=True)
    if classifier.variant.evaluate_part(part, evaluator) is None:
        return []
    dependencies = evaluator.list_dependencies(part.reference)
    return [
        source
        for source in deviating_parts
        if source.step_reference in dependencies
        or not set(dependencies[:-1]).isdisjoint(
            find_entry_references(classifier.variant, source).values()
        )
    ]


def format_letters(parts: Sequence[Part]) -> str:
    """Return the letters of `parts` as "(a) and (b)"."""
    return " and ".join(f"({part.letter})" for part in parts)


def find_repeated_traps(
    classifier: TrapClassifier, part: Part, charged_traps: TrapIds, student_values: StudentValues
) -> tuple[TrapIds, StudentValues]:
    """Return those of `charged_traps` that give the response to `part`, and the values used."""
    if not charged_traps:
        return (), {}
    candidates: list[TrapIds] = [(trap_id,) for trap_id in charged_traps]
    if len(charged_traps) > 1:
        candidates.append(charged_traps)
    for overrides in ({}, student_values) if student_values else ({},):
        if overrides and classifier.matches_derivation(part, (), overrides):
            break  # The student's own values explain it with no trap.
        for trap_ids in candidates:
            if classifier.matches_derivation(part, trap_ids, overrides):
                return trap_ids, overrides
    return find_ill_conditioned_trap(classifier, part, charged_traps), {}


def find_ill_conditioned_trap(classifier: TrapClassifier, part: Part, trap_ids: TrapIds) -> TrapIds:
    """Return the first of `trap_ids`, named in other parts, that loosely matches `part`."""
    for trap_id in trap_ids:
        is_match = _matches_ill_conditioned(classifier, part, (trap_id,), {})
        if is_match and trap_id in classifier.variant.get_trap_answers(part):
            return (trap_id,)
    return ()


def _matches_ill_conditioned(
    classifier: TrapClassifier, part: Part, traps: TrapIds, student_values: StudentValues
) -> bool:
    """Return whether the response matches a result near 0, which rounding moves a long way.

    Such a match is too loose to name a trap, but not to recognise one that is already named.
    """
    variant, response = classifier.variant, classifier.responses[part]
    if part.input_form != "number" or not isinstance(answer := response.answer, int | float):
        return False
    evaluator = classifier.get_evaluator(traps, student_values, exact=False)
    if not isinstance(expected := variant.evaluate_part(part, evaluator), float):
        return False
    distance = abs(answer - expected)
    if distance > max(abs(expected), abs(variant.get_number(part).value) / 10):
        return False
    evaluator = classifier.get_evaluator(traps, student_values, exact=True)
    if variant.evaluate_part(part, evaluator) is None:
        return False
    accepted_range = variant.get_accepted_range(part, evaluator)
    return distance <= accepted_range.error_bound or accepted_range.accepts(
        answer, response.significant_figures
    )


def mark_rounded_tie(
    classifier: TrapClassifier, part: Part, mark: Mark, student_values: StudentValues
) -> Mark | None:
    """Return `mark` held if the choice in `part` can follow from `student_values` before rounding.

    A typed 3.61 ranks after another row's 3.606, although the student's own working had a tie.
    """
    variant = classifier.variant
    if not student_values or not part.choices or part.is_numeric or part.step_reference is None:
        return None
    dependencies = variant.exact_evaluator.list_dependencies(part.reference)
    sources = {
        source: response.answer
        for source, response in classifier.responses.items()
        if source.kind == "number"
        and source.step_reference in student_values
        and source.step_reference in dependencies
        and isinstance(response.answer, int | float)
    }
    if len(sources) > MAX_ROUNDED_SOURCE_COUNT or all(map(classifier.is_right, sources)):
        return None
    figures = variant.rules.significant_figures
    for signs in product((-1, 1), repeat=len(sources)):
        values = {
            source.reference: value + sign * compute_half_ulp(value, figures)
            for (source, value), sign in zip(sources.items(), signs, strict=True)
        }
        evaluator = variant.float_evaluator.copy_with_overrides((), values)
        if variant.evaluate_part(part, evaluator) == classifier.responses[part].answer:
            note = (
                f"This can follow from your own answer to {format_letters(list(sources))}, but "
                f"those values give a tie within rounding. {HELD_FOLLOW_THROUGH_NOTE}"
            )
            return _request_review(replace(mark, verdict="follow_through"), note)
    return None


def list_single_charge_traps(classifier: TrapClassifier, trap_ids: TrapIds) -> TrapIds:
    """Return those of `trap_ids` that cost one part. One with no formulas carries no value on."""
    traps = (classifier.variant.spec.traps[trap_id] for trap_id in trap_ids)
    return tuple(trap.id for trap in traps if trap.formulas and not trap.charges_each_part)


def apply_evidence_rules(
    classifier: TrapClassifier,
    marks: Mapping[Part, Mark],
    sources: Mapping[Part, list[Part]],
    slip: SharedSlip | None,
    unstable_parts: Set[Part],
) -> dict[Part, Mark]:
    """Return `marks`, with the credit that a memorised sheet could earn refused or held.

    `sources` has the earlier parts from whose answers each part follows. `slip` explains some of
    them, and `unstable_parts` follow only within a very wide rounding error.
    """
    if not any(mark.verdict in ("follow_through", "imprecise") for mark in marks.values()):
        return dict(marks)
    defects = {
        part: defect
        for part, part_sources in sources.items()
        if (defect := find_defect(classifier, part, marks[part], part_sources))
    }
    for part in unstable_parts:
        defects.setdefault(part, Defect.UNSTABLE)
    if slip and not slip.is_confirmed:
        defects = dict.fromkeys(slip.parts, Defect.UNCONFIRMED) | defects
    evidence = WorkEvidence(
        classifier, {part: mark for part, mark in marks.items() if part not in defects}, slip
    )
    has_wrong_answer = any(
        mark.verdict == "wrong" or (mark.verdict == "trap" and part.choices)
        for part, mark in marks.items()
    )
    results = dict(marks)
    for part, mark in marks.items():
        if mark.verdict == "follow_through":
            origins = _list_origins(part, sources, marks)
            if defect := defects.get(part):
                if defect is not Defect.TRIVIAL or not evidence.has_unguessable_slips(origins):
                    results[part] = _mark_defect(evidence, mark, origins, defect)
            elif not (
                (sources.get(part) and not origins and not mark.traps)
                or evidence.is_sufficient
                or (origins and evidence.has_explained_sources(origins))
            ):
                note = f"{mark.note} {NO_EVIDENCE_NOTE} {HELD_FOLLOW_THROUGH_NOTE}"
                results[part] = _request_review(mark, note)
        elif mark.verdict == "imprecise" and has_wrong_answer and not evidence.is_sufficient:
            results[part] = _request_review(mark, f"{mark.note} {NO_EVIDENCE_NOTE}")
    return results


def reject_held_credit(mark: Mark) -> Mark:
    """Return `mark` as wrong if it is held for lack of evidence, for use where nobody reviews."""
    if mark.held_verdict is None:
        return mark
    note = mark.note.removesuffix(HELD_FOLLOW_THROUGH_NOTE).rstrip()
    return replace(mark, verdict="wrong", note=f"{note} So it earns no credit.", held_verdict=None)


def _request_review(mark: Mark, note: str) -> Mark:
    return replace(mark, verdict="review", held_verdict=mark.verdict, note=note)


def _mark_defect(evidence: WorkEvidence, mark: Mark, origins: list[Part], defect: Defect) -> Mark:
    """Return a follow-through with a `defect`: held if a slip can lead to it, else wrong."""
    note = f"{mark.note.removesuffix('.')}, but {defect.value}."
    if (
        defect is Defect.UNCONFIRMED
        or (evidence.is_sufficient and all(map(evidence.is_near_right, origins)))
        or all(map(evidence.is_plausible_slip, origins))
    ):
        return _request_review(mark, f"{note} {HELD_FOLLOW_THROUGH_NOTE}")
    note += " So it earns no follow-through."
    return replace(mark, verdict="wrong", note=note, student_values={})


def _list_origins(
    part: Part, sources: Mapping[Part, list[Part]], marks: Mapping[Part, Mark]
) -> list[Part]:
    """Return the parts, not right themselves, at which the chain that leads to `part` starts."""
    origins, visited, pending = [], set[Part](), list(sources.get(part, ()))
    while pending:
        if (source := pending.pop()) not in visited:
            visited.add(source)
            if source in sources:
                pending += sources[source]
            elif marks[source].verdict != "correct":
                origins.append(source)
    return origins
