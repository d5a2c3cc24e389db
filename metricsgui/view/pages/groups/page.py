"""Where the test fails: its results in each group of another column."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedLayout, QWidget

from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors.columns import on_offer
from metricsgui.model.studies.groups.binning import grouping_of
from metricsgui.model.studies.groups.results import Groups
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _, explain
from metricsgui.text.studies import groups as words
from metricsgui.view.errors.weak_spots import WeakSpots
from metricsgui.view.pages.groups.by_group import GroupsForest
from metricsgui.view.pages.groups.causes import CausesView
from metricsgui.view.pages.groups.curves import GroupCurves
from metricsgui.view.pages.groups.forest import Forest
from metricsgui.view.pages.groups.grouper import Grouper
from metricsgui.view.pages.groups.table import GroupsTable
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look, copy_or_save
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.fields import Problem
from metricsgui.view.widgets.labels import Label, Paragraph, caption, fine_print
from metricsgui.view.widgets.layouts import Card, column, holder, row, scrolling_when_short
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.segments import Tabs

_LEAST = 12  # a view's height, in ems
_NO_COLUMN = Phrase("No column")


class _ScrollingForest(Panel):
    """So that the words under it stay in sight, however many groups there are."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.figure = GroupsForest(store)
        self.figure.grouper.finished.connect(self._on_change)
        self._room = Room(column(self.figure), 0)
        self.setLayout(column(scrolling_when_short(column(self._room))))

    def refresh(self) -> None:
        self._room.set_ems(self.figure.ems)


class _View(NamedTuple):
    name: Phrase
    make: Callable[[Store], Panel]


# By the ids in `model.layout.GROUP_VIEWS`.
VIEWS = {
    "forest": _View(Phrase("Each group"), _ScrollingForest),
    "roc": _View(
        Phrase("ROC"), partial(GroupCurves, across="fpr", up="sensitivity", area="roc_auc")
    ),
    "precision_recall": _View(
        Phrase("PR"), partial(GroupCurves, across="sensitivity", up="ppv", area="pr_auc")
    ),
    "causes": _View(Phrase("Prevalence or test?"), CausesView),
    "table": _View(Phrase("Table"), GroupsTable),
    "weak_spots": _View(Phrase("Weak spots"), WeakSpots),
}


class GroupsPage(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.grouper = Grouper.of(store)
        self.grouper.finished.connect(self._on_change)
        self._reading = LatestJob(store.jobs)
        self._judged: object = None  # what the verdict on show depends on
        self.by = Choice({}, Phrase("Group by"))
        self.by.chosen.connect(self._group_by)
        self.measure = Choice({}, Phrase("Metric"))
        self.measure.chosen.connect(lambda metric_id: store.arrange(group_metric=metric_id))
        self.test = Choice({}, Phrase("Test"))
        self.test.chosen.connect(lambda index: store.edit(replace(store.scenario, active=index)))
        self.problem = Problem()
        self.tabs = Tabs({key: view.name for key, view in VIEWS.items()}, Phrase("Show"))
        self.tabs.chosen.connect(lambda key: store.arrange(group_view=key))
        self.invitation = Paragraph(tone="muted", scale=1.1, align=painting.CENTRE)
        self._instead = holder(column(None, row(None, (self.invitation, 4), None), None))
        self.views: dict[str, Panel] = {}
        self._stack = QStackedLayout()
        self._body = Room(self._stack, _LEAST)
        self._stack.addWidget(self._instead)
        self.key = caption()
        self.key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.verdict = Paragraph()
        self.footing = fine_print()
        self.level = Button("", self._toggle_prevalence, Look.LINK)
        self.everybody = Button(
            Phrase("Show all the cases"), partial(self.grouper.toggle_view, None), Look.LINK
        )
        save = copy_or_save(self.fill_menu)
        self._picker = holder(
            row(Label(Phrase("Group by")), self.by, self.measure, self.test, None)
        )
        links = row(self.level, self.everybody, None, save)
        self._below = holder(column(self.key, self.verdict, self.footing, links, spacing=4))
        parts = self.tabs, self._picker, self.problem, (self._body, 1000), self._below
        self.setLayout(column(Card(*parts, None)))
        store.opening.connect(self.problem.hide)

    def _group_by(self, name: str | None) -> None:
        """The column is read first, so that one with too many groups changes nothing."""
        store, rows = self.store, self.store.scenario.test.rows
        self.problem.show_text("")
        self.grouper.start_again()
        self._reading.cancel()

        def use(_grouping: object) -> None:
            if rows and rows.dataset in store.scenario.datasets:
                store.edit_slowly(lambda scenario: _grouped(scenario, name))
            self.refresh()

        if name is None or rows is None:
            use(None)
        else:
            read = partial(grouping_of, rows.dataset, name)
            label = _("Reading “{column}”…", column=name)
            self._reading.run(read, use, self._refuse, label, abandoned=self.refresh)

    def _refuse(self, error: InputError) -> None:
        self.refresh()
        self.problem.show_text(explain(error))

    def _toggle_prevalence(self) -> None:
        if groups := self.grouper.groups:
            whole = groups.everybody
            share = whole.prevalence if whole.reweighting is None else None
            self.store.edit(replace(self.store.scenario, prevalence=share))

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        view, groups = self._stack.currentWidget(), self.grouper.groups
        if isinstance(view, GroupsTable):
            view.table.fill_menu(menu)
        elif groups and (figure := _figure_of(view)):
            add_figure_actions(menu, figure, words.title(groups, self.grouper.metric(groups)))

    def refresh(self) -> None:
        scenario, key = self.store.scenario, self.store.layout.group_view
        rows = scenario.test.rows
        columns = rows.dataset.other_columns if rows else ()
        if scenario.test.has_column(scenario.by) and scenario.by not in columns:
            columns += (str(scenario.by),)  # the command line may name one that has a role
        searchable = bool(rows and on_offer(rows.dataset))  # a document may hold only their groups
        searching = key == "weak_spots" and searchable
        groups = None if searching else self.grouper.groups
        self.tabs.set_value(key)
        self.tabs.setVisible(bool(columns) or searchable)
        self._picker.setVisible(bool(columns) and not searching)
        if searching:  # it is about the picker's choice
            self.problem.show_text("")
        self.by.set_options({None: _NO_COLUMN, **{name: name for name in columns}})
        self.by.set_value(scenario.by if scenario.by in columns else None)
        self.test.set_options(dict(enumerate(test.name for test in scenario.tests)))
        self.test.set_value(scenario.active)
        self.test.setVisible(len(scenario.tests) > 1)
        self.measure.setVisible(bool(groups and self.grouper.choices(groups)))
        self._below.setVisible(groups is not None)
        if groups or searching:
            if key not in self.views:
                self.views[key] = VIEWS[key].make(self.store)
                self._stack.addWidget(self.views[key])
            self._stack.setCurrentWidget(self.views[key])
        else:
            self.invitation.set_text(self._why_nothing(columns))
            self._stack.setCurrentWidget(self._instead)
        if groups:
            self._describe(groups, self.views[key])
        self._fit_body()

    def _fit_body(self) -> None:
        """So that the words stand right under a forest or a table of a few lines."""
        view, em = self._stack.currentWidget(), painting.em(self)
        lines = _figure_of(view) or view
        most = lines.most_height + 2 * em if isinstance(lines, Forest | GroupsTable) else 1 << 16
        self._body.setMaximumHeight(max(most, _LEAST * em))

    def _why_nothing(self, columns: tuple[str, ...]) -> str:
        if not columns:
            return _(
                "Open a table with another column, such as a centre or a month, to see the results "
                "of each group. The Examples menu has one."
            )
        if self.store.scenario.by not in columns:
            return _(
                "Choose a column, such as sex, centre, month or fold, to see where the test works "
                "worse."
            )
        return (
            explain(self.grouper.problem) if self.grouper.problem else _("Working out the groups…")
        )

    def _describe(self, groups: Groups, view: Panel) -> None:
        metric_id, whole = self.grouper.metric(groups), groups.everybody
        self.measure.set_options({m: words.metric_name(m) for m in self.grouper.choices(groups)})
        self.measure.set_value(metric_id)
        figure = _figure_of(view)
        self.key.set_text(figure.badge() if figure and not isinstance(view, CausesView) else "")
        self._judge(groups, metric_id, view)
        clickable = isinstance(view, _ScrollingForest | GroupsTable)
        self.footing.show_text(
            words.hint(groups, metric_id, self.store.analysis) if clickable else ""
        )
        self.level.setVisible(
            groups.follows_prevalence(metric_id) and not isinstance(view, CausesView)
        )
        own = whole.reweighting is None
        self.level.set_text(
            _("Put them at one prevalence") if own else _("Each at its own prevalence")
        )
        self.everybody.setVisible(not self.grouper.is_in_view(None))

    def _judge(self, groups: Groups, metric_id: str, view: Panel) -> None:
        """In the middle of a drag, the last verdict stays in grey."""
        if isinstance(view, CausesView):
            subject: object = groups, view.figure.chosen, metric_id
        else:
            subject = groups.depends_on(metric_id), groups.depends_on("sensitivity")
        if subject == self._judged:
            self.verdict.set_text(self.verdict.text(), "ink")
        elif not self.grouper.at_rest:
            self.verdict.set_text(self.verdict.text(), "muted")
        elif isinstance(view, CausesView):
            self._judged = subject
            self.verdict.set_text(view.figure.finding(groups), "ink")
        else:
            self._judged = subject
            parts = words.verdict, words.offsetting_gaps, words.spread
            found = (part(groups, metric_id) for part in parts)
            self.verdict.set_text(sentences(*found), "ink")

    def resizeEvent(self, event: object) -> None:
        self._fit_body()

    def restyle(self) -> None:
        self._judged = None


def _grouped(scenario: Scenario, name: str | None) -> Scenario:
    """A group of the old column leaves the view."""
    return scenario if name == scenario.by else replace(scenario.viewing(None), by=name)


def _figure_of(view: QWidget | None) -> Figure | None:
    return view if isinstance(view, Figure) or view is None else view.findChild(Figure)
