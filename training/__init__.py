"""Compose handwriting from glyph data, and train the networks that read scans."""
