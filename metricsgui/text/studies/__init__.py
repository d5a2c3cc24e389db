"""Words for intervals, thresholds, decisions, comparisons and many classes."""
