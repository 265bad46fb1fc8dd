"""Read scanned papers."""
