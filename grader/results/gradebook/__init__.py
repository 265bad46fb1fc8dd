"""Stored grading state: submissions, decisions and corrections."""
