"""Fitting a solution and its mistakes into the three feedback fields of a Canvas question."""

from dataclasses import dataclass, replace

from drillbook.generator.content.blocks import Blocks
from drillbook.generator.lms import question_text
from drillbook.generator.lms.markup import LmsHtmlRenderer, render_plain_maths

# Canvas refuses to save a field of over 5,120 characters, counted after it rewrites links.
MAX_FEEDBACK_LENGTH = 4_800
OMISSION_NOTE = question_text.build_remark(
    "Some of this feedback is omitted, because Canvas limits its size."
)


@dataclass(frozen=True, slots=True)
class CanvasFeedback:
    """HTML for each field. Canvas shows `correct` or `incorrect`, and below it `general`."""

    general: str
    correct: str
    incorrect: str


def build_feedback(
    solution: Blocks, mistakes: Blocks, renderer: LmsHtmlRenderer, *, is_essay: bool
) -> CanvasFeedback:
    """Return the fields for `solution` and `mistakes`, each within `MAX_FEEDBACK_LENGTH`.

    The start of a solution that is too long even with plain-text maths moves to both `correct`
    and `incorrect`, where it takes priority over `mistakes`. An essay has only `general`.
    """
    split_index = next(
        index for index in range(len(solution) + 1) if _fits_as_text(solution[index:], renderer)
    )
    head, tail = solution[:split_index], solution[split_index:]
    if is_essay:
        return CanvasFeedback(render_field(solution, renderer), "", "")
    both = (*mistakes, *head)
    return CanvasFeedback(
        render_field(tail, renderer),
        render_field(head, renderer),
        render_field(both if _fits_as_text(both, renderer) else (*head, *mistakes), renderer),
    )


def render_field(content: Blocks, renderer: LmsHtmlRenderer) -> str:
    """Return `content` as HTML within `MAX_FEEDBACK_LENGTH`.

    Blocks get plain-text maths, first to last, until the field fits. If it still does not, the
    last blocks are replaced by a note.
    """
    text_renderer = replace(renderer, render_maths=render_plain_maths)
    rendered = [renderer.render_blocks((block,)) for block in content]
    for index, block in enumerate(content):
        if len("\n".join(rendered)) > MAX_FEEDBACK_LENGTH:
            rendered[index] = text_renderer.render_blocks((block,))
    note: list[str] = []
    while len("\n".join(rendered + note)) > MAX_FEEDBACK_LENGTH:
        rendered.pop()
        note = [renderer.render_blocks((OMISSION_NOTE,))]
    return "\n".join(rendered + note)


def _fits_as_text(content: Blocks, renderer: LmsHtmlRenderer) -> bool:
    """Return whether `content` fits one field, converting its maths only if that is needed."""
    renderers = (renderer, replace(renderer, render_maths=render_plain_maths))
    return any(
        len(candidate.render_blocks(content)) <= MAX_FEEDBACK_LENGTH for candidate in renderers
    )
