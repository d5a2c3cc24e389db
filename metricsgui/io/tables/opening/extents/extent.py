"""A sheet's reach, and whether its cells justify it."""

from dataclasses import dataclass

from metricsgui.io.tables.opening import limits
from metricsgui.model import InputError
from metricsgui.text import numbers


@dataclass
class Extent:
    rows: int = 0
    columns: int = 0
    cells: int = 0  # with a value, as the file spells them out
    hidden: int = 0  # rows with a value

    def add(self, row: int, column: int, cells: int = 1) -> None:
        """Rows and columns count from 1."""
        if row > self.rows:
            self.rows = row
        if column > self.columns:
            self.columns = column
        self.cells += cells

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def is_hollow(self) -> bool:
        return self.area > max(limits.MAX_HOLLOW_CELLS, limits.MAX_SPREAD * self.cells)

    def check(self, sheet: str) -> None:
        if self.is_hollow:
            raise InputError(
                "The sheet “{sheet}” holds few cells, but reaches column {column} and row {row}. "
                "Delete the stray cells, or save the table as CSV.",
                sheet=sheet,
                column=_letters(self.columns),
                row=self.rows,
            )
        if self.area > limits.MAX_SHEET_CELLS:
            raise InputError(
                "The sheet “{sheet}” spans more than {most} cells. Save the table as CSV.",
                sheet=sheet,
                most=numbers.count(limits.MAX_SHEET_CELLS),
            )


def column_number(letters: str) -> int:
    places = enumerate(reversed(letters.upper()))
    return sum((ord(letter) - ord("@")) * int(26**place) for place, letter in places)


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
