"""Questions asked of an analysis: resampling, decisions, comparisons, averages."""
