"""Numeric options do not reveal the right one, and still offer traps."""

from collections import Counter

import pytest
from support.specs import compile_spec_text

from drillbook.generator.assignment.paper_sampler import draw_entry_variant
from drillbook.generator.assignment.plan import ALL_PARTS, PlanEntry
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant import siblings
from drillbook.generator.variant.sampler import draw_variant

SPEC = """
    title: Options
    draw: {p: 0.601..0.949, q: 0.601..0.949}
    question: "{{ p }} and {{ q }}"
    steps: {result: p * 1}
    parts: [{ask: Find it., answer: result}]
    traps:
      slip: {result: TRAP, title: A slip, why: It is wrong., avoid: Check it.}
"""


def draw_papers(spec, count, pins=None):
    entry = PlanEntry(spec, pins or {}, multiple_choice=(ALL_PARTS,))
    return [draw_entry_variant(entry, str(seed)) for seed in range(count)]


def list_options(part):
    return [float(text) for text in part.choices.values()]


def draw_options(trap_formula, *, count=300, pins=None, text=SPEC):
    """Return the right value, the trap's value and the options of `count` variants."""
    variants = draw_papers(compile_spec_text(text.replace("TRAP", trap_formula)), count, pins)
    return [
        (variant.get_number(part).value, variant.get_trap_answers(part)["slip"], list_options(part))
        for variant in variants
        for part in variant.parts
    ]


def is_offered(value, options):
    return pytest.approx(value, rel=0.004) in options


@pytest.mark.parametrize(
    ("trap_formula", "compute_trap"),
    [("1 - p", lambda p: 1 - p), ("-p", lambda p: -p), ("p * 0.693", lambda p: p * 0.693)],
)
def test_a_trap_with_a_fixed_relation_is_offered_but_does_not_identify_the_answer(
    trap_formula, compute_trap
):
    rows, hit_count = draw_options(trap_formula), 0
    for right, _, options in rows:
        related = [option for option in options if is_offered(compute_trap(option), options)]
        candidates = [option for option in related or options if option > 0.6]
        hit_count += is_offered(right, candidates) / len(candidates)
    assert hit_count / len(rows) < 0.34
    assert sum(is_offered(trap_value, options) for _, trap_value, options in rows) > 45


def test_a_table_lookup_has_other_cells_as_options_at_any_rank():
    ranks = set()
    for variant in draw_papers(Bank().load_spec("evaluation/model-selection"), 40):
        part = variant.parts[2]
        options = sorted(list_options(part))
        cells = {cell for column in variant.parameters["data"].cells.values() for cell in column}
        assert cells.issuperset(options)
        ranks.add(options.index(variant.get_number(part).value))
    assert ranks == {0, 1, 2, 3}


def test_distractors_recur_between_papers_no_more_than_right_answers_do():
    rows = draw_options("q", text=SPEC.replace("p * 1", "p^9"), count=200)
    wrong_counts = Counter(
        option
        for right, _, options in rows[:100]
        for option in options
        if not is_offered(right, [option])
    )
    hit_count = sum(
        is_offered(right, [min(options, key=wrong_counts.__getitem__)])
        for right, _, options in rows[100:]
    )
    assert hit_count < 38


def test_a_common_answer_is_not_right_more_often_than_chance_when_listed():
    text = SPEC.replace("p * 1", "0.5 if p < 0.67 else p")
    rows = [row for row in draw_options("-q", text=text) if 0.5 in row[2]]
    assert sum(right == 0.5 for right, _, _ in rows) / len(rows) < 0.33


def test_a_paper_draws_few_siblings_and_shares_the_pool(monkeypatch):
    seeds = []

    def record_draw(spec, seed, *arguments):
        seeds.append(seed)
        return draw_variant(spec, seed, *arguments)

    monkeypatch.setattr(siblings, "draw_variant", record_draw)
    draw_options("q", count=50)
    assert sum(seed.startswith("pool") for seed in seeds) == siblings.POOL_SIZE
    assert len(seeds) < siblings.POOL_SIZE + 50 * 4


def test_options_do_not_depend_on_the_papers_drawn_before():
    entries = [
        PlanEntry(compile_spec_text(SPEC.replace("TRAP", "p * q")), multiple_choice=(ALL_PARTS,))
        for _ in range(2)
    ]
    class_options = [draw_entry_variant(entries[0], str(seed)).numeric_options for seed in range(9)]
    assert draw_entry_variant(entries[1], "8").numeric_options == class_options[8]


def test_a_trap_that_looks_like_an_answer_is_offered():
    rows = draw_options("q", count=100)
    assert sum(is_offered(trap_value, options) for _, trap_value, options in rows) > 90


@pytest.mark.parametrize("trap_formula", ["q", "p * q / 3", "p + 0.03", "3 * p + q"])
def test_no_rank_is_right_much_more_often_than_chance(trap_formula):
    rows = draw_options(trap_formula)
    ranks = Counter(sum(option < right - 5e-4 for option in options) for right, _, options in rows)
    assert max(ranks.values()) / len(rows) < 0.34


def test_the_typical_value_is_not_right_more_often_than_chance():
    rows = draw_options("p * q / 3")
    hit_count = sum(
        is_offered(right, [min(options, key=lambda option: abs(option - 0.775))])
        for right, _, options in rows
    )
    assert hit_count / len(rows) < 0.34


def test_the_centre_of_a_narrow_distribution_is_not_right_more_often_than_chance():
    text = SPEC.replace("result: p * 1", "result: 0.13 + (p + q) / 22")
    rows = draw_options("p * q * 9", count=200, text=text)
    hit_count = sum(
        is_offered(right, [min(options, key=lambda option: abs(option - 0.2))])
        for right, _, options in rows
    )
    assert hit_count / len(rows) < 0.36


def test_a_fixed_question_takes_every_rank_and_usually_offers_its_trap():
    rows = draw_options("q", count=200, pins={"p": 0.62, "q": 0.7})
    ranks = Counter(sorted(options).index(0.62) for _, _, options in rows)
    assert min(ranks[rank] for rank in range(4)) > 30
    assert sum(0.7 in options for _, _, options in rows) > 130


def test_siblings_keep_the_story_and_the_pins():
    spec = compile_spec_text(SPEC.replace("TRAP", "q") + "    stories: {a: {n: 1}, b: {n: 2}}\n")
    variant = draw_variant(spec, "1", {"q": 0.7}).variant
    samples = [sibling["a"] for sibling in siblings.iter_siblings(variant, "1", {"q": 0.7})]
    assert {(sample.story, sample.trap_values["slip"]) for sample in samples} == {
        (variant.parameters["story"], 0.7)
    }
    assert len({sample.value for sample in samples}) > 6
