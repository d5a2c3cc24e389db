"""The user's requirements: whether they are met, and where they are typed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from metricsgui.model import Analysis, InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.text import requirements
from metricsgui.text.language import _, explain
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Problem
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import size_dialog

if TYPE_CHECKING:
    from metricsgui.model.studies.groups.results import Groups


class RequirementsLine(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.met = Paragraph(scale=painting.SMALL, wash="grid")
        self.unmet = Paragraph(scale=painting.SMALL, wash="caution_wash")
        self.change = Button(
            Phrase("Change the requirements…"), lambda: ask(self.window(), store), Look.LINK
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


class RequirementsDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, _("Requirements"))
        self._store = store
        self.lines = QPlainTextEdit("\n".join(map(str, store.scenario.requirements)))
        self.lines.setAccessibleName(_("Requirements"))
        self.lines.setTabChangesFocus(True)
        self.problem = Problem()
        self.apply = Button(_("Apply"), self._apply, Look.PRIMARY)
        how = _(
            "One on each line, such as sensitivity >= 0.9 or fpr <= 5 %. For one test only, start "
            "with its name and a colon."
        )
        self.setLayout(
            column(
                Paragraph(how),
                (self.lines, 1),
                self.problem,
                fine_print(requirements.meaning()),
                row(None, Button(_("Cancel"), self.reject), self.apply),
                margin=12,
            )
        )
        size_dialog(self, 32, 22)

    def _apply(self) -> None:
        try:
            typed = requirements.parse(*filter(str.strip, self.lines.toPlainText().splitlines()))
            requirements.check_applicable(typed, self._store.scenario, has_positive=True)
        except InputError as error:
            self.problem.show_text(explain(error))
        else:
            self._store.answer(requirements=typed)
            self.accept()


def ask(parent: QWidget, store: Store) -> None:
    RequirementsDialog(parent, store).open()
