"""Setting cases apart in a document, which has no table to read again."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from metricsgui.io.tables.questions import Question
from metricsgui.io.tables.splitting import with_split
from metricsgui.model import InputError, Scenario
from metricsgui.text.language import _
from metricsgui.text.lists import listed
from metricsgui.view.files.importing.words import told
from metricsgui.view.state.store import Store, prepared
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Problem
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import size_dialog


def can_split(scenario: Scenario) -> bool:
    test = scenario.test
    if not (test.scores and test.rows) or test.rows.dataset.origin:
        return False
    return len(scenario.datasets) == 1 and bool(test.choosing or test.rows.dataset.columns)


class SplitDialog(Dialog):
    def __init__(
        self, parent: QWidget, store: Store, other_file: Callable[[], object] | None = None
    ) -> None:
        super().__init__(parent, _("Judge on other cases"))
        self._store, scenario = store, store.scenario
        names = [name for dataset in scenario.datasets for name in dataset.column_names]
        how = _(
            "The cases that meet this condition choose the threshold, and the others judge it. "
            "Leave it empty to set none apart."
        )
        held = _("This document holds no other column, so the two sets can only be put together.")
        if names:
            held = _("Write it as COLUMN=VALUE. This document holds {names}.", names=listed(names))
        apart = scenario.test.choosing
        self.condition = QLineEdit(apart.name if apart and names else "")
        self.condition.setAccessibleName(_("Judge on other cases"))
        self.condition.setEnabled(bool(names))
        self.problem = Problem()
        self.apply = Button(_("Apply"), self._apply, Look.PRIMARY)
        self.anyway = Button(_("Judge them too"), partial(self._apply, names))
        self.condition.textEdited.connect(self.anyway.hide)
        self.condition.returnPressed.connect(self._apply)
        self.other_file = Button(_("Another file…"), self.reject, Look.LINK)
        if other_file:
            self.other_file.clicked.connect(lambda: other_file())
        self.setLayout(
            column(
                Paragraph(how),
                self.condition,
                fine_print(held),
                self.problem,
                row(self.anyway, None),
                None,
                row(self.other_file, None, Button(_("Cancel"), self.reject), self.apply),
                margin=12,
            )
        )
        self.other_file.setVisible(other_file is not None)
        self.anyway.hide()
        size_dialog(self, 32, 16)

    def _apply(self, unused: Sequence[str] = ()) -> None:
        scenario, condition = self._store.scenario, self.condition.text().strip()
        job = self._store.jobs.run(
            lambda _progress: prepared(with_split(scenario, condition, unused)),
            partial(self._show, scenario),
            self._refuse,
            _("Working…"),
        )
        self.finished.connect(job.cancel)

    def _show(self, before: Scenario, after: Scenario) -> None:
        if self._store.scenario is before:
            self._store.edit(after)
            self.accept()

    def _refuse(self, error: InputError) -> None:
        self.problem.show_text(told(error))
        self.anyway.setVisible(isinstance(error, Question))
