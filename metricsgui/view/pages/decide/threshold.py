"""Find the best threshold by a rule, see why it is best, and apply it."""

from dataclasses import replace

from PySide6.QtCore import QTimer

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import Validation
from metricsgui.text import numbers
from metricsgui.text.blocks import Entry, Table
from metricsgui.text.cut_offs import budget
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.parsing import as_floor, parse_share
from metricsgui.text.studies import holdout, thresholds, validation
from metricsgui.view.pages.decide.holdout import SidesOrPlot, is_judged_apart
from metricsgui.view.pages.decide.score_plots import RulePlot
from metricsgui.view.panel import Panel
from metricsgui.view.panels.costs import CostFields
from metricsgui.view.panels.titled import Titled
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, Paragraph, caption, fine_print
from metricsgui.view.widgets.layouts import column, holder, row
from metricsgui.view.widgets.table import ShortTable

_FIND = Phrase("Find the threshold by")
_TIES_LISTED = 50
_TIES_FIRST = 2  # rows before the cross-validated one, which must stay in view
_STILL_MS = 50  # a drag that changes the search is validated when it pauses


def _accepted(search: Search, value: float) -> Threshold:
    return Threshold(value, Basis.BEST, search.rule, search.floor)


class ThresholdTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.rule = Choice(thresholds.GOALS, _FIND)
        self.rule.chosen.connect(self.choose)
        self.floor = Field(Phrase("Floor"), self._type_floor, 5)
        self.hint = caption()
        self.problem = Problem(self.floor)
        self.costs = CostFields(store)
        self.answer = Label(tone="accent", scale=1.35, bold=True)
        self._offers: list[Threshold | None] = []  # by row of the table
        self.use = Button(Phrase("Use this threshold"), lambda: self._apply(1), Look.PRIMARY)
        self.use_safe = Button(
            Phrase("Use the safe threshold"), lambda: self._apply(len(self._offers) - 1), Look.LINK
        )
        self.use_safe.hide()
        self.mark = Button(Phrase("Mark on the plots"), self._show_on_plots, Look.LINK)
        self.use_for_all = Button(
            Phrase("Use this rule for every test"), self._apply_to_all, Look.LINK
        )
        self.table = ShortTable(Phrase("Best thresholds"))
        self.table.row_chosen.connect(self._apply)
        self.caveat = fine_print()
        self._headline = holder(row((self.answer, 1), self.mark, 4, self.use))
        links = row(None, self.use_safe, self.use_for_all)
        self._result = holder(column(self.table, self.caveat, links))
        self.none_found = Paragraph(wash="accent_wash")
        self.warning = Paragraph(wash="caution_wash")
        self.plot = RulePlot(store)
        self.titled = Titled(self.plot)
        self.below = SidesOrPlot(holder(column(self._result)), self.titled)
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._settle)
        question = row(Label(_FIND), self.rule, self.floor, (self.hint, 1))
        notes = self.problem, self.costs, self._headline, self.none_found, self.warning
        self.setLayout(column(question, *notes, (self.below, 1), spacing=6))

    def choose(self, rule: str) -> None:
        self.store.arrange(find_by=rule)

    def _type_floor(self, text: str) -> None:
        floor = as_floor(parse_share(text))
        if self.plot.as_advised:
            self.store.answer(floor=floor)
            self.catch_up()  # the same floor typed again is no edit, and must still be tidied
        else:
            self.store.arrange(find_floor=floor)

    def _settle(self) -> None:
        if self.isVisible():
            self.plot.validate()
            self.refresh()
        else:
            self._stale = True

    def _apply(self, row_index: int) -> None:
        if offer := self._offers[row_index]:
            found = self.plot.found
            self.store.edit(self.store.scenario.with_test(rule=offer))
            self.store.set_marks(found if offer.value in found else (offer.value,))

    def _apply_to_all(self) -> None:
        tests, doubts = [], []
        for analysis in Comparison(self.store.analyses).analyses:
            search, found = self.plot.best_for(analysis)
            test = analysis.test
            tests.append(replace(test, rule=_accepted(search, found[0])) if found else test)
            if not found:
                doubts.append(_("This rule finds no threshold for “{name}”.", name=test.name))
            elif warning := thresholds.warning(analysis.chooser, found[0]):
                doubts.append(f"{_('“{name}”', name=test.name)}: {warning}")
        self.store.answer(tests=tuple(tests))
        if doubts:
            self.store.warn(joined(*doubts))
        else:
            self.store.tell(_("Each test is now at its own best threshold."))

    def _show_on_plots(self) -> None:
        self.store.set_marks(self.plot.found)
        self.store.arrange(page="explore")

    def refresh(self) -> None:
        analysis, plot = self.plot.analysis, self.plot
        rule, found = plot.rule, plot.found
        self.rule.set_value(rule)
        if budget.in_force(analysis):
            self.hint.set_text(_("ignores your budget"))
        else:
            self.hint.set_text(_("as advised") if plot.as_advised else "")
        self.floor.setVisible(rule in FLOORS)
        if rule in FLOORS:
            self.floor.show_text(numbers.percent(plot.floor, 12))
        elif self.floor.faulty:
            self.floor.revert()
        self.use_for_all.setVisible(len(analysis.scenario.tests) > 1)
        self.costs.setVisible(rule == "cost")
        for part in (self._headline, self._result):
            part.setVisible(bool(found))
        self.none_found.show_text("" if found else thresholds.why_none(analysis, rule))
        warnings = [thresholds.lowered(plot.floor, plot.search.floor)]
        if found:
            warnings.append(thresholds.warning(analysis, found[0]))
            self._show_found(analysis, plot.search, found)
        self.warning.show_text(joined(*warnings))
        self.titled.set_title(plot.title())

    def _show_found(self, analysis: Analysis, search: Search, found: tuple[float, ...]) -> None:
        assert analysis.ranking and analysis.threshold is not None
        listed = found[:_TIES_LISTED]
        self.answer.set_text(thresholds.headline(self.store.analysis, found))
        if budget.in_force(analysis):
            self.use.set_text(_("Replace the budget"))
        else:
            self.use.set_text(_("Use the first") if len(listed) > 1 else _("Use this threshold"))
        cuts = [analysis.threshold, *listed]
        now, *best = thresholds.search_rows(analysis, search, cuts, self.store.analysis)
        rows: list[list[Entry]] = [[_("Now"), *now]]
        rows += ([_("Best"), *each] for each in best)
        self._offers = [None, *(_accepted(search, cut) for cut in listed)]
        self.use.setEnabled(analysis.test.rule != self._offers[1])
        judged = self.store.analysis if is_judged_apart(self.store.analysis) else None
        if judged:
            self._insert(rows, [_("Judged"), *thresholds.search_rows(judged, search, found[:1])[0]])
        if why_not := validation.why_not(analysis):
            self.caveat.set_text(holdout.judged_row(judged) if judged else why_not)
            self.use_safe.hide()
        else:
            self._add_validation(analysis, search, rows)
        header = [
            "",
            *thresholds.header(analysis, [] if search.rule in FLOORS else [search.metric]),
        ]
        bold = [
            index for index, offer in enumerate(self._offers) if offer and offer.value in listed
        ]
        stressed = {(index, place) for index in bold for place in (0, 1)}
        self.table.set_table(Table(header, [each[: len(header)] for each in rows]), stressed)

    def _insert(self, rows: list[list[Entry]], line: list[Entry]) -> None:
        """What to expect of the best threshold on other cases."""
        place = min(len(rows), 1 + _TIES_FIRST)
        rows.insert(place, line)
        self._offers.insert(place, None)

    def _add_validation(self, analysis: Analysis, search: Search, rows: list[list[Entry]]) -> None:
        result, cut = self._validation(), self.plot.found[0]
        pending = [validation.PENDING] * (len(rows[0]) - 1)
        if is_judged_apart(self.store.analysis):
            notes = [holdout.judged_row(self.store.analysis)]
        else:
            held_out = validation.row(analysis, cut, result) if result else pending
            self._insert(rows, [_("Cross-validated"), *held_out])
            notes = [validation.reading()]
        if search.rule in FLOORS:
            notes.append(validation.floor_reading(analysis, search, result))
        self.caveat.set_text(" ".join(notes))
        safe = result.safe if result and result.safe and result.safe.value != cut else None
        if result:  # until then the row keeps its place, so that a drag does not shake the page
            self.use_safe.setVisible(safe is not None)
        self.use_safe.setEnabled(safe not in (None, analysis.test.rule))
        if not self.use_safe.isHidden():
            shown = self.store.analysis
            cells = safe and thresholds.search_rows(analysis, search, [safe.value], shown)[0]
            rows.append([_("Safe"), *(cells or pending)])
            self._offers.append(safe)

    def _validation(self) -> Validation | None:
        """None while a drag keeps changing the search."""
        if self.plot.validation is None and self.store.gesture is None:
            self.plot.validate()
        elif self.plot.validation is None:
            self._still.start()
        return self.plot.validation
