"""Where the user types requirements."""

from __future__ import annotations

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from metricsgui.model import InputError
from metricsgui.text import requirements
from metricsgui.text.language import _, explain
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Problem
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import size_dialog


class RequirementsDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, _("Requirements"))
        self._store = store
        self.lines = QPlainTextEdit("\n".join(map(str, store.scenario.requirements)))
        self.lines.setAccessibleName(_("Requirements"))
        self.lines.setTabChangesFocus(True)
        self.problem = Problem()
        self.apply = Button(_("Apply"), self._apply, Look.PRIMARY)
        how = _(
            "One on each line, such as sensitivity >= 0.9 or fpr <= 5 %. For one test only, start "
            "with its name and a colon."
        )
        self.setLayout(
            column(
                Paragraph(how),
                (self.lines, 1),
                self.problem,
                fine_print(requirements.meaning()),
                row(None, Button(_("Cancel"), self.reject), self.apply),
                margin=12,
            )
        )
        size_dialog(self, 32, 22)

    def _apply(self) -> None:
        try:
            typed = requirements.parse(*filter(str.strip, self.lines.toPlainText().splitlines()))
            requirements.check_applicable(typed, self._store.scenario, has_positive=True)
        except InputError as error:
            self.problem.show_text(explain(error))
        else:
            self._store.answer(requirements=typed)
            self.accept()


def ask_requirements(parent: QWidget, store: Store) -> None:
    RequirementsDialog(parent, store).open()
