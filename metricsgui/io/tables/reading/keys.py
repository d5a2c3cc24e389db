"""After a join, each case must be one row of those that are used."""

import numpy as np

from metricsgui.io.tables.opening import identifiers
from metricsgui.io.tables.reading.job import Job
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Mask
from metricsgui.text import numbers


def refuse_repeats(job: Job, column: int, rows: Mask) -> None:
    keys = identifiers.keys(job.table, column, job.progress)
    places = np.flatnonzero(rows & (keys != 0))
    _, firsts, uses = np.unique(keys[places], return_index=True, return_counts=True)
    repeated = places[firsts[uses > 1]]
    if len(repeated):
        raise InputError(
            "“{value}” is in “{column}” more than once in “{name}”, so its case would count "
            "twice. Keep one row for each, choose rows with --where, or name each row's model "
            "with --models. Identifiers that repeat: {repeats}.",
            value=job.row(int(repeated.min()))[column][:60],
            column=job.table.names[column],
            name=job.table.title,
            repeats=numbers.count(len(repeated)),
        )
