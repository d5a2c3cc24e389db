"""Chooses among the tab's views. Only real scores have more than the table."""

from PySide6.QtGui import QHideEvent

from metricsgui.model.base.messages import Phrase
from metricsgui.text.cut_offs import budget
from metricsgui.view.pages.decide.cut_offs.bands import BandsView, GreyZoneView
from metricsgui.view.pages.decide.cut_offs.budget import BudgetView
from metricsgui.view.pages.decide.cut_offs.listing import TableOfCutOffs
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.segments import Tabs

# By the ids in `model.layout.CUT_OFF_VIEWS`.
_VIEWS = {
    "table": (Phrase("Table"), TableOfCutOffs),
    "budget": (Phrase("Alert budget"), BudgetView),
    "grey_zone": (Phrase("Grey zone"), GreyZoneView),
    "bands": (Phrase("Bands"), BandsView),
}


class CutOffsTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.views = Tabs({key: name for key, (name, _) in _VIEWS.items()}, Phrase("Show"))
        self.views.chosen.connect(lambda key: store.arrange(cut_offs=key))
        self._made: dict[str, Panel] = {}
        self._usual = ""  # settled on entering, so that no edit pulls the view away
        self._rows = column(row(self.views, None), spacing=4)
        self.setLayout(self._rows)

    @property
    def view(self) -> Panel:
        return self._made[self.views.value()]

    def _key(self) -> str:
        analysis, scenario = self.store.analysis, self.store.scenario
        if analysis.scores is None or not analysis.chooser.has_both_classes:
            return "table"
        asked = {
            "grey_zone": scenario.grey_zone,
            "bands": scenario.test.bands,
            "budget": budget.in_force(analysis),
        }
        self._usual = self._usual or next((key for key in asked if asked[key]), "table")
        return self.store.layout.cut_offs or self._usual

    def refresh(self) -> None:
        key = self._key()
        self.views.setVisible(self.store.analysis.scores is not None)
        self.views.set_value(key)
        if key not in self._made:
            self._made[key] = _VIEWS[key][1](self.store)
            self._rows.addWidget(self._made[key], 1)
        self._show_only(key)

    def _show_only(self, key: str | None) -> None:
        """The tab hears of a change before its views do, so one that cannot apply never sees it."""
        for each, view in sorted(self._made.items(), key=lambda pair: pair[0] == key):
            view.setVisible(each == key)

    def hideEvent(self, event: QHideEvent) -> None:
        # Qt shows children before their parent, and by then the view may no longer apply.
        if not event.spontaneous():
            self._show_only(None)
            self._stale, self._usual = True, ""
