"""From the text of a column to its numbers: marks, limits, lists, and what cannot be read."""
