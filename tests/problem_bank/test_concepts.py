"""The concept pools: variants agree with the pool, and wording does not give answers away."""

import re
from statistics import mean

import pytest
from support.bank import draw_variants, list_answers, load_bank_spec

from drillbook.generator.content.blocks import Paragraph
from drillbook.generator.formula import interpolation
from drillbook.generator.presentation import question
from drillbook.generator.renderers import html
from drillbook.generator.spec.bank import Bank
from drillbook.grader.marking.marks import mark_variant

TOPICS = [name.removesuffix("/concepts") for name in Bank().files if name.endswith("/concepts")]
GUESSING_STRATEGIES = {
    "absolute": r"\b(always|never|must|every|only|all|any|exactly|cannot|whatever|however)\b",
    "hedge": r"\b(can|may|tends?|typically|usual|about)\b",
    "negation": r"\b(not|no|never|nothing|cannot|without)\b",
}


def load_pool(topic):
    return load_bank_spec(f"{topic}/concepts").facts["pool"]


def render_text(blocks):
    return " ".join(
        html.render_blocks(tuple(blocks)).replace("<p>", "").replace("</p>", "").split()
    )


@pytest.mark.parametrize("topic", TOPICS)
def test_a_pool_is_large_and_complete(topic):
    subjects = load_pool(topic)
    assert len({subject[side] for subject in subjects for side in ("right", "wrong")}) >= 16
    assert all(subject["why"] for subject in subjects)
    assert {subject["trap"] for subject in subjects} == set(
        load_bank_spec(f"{topic}/concepts").traps
    )


@pytest.mark.parametrize(
    ("topic", "level"), [*((t, "standard") for t in TOPICS), ("bayes", "easy"), ("trees", "hard")]
)
def test_the_answers_fit_the_statements_as_printed(topic, level):
    printed = {
        render_text(interpolation.parse_markdown(subject[side])): (number, side == "right")
        for number, subject in enumerate(load_pool(topic))
        for side in ("right", "wrong")
    }
    for variant in draw_variants(f"{topic}/concepts", level=level):
        *singles, one, several = question.build_question(variant).parts
        judged = [printed[render_text(part.ask)] for part in singles]
        lists = [
            [printed[render_text([Paragraph(o)])] for o in part.options] for part in (one, several)
        ]
        only, chosen = (
            {k for k, (_, true) in zip("ABCDE", statements, strict=False) if true}
            for statements in lists
        )
        assert list_answers(variant) == [*(str(true).lower() for _, true in judged), *only, chosen]
        subjects = [number for number, _ in judged + lists[0] + lists[1]]
        assert len(subjects) == len(set(subjects))

        selection_marks = mark_variant(
            variant, {variant.parts[-1].letter: ", ".join("ABCDE"[: len(lists[1])])}
        )
        believed = {load_pool(topic)[number]["trap"] for number, true in lists[1] if not true}
        assert set(selection_marks[-1].traps) == believed


@pytest.mark.parametrize("topic", TOPICS)
def test_length_does_not_predict_the_answer(topic):
    right, wrong = (
        [len(subject[side]) for subject in load_pool(topic)] for side in ("right", "wrong")
    )
    longer_is_true = mean((r > w) + (r == w) / 2 for r in right for w in wrong)
    assert 0.4 <= longer_is_true <= 0.6


@pytest.mark.parametrize("strategy", GUESSING_STRATEGIES)
@pytest.mark.parametrize("topic", TOPICS)
def test_wording_does_not_predict_the_answer(topic, strategy):
    right, wrong = (
        sum(
            bool(re.search(GUESSING_STRATEGIES[strategy], subject[side], re.IGNORECASE))
            for subject in load_pool(topic)
        )
        for side in ("right", "wrong")
    )
    assert abs(right - wrong) <= 2


@pytest.mark.parametrize("word", ["always", "never", "only", "must", "can", "sure"])
def test_no_single_word_predicts_the_answer_across_the_pools(word):
    truths = [
        side == "right"
        for topic in TOPICS
        for subject in load_pool(topic)
        for side in ("right", "wrong")
        if word in re.findall(r"\w+", subject[side])
    ]
    assert 1 / 3 <= mean(truths) <= 2 / 3
