"""The base of every plot of the store: marks on axes, hover values and dragging."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from metricsgui.model import Scenario
from metricsgui.model.decision_rule import explored
from metricsgui.model.editing.edits import PREVALENCE_STOPS, nearest_stop, prevalence_stop
from metricsgui.text import descriptions
from metricsgui.text.language import _
from metricsgui.view.panel import Figure
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.canvas import Canvas
from metricsgui.view.plots.items import by_kind
from metricsgui.view.plots.marks import Curve, Dot, Guide, Mark, Note
from metricsgui.view.plots.renderer import Renderer, frame_within
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.layouts import column


class Plot(Figure):
    """Subclasses give `axes` and `marks`, and perhaps `hover` and `dragged_to`."""

    cursor_shape = Qt.CursorShape.ArrowCursor

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.canvas = Canvas()
        self.setLayout(column(self.canvas))
        self.setMouseTracking(True)
        self.setCursor(self.cursor_shape)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(QSize(120, 90))

    def axes(self) -> tuple[Axis, Axis]:
        raise NotImplementedError

    def marks(self) -> Iterable[Mark]:
        raise NotImplementedError

    def key(self) -> tuple[tuple[str, str], ...]:
        """The names and colours of curves that run too close together to carry their own."""
        return ()

    def _keyed_axes(self) -> tuple[Axis, Axis]:
        x, y = self.axes()
        return x, y._replace(key=key) if (key := self.key()) else y

    def hover(self, x: float, y: float) -> str:
        """The values at that point, as plain text."""
        return ""

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        return None

    def reading(self) -> str:
        """The values where the sliders stand: at the first upright line, or else the last dot."""
        kinds = by_kind(self.canvas.marks)
        uprights = [(guide.x, 0.0) for guide in kinds[Guide] if guide.x is not None]
        places = uprights or [(dot.x, dot.y) for dot in reversed(kinds[Dot])]
        return self.hover(*places[0]) if places else ""

    def stand_in_name(self) -> str:
        return _("Plot")

    def description(self) -> str:
        x, y = self.axes()
        kinds = by_kind(self.canvas.marks)
        names = [curve.label for curve in kinds[Curve] if curve.label]
        names += [name for name, _colour in self.key()]
        return descriptions.sentences(
            descriptions.plotted(x.title, y.title, names),
            self.badge(),
            ", ".join(note.text.strip() for note in kinds[Note]),
            descriptions.hidden() if self.store.concealed else self.reading(),
        )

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
        return self.store.scenario.with_test(rule=explored(nearest))

    def refresh(self) -> None:
        self.canvas.show_marks(*self._keyed_axes(), self.marks())
        self.describe_soon()

    def axis_titles(self) -> tuple[str, ...]:
        return tuple(axis.title for axis in self.axes())

    def draw(self, painter: QPainter, box: QRectF) -> None:
        pairs = zip(self._keyed_axes(), self.axis_titles_in_force(), strict=True)
        x, y = (axis._replace(title=title) for axis, title in pairs)
        Renderer().draw_plot(painter, frame_within(box, x, y, painting.em(self)), self.marks())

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
            self.show_reading(event, self.hover(*point) if frame.rect.contains(position) else "")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.store.end_gesture()

    def leaveEvent(self, event: QEvent) -> None:
        QToolTip.hideText()
