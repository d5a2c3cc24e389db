"""Two groups' gap, and how much of it is due to their prevalences."""

from __future__ import annotations

from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.groups.results import Groups
from metricsgui.text.language import _
from metricsgui.text.studies import groups as words
from metricsgui.view.pages.groups.forest import Forest, Line
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import column, row


class CausesForest(Forest):
    export_size = 640, 150
    chosen: tuple[str, ...] = ()  # by name

    def stand_in_name(self) -> str:
        return _("Prevalence or test?")

    def shown_metric(self, groups: Groups) -> str:
        """Its own, also in the moment before the page turns to another view."""
        return self.grouper.metric(groups, "causes")

    def pair(self, groups: Groups) -> tuple[int, int] | None:
        """The one that the user chose, or else the two that are furthest apart."""
        places = {part.name: index for index, part in enumerate(groups.parts)}
        chosen = [places[name] for name in self.chosen if name in places]
        return (
            (chosen[0], chosen[1]) if len(chosen) == 2 else groups.widest(self.shown_metric(groups))
        )

    def badge(self) -> str:
        groups = self.grouper.groups
        pair = groups and self.pair(groups)
        return words.minus(groups, self.shown_metric(groups), *pair) if groups and pair else ""

    def lines(self) -> list[Line]:
        groups = self.grouper.groups
        pair = groups and self.pair(groups)
        if not (groups and pair):
            return []
        metric_id = self.shown_metric(groups)
        if not (found := groups.causes(metric_id, *pair)):
            return []
        return [
            Line(_("The whole gap"), groups.whole_gap(metric_id, *pair), total=True),
            Line(_("Due to prevalence"), found.prevalence),
            Line(_("Due to the test"), found.test),
        ]

    def finding(self, groups: Groups) -> str:
        metric_id, pair = self.shown_metric(groups), self.pair(groups)
        if pair and (found := groups.causes(metric_id, *pair)):
            return words.causes(groups, metric_id, *pair, found)
        return _(
            "This needs two groups, each with cases of both classes and a value of the metric."
        )


class CausesView(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.figure = CausesForest(store)
        self.figure.grouper.finished.connect(self._on_change)
        self.sides = Choice({}, Phrase("First group")), Choice({}, Phrase("Second group"))
        for side in self.sides:
            side.chosen.connect(self._choose)
        pair = row(self.sides[0], Label(Phrase("minus")), self.sides[1], None)
        self.setLayout(column(pair, (self.figure, 1)))

    def _choose(self) -> None:
        self.figure.chosen = tuple(side.value() for side in self.sides)
        self.store.arrange()

    def refresh(self) -> None:
        if groups := self.figure.grouper.groups:
            names = [part.name for part in groups.parts]
            for side, index in zip(self.sides, self.figure.pair(groups) or (0, 0), strict=True):
                side.set_options({name: name for name in names})
                side.set_value(names[index])
