"""The open tests: choose one to edit, pin it, rename it, remove it, or add another."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy

from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing import roster
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text.comparing import compare
from metricsgui.text.direction import bare
from metricsgui.text.language import _, say
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.buttons import Button, Look, Pressable
from metricsgui.view.widgets.fields import WordsField
from metricsgui.view.widgets.labels import Paragraph, fine_print, heading
from metricsgui.view.widgets.layouts import Card, column, holder, row
from metricsgui.view.widgets.segments import OneOfSeveral

if TYPE_CHECKING:  # it brings the readers of tables, which are slow to import
    from metricsgui.view.files.importing.adding import Adder

_COLUMNS = 3
_SHARES = 7, 12  # ems: the least and the most that a name counts for, when they share the width


def draw_letter(painter: QPainter, box: QRectF, index: int, face: painting.Type) -> None:
    """A test's badge, which tells it apart without its colour."""
    colours = theme.current()
    painting.box(painter, box, colours.series[index], None, box.height() / 4)
    painting.text(painter, box, compare.LETTERS[index], face, colours.card, painting.CENTRE)


class Chip(OneOfSeveral, Pressable):
    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self.tentative = False  # not among the open tests until it is chosen
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(2.2 * painting.em(self)))

    def nextCheckState(self) -> None:
        """The scenario says which one is checked."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em, active = theme.current(), painting.em(self), self.isChecked()
        lit = active or self.underMouse()
        edge = colours.series[self._index] if lit else colours.line
        painting.box(painter, box, colours.card, edge, 6, 2 if active else 1)
        badge = QRectF(0.4 * em, box.center().y() - 0.75 * em, 1.5 * em, 1.5 * em)
        draw_letter(painter, badge, self._index, painting.type_of(self, painting.SMALL, True))
        box = box.adjusted(2.4 * em, 0, -0.4 * em, 0)
        ink = colours.muted if self.tentative else colours.ink
        painting.text(painter, box, self.accessibleName(), painting.type_of(self, 1, active), ink)


class RosterCard(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._shown: object = None
        self.pin = Button(Phrase("Pin a copy"), partial(self._change, self._pinned))
        self.add = Button(Phrase("Add a test"), menu=self.fill_menu)
        self.rename = Button(Phrase("Rename"), self._start_renaming, Look.LINK)
        self.remove = Button(Phrase("Remove"), partial(self._change, self._removed), Look.LINK)
        self.chips = [Chip(index) for index in range(MAX_TESTS)]
        self._grid = grid = QGridLayout()
        grid.setSpacing(6)
        for index, chip in enumerate(self.chips):
            chip.clicked.connect(partial(self._choose, index))
            grid.addWidget(chip, *divmod(index, _COLUMNS))
        self.name = WordsField(Phrase("Name of the test"), self._rename, 18)
        self.problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.name.problem.connect(self.problem.set_text)
        self.done = Button(Phrase("Done"), self._finish_renaming, Look.LINK)
        self._renaming = holder(row(self.name, self.done, (self.problem, 1), spacing=10))
        self._renaming.hide()
        self.note = fine_print()
        title = heading(Phrase("Tests"))
        self._header = holder(row(title, 6, self.rename, self.remove, None, self.pin, self.add))
        self.more = Button(Phrase("Tests"), look=Look.LINK, menu=self._fill_brief_menu)
        self.more.hide()
        self._brief = False
        self.setLayout(
            column(Card(self._header, row((grid, 1), self.more), self._renaming, self.note))
        )

    def set_brief(self, brief: bool) -> None:
        """Only the tests themselves, with their controls in a menu."""
        if brief != self._brief:
            self._brief = brief
            self._header.setVisible(not brief)
            self.more.setVisible(brief)
            self._on_change()

    def _fill_brief_menu(self, menu: QMenu) -> None:
        for button in (self.pin, self.rename, self.remove):
            if not button.isHidden():
                menu.addAction(button.text(), button.click).setEnabled(button.isEnabled())
        adding = menu.addMenu(self.add.text())
        adding.setEnabled(self.add.isEnabled())
        self.fill_menu(adding)

    def _change(self, change: Callable[[], Scenario]) -> None:
        try:
            self.store.edit(change())
        except InputError as error:
            self.store.refuse(error)

    def _choose(self, index: int) -> None:
        scenario = self.store.scenario
        if index >= len(scenario.tests):
            scenario = roster.with_neighbours(self.store.analysis)
        self.store.edit(replace(scenario, active=index))

    def _pinned(self) -> Scenario:
        return roster.pinned(
            self.store.scenario, _("{name}, pinned", name=self.store.scenario.test.name)
        )

    def _removed(self) -> Scenario:
        return roster.removed(self.store.scenario, self.store.scenario.active)

    def _start_renaming(self) -> None:
        self._renaming.show()
        self.name.setFocus(Qt.FocusReason.TabFocusReason)
        self.name.selectAll()

    def _rename(self, text: str) -> None:
        if text != bare(say(self.store.scenario.test.name)):
            self.store.edit(roster.renamed(self.store.scenario, text))
        self.name.setModified(False)  # hiding it takes its focus, which would submit it again
        self._renaming.hide()

    def _finish_renaming(self) -> None:
        self.name.finish()
        self.name.revert()
        self._renaming.hide()

    @property
    def adder(self) -> "Adder":
        """One for each window, since the page moves to the projector and back."""
        from metricsgui.view.files.importing.adding import Adder

        return self.window().findChild(Adder) or Adder(self.window(), self.store)

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.pages.compare.counts_dialog import CountsDialog
        from metricsgui.view.panels.paper_dialog import PaperDialog

        store, window = self.store, self.window()
        menu.addAction(_("Type its counts…"), lambda: CountsDialog(window, store).open())
        paper = partial(PaperDialog, window, store, adding=True)
        menu.addAction(_("From a paper's figures…"), lambda: paper().open())
        menu.addAction(_("From a file…"), lambda: self.adder.choose())
        if len(store.scenario.tests) == 1:
            neighbours = roster.with_neighbours(store.analysis)
            if len(neighbours.tests) > 1:
                menu.addAction(_("This test at other thresholds"), partial(store.edit, neighbours))
            menu.addSeparator()
            menu.addAction(
                _("Open an example with two tests"), partial(store.open, roster.TWO_TESTS)
            )

    def _share_width(self, names: list[str]) -> None:
        """By what each name needs in its smallest type, beside its letter."""
        face, em = painting.type_of(self, 0.85, bold=True), painting.em(self)
        least, most = _SHARES
        for place in range(_COLUMNS):
            widths = [painting.width(name, face) / em for name in names[place::_COLUMNS]]
            ems = 2.8 + min(max([least, *widths]), most)
            self._grid.setColumnStretch(place, round(10 * ems))

    def refresh(self) -> None:
        store, scenario = self.store, self.store.scenario
        count = len(scenario.tests)
        tests = scenario.tests if count > 1 else roster.with_neighbours(store.analysis).tests
        names = [say(test.name) for test in tests]
        apart = (
            len({analysis.measured_prevalence for analysis in store.analyses if analysis.observed})
            > 1
        )
        only_a_hint = count > 1 and not apart
        note = "" if self._brief and only_a_hint else compare.roster_note(count, len(names), apart)
        self.note.show_text(compare.thresholds_note(store.analyses) or note)
        if (names, count, scenario.active, store.style_count) == self._shown:
            return
        self._shown = names, count, scenario.active, store.style_count
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < len(names))
            chip.tentative = index >= count
            chip.setChecked(index == scenario.active)
            chip.setAccessibleName(names[index] if index < len(names) else "")
            chip.setToolTip(tip(chip.accessibleName()))
            chip.update()
        self._share_width(names)
        self.name.show_text(names[scenario.active])
        self.remove.setVisible(count > 1)
        full = count == MAX_TESTS
        for button in (self.pin, self.add):
            button.setEnabled(not full)
            button.setToolTip(tip(_("Remove a test to make room for another.") if full else ""))
