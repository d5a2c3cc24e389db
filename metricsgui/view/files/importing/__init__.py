"""Opening a table of predictions."""
