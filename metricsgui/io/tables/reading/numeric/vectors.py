"""Cells that each list a score for every class, as Spark writes its probabilities."""

import numpy as np

from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.numeric.numbers import quick_sql, trimmed_sql
from metricsgui.io.tables.spelling import cells
from metricsgui.model.base.confusion import Floats


def read_vectors(job: Job, column: int, size: int) -> list[Floats]:
    """All are nan for a missing cell, and infinite for one that is no list of that size."""
    job.table.check_size(size + 1, job.progress)
    inside = rf"trim(regexp_extract({trimmed_sql(column)}, '(?s)^{cells.LIST}$', 1), E' \t\r\n')"
    spaced = r"regexp_split_to_array(replace(inside, ',', '.'), '[;\s]+')"
    commas = r"regexp_split_to_array(inside, '[,\s]+')"
    parts = f"if(regexp_matches(inside, '{cells.NO_COMMAS_BETWEEN}'), {spaced}, {commas})"
    whole = f"len(parts) = {size} AND NOT contains(inside, '_')"
    entries = ", ".join(
        f"coalesce(try_cast(parts[{i}] AS DOUBLE), 'inf'::DOUBLE) AS n{i}"
        for i in range(1, size + 1)
    )
    sql = (
        f"WITH a AS (SELECT c{column}, {inside} AS inside FROM rows()), "
        f"b AS (SELECT *, {parts} AS parts FROM a) "
        f"SELECT isnan({quick_sql(column, '.', narrow=True)}), coalesce({whole}, false), {entries} "
        "FROM b"
    )
    absent, listed, *scores = job.fetch(sql)
    for values in scores:
        values[~listed] = np.inf
        values[absent] = np.nan
    return scores
