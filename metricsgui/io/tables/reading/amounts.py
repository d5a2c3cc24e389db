"""The columns that say how much each row counts: counts of cases, and sampling weights."""

import numpy as np

from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.ledger import Ledger
from metricsgui.io.tables.reading.numeric import unreadable
from metricsgui.io.tables.reading.numeric.measures import Measures, read_measures
from metricsgui.io.tables.reading.numeric.specimens import specimens
from metricsgui.model.base.confusion import MAX_COUNT, Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import MAX_WEIGHT
from metricsgui.model.source import Reason


def read_counts(job: Job, column: int, quick: Floats, ledger: Ledger) -> Floats:
    measures = _measures(job, column, quick, counting=True)
    values = measures.values
    ledger.drop(np.isnan(values), Reason.NO_COUNT)
    bad = ~((values >= 0) & (values <= MAX_COUNT) & (values == np.floor(values)))
    unreadable.check_readable(job, measures, bad & ledger.kept, unreadable.A_COUNT)
    ledger.drop(bad, Reason.NO_COUNT)
    values[bad] = 0
    return values


def read_weights(job: Job, column: int, quick: Floats, ledger: Ledger) -> Floats:
    measures = _measures(job, column, quick, counting=False)
    values = measures.values
    ledger.drop(np.isnan(values) | (values == 0), Reason.NO_WEIGHT)
    bad = ~((values >= 1 / MAX_WEIGHT) & (values <= MAX_WEIGHT))
    unreadable.check_readable(job, measures, bad & ledger.kept, unreadable.A_WEIGHT)
    ledger.drop(bad, Reason.NO_WEIGHT)
    values[bad] = 0
    job.notes.append(Notice("Weights add no cases: intervals rest on Kish's effective size."))
    return values


def _measures(job: Job, column: int, quick: Floats, counting: bool) -> Measures:
    if not np.isinf(quick).any():
        return Measures(column, quick)
    measures = read_measures(job, column, specimens(job, column), counting)
    if measures.kinds is not None:  # `<5` is no amount
        measures.values[measures.kinds < 0] = np.inf
    return measures
