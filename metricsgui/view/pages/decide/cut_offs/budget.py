"""Flag no more cases than can be followed up, and see what that finds."""

from dataclasses import replace

from metricsgui.model import analyse
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import FLAGGED_SHARE, Basis, Threshold
from metricsgui.model.metrics.thresholds import Aim
from metricsgui.model.studies.choosing.proposals import found_by
from metricsgui.text import evidence
from metricsgui.text.cut_offs import budget
from metricsgui.text.cut_offs.reading import parse_budget
from metricsgui.text.language import language
from metricsgui.view.pages.decide.cut_offs.tables import show_with_spans
from metricsgui.view.panel import Panel
from metricsgui.view.panels.titled import Titled
from metricsgui.view.plots import FIGURES, make_figure
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.both_or_either import plot_and_table
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, Paragraph, caption
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import ShortTable

_AT_MOST = Phrase("Flag at most")


class BudgetView(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.budget = Field(_AT_MOST, lambda text: self._spend(parse_budget(text)))
        problem = Problem(self.budget)
        self.reading = Paragraph()
        self.plots = {key: make_figure(key, store) for key in ("gains", "lift")}
        self.table = ShortTable(Phrase("Alert budgets"))
        self.table.row_chosen.connect(
            lambda index: self._spend(Aim(FLAGGED_SHARE, self._shares[index]))
        )
        self._shares: list[float] = []
        self._tabulated: object = None
        question = row(
            Label(_AT_MOST), self.budget, (caption(Phrase("cases, such as 500 or 1 %")), 1)
        )
        plots = row(*((Titled(plot, FIGURES[key][0], 10), 1) for key, plot in self.plots.items()))
        parts = plot_and_table(column((plots, 1)), column(self.table, None))
        self.setLayout(column(question, problem, self.reading, (parts, 1)))

    def _spend(self, wanted: Aim) -> None:
        """Every scored test gets the same budget, so that they can be compared at it."""
        scenario, tests = self.store.scenario, []
        for index, test in enumerate(scenario.tests):
            found = found_by(analyse(scenario, index).chooser, *wanted)
            tests.append(
                replace(test, rule=Threshold(found[0], Basis.BEST, *wanted)) if found else test
            )
        self.store.answer(tests=tuple(tests))

    def refresh(self) -> None:
        analysis = self.store.analysis
        asked = budget.in_force(analysis)
        self.budget.show_text(evidence.budget(asked) if asked else "")
        self.reading.set_text(budget.reading(analysis, budget.results(analysis)))
        key = (
            analysis.scores,
            analysis.reweighting,
            analysis.scenario.interval_method,
            asked,
            language(),
        )
        if key != self._tabulated:
            self._tabulated, rows = key, budget.top_rows(analysis)
            self._shares = list(rows)
            chosen = [n for n, share in enumerate(rows) if asked == (FLAGGED_SHARE, share)]
            show_with_spans(self.table, budget.table(analysis, rows), [(n, 0) for n in chosen])
            self.table.setVisible(bool(rows))
