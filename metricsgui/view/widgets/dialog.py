"""The base of the dialogs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from metricsgui.view.style.wording import worded


class Dialog(QDialog):
    """In its parent's type, and deleted once it closes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFont(parent.font())
        worded(self, windowTitle=title)
