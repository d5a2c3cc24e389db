"""The base of every widget that shows the store."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from metricsgui.view.state.store import Store
from metricsgui.view.style import painting


class Panel(QWidget):
    """Calls `refresh` after every change, but only while visible: hidden pages do no work."""

    alone = False  # as a page, it wants the window to itself

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._style_count = -1
        self._stale = True
        store.changed.connect(self._on_change)

    def restyle(self) -> None:
        """Before the first `refresh`, and after a change of language or theme."""

    def refresh(self) -> None:
        """Show the store's state. It runs on every step of a drag."""

    def catch_up(self) -> None:
        self._stale = False
        if self._style_count != self.store.style_count:
            self._style_count = self.store.style_count
            self.restyle()
        self.refresh()

    def _on_change(self) -> None:
        if self.isVisible():
            self.catch_up()
        else:
            self._stale = True

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.catch_up()


class Figure(Panel):
    """A picture that can fill a plot slot or be exported. It scales with its font."""

    def badge(self) -> str:
        """A few words to show beside its title, such as "modelled"."""
        return ""

    def add_options(self, menu: QMenu) -> None:
        """Its own choices, for the menu under its title."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        """Paint on any device, without a background. `box` has the widget's own size."""
        raise NotImplementedError


class PaintedFigure(Figure):
    """A figure that is just its `draw`."""

    def refresh(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.begin(self) as painter:
            self.draw(painter, QRectF(self.rect()))
