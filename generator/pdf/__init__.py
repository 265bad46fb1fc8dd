"""PDF compilation through XeLaTeX or Typst."""
