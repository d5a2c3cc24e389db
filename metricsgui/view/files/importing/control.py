"""What the dialog's controls have in common."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.look import asked_about
from metricsgui.view.files.importing.words import TITLES
from metricsgui.view.style import theme
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import Item, column
from metricsgui.view.widgets.lists import fit_rows, plain_list

Test = Callable[[Draft], object]
CHOOSE = Phrase("Choose…")


def has_cases(draft: Draft) -> bool:
    return not draft.is_matrix


class Control(QWidget):
    """Edits those `fields` of the request. It is in view while one is set, or where it `applies`.

    One that is not `usual` waits behind "More".
    """

    edited = Signal(object)  # Changes

    def __init__(self, *fields: str, usual: bool = False, applies: Test = has_cases) -> None:
        super().__init__()
        self.fields, self.title = fields, TITLES[fields[0]]
        self.caption = caption(self.title)
        self._usual, self._applies = usual, applies

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(self.caption, *items, spacing=2))

    def is_wanted(self, draft: Draft, more: bool) -> bool:
        is_set = any(getattr(draft.shown, name) for name in self.fields)
        return is_set or bool(self._applies(draft) and (self._usual or more))

    def show_draft(self, draft: Draft, more: bool) -> None:
        raise NotImplementedError


class Pick(Control):
    """One field, from a drop-down list."""

    def __init__(
        self,
        field: str,
        options: Callable[[Draft], Mapping[Any, str]],
        usual: bool = False,
        applies: Test = has_cases,
    ) -> None:
        super().__init__(field, usual=usual, applies=applies)
        self._options = options
        self._shown: object = None
        self.choice = Choice({}, self.title)
        self.choice.chosen.connect(self._choose)
        self.lay_out(self.choice)

    def _choose(self, value: object) -> None:
        if value != self._shown:
            self.edited.emit(self.changes(value))

    def changes(self, value: Any) -> dict[str, Any]:
        return {self.fields[0]: value}

    def value_in(self, draft: Draft) -> object:
        return getattr(draft.shown, self.fields[0])

    def show_draft(self, draft: Draft, more: bool) -> None:
        self._shown = self.value_in(draft)
        options = dict(self._options(draft))
        if None in options and self.fields[0] in asked_about(draft.problem):
            options[None] = CHOOSE  # "One each", say, would look like the answer
        self.choice.set_options(options)
        self.choice.setCurrentIndex(0)
        self.choice.set_value(self._shown)


class Ticks(Control):
    """Some of the table's columns. Measurements come first, or they would hide below the rest."""

    def __init__(self, field: str, usual: bool = False) -> None:
        super().__init__(field, usual=usual)
        self.list = plain_list(self.title)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        # The style outlines a tick box with a shade of the window's colour, unseen when dark.
        outlined = QPalette()
        outlined.setColor(QPalette.ColorRole.Window, theme.colour(theme.current().muted))
        self.list.setPalette(outlined)
        self.list.itemChanged.connect(self._on_tick)
        self._names: Sequence[str] = ()
        self._in_table: Sequence[str] = ()  # the same names, in their own order
        self._ticked: Collection[str] = ()
        self.lay_out(self.list)

    def show_draft(self, draft: Draft, more: bool) -> None:
        survey, ticked = draft.look.survey, getattr(draft.shown, self.fields[0])
        names, self._in_table = draft.look.markers_first, survey.table.names
        fresh = names != self._names
        if not fresh and ticked == self._ticked:
            return
        self.list.blockSignals(True)
        if fresh:
            self.list.clear()
            self.list.addItems(names)
        for index, name in enumerate(names):
            state = Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked
            self.list.item(index).setCheckState(state)
        self.list.blockSignals(False)
        fit_rows(self.list)
        if ticked and ticked[0] in names and not self.list.hasFocus():
            self.list.scrollToItem(self.list.item(names.index(ticked[0])))
        self._names, self._ticked = names, ticked

    def _on_tick(self, item: QListWidgetItem) -> None:
        chosen = {*self._ticked} ^ {self._names[self.list.row(item)]}
        self.edited.emit({self.fields[0]: tuple(n for n in self._in_table if n in chosen)})
