"""A teacher's own lesson files: the recent ones, or any other."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from metricsgui.io.lessons import SUFFIXES, is_lesson
from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.reader import read
from metricsgui.model import InputError
from metricsgui.text.language import _, explain, say
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import menu_text

Use = Callable[[Lesson], object]


def offer_own_lessons(menu: QMenu, window: QWidget, store: Store, use: Use) -> None:
    """By their files' names, so that none is read until it is chosen."""
    recent = list(filter(is_lesson, preferences.recent_files()))
    for path in recent:
        name = path.name[: path.name.lower().rindex(SUFFIXES[0])]
        menu.addAction(menu_text(say(name)), partial(attempt, store, use, path))
    folder = str(recent[0].parent) if recent else ""
    menu.addAction(_("Open a lesson file…"), partial(_choose, window, store, use, folder))


def _choose(window: QWidget, store: Store, use: Use, folder: str) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    kinds = f"{_('Lessons')} ({patterns});;{_('All files')} (*)"
    name, _kind = QFileDialog.getOpenFileName(window, _("Open a lesson file…"), folder, kinds)
    if name:
        attempt(store, use, Path(name))


def attempt(store: Store, use: Use, path: Path) -> None:
    """A faulty file is refused with its line. A sound one joins the recent files."""

    def done(lesson: Lesson) -> None:
        preferences.add_recent_file(path)
        use(lesson)

    def failed(error: InputError) -> None:
        store.warn(f"{say(path.name)} · {explain(error)}")

    store.jobs.run(lambda _progress: read(path), done, failed)
