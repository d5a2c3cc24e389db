"""What a window needs to give a lesson: the bar, the pointer and the clicker's keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QWidget

from metricsgui.view.state.store import Store

if TYPE_CHECKING:
    from metricsgui.view.lessons.bar import LessonBar


class Classroom(QObject):
    """It builds nothing until a lesson starts. Its card and bar then go at the end of `rows`."""

    def __init__(
        self,
        host: QWidget,
        rows: QBoxLayout,
        store: Store,
        make_room: Callable[[str | None], object] | None = None,
    ) -> None:
        """`make_room` is given the name of what each step points at. A projector has none."""
        super().__init__(host)
        self._host, self._rows, self._store = host, rows, store
        self._make_room = make_room
        self._teaching = False
        self._keys: list[QShortcut] = []
        store.changed.connect(self._follow_store)
        self._follow_store()

    @cached_property
    def bar(self) -> LessonBar:
        from metricsgui.view.lessons.bar import LessonBar
        from metricsgui.view.lessons.pointer import Pointer
        from metricsgui.view.lessons.props import Props

        props, bar = Props(self._store), LessonBar(self._store, at_a_desk=bool(self._make_room))
        self._rows.addWidget(props)
        self._rows.addWidget(bar)
        bar.hide()
        self._store.changed.connect(props.follow_stage)
        props.follow_stage()
        Pointer(self._host, self._store)
        for key, step in (("PgDown", bar.player.forward), ("PgUp", bar.player.back)):
            self._keys.append(QShortcut(QKeySequence(key), self._host, step))
        bar.player.changed.connect(self._follow_player)
        return bar

    def _follow_store(self) -> None:
        teaching = self._store.borrowed and self.bar.player.active  # the editor borrows it too
        if self._teaching != teaching:
            self._teaching = teaching
            self.bar.setVisible(self._teaching)
            self._follow_player()

    def _follow_player(self) -> None:
        if self._make_room:
            self._make_room(self.bar.player.target)
        for key in self._keys:
            key.setEnabled(self.bar.player.has_clicker)
