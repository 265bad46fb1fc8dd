"""Plots and tree diagrams, and their format-independent layout."""
