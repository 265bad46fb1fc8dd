"""Checks that a corrected spec still asks what the printed papers asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from drillbook.common.errors import SpecError
from drillbook.generator.assignment.entry_matcher import is_closest_text
from drillbook.generator.assignment.key import Key, encode_json
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.presentation.question import render_template
from drillbook.generator.variant.option_order import find_cited_indexes
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

KIND_DESCRIPTIONS = {
    "number": "a number",
    "count": "a number",
    "label": "one choice",
    "set": "all choices that apply",
    "order": "an ordering",
    "vector": "a vector",
    "matrix": "a matrix",
    "sequence": "a sequence",
    "number_set": "a set of numbers",
    "formula": "a formula",
    "text": "text that is marked by hand",
}


def check_corrected_entries(
    key: Key, entries: Sequence[PlanEntry], indexes: Collection[int]
) -> None:
    """Raise SpecError unless `entries` at `indexes` fit every distinct draw in `key`."""
    checked_draws = set()
    for paper in key.papers.values() if indexes else ():
        for stored_variant, printed in zip(
            paper.decode_variants(), paper.build_variants(key.entries), strict=True
        ):
            if (
                stored_variant.entry_index in indexes
                and (encoded_draw := encode_json(stored_variant)) not in checked_draws
            ):
                checked_draws.add(encoded_draw)
                entry = entries[stored_variant.entry_index]
                _check_variant(printed, replace(printed, spec=entry.spec, rules=entry.rules))


def _check_variant(printed: Variant, corrected: Variant) -> None:
    """Raise SpecError if `corrected` moves a part of `printed`, or changes its kind or options."""
    spec_id = printed.spec.id
    old_texts, new_texts = (
        [
            repr(render_template(part.spec.ask, variant.exact_evaluator, part.bindings))
            for part in variant.parts
        ]
        for variant in (printed, corrected)
    )
    pairs = list(zip(old_texts, new_texts, strict=False))
    reworded_texts = [old for old, new in pairs if old != new]
    if len(old_texts) != len(new_texts) or any(
        old != new and (new in old_texts or not is_closest_text(new, old, reworded_texts))
        for old, new in pairs
    ):
        raise SpecError(
            f"The new {spec_id} has other parts than the papers had, or has them in another order.",
            remedy="Keep their order and wording. To remove a part, use --drop.",
        )
    for old, new in zip(printed.parts, corrected.parts, strict=True):
        old_kind, new_kind = KIND_DESCRIPTIONS[old.kind], KIND_DESCRIPTIONS[new.kind]
        if old_kind != new_kind:
            raise SpecError(
                f"Part ({old.letter}) of {spec_id} was printed as {old_kind}, but the correction "
                f"makes it {new_kind}.",
                remedy=_suggest_remedy(old, corrected, new),
            )
        if old.choices.keys() != new.choices.keys() or (old.option_lines != new.option_lines):
            raise SpecError(
                f"Part ({old.letter}) of the new {spec_id} has other options than the papers had.",
                remedy="Keep their order and wording. To accept more than one, use `alternatives`.",
            )
        order = printed.option_orders.get(old.letter)
        if order and any(
            order[index] != index for index in find_cited_indexes(corrected.spec, new)
        ):
            raise SpecError(
                f"The new {spec_id} cites an option of part ({old.letter}) by its letter or "
                "position, but the papers have the options in different orders.",
                remedy="In `solution`, `hint` and `ask`, name the option by its text.",
            )


def _suggest_remedy(old: Part, corrected: Variant, new: Part) -> str:
    if old.kind == "text" or new.kind == "text":
        return "Keep its kind, and give marks in review.csv or remove the part with --drop."
    if old.kind in ("set", "order"):
        return f"Add `kind: {old.kind}`, and list any other right answers in `alternatives`."
    answer = corrected.answer(new)
    names = [name for name in new.choices if isinstance(answer, frozenset) and name in answer]
    if old.kind == "label" and len(names) > 1:
        return (
            f"To accept either, write `answer: {names[0]}` and "
            f"`alternatives: [{', '.join(names[1:])}]`."
        )
    return "Keep its kind. To accept other answers too, list them in `alternatives`."
