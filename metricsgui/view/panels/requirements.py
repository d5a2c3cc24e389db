"""Whether the user's requirements are met."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.text import requirements
from metricsgui.view.panel import Panel
from metricsgui.view.panels.requirements_dialog import ask_requirements
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column, row

if TYPE_CHECKING:
    from metricsgui.model.studies.groups.results import Groups


class RequirementsLine(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.met = Paragraph(scale=painting.SMALL, wash="grid")
        self.unmet = Paragraph(scale=painting.SMALL, wash="caution_wash")
        self.change = Button(
            Phrase("Change the requirements…"),
            lambda: ask_requirements(self.window(), store),
            Look.LINK,
        )
        self._follows_groups = False
        self.setLayout(column(self.unmet, self.met, row(self.change, None), spacing=2))

    def refresh(self) -> None:
        checks = requirements.checked(self.store.analyses, self._groups)
        self.unmet.show_text("\n".join(requirements.shortfalls(checks)))
        name = self.store.scenario.test.name
        failed = {check.requirement for check in checks if not check.holds}
        met = {  # of a requirement that every group meets, the nearest miss
            check.requirement: check.sentence
            for check in sorted(checks, key=_margin, reverse=True)
            if check.holds and check.test == name
            if check.group is None or check.requirement not in failed
        }
        order = self.store.scenario.requirements
        self.met.show_text("\n".join(met[each] for each in order if each in met))

    def _groups(self, analysis: Analysis) -> Groups | None:
        """Of the active test alone, for which the Groups page works them out off this thread."""
        from metricsgui.view.pages.groups.grouper import Grouper

        grouper = Grouper.of(self.store)
        if not self._follows_groups:
            self._follows_groups = bool(grouper.finished.connect(self.catch_up))
        return grouper.groups if analysis.index == self.store.scenario.active else None


def _margin(check: requirements.Check) -> float:
    return abs(check.number.value - check.requirement.bound) if check.holds else 0.0
