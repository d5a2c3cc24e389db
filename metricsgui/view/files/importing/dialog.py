"""What a table's columns are, and whatever else it leaves open."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _
from metricsgui.view.files.importing.asking import Asking
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.findings import Findings
from metricsgui.view.files.importing.form import Form
from metricsgui.view.files.importing.offer import Offer
from metricsgui.view.files.importing.preview import Preview
from metricsgui.view.state.jobs import Jobs
from metricsgui.view.style import painting
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.layouts import GAP, Card, column, row, scrolling
from metricsgui.view.widgets.room import size_dialog


class ImportDialog(Dialog):
    """What it shows is what will open. It opens nothing while a question stands."""

    loaded = Signal(object)  # the Scenario

    def __init__(self, parent: QWidget, jobs: Jobs, draft: Draft, remark: str = "") -> None:
        super().__init__(parent, _("Open “{name}”", name=draft.look.survey.table.title))
        self.draft = draft
        draft.setParent(self)
        self.form, self.asking = Form(draft), Asking(draft)
        self.preview, self.findings = Preview(), Findings(remark)
        self.problem = self.asking.problem
        self.progress = worded(QProgressBar(textVisible=False), accessibleName=Phrase("Progress"))
        self.progress.setFixedHeight(6)
        self.cancel = Button(Phrase("Cancel"), self.reject)
        self.confirm = Button(Phrase("Open"), self._load, Look.PRIMARY)
        self._lay_out()
        draft.changed.connect(self._refresh)
        jobs.progressed.connect(self._show_progress)

    def begin(self, field: str = "") -> None:
        """Opens, with that field in view."""
        self.form.expanded = bool(field)
        self._refresh()
        self.open()
        if field:
            self.form.reach(field)
        self.draft.start()

    def _lay_out(self) -> None:
        em = painting.em(self)
        choices = Card(scrolling(column(self.form)))
        choices.rows.setContentsMargins(10, 10, 2, 10)  # the scroll bar is the right margin
        choices.setFixedWidth(23 * em)
        self.preview.setMinimumHeight(4 * em)
        self._found = Card(scrolling(column(self.findings)))
        self._found.setMaximumHeight(14 * em)
        results = column(self.asking, (Card((self.preview, 1)), 3), (self._found, 2), spacing=GAP)
        self._results = results
        buttons = row((self.progress, 1), None, self.cancel, self.confirm, spacing=GAP)
        body = row(choices, (results, 1), spacing=GAP)
        self.setLayout(column((body, 1), buttons, spacing=GAP, margin=12))
        size_dialog(self, 70, 44)

    def add_offer(self, offer: Offer) -> None:
        self.offer = offer
        self._results.insertWidget(0, offer)
        self.draft.changed.connect(offer.refresh)
        offer.refresh()

    def _refresh(self) -> None:
        draft = self.draft
        self.form.refresh()
        self.asking.refresh()
        self.preview.show_rows(draft.look.survey.table, draft.shown, draft.is_matrix)
        self.findings.show_draft(draft)
        self._found.setVisible(draft.rows is not None or draft.problem is None)
        self.confirm.setEnabled(draft.scenario is not None and draft.job is None)
        self._show_progress()

    def _show_progress(self) -> None:
        job = self.draft.job
        self.progress.setVisible(job is not None)
        if job:
            self.progress.setMaximum(100 if job.fraction else 0)  # busy, while it is unknown
            self.progress.setValue(round(100 * job.fraction))

    def _load(self) -> None:
        focus.finish_typing()  # a filter that was typed and not added is shown before it opens
        typing = any(field.faulty for field in self.form.findChildren(Field) if field.isVisible())
        if self.draft.scenario and not typing:
            self.draft.prepare(self._deliver)

    def _deliver(self, scenario: Scenario) -> None:
        self.accept()
        self.loaded.emit(scenario)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirm.click()
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        super().done(result)  # first, since a field that loses the focus may start more work
        self.draft.close()
