"""What grading writes for people: feedback, tables and the report."""
