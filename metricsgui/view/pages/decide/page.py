"""From numbers to a decision, one question at a time."""

from collections.abc import Callable

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _
from metricsgui.text.studies import decide
from metricsgui.view.pages.decide.benefit import BenefitTab
from metricsgui.view.pages.decide.calibration import CalibrationTab
from metricsgui.view.pages.decide.cut_offs import CutOffsTab
from metricsgui.view.pages.decide.post_test import PostTestTab
from metricsgui.view.pages.decide.threshold import ThresholdTab
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Tabs
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import Card, column, holder, row
from metricsgui.view.widgets.room import Room

_LEAST = 20  # a tab's height, in ems
_TABS: dict[str, tuple[Phrase, Callable[[Store], Panel]]] = {
    "threshold": (Phrase("Best threshold"), ThresholdTab),
    "cut_offs": (Phrase("Cut-offs"), CutOffsTab),
    "benefit": (Phrase("Cost and benefit"), BenefitTab),
    "calibration": (Phrase("Calibration"), CalibrationTab),
    "post_test": (Phrase("After a result"), PostTestTab),
}


class DecidePage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tabs = Tabs({key: tab[0] for key, tab in _TABS.items()}, Phrase("Question"))
        # Only real scores have a threshold that anybody can use.
        self.tabs.set_value("threshold" if store.analysis.scores else "post_test")
        self.tabs.chosen.connect(self.show_tab)
        self.reason = Paragraph(tone="muted", scale=1.1, align=painting.CENTRE)
        self._instead = holder(column(None, row(None, (self.reason, 4), None), None))
        self._made: dict[str, Panel] = {}
        self._stack = QStackedLayout()
        body = Room(self._stack, _LEAST)
        self._stack.addWidget(self._instead)
        self.setLayout(column(Card(self.tabs, (body, 1), spacing=10)))

    def show_tab(self, key: str) -> QWidget | None:
        """Returns the tab, or what stands in for it where it does not apply."""
        self.tabs.set_value(key)
        self.refresh()
        return self._stack.currentWidget()

    def _why_not(self, key: str) -> str:
        if not self.store.analysis.has_both_classes:
            return _("This needs cases of both classes")
        return decide.why_no_calibration(self.store.analysis) if key == "calibration" else ""

    def refresh(self) -> None:
        # The page hears of a change before its tabs do, so one that does not apply never sees it.
        key = self.tabs.value()
        reason = self._why_not(key)
        self.reason.set_text(reason)
        if not reason and key not in self._made:
            self._made[key] = _TABS[key][1](self.store)
            self._stack.addWidget(self._made[key])
        self._bring_forward(self._instead if reason else self._made[key])

    def _bring_forward(self, tab: QWidget) -> None:
        """Only the tab in view has a say in the page's height."""
        if tab is not self._stack.currentWidget():
            policy = QSizePolicy.Policy
            for each in (self._instead, *self._made.values()):
                each.setSizePolicy(
                    policy.Ignored, policy.Preferred if each is tab else policy.Ignored
                )
            self._stack.setCurrentWidget(tab)

    def hideEvent(self, event: QHideEvent) -> None:
        # Qt shows children before their parent, and by then the tab may no longer apply.
        if not event.spontaneous():
            self._bring_forward(self._instead)
            self._stale = True
