"""How far the user has got in each lesson of the course, remembered between runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metricsgui.view.state import preferences

if TYPE_CHECKING:
    from metricsgui.io.lessons.lesson import Lesson

_GROUP = "lessons"


def done(lesson: Lesson) -> int:
    """The furthest step whose answer has been seen, counting from 1."""
    steps = preferences.recalled(f"{_GROUP}/{lesson.name}") if lesson.name else ""
    return min(int(steps), lesson.length) if steps.isdecimal() and len(steps) < 9 else 0


def note(lesson: Lesson, steps: int) -> None:
    if lesson.name and steps > done(lesson):
        preferences.remember(f"{_GROUP}/{lesson.name}", str(steps))


def forget() -> None:
    preferences.forget(_GROUP)
