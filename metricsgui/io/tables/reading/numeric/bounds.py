"""Values beyond a limit of detection are a column's lowest and highest."""

import math

import numpy as np

from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.reading.numeric.measures import ABOVE, BELOW, OFF_SCALE, UNDETECTED
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Codes, Mask
from metricsgui.text.blanks import Count

_LOWEST = Notice(
    "In “{column}”, values beyond a limit (n = {n}) were kept, and ranked lowest.", treatment=True
)
_HIGHEST = Notice(
    "In “{column}”, values beyond a limit (n = {n}) were kept, and ranked highest.", treatment=True
)


def rank_limits(job: Job, name: str, values: Floats, kinds: Codes, rows: Mask) -> None:
    """Moves each limit among those rows just past itself, and past every measured value."""
    below = rows & ((kinds == BELOW) | (kinds == UNDETECTED))
    above = rows & ((kinds == ABOVE) | (kinds == OFF_SCALE))
    if not (below.any() or above.any()):
        return
    measured = values[rows & (kinds == 0) & np.isfinite(values)]
    lows, highs = values[below], values[above]
    stated_lows, stated_highs = lows[np.isfinite(lows)], highs[np.isfinite(highs)]
    values[below] = _under(lows, np.concatenate([measured, stated_highs]), floor=0)
    values[above] = -_under(-highs, -np.concatenate([measured, stated_lows]), floor=-1)
    for note, count in ((_LOWEST, len(lows)), (_HIGHEST, len(highs))):
        if count:
            job.notes.append(note._replace(values={"column": name, "n": Count(count)}))
    beyond = measured < stated_lows.max(initial=-np.inf)
    beyond |= measured > stated_highs.min(initial=np.inf)
    if beyond.any():
        job.notes.append(
            Notice(
                "Some values of “{column}” were measured beyond one of its limits ({rows}), so "
                "their order there is uncertain.",
                {"column": name, "rows": Count(int(beyond.sum()))},
            )
        )


def _under(limits: Floats, others: Floats, floor: float) -> Floats:
    """`<5` stays under `<20`, and an unstated limit goes under both."""
    distinct, places = np.unique(
        np.where(np.isfinite(limits), limits, -np.inf), return_inverse=True
    )
    edge = float(others.min(initial=np.inf))
    for index in reversed(range(len(distinct))):
        stated = [value for value in (edge, float(distinct[index])) if math.isfinite(value)]
        distinct[index] = edge = _just_under(min(stated, default=0.0), floor)
    found: Floats = distinct[places]
    return found


def _just_under(value: float, floor: float) -> float:
    """By a step that reads well, as 19.99 does, and that keeps a probability inside 0 to 1."""
    room = min(filter(None, (abs(value), abs(value - floor))), default=1)
    digits = 3 - math.floor(math.log10(room))
    return min(round(value - 10.0**-digits, digits), math.nextafter(value, -math.inf))
