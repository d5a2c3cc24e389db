"""Plain text, in a stock `QLabel` that is cheap to change.

The label is in no layout: there, each new text would lay out the whole window again.
"""

import math
from itertools import zip_longest

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import say
from metricsgui.text.teaching.glossary import explained
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.slider import Slider

# Where `theme.palette` puts each colour.
_TONES = {
    "ink": QPalette.ColorRole.WindowText,
    "muted": QPalette.ColorRole.PlaceholderText,
    "accent": QPalette.ColorRole.Link,
    "danger": QPalette.ColorRole.BrightText,
}
_SIDES = {
    painting.LEFT: Qt.AlignmentFlag.AlignLeft,
    painting.CENTRE: Qt.AlignmentFlag.AlignHCenter,
    painting.RIGHT: Qt.AlignmentFlag.AlignRight,
}
_ADD_TO_LINES = QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value


class _Words(QWidget):
    """A `Phrase` follows the language by itself. Text in the tone "danger" is announced."""

    def __init__(self, text: str, tone: str, scale: float, bold: bool) -> None:
        super().__init__()
        self._text, self._tone, self._scale, self._bold = text, tone, scale, bold
        self._shown_face: painting.Type | None = None
        self.label = QLabel(self, textFormat=Qt.TextFormat.PlainText)
        self.label.setForegroundRole(_TONES[tone])

    @property
    def face(self) -> painting.Type:
        return painting.type_of(self, self._scale, self._bold)

    def text(self) -> str:
        return say(self._text)

    def set_text(self, text: str, tone: str | None = None) -> None:
        tone = tone or self._tone
        if (text, tone) == (self._text, self._tone):
            return
        if tone != self._tone:
            self.label.setForegroundRole(_TONES[tone])
            self.update()
        self._text, self._tone = text, tone
        self.refit(isinstance(text, Phrase))
        if text and tone == "danger":
            accessibility.announce(self.label, self.text())

    def refit(self, fully: bool = True) -> None:
        """The window calls this after a change of language."""

    def _show(self, words: str, face: painting.Type) -> None:
        if face != self._shown_face:
            self._shown_face = face
            self.label.setFont(theme.font(*face))
        self.label.setText(words)
        self.label.setAccessibleName(self.text())  # whole, whatever is shown
        if self.label.isHidden() == bool(self._text):
            self.label.setVisible(bool(self._text))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refit(fully=False)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.refit()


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
        super().__init__(text, tone, scale, bold)
        self._hinted = 0
        self.label.setAlignment(_SIDES[align] | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.refit()

    def _wanted(self) -> int:
        return math.ceil(painting.width(self.text(), self.face)) + 1

    def refit(self, fully: bool = True) -> None:
        line, face = self.text().replace("\n", " "), self.face
        shown = painting.fitted(line, face, self.width())
        self._show(*shown)
        self.label.resize(self.size())
        whole = "" if shown == (line, face) else tip(explained(self.text()))
        if whole != self.label.toolTip():
            self.label.setToolTip(whole)
        if fully or self._wanted() > max(self._hinted, self.width()):
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        self._hinted = self._wanted()
        return QSize(self._hinted, painting.line_height(self.face))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, painting.line_height(self.face))


def heading(text: str = "") -> Label:
    return Label(text, scale=1.1, bold=True)


def caption(text: str = "", align: float = painting.LEFT) -> Label:
    return Label(text, "muted", painting.SMALL, align=align)


class Paragraph(_Words):
    """Wrapped text to select and copy, as tall as it needs. A `wash` colours a box behind it.

    While a slider's drag keeps changing it, it is painted instead, which is quicker.
    """

    def __init__(
        self,
        text: str = "",
        tone: str = "ink",
        scale: float = 1.0,
        bold: bool = False,
        align: float = painting.LEFT,
        wash: str | None = None,
    ) -> None:
        super().__init__(text, tone, scale, bold)
        self._wash, self._align = wash, align
        self._painted = False
        self._lines: tuple[str, ...] = ()
        self._padding = 8 if wash else 0
        self._laid_out: object = None
        self.label.setWordWrap(True)
        self.label.setAlignment(_SIDES[align] | Qt.AlignmentFlag.AlignTop)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.refit()

    def show_text(self, text: str, tone: str | None = None) -> None:
        """Like `set_text`, and takes no room at all when there is nothing to say."""
        if self.isHidden() == bool(text):
            self.setVisible(bool(text))
        self.set_text(text, tone)

    def refit(self, fully: bool = True) -> None:
        text, face, room = self.text(), self.face, max(self.width() - 2 * self._padding, 1)
        if (text, face, room) == self._laid_out:
            return
        self._laid_out = text, face, room
        step = painting.line_height(face)
        gap = max(step - math.ceil(painting.height(face)), 0)
        if self._painted or self._start_painting():
            self._show("", face)
            # It keeps its height meanwhile, or all that is under it would jump up and down.
            tall = max(self._paint_lines(painting.wrapped(text, face, room)), self.label.height())
        else:
            self._show(_long_words_broken(text, face, room), face)
            tall = self._lay_out(room, gap) if text else step
        self.label.setGeometry(self._padding, self._padding * 3 // 4 + gap // 2, room, tall)
        tall += self._padding * 3 // 2
        if tall != self.maximumHeight():
            self.setFixedHeight(tall)

    def _line(self, index: int) -> QRect:
        step, top = painting.line_height(self.face), self._padding * 3 // 4
        return QRect(self._padding, top + index * step, self.width() - 2 * self._padding + 1, step)

    def _paint_lines(self, lines: tuple[str, ...]) -> int:
        """Only those that have changed. Returns their height."""
        for index, (old, new) in enumerate(zip_longest(self._lines, lines)):
            if old != new:
                self.update(self._line(index))
        self._lines = lines
        return len(lines) * painting.line_height(self.face)

    def _start_painting(self) -> bool:
        if slider := Slider.held():
            self._painted = True
            self.update()
            self.label.setUpdatesEnabled(False)  # it is empty meanwhile
            once = Qt.ConnectionType.SingleShotConnection
            slider.sliderReleased.connect(self._stop_painting, once)
        return self._painted

    def _stop_painting(self) -> None:
        self._painted, self._lines, self._laid_out = False, (), None
        self.label.setUpdatesEnabled(True)
        self.refit()
        self.update()

    def _lay_out(self, room: int, gap: int) -> int:
        """Returns the height. Only a selectable label's document can space its lines."""
        document = self.label.findChild(QTextDocument)
        assert document
        document.setLayoutEnabled(False)  # or each step below would set the text anew
        self.label.heightForWidth(room)  # which hands the document the new text
        spacing, everything = QTextBlockFormat(), QTextCursor(document)
        spacing.setLineHeight(gap, _ADD_TO_LINES)
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(spacing)
        document.setTextWidth(room)
        document.setLayoutEnabled(True)
        return math.ceil(document.size().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._wash or self._painted):
            return
        with painting.begin(self) as painter:
            if self._wash:
                painting.box(painter, QRectF(self.rect()), getattr(theme.current(), self._wash))
            ink, face, due = getattr(theme.current(), self._tone), self.face, event.region()
            line = self._line(0)
            for words in self._lines:
                if due.intersects(line):
                    painting.text(painter, QRectF(line), words, face, ink, self._align)
                line.translate(0, line.height())


def fine_print(text: str = "") -> Paragraph:
    return Paragraph(text, "muted", painting.SMALL)


def _long_words_broken(text: str, face: painting.Type, room: int) -> str:
    """A `QLabel` would cut off a word that is wider than itself, such as a file's path."""
    surely_fits = max(room // face.size, 20)
    for word in set(text.split()):
        if len(word) > surely_fits and painting.width(word, face) > room:
            pieces = (word[at : at + surely_fits] for at in range(0, len(word), surely_fits))
            text = text.replace(word, "\n".join(pieces))
    return text


def refit_all(root: QWidget) -> None:
    for words in root.findChildren(_Words):
        words.refit()
