"""A metric's value on screen. Pointing at it lights up its cells; pressing it explains it."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QEnterEvent, QFocusEvent, QHelpEvent
from PySide6.QtWidgets import QToolTip

from metricsgui.text import exchange, metrics
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.buttons import Pressable


class MetricButton(Pressable):
    def __init__(self, store: Store, metric_id: str) -> None:
        super().__init__()
        self.store, self.metric_id = store, metric_id
        self.title = self.value = ""
        self.mirrored = False  # it is the other class's, so the metric's own cells are not its
        self._details: tuple[object, ...] = ()
        self.clicked.connect(self.activate)

    def activate(self) -> None:
        self.store.arrange(page="metrics", metric=self.metric_id)

    def show_state(self, title: str, value: str, *details: object) -> None:
        """Repaints only if any of these has changed."""
        if (title, value, details) != (self.title, self.value, self._details):
            self.title, self.value, self._details = title, value, details
            self.setAccessibleName(", ".join(filter(None, self.spoken())))
            self.update()

    def spoken(self) -> list[str]:
        """All that it shows, for a screen reader."""
        return [f"{self.title} {self.value}".strip()]

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            analysis = self.store.analysis
            lines = [self.title]
            if not self.mirrored:
                lines = [
                    metrics.name(self.metric_id),
                    metrics.meaning(self.metric_id, analysis.scenario),
                    shown.remarks(self.store, self.metric_id),
                    "" if self.store.concealed else exchange.sentence(analysis, self.metric_id),
                ]
            QToolTip.showText(event.globalPos(), tip("\n".join(filter(None, lines))), self)
            return True
        return super().event(event)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.store.set_highlight(None if self.mirrored else self.metric_id)

    def leaveEvent(self, event: QEvent) -> None:
        self.store.set_highlight(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.store.set_highlight(None if self.mirrored else self.metric_id)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.store.set_highlight(None)
