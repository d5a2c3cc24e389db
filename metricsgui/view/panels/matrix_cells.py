"""The parts of the matrix: a cell to type in, and a rate on a margin."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QMargins, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy

from metricsgui.model.base.messages import Phrase
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import language, say
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.view.panels.matrix_drawing import (
    CellLook,
    draw_cell,
    draw_error_type,
    draw_rate,
    name_height,
)
from metricsgui.view.panels.matrix_text import RateText
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.slider import Slider

_SHORT_NAMES = {
    "tp": Phrase("true pos."),
    "fn": Phrase("false neg."),
    "fp": Phrase("false pos."),
    "tn": Phrase("true neg."),
}

_HEADED = 4.2  # ems of height
_PASSING = Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason


def _names_that_fit(face: painting.Type, room: float) -> Mapping[str, str]:
    """One wording for all four cells."""
    for names in (OUTCOME_NAMES, _SHORT_NAMES):
        if all(painting.first_to_fit(face, room, say(name), "") for name in names.values()):
            return names
    return SYMBOLS


def _draw_around_count(
    painter: QPainter, box: QRectF, outcome: str, look: CellLook, em: int, head: bool, *_key: str
) -> None:
    name = _names_that_fit(painting.small_type(em), box.width() - 8)[outcome]
    draw_cell(painter, box, say(name), look, em)
    if head:
        draw_error_type(painter, box, outcome, look, em)


class Cell(Field):
    """Every keystroke that leaves a valid count takes effect."""

    left = Signal()  # by Enter, or for another control
    stepped = Signal(int)
    abandoned = Signal()
    finished = Signal()
    opened = Signal()  # by a double click, where there is no text to edit

    def __init__(self, outcome: str, submit: Callable[[str], object]) -> None:
        super().__init__(OUTCOME_NAMES[outcome], submit)
        self.outcome = outcome
        self.role: tuple[bool, bool] | None = None
        self._wheel = self._length = 0
        self._names_errors = True
        self.setObjectName(outcome)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.textEdited.connect(self.attempt)
        self.textChanged.connect(self._follow_length)

    def light(self, role: tuple[bool, bool] | None) -> None:
        """Whether the highlighted metric has it above and below its fraction bar."""
        if role != self.role:
            self.role = role
            self.update()

    def name_errors(self, wanted: bool) -> None:
        if wanted != self._names_errors:
            self._names_errors = wanted
            self._fit()
            self.update()

    @property
    def _has_head(self) -> bool:
        """A line for the type of error. All four cells keep it, so that their counts align."""
        return self._names_errors and self.height() >= _HEADED * self._em

    @property
    def lit(self) -> bool:
        return self.role is not None

    @property
    def _em(self) -> int:
        """Its own font is that of the count."""
        return painting.em(self.parentWidget() or self)

    def _follow_length(self, text: str) -> None:
        if len(text) != self._length:  # digits are all of one width
            self._length = len(text)
            self._fit()

    def _fit(self) -> None:
        line = name_height(self._em)
        margins = QMargins(2, line if self._has_head else 2, 2, line)
        if margins != self.textMargins():
            self.setTextMargins(margins)
        between = self.height() - 2 * line - 2 if self._has_head else self.height()
        tallest = max(8, min(between, round(0.4 * self.height()), round(0.25 * self.width())))
        room = self.width() - 14
        wide = painting.width("0" * len(self.text()), painting.Type(tallest, True)) * 0.92
        face = painting.Type(min(tallest, int(tallest * room / max(wide, 1)) + 1), True)
        face = face._replace(size=max(face.size, painting.smallest_type()))
        face = painting.fitted(self.text(), face, room, least=0.2)[1]
        if self.font() != theme.font(*face):
            self.setFont(theme.font(*face))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _look(self) -> CellLook:
        colours, look = theme.current(), CellLook.of(self.outcome)
        if self.role is not None:
            above, below = self.role
            if not above:
                look = look._replace(fill=colours.card)
            if below:
                look = look._replace(thickness=4)
            if not (above or below):
                look = look._replace(edge=colours.line, ink=colours.muted)
        if self.faulty or self.hasFocus():
            edge = colours.danger if self.faulty else colours.ink
            look = look._replace(edge=edge, thickness=max(look.thickness, 2))
        return look

    def paintEvent(self, event: QPaintEvent) -> None:
        box, look = QRectF(self.rect()), (self.outcome, self._look(), self._em, self._has_head)
        with painting.begin(self) as painter:
            if Slider.held():
                painting.stamped(painter, box, _draw_around_count, *look, language())
            else:
                _draw_around_count(painter, box, *look)
        QLineEdit.paintEvent(self, event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.faulty:
            # What was typed on the way to the mistake is taken back; the mistake stays in view.
            typed = self.text()
            self.abandoned.emit()
            self.setText(typed)
            self.setModified(True)
        super().focusOutEvent(event)
        if event.reason() not in _PASSING:
            self.left.emit()

    def finish(self) -> None:
        super().finish()
        if not self.faulty:
            self.finished.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            pasting = event.matches(QKeySequence.StandardKey.Paste)
            if pasting and len(QApplication.clipboard().text().split()) > 1:
                return False  # a whole table: the window takes it
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if step:
            self.stepped.emit(step)
            return
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.abandoned.emit()
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.left.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.isReadOnly():
            self.opened.emit()
        else:
            super().mouseDoubleClickEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()  # a touchpad sends fractions of a notch
        notches = int(self._wheel / 120)
        self._wheel -= 120 * notches
        if notches:
            self.stepped.emit(notches)


class Rate(MetricButton):
    """A name over a percentage."""

    _text = RateText("", "")

    def show_rate(self, text: RateText) -> None:
        self._text = text
        self.show_state(*text)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        draw_rate(painter, box, self.metric_id, self._text, painting.em(self))
