"""Every problem of the bank, exported, read back and answered under each system's own rules."""

import html
import os
import re
from decimal import Decimal
from functools import cache
from itertools import islice
from math import prod
from statistics import mean

import pytest
from support.canvas import read_canvas
from support.moodle import NUMBER, read_moodle

from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.lms.array_fields import set_lists_as_choices
from drillbook.generator.lms.canvas import write_canvas
from drillbook.generator.lms.moodle import write_moodle
from drillbook.generator.lms.pools import build_pools
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant import siblings
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.marks import mark_variant

BANK = Bank()
PROBLEMS = sorted(BANK.files)
# Raise it for a thorough run.
VARIANT_COUNT = int(os.environ.get("DRILLBOOK_VARIANTS", 1))
# What Canvas's sanitiser is known to keep.
ALLOWED_TAGS = {"div", "p", "span", "strong", "em", "code", "ul", "ol", "li", "figure", "img"}
ALLOWED_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}

every_problem = pytest.mark.parametrize("problem", PROBLEMS)
both_forms = pytest.mark.parametrize("multiple_choice", [False, True], ids=["typed", "chosen"])


@pytest.fixture(autouse=True)
def use_small_pool(monkeypatch):
    """A full pool would take most of the time, for one variant of each problem."""
    monkeypatch.setattr(siblings, "POOL_SIZE", 10)


@cache
def build_export_plan(problem, multiple_choice, has_entry_fields):
    """Return the plan, its pools, and the variants with the options that the export adds."""
    plan = read_plan([problem], BANK)
    pools = build_pools(plan, VARIANT_COUNT, "whole bank", multiple_choice=multiple_choice)
    variants = [
        set_lists_as_choices(
            pools[0].draw(number), f"{pools[0].seed} {number}", has_entry_fields=has_entry_fields
        )
        for number in range(1, VARIANT_COUNT + 1)
    ]
    return plan, pools, variants


def to_quiz_input(part, text, options):
    """Return `text` itself for a typed part, or the index of its option."""
    if not part.choices or part.input_form == "ordering":
        return text
    if part.kind != "set":
        return list(part.choices).index(text)
    return [html.unescape(item) for item in options].index(text.replace("none", "None of these"))


def list_nearby_numbers(variant, part):
    """Yield 2- and 3-figure numbers near the answer, whether each is accepted, and the range."""
    accepted_range = variant.get_accepted_range(part)
    for figures in (2, 3):
        center = Decimal(f"{accepted_range.value:.{figures - 1}e}")
        for units in range(-4, 5):
            number = center + units * Decimal(1).scaleb(center.adjusted() + 1 - figures)
            # A quiz sees 0.70 and 0.700 as one number, so it may be right as either.
            is_short = float(f"{float(number):.1e}") == float(number)
            yield (
                f"{number:f}",
                accepted_range.accepts(float(number), 2 if is_short else 3),
                accepted_range,
            )


def check_marks(variant, get_fraction):
    """Assert that `get_fraction(part, text)` is 1 for right answers and lower for a trap's."""
    parts = [part for part in variant.parts if part.step_reference]
    right_answers = generate_answers(variant)
    for part in parts:
        assert get_fraction(part, right_answers[part.letter]) == 1, part.letter
        if part.input_form == "number":
            assert get_fraction(part, repr(variant.answer(part))) == 1, part.letter
    for trap_id in {trap_id for part in parts for trap_id in variant.list_trap_ids(part)}:
        raw_answers = generate_answers(variant, trap_id)
        marks = {mark.letter: mark for mark in mark_variant(variant, raw_answers)}
        if any(mark.verdict != "correct" for mark in marks.values()):
            earned = [
                get_fraction(part, raw_answers[part.letter]) if raw_answers[part.letter] else 0
                for part in parts
            ]
            assert min(earned) < 1, trap_id


@both_forms
@every_problem
def test_moodle(tmp_path, problem, multiple_choice):
    plan, pools, variants = build_export_plan(problem, multiple_choice, has_entry_fields=True)
    write_moodle(plan, pools, tmp_path / "quiz.xml", workers=1)
    questions = [item for item in read_moodle(tmp_path / "quiz.xml") if item.type == "cloze"]
    for variant, question in zip(variants, questions, strict=True):
        remaining_gaps = iter(question.gaps)
        gaps = {
            part: list(islice(remaining_gaps, prod(part.shape or ())))
            for part in variant.parts
            if part.step_reference
        }
        assert next(remaining_gaps, None) is None
        assert len({sum(gap.weight for gap in gaps[part]) / part.marks for part in gaps}) == 1
        assert not re.search("~%|~=|known mistake", question.text)
        for field, text in (
            ("questiontext", question.text),
            ("generalfeedback", question.solution),
        ):
            assert text.count(r"\(") == text.count(r"\)")
            for name in re.findall('src="@@PLUGINFILE@@/([^"]+)"', text):
                assert (field, name) in question.files

        def score_text(part, text, gaps=gaps):
            if part.shape:
                entries = zip(gaps[part], re.findall(NUMBER, text), strict=True)
                return mean(gap.score_response(entry)[0] for gap, entry in entries), ""
            (gap,) = gaps[part]
            options = [item.answer for item in gap.alternatives]
            return gap.score_response(to_quiz_input(part, text, options))

        check_marks(variant, lambda part, text: score_text(part, text)[0])
        for part in [part for part in gaps if part.input_form == "number"]:
            for text, accepted, accepted_range in list_nearby_numbers(variant, part):
                has_full_marks = score_text(part, text)[0] == 1
                # The center of a range is rounded for display, which widens it slightly.
                is_near_range = (
                    abs(float(text) - accepted_range.value) < 1.05 * accepted_range.tolerance
                )
                assert has_full_marks == accepted or (has_full_marks and is_near_range), (
                    part.letter,
                    text,
                )
            for trap_id, value in variant.get_trap_answers(part).items():
                fraction, feedback = score_text(part, repr(value))
                title = variant.spec.traps[trap_id].title
                assert fraction < 1
                assert re.findall(r"\w+", title)[-1] in feedback


@both_forms
@every_problem
def test_canvas(tmp_path, problem, multiple_choice):
    plan, pools, variants = build_export_plan(problem, multiple_choice, has_entry_fields=False)
    write_canvas(plan, pools, tmp_path / "quiz.zip", workers=1)
    (quiz,), images = read_canvas(tmp_path / "quiz.zip")
    assert {(group.pick, len(group.items)) for group in quiz.groups} == {(1, VARIANT_COUNT)}
    for index, variant in enumerate(variants):
        assert [group.points for group in quiz.groups] == [part.marks for part in variant.parts]
        items = {
            part: group.items[index] for part, group in zip(variant.parts, quiz.groups, strict=True)
        }
        for item in items.values():
            markup = "".join([item.text, *item.options.values(), *item.feedback.values()])
            assert item.text
            assert max(map(len, item.feedback.values())) <= 5120
            assert "Canvas limits its size" not in markup
            assert set(re.findall(r"<(\w+)", markup)) <= ALLOWED_TAGS
            assert set(re.findall('FILEBASE%24/([^"]+)"', markup)) <= images.keys()

        def get_fraction(part, text, rounding, items=items):
            if scale := re.search(r"Multiply your answer by .*?10\^\{(\d+)", items[part].text):
                text = Decimal(text).scaleb(int(scale[1]))
            return items[part].score_response(
                to_quiz_input(part, text, items[part].options.values()), rounding
            )

        for rounding in (False, True):
            check_marks(
                variant, lambda part, text, rounding=rounding: get_fraction(part, text, rounding)
            )
        for part in [part for part in items if part.input_form == "number"]:
            for text, accepted, accepted_range in list_nearby_numbers(variant, part):
                earned = get_fraction(part, text, True)
                # Allowing for four decimal places widens a range by under a unit.
                is_near_range = (
                    abs(float(text) - accepted_range.value) < 2 * accepted_range.tolerance
                )
                assert earned == accepted or (earned and is_near_range), (part.letter, text)
