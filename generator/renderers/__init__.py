"""Content rendered as HTML, Markdown, LaTeX, Typst or terminal text."""
