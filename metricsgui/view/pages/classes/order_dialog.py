"""Asks for the order of the classes."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from metricsgui.model.editing.classes import with_order
from metricsgui.text.language import _, say
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.lists import Arranger
from metricsgui.view.widgets.room import size_dialog


class OrderDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, _("Order of the classes"))
        table = store.scenario.multiclass
        assert table
        self._store, self._names = store, [say(name) for name in table.classes]
        self.arranger = Arranger()
        self.arranger.show_names(
            tuple(self._names[i] for i in table.order or range(len(self._names)))
        )
        self.arranger.arranged.connect(self._use)
        self.unordered = Button(_("They have no order"), lambda: self._use(()))
        why = Paragraph(
            _("Put the lowest first. Weighted kappa counts a near miss as a smaller mistake.")
        )
        buttons = row(self.unordered, None, Button(_("Cancel"), self.reject))
        self.setLayout(column(why, (self.arranger, 1), buttons, margin=12))
        size_dialog(self, 30, 17)

    def _use(self, names: Sequence[str]) -> None:
        order = [self._names.index(name) for name in names]
        self._store.edit(with_order(self._store.scenario, order))
        self.accept()
