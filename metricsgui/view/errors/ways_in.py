"""How a cell of either matrix leads to its rows. The list is imported when first opened."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QMenu, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors.cell_rows import Cell, has_rows
from metricsgui.text.language import _
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.pop_up import pop_up

KEY = "Ctrl+L"
_CELL_OF = "cell_of_matrix"


def offer_rows(widget: QWidget, store: Store, cell: Callable[[], Cell | None]) -> None:
    """In the widget's context menu, and to the menu bar's command while it has the focus."""

    def fill(menu: QMenu) -> None:
        if has_rows(store.scenario.test):
            text = f"{_('List the rows of this cell')}\t{KEY}"
            menu.addAction(text, lambda: list_rows(widget, store, cell()))
            menu.addSeparator()
        if isinstance(widget, QLineEdit):
            usual = widget.createStandardContextMenu()
            usual.setParent(menu, usual.windowFlags())
            menu.addActions(usual.actions())

    def open_menu(at: QPoint) -> None:
        if isinstance(widget, QLineEdit) or has_rows(store.scenario.test):
            area = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            pop_up(widget, fill, area.mapToGlobal(at))

    setattr(widget, _CELL_OF, cell)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(open_menu)


def rows_link(
    owner: QWidget, store: Store, cell: Callable[[], Cell | None] = lambda: None
) -> Button:
    link = Button(Phrase("Rows"), lambda: list_rows(owner, store, cell()), Look.LINK)
    return worded(link, toolTip=Phrase("List the rows of a cell, the worst errors first"))


def list_rows(owner: QWidget, store: Store, cell: Cell | None = None) -> None:
    """By default, those of the cell with the focus, or else of a kind of mistake."""
    from metricsgui.view.errors.row_list import RowsDialog

    if not has_rows(store.scenario.test):
        store.tell(_("These counts are typed or modelled, so they have no rows."))
        return
    cell = cell or getattr(QApplication.focusWidget(), _CELL_OF, lambda: None)() or _usual(store)
    window = owner.window()
    dialog = window.findChild(RowsDialog) or RowsDialog(window, store)
    dialog.list.show_cell(cell)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    dialog.list.table.setFocus()


def _usual(store: Store) -> Cell:
    table, cells = store.scenario.multiclass, store.scenario.test.measured[0]
    if table is None or store.layout.page != "classes":
        return "fp" if cells.fp and not cells.fn else "fn"
    from metricsgui.model.studies.classes.averages import Summary

    return next(((truth, called) for truth, called, _n in Summary(table).confusions()), (0, 0))
