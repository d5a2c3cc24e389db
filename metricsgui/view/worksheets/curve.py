"""An exercise's ROC curve, on a grid from which its points can be read exactly."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from metricsgui.model.teaching.practice import LETTERS, Exercise
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.teaching.exercises import posing
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme

_ON_PAPER = painting.Type(11)


class ExerciseCurve(PaintedFigure):
    export_size = 250, 236
    still_in = (Drag.PREVALENCE,)

    def __init__(self, store: Store, exercise: Exercise) -> None:
        super().__init__(store)
        self.exercise = exercise

    def stand_in_name(self) -> str:
        return _("ROC curve")

    def description(self) -> str:
        return posing.curve_in_words(self.exercise) if self.exercise.curve else ""

    def _face(self) -> painting.Type:
        return _ON_PAPER if painting.is_on_paper() else painting.type_of(self, painting.SMALL)

    def place(self, box: QRectF, x: float, y: float) -> QPointF:
        """Of a point given in tenths. The square is centred in what the axes leave."""
        em = self._face().size
        room = box.adjusted(3.8 * em, 0.7 * em, -em, -3 * em)
        tenth = min(room.width(), room.height()) / 10
        return room.center() + QPointF(x - 5, 5 - y) * tenth

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em = theme.current(), self._face().size
        self._draw_grid(painter, box)
        points = [self.place(box, *point) for point in ((0, 0), *self.exercise.curve, (10, 10))]
        painter.setPen(painting.pen(colours.muted, 1, Qt.PenStyle.DashLine))
        painter.drawLine(points[0], points[-1])
        painter.setPen(painting.pen(colours.accent, em / 6))
        painter.drawPolyline(points)
        for letter, point in zip(LETTERS, points[1:-1], strict=False):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(colours.ink))
            painter.drawEllipse(point, em / 3.5, em / 3.5)
            label = QRectF(point.x() + em / 8, point.y() + em / 8, 1.3 * em, 1.4 * em)
            painting.text(
                painter, label, letter, painting.Type(em, True), colours.ink, painting.CENTRE
            )

    def _draw_grid(self, painter: QPainter, box: QRectF) -> None:
        colours, face = theme.current(), self._face()
        em, square = face.size, QRectF(self.place(box, 0, 10), self.place(box, 10, 0))
        line = 1.4 * em
        for tenth in range(11):
            at = self.place(box, tenth, tenth)
            painter.setPen(painting.pen(colours.line if tenth % 2 else colours.muted, 0.7))
            painter.drawLine(QLineF(at.x(), square.top(), at.x(), square.bottom()))
            painter.drawLine(QLineF(square.left(), at.y(), square.right(), at.y()))
            if tenth % 2 == 0:
                words = numbers.significant(tenth / 10)
                under = QRectF(at.x() - em, square.bottom() + 2, 2 * em, line)
                beside = QRectF(square.left() - 2.4 * em, at.y() - line / 2, 2 * em, line)
                painting.text(painter, under, words, face, colours.ink, painting.CENTRE)
                painting.text(painter, beside, words, face, colours.ink, painting.RIGHT)
        under = QRectF(square.left(), square.bottom() + 1.6 * em, square.width(), line)
        painting.text(painter, under, _("1 − specificity"), face, colours.ink, painting.CENTRE)
        beside = QRectF(square.left() - 3.8 * em, square.top(), line, square.height())
        painting.turned_text(painter, beside, metrics.short_name("sensitivity"), face, colours.ink)
