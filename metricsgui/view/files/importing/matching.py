"""Asks how a second table's classes and people go with those that are open."""

from PySide6.QtWidgets import QWidget

from metricsgui.io.tables import adding
from metricsgui.io.tables.adding import Link
from metricsgui.io.tables.opening.failures import reading
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.text.language import _, explain, say
from metricsgui.view.files.importing.control import CHOOSE
from metricsgui.view.state.jobs import LatestJob, Progress
from metricsgui.view.state.store import Store, prepared
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import GAP, Card, column, row
from metricsgui.view.widgets.room import size_dialog

_LINKS: dict[object, str] = {
    Link.SAME_TABLE: Phrase("Yes: it is the same table"),
    Link.SAME_ORDER: Phrase("Yes, in the same order"),
    Link.APART: Phrase("No: other people"),
}


class MatchDialog(Dialog):
    """It asks only what the names leave open, and says what will be added before it is."""

    def __init__(
        self, parent: QWidget, store: Store, new: Scenario, links: list[Link | str]
    ) -> None:
        super().__init__(parent, _("Add a test from “{name}”", name=new.source.title))
        self._store, self._old, self._new = store, store.scenario, new
        self._job = LatestJob(store.jobs)
        self._ready: Scenario | None = None
        self._questions = column()
        self.classes = self._ask(
            _("Which of its classes is “{name}”?", name=self._old.positive),
            {False: say(new.positive), True: say(new.negative)},
            adding.crossed(self._old, new),
        )
        self.people = self._ask(
            _("Are they the same people as those already open?"),
            {
                each: _LINKS.get(each) or _("Yes: match them by “{name}”", name=each)
                for each in links
            },
            links[0] if len(links) == 1 else None,
        )
        self.outcome = Paragraph()
        self.add = Button(Phrase("Add to the comparison"), self._add, Look.PRIMARY)
        buttons = row(None, Button(Phrase("Cancel"), self.reject), self.add)
        card = Card(self._questions, self.outcome, None)
        self.setLayout(column((card, 1), buttons, spacing=GAP, margin=12))
        size_dialog(self, 36, 22)
        self._try()

    def _ask(self, question: str, answers: dict[object, str], known: object) -> Choice:
        options = {None: CHOOSE, **answers} if known is None else {known: answers[known]}
        choice = Choice(options, question)
        choice.chosen.connect(self._try)
        if known is None:
            self._questions.addLayout(column(Paragraph(question, bold=True), row(choice, None), 6))
        else:
            choice.setParent(self)
            choice.hide()
        return choice

    def _try(self) -> None:
        old, new, swap, link = self._old, self._new, self.classes.value(), self.people.value()

        def work(progress: Progress) -> tuple[Scenario, list[Notice]]:
            with reading(new.source.title):
                scenario, said = adding.with_tests_of(old, new, swap, link, progress)
            return prepared(scenario), said

        self._stop()
        answered = swap is not None and link is not None
        self.outcome.set_text(_("Working…") if answered else "", "muted")
        if answered:
            self._job.run(work, self._offer, self._refuse)

    def _stop(self) -> None:
        self._job.cancel()
        self._ready = None
        self.add.setEnabled(False)

    def _offer(self, found: tuple[Scenario, list[Notice]]) -> None:
        self._ready, said = found
        names = ", ".join(say(test.name) for test in self._ready.tests[len(self._old.tests) :])
        self.outcome.set_text(
            " ".join([_("To add: {names}.", names=names), *map(explain, said)]), "ink"
        )
        self.add.setEnabled(True)
        self.add.setFocus()

    def _refuse(self, error: InputError) -> None:
        self.outcome.set_text(explain(error), "danger")

    def _add(self) -> None:
        assert self._ready
        if self._store.scenario is self._old:
            self._store.edit(self._ready)
        else:  # a file that was read again, say
            self._store.refuse(InputError("The tests changed meanwhile, so nothing was added."))
        self.accept()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)
