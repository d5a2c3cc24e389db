"""The k×k table and its metrics, with one class open against the rest; or two classes' report."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedLayout

from metricsgui.model import InputError, Source
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.classes import (
    has_models,
    open_class,
    scenario_of,
    with_class_name,
    with_table,
)
from metricsgui.model.evidence.multiclass import MOST_DRAWN, Multiclass
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.text.language import _, explain, say
from metricsgui.text.parsing import parse_count
from metricsgui.text.studies.classes import multiclass as words
from metricsgui.view.errors.ways_in import offer_rows, rows_link
from metricsgui.view.pages.classes.grid import Scale
from metricsgui.view.pages.classes.heat_map import HeatMap
from metricsgui.view.pages.classes.results import Results
from metricsgui.view.pages.classes.two_classes import TwoClassesReport
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.fields import WordsField
from metricsgui.view.widgets.labels import Label, fine_print, heading
from metricsgui.view.widgets.layouts import GAP, Card, column, holder, row
from metricsgui.view.widgets.room import Room, is_short, scroll_area_of, shows_extras
from metricsgui.view.widgets.segments import Segments

_STARTER = ((80, 8, 2), (9, 24, 3), (4, 3, 5))
_SCALES = {
    Scale.COUNTS: Phrase("Counts"),
    Scale.BY_ROW: Phrase("% of row"),
    Scale.BY_COLUMN: Phrase("% of column"),
}
_HINTS = {
    Scale.COUNTS: Phrase("Type in a cell to change it. Click a class to open it against the rest."),
    Scale.BY_ROW: Phrase("Each row adds up to 100 %, so the diagonal is each class's recall."),
    Scale.BY_COLUMN: Phrase("Each column adds up to 100 %, so the diagonal is the precision."),
}
_ROOMY, _VERY_ROOMY = 28, 42  # ems of height
_MOST_BESIDE_TOOLS = 40  # classes, when enlarged
_DESCRIBED = 3  # confusions
_MOST_COPIED = 200  # classes
_MOST_AT_ONCE = 50  # classes whose intervals need no worker


class ClassesPage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._shown: object = None
        self._job = LatestJob(store.jobs)
        self.map = HeatMap(self._type_count)
        self.map.class_chosen.connect(self._open)
        self.map.selectionModel().currentChanged.connect(self._describe)
        self.results = Results(store)
        self.results.classes.row_chosen.connect(self._open)
        self._title, self.model = heading(Phrase("All classes")), Choice({}, Phrase("Model"))
        self.model.chosen.connect(lambda index: store.edit(replace(store.scenario, active=index)))
        self.scale = Segments(_SCALES, Phrase("Show the cells as"))
        self.scale.chosen.connect(lambda scale: store.arrange(class_scale=scale.name.lower()))
        self.enlarge = Button("", self._toggle_size, Look.LINK)
        self.rows = rows_link(self, store, self._current_cell)
        offer_rows(self.map, store, self._current_cell)
        self.copy = copy_or_save(self._fill_menu)
        self.hint = fine_print()

        self.name = WordsField(Phrase("Name of the open class"), self._rename, 9)
        self.name.problem.connect(self._complain)
        self.plots = Button(Phrase("See its plots →"), self._see_plots, Look.LINK)
        self.remove = Button(Phrase("Remove it"), self._remove, Look.LINK)
        self.add = Button(Phrase("Add a class"), self._add, Look.LINK)
        self.opened = Label(scale=painting.SMALL)
        self._editing = holder(
            row(self.opened, self.name, self.plots, None, self.remove, 4, self.add)
        )
        self._tools = holder(column(row((self.hint, 1), self.rows), self._editing))
        self._picture: Figure | None = None  # kept, since a save outlives its menu
        table = Card(
            row(self._title, self.model, 4, self.scale, None, self.copy, 4, self.enlarge),
            (Room(column(self.map), 9), 1),
            self._tools,
        )
        self._column = column((table, 3), (self.results, 2), spacing=GAP)
        self._views = QStackedLayout(self)
        self.two = TwoClassesReport(store, self._start)
        self._views.addWidget(self.two)
        self._views.addWidget(holder(self._column))

    @property
    def _table(self) -> Multiclass:
        assert self.store.scenario.multiclass
        return self.store.scenario.multiclass

    def refresh(self) -> None:
        table = self.store.scenario.multiclass
        self._views.setCurrentIndex(0 if table is None else 1)
        if table is None:
            self._job.cancel()
            self._shown = self.map.grid.table = None
            if self.alone:
                self._toggle_size()
            return
        if self.masked and self.alone and self.store.borrowed:
            self._toggle_size()
        chosen = Scale[self.store.layout.class_scale.upper()]
        self.scale.set_value(Scale.COUNTS if self.masked else chosen)  # shares give answers away
        self.scale.setEnabled(not self.masked)
        self.results.setVisible(self.store.shows("findings") and not (self.alone or self.masked))
        self._show_models()
        store = self.store
        spans, method = store.layout.intervals, store.scenario.interval_method
        look = self.scale.value(), self.alone, store.borrowed, store.style_count
        state = table, look, spans, method
        if state == self._shown:  # a slider moved
            return
        self._shown = state
        self.map.show_table(table, self.scale.value(), whole=self.alone)
        summary = Summary(table)
        self._show_results(ClassLimits(summary, method), spans)
        self.map.setAccessibleDescription(" ".join(words.confusions(summary, _DESCRIBED)))
        self._share_height()
        # By its score, its counts follow the threshold, and can differ from this table's.
        scored = table.focus in table.scores
        self.opened.set_text(Phrase("Open by its score:") if scored else Phrase("Open class:"))
        self.name.show_text(say(table.classes[table.focus]))
        self.enlarge.set_text(Phrase("Shrink") if self.alone else Phrase("Enlarge"))
        self.rows.setVisible(table.predicted is not None)
        self.copy.setVisible(len(table.classes) <= _MOST_COPIED)
        self.hint.set_text(_HINTS[self.scale.value()], "muted")

    def _show_models(self) -> None:
        scenario, several = self.store.scenario, has_models(self.store.scenario)
        part = self.store.layout.class_part or ("metrics" if several else "classes")
        if part != self.results.part:
            self.results.show_part(part)
            self._share_height()
        self.model.set_options({index: test.name for index, test in enumerate(scenario.tests)})
        self.model.set_value(scenario.active)
        self.model.setVisible(several)
        self._title.setVisible(not several)
        self.remove.setVisible(len(self._table.classes) > 3 and not several)
        self.add.setVisible(not several)

    def _show_results(self, limits: ClassLimits, spans: bool) -> None:
        summary = limits.summary
        slow = spans and len(summary.table.classes) > _MOST_AT_ONCE
        show = partial(self.results.show_classes, opened=summary.table.focus)
        self._job.cancel()
        self.results.show_summary(limits, spans)
        show(words.class_table(summary, True, limits if spans and not slow else None))
        if slow:
            self._job.run(lambda _progress: words.class_table(summary, True, limits), show)

    def _share_height(self) -> None:
        """When it is short, as under a lesson, the whole matrix matters most."""
        roomy = shows_extras(self, _ROOMY, self.store.borrowed)
        long_list = self.results.part == "metrics" and not self.alone
        crowded = long_list or (theme.current() is theme.PROJECTOR and not self.alone)
        self._tools.setVisible(roomy and not (crowded and is_short(self, _VERY_ROOMY)))
        self._editing.setVisible(not self.alone or len(self.map.grid.names) <= _MOST_BESIDE_TOOLS)
        self.results.details.setVisible(roomy)
        self._column.setStretch(0, 3 if len(self.map.grid.names) <= 8 else 4)
        self._column.setStretch(1, (5 if long_list else 2) if roomy else 0)

    def minimumSizeHint(self) -> QSize:
        least = QSize(30, 16) * painting.em(self)
        needed = self._column.minimumSize().height() if scroll_area_of(self) else 0
        return least.expandedTo(QSize(0, needed if self._views.currentIndex() else 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _current_cell(self) -> tuple[int, int] | None:
        index = self.map.currentIndex()
        return (index.row(), index.column()) if index.isValid() else None

    def _describe(self, index: QModelIndex) -> None:
        if index.isValid() and self.map.grid.table:
            self.hint.set_text(words.cell(self.map.grid.table, index.row(), index.column()), "ink")

    def _complain(self, problem: str) -> None:
        self.hint.set_text(problem or _HINTS[self.scale.value()], "danger" if problem else "muted")

    def _toggle_size(self) -> None:
        self.alone = not self.alone
        self.store.arrange()

    def _see_plots(self) -> None:
        self.store.arrange(page="explore")

    def _fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export import classes_picture
        from metricsgui.view.export.figures import add_figure_actions
        from metricsgui.view.export.tables import add_table_actions

        add_table_actions(menu, words.matrix_table(Summary(self._table)), self.map)
        if len(self._table.classes) <= MOST_DRAWN:
            if self._picture:
                self._picture.deleteLater()
            self._picture = classes_picture.ClassesPicture(self.store, self.scale.value())
            self._picture.setParent(self)
            menu.addSeparator()
            add_figure_actions(menu, self._picture, classes_picture.TITLE)

    def _start(self) -> None:
        names = tuple(_("Class {number}", number=number) for number in (1, 2, 3))
        table = Multiclass(names, np.array(_STARTER))
        self.store.open(scenario_of(table, Source(illustrative=True)))
        self.map.setCurrentIndex(self.map.grid.index(0, 0))
        self.map.setFocus()

    def _open(self, index: int) -> None:
        if self.alone:
            self._toggle_size()
        table = self._table
        self.store.edit_slowly(
            lambda now: open_class(now, index) if now.multiclass is table else now
        )

    def _rename(self, text: str) -> None:
        if self.store.scenario.multiclass:  # other work may have come on screen meanwhile
            self.store.edit(with_class_name(self.store.scenario, text.strip()))

    def _type_count(self, truth: int, predicted: int, text: str) -> None:
        def change(table: Multiclass) -> Multiclass:
            cases = parse_count(text, f"“{text}”")
            same = cases == table.counts[truth, predicted]
            return table if same else table.with_count(truth, predicted, cases)

        if self.store.scenario.multiclass:  # other work may have come on screen meanwhile
            self._edit(change)

    def _remove(self) -> None:
        self._edit(lambda table: table.without_class(table.focus))

    def _add(self) -> None:
        taken = self._table.classes
        names = (_("Class {number}", number=number) for number in count(len(taken) + 1))
        name = next(name for name in names if name not in taken)
        if self._edit(lambda table: table.with_class(name)):
            self.map.scrollTo(self.map.grid.index(len(taken), len(taken)))
            self.name.setFocus(Qt.FocusReason.TabFocusReason)

    def _edit(self, change: Callable[[Multiclass], Multiclass]) -> bool:
        before = self._table
        try:
            after = change(before)
            edited = with_table(self.store.scenario, after)
        except InputError as error:
            self._complain(explain(error))
            return False
        if after is not before:
            self.store.edit(edited)
        if before.scores and not after.scores:
            self.store.tell(
                _("The edited table no longer has the file's scores. Undo restores them.")
            )
        elif before.rows and not after.rows:
            self.store.tell(_("The edited counts replace the table's rows. Undo restores them."))
        return True
