"""The first rows of a table, under the roles of their columns."""

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.spelling import cells
from metricsgui.model.base.messages import Phrase
from metricsgui.text import blocks
from metricsgui.text.language import say
from metricsgui.view.files.importing.edits import ROLES, columns_in
from metricsgui.view.files.importing.words import TITLES
from metricsgui.view.widgets.table import TableView

_ROWS, _COLUMNS, _FEW_COLUMNS = 40, 30, 3


class Preview(TableView):
    def __init__(self) -> None:
        super().__init__(Phrase("First rows"), sortable=False)
        self.setSelectionMode(TableView.SelectionMode.NoSelection)
        self._shown: object = None

    def show_rows(self, table: OpenTable, request: Request, is_matrix: bool) -> None:
        """The columns in use come first, so that none is out of sight."""
        places = {name: index for index, name in enumerate(table.names)}
        parts = {
            places[name]: TITLES[role]
            for role in ROLES
            for name in columns_in(request, role)
            if name in places
        }
        if (table, parts, is_matrix) == self._shown:
            return
        self._shown = table, parts, is_matrix
        order = list(dict.fromkeys([*parts, *places.values()]))[:_COLUMNS]
        names = table.header if is_matrix else table.names
        header = [f"{say(parts.get(index, ' '))}\n{names[index][:40]}" for index in order]
        digits = 24 if len(order) <= _FEW_COLUMNS else 12
        rows = [[_shortened(row[index], digits) for index in order] for row in table.sample[:_ROWS]]
        used = [place for place, index in enumerate(order) if index in parts]
        stressed = {(row, place) for row in range(len(rows)) for place in used}
        self.set_table(blocks.Table(header, rows), stressed)


def _shortened(cell: str, digits: int) -> str:
    """A number keeps its end, where the exponent is."""
    text = cells.tidy(cell[:200])
    if len(text) > digits and cells.is_number(text):
        end = text[-4:] if "e" in text.lower() else ""
        return f"{text[: digits - 1 - len(end)]}…{end}"
    return text if len(text) <= 24 else f"{text[:23]}…"
