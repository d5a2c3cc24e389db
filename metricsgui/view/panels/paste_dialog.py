"""Shows which pasted count goes in which cell before it is used."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QRadioButton, QWidget

from metricsgui.model import Classifier, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing import roster
from metricsgui.model.editing.edits import with_matrix
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text import pasted_matrix
from metricsgui.text.comparing import compare
from metricsgui.text.language import _, say
from metricsgui.view.panels.matrix import MatrixView
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import Card, column, row, scrolling_when_short
from metricsgui.view.widgets.room import size_dialog


class PasteDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, text: str) -> None:
        self._counts = pasted_matrix.parse_counts(text)
        super().__init__(parent, _("Paste a matrix"))
        self._store = store
        self._preview = Store(store.scenario, self)
        self.matrix = MatrixView(self._preview)
        self.choices = [QRadioButton(say(each.name)) for each in pasted_matrix.ARRANGEMENTS]
        for choice in self.choices:
            choice.toggled.connect(self._show_choice)
        tests = store.scenario.tests
        self.accepted.connect(self._use)
        self.add = Button(_("Add to the comparison"), self._add)
        self.add.setEnabled(len(tests) < MAX_TESTS)
        replacing = _("Replace “{name}”", name=store.scenario.test.name)
        use = Button(replacing if len(tests) > 1 else _("Open"), self.accept, Look.PRIMARY)
        buttons = row(None, Button(_("Cancel"), self.reject), self.add, use)
        hint = Paragraph(
            Phrase(
                "Programs lay out the four counts differently. Check that each one is in its cell."
            )
        )
        body = scrolling_when_short(column(hint, *self.choices, (Card(self.matrix), 1)))
        self.setLayout(column((body, 1), buttons, margin=12))
        self.choices[
            pasted_matrix.ARRANGEMENTS.index(pasted_matrix.likely_arrangement(text))
        ].setChecked(True)
        size_dialog(self, 37, 37)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accept()
        else:
            super().keyPressEvent(event)

    def _show_choice(self) -> None:
        for choice, arrangement in zip(self.choices, pasted_matrix.ARRANGEMENTS, strict=True):
            if choice.isChecked():
                own, matrix = self._store.scenario, arrangement.matrix(self._counts)
                self._preview.edit(
                    Scenario.of(matrix, positive=own.positive, negative=own.negative)
                )

    def _use(self) -> None:
        """Over typed counts it is an edit. Over a file's data it is new work."""
        before = self._store.scenario
        after = with_matrix(before, self._preview.analysis.point.rounded())
        typed = before.counts_only and not before.test.rows
        (self._store.edit if typed else self._store.open)(after)

    def _add(self) -> None:
        test = Classifier(
            self._preview.analysis.point.rounded(),
            compare.next_name(self._store.scenario),
            own=True,
        )
        self._store.edit(roster.added(self._store.scenario, test))
        self._store.arrange(page="compare")
        self.close()
