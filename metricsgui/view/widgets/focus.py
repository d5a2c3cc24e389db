"""Moving the keyboard's focus between the parts of the window."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from metricsgui.view.widgets.fields import Field


def enter(part: QWidget) -> None:
    """Focus the first control of that part which Tab would reach."""
    widget = part.nextInFocusChain()
    while widget is not None and widget is not part:
        reachable = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isEnabled()
        if reachable and widget.isVisible() and part.isAncestorOf(widget):
            widget.setFocus(Qt.FocusReason.TabFocusReason)
            return
        widget = widget.nextInFocusChain()


def enter_next(parts: Sequence[QWidget]) -> None:
    parts, focus = [part for part in parts if part.isVisible()], QApplication.focusWidget()
    here = next((i for i, part in enumerate(parts) if focus and part.isAncestorOf(focus)), -1)
    enter(parts[(here + 1) % len(parts)])


def finish_typing() -> None:
    """Take what stands in the focused field, as Enter would."""
    field = QApplication.focusWidget()
    if isinstance(field, Field):
        field.finish()
