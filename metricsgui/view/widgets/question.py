"""A question that must be answered before anything else goes on."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

Role = QMessageBox.ButtonRole


def ask(
    parent: QWidget,
    question: str,
    answers: Mapping[QMessageBox.ButtonRole, str],
    moot: Callable[[], bool] | None = None,
) -> QMessageBox.ButtonRole | None:
    """The role of the button that was pressed, or None once it is `moot`. The first is default."""
    box = QMessageBox(QMessageBox.Icon.Question, "metricsgui", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(words, role) for role, words in answers.items()]
    box.setDefaultButton(buttons[0])
    watch = QTimer(box, interval=30)
    if moot:
        watch.timeout.connect(lambda: box.hide() if moot() else None)
        watch.start()
    box.exec()
    watch.stop()
    box.deleteLater()
    pressed = box.clickedButton()
    return box.buttonRole(pressed) if pressed else None
