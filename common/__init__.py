"""Errors, files, workers and tables. Nothing here knows about exams."""
