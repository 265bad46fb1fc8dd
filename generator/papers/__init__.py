"""Sheets, exams, worked solutions and marker's guides, rendered from templates."""
