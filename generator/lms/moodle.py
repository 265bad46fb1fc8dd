"""Moodle XML: a category for each problem, and a cloze question for each variant."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import batched, chain
from pathlib import Path

from drillbook.common.files import open_atomic
from drillbook.generator.assignment.plan import Plan
from drillbook.generator.content.blocks import Blocks, prepend_label
from drillbook.generator.lms import cloze, question_text
from drillbook.generator.lms.array_fields import set_lists_as_choices, split_into_entry_parts
from drillbook.generator.lms.markup import LmsHtmlRenderer, load_macros, render_mathjax
from drillbook.generator.lms.pools import VariantPool, map_pool_variants
from drillbook.generator.presentation.model import Question
from drillbook.generator.presentation.question import build_question, render_template
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.variant.variant import Variant

IMAGE_BASE_URL = "@@PLUGINFILE@@"
MAX_NAME_LENGTH = 200
DIGEST_LENGTH = 6
NUMBER_RULES = (
    "Use a decimal point, and no commas. Work out any fraction or percentage first: Moodle does "
    "not calculate it."
)


@dataclass(frozen=True, slots=True)
class MoodleCategory:
    """A question category. A quiz takes one random question from it, worth `marks`."""

    name: str
    marks: float


@dataclass(frozen=True, slots=True)
class _HtmlField:
    html: str
    files: dict[str, str]


def write_moodle(
    plan: Plan, pools: list[VariantPool], path: Path, workers: int | None = None
) -> list[MoodleCategory]:
    """Write `pools` to the XML file `path`, and return the categories that it defines."""
    xml, root_name = load_macros("moodle.xml"), plan.front_matter.title
    categories: list[MoodleCategory] = []
    with open_atomic(path, owner_only=True) as stream:
        stream.write(xml.opening().encode())
        if front_matter := question_text.build_front_matter(plan.front_matter):
            description = str(xml.description("Instructions", _render_field(front_matter)))
            name = _build_category_name("Instructions", [description])
            stream.write(xml.category(_format_category_path(root_name, name), None).encode())
            stream.write(description.encode())
        for _, variants in map_pool_variants(_build_questions, pools, workers):
            questions_by_title: dict[str, list[tuple[float, str]]] = {}
            for questions in variants:
                for name, marks, text in questions:
                    questions_by_title.setdefault(name, []).append((marks, text))
            for title, category_questions in questions_by_title.items():
                name = _build_category_name(title, (text for _, text in category_questions))
                categories.append(
                    MoodleCategory(name, max(marks for marks, _ in category_questions))
                )
                stream.write(
                    xml.category(
                        _format_category_path(root_name, name), categories[-1].marks
                    ).encode()
                )
                stream.writelines(text.encode() for _, text in category_questions)
        stream.write(xml.closing().encode())
    return categories


def _build_category_name(title: str, questions: Iterable[str]) -> str:
    """Return `title` with a digest of `questions`, because Moodle merges categories by name."""
    digest = hashlib.sha256()
    for question in questions:
        digest.update(question.encode())
    return f"{title} [{digest.hexdigest()[:DIGEST_LENGTH]}]"


def _format_category_path(*names: str) -> str:
    """Return `names` as a category path. A literal slash is doubled, or dropped at either end."""
    levels = (name[-MAX_NAME_LENGTH:].strip("/ ").replace("/", "//") for name in names)
    return "/".join(["$course$/top", *levels])


def _build_questions(
    pool: VariantPool, number: int, variant: Variant
) -> list[tuple[str, float, str]]:
    """Return the category, marks and XML of each question. Cloze has no gap for an essay."""
    variant = set_lists_as_choices(variant, f"{pool.seed} {number}", has_entry_fields=True)
    question = build_question(variant)
    essays = list(_iter_essays(pool, number, variant, question))
    parts = [part for part in variant.parts if part.step_reference]
    if not parts:
        return essays
    prompts = {prompt.letter: prompt for prompt in question.parts}
    renderer = LmsHtmlRenderer(render_mathjax, IMAGE_BASE_URL)
    has_number_input = any(part.input_form in ("number", "grid") for part in parts)
    number_format = question_text.describe_number_format(
        variant.rules.significant_figures, NUMBER_RULES
    )
    opening = (*question.body, *[number_format] * has_number_input)
    pieces = [cloze.escape_outside_gaps(renderer.render_blocks(opening))]
    fields = {part: split_into_entry_parts(variant, part) for part in parts}
    weights = iter(cloze.compute_weights(list(chain.from_iterable(fields.values()))))
    for part in parts:
        prompt = prompts[part.letter]
        prompt_blocks = (
            *prepend_label(f"({part.letter})", prompt.ask),
            *question_text.build_instruction(prompt),
        )
        pieces.append(cloze.escape_outside_gaps(renderer.render_blocks(prompt_blocks)))
        gaps = [cloze.format_gap(variant, field, next(weights)) for field in fields[part]]
        markup = _arrange_gaps(gaps, part.shape[1]) if part.shape else gaps[0]
        pieces.append(f'<div style="margin-bottom:1em">{markup}</div>')
    solution = tuple(
        block
        for part, part_solution in zip(parts, build_solutions(variant, parts), strict=True)
        for block in prepend_label(
            f"({part.letter})", question_text.build_solution_blocks(part_solution)
        )
    )
    name = f"{pool.title[:MAX_NAME_LENGTH]} {pool.format_variant_number(number)}"
    text = load_macros("moodle.xml").cloze(
        name, _attach_images("\n".join(pieces), renderer), _render_field(solution)
    )
    return [(pool.title, sum(part.marks for part in parts), str(text)), *essays]


def _arrange_gaps(gaps: list[str], column_count: int) -> str:
    rows = ("</td><td>".join(row) for row in batched(gaps, column_count, strict=True))
    return f"<table><tr><td>{'</td></tr><tr><td>'.join(rows)}</td></tr></table>"


def _iter_essays(
    pool: VariantPool, number: int, variant: Variant, question: Question
) -> Iterator[tuple[str, float, str]]:
    essay_indexes = [
        index for index, part in enumerate(variant.parts) if part.input_form == "prose"
    ]
    for count, index in enumerate(essay_indexes, start=1):
        part = variant.parts[index]
        category = f"{pool.title}: written answer" + f" {count}" * (count > 1)
        model_answer = render_template(part.spec.solution, variant.exact_evaluator, part.bindings)
        name = f"{category[-MAX_NAME_LENGTH:]} {pool.format_variant_number(number)}"
        text = load_macros("moodle.xml").essay(
            name,
            _render_field(question_text.build_standalone_part(question, index)),
            _render_field(model_answer),
            part.marks,
        )
        yield category, part.marks, str(text)


def _render_field(content: Blocks) -> _HtmlField:
    renderer = LmsHtmlRenderer(render_mathjax, IMAGE_BASE_URL)
    return _attach_images(cloze.escape_outside_gaps(renderer.render_blocks(content)), renderer)


def _attach_images(markup: str, renderer: LmsHtmlRenderer) -> _HtmlField:
    return _HtmlField(
        markup, {name: b64encode(data).decode() for name, data in renderer.images.items()}
    )
