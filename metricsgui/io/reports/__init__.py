"""One analysis, written out in each format."""
