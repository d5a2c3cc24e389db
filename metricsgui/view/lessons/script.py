"""A step's question and answer, as large as their length allows."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import say
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets import accessibility

MOVED = Phrase("You have changed the data; the text describes the original.")
_LARGE = 1.25  # the scale of a short question or answer
_LINES = 4  # beyond these, nothing is enlarged
_MOST_LINES = 6  # beyond these, it gives way to its answer


class _Block(NamedTuple):
    words: str
    face: painting.Type
    ink: str
    tall: int


class Script(accessibility.Spoken, QWidget):
    """The question, and later the answer under it.

    It is as tall as the lesson's longest step, so that the plots above keep still.
    """

    role = accessibility.Role.StaticText

    def __init__(self) -> None:
        super().__init__()
        self.question = self.answer = self.note = ""
        self._all: list[tuple[str, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def make_room(self, steps: list[tuple[str, str]]) -> None:
        self._all = steps
        self._refit()

    def show_words(self, question: str, answer: str) -> None:
        if (question, answer) != (self.question, self.answer):
            self.question, self.answer = question, answer
            self.setAccessibleName(f"{question} {answer}".strip())
            accessibility.announce(self, answer or question)  # the focus stays on the button
            self.update()

    def show_note(self, note: str) -> None:
        """It takes the small line's place, so that nothing moves under a drag."""
        if note != self.note:
            self.note = note
            self.setAccessibleDescription(note)
            self.update()

    def _block(self, words: str, scale: float, ink: str) -> _Block:
        face = painting.type_of(self, scale)
        lines = painting.wrapped(words, face, self._room)
        return _Block(words, face, ink, len(lines) * painting.line_height(face))

    def _blocks(self, question: str, answer: str, note: str) -> list[_Block]:
        colours, line = theme.current(), painting.line_height(painting.type_of(self))
        if note:
            noted = self._block(note, painting.SMALL, colours.accent)
            return [noted, self._block(answer or question, 1, colours.ink)]
        if not answer:
            large = self._block(question, _LARGE, colours.ink)
            return [large if large.tall <= _LINES * line else self._block(question, 1, colours.ink)]
        asked = self._block(question, painting.SMALL, colours.muted)
        large = self._block(answer, _LARGE, colours.ink)
        if asked.tall + large.tall <= _LINES * line:
            return [asked, large]
        told = self._block(answer, 1, colours.ink)
        return [asked, told] if asked.tall + told.tall <= _MOST_LINES * line else [told]

    def _refit(self) -> None:
        needs = (
            sum(block.tall for block in self._blocks(question, shown, note))
            for question, answer in self._all
            for shown in ("", answer)
            for note in ("", say(MOVED))
        )
        self.setFixedHeight(max(needs, default=0) + self._gap)

    @property
    def _gap(self) -> int:
        return painting.em(self) // 5

    @property
    def _room(self) -> float:
        return float(self.width() - self._gap)  # a J reaches to the left of where its line starts

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._refit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._refit()

    def paintEvent(self, event: QPaintEvent) -> None:
        blocks = self._blocks(self.question, self.answer, self.note)
        y = (self.height() - self._gap - sum(block.tall for block in blocks)) // 2
        with painting.begin(self) as painter:
            for words, face, ink, tall in blocks:
                painting.paragraph(
                    painter, QRectF(self._gap, y, self._room, tall), words, face, ink
                )
                y += tall + self._gap
