"""The controls that hold a list: conditions on the rows, labels to leave out, a second file."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _
from metricsgui.view.export.saving import usual_folder
from metricsgui.view.files.importing.control import Control
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.edits import columns_in
from metricsgui.view.files.importing.roles import columns_or
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.fields import Problem, WordsField
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import Item, column, holder, row

_SIGNS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_REMOVE, _JOIN = Phrase("Remove"), Phrase("Join its columns…")


class _Entries(Control):
    """What has been added, each with its way out, and with "More" the way to add another."""

    def __init__(self, field: str, typed: str) -> None:
        super().__init__(field)
        self.field = WordsField(typed, self._add)
        self.field.setPlaceholderText(_(typed))
        self.add = Button(Phrase("Add"), self._add_typed)
        self.problem = Problem(self.field)
        self.removers: list[Button] = []
        self._entries: tuple[str, ...] = ()
        self._lines: list[QWidget] = []
        self._listed = column(spacing=0)

    def lay_out(self, *items: Item) -> None:
        self._adder = holder(
            column(*items, row((self.field, 1), self.add), self.problem, spacing=3)
        )
        super().lay_out(self._listed, self._adder)

    def entry(self, text: str) -> str:
        raise NotImplementedError

    def stored(self, entries: tuple[str, ...]) -> Any:
        """As the request holds them."""
        return entries

    def _add(self, text: str) -> None:
        entries = dict.fromkeys([*self._entries, self.entry(text.strip())])
        self.field.setModified(False)  # or losing the focus would add it again
        self.edited.emit({self.fields[0]: self.stored(tuple(entries))})

    def _add_typed(self) -> None:
        if self.field.attempt():
            self.field.revert()

    def _remove(self, entry: str) -> None:
        rest = tuple(each for each in self._entries if each != entry)
        self.edited.emit({self.fields[0]: self.stored(rest)})

    def show_draft(self, draft: Draft, more: bool) -> None:
        self._adder.setVisible(more)
        entries = columns_in(draft.shown, self.fields[0])
        if entries == self._entries:
            return
        for line in self._lines:
            line.hide()
            line.deleteLater()
        self._entries, self._lines, self.removers = entries, [], []
        last: QWidget = self.add
        for entry in entries:
            remover = Button(_REMOVE, partial(self._remove, entry), Look.LINK)
            remover.setAccessibleDescription(entry)
            self.removers.append(remover)
            self._lines.append(holder(row((Label(entry), 1), remover)))
            self._listed.addWidget(self._lines[-1])
            QWidget.setTabOrder(last, remover)
            last = remover


class Filters(_Entries):
    def __init__(self, field: str = "where") -> None:
        super().__init__(field, Phrase("Value"))
        self.column, self.sign = Choice({}, Phrase("Column")), Choice(_SIGNS, Phrase("Comparison"))
        self.lay_out(row((self.column, 1), self.sign))

    def entry(self, text: str) -> str:
        if self.column.value() is None:
            raise InputError("Choose the column to filter by.")
        return f"{self.column.value()}{self.sign.value()}{text}"

    def show_draft(self, draft: Draft, more: bool) -> None:
        self.column.set_options(columns_or(Phrase("Column…"))(draft))
        super().show_draft(draft, more)


class Ignored(_Entries):
    def __init__(self) -> None:
        super().__init__("ignore", Phrase("A truth or a result"))
        self.lay_out()

    def entry(self, text: str) -> str:
        if not text:
            raise InputError("Type the label to leave out.")
        return text


class SecondFile(Control):
    def __init__(self, field: str = "join", action: str = _JOIN) -> None:
        super().__init__(field)
        self.name = Label()
        self.choose = Button(action, self._choose)
        self.remove = Button(_REMOVE, partial(self.edited.emit, {field: None}), Look.LINK)
        self.lay_out(row(self.choose, (self.name, 1), self.remove))

    def _choose(self) -> None:
        name, _kind = QFileDialog.getOpenFileName(self, _(self.title), str(usual_folder()))
        if name:
            self.edited.emit({self.fields[0]: Path(name)})

    def show_draft(self, draft: Draft, more: bool) -> None:
        path = getattr(draft.shown, self.fields[0])
        self.name.set_text(path.name if path else "")
        self.choose.setVisible(path is None)
        self.remove.setVisible(path is not None)
