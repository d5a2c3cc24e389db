"""What was observed: rows, scores and their tallies, many classes, the two-normal model."""
