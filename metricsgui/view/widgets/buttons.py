"""Flat buttons and links. Their text is never read as markup."""

import math
from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QMenu,
    QSizePolicy,
)

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import say
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.focus import finish_typing
from metricsgui.view.widgets.pop_up import pop_up


class Look(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    LINK = auto()
    TITLE = auto()
    SEGMENT = auto()
    TAB = auto()


_PADDING = {Look.LINK: 2, Look.TITLE: 1, Look.SEGMENT: 7}


class Pressable(QAbstractButton):
    """Draws itself with `draw`, takes Enter, and shows a ring when reached by the keyboard."""

    def __init__(self) -> None:
        super().__init__()
        self._ringed = False
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.begin(self) as painter:
            self.draw(painter, QRectF(self.rect()))
            if self._ringed and self.hasFocus():
                painting.box(painter, QRectF(self.rect()), None, theme.current().ink, 5, 1.5)

    def focusInEvent(self, event: QFocusEvent) -> None:
        reason = Qt.FocusReason
        self._ringed = event.reason() in (reason.TabFocusReason, reason.BacktabFocusReason)
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()  # a click leaves the focus in the field, which would go on waiting
        if self.isVisible():  # what was typed may have taken it away, to come back as another
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Button(Pressable):
    """With `menu`, a click opens a menu that the callable fills afresh.

    A checkable link unfolds something, and its arrow says whether it has.
    """

    def __init__(
        self,
        text: str = "",
        pressed: Callable[[], object] | None = None,
        look: Look = Look.PLAIN,
        menu: Callable[[QMenu], object] | None = None,
    ) -> None:
        super().__init__()
        self._look, self._fill_menu = look, menu
        worded(self, accessibleName=text)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if pressed:
            self.clicked.connect(lambda: pressed())
        if menu:
            self.clicked.connect(self._open_menu)

    def text(self) -> str:
        # Qt's own text would turn a user's "&" into a shortcut.
        return self.accessibleName()

    def set_text(self, text: str) -> None:
        if say(text) != self.text():
            worded(self, accessibleName=text)
            if self._look is not Look.SEGMENT:
                self.updateGeometry()
            self.update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.LanguageChange, QEvent.Type.FontChange):
            self.updateGeometry()
        super().changeEvent(event)

    def _open_menu(self) -> None:
        assert self._fill_menu
        pop_up(self, self._fill_menu, self.mapToGlobal(self.rect().bottomLeft()))

    def _face(self, active: bool) -> painting.Type:
        if self._look is Look.TITLE:
            return painting.type_of(self, 1.04, bold=True)
        small = self._look in (Look.SEGMENT, Look.LINK)
        return painting.type_of(self, painting.SMALL if small else 1, active)

    def _arrow_room(self) -> int:
        unfolds = self._look is Look.LINK and self.isCheckable()
        return painting.em(self) if self._fill_menu or unfolds else 0

    def sizeHint(self) -> QSize:
        face = self._face(self._look in (Look.SEGMENT, Look.TAB, Look.PRIMARY))
        wide = painting.width(self.text(), face) + 2 * _PADDING.get(self._look, 11)
        tall = {Look.LINK: 1.5, Look.TITLE: 1.6, Look.SEGMENT: 1.7, Look.TAB: 2.5}.get(
            self._look, 2.1
        )
        return QSize(math.ceil(wide) + self._arrow_room() + 1, round(painting.em(self) * tall))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(3 * painting.em(self), 1000))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, look = theme.current(), self._look
        hovered, checked = self.underMouse() and self.isEnabled(), self.isChecked()
        ink = colours.ink
        if look is Look.PRIMARY and self.isEnabled():
            painting.box(painter, box, colours.accent, colours.ink if hovered else None)
            ink = colours.card
        elif look in (Look.PLAIN, Look.PRIMARY):
            lit = hovered or checked
            fill = colours.accent_wash if lit else colours.card
            painting.box(painter, box, fill, colours.accent if lit else colours.line)
        elif look is Look.SEGMENT and checked:
            painting.box(painter, box, colours.card, colours.line, 5)
        elif look is Look.TAB and checked:
            painting.box(painter, box.adjusted(8, box.height() - 3, -8, 0), colours.accent, None, 1)
            ink = colours.accent
        elif look is Look.LINK:
            ink = colours.ink if hovered else colours.accent
        elif look is Look.TITLE:
            ink = colours.accent if hovered else colours.ink
        elif not hovered:
            ink = colours.muted
        ink = ink if self.isEnabled() else colours.muted
        padding = min(_PADDING.get(look, 4), 3)
        box = box.adjusted(padding, 0, -padding - self._arrow_room(), 0)
        align = painting.LEFT if look in (Look.LINK, Look.TITLE) else painting.CENTRE
        face = self._face(checked or look is Look.PRIMARY)
        painting.text(painter, box, self.text(), face, ink, align)
        if size := self._arrow_room():
            centre = QPointF(box.right() + size / 2, box.center().y())
            chevron(painter, centre, size, ink, down=checked or not self.isCheckable())


def chevron(
    painter: QPainter, centre: QPointF, size: float, colour: str, down: bool = True
) -> None:
    arm = size / 4
    points = [(-arm, -arm / 2), (0, arm / 2), (arm, -arm / 2)]
    painter.setPen(painting.pen(colour, size / 9))
    painter.drawPolyline([centre + (QPointF(a, b) if down else QPointF(b, a)) for a, b in points])


def copy_or_save(fill_menu: Callable[[QMenu], object]) -> Button:
    return Button(Phrase("Copy or save"), look=Look.LINK, menu=fill_menu)
