"""A decimal comma between commas, in a row whose empty last cell hides the cell too many."""

from metricsgui.io.tables.opening.table import OpenTable, text_sql
from metricsgui.io.tables.spelling import cells
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress

_MOST_COLUMNS = 20


def refuse_spilt_commas(table: OpenTable, progress: Progress) -> None:
    """`0,85` pushes a number into a later column, which has none beside any true decimal."""
    if all(row[-1].strip() for row in table.sample):
        return
    for column, later in _at_risk(table):
        whole = _matches(column, r"[-+]?\d+")
        pushed = _matches(later, r"[-+]?[\d.]*\d")
        spilt = " AND ".join((whole, _matches(column + 1, r"\d+"), pushed))
        decimal = _matches(column, r"[-+]?\d*\.\d+")
        # In a column of 0.5 and 1, a 1 beside a number is usual if a 0.5 has one too.
        counts = f"count(*) FILTER ({spilt}), count(*) FILTER ({decimal} AND {pushed})"
        suspects, usual = (
            found[0] for found in table.fetch(f"SELECT {counts} FROM rows()", progress)
        )
        if suspects and not usual:
            index = int(table.fetch(f"SELECT {spilt} FROM rows()", progress)[0].argmax())
            raise InputError(
                "Row {row}: “{text}” looks like a number of “{column}” that its decimal comma has "
                "cut in two. Write it with a point, or put quotes around it.",
                row=table.row_number(index, progress),
                text=",".join(table.row(index, progress)[column : column + 2]),
                column=table.names[column],
            )


def _at_risk(table: OpenTable) -> list[tuple[int, int]]:
    """Each column of decimals, with the first one after it that has no number beside them."""
    top = [[text.strip() for text in row] for row in table.sample[:200]]
    found = []
    for column in range(len(table.names) - 1):
        rows = [row for row in top if "." in row[column] and cells.is_number(row[column])]
        if any(not row[-1] for row in rows):
            after = range(column + 1, len(table.names))
            later = next((c for c in after if not any(cells.is_number(r[c]) for r in rows)), None)
            if later is not None:
                found.append((column, later))
        if len(found) == _MOST_COLUMNS:
            break
    return found


def _matches(column: int, pattern: str) -> str:
    return f"regexp_full_match(trim({text_sql(column)}), '{pattern}')"
