"""The open tests, which of them wins where, and whether the difference could be chance."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedLayout

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, say
from metricsgui.view.pages.compare import side_by_side
from metricsgui.view.pages.compare.pair import PairView
from metricsgui.view.pages.compare.roster_card import RosterCard
from metricsgui.view.pages.compare.side_by_side import SideBySide
from metricsgui.view.pages.compare.verdict import VerdictCard
from metricsgui.view.pages.compare.winner_map import TITLE, WinnerMap
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.plots import FIGURES, make_figure
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import copy_or_save
from metricsgui.view.widgets.layouts import GAP, Card, column, row
from metricsgui.view.widgets.room import Room, is_short
from metricsgui.view.widgets.segments import Tabs

_VIEWS = {
    "map": TITLE,
    "table": side_by_side.TITLE,
    "pair": Phrase("Together"),
    "roc": Phrase("ROC"),
    "precision_recall": Phrase("PR"),
    "verdict": Phrase("Verdict"),
}
_ROOMY = 34  # the height, in ems, from which the three cards fit
_PICTURE = 19  # ems: the winner map's strips need a line each


class ComparePage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.roster, self.verdict = RosterCard(store), VerdictCard(store)
        self.map = WinnerMap(store)
        self.views: dict[str, Panel] = {"map": self.map}
        self.tabs = Tabs(_VIEWS, Phrase("Way of comparing"))
        self._in_front = "map"
        self.tabs.chosen.connect(lambda view: store.arrange(compare=view))
        self._stack = QStackedLayout()
        self._save = copy_or_save(self.fill_menu)
        self._picture = Room(self._stack, _PICTURE)
        main = Card(row(self.tabs, None, self._save), (self._picture, 1))
        self._stack.addWidget(self.map)  # only now: without a parent it would flash up as a window
        self._rows = column(self.roster, (main, 1), self.verdict, None, spacing=GAP)
        self.setLayout(self._rows)

    def _show_view(self, view: str) -> None:
        if view not in (*self.views, "verdict"):
            make = {"table": SideBySide, "pair": PairView}.get(view, partial(make_figure, view))
            self.views[view] = make(self.store)
            self._stack.addWidget(self.views[view])
        if "pair" in self.views:  # it has a say in the page's height only while it is in front
            policy = QSizePolicy.Policy
            tall = policy.Preferred if view == "pair" else policy.Ignored
            self.views["pair"].setSizePolicy(policy.Ignored, tall)
        self._stack.setCurrentWidget(self.views.get(view, self.map))
        self._in_front = view

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions
        from metricsgui.view.export.tables import add_table2_actions

        chosen = self.tabs.value()
        view = self.views[chosen]
        if isinstance(view, SideBySide):
            view.table.fill_menu(menu)
            add_table2_actions(menu.addMenu(_("Table 2, for a paper")), self.store, view)
        elif isinstance(view, PairView):
            view.fill_menu(menu)
        elif isinstance(view, Figure):
            add_figure_actions(menu, view, say(FIGURES[chosen][0] if chosen in FIGURES else TITLE))

    def refresh(self) -> None:
        """Where the three cards do not fit, the verdict is one more view; a lesson has neither."""
        short, several = is_short(self, _ROOMY), len(self.store.scenario.tests) > 1
        bare = short and self.store.borrowed
        view = self.store.layout.compare
        for key, offered in (("pair", several), ("verdict", several and short and not bare)):
            self.tabs.buttons[key].setVisible(offered)
            if view == key and not offered:
                view = "map"
        self.tabs.set_value(view)
        if view != self._in_front:
            self._show_view(view)
        self.roster.setVisible(not bare)
        self.roster.set_brief(short)
        self.verdict.setVisible(view == "verdict" or (several and not short and view != "pair"))
        for part in (self._picture, self._save):
            part.setVisible(view != "verdict")
        self._rows.setStretch(1, view != "verdict")
        self._rows.setStretch(3, view == "verdict")
        if isinstance(pair := self.views.get("pair"), PairView):
            pair.set_brief(short)

    def resizeEvent(self, event: object) -> None:
        self.refresh()
