"""What a screen reader is told, where a stock widget's own account would be wrong."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

Role = QAccessible.Role


class Spoken:
    """Mixed into a widget, it gives it a `role`, or a whole interface of its own."""

    role = Role.Client

    def accessible_interface(self) -> QAccessibleInterface:
        assert isinstance(self, QWidget)
        return QAccessibleWidget(self, self.role)


def announce(source: QWidget, message: str) -> None:
    """Have it read out now, wherever the focus is."""
    event = QAccessibleAnnouncementEvent(source, message)
    event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
    QAccessible.updateAccessibility(event)


def _interface_of(_class_name: str, target: QObject) -> QAccessibleInterface | None:
    return target.accessible_interface() if isinstance(target, Spoken) else None


QAccessible.installFactory(_interface_of)
