"""Lesson files. `docs/teaching.md` describes the format."""

SUFFIX = ".lesson"
