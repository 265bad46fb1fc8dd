"""Content rendered as XeLaTeX."""
