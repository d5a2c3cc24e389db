"""Plain text that is cheap to change: unlike a QLabel's, a new text asks for no new layout."""

import math

from PySide6.QtCore import QEvent, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import say
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip


class _Words(QWidget):
    """A `Phrase` follows the language by itself. `tone` names a colour of the theme."""

    def __init__(self, text: str, tone: str, scale: float, bold: bool, align: float) -> None:
        super().__init__()
        self._text, self._tone, self._scale, self._bold = text, tone, scale, bold
        self._align = align

    @property
    def face(self) -> painting.Type:
        return painting.type_of(self, self._scale, self._bold)

    @property
    def colour(self) -> str:
        return str(getattr(theme.current(), self._tone))

    def text(self) -> str:
        return say(self._text)

    def set_text(self, text: str, tone: str | None = None) -> None:
        tone = tone or self._tone
        if (text, tone) != (self._text, self._tone):
            self._text, self._tone = text, tone
            self.setAccessibleName(self.text())
            self.refit(isinstance(text, Phrase))
            self.update()

    def refit(self, fully: bool = True) -> None:
        """The window calls this after a change of language."""


class Label(_Words):
    """One line, which shrinks a little and then elides. Give a changing one some stretch."""

    def __init__(
        self,
        text: str = "",
        tone: str = "ink",
        scale: float = 1.0,
        bold: bool = False,
        align: float = painting.LEFT,
    ) -> None:
        super().__init__(text, tone, scale, bold, align)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._hinted = 0

    def _wanted(self) -> int:
        return math.ceil(painting.width(self.text(), self.face)) + 1

    def refit(self, fully: bool = True) -> None:
        if fully or self._wanted() > max(self._hinted, self.width()):
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        self._hinted = self._wanted()
        return QSize(self._hinted, painting.line_height(self.face))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, painting.line_height(self.face))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.begin(self) as painter:
            box = QRectF(self.rect())
            painting.text(painter, box, self.text(), self.face, self.colour, self._align)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._wanted() > self.width() + 1:
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)


def heading(text: str = "") -> Label:
    return Label(text, scale=1.1, bold=True)


def caption(text: str = "", align: float = painting.LEFT) -> Label:
    return Label(text, "muted", painting.SMALL, align=align)


class Paragraph(_Words):
    """Wrapped text, as tall as it needs. With a `wash`, it sits on a box of that colour."""

    def __init__(
        self,
        text: str = "",
        tone: str = "ink",
        scale: float = 1.0,
        bold: bool = False,
        align: float = painting.LEFT,
        wash: str | None = None,
    ) -> None:
        super().__init__(text, tone, scale, bold, align)
        self._wash = wash
        self._padding = 8 if wash else 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.refit()

    def show_text(self, text: str, tone: str | None = None) -> None:
        """Like `set_text`, and takes no room at all when there is nothing to say."""
        self.set_text(text, tone)
        if self.isHidden() == bool(text):
            self.setVisible(bool(text))

    def refit(self, fully: bool = True) -> None:
        lines = painting.wrapped(self.text(), self.face, self.width() - 2.0 * self._padding)
        tall = len(lines) * painting.line_height(self.face) + self._padding * 3 // 2
        if tall != self.maximumHeight():
            self.setFixedHeight(tall)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.refit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.begin(self) as painter:
            box = QRectF(self.rect())
            if self._wash:
                painting.box(painter, box, getattr(theme.current(), self._wash))
            box.adjust(self._padding, 0, -self._padding, 0)
            painting.paragraph(painter, box, self.text(), self.face, self.colour, self._align)


def refit_all(root: QWidget) -> None:
    for words in root.findChildren(_Words):
        words.refit()
