"""Last stage: from rows to a scenario."""
