"""A box for a question or an answer. Each live number is one piece, which shows its value."""

import math
import re
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QRectF, QSize, QUrl, Signal
from PySide6.QtGui import QImage, QKeyEvent, QTextCursor, QTextDocument, QTextImageFormat
from PySide6.QtWidgets import QTextEdit

from metricsgui.io.lessons.entries import one_line
from metricsgui.io.lessons.sentences import escaped, pieces_of
from metricsgui.model import InputError
from metricsgui.text.language import _, explain
from metricsgui.text.teaching import authoring
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip, worded
from metricsgui.view.widgets.scroll_bar import use_slim_bars

_OUR_TEXT = "application/x-metricsgui-sentence"
_OBJECT = "\ufffc"  # stands for a picture in Qt's text
_SCHEME = "number:"
_SHARPNESS = 3
_NAME = r"\{[^\W\d][\w.:+\-− ]{0,60}\}"
_ESCAPED_NAME = re.compile(rf"\{{({_NAME})\}}")
_NAME_AT_END = re.compile(f"{_NAME}$")


class SentenceBox(QTextEdit):
    edited = Signal(str)
    problem = Signal(str)

    def __init__(self, name: str, read_out: Callable[[str], str]) -> None:
        """`read_out` fills in a template's numbers, or raises InputError."""
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._read_out = read_out
        self._accepted = ""
        self.setAcceptDrops(False)  # a dropped file is for the window
        use_slim_bars(self)
        worded(self, accessibleName=name)
        self.textChanged.connect(self._check)

    def sizeHint(self) -> QSize:
        return QSize(10, 5) * painting.em(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(6, 3) * painting.em(self)

    def show_template(self, template: str) -> None:
        """The same words keep the cursor, and the spaces that a lesson drops from their end."""
        same, place = template == one_line(self._accepted), self.textCursor().position()
        self._show(self._accepted if same else template, place if same else None)

    def _show(self, template: str, place: int | None) -> None:
        self._accepted = template
        self.blockSignals(True)
        self.clear()
        self._insert(template)
        if place is not None:
            cursor = self.textCursor()
            cursor.setPosition(min(place, cursor.position()))
            self.setTextCursor(cursor)
        self.document().clearUndoRedoStacks()
        self.blockSignals(False)
        self.setAccessibleDescription(self._read_out(template))

    def insert_template(self, template: str) -> None:
        try:
            self._read_out(template)
        except InputError as error:
            self.problem.emit(explain(error))
        else:
            self._insert(template)
        self.setFocus()

    def _insert(self, template: str) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for index, piece in enumerate(pieces_of(template)):
            if index % 2:
                cursor.insertImage(self._chip(piece))
            else:
                cursor.insertText(piece.replace(_OBJECT, ""))
        cursor.endEditBlock()

    def _chip(self, placeholder: str) -> QTextImageFormat:
        words, face = self._read_out(f"{{{placeholder}}}"), painting.type_of(self)
        size = QSize(math.ceil(painting.width(words, face)) + 8, math.ceil(painting.height(face)))
        picture = QImage(size * _SHARPNESS, QImage.Format.Format_ARGB32_Premultiplied)
        picture.setDevicePixelRatio(_SHARPNESS)
        picture.fill(0)
        colours, box = theme.current(), QRectF(0, 0, size.width(), size.height())
        with painting.begin(picture) as painter:
            painting.box(painter, box, colours.accent_wash, None, 4)
            painting.text(painter, box, words, face, colours.accent, painting.CENTRE)
        chip = QTextImageFormat()
        chip.setName(_SCHEME + placeholder)
        chip.setWidth(size.width())
        chip.setHeight(size.height())
        chip.setVerticalAlignment(QTextImageFormat.VerticalAlignment.AlignBaseline)
        chip.setToolTip(tip(authoring.placeholder_name(placeholder)))
        self.document().addResource(
            QTextDocument.ResourceType.ImageResource.value, QUrl(chip.name()), picture
        )
        return chip

    def _template(self, document: QTextDocument) -> str:
        cursor, parts = QTextCursor(document), []
        for index, words in enumerate(document.toRawText().split(_OBJECT)):
            if index:
                cursor = document.find(_OBJECT, cursor)
                name = cursor.charFormat().toImageFormat().name()
                parts.append(f"{{{name.removeprefix(_SCHEME)}}}" if name else "")
            parts.append(escaped(words))
        return "".join(parts)

    def _check(self) -> None:
        """What a lesson could not hold is taken back at once."""
        template = self._template(self.document())
        if template == self._accepted:
            return
        try:
            self.setAccessibleDescription(self._read_out(template))
        except InputError as error:
            self._show(self._accepted, max(self.textCursor().position() - 1, 0))
            self.problem.emit(explain(error))
        else:
            self._accepted = template
            self.edited.emit(template)

    def _with_numbers(self, words: str) -> str:
        """As a template, in which `{ppv}` is what it is in a lesson's file, and `{a}` is text."""

        def live(name: re.Match[str]) -> str:
            try:
                self._read_out(name[1])
            except InputError:
                return name[0]
            return name[1]

        return _ESCAPED_NAME.sub(live, escaped(words))

    def doubt(self) -> str:
        """About the first name in curly brackets that has not become a number."""
        for name in _ESCAPED_NAME.findall(self._accepted):
            try:
                self._read_out(name)
            except InputError:
                return _(
                    "{name} is not a number here, so the class will see it as it is typed. "
                    "“Add a number” has those that you can use.",
                    name=name,
                )
        return ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.text() != "}":
            return
        cursor, keep = self.textCursor(), QTextCursor.MoveMode.KeepAnchor
        end = cursor.position()
        cursor.setPosition(0, keep)
        if typed := _NAME_AT_END.search(cursor.selectedText()):
            cursor.setPosition(end - len(typed[0].encode("utf-16-le")) // 2, keep)  # Qt's units
            self.setTextCursor(cursor)
            self._insert(self._with_numbers(typed[0]))

    def createMimeDataFromSelection(self) -> QMimeData:
        selected = QTextDocument()
        QTextCursor(selected).insertFragment(self.textCursor().selection())
        template, data = self._template(selected), QMimeData()
        data.setData(_OUR_TEXT, template.encode())
        data.setText(self._read_out(template))
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        ours = bytes(source.data(_OUR_TEXT).data()).decode(errors="replace")
        self.insert_template(ours or self._with_numbers(source.text()))
