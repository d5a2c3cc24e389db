"""A few cells that show every way in which a column is written, however far down."""

from typing import NamedTuple

from metricsgui.io.tables.opening.table import text_sql
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import cells

_MOST_SHAPES = 2000


class Specimen(NamedTuple):
    text: str
    written: str  # before it was tidied
    rows: int  # that it stands for


def specimens(job: Job, column: int) -> list[Specimen]:
    """The least and the greatest cell of each shape, such as `99.999`. A word is its own shape."""
    text = text_sql(column)
    shape = (
        f"translate({text}, '012345678', '999999999'), suffix({text}, '0'), suffix({text}, '000')"
    )
    sql = (
        f"SELECT min({text}), max({text}), count(*) AS n FROM rows() GROUP BY {shape} "
        f"ORDER BY n DESC, 1 LIMIT {_MOST_SHAPES}"
    )
    found = []
    for least, greatest, rows in zip(*job.fetch(sql), strict=True):
        found.append(Specimen(cells.tidy(least), least, 0))
        found.append(Specimen(cells.tidy(greatest), greatest, int(rows)))
    return found
