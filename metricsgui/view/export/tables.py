"""Copying and saving a table."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QMimeData, QStringListModel
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from metricsgui.io import table_formats
from metricsgui.io.atomic import atomic_file
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.text.blocks import Table
from metricsgui.text.language import _
from metricsgui.view.export import saving
from metricsgui.view.state.jobs import Progress
from metricsgui.view.state.store import Store

CSV = Phrase("CSV for spreadsheets")


def copy_table(table: Table) -> None:
    """As plain text and as HTML at once: each program takes the one it reads best."""
    data, comma = _mime_data(), saving.system_uses_comma()
    data.setText(table_formats.as_tsv(table, comma))
    data.setHtml(table_formats.as_pasted_html(table, comma))
    QApplication.clipboard().setMimeData(data)


def _mime_data() -> QMimeData:
    """Made by Qt: one made in Python crashes at exit if the clipboard outlives the interpreter."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


def save_table(table: Table, parent: QWidget) -> None:
    name, comma = parent.accessibleName() or _("Table"), saving.system_uses_comma()
    saving.ask_and_write(parent, name, ".csv", CSV, lambda: table_formats.as_csv(table, comma))


def save_rows(
    parent: QWidget,
    name: str,
    lines: Callable[[bool, Progress], Iterable[bytes]],
    failed: Callable[[InputError], object] | None = None,
) -> None:
    """As CSV, on a worker. `lines` is told whether the decimal mark is a comma."""
    path = saving.ask_path(parent.window(), name, {".csv": CSV})
    if path is None:
        return
    store, comma = saving.store_of(parent), saving.system_uses_comma()

    def work(progress: Progress) -> None:
        with atomic_file(path) as file:
            file.writelines(lines(comma, progress))

    label = _("Saving the rows…")
    store.jobs.run(work, lambda _nothing: saving.tell_saved(store, path), failed, label, path)


def add_table_actions(menu: QMenu, table: Table, parent: QWidget) -> None:
    def copy(write: Callable[[Table], str] | None = None) -> None:
        if write:
            QApplication.clipboard().setText(write(table))
        else:
            copy_table(table)
        saving.store_of(parent).tell(_("The table is on the clipboard."))

    menu.addAction(_("Copy as a table"), lambda: copy())
    menu.addAction(_("Copy as Markdown"), lambda: copy(table_formats.as_markdown))
    menu.addAction(_("Copy as LaTeX"), lambda: copy(table_formats.as_latex))
    menu.addAction(_("Save as CSV…"), lambda: save_table(table, parent))


def add_table2_actions(menu: QMenu, store: Store, parent: QWidget) -> None:
    from metricsgui.text.reporting import table2

    add_table_actions(menu, table2.table(store.analyses), parent)
