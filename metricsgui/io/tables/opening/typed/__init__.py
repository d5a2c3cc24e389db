"""Formats whose columns have types."""
