"""Which cases choose the threshold, and how it does on them and on those that judge it."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.text.studies import holdout as words
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look, Tabs
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.table import TableView

_TITLE = Phrase("Side by side")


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
    """Just the plot, until some cases are set apart to choose."""

    def __init__(self, plot: Panel) -> None:
        super().__init__(plot.store)
        self._plot, self.sides = plot, _SideBySide(plot.store)
        names = {True: Phrase("The threshold in force, side by side"), False: Phrase("Plot")}
        self.switch = Tabs(names, Phrase("Show"))
        self.switch.set_value(True)
        self.switch.chosen.connect(self.catch_up)
        self.sides.hide()
        self.setLayout(column(self.switch, (self.sides, 1), (plot, 1), spacing=4))

    def refresh(self) -> None:
        apart = is_judged_apart(self.store.analysis)
        self.switch.setVisible(apart)
        self.sides.setVisible(apart and self.switch.value())
        self._plot.setVisible(self.sides.isHidden())
