"""Figures, tables and reports, on their way to a file or the clipboard."""
