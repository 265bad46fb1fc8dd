"""One reader for each type of submission file."""
