"""From numbers to a decision, one question at a time."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.cut_offs import budget
from metricsgui.text.language import _, say
from metricsgui.text.studies import decide
from metricsgui.view.pages.decide.beliefs.tab import BeliefsTab
from metricsgui.view.pages.decide.benefit import BenefitTab
from metricsgui.view.pages.decide.calibration import CalibrationTab
from metricsgui.view.pages.decide.cut_offs.tab import CutOffsTab
from metricsgui.view.pages.decide.holdout import WhoChooses
from metricsgui.view.pages.decide.post_test import PostTestTab
from metricsgui.view.pages.decide.threshold import ThresholdTab
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import Card, column, holder, row
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.segments import Tabs

_LEAST = 20  # a tab's height, in ems
_MARGINS = 20  # of the card


class _Tab(NamedTuple):
    name: Phrase
    short: Phrase  # for a narrow page
    make: Callable[[Store], Panel]


# By the ids in `model.layout.DECIDE_TABS`.
_TABS = {
    "beliefs": _Tab(Phrase("Metrics' choices"), Phrase("Metrics"), BeliefsTab),
    "threshold": _Tab(Phrase("Best threshold"), Phrase("Threshold"), ThresholdTab),
    "cut_offs": _Tab(Phrase("Cut-offs"), Phrase("Cuts"), CutOffsTab),
    "benefit": _Tab(Phrase("Cost and benefit"), Phrase("Cost"), BenefitTab),
    "calibration": _Tab(Phrase("Calibration"), Phrase("Calibration"), CalibrationTab),
    "post_test": _Tab(Phrase("After a result"), Phrase("Result"), PostTestTab),
}


def _least_width(name: str, face: painting.Type) -> float:
    """Of a tab, which is bold once chosen: a projector's type cannot shrink to make up for that."""
    chosen = painting.Type(max(face.size - 2, painting.smallest_type()), bold=True)
    return max(painting.width(name, face) + 1.5 * face.size, painting.width(name, chosen) + 10)


class DecidePage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.tabs = Tabs({key: tab.name for key, tab in _TABS.items()}, Phrase("Question"))
        self.tabs.chosen.connect(self.show_tab)
        self.reason = Paragraph(tone="muted", scale=1.1, align=painting.CENTRE)
        self._instead = holder(column(None, row(None, (self.reason, 4), None), None))
        self.who_chooses = WhoChooses(store)
        self._made: dict[str, Panel] = {}
        self._usual = ""  # for scores; settled on entering, so that no edit pulls the tab away
        self._stack = QStackedLayout()
        body = Room(self._stack, _LEAST)
        self._stack.addWidget(self._instead)
        self.setLayout(column(Card(self.tabs, (body, 1), self.who_chooses, spacing=4)))

    def show_tab(self, key: str) -> QWidget | None:
        """Returns the tab, or what stands in for it where it does not apply."""
        self.store.arrange(decide=key)
        return self._stack.currentWidget()

    def _why_not(self, key: str) -> str:
        if not self.store.analysis.has_both_classes:
            return _("This needs cases of both classes")
        return decide.why_no_calibration(self.store.analysis) if key == "calibration" else ""

    def restyle(self) -> None:
        """The longest names are cut short first, and only until the rest fit."""
        face, room = painting.type_of(self, painting.SMALL), self.width() - _MARGINS
        names = {k: tab.name for k, tab in _TABS.items() if not self.tabs.buttons[k].isHidden()}
        for key in sorted(names, key=lambda each: -len(say(names[each]))):
            if sum(_least_width(say(name), face) for name in names.values()) > room:
                names[key] = _TABS[key].short
        for key, name in names.items():
            self.tabs.buttons[key].set_text(name)
            self.tabs.buttons[key].updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def refresh(self) -> None:
        # Only real scores have a threshold that anybody can use.
        if self.store.layout.decide or not self._usual:
            self._usual = "cut_offs" if budget.in_force(self.store.analysis) else "threshold"
        key = self.store.layout.decide or (
            self._usual if self.store.analysis.scores else "post_test"
        )
        self.tabs.set_value(key)
        offered = self.store.scenario.test.could_be_risks or key == "calibration"
        if self.tabs.buttons["calibration"].isHidden() == offered:
            self.tabs.buttons["calibration"].setVisible(offered)
            self.restyle()
        # The page hears of a change before its tabs do, so one that does not apply never sees it.
        reason = self._why_not(key)
        self.reason.set_text(reason)
        self.who_chooses.setVisible(key in ("beliefs", "threshold") and self.who_chooses.applies)
        if not reason and key not in self._made:
            self._made[key] = _TABS[key].make(self.store)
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
            self._stale, self._usual = True, ""
