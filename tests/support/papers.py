"""Hand-built papers with the same structure as those generated from the bank."""

from random import Random

from support.rendering import make_table

from drillbook.generator.content.blocks import Equation, Math, Paragraph
from drillbook.generator.papers.model import (
    Candidate,
    FrontMatter,
    MarkerGuide,
    Paper,
    PaperItem,
    Section,
    WorkedSolutions,
)
from drillbook.generator.presentation.model import MarkerNotes, Prompt, Question, Solution

SECRET = "0.31415"
SHEET = FrontMatter("Week 4 worked examples", course="COMP3308 Machine Learning")


def make_prose(*content):
    return (Paragraph(content),)


EXAM = FrontMatter(
    "Final examination",
    kind="exam",
    course="COMP3308 Machine Learning",
    date="14 June 2027",
    duration="2 hours",
    reading_time="10 minutes",
    aids="One A4 sheet of notes. No calculators.",
    instructions=make_prose("Answer every question. Do not open this paper until you are told to."),
    formula_sheet=(Equation(("H(S)", r"= -\sum_i p_i \log_2 p_i")),),
    value_table=(
        make_table([Math("x"), "2", "3", "5"], [Math(r"\log_2 x"), "1", "1.585", "2.322"]),
    ),
)


def make_question(random):
    rows = [[str(random.randint(2, 60)) for _ in range(3)] + ["yes"] for _ in range(5)]
    body = (
        *make_prose(
            f"A spam filter is tested on {random.randint(50, 900)} messages that it has never ",
            "seen before. The table gives the counts for each class ",
            Math("c"),
            ", and a new message is to be classified.",
        ),
        make_table(["Links", "Words", "Images", "Spam"], *rows),
    )
    parts = (
        Prompt("a", make_prose("Find ", Math(r"P(\text{spam} \mid x)"), "."), 2, "number"),
        Prompt("b", make_prose("Is the message spam?"), 1, "label", "yes or no", (), ("yes", "no")),
        Prompt("c", make_prose("Find the recall."), 1.5, "number"),
    )
    return Question("Naive Bayes", body, parts)


def make_paper(id="00123", name="Ada Lovelace", front=SHEET, question_count=2, **candidate):
    random = Random(id)
    items = tuple(
        PaperItem(number, make_question(random)) for number in range(1, question_count + 1)
    )
    return Paper(front, Candidate(f"K{id}-2M", id, name, **candidate), (Section(items),))


def make_single_question_paper(body, front=SHEET, parts=None):
    parts = parts or (Prompt("a", make_prose("Find it."), 1, "number"),)
    item = PaperItem(1, Question("Odd one", body, parts))
    return Paper(front, Candidate("K7QF-2M", "00123", "Ada"), (Section((item,)),))


def make_solutions(paper):
    random = Random(paper.candidate.id)

    def make_fraction():
        return rf"\frac{{{random.randint(1, 30)}}}{{{random.randint(31, 99)}}}"

    def make_solution():
        product = r" \cdot ".join(make_fraction() for _ in range(4))
        working = (r"P(c \mid x)", r"= P(c) \prod_i P(x_i \mid c)", f"= {product}")
        step = (
            *make_prose("Multiply the prior by the likelihood of each attribute, given the class."),
            Equation((*working, f"= {make_fraction()}", rf"\approx 0.{random.randint(100, 999)}")),
        )
        return Solution((step,), (Math(make_fraction()), f" or {SECRET}"))

    parts = tuple(tuple(make_solution() for _ in item.question.parts) for item in paper.items)
    return WorkedSolutions(paper, parts)


def make_guide(paper):
    notes = MarkerNotes((SECRET,), "0.312 to 0.316", ((("0.144",), "they gave the likelihood"),))
    return MarkerGuide(paper, tuple((notes,) * len(item.question.parts) for item in paper.items))


def write_template(directory, name, text):
    (directory / name).parent.mkdir(parents=True, exist_ok=True)
    (directory / name).write_text(text, encoding="utf-8")
    return directory
