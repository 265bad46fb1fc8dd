"""Reading a typed formula as expression trees."""

from drillbook.grader.answers.formulas.reading import FormulaReader

__all__ = ["FormulaReader"]
