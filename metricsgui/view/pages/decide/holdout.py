"""Which cases choose the threshold, and how it does on them and on those that judge it."""

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.text.studies import holdout as words
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import Room, is_short
from metricsgui.view.widgets.segments import Tabs
from metricsgui.view.widgets.table import TableView

_TITLE = Phrase("Side by side")
_VIEWS = {
    "best": Phrase("Best thresholds"),
    "sides": Phrase("The threshold in force, side by side"),
    "plot": Phrase("Plot"),
}
_ROOM_FOR_TWO = 42  # ems; with less, the best thresholds are a view of their own


def is_judged_apart(analysis: Analysis) -> bool:
    return bool(analysis.scores and analysis.test.choosing)


class WhoChooses(Panel):
    """With the way to set other cases apart."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.words = fine_print()
        self.change = Button("", self._change, Look.LINK)
        self.setLayout(row((self.words, 1), self.change))

    def _change(self) -> None:
        if command := self.window().findChild(QAction, "judge"):
            command.trigger()

    @property
    def _can_change(self) -> bool:
        """The projector's window has no menus."""
        has_menus = isinstance(self.window(), QMainWindow)
        return has_menus and self.store.scenario.can_be_judged_elsewhere

    @property
    def applies(self) -> bool:
        return self._can_change or self.store.analysis.chooser is not self.store.analysis

    def refresh(self) -> None:
        test = self.store.scenario.test
        self.words.set_text(words.who_chooses(self.store.analysis))
        self.change.setVisible(self._can_change)
        self.change.set_text(
            Phrase("Change…") if test.choosing else Phrase("Judge on other cases…")
        )


class _SideBySide(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.reading = Paragraph(scale=painting.SMALL)
        self.table = TableView(_TITLE, sortable=False)
        self.setLayout(column(self.reading, (Room(column(self.table), 5), 1), spacing=4))

    def refresh(self) -> None:
        analysis = self.store.analysis
        if not is_judged_apart(analysis):  # Qt shows it before its parent
            return
        self.reading.set_text(words.reading(analysis))
        self.table.set_table(words.table(analysis, words.sides(analysis)))


class SidesOrPlot(Panel):
    """The best thresholds over their plot, until some cases are set apart to choose."""

    def __init__(self, best: QWidget, plot: Panel) -> None:
        super().__init__(plot.store)
        self.sides = _SideBySide(plot.store)
        self._views = {"best": best, "sides": self.sides, "plot": plot}
        self.switch = Tabs(_VIEWS, Phrase("Show"))
        self._chosen = "best"
        self.switch.chosen.connect(self._choose)
        self.sides.hide()
        self._rows = column(best, self.switch, (self.sides, 100), (plot, 100), None, spacing=4)
        self.setLayout(self._rows)

    def _choose(self, view: str) -> None:
        self._chosen = view
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        apart = is_judged_apart(self.store.analysis)
        in_turn = apart and is_short(self, _ROOM_FOR_TWO)
        view = self._chosen if apart else "plot"
        if view == "best" and not in_turn:
            view = "sides"
        if self._rows.indexOf(self.switch) != (place := 0 if in_turn else 1):
            self._rows.insertWidget(place, self.switch)
        self.switch.buttons["best"].setVisible(in_turn)
        self.switch.set_value(view)
        self.switch.setVisible(apart)
        for key, each in self._views.items():
            each.setVisible(key == view or (key == "best" and not in_turn))
