"""Find the best threshold by a rule, see why it is best, and apply it."""

from dataclasses import replace

from metricsgui.model import Analysis, InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.metrics.thresholds import FLOORS, RULES
from metricsgui.model.studies.comparison import Comparison
from metricsgui.model.studies.proposals import found_by, proposed_rule
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.text.parsing import parse_share
from metricsgui.text.studies import thresholds
from metricsgui.view.pages.decide.parts import CostFields, ShortTable, Titled
from metricsgui.view.pages.decide.score_plots import RulePlot
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.labels import Label, Paragraph, caption
from metricsgui.view.widgets.layouts import column, holder, row

_FIND = Phrase("Find the threshold by")
_TIES_LISTED = 50


class ThresholdTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.rule = Choice(thresholds.GOALS, _FIND)
        self.rule.chosen.connect(self.choose)
        self.floor = Field(Phrase("Floor"), self._type_floor, 5)
        self.hint = caption()
        self.problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.problem.hide()
        self.floor.problem.connect(self.problem.show_text)
        self.costs = CostFields(store)
        self.answer = Label(tone="accent", scale=1.35, bold=True)
        self.use = Button(Phrase("Use this threshold"), lambda: self._apply(0), Look.PRIMARY)
        self.mark = Button(Phrase("Mark on the plots"), self._show_on_plots, Look.LINK)
        self.use_for_all = Button(
            Phrase("Use this rule for every test"), self._apply_to_all, Look.LINK
        )
        self.table = ShortTable(Phrase("Best thresholds"))
        self.table.row_chosen.connect(lambda index: self._apply(index - 1))
        self._result = holder(
            column(
                row((self.answer, 1), self.mark, 4, self.use),
                self.table,
                row(None, self.use_for_all),
            )
        )
        self.none_found = Paragraph(wash="accent_wash")
        self.warning = Paragraph(wash="caution_wash")
        self.plot = RulePlot(store)
        self.titled = Titled(self.plot)
        self.caveat = Paragraph(tone="muted", scale=painting.SMALL)
        question = row(Label(_FIND), self.rule, self.floor, (self.hint, 1))
        notes = self.problem, self.costs, self._result, self.none_found, self.warning
        self.setLayout(column(question, *notes, (self.titled, 1), self.caveat, spacing=8))

    def choose(self, rule: str) -> None:
        self.plot.chosen = rule
        self._redraw()

    def _type_floor(self, text: str) -> None:
        floor = parse_share(text)
        if not floor:
            raise InputError("A floor of zero asks for nothing. Type one such as 95 %.")
        self.plot.floor = floor
        self._redraw()

    def _redraw(self) -> None:
        for panel in (self, self.plot, self.titled):
            panel.catch_up()

    def _best(self, value: float) -> Threshold:
        criterion = self.plot.rule
        return Threshold(
            value, Basis.BEST, criterion, self.plot.floor if criterion in FLOORS else 0
        )

    def _apply(self, index: int) -> None:
        found = self.plot.found
        if 0 <= index < len(found):
            self.store.edit(self.store.scenario.with_test(rule=self._best(found[index])))
            self.store.set_marks(found)

    def _apply_to_all(self) -> None:
        tests = []
        for analysis in Comparison(self.store.analyses).analyses:
            found = found_by(analysis, self.plot.rule, self.plot.floor)
            tests.append(
                replace(analysis.test, rule=self._best(found[0])) if found else analysis.test
            )
        self.store.answer(tests=tuple(tests))
        self.store.tell(_("Each test is now at its own best threshold."))

    def _show_on_plots(self) -> None:
        self.store.set_marks(self.plot.found)
        self.store.arrange(page="explore")

    def refresh(self) -> None:
        analysis = self.store.analysis
        rule, found = self.plot.rule, self.plot.found
        self.rule.set_value(rule)
        self.hint.set_text(_("as advised") if rule == proposed_rule(analysis) else "")
        self.floor.setVisible(rule in FLOORS)
        if rule not in FLOORS and self.floor.faulty:
            self.floor.revert()
        self.floor.show_text(numbers.percent(self.plot.floor, 12))
        self.use_for_all.setVisible(len(analysis.scenario.tests) > 1)
        self.costs.setVisible(rule == "cost")
        self._result.setVisible(bool(found))
        self.none_found.show_text("" if found else thresholds.why_none(analysis, rule))
        self.warning.show_text(thresholds.warning(analysis, found[0]) if found else "")
        self.caveat.set_text(thresholds.caveat(analysis))
        self.titled.title.set_text(self.plot.title())
        if found:
            self._show_found(analysis, rule, found)

    def _show_found(self, analysis: Analysis, rule: str, found: tuple[float, ...]) -> None:
        assert analysis.ranking and analysis.threshold is not None
        listed = found[:_TIES_LISTED]
        self.answer.set_text(thresholds.headline(analysis.ranking, found))
        self.use.set_text(_("Use the first") if len(listed) > 1 else _("Use this threshold"))
        self.use.setEnabled(analysis.threshold != listed[0])
        extra = [RULES[rule]] if rule in RULES else []
        table = thresholds.table(analysis, [analysis.threshold, *listed], extra)
        labels = [_("Now"), *[_("Best")] * len(listed)]
        stressed = {(index + 1, column) for index in range(len(listed)) for column in (0, 1)}
        self.table.set_table(thresholds.labelled(labels, table), stressed)
        self.table.fit()
