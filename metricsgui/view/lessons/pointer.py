"""A ring around the thing that a lesson's step is about."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets import focus

_SHIFTS = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class Pointer(QWidget):
    """It is masked to the ring itself, so what changes inside the ring never repaints it."""

    def __init__(self, host: QWidget, store: Store) -> None:
        super().__init__(host)
        self._host, self._store, self._player = host, store, LessonPlayer.of(store)
        self._watched: list[QWidget] = []
        self._layout: object = None
        self._new_step = True  # only then does it scroll; afterwards that is up to the user
        self.around: QWidget | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        # Widgets find their places only after the change that shows them.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._place)
        self._player.changed.connect(self._follow_step)
        store.changed.connect(self._follow_layout)
        self._soon.start()

    def _follow_step(self) -> None:
        self._new_step = True
        self._soon.start()

    def _follow_layout(self) -> None:
        if self._player.active and self._store.layout is not self._layout:
            self._layout = self._store.layout
            self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SHIFTS:
            self._soon.start()
        return False

    def _watch(self, candidates: list[QWidget]) -> None:
        """Each candidate and its ancestors: any of them may move it, show it or hide it."""
        for widget in self._watched:
            widget.removeEventFilter(self)
        self._watched = [self._host] if self._player.target else []
        for candidate in candidates:
            ancestor: QWidget | None = candidate
            while ancestor is not None and ancestor is not self._host:
                self._watched.append(ancestor)
                ancestor = ancestor.parentWidget()
        for widget in self._watched:
            widget.installEventFilter(self)

    @property
    def _thickness(self) -> int:
        return max(3, painting.em(self) // 5)

    def _part_in_view(self, widget: QWidget) -> QRect:
        """In the host's coordinates. A scrolling column may have cut some of it off."""
        parent = widget.parentWidget()
        if widget is self._host or parent is None:
            return self._host.rect()
        whole = QRect(widget.mapTo(self._host, QPoint()), widget.size())
        return whole & self._part_in_view(parent)

    def _place(self) -> None:
        name = self._player.target
        candidates = list(self._host.findChildren(QWidget, name)) if name else []
        self._watch(candidates)
        self.around = next((widget for widget in candidates if widget.isVisible()), None)
        if self.around and self._new_step:
            self._new_step = False
            focus.scroll_to(self.around)
        ring = QRect() if self.around is None else self._part_in_view(self.around)
        if ring.isEmpty():
            self.hide()
            return
        clear, close = self._thickness + 1, self._thickness // 3
        # The parts of the matrix have text right next to them, so there the ring keeps close.
        below = close if name in OUTCOMES or str(name).startswith("rate_") else clear
        above = close if name == "matrix" else below
        self.setGeometry(ring.adjusted(-clear, -above, clear, below) & self._host.rect())
        band = self._thickness * 3 // 2 + 1  # the rounded corners cut a little further in
        inside = self.rect().adjusted(band, band, -band, -band)
        self.setMask(QRegion(self.rect()).subtracted(QRegion(inside)))
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        thickness = self._thickness
        with painting.begin(self) as painter:
            box = QRectF(self.rect())
            painting.box(painter, box, None, theme.current().accent, 2.5 * thickness, thickness)
