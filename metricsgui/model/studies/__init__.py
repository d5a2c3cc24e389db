"""Questions asked of an analysis: what to decide, on which threshold, and for whom."""
