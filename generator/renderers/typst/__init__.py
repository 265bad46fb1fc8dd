"""Content rendered as Typst markup."""
