"""Ordinal-reference cases: a source with a row of like things, and two edits that differ only in their target."""
