"""The verdict between the open tests in a sentence, for any panel to show."""

from metricsgui.text.comparing import verdicts
from metricsgui.text.language import _
from metricsgui.view.pages.compare.referee import Referee
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column


class WinnerLine(Panel):
    """It fades while a slider moves. Show it only with several tests, and answers in view."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.words = Paragraph()
        self.setLayout(column(self.words))
        self._referee = Referee.of(store)
        self._referee.decided.connect(self._on_change)

    def refresh(self) -> None:
        if self.masked or len(self.store.scenario.tests) < 2:
            self.words.show_text("")
            return
        found, current = self._referee.settled()
        words = verdicts.winner_sentence(found.ruling) if found else _("Working…")
        self.words.show_text(words, "ink" if current else "muted")
