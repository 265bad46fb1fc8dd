"""The keys of a spec. Validation, error messages and the JSON Schema all use these tables."""

from drillbook.generator.spec.validation import FieldDefinition

# A key that only a stored spec has: see stored_markup.py.
MARKUP_KEY = "markup"

LOOP_FIELD = FieldDefinition(
    "text", "Repeat over values: `c in classes`, or `c in classes, a in query`."
)

SPEC_FIELDS = {
    "title": FieldDefinition(
        "text", "The problem's name. It must not give an answer away.", required=True
    ),
    "like": FieldDefinition("text", "A problem whose keys this one starts from."),
    "stories": FieldDefinition(
        "any", "A file in stories/ by name, or a mapping of story names to stories."
    ),
    "facts": FieldDefinition("mapping", "Fixed data that formulas read by name."),
    "settings": FieldDefinition(
        "mapping", "Conventions: a default, or a list of choices, default first."
    ),
    "functions": FieldDefinition("mapping", "Formulas to reuse, such as `odds(p): p / (1 - p)`."),
    "variables": FieldDefinition(
        "mapping", "Symbols that stay in formulas, each with its domain, such as `x: real`."
    ),
    "draw": FieldDefinition("mapping", "What varies between students: a formula for each name."),
    "needs": FieldDefinition("list", "What even pinned data must meet, as `that` and `else`."),
    "fair": FieldDefinition(
        "mapping", "What a random draw must meet: a description and its formula."
    ),
    "balance": FieldDefinition("formula", "A condition that should hold in half of the variants."),
    "question": FieldDefinition("prose", "What the student reads before the parts."),
    "hint": FieldDefinition("prose", "A nudge, for parts with no hint of their own."),
    "steps": FieldDefinition("mapping", "The derivation: a formula, or a step, for each name."),
    "parts": FieldDefinition("list", "What is asked, each with `ask` and `answer`.", required=True),
    "traps": FieldDefinition("any", "Known mistakes: for each id, the formulas that it replaces."),
}
NEED_FIELDS = {
    "that": FieldDefinition("formula", "The condition.", required=True),
    "else": FieldDefinition("prose", "What to tell the user when it fails.", required=True),
}
STEP_FIELDS = {
    "for": LOOP_FIELD,
    "formula": FieldDefinition("formula", "How the value is worked out.", required=True),
    "symbol": FieldDefinition("text", "The value's name in LaTeX. With it, the working is shown."),
    "rule": FieldDefinition("text", "The general formula in LaTeX, shown before the numbers."),
    "say": FieldDefinition("prose", "The reasoning, shown before the working."),
    "then": FieldDefinition("prose", "A remark, table or figure, shown after the working."),
    "domain": FieldDefinition(
        "text", "Its possible values: probability, positive, non-negative, integer or a range."
    ),
}
PART_FIELDS = {
    "for": LOOP_FIELD,
    "when": FieldDefinition("formula", "Ask the part only if this holds."),
    "ask": FieldDefinition("prose", "The instruction to the student.", required=True),
    "answer": FieldDefinition("formula", "The step that answers it, such as `score[c]`."),
    "alternatives": FieldDefinition("list", "Other right answers, each written as `answer` is."),
    "up_to": FieldDefinition(
        "text",
        "What a right answer may differ by.",
        choices=("sign", "scale", "constant"),
    ),
    "marks": FieldDefinition("number", "Marks for the part; 1 if left out."),
    "kind": FieldDefinition(
        "text",
        "The kind of answer, where the value does not show it.",
        choices=(
            "number",
            "count",
            "label",
            "set",
            "order",
            "text",
            "vector",
            "matrix",
            "sequence",
            "formula",
        ),
    ),
    "choices": FieldDefinition(
        "any", "The labels that the student chooses among: a list or a formula."
    ),
    "options": FieldDefinition(
        "any", "Shown lettered. The answer is a letter, or a step with a key or position from 0."
    ),
    "mistakes": FieldDefinition("formula", "A mapping from a wrong choice to the id of its trap."),
    "recalls": FieldDefinition(
        "formula", "A list of names for the facts that the part asks from memory."
    ),
    "hint": FieldDefinition("prose", "A nudge for this part."),
    "solution": FieldDefinition("prose", "Shown after the part's working."),
    "rubric": FieldDefinition("list", "For a part marked by hand: items with `text` and `marks`."),
    "tolerance": FieldDefinition("text", "A fixed tolerance, such as 0.01 or 1%."),
    "varying": FieldDefinition(
        "list", "The variables that a formula's `up_to` factor or constant may not depend on."
    ),
    "log_base": FieldDefinition("text", "The base of `log` in a typed formula; e if left out."),
    "evaluated": FieldDefinition("flag", "Refuse arithmetic that is left undone."),
    "trivial": FieldDefinition("flag", "Allow draws in which the answer is 0 or 1."),
}
RUBRIC_ITEM_FIELDS = {
    "text": FieldDefinition("prose", "What earns the marks.", required=True),
    "marks": FieldDefinition("text", "The marks; negative for a deduction.", required=True),
}
TRAP_TEXT_FIELDS = {
    "title": FieldDefinition("text", "The mistake in a few words.", required=True),
    "why": FieldDefinition("prose", "What the mistake is and why it tempts.", required=True),
    "avoid": FieldDefinition("prose", "How to avoid it."),
}
TRAP_FIELDS = {
    **TRAP_TEXT_FIELDS,
    "when": FieldDefinition("formula", "The trap applies only if this holds."),
    "explain": FieldDefinition("prose", "Feedback with this variant's numbers."),
    "credit": FieldDefinition("number", "The share of the marks that it still earns, below 1."),
    "charge_each_part": FieldDefinition("flag", "It costs every part in which it is made."),
}
FUNCTION_FIELDS = {
    "formula": FieldDefinition("formula", "The function's value.", required=True),
    "about": FieldDefinition("text", "Its entry in the reference."),
}
