"""A QTI 1.2 zip for Canvas: a quiz with one pick-one group for each part of each problem."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from zipfile import ZipFile

from drillbook.common.archives import create_zip, make_zip_entry
from drillbook.common.errors import SpecError
from drillbook.generator.assignment.plan import Plan
from drillbook.generator.lms import question_text
from drillbook.generator.lms.canvas_items import (
    IMAGE_BASE_URL,
    CanvasItem,
    build_items,
    compute_ident,
)
from drillbook.generator.lms.markup import LmsHtmlRenderer, load_macros, render_equation_image
from drillbook.generator.lms.pools import VariantPool, map_pool_variants


@dataclass(frozen=True, slots=True)
class CanvasQuiz:
    ident: str
    title: str
    group_count: int = 0
    marks: float = 0


def write_canvas(
    plan: Plan,
    pools: list[VariantPool],
    path: Path,
    workers: int | None = None,
    *,
    separate: bool = False,
) -> list[CanvasQuiz]:
    """Write `pools` to the zip `path` as one quiz, or one a problem if `separate`; return them."""
    xml = load_macros("canvas.xml")
    renderer = LmsHtmlRenderer(render_equation_image, IMAGE_BASE_URL)
    description = renderer.render_blocks(question_text.build_front_matter(plan.front_matter))
    combined_quiz = CanvasQuiz(
        compute_ident([(pool.seed, pool.size, pool.entry.multiple_choice) for pool in pools]),
        plan.front_matter.title,
    )

    def get_quiz(entry: tuple[VariantPool, object]) -> CanvasQuiz:
        pool = entry[0]
        return (
            CanvasQuiz(compute_ident(combined_quiz.ident, pool.seed), pool.title)
            if separate
            else combined_quiz
        )

    quizzes = []
    with create_zip(path) as package:
        for quiz, pool_items in groupby(map_pool_variants(build_items, pools, workers), get_quiz):
            quizzes.append(quiz := _write_quiz(package, quiz, pool_items, renderer.images))
            settings = xml.settings(quiz, description)
            package.writestr(make_zip_entry(f"{quiz.ident}/assessment_meta.xml"), settings)
        for name, image in renderer.images.items():
            package.writestr(make_zip_entry(f"images/{name}"), image)
        package.writestr(
            make_zip_entry("imsmanifest.xml"),
            xml.manifest(combined_quiz.ident, quizzes, renderer.images),
        )
    return quizzes


def _write_quiz(
    package: ZipFile,
    quiz: CanvasQuiz,
    pool_items: Iterable[tuple[VariantPool, Iterator[list[CanvasItem]]]],
    images: dict[str, bytes],
) -> CanvasQuiz:
    xml = load_macros("canvas.xml")
    points: list[float] = []
    with package.open(make_zip_entry(f"{quiz.ident}/{quiz.ident}.xml"), "w") as stream:
        stream.write(xml.opening(quiz).encode())
        for pool, variants in pool_items:
            for group in _group_items_by_part(pool, list(variants)):
                points.append(marks := group[0].marks)
                title = f"{pool.title} ({group[0].letter})"
                stream.write(
                    xml.group(compute_ident(quiz.ident, len(points)), title, marks).encode()
                )
                for item in group:
                    stream.write(item.xml.encode())
                    images |= item.images
                stream.write(xml.group_end().encode())
        stream.write(xml.closing().encode())
    return replace(quiz, group_count=len(points), marks=sum(points))


def _group_items_by_part(
    pool: VariantPool, variants: list[list[CanvasItem]]
) -> list[tuple[CanvasItem, ...]]:
    """Return each part's items across `variants`. Raises `SpecError` if their parts differ."""
    if len({tuple(item.marks for item in parts) for parts in variants}) > 1:
        spec = pool.entry.spec
        raise SpecError(
            f"The variants of {spec.id} differ in their parts or marks, and a Canvas group cannot.",
            spec.location,
            "Fix what decides the parts, with `set` in a sheet file.",
        )
    return list(zip(*variants, strict=True))
