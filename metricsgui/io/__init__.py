"""Reads and writes tables, documents, lessons and reports. No Qt."""
