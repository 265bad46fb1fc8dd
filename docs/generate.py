"""Writes the two generated pages, functions.md and gallery.md: python docs/generate.py"""

import inspect
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from drillbook.generator.content.blocks import ListBlock
from drillbook.generator.content.figures.model import Diagram, Plot, Tree
from drillbook.generator.formula.values import format_label
from drillbook.generator.library import load_functions
from drillbook.generator.presentation.export import build_prompt_blocks
from drillbook.generator.presentation.question import build_question
from drillbook.generator.renderers import markdown
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.sampler import draw_variant

NOTICE = "<!-- Written by docs/generate.py. -->"


def format_row(*cells: str) -> str:
    """Return a Markdown table row, with each of `cells` on one line."""
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def iter_function_reference_lines() -> Iterator[str]:
    """Yield the lines of functions.md."""
    yield f"{NOTICE}\n# Functions\n\nWhat a [formula](specs.md#formulas) can call.\n"
    functions = sorted(load_functions().values(), key=attrgetter("group.heading"))
    for heading, group in groupby(functions, attrgetter("group.heading")):
        yield f"## {heading}\n\n| function | gives |\n|---|---|"
        for function in group:
            yield format_row(f"`{function.usage}`", inspect.getdoc(function.body) or "")
        yield ""
    yield "## Written as formulas\n"
    yield "These are in `problem_bank/functions/`. A solution shows their working in place.\n"
    yield "| function | gives |\n|---|---|"
    for signature, entry in Bank().functions.items():
        yield format_row(
            f"`{signature}`", entry["about"] if isinstance(entry, dict) else f"`{entry}`"
        )


def iter_gallery_lines() -> Iterator[str]:
    """Yield the lines of gallery.md."""
    bank = Bank()
    yield f"{NOTICE}\n# The bank\n"
    yield (
        f"{len(bank.files)} problems, each with one sample variant. "
        "`drillbook solve ID --seed 1` shows the same variant with its worked solution.\n"
    )
    yield "In the settings, the default comes first. `--set` changes one, or pins a drawn value.\n"
    for topic, ids in groupby(bank.files, lambda spec_id: spec_id.partition("/")[0]):
        yield f"## {topic}\n"
        for spec_id in ids:
            yield from iter_problem_lines(bank.load_spec(spec_id))


def iter_problem_lines(spec: Spec) -> Iterator[str]:
    """Yield the gallery's entry for `spec`, with the variant of seed 1."""
    yield f"### {spec.id}\n\n{spec.title}.\n"
    settings = (
        f"`{name}` ({', '.join(map(format_label, values))})"
        for name, values in spec.settings.items()
    )
    if spec.settings:
        yield f"- Settings: {', '.join(settings)}"
    yield f"- Drawn: {', '.join(f'`{name}`' for name in spec.draw)}"
    yield f"- Traps: {', '.join(f'`{name}`' for name in spec.traps)}\n"
    question = build_question(draw_variant(spec, "1").variant)
    body = [block for block in question.body if not isinstance(block, Plot | Tree | Diagram)]
    parts = ListBlock(tuple(map(build_prompt_blocks, question.parts)), numbered=True)
    summary = "Sample" + " (without its figure)" * (len(body) < len(question.body))
    yield f"<details><summary>{summary}</summary>\n"
    yield f"{markdown.render_blocks((*body, parts)).strip()}\n\n</details>\n"


def build_pages() -> dict[str, str]:
    """Return the text of each generated page, by file name."""
    pages = {"functions.md": iter_function_reference_lines(), "gallery.md": iter_gallery_lines()}
    return {name: "\n".join(lines).strip() + "\n" for name, lines in pages.items()}


if __name__ == "__main__":
    for name, text in build_pages().items():
        Path(__file__).with_name(name).write_text(text, encoding="utf-8")
