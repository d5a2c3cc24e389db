"""The window that lists a cell's rows. It follows the threshold, once that has come to rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QHeaderView, QMenu, QWidget

from metricsgui.io.listing import Listing
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors.cell_rows import Cell, cell_rows, has_rows, table_with_rows
from metricsgui.text import evidence, numbers
from metricsgui.text.blocks import Table
from metricsgui.text.language import _, explain
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.text.studies import cell_rows as words
from metricsgui.view.errors.row_model import RowModel
from metricsgui.view.export.tables import copy_table, save_rows
from metricsgui.view.panel import Panel
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import add_choice, worded
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label, fine_print, heading
from metricsgui.view.widgets.layouts import Card, column, holder, row
from metricsgui.view.widgets.room import size_dialog
from metricsgui.view.widgets.segments import Segments
from metricsgui.view.widgets.table import PlainTable

_REST_MS = 250
_MOST_COPIED = 100_000  # cells
_IN_REPORTS = 10
_MEASURED_COLUMNS = 100
_Order = Qt.SortOrder


class _RowTable(PlainTable):
    contents: RowModel

    def __init__(
        self, store: Store, copy: Callable[[], object], fill: Callable[[QMenu], object]
    ) -> None:
        super().__init__(Phrase("Rows of the cell"), partial(RowModel, jobs=store.jobs))
        self._copy, self._fill_menu = copy, fill
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.verticalScrollBar().valueChanged.connect(self._look)
        self.contents.filled.connect(self._widen)

    def copy(self) -> None:
        self._copy()

    def fill_menu(self, menu: QMenu) -> None:
        self._fill_menu(menu)

    def _in_sight(self) -> range:
        first = max(self.rowAt(0), 0)
        lines = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        return range(first, min(first + lines, self.contents.rowCount()))

    def _look(self) -> None:
        if rows := self._in_sight():
            self.contents.look_at(rows[0], rows[-1])

    def _widen(self) -> None:
        """For the rows in sight. A column never narrows, so that none jumps while scrolling."""
        face, bold = painting.type_of(self), painting.type_of(self, painting.SMALL, bold=True)
        for place, title in enumerate(self.contents.header[:_MEASURED_COLUMNS]):
            texts = (self.contents.cell(line, place).text[:60] for line in self._in_sight())
            wide = max(
                [painting.width(f"{title}↑", bold), *(painting.width(t, face) for t in texts)]
            )
            wanted = round(min(wide, 24 * face.size)) + 18
            self.setColumnWidth(place, max(wanted, self.columnWidth(place)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.horizontalHeader().setDefaultSectionSize(5 * painting.em(self))
        self._look()


class RowList(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.cell: Cell = "fn"
        self._listed: object = None  # what the list is of
        self._sort: tuple[int, bool] | None = None  # the column, and whether it descends
        self._job = LatestJob(store.jobs)
        self._unread: InputError | None = None  # why the table's own columns are missing
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._find)
        self.outcome = Segments(OUTCOME_NAMES, Phrase("Cell of the matrix"))
        self.outcome.chosen.connect(self.show_cell)
        self.truth = Choice({}, Phrase("True class"))
        self.predicted = Choice({}, Phrase("Predicted class"))
        for choice in (self.truth, self.predicted):
            choice.chosen.connect(self._choose_classes)
        pair = Label(Phrase("Truth")), self.truth, 8, Label(Phrase("Predicted")), self.predicted
        self._classes = holder(row(*pair))
        self.title, self.about = heading(), fine_print()
        self.note = fine_print()
        self.table = _RowTable(store, self._copy, self._fill_export_menu)
        self.rows = self.table.contents
        self.rows.failed.connect(self._give_up_columns)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.sort = Button(Phrase("Sort by"), look=Look.LINK, menu=self._fill_sort_menu)
        self.export = copy_or_save(self._fill_export_menu)
        self.in_reports = QCheckBox()
        self.in_reports.clicked.connect(lambda on: store.answer(worst_errors=on * _IN_REPORTS))
        card = Card(
            row(self.outcome, self._classes, None),
            row(self.title, None, self.sort, 4, self.export),
            self.about,
            (self.table, 1),
            self.note,
        )
        self.foot = row(self.in_reports, None)
        self.setLayout(column((card, 1), self.foot))

    def show_cell(self, cell: Cell) -> None:
        self.cell = cell
        self.refresh()
        if self._rest.isActive():
            self._find()

    def _choose_classes(self) -> None:
        self.show_cell((self.truth.value(), self.predicted.value()))

    def refresh(self) -> None:
        scenario = self.store.scenario
        test, table, cell = scenario.test, table_with_rows(scenario.test), self.cell
        if not isinstance(cell, str) and not (table and max(cell) < len(table.classes)):
            cell = self.cell = "fn"
        self.outcome.setVisible(isinstance(cell, str))
        self._classes.setVisible(not isinstance(cell, str))
        self.in_reports.setChecked(scenario.worst_errors > 0)
        most = numbers.count(scenario.worst_errors or _IN_REPORTS)
        self.in_reports.setText(_("List the {n} worst errors in reports", n=most))
        of_cell = (test.binary, test.cut) if isinstance(cell, str) else table
        listed = of_cell, cell, scenario.positive, scenario.negative, self.store.style_count
        if listed == self._listed:
            return
        self._listed = listed
        if isinstance(cell, str):
            self.outcome.set_value(cell)
        elif table:
            for choice, index in zip((self.truth, self.predicted), cell, strict=True):
                choice.set_options(dict(enumerate(table.classes)))
                choice.set_value(index)
        self._clear()
        self.title.set_text(words.title(scenario, cell))
        self._rest.start(_REST_MS if self.store.gesture else 0)

    def _clear(self) -> None:
        self._job.cancel()
        if self.rows.listing is not None:
            self.rows.list_rows(None)
        self.about.set_text("…")
        self.note.show_text("")
        for button in (self.sort, self.export):
            button.setEnabled(False)

    def _find(self) -> None:
        self._rest.stop()
        test, cell = self.store.scenario.test, self.cell
        if not has_rows(test):
            self.about.set_text(_("These counts are typed or modelled, so they have no rows."))
            return
        self._clear()
        self._sort = self._unread = None
        self._job.run(lambda _p: Listing.of(cell_rows(test, cell)), self._show)

    def _show(self, listing: Listing) -> None:
        found, analysis = listing.found, self.store.analysis
        self.rows.list_rows(listing)
        self.table.selectRow(0)  # for the keys to start from
        self._mark_sorted()
        order = words.order(found, self.cell)
        if self._sort:
            order = _("Sorted by “{column}”", column=listing.header[self._sort[0]])
        parts = [words.size(found), order]
        if isinstance(self.cell, str) and analysis.scores:
            parts.append(evidence.threshold_rule(analysis))
        if view := analysis.test.view:
            parts.append(_("Only {name}", name=view.name))
        self.about.set_text(" · ".join(parts))
        if self._unread:
            lacking = _("The other columns are missing: open the table again to see them.")
            self.note.show_text(f"{explain(self._unread)} {lacking}", "danger")
        else:
            lacks = words.lacks_columns(found.rows.dataset)
            self.note.show_text(words.ONLY_KEPT if lacks else "", "muted")
        for button in (self.sort, self.export):
            button.setEnabled(len(listing) > 0)

    def _mark_sorted(self) -> None:
        place, descending = self._sort or (-1, False)
        order = _Order.DescendingOrder if descending else _Order.AscendingOrder
        self.table.horizontalHeader().setSortIndicator(place, order)

    def _give_up_columns(self, error: InputError) -> None:
        """What is in memory can still be listed."""
        assert self.rows.listing is not None
        found, self._unread, self._sort = self.rows.listing.found, error, None
        self._show(Listing.of(found, tuple(found.rows.dataset.columns)))

    def _sort_by(self, place: int) -> None:
        """Again by the same column turns the order round."""
        listing, sort = self.rows.listing, (place, self._sort == (place, False))
        self._mark_sorted()  # the header has moved its arrow too soon
        if not listing:
            return

        def done(ordered: Listing) -> None:
            self._sort = sort
            self._show(ordered)

        self.note.show_text(_("Sorting…"), "muted")
        work, as_before = partial(listing.sorted_by, *sort), partial(self._show, listing)
        self._job.run(work, done, self._give_up_columns, _("Sorting…"), as_before)

    def _fill_sort_menu(self, menu: QMenu) -> None:
        if listing := self.rows.listing:
            add_choice(menu, words.order(listing.found, self.cell), not self._sort, self._find)
            menu.addSeparator()
            for place, title in enumerate(self.rows.header):
                ticked = self._sort is not None and self._sort[0] == place
                add_choice(menu, title[:60], ticked, partial(self._sort_by, place))

    def _fill_export_menu(self, menu: QMenu) -> None:
        if listing := self.rows.listing:
            most = _copied_rows(listing)
            first = _("Copy the first {n} rows", n=numbers.count(most))
            menu.addAction(_("Copy as a table") if most == len(listing) else first, self._copy)
            menu.addAction(_("Save all the rows as CSV…"), self._save)

    def _copy(self) -> None:
        def done(table: Table) -> None:
            copy_table(table)
            self.note.show_text(_("Rows copied: {n}", n=numbers.count(len(table.rows))), "muted")

        if listing := self.rows.listing:
            work = partial(listing.table, _copied_rows(listing))
            self.store.jobs.run(work, done, self._refuse, _("Reading the rows…"))

    def _save(self) -> None:
        if listing := self.rows.listing:
            save_rows(self, self.title.text(), listing.as_csv, self._refuse)

    def _refuse(self, error: InputError) -> None:
        self.note.show_text(explain(error), "danger")
        self.store.refuse(error)

    def hideEvent(self, event: QHideEvent) -> None:
        """Closed, it holds no rows and reads none."""
        if not event.spontaneous():
            self._rest.stop()
            self._clear()
            self._listed, self._stale = None, True


def _copied_rows(listing: Listing) -> int:
    return min(len(listing), max(1, _MOST_COPIED // len(listing.header)))


class RowsDialog(QDialog):
    def __init__(self, window: QWidget, store: Store) -> None:
        super().__init__(window)
        self.setFont(window.font())
        worded(self, windowTitle=Phrase("Rows of the cell"))
        self.list = RowList(store)
        self.list.foot.addWidget(Button(Phrase("Close"), self.reject))
        self.setLayout(column(self.list, margin=10))
        size_dialog(self, 60, 36)
