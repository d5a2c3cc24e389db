"""Two tests on the same people: where they disagree, and what they would do together."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.pairing import Mode, Pairing, Together
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text import numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.comparing import compare, pairs, verdicts
from metricsgui.text.language import _, language
from metricsgui.text.studies import intervals
from metricsgui.view.pages.compare.referee import Referee
from metricsgui.view.pages.compare.rival import RivalChoice
from metricsgui.view.panel import Panel
from metricsgui.view.state import shown
from metricsgui.view.state.jobs import QUICK_ROWS, LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, holder, row
from metricsgui.view.widgets.segments import Tabs
from metricsgui.view.widgets.table import ShortTable

_PARTS = Phrase("Agreement"), Phrase("Series and parallel")
_ALL_SPANS = 62  # the width, in ems, from which the predictive values have room for intervals


class _Reading(NamedTuple):
    pairing: Pairing
    verdict: str
    evidence: str
    footing: str
    table: Table | None = None
    rates: Table | None = None
    workloads: tuple[str, ...] = ()


def _read(comparison: Comparison, pairing: Pairing) -> _Reading:
    duel = pairing.duel
    verdict = verdicts.calls_verdict(comparison, duel), verdicts.calls_evidence(comparison, duel)
    if not pairing.possible:
        return _Reading(pairing, *verdict, pairs.why_not(pairing))
    together = Together(pairing, comparison.active)
    letters = [compare.LETTERS[duel.a], compare.LETTERS[duel.b]]
    header, (a, b, *combined) = pairs.rates_table(together, letters)
    gaps = [_difference(comparison, together, metric_id) for metric_id in pairs.SHOWN]
    differences = [[" − ".join(letters), *gaps]] if any(gaps) else []
    return _Reading(
        pairing,
        *verdict,
        pairs.footing(together),
        pairs.paired_table(together, letters) if pairing.counted else None,
        Table(header, [a, b, *differences, *combined]),
        tuple(pairs.workload(together, mode, letters) for mode in Mode),
    )


def _difference(comparison: Comparison, together: Together, metric_id: str) -> Entry:
    lead = verdicts.tested(comparison, Criterion(metric_id), together.pairing.duel)
    # The cases that both tests have may not be at the prevalence of the comparison.
    apart = METRICS[metric_id].follows_prevalence and together.prevalence != comparison.prevalence
    if lead is None or not lead.bounded or apart:
        return ""
    value, limits = float(lead.gap.difference), (float(lead.gap.low), float(lead.gap.high))
    return Number(numbers.number(value), value, interval=limits)


def _with_spans(table: Table, columns: int) -> Table:
    def spanned(entry: Entry) -> Entry:
        if not (isinstance(entry, Number) and entry.interval):
            return entry
        return intervals.with_span(entry._replace(method="wilson"))  # only its limits are shown

    rows = [[*map(spanned, row[: columns + 1]), *row[columns + 1 :]] for row in table.rows]
    return Table(table.header, rows)


class PairView(Panel):
    """It fades while a slider moves, and is made anew once that rests."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._referee = Referee.of(store)
        self._referee.decided.connect(self._on_change)
        self._reading: _Reading | None = None
        self._asked: object = None
        self._job = LatestJob(store.jobs)
        self.rival = RivalChoice(store)
        self.verdict = Paragraph(bold=True)
        self.table = ShortTable(Phrase("Where the two tests agree"))
        self.rates = ShortTable(Phrase("Each test, and the two together"), rows=5)
        self.rates.for_export = partial(self._rates, len(pairs.SHOWN))
        self.evidence, self.footing = (fine_print() for _i in range(2))
        self.workloads = {mode: Paragraph(scale=painting.SMALL) for mode in Mode}
        self.add = {
            mode: Button(words, partial(self._add, mode), Look.LINK)
            for mode, words in zip(
                Mode, (Phrase("Add in series"), Phrase("Add in parallel")), strict=True
            )
        }
        lines = (row((self.workloads[mode], 1), self.add[mode], spacing=10) for mode in Mode)
        self._combined = self.rates, *self.workloads.values(), *self.add.values()
        self._parts = (
            holder(column(self.verdict, self.evidence, self.table)),
            holder(column(self.rates, *lines, self.footing, spacing=4)),
        )
        self.switch = Tabs(dict(enumerate(_PARTS)), Phrase("Show"))
        self.switch.set_value(1)
        self.switch.chosen.connect(self._arrange)
        self.switch.hide()
        self.setLayout(column(row(self.switch, None, self.rival), *self._parts, None))

    def set_brief(self, brief: bool) -> None:
        """One part at a time."""
        if brief == self.switch.isHidden():
            self.switch.setVisible(brief)
            self._arrange()

    def _arrange(self) -> None:
        for index, part in enumerate(self._parts):
            part.setVisible(self.switch.isHidden() or index == self.switch.value())

    def fill_menu(self, menu: QMenu) -> None:
        for table in (self.table, self.rates):
            if table.rowCount() and not table.isHidden():
                table.fill_menu(menu.addMenu(table.accessibleName()))

    def _add(self, mode: Mode) -> None:
        assert self._reading
        before, pairing = self.store.scenario, self._reading.pairing

        def added(scenario: Scenario) -> Scenario:
            if scenario.tests != before.tests:
                raise InputError("The tests changed meanwhile, so nothing was added.")
            return pairs.with_combination(scenario, pairing, mode)

        self.store.edit_slowly(added)

    def refresh(self) -> None:
        self.rival.refresh()
        store = self.store
        if self.masked or len(store.scenario.tests) < 2:
            self._forget(shown.HIDDEN)
            return
        found, current = self._referee.settled()
        if found is None:
            self._forget(_("Working…"))
        elif not current:
            self._asked = None
            self._fade(True)
        elif (
            asked := (found, self.rival.value(), language(), store.layout.intervals)
        ) != self._asked:
            self._asked = asked
            self._ask(found.comparison)

    def _ask(self, comparison: Comparison) -> None:
        duel = comparison.duel(comparison.scenario.active, self.rival.value())
        kept = self._reading and self._reading.pairing
        pairing = kept if kept and kept.duel is duel else Pairing(duel, comparison.analyses)
        self._job.cancel()
        if all(len(test.rows or ()) <= QUICK_ROWS for test in duel.tests):
            self._show(_read(comparison, pairing))
        else:
            self._fade(True)
            self._job.run(lambda _: _read(comparison, pairing), self._show)

    def _forget(self, why: str) -> None:
        self._job.cancel()
        self._reading = self._asked = None
        self.verdict.set_text(why, "muted")
        self.footing.show_text("" if self.switch.isHidden() else why)
        for part in (self.evidence, self.table, *self._combined):
            part.hide()

    def _fade(self, stale: bool) -> None:
        self.verdict.set_text(self.verdict.text() or _("Working…"), "muted" if stale else "ink")
        for button in self.add.values():
            button.setEnabled(not stale and len(self.store.scenario.tests) < MAX_TESTS)

    def _show(self, reading: _Reading) -> None:
        self._reading = reading
        self.verdict.set_text(reading.verdict)
        self._fade(self._asked is None)
        self.evidence.show_text(reading.evidence)
        self.footing.show_text(reading.footing)
        for part in self._combined:
            part.setVisible(reading.rates is not None)
        self.table.setVisible(reading.table is not None)
        if reading.table:
            self.table.set_table(reading.table)
        for paragraph, words in zip(self.workloads.values(), reading.workloads, strict=False):
            paragraph.set_text(words)
        self._fit_rates()

    def _rates(self, spans: int) -> Table:
        assert self._reading and self._reading.rates
        return _with_spans(self._reading.rates, spans)

    def _fit_rates(self) -> None:
        if self._reading and self._reading.rates:
            wide = self.width() >= _ALL_SPANS * painting.em(self) or self.store.layout.intervals
            self.rates.set_table(self._rates(len(pairs.SHOWN) if wide else 2))

    def resizeEvent(self, event: object) -> None:
        self._fit_rates()

    def hideEvent(self, event: object) -> None:
        self._forget("")  # or it would keep rows alive that undo has let go
        self._stale = True
