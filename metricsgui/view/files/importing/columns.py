"""The first rows of a table, and the controls that give its columns their roles."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import cells
from metricsgui.model.base.messages import Phrase
from metricsgui.text import blocks
from metricsgui.text.language import say
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import column
from metricsgui.view.widgets.scroll_bar import use_slim_bars
from metricsgui.view.widgets.table import TableView

_ROWS, _COLUMNS = 40, 30  # of the preview
_NONE = -1
TRUTH, PREDICTED = Phrase("Truth"), Phrase("Predicted class")
SCORE, COUNT = Phrase("Score"), Phrase("Cases per row")


class Preview(TableView):
    def __init__(self) -> None:
        super().__init__(Phrase("First rows"), sortable=False)
        self.setSelectionMode(TableView.SelectionMode.NoSelection)

    def show_rows(self, table: OpenTable, roles: Roles | None) -> None:
        """The columns in use come first, under their roles, so that none is out of sight."""
        parts: dict[int | None, str] = {}
        if roles:
            parts = {roles.truth: TRUTH, roles.count: COUNT}
            parts |= dict.fromkeys(roles.predicted, PREDICTED)
            parts |= dict.fromkeys(roles.scores, SCORE)
        order = list(dict.fromkeys([*(roles.used if roles else ()), *range(len(table.names))]))
        order = order[:_COLUMNS]
        names = table.names if roles else table.header
        header = [f"{say(parts.get(index, ' '))}\n{names[index][:40]}" for index in order]
        rows = [[_shortened(row[index]) for index in order] for row in table.sample[:_ROWS]]
        used = [place for place, index in enumerate(order) if index in parts]
        stressed = {(row, place) for row in range(len(rows)) for place in used}
        self.set_table(blocks.Table(header, rows), stressed)


class RolePicker(QWidget):
    """A column has one role: giving it another takes the first away."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.truth, self.predicted, self.count = (Choice({}, n) for n in (TRUTH, PREDICTED, COUNT))
        self._choices = self.truth, self.predicted, self.count
        for choice in self._choices:
            choice.chosen.connect(lambda index, choice=choice: self._claim(index, choice))
        self.scores = worded(QListWidget(), accessibleName=Phrase("Scores"))
        self.scores.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.scores.setMinimumHeight(60)
        self.scores.setFrameShape(QListWidget.Shape.NoFrame)
        use_slim_bars(self.scores)
        self.scores.itemChanged.connect(self._on_tick)
        self.setLayout(
            column(
                *(caption(TRUTH), self.truth, 4),
                *(caption(Phrase("Scores: one per model, or per class")), (self.scores, 1), 4),
                *(caption(PREDICTED), self.predicted, 4),
                *(caption(COUNT), self.count),
                spacing=2,
            )
        )

    def show_roles(self, names: list[str], roles: Roles) -> None:
        blanks = Phrase("Choose…"), Phrase("None"), Phrase("One each")
        chosen = roles.truth, next(iter(roles.predicted), None), roles.count
        for choice, blank, index in zip(self._choices, blanks, chosen, strict=True):
            choice.set_options({_NONE: blank, **dict(enumerate(names))})
            choice.set_value(_NONE if index is None else index)
        self.scores.clear()
        for index, name in enumerate(names):
            item = QListWidgetItem(name)
            item.setCheckState(_tick(index in roles.scores))
            self.scores.addItem(item)
        if roles.scores:
            self.scores.scrollToItem(self.scores.item(roles.scores[0]))

    def roles(self) -> Roles:
        truth, predicted, count = (None if c.value() == _NONE else c.value() for c in self._choices)
        items = map(self.scores.item, range(self.scores.count()))
        scores = tuple(i for i, item in enumerate(items) if item.checkState() == _tick(True))
        return Roles(truth, scores, () if predicted is None else (predicted,), count)

    def _on_tick(self, item: QListWidgetItem) -> None:
        self._claim(self.scores.row(item) if item.checkState() == _tick(True) else _NONE, None)

    def _claim(self, index: int, owner: Choice | None) -> None:
        for choice in self._choices:
            if choice is not owner and choice.value() == index:
                choice.set_value(_NONE)
        if owner is not None and index != _NONE:
            self.scores.item(index).setCheckState(_tick(False))
        self.changed.emit()


def _shortened(cell: str) -> str:
    """A number keeps its end, where the exponent is."""
    text = cells.tidy(cell[:200])
    if len(text) > 12 and cells.is_number(text):
        return f"{text[:6]}…{text[-4:] if 'e' in text.lower() else ''}"
    return text if len(text) <= 24 else f"{text[:23]}…"


def _tick(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
