"""Asks for a second test, and says what its result would add."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal

from metricsgui.model import Classifier
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing import roster
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.model.studies.decisions import after_results
from metricsgui.model.studies.second_test import Sequel, chance, sequel
from metricsgui.text.language import _, say
from metricsgui.text.studies import bedside
from metricsgui.view.panel import Panel
from metricsgui.view.panels.paper_dialog import PaperDialog
from metricsgui.view.plots.nomogram import Step
from metricsgui.view.state.jobs import QUICK_ROWS, LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.segments import Segments

_NONE, _AGAIN, _NEW = None, "again", "new"
_FIRST_RESULTS = {True: Phrase("after a positive"), False: Phrase("after a negative")}
_REST_MS = 50  # more rows are counted once the threshold has rested this long


class SecondTest(Panel):
    stepped = Signal(object)  # its lines on the nomogram

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.test = Choice({}, Phrase("A second test"))
        self.first = Segments(_FIRST_RESULTS, Phrase("The first result"))
        self.finding = Paragraph()
        self.assumption = fine_print()
        self.test.chosen.connect(self._choose)
        self.first.chosen.connect(lambda first: store.arrange(second_after_positive=first))
        self._found: tuple[object, Sequel] | None = None
        self._job = LatestJob(store.jobs)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(lambda: self._show(rested=True))
        asking = row(Label(Phrase("A second test"), bold=True), self.test, self.first, None)
        self.setLayout(column(asking, self.finding, self.assumption, spacing=4))

    def _choose(self, key: object) -> None:
        if key == _NEW:
            PaperDialog(self.window(), self.store, second=self._add).open()
        self.store.arrange(second_test=_NONE if key == _NEW else key)

    def _add(self, test: Classifier) -> None:
        scenario = self.store.scenario
        self.store.edit(replace(roster.added(scenario, test), active=scenario.active))
        self.store.arrange(second_test=len(scenario.tests))

    def refresh(self) -> None:
        scenario = self.store.scenario
        options: dict[object, str] = {_NONE: Phrase("None"), _AGAIN: Phrase("The same one again")}
        for index, test in enumerate(scenario.tests):
            if index != scenario.active and test.ranking:
                options[index] = say(test.name)
        if len(scenario.tests) < MAX_TESTS:
            options[_NEW] = Phrase("From a paper…")
        self.test.set_options(options)
        layout = self.store.layout
        self.test.set_value(layout.second_test if layout.second_test in options else _NONE)
        self.first.set_value(layout.second_after_positive)
        self.first.setVisible(self.test.value() is not _NONE)
        self._show(rested=False)

    def _show(self, rested: bool) -> None:
        chosen, analysis = self.test.value(), self.store.analysis
        self._stop()
        if chosen is _NONE:
            self._say("", "", [])
            return
        second = analysis if chosen == _AGAIN else self.store.analysis_of(chosen)
        key, rows = (analysis.test, self.first.value(), second.test, chosen), second.test.rows
        if self._found is None or self._found[0] != key:
            count = partial(sequel, analysis, self.first.value(), second)
            if rows and len(rows) > QUICK_ROWS and chosen != _AGAIN:
                if rested:
                    self._job.run(lambda _: (key, count()), self._counted)
                else:
                    self._rest.start()
                self._say(_("Working…"), " ", [])
                return
            self._found = key, count()
        found = self._found[1]
        before = after_results(analysis)[0 if self.first.value() else 1].probability
        steps = [
            Step(before, chance(analysis.prevalence, joints).probability, positive, second=True)
            for joints, positive in ((found.positive, True), (found.negative, False))
        ]
        assumed = bedside.assumption(analysis, found, repeated=chosen == _AGAIN)
        self._say(bedside.after_both(analysis, found), assumed, steps)

    def _counted(self, found: tuple[object, Sequel]) -> None:
        self._found = found
        self._show(rested=True)

    def _stop(self) -> None:
        self._rest.stop()
        self._job.cancel()

    def _say(self, finding: str, assumed: str, steps: list[Step]) -> None:
        self.finding.show_text(finding)
        self.assumption.show_text(assumed)
        self.stepped.emit(steps)

    def hideEvent(self, event: object) -> None:
        self._stop()
        self._found, self._stale = None, True  # or it would keep rows alive that undo has let go
