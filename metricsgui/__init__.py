"""See what a classifier's or a medical test's numbers mean, and which metric to trust."""

__version__ = "0.1.0"
