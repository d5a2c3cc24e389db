"""Finds every piece of text that a window paints, and says which are cut off or collide."""

from itertools import combinations
from typing import NamedTuple
from unittest import mock

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QGraphicsSimpleTextItem,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from metricsgui.view.plots.canvas import Canvas
from metricsgui.view.style import painting


class Text(NamedTuple):
    words: str
    size: int
    ink: QRectF  # in the window's coordinates
    room: QRectF
    elided: bool = False
    widget: QWidget | None = None


def settle():
    for _ in range(5):
        QApplication.processEvents()


def _room(widget, window):
    origin = QPointF(widget.mapTo(window, QPoint()))
    return QRectF(widget.visibleRegion().boundingRect()).translated(origin), origin


def _ink(words, font, top_left):
    metrics = QFontMetricsF(font)
    return metrics.tightBoundingRect(words).translated(top_left + QPointF(0, metrics.ascent()))


def painted_texts(window):
    found, elisions = [], set()
    text_at, fitted = painting.text_at, painting.fitted

    def note_text(painter, x, y, words, face, colour):
        text_at(painter, x, y, words, face, colour)
        widget = painter.device()
        if words.strip() and isinstance(widget, QWidget):
            room, origin = _room(widget, window)
            ink = painter.transform().mapRect(_ink(words, painter.font(), QPointF(x, y)))
            found.append(
                Text(words, face.size, ink.translated(origin), room, words in elisions, widget)
            )

    def note_fit(words, *rest, **more):
        shown, face = fitted(words, *rest, **more)
        if shown != words:
            elisions.add(shown)
            if not shown:
                found.append(Text(words, face.size, QRectF(), QRectF(), True))
        return shown, face

    settle()
    window.grab()  # which gives hidden widgets their sizes
    with (
        mock.patch.object(painting, "text_at", note_text),
        mock.patch.object(painting, "fitted", note_fit),
    ):
        window.grab()
    return [*found, *_in_labels(window), *_in_fields(window), *_in_plots(window)]


def _in_labels(window):
    for label in window.findChildren(QLabel):
        words, size = label.text(), label.font().pixelSize()
        if not (words.strip() and label.isVisible() and label.window() is window.window()):
            continue
        room, origin = _room(label, window)
        if room.isEmpty() and label.width():  # scrolled out of sight
            continue
        metrics, box = QFontMetricsF(label.font()), QRectF(label.rect())
        flags = label.alignment().value | (
            Qt.TextFlag.TextWordWrap.value if label.wordWrap() else 0
        )
        ink = metrics.boundingRect(box, flags, words)
        if label.wordWrap():
            ink.setHeight(label.heightForWidth(label.width()))
        ink.adjust(0, size / 5, 0, -size / 4)  # the letters do not fill their lines
        elided = words.endswith("…") and label.accessibleName() not in ("", words)
        yield Text(words, size, ink.translated(origin), room, elided, label)


def _in_fields(window):
    for field in window.findChildren(QLineEdit):
        if field.isVisible() and field.text():
            margins, wide = field.textMargins(), field.fontMetrics().horizontalAdvance(field.text())
            too_long = wide > field.width() - margins.left() - margins.right() - 4
            yield Text(field.text(), field.font().pixelSize(), QRectF(), QRectF(), too_long)


def _in_plots(window):
    for canvas in window.findChildren(Canvas):
        if not (canvas.isVisible() and canvas.frame):
            continue
        room, origin = _room(canvas.viewport(), window)
        if room.isEmpty():  # scrolled out of sight
            continue
        frame = canvas.frame
        upright = frame.height + painting.height(frame.face)
        for axis, length in ((frame.x, frame.width), (frame.y, upright)):
            title = painting.fitted(axis.title, frame.face, length)[0]
            yield Text(axis.title, frame.face.size, QRectF(), room, title != axis.title)
        for item in canvas.scene().items():
            if isinstance(item, QGraphicsSimpleTextItem) and item.isVisible():
                ink = _ink(item.text(), item.font(), item.pos() + origin)
                yield Text(item.text(), item.font().pixelSize(), ink, room, "…" in item.text())


def _texts_outside(window, skip):
    texts = painted_texts(window)
    return [t for t in texts if not (skip and t.widget and skip.isAncestorOf(t.widget))]


def _scrolls_sideways(widget):
    view = widget and widget.parentWidget()
    view = view.parentWidget() if isinstance(view, QHeaderView) else view
    return isinstance(view, QAbstractItemView) and view.horizontalScrollBar().maximum() > 0


def tables_cut_short(window):
    """The names of those that have columns out of sight."""
    views = [view for view in window.findChildren(QAbstractItemView) if view.isVisible()]
    return {view.accessibleName() for view in views if view.horizontalScrollBar().maximum()}


def faults(window, smallest=0, scrolls=False, skip=None):
    """With `scrolls`, text may run out of sight below or above. `skip` is a widget to leave out."""
    texts = _texts_outside(window, skip)
    assert len(texts) > 3  # the smallest dialog has four
    found = []
    for text in texts:
        slack = 10**4 if scrolls else 1.5
        if text.elided:
            found.append(f"elided: {text.words}")
        elif text.size < smallest:
            found.append(f"{text.size} px: {text.words}")
        elif scrolls and _scrolls_sideways(text.widget):
            continue
        elif not (
            text.ink.isEmpty() or text.room.adjusted(-1.5, -slack, 1.5, slack).contains(text.ink)
        ):
            found.append(f"clipped: {text.words}")
    for first, second in combinations(texts, 2):
        shared = first.ink & second.ink & first.room & second.room
        if shared.width() > 2.5 and shared.height() > 2.5:
            found.append(f"overlap: {first.words} / {second.words}")
    return found


def _spilt_texts(window, skip):
    for text in _texts_outside(window, skip):
        widget = text.widget
        if widget is None or isinstance(widget.parentWidget(), QAbstractItemView):
            continue  # a table's rows scroll
        box = QRectF(widget.rect()).translated(QPointF(widget.mapTo(window, QPoint())))
        if not box.adjusted(-1.5, -1.5, 1.5, 1.5).contains(text.ink):
            yield f"spills out of {type(widget).__name__}: {text.words}"


def _misplaced_widgets(window):
    """Those that a layout could not keep inside their parent, or apart."""
    for parent in (window, *window.findChildren(QWidget)):
        if not (parent.isVisible() and parent.layout() and parent.window() is window):
            continue
        placed = [each for each in _laid_out(parent.layout()) if each.isVisible()]
        for child in placed:
            if not (child.size().isEmpty() or parent.rect().contains(child.geometry())):
                yield f"{type(child).__name__} sticks out of {type(parent).__name__}"
        for first, second in combinations(placed, 2):
            if first.geometry().intersects(second.geometry()):
                yield f"{type(first).__name__} covers {type(second).__name__}"


def _laid_out(layout):
    for item in map(layout.itemAt, range(layout.count())):
        if item.widget():
            yield item.widget()
        elif item.layout():
            yield from _laid_out(item.layout())


def faults_when_scrolled(window, skip=None):
    """With everything that scrolls at its foot, and then at its top."""
    settle()
    found = list(_misplaced_widgets(window))
    for at_foot in (True, False):
        for area in window.findChildren(QScrollArea):
            bar = area.verticalScrollBar()
            bar.setValue(bar.maximum() if at_foot else 0)
        found += [*faults(window, scrolls=True, skip=skip), *_spilt_texts(window, skip)]
    return sorted(set(found))
