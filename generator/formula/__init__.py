"""The formula language: its compiler, templates, values and exact arithmetic."""
