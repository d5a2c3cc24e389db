"""The groups' usual metrics, in a table to sort and copy."""

from metricsgui.model.base.messages import Phrase
from metricsgui.text.studies import groups as words
from metricsgui.text.studies import interval_tables
from metricsgui.view.pages.groups.grouper import Grouper
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.layouts import column
from metricsgui.view.widgets.table import TableView


class GroupsTable(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.grouper = Grouper.of(store)
        self.grouper.finished.connect(self._on_change)
        self.table = TableView(Phrase("Groups"))
        self.table.row_chosen.connect(self._choose)
        self.setLayout(column(self.table))

    @property
    def most_height(self) -> int:
        """From the groups, since the page asks before the table has been filled."""
        groups, ems = self.grouper.groups, 3 if self.store.layout.intervals else 2
        return (1 + len(groups.parts)) * ems * painting.em(self) if groups else 0

    def _choose(self, index: int) -> None:
        if groups := self.grouper.groups:
            self.grouper.toggle_view(groups.parts[index].subset)

    def refresh(self) -> None:
        if (groups := self.grouper.groups) and self.grouper.at_rest:
            metric_ids = words.tabulated_metrics(groups, self.grouper.metric(groups))
            spans = self.store.layout.intervals
            table = words.table(groups, metric_ids, with_intervals=spans)
            chosen = [
                (i, 0) for i, p in enumerate(groups.parts) if self.grouper.is_in_view(p.subset)
            ]
            self.table.set_table(interval_tables.spans_beside(table), chosen)
