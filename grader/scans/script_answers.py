"""Turn a script's stored readings into accepted and held answers, given the key."""

from collections.abc import Mapping, Sequence

from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.papers.answer_fields import NONE_OPTION
from drillbook.generator.papers.layout import AnswerBox
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.scans.acceptance import BoxDecision
from drillbook.grader.scans.bubbles import BubbleState
from drillbook.grader.scans.ink import MAX_STRAY_AREA_MM2
from drillbook.grader.scans.number_fields import decide_entries, decide_number
from drillbook.grader.scans.page_reader import decide_field_bubbles
from drillbook.grader.scans.scripts import Script
from drillbook.grader.scans.store import ScannedPage
from drillbook.grader.submissions.model import ReviewItem
from drillbook.grader.submissions.scan_files import ScriptAnswers

# Students see these, so none may depend on the key: the other reasons share one message.
_UNCERTAIN_MESSAGE = "The handwriting needs a person to read it."
_MESSAGES = {
    "cancelled": "Something in the box is crossed out.",
    "not-a-number": "The box holds more than a plain number.",
    "outside-box": "The writing crosses the edge of the box.",
    "faint-ink": "The box has faint marks.",
    "empty-entry": "Some entries are empty.",
    "unclear-bubble": "A bubble is unclear.",
    "several-bubbles": "Bubbles that exclude each other are marked.",
    "cancelled-bubble": "A bubble is crossed out, and no other is marked.",
    "working": "No answer is given, but there is working or a mark near the question.",
    "extra-sheet": "No answer is given, but the script has an extra sheet.",
    "handwritten": "This kind of answer is read by a person.",
    "not-visible": "The answer's outline cannot be found on the scan.",
    "unaligned": "The scan of its page could not be aligned.",
    "conflict": "Its page was scanned more than once, and the readings differ.",
}
# The line reader's text is noise for these reasons.
_TEXTLESS_REASONS = ("cancelled", "not-a-number", "faint-ink")


def decide_script(script: Script, variants: Sequence[Variant]) -> ScriptAnswers:
    """Return the answers of `script`, whose questions are `variants`."""
    answers, review_items = {}, {}
    bubble_states = {page.id: decide_field_bubbles(page.fields) for page in script.pages}
    for number, variant in enumerate(variants, 1):
        accepted: dict[str, str] = {}
        likely: dict[str, str] = {}
        for part in variant.parts:
            part_id = format_part_id(number, part.letter)
            boxes = [box for box in script.layout.boxes if box.part == part_id]
            missing = [box.page for box in boxes if not script.list_scans(box.page)]
            if missing:
                message = f"Page {missing[0]} is missing from the scans."
                # A written part shows no reason, and its mark must lapse when the page arrives.
                texts = (f"[{message}]",) * (part.input_form == "prose")
                review_items[part_id] = ReviewItem("not-text", message, texts)
                continue
            if part.input_form == "prose":
                continue
            decision = _decide_part(script, variant, part, boxes, bubble_states, accepted, likely)
            text = "" if decision.reason in _TEXTLESS_REASONS else decision.text
            likely[part.letter] = text
            if decision.status == "accepted":
                answers[part_id] = accepted[part.letter] = text
            elif decision.status == "review":
                message = _MESSAGES.get(decision.reason or "", _UNCERTAIN_MESSAGE)
                review_items[part_id] = ReviewItem("not-text", message, (text,) * bool(text))
    return ScriptAnswers(answers, review_items)


def _decide_part(
    script: Script,
    variant: Variant,
    part: Part,
    boxes: Sequence[AnswerBox],
    bubble_states: Mapping[str, Mapping[str, Sequence[BubbleState]]],
    accepted: Mapping[str, str],
    likely: Mapping[str, str],
) -> BoxDecision:
    if len({box.page for box in boxes}) != 1:
        return BoxDecision("review", "", "handwritten")
    part_id, kind = boxes[0].part, boxes[0].kind

    def decide_scan(page: ScannedPage) -> BoxDecision:
        if page.kind != "aligned":
            return BoxDecision("review", "", "unaligned")
        field = page.fields[part_id]
        if not field.is_visible:
            return BoxDecision("review", "", "not-visible")
        if kind == "bubble":
            return _decide_choice(part, boxes, bubble_states[page.id][part_id])
        if kind == "number":
            return decide_number(variant, part, field.boxes[0], accepted, likely)
        if kind == "entry" and part.input_form == "grid":
            indexed = sorted(zip(boxes, field.boxes, strict=True), key=lambda x: x[0].index or 0)
            return decide_entries(variant, part, [reading for _, reading in indexed])
        if kind == "line" and not field.ink_area:
            return BoxDecision("blank", "")
        return BoxDecision("review", "", "handwritten")

    decisions = list(map(decide_scan, script.list_scans(boxes[0].page)))
    if len({decision.text.replace(",", ".") for decision in decisions}) > 1:
        return BoxDecision("review", "", "conflict")
    # A paper that was printed twice may have two writers, so any doubt in one scan holds the part.
    decision = max(decisions, key=lambda item: item.status == "review")
    if decision.status == "blank" and any(
        page.working_ink.get(part_id, 0) > MAX_STRAY_AREA_MM2 for page in script.pages
    ):
        return BoxDecision("review", "", "working")
    if decision.status == "blank" and script.list_extra_sheets():
        return BoxDecision("review", "", "extra-sheet")
    return decision


def _decide_choice(
    part: Part, boxes: Sequence[AnswerBox], states: Sequence[BubbleState]
) -> BoxDecision:
    options = [
        box.option or "" for box, state in zip(boxes, states, strict=True) if state == "marked"
    ]
    text = ", ".join(options)
    if "uncertain" in states:
        return BoxDecision("review", text, "unclear-bubble")
    if len(options) > 1 and (part.input_form == "single_choice" or NONE_OPTION in options):
        return BoxDecision("review", text, "several-bubbles")
    if options:
        return BoxDecision("accepted", text)
    if "cancelled" in states:
        return BoxDecision("review", "", "cancelled-bubble")
    return BoxDecision("blank", "")
