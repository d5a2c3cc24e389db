"""Whether the active test really differs from another one."""

from PySide6.QtCore import QTimer

from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.comparison import Comparison, Pair
from metricsgui.text.language import _
from metricsgui.text.studies import compare, unpaired
from metricsgui.view.panel import Panel
from metricsgui.view.state import shown
from metricsgui.view.state.jobs import Job
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Paragraph, heading
from metricsgui.view.widgets.layouts import Card, column, row

_QUICK_ROWS = 50_000
_REST_MS = 120  # a worker that kept up with a drag would take the processor from it


class VerdictCard(Panel):
    """Large data is counted on a worker once the threshold rests; meanwhile the verdict fades."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.rival = Choice({}, Phrase("The test to compare with"))
        self.rival.chosen.connect(self.refresh)
        self.ranking, self.calls = Paragraph(bold=True), Paragraph(bold=True)
        self.areas, self.counts = (Paragraph(tone="muted", scale=painting.SMALL) for _i in range(2))
        self._found: tuple[object, Pair | None] = None, None
        self._job: Job | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._on_change)
        self._wanted: object = None
        header = row(heading(Phrase("Is the difference real?")), None, self.rival)
        lines = self.ranking, self.areas, self.calls, self.counts
        self.setLayout(column(Card(header, *lines, spacing=2)))

    @property
    def _waiting(self) -> bool:
        return self._rest.isActive() or self._job in self.store.jobs.running

    def _show(self, *texts: str, tone: str = "ink") -> None:
        ranking, areas, calls, counts = texts
        self.ranking.show_text(ranking, tone)
        self.areas.show_text(areas)
        self.calls.show_text(calls, tone)
        self.counts.show_text(counts)

    def refresh(self) -> None:
        comparison, active = Comparison(self.store.analyses), self.store.scenario.active
        rivals = {
            index: _("against “{name}”", name=compare.name(comparison, index))
            for index in range(len(comparison.analyses))
            if index != active
        }
        self.rival.set_options(rivals)
        self.rival.setVisible(bool(rivals))
        if not rivals or self.masked:
            self._show(shown.HIDDEN, "", "", "")
            return
        if not comparison.share_cases(active, self.rival.value()):
            self._found, self._wanted = (None, None), None
            self._show("", "", *unpaired.lines(comparison, active, self.rival.value()))
            return
        pair, current = self._pair(comparison, active, self.rival.value())
        if pair is None:
            self._show(_("Working…"), "", "", "", tone="muted")
            return
        self._show(
            compare.area_verdict(comparison, pair),
            compare.area_evidence(comparison, pair),
            compare.calls_verdict(comparison, pair),
            compare.calls_evidence(comparison, pair),
            tone="ink" if current else "muted",
        )

    def _pair(self, comparison: Comparison, a: int, b: int) -> tuple[Pair | None, bool]:
        """The latest result for that evidence, and whether it is for these very thresholds."""
        first, second = comparison.analyses[a], comparison.analyses[b]
        assert first.test.rows
        whose = a, b, first.test.binary, second.test.binary
        key = whose, (first.threshold, second.threshold)
        if self._found[0] != key and len(first.test.rows) <= _QUICK_ROWS:
            self._found = key, comparison.pair(a, b)
        elif self._found[0] != key and key != self._wanted:
            self._wanted = key
            self._rest.start()
        elif self._found[0] != key and not self._waiting:

            def done(pair: Pair | None) -> None:
                self._found = key, pair
                self._on_change()

            self._job = self.store.jobs.run(lambda _progress: comparison.pair(a, b), done)
        found_for, pair = self._found
        same_evidence = isinstance(found_for, tuple) and found_for[0] == whose
        return pair if same_evidence else None, found_for == key
