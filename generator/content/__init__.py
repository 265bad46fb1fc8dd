"""The format-independent document model: blocks, figures and maths."""
