"""The keys of a sheet or exam file."""

from drillbook.generator.spec.validation import FieldDefinition

# Allowed on the sheet, a section, a pick or a problem. The innermost takes precedence.
OPTIONS = {
    "level": FieldDefinition(
        "text",
        "For problems that have levels. by-hand is standard, with `tables` and their numbers.",
        choices=("easy", "standard", "hard", "by-hand"),
    ),
    "tolerance": FieldDefinition("text", "A fixed tolerance, such as 0.01 or 1%."),
    "evaluated": FieldDefinition("flag", "Refuse arithmetic that is left undone."),
    "multiple_choice": FieldDefinition(
        "any", "true, or the letters of the numeric parts to set that way."
    ),
    "option_count": FieldDefinition(
        "number", "Options for each multiple-choice part; 4 if left out."
    ),
    "penalty": FieldDefinition("number", "The share of a part's marks that a wrong letter loses."),
    "dont_know": FieldDefinition("flag", "Add the option “I don't know”, which loses nothing."),
    "credit": FieldDefinition(
        "any", "The share of the marks that a trap still earns: one number, or one by trap id."
    ),
    "partial_credit": FieldDefinition("flag", "Mark a select-all part choice by choice."),
    "shuffle": FieldDefinition("flag", "false prints listed options in the file's order."),
    "space": FieldDefinition("number", "Working space under each part of an exam, in centimetres."),
}
SHEET_WIDE_KEYS = ("precision", "tables")
MARKS = FieldDefinition("any", "The problem's total, or a list with one figure for each part.")
SHEET = {
    "title": FieldDefinition("text", "The heading."),
    "course": FieldDefinition("text", "The course's code and name."),
    "date": FieldDefinition("text", "Printed as written."),
    "duration": FieldDefinition("text", "Such as 2 hours. A bare number is minutes."),
    "reading_time": FieldDefinition("text", "Such as 10 minutes."),
    "aids": FieldDefinition("any", "What candidates may bring."),
    "instructions": FieldDefinition("prose", "For the cover, or the head of a sheet."),
    "formula_sheet": FieldDefinition("prose", "Printed after the questions."),
    "logo": FieldDefinition("text", "A PNG or JPEG file."),
    "paper": FieldDefinition("text", "The paper size.", choices=("a4", "letter")),
    "precision": FieldDefinition("number", "Significant figures to work to; 3 if left out."),
    "tables": FieldDefinition(
        "flag", "Print logarithms, exponentials and roots, for no calculators."
    ),
    "versions": FieldDefinition(
        "number", "A few versions, A, B and so on, in place of one a student."
    ),
    "answer_sheet": FieldDefinition("flag", "Gather an exam's answers on detachable last pages."),
    "large_print": FieldDefinition("any", "The ids of students who need large print."),
    "problems": FieldDefinition("list", "The problems, in order."),
    "sections": FieldDefinition("list", "Sections, each with `title` and `problems`."),
    **OPTIONS,
}
SECTION = {
    "title": FieldDefinition("text", "The section's heading."),
    "intro": FieldDefinition("prose", "Shown under the heading."),
    "problems": FieldDefinition("list", "The section's problems.", required=True),
    **OPTIONS,
}
PICK = {
    "pick": FieldDefinition("number", "How many of them each paper gets.", required=True),
    "from": FieldDefinition("any", "The problems or topics to pick from.", required=True),
    "marks": MARKS,
    **OPTIONS,
}
ENTRY = {
    "data": FieldDefinition("text", "A table to use in place of a random one."),
    "target": FieldDefinition("text", "The table's class column; the last if left out."),
    "id_column": FieldDefinition("text", "The table's column of row ids, or none."),
    "encoding": FieldDefinition("text", "The table's encoding, such as cp1250."),
    "set": FieldDefinition("mapping", "Settings and values to fix."),
    "marks": MARKS,
    **OPTIONS,
}
USE = {
    "use": FieldDefinition("text", "A problem's id, a topic or a spec file.", required=True),
    **ENTRY,
}
ANY_ENTRY = {
    "use": FieldDefinition("text", ""),
    **ENTRY,
    **{name: SHEET[name] for name in SHEET_WIDE_KEYS},
}
