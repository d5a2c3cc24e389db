"""A painted figure in layers, so that a drag repaints only what moves."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip

from metricsgui.text import descriptions
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme

_LINES = 3  # kept for the finding, at the least


class Sketch(PaintedFigure):
    """A backdrop that is kept as a picture, what moves over it, and a finding in words below."""

    least_height = 13  # in ems. The finding gives way before the picture gets lower than this
    square = False  # then the finding stands beside the picture on a wide, low page

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def backdrop_key(self) -> object:
        """The backdrop is painted again when this changes."""
        raise NotImplementedError

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def finding(self) -> str:
        raise NotImplementedError

    def subject(self) -> str:
        """What is drawn against what, for a screen reader. It gives no answer away."""
        return self.badge()

    def description(self) -> str:
        found = descriptions.hidden() if self.masked else self.finding()
        return descriptions.sentences(self.subject(), found)

    @property
    def face(self) -> painting.Type:
        return painting.type_of(self, painting.SMALL)

    @property
    def zoom(self) -> float:
        """For the thickness of lines."""
        return painting.em(self) / theme.BASE_SIZE

    def _look(self) -> object:
        return self.extent, painting.em(self)

    @property
    def _beside(self) -> bool:
        return self.square and self.extent.width() > 1.8 * self.extent.height()

    @property
    def _text_left(self) -> float:
        # A letter such as J reaches to the left of where it starts.
        return 0.64 * self.extent.width() if self._beside else painting.em(self) / 8

    def finding_lines(self) -> tuple[str, ...]:
        words = "" if self.masked else self.finding()
        return painting.wrapped(
            words, painting.type_of(self), self.extent.width() - self._text_left
        )

    def picture_box(self, lines: int = 0) -> QRectF:
        """The finding keeps the most room it has needed, so that the picture does not jump."""
        if self._beside:
            return QRectF(0, 0, round(0.62 * self.extent.width()), self.extent.height())
        most = self.kept("lines", self._look(), lambda: [_LINES])
        most[0] = max(most[0], lines)
        em, step = painting.em(self), painting.line_height(painting.type_of(self))
        fitting = (self.extent.height() - self.least_height * em - em // 2) // step
        # A line more, sooner than cut a sentence short.
        room = min(most[0], fitting + 1) * step + em // 2 if fitting >= _LINES else 0
        return QRectF(0, 0, self.extent.width(), self.extent.height() - room)

    def _backdrop(self, box: QRectF) -> QPixmap:
        picture = painting.blank(
            box.size().toSize(), self.devicePixelRatioF(), theme.current().card
        )
        with painting.begin(picture) as painter:
            self.draw_backdrop(painter, box)
        return picture

    def _paste_backdrop(self, painter: QPainter, box: QRectF) -> None:
        key = self.backdrop_key(), self._look(), box, self.devicePixelRatioF(), self.masked
        card, (wide, tall) = theme.colour(theme.current().card), (self.width(), self.height())
        painter.fillRect(QRectF(0, box.bottom() - 1, wide, tall), card)
        painter.fillRect(QRectF(box.right() - 1, 0, wide, tall), card)
        painter.drawPixmap(0, 0, self.kept("backdrop", key, lambda: self._backdrop(box)))

    def _paint(self, painter: QPainter, backdrop: Callable[[QPainter, QRectF], None]) -> None:
        lines, face = self.finding_lines(), painting.type_of(self)
        box = self.picture_box(len(lines))
        backdrop(painter, box)
        self.draw_live(painter, box)
        left, step = self._text_left, painting.line_height(face)
        if self._beside:
            top = max((self.extent.height() - step * len(lines)) / 2, 0)
        else:
            top = box.bottom() + face.size // 2
        fitting = max(int((self.extent.height() - top) // step), 0)
        for index, line in enumerate(lines[:fitting]):
            rest = " ".join(lines[index:]) if index == fitting - 1 else line  # which is elided
            row = QRectF(left, top + index * step, self.extent.width() - left + 1, step)
            painting.text(painter, row, rest, face, theme.current().ink, least=1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.begin(self) as painter:
            self._paint(painter, self._paste_backdrop)
        self.describe_soon()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press is the first step of a drag."""
        QToolTip.hideText()
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.store.end_gesture()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        painter.save()
        painter.translate(box.topLeft())
        self._paint(painter, self.draw_backdrop)
        painter.restore()
