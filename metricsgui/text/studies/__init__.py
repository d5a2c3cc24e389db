"""Words for intervals, thresholds, decisions, calibration and groups."""
