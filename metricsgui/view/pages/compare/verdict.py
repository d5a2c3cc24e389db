"""Which test is the best, and whether the active one really differs from another."""

from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.winners import Criterion
from metricsgui.text.comparing import compare, verdicts
from metricsgui.text.language import _, language
from metricsgui.view.pages.compare.referee import Referee, Settled
from metricsgui.view.pages.compare.rival import RivalChoice
from metricsgui.view.panel import Panel
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Paragraph, fine_print, heading
from metricsgui.view.widgets.layouts import Card, column, row


class VerdictCard(Panel):
    """Its verdicts fade while a slider moves, and are made anew once it rests."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._referee = Referee.of(store)
        self._referee.decided.connect(self._on_change)
        self._shown: object = None
        self._backwards: tuple[int, ...] = ()
        self.yardstick = Choice({}, Phrase("The metric to compare by"))
        self.yardstick.chosen.connect(lambda metric: store.arrange(compare_by=metric))
        self.rival = RivalChoice(store)
        self.flip = Button(Phrase("Flip the scores' direction"), self._flip, Look.LINK)
        self.verdict, self.calls = Paragraph(bold=True), Paragraph(bold=True)
        self.gap, self.rates = (fine_print() for _i in range(2))
        header = row(heading(Phrase("Is the difference real?")), None, self.yardstick, self.rival)
        lines = self.verdict, row(self.flip, None), self.gap, self.calls, self.rates
        self.setLayout(column(Card(header, *lines, spacing=2)))

    def _flip(self) -> None:
        self.store.flip_scores(self._backwards[0])

    def _show(self, *texts: str, tone: str = "ink") -> None:
        verdict, gap, calls, rates = texts
        self.verdict.show_text(verdict, tone)
        self.gap.show_text(gap)
        self.calls.show_text(calls, tone)
        self.rates.show_text(rates)

    def refresh(self) -> None:
        self.rival.refresh()
        open_book = len(self.store.scenario.tests) > 1 and not self.masked
        found, current = self._referee.settled() if open_book else (None, True)
        state = (
            id(found),
            current,
            open_book,
            self.store.layout.compare_by,
            self.rival.value(),
            language(),
        )
        if found and not current and state == self._shown:
            return
        self._shown = state
        self._backwards = found.comparison.leads.backwards if found and current else ()
        self.flip.setVisible(bool(found and found.comparison.leads.backwards))
        self.flip.setEnabled(current)
        self.yardstick.setVisible(bool(found))
        if found:
            self._offer(found)
            self._show(*self._lines(found), tone="ink" if current else "muted")
        else:
            self._show(_("Working…") if open_book else shown.HIDDEN, "", "", "", tone="muted")

    def _offer(self, found: Settled) -> None:
        comparison = found.comparison
        names = {
            each.metric: compare.criterion_name(comparison, each) for each in comparison.comparable
        }
        self.yardstick.set_options({None: _("as advised"), **names})
        chosen = self.store.layout.compare_by
        self.yardstick.set_value(chosen if chosen in names else None)

    def _lines(self, found: Settled) -> list[str]:
        advised, ruling = self.yardstick.value() is None, found.ruling
        comparison = ruling.comparison if advised else found.comparison
        criterion = ruling.criterion if advised else Criterion(self.yardstick.value())
        duel = comparison.duel(self.store.scenario.active, self.rival.value())
        if advised:
            verdict = verdicts.winner_sentence(ruling)
        else:
            verdict = verdicts.verdict(comparison, criterion, duel)
        gap = verdicts.evidence(comparison, criterion, duel)
        if comparison is not found.comparison:  # those calls are not the ones in the matrix
            return [verdict, gap, "", compare.positions(ruling)]
        calls = verdicts.calls_verdict(comparison, duel)
        rates = verdicts.calls_evidence(comparison, duel)
        if not rates:  # then it only says why there is nothing to test
            return [verdict, gap, "", "" if calls in verdict else calls]
        return [verdict, gap, calls, rates]
