"""Text fields for numbers and names. What is typed is parsed by the caller, in either language."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QPaintEvent, QPalette
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from metricsgui.model import InputError
from metricsgui.text.direction import bare
from metricsgui.text.language import explain
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.labels import Paragraph

_MENUS = Qt.Key.Key_D, Qt.Key.Key_E  # with Ctrl. On Linux a field would take them, as Emacs does.


class Field(QLineEdit):
    """Hands its text to `submit` on Enter or on leaving.

    If that raises InputError, `problem` says why and nothing changes. Esc takes the typing back.
    """

    problem = Signal(str)  # empty once it is over

    def __init__(self, name: str, submit: Callable[[str], object], characters: float = 6.5) -> None:
        super().__init__()
        self._submit, self._characters = submit, characters
        self._shown = ""
        self._refused: str | None = None
        self.faulty = False
        self.boxed = True  # otherwise its box shows only under the pointer or in focus
        self.setFrame(False)
        self.setMaxLength(80)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.setTextMargins(4, 0, 4, 0)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        clear = QPalette()
        clear.setColor(QPalette.ColorRole.Base, QColor(0, 0, 0, 0))
        self.setPalette(clear)
        worded(self, accessibleName=name)

    def sizeHint(self) -> QSize:
        size = painting.em(self)
        return QSize(round(self._characters * size), round(1.85 * size))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_text(self, text: str, keep_typing: bool = False) -> None:
        """The state's value. A change to it replaces typing in progress, unless `keep_typing`."""
        text = bare(text)
        if text != self._shown:
            self._shown = text
            if not keep_typing:
                self.revert()

    def revert(self) -> None:
        self.setText(self._shown)
        self.setCursorPosition(0)
        if self.hasFocus():
            self.selectAll()
        self._report("")

    def abandon(self) -> None:
        """The work that this was typed for is going."""
        self.revert()

    def attempt(self) -> bool:
        try:
            self._submit(self.text())
        except InputError as error:
            self._report(explain(error))
            return False
        self._report("")
        return True

    def finish(self) -> None:
        if self.isModified() and self.attempt():
            self.revert()

    def _report(self, message: str) -> None:
        self._refused = self.text() if message else None
        if message or self.faulty:
            self.faulty = bool(message)
            self.setAccessibleDescription(message)
            self.problem.emit(message)
            self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if event.key() == Qt.Key.Key_Escape and self.isModified():
                event.accept()  # it takes the typing back, before it leaves anything
                return True
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                self.revert()
                return False  # the window's undo, not the field's
            if event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _MENUS:
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish()
        elif event.key() == Qt.Key.Key_Escape and self.isModified():
            self.revert()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self._select_untouched)  # once the click has been handled

    def _select_untouched(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # What was refused is not offered again unasked: it may be going because the work changed.
        if event.reason() != Qt.FocusReason.PopupFocusReason and self.text() != self._refused:
            self.finish()
        super().focusOutEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, focused = theme.current(), self.hasFocus()
        if self.boxed or focused or self.faulty or (self.underMouse() and not self.isReadOnly()):
            edge = colours.danger if self.faulty else colours.accent if focused else colours.line
            with painting.begin(self) as painter:
                painting.box(painter, QRectF(self.rect()), None, edge, 5, 2 if self.faulty else 1)
        super().paintEvent(event)


class WordsField(Field):
    """For words, which start at the left. Without `characters` it is as wide as there is room."""

    def __init__(
        self, name: str, submit: Callable[[str], object], characters: float | None = None
    ) -> None:
        super().__init__(name, submit, characters or 0)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        if characters is None:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)


class Problem(Paragraph):
    """Says what is wrong in those fields, and takes no room until something is."""

    def __init__(self, *fields: Field) -> None:
        super().__init__(tone="danger", scale=painting.SMALL)
        self.hide()
        for field in fields:
            field.problem.connect(self.show_text)
