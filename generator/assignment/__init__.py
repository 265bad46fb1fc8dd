"""A sheet or exam for a class: its plan, its key, and the files generated from them."""
