"""The one question about a table: what its columns are, and which class is positive."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QCheckBox, QDialog, QProgressBar, QWidget

from metricsgui.io.tables import load
from metricsgui.io.tables.building import build
from metricsgui.io.tables.opening.failures import reading
from metricsgui.io.tables.reading.rows import Rows
from metricsgui.io.tables.reading.scan import BadNumber
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.proposal import Proposal, propose
from metricsgui.io.tables.roles.survey import Opening, Survey
from metricsgui.io.tables.spelling import labels
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.blocks import Table
from metricsgui.text.language import _, explain, ngettext, say
from metricsgui.view.files.importing.columns import Preview, RolePicker
from metricsgui.view.state.jobs import Job, Progress
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.buttons import Button, Look, Segments
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Paragraph, caption
from metricsgui.view.widgets.layouts import (
    GAP,
    Card,
    column,
    holder,
    row,
    scrolling,
    scrolling_when_short,
)
from metricsgui.view.widgets.room import size_dialog

_SHAPES = {
    "rows": Phrase("A matrix, with the truth in rows"),
    "columns": Phrase("A matrix, with the truth in columns"),
    "cases": Phrase("A list of cases"),
}
_LISTED = 12  # classes
_DIRECTIONS = {False: Phrase("High scores"), True: Phrase("Low scores")}


def _titled(title: str, control: QWidget) -> QWidget:
    return holder(column(caption(title), control, spacing=2))


class ImportDialog(QDialog):
    """Each choice reads the whole table again on a worker, so what it shows is what will open."""

    loaded = Signal(object)  # the Scenario

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        survey: Survey,
        proposal: Proposal,
        opening: Opening,
        finish: Callable[[Scenario], Scenario],
    ) -> None:
        super().__init__(parent)
        self._store, self._survey, self._opening, self._finish = store, survey, opening, finish
        self._start, self._request = proposal, proposal.request
        self._job: Job | None = None
        self._rows: Rows | None = None
        self._positive = proposal.request.positive
        self._merge = False if proposal.request.keep_case else None
        self.setFont(parent.font())
        self.setWindowTitle(_("Open “{name}”", name=survey.table.title))
        self._make_controls()
        self._lay_out()
        self.direction.set_value(proposal.request.lower_is_positive)
        store.jobs.progressed.connect(self._show_progress)
        self._show_survey((survey, proposal))

    def _make_controls(self) -> None:
        self.preview, self.picker = Preview(), RolePicker()
        self.picker.changed.connect(self._read)
        self.sheet = Choice({name: name for name in self._survey.table.sheets}, Phrase("Sheet"))
        self.sheet.chosen.connect(self._open_sheet)
        self.shape = Choice(_SHAPES, Phrase("The table is"))
        self.shape.chosen.connect(self._read)
        self.positive = Choice({}, Phrase("Positive class"))
        self.positive.chosen.connect(self._choose_positive)
        self.direction = Segments(_DIRECTIONS, Phrase("Positive is shown by"))
        self.direction.chosen.connect(self._reconsider)
        self.merge = QCheckBox(_("Merge labels that differ only in case or spelling"))
        self.merge.clicked.connect(self._choose_merge)
        self.skip = QCheckBox(_("Skip the rows whose number cannot be read"))
        self.skip.clicked.connect(self._read)
        # The style outlines a tick box with a shade of the window's colour, unseen when dark.
        outlined = QPalette()
        outlined.setColor(QPalette.ColorRole.Window, theme.colour(theme.current().muted))
        for ticks in (self.picker.scores, self.merge, self.skip):
            ticks.setPalette(outlined)
        self.summary = Paragraph(bold=True)
        self.notes = Paragraph(tone="muted", scale=painting.SMALL)
        self.problem = Paragraph(wash="caution_wash")
        self.progress = worded(QProgressBar(textVisible=False), accessibleName=Phrase("Progress"))
        self.progress.setFixedHeight(6)
        self.cancel = Button(Phrase("Cancel"), self.reject)
        self.confirm = Button(Phrase("Open"), self._load, Look.PRIMARY)

    def _lay_out(self) -> None:
        em = painting.em(self)
        self._sheet_box = _titled(Phrase("Sheet"), self.sheet)
        self._shape_box = _titled(Phrase("The table is"), self.shape)
        self._positive_box = _titled(Phrase("Positive class"), self.positive)
        self._direction_box = _titled(Phrase("Positive is shown by"), self.direction)
        boxes = self._positive_box, self._direction_box
        self._spring = QWidget()
        asked = self._sheet_box, self._shape_box, (self.picker, 1), *boxes, (self._spring, 1)
        choices = Card(scrolling_when_short(column(*asked)))
        choices.setFixedWidth(22 * em)
        findings = scrolling(column(self.problem, self.summary, self.notes, None, spacing=4))
        findings.setFixedHeight(8 * em)
        results = column(
            (Card((self.preview, 1)), 1), Card(findings, self.skip, self.merge), spacing=GAP
        )
        buttons = row((self.progress, 1), None, self.cancel, self.confirm, spacing=GAP)
        body = row(choices, (results, 1), spacing=GAP)
        self.setLayout(column((body, 1), buttons, spacing=GAP, margin=12))
        self._sheet_box.setVisible(len(self._survey.table.sheets) > 1)
        for box in (self.skip, self.merge, self.problem):
            box.hide()
        size_dialog(self, 70, 44)

    def _show_survey(self, found: tuple[Survey, Proposal]) -> None:
        self._survey, self._start = survey, proposal = found
        self.sheet.set_value(survey.table.sheet)
        self.picker.show_roles(survey.table.names, proposal.roles)
        grid = proposal.grid
        self._shape_box.setVisible(grid is not None)
        self.shape.set_value("cases" if not grid else "rows" if grid.truth_in_rows else "columns")
        self.picker.setEnabled(True)
        self._read()

    def _run(self, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        title = self._survey.table.title

        def guarded(progress: Progress) -> Any:
            with reading(title):
                return work(progress)

        def deliver(result: Any) -> None:
            self._stop()
            done(result)

        self._stop()
        self.confirm.setEnabled(False)
        self.problem.show_text("")
        self._job = self._store.jobs.run(guarded, deliver, self._refuse)
        self.progress.setValue(0)
        self.progress.show()

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self.progress.hide()

    def _show_progress(self) -> None:
        if self._job:
            self.progress.setMaximum(100 if self._job.fraction else 0)  # busy, while it is unknown
            self.progress.setValue(round(100 * self._job.fraction))

    def _refuse(self, error: InputError) -> None:
        self._stop()
        self._complain(explain(error))
        if isinstance(error, BadNumber):
            self.skip.show()
        if self._rows is None:
            self.summary.show_text("")
        self._enable_confirm()

    def _complain(self, problem: str) -> None:
        self.problem.show_text(problem)
        accessibility.announce(self.problem, problem)

    def _forget_rows(self) -> None:
        self._rows = None
        self.positive.setEnabled(False)
        self.summary.show_text(_("Reading…"))
        self.notes.show_text("")

    def _open_sheet(self, name: str) -> None:
        # The columns that were asked for belong to the first sheet.
        request, opening = Request(sheet=name), self._opening
        self._forget_rows()
        self.picker.setEnabled(False)
        self._shape_box.hide()
        self.preview.set_table(Table((), ()))

        def work(progress: Progress) -> tuple[Survey, Proposal]:
            survey = Survey.of(opening(request, progress), request, progress)
            return survey, propose(survey, request)

        self._run(work, self._show_survey)

    def _read(self) -> None:
        table, shape = self._survey.table, self.shape.value()
        grid = None if shape == "cases" else self._start.grid
        if grid and grid.truth_in_rows != (shape == "rows"):
            grid = grid._replace(truth_in_rows=shape == "rows")
        roles, merge = self.picker.roles(), self._merge
        start = self._start.roles
        if roles.predicted == start.predicted[:1]:  # the picker shows only the first
            roles = replace(roles, predicted=start.predicted)
        roles = replace(
            start,
            truth=roles.truth,
            scores=roles.scores,
            predicted=roles.predicted,
            count=roles.count,
        )
        names = table.names
        self._request = request = replace(
            self._start.request,
            truth=None if roles.truth is None else names[roles.truth],
            scores=tuple(names[column] for column in roles.scores),
            predicted=tuple(names[column] for column in roles.predicted),
            count=None if roles.count is None else names[roles.count],
            keep_case=merge is False,
            merge_case=merge is True,
            skip_unreadable=self.skip.isChecked(),
        )
        self.picker.setVisible(grid is None)
        self._spring.setVisible(grid is not None)
        self._direction_box.setVisible(grid is None and bool(roles.scores))
        self.preview.show_rows(table, None if grid else roles)
        self._forget_rows()
        survey, chosen = self._survey, Proposal(request, roles, grid=grid)
        self._run(lambda progress: load.read(survey, chosen, progress), self._show_rows)

    def _show_rows(self, rows: Rows) -> None:
        self._rows = rows
        options: dict[int | None, str] = {None: Phrase("Choose…")}
        if not build.needs_positive(rows, self._request):
            options[None] = Phrase("None: show all the classes")
        usual = build.usual_positive(rows)
        if usual == build.ABSENT:
            options[usual] = Phrase("None of these")
        sizes = zip(rows.classes, map(numbers.count, rows.sizes), strict=True)
        classes = [f"{say(name[:60])} ({size})" for name, size in sizes]
        self.positive.set_options({**options, **dict(enumerate(classes))})
        named = None if self._positive is None else labels.find(self._positive, rows.classes)
        self.positive.set_value(usual if named is None else named)
        self.positive.setEnabled(True)
        self.merge.setChecked(rows.merged)
        self.merge.setVisible(rows.could_merge)
        self.summary.show_text(_summary(rows))
        notes = [explain(note) for note in rows.source.notes]
        notes.append(", ".join([*classes[:_LISTED], "…"] if len(classes) > _LISTED else classes))
        if self._start.question:
            notes.insert(0, explain(self._start.question.asking))
        self.notes.show_text("\n".join(notes))
        self._enable_confirm()

    def _choose_positive(self, index: int | None) -> None:
        assert self._rows
        self._positive = None if index in (None, build.ABSENT) else self._rows.classes[index or 0]
        self._reconsider()

    def _reconsider(self) -> None:
        """A choice made while the table is opening takes the opening back."""
        if self._rows:
            self._stop()
            self.problem.show_text("")
            self._enable_confirm()

    def _choose_merge(self, merge: bool) -> None:
        self._merge = merge
        self._read()

    def _enable_confirm(self) -> None:
        rows = self._rows
        asking = (
            rows is not None
            and self.positive.value() is None
            and build.needs_positive(rows, self._request)
        )
        self.confirm.setEnabled(rows is not None and not asking and self._job is None)
        if asking:
            self._complain(_("Choose the positive class: the one that is being looked for."))
            self.positive.setFocus()

    def _load(self) -> None:
        rows, finish = self._rows, self._finish
        assert rows
        positive, lower = self.positive.value(), self.direction.value()
        name = None if positive in (None, build.ABSENT) else rows.classes[positive]
        opening, request = (
            self._opening,
            replace(self._request, positive=name, lower_is_positive=lower),
        )
        self._run(lambda _progress: finish(load.finish(rows, request, opening)), self._deliver)

    def _deliver(self, scenario: Scenario) -> None:
        self.accept()
        self.loaded.emit(scenario)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirm.click()
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._stop()
        self._rows = None
        super().done(result)


def _summary(rows: Rows) -> str:
    cases, skipped, classes = rows.sizes.sum(), rows.source.rows_skipped, len(rows.classes)
    parts = [
        ngettext("{n} case", "{n} cases", cases, n=numbers.count(cases)),
        ngettext("{n} class", "{n} classes", classes, n=numbers.count(classes)),
    ]
    if skipped:
        parts.append(
            ngettext("{n} row skipped", "{n} rows skipped", skipped, n=numbers.count(skipped))
        )
    return " · ".join(parts)
