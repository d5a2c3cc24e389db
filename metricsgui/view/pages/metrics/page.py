"""Every metric, with the meaning, formula, range and blind spot of the chosen one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QBoxLayout

from metricsgui.model import METRICS
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.planning import is_imprecise
from metricsgui.text import exchange, formulas, metrics, numbers, report
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _, say
from metricsgui.text.lists import dotted, joined
from metricsgui.text.parsing import parse_number, parse_share
from metricsgui.text.studies import intervals
from metricsgui.view.panel import Panel
from metricsgui.view.planning import plan_study
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.formula import FormulaView
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print, heading
from metricsgui.view.widgets.layouts import GAP, Card, column, holder, row
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.table import TableView

_IDS = list(METRICS)
_REACH = Phrase("Up to a false positive rate of")


class MetricsPage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.table = TableView(Phrase("All metrics"), sortable=False)
        self.table.for_export = lambda: report.metrics_table(store.analysis, store.resampled)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.name = Label(scale=1.35, bold=True)
        self.value = Label(tone="accent", scale=1.35, bold=True, align=painting.RIGHT)
        self.remarks = fine_print()
        self.meaning, self.blind_spot = Paragraph(), Paragraph()
        self.price = Paragraph()
        self.formula = FormulaView(lines=2)
        self.by_rates = FormulaView(lines=2)
        self.beta = Field("β", lambda text: store.answer(beta=parse_number(text)), 4)
        problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.beta.problem.connect(problem.set_text)
        self._beta_row = holder(row(Label("β"), self.beta, (problem, 1)))
        self.reach = Field(_REACH, self._type_reach, 5)
        reach_problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.reach.problem.connect(reach_problem.set_text)
        self._reach_row = holder(row(Label(_REACH), self.reach, (reach_problem, 1)))
        back = Button(
            Phrase("← Back to the plots"), lambda: store.arrange(page="explore"), Look.LINK
        )
        copy = copy_or_save(self.table.fill_menu)
        self.plan = Button(
            Phrase("Intervals too wide? How many patients…"),
            partial(plan_study, self, store),
            Look.LINK,
        )
        self._title = holder(row(heading(Phrase("All metrics")), None, copy, 8))
        details = Card(
            row((self.name, 2), (self.value, 1)),
            self.remarks,
            self.meaning,
            self.formula,
            self.by_rates,
            self._beta_row,
            self._reach_row,
            self.price,
            self.blind_spot,
            None,
            spacing=4,
        )
        listing = Card(
            row((self._title, 1), back),
            (Room(column(self.table), 10), 1),
            row(self.plan, None),
        )
        self._cards = column((listing, 5), details, spacing=GAP)
        self.setLayout(self._cards)

    @property
    def _projected(self) -> bool:
        return theme.current() is theme.PROJECTOR

    def restyle(self) -> None:
        """A projector has too few lines to stack them: its list stands beside the explanation."""
        directions, beside = QBoxLayout.Direction, self._projected
        self._cards.setDirection(directions.LeftToRight if beside else directions.TopToBottom)
        self._cards.setStretch(1, 4 if beside else 0)
        self._title.setVisible(not beside)

    def _type_reach(self, text: str) -> None:
        reach = parse_share(text) if text.strip() else None
        replace(self.store.scenario, max_fpr=reach)  # a refusal belongs beside the field
        self.store.edit_slowly(lambda scenario: replace(scenario, max_fpr=reach))

    def _select(self, index: QModelIndex) -> None:
        if index.isValid() and _IDS[index.row()] != self.store.layout.metric:
            self.store.arrange(metric=_IDS[index.row()])

    def _row(self, metric_id: str) -> list[Entry]:
        value = self.store.analysis[metric_id]
        found = shown.limits(self.store, metric_id)
        text = metrics.mark(value) + intervals.estimate(value.value, found)
        text += f" ({intervals.span(found)})" if found else ""
        rate = self.store.analysis.exchange_rate(metric_id)
        price = exchange.brief(rate)
        return [
            metrics.name(metric_id),
            Number(shown.value(self.store, text), value.value),
            Number(shown.value(self.store, price) if price else "", rate),
        ]

    def refresh(self) -> None:
        store, analysis, metric_id = self.store, self.store.analysis, self.store.layout.metric
        header = [_("Metric"), _("Value"), _("FP per FN")]
        recommended = _IDS.index(analysis.advice.metric)
        stressed = [] if not shown.recommended(store) else [(recommended, 0), (recommended, 1)]
        wide = 2 if self._projected else len(header)
        rows = [self._row(each)[:wide] for each in _IDS]
        self.table.set_table(Table(header[:wide], rows), stressed)
        if self.table.currentRow() != _IDS.index(metric_id):
            self.table.setCurrentCell(_IDS.index(metric_id), 0)
        store.set_highlight(metric_id)
        self.name.set_text(metrics.name(metric_id))
        value = analysis[metric_id]
        self.value.set_text(
            shown.value(store, intervals.bound(value) + numbers.number(value.value))
        )
        family = say(metrics.FAMILIES[METRICS[metric_id].family])
        self.remarks.set_text(dotted(family, shown.remarks(store, metric_id)))
        meaning = metrics.meaning(metric_id, analysis.scenario)
        notation = formulas.notation(metric_id, analysis.scenario)
        parts = notation and f"{notation}.", meaning, metrics.value_range(metric_id)
        self.meaning.set_text(joined(*parts))
        self.blind_spot.set_text(_("Blind spot: {text}", text=metrics.blind_spot(metric_id)))
        self.price.show_text("" if self.masked else exchange.sentence(analysis, metric_id))
        formula = METRICS[metric_id].formula
        self.plan.setVisible(self.store.layout.intervals and is_imprecise(analysis))
        self.formula.setVisible(formula is not None)
        self.formula.set_steps(
            [formulas.in_symbols(metric_id), formulas.with_counts(metric_id, analysis)]
        )
        self.by_rates.setVisible(metric_id in formulas.BY_RATES)
        self.by_rates.set_steps(formulas.from_rates(metric_id, analysis))
        self._beta_row.setVisible(formula is not None and "beta" in formula.symbols())
        self.beta.show_text(numbers.exact(analysis.scenario.beta))
        reach = analysis.scenario.max_fpr
        self._reach_row.setVisible(bool(METRICS[metric_id].up_to_fpr and analysis.scores))
        self.reach.show_text(numbers.percent(reach, 12) if reach else "")

    def hideEvent(self, event: object) -> None:
        self.store.set_highlight(None)
