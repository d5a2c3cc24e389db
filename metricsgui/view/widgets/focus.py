"""Moving the keyboard's focus between the parts of the window."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea, QWidget

from metricsgui.view.widgets.fields import Field

_CLEARANCE = 8


def enter(part: QWidget) -> None:
    """Focus the first control of that part which Tab would reach."""
    widget = part.nextInFocusChain()
    while widget is not None and widget is not part:
        reachable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled()
        if reachable and widget.isVisible() and part.isAncestorOf(widget):
            widget.setFocus(Qt.FocusReason.TabFocusReason)
            scroll_to(widget)
            return
        widget = widget.nextInFocusChain()


def enter_next(parts: Sequence[QWidget]) -> None:
    parts = [part for part in parts if part.isVisible()]
    here = next((index for index, part in enumerate(parts) if is_within(part)), -1)
    enter(parts[(here + 1) % len(parts)])


def is_within(part: QWidget) -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and part.isAncestorOf(focused)


def scroll_to(widget: QWidget) -> None:
    """Qt does this by itself only for the Tab key."""
    ancestor = widget.parentWidget()
    while ancestor is not None:
        if isinstance(ancestor, QScrollArea):
            ancestor.ensureWidgetVisible(widget, 0, _CLEARANCE)
        ancestor = ancestor.parentWidget()


def finish_typing() -> None:
    """Take what stands in the focused field, as Enter would."""
    field = QApplication.focusWidget()
    if isinstance(field, Field):
        field.finish()


def drop_typing() -> None:
    """Or the field, as it lost the focus, would give it to work that it was not typed for."""
    field = QApplication.focusWidget()
    if isinstance(field, Field) and field.isModified() and not isinstance(field.window(), QDialog):
        field.abandon()
