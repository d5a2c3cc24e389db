"""Where a student types a prediction, and afterwards reads how it went."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _
from metricsgui.text.teaching import predictions
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.style import painting
from metricsgui.view.widgets.fields import WordsField
from metricsgui.view.widgets.labels import Paragraph


def _types(event: QEvent) -> bool:
    """A letter or a digit, which on the projector would also be a shortcut."""
    if not isinstance(event, QKeyEvent) or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return False
    return event.text().isalnum()


class _Field(WordsField):
    """Enter reveals. So does Space while it is empty, so that one key still runs the lesson."""

    def __init__(self, player: LessonPlayer) -> None:
        super().__init__(Phrase("Your prediction"), lambda _text: None)
        self._player = player

    def finish(self) -> None:
        """What is typed is kept key by key."""

    def abandon(self) -> None:
        """A prediction is typed for the scene that comes next."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not (self.text() or _types(event)):
            return False  # with nothing to edit, paste, the arrows and the like are the window's
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered or (event.key() == Qt.Key.Key_Space and not self.text()):
            self._player.forward()
        else:
            super().keyPressEvent(event)


class Prediction(QWidget):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._player = player
        self.field = _Field(player)
        self.field.textChanged.connect(self._keep)
        self.remark = Paragraph(tone="accent", scale=painting.SMALL)
        self._turns = QStackedLayout(self)
        self._turns.addWidget(self.field)
        self._turns.addWidget(self.remark)

    def _keep(self, text: str) -> None:
        if lesson := self._player.lesson:
            self._player.predictions[lesson, self._player.index] = text.strip()

    def refresh(self) -> None:
        player = self._player
        assert player.lesson
        step, typed = player.step, player.predictions.get((player.lesson, player.index), "")
        self.field.setText(typed)
        self.field.setPlaceholderText(
            _("Type the number that you predict, and press Enter")
            if step.guess
            else _("Type your prediction, and press Enter")
        )
        told = typed and player.answer_shown
        self.remark.set_text(
            predictions.remark(typed, step.after.analysis, step.guess) if told else ""
        )
        self._turns.setCurrentWidget(self.remark if player.answer_shown else self.field)
