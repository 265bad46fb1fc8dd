"""Content rendered as plain Unicode text."""
