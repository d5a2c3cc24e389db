"""The base of every plot of the store: marks on axes, hover values and dragging."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from metricsgui.model import Scenario
from metricsgui.model.editing.edits import PREVALENCE_STOPS, nearest_stop, prevalence_stop
from metricsgui.view.panel import Figure
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.canvas import Canvas
from metricsgui.view.plots.marks import Mark
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.layouts import column

T = TypeVar("T")


class Plot(Figure):
    """Subclasses give `axes` and `marks`, and perhaps `hover` and `dragged_to`."""

    cursor_shape = Qt.CursorShape.ArrowCursor

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.canvas = Canvas()
        self._kept: dict[str, tuple[object, Any]] = {}
        self.setLayout(column(self.canvas))
        self.setMouseTracking(True)
        self.setCursor(self.cursor_shape)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(QSize(120, 90))

    def axes(self) -> tuple[Axis, Axis]:
        raise NotImplementedError

    def marks(self) -> Iterable[Mark]:
        raise NotImplementedError

    def hover(self, x: float, y: float) -> str:
        """The values at that point, as plain text."""
        return ""

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        return None

    def kept(self, name: str, key: object, make: Callable[[], T]) -> T:
        """What `make` gave last time, while the key, the language and the theme stay the same."""
        key = key, self.store.style_count
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        made: T = self._kept[name][1]
        return made

    def at_prevalence(self, prevalence: float) -> Scenario | None:
        """The scenario with the slider's nearest stop."""
        if not self.store.analysis.has_both_classes:
            return None
        return replace(
            self.store.scenario, prevalence=float(PREVALENCE_STOPS[prevalence_stop(prevalence)])
        )

    def at_threshold(self, threshold: float) -> Scenario | None:
        ranking = self.store.analysis.ranking
        if ranking is None:
            return None
        stops = ranking.stops
        nearest = float(stops[nearest_stop(stops, threshold)])
        if not ranking.modelled and ranking.sign * (threshold - stops[-2]) > 0:
            nearest = float(stops[-1])
        return self.store.scenario.with_test(threshold=nearest)

    def refresh(self) -> None:
        self.canvas.show_marks(*self.axes(), self.marks())

    def draw(self, painter: QPainter, box: QRectF) -> None:
        self.canvas.draw(painter, box)

    def position_of(self, x: float, y: float) -> QPointF:
        return (
            QPointF(self.canvas.frame.px(x), self.canvas.frame.py(y))
            if self.canvas.frame
            else QPointF()
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        QToolTip.hideText()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, position = self.canvas.frame, event.position()
        if frame is None:
            return
        point = frame.data(position.x(), position.y())
        if event.buttons() & Qt.MouseButton.LeftButton:
            if scenario := self.dragged_to(*point):
                self.store.edit(scenario, gesture=self, held=True)
        elif not event.buttons():
            inside = frame.rect.contains(position) and not self.store.concealed
            QToolTip.showText(
                event.globalPosition().toPoint(), tip(self.hover(*point) if inside else ""), self
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.store.end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()
