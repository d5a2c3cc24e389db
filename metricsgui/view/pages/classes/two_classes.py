"""With two classes: each one's precision, recall and F1, and their averages."""

import math
from collections.abc import Callable

from metricsgui.model import METRICS, Value
from metricsgui.model.base.limits import Estimate, Lack, NoInterval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.intervals import interval
from metricsgui.model.metrics import Metric
from metricsgui.model.studies.classes.averages import AVERAGES
from metricsgui.model.studies.classes.two import TwoClasses
from metricsgui.text.language import say
from metricsgui.text.studies.classes import two_classes as words
from metricsgui.text.studies.classes.multiclass import AVERAGE_WORDS
from metricsgui.view.pages.groups.forest import Forest, Line
from metricsgui.view.panel import Panel
from metricsgui.view.panels.titled import Titled
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, copy_or_save
from metricsgui.view.widgets.labels import fine_print, heading
from metricsgui.view.widgets.layouts import Card, column, holder, row, scrolling
from metricsgui.view.widgets.table import ShortTable

_CLASSES, _AVERAGES = Phrase("Class by class"), Phrase("Averages")


class TwoClassesForest(Forest):
    """It shows how far each average leans towards the commoner class."""

    def measure(self) -> Metric:
        return METRICS["f1"]

    def guide(self, lines: list[Line]) -> float:
        return math.nan

    def lines(self) -> list[Line]:
        if self.store.scenario.multiclass or self.masked:
            return []
        return self.kept("lines", self.store.analysis, self._made)

    def _made(self) -> list[Line]:
        both = TwoClasses(self.store.analysis)
        lines = [
            Line(say(side.scenario.positive), Estimate(side["f1"], interval(side, "f1")))
            for side in both.sides
        ]
        for kind in AVERAGES:
            value = Value(both.average(kind, "f1"), modelled=both.analysis.modelled)
            estimate = Estimate(value, both.limits(kind, "f1") or NoInterval(Lack.NOT_RESAMPLED))
            lines.append(Line(say(AVERAGE_WORDS[kind][0]), estimate, total=True))
        return lines


class TwoClassesReport(Panel):
    def __init__(self, store: Store, start: Callable[[], object]) -> None:
        super().__init__(store)
        self.classes, self.averages = (ShortTable(each, rows=6) for each in (_CLASSES, _AVERAGES))
        self.explained = fine_print()
        parts = []
        for title, table in ((_CLASSES, self.classes), (_AVERAGES, self.averages)):
            copy = copy_or_save(table.fill_menu)
            parts.append(column(row(heading(title), None, copy), table, spacing=2))
        self.figure = TwoClassesForest(store)
        plot = Titled(self.figure, Phrase("F1 of each class, and its averages"), 11)
        self._report = holder(column(*parts, self.explained, (plot, 1), spacing=14))
        self.start = Button(Phrase("Start a table of three classes"), start)
        more = Phrase(
            "For three or more classes, open a file of true and predicted classes, paste a "
            "confusion matrix, or type one here."
        )
        invitation = fine_print(more), row(self.start, None)
        self.setLayout(
            column(Card((scrolling(column((self._report, 1000), 14, *invitation, None)), 1)))
        )

    def refresh(self) -> None:
        self._report.setVisible(not self.masked)
        if self.store.scenario.multiclass or self.masked:
            return
        both, spans = TwoClasses(self.store.analysis), self.store.layout.intervals
        for view, make in (
            (self.classes, words.class_table),
            (self.averages, words.averages_table),
        ):
            view.set_table(make(both, spans))
        self.explained.set_text(words.explained(both))
