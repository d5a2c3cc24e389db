"""Asks for the name and the four counts of a further test."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from metricsgui.model import Classifier, InputError, Matrix, Scenario
from metricsgui.model.editing import roster
from metricsgui.text.comparing import compare
from metricsgui.text.language import _, explain
from metricsgui.view.panels.matrix import MatrixView
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Label, Paragraph
from metricsgui.view.widgets.layouts import Card, column, row
from metricsgui.view.widgets.room import size_dialog


class CountsDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, _("Add a test"))
        self._store = store
        names = {"positive": store.scenario.positive, "negative": store.scenario.negative}
        self._draft = Store(Scenario.of(Matrix(10, 10, 10, 10), None, **names), self)
        self.name = QLineEdit(compare.next_name(store.scenario), maxLength=80)
        self.name.setAccessibleName(_("Name of the test"))
        self.matrix = MatrixView(self._draft)
        for class_name in self.matrix.names.values():  # the classes are those of the open tests
            class_name.setReadOnly(True)
            class_name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.matrix.problem.connect(self.problem.set_text)
        self.add = Button(_("Add to the comparison"), self._add, Look.PRIMARY)
        self.setLayout(
            column(
                row(Label(_("Name")), (self.name, 1)),
                (Card(self.matrix), 1),
                self.problem,
                row(None, Button(_("Cancel"), self.reject), self.add),
                margin=12,
            )
        )
        size_dialog(self, 30, 29)
        self.matrix.cells["tp"].setFocus(Qt.FocusReason.TabFocusReason)

    def _add(self) -> None:
        for cell in self.matrix.cells.values():
            cell.finish()
        if any(cell.faulty for cell in self.matrix.cells.values()):
            return
        scenario = self._store.scenario
        name = self.name.text().strip() or compare.next_name(scenario)
        try:
            self._store.edit(
                roster.added(
                    scenario, Classifier(self._draft.scenario.test.evidence, name, own=True)
                )
            )
        except InputError as error:
            self.problem.set_text(explain(error))
        else:
            self.accept()
