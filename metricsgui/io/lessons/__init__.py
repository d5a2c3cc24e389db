"""Lesson files. `docs/lessons.md` describes the format."""

from pathlib import Path

SUFFIX = ".lesson"
SUFFIXES = SUFFIX, f"{SUFFIX}.txt"  # Notepad likes to add its own to any name


def is_lesson(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)
