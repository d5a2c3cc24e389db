"""What is known of a threshold that was chosen on the same cases, in words and table rows."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from metricsgui.model import METRICS, Analysis, Scores
from metricsgui.model.base.limits import Method
from metricsgui.model.studies.choosing.pools import FOLDS, REPEATS
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import FEWEST_CASES, Validation, can_validate
from metricsgui.model.studies.decisions import shortened
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Number
from metricsgui.text.language import _
from metricsgui.text.studies import thresholds

PENDING = "…"  # in place of a number, while a drag keeps changing it


def why_not(analysis: Analysis) -> str:
    """Nothing, where its thresholds can be validated."""
    if analysis.scores is None:
        return _(
            "These thresholds are modelled from two normal curves. Open real scores to find one "
            "that you can use."
        )
    if can_validate(analysis.scores):
        return ""
    return _(
        "A threshold picked on these cases looks better here than it will prove, and "
        "cross-validation needs {n} cases of each class.",
        n=numbers.count(FEWEST_CASES),
    )


def method() -> str:
    return _(
        "A threshold looks better on the cases that chose it. Expect the cross-validated results: "
        "each case is called by a threshold chosen without it ({repeats} × {folds} stratified "
        "folds). The range holds 95\u00a0% of the thresholds chosen in bootstrap resamples.",
        repeats=numbers.count(REPEATS),
        folds=numbers.count(FOLDS),
    )


def _span(scores: Scores, cut: float, low: float, high: float) -> str:
    """With enough digits to tell them apart, rounded outwards to hold the cut-off as shown."""
    if scores.grades or any(evidence.is_no_cut(scores, end) for end in (low, high)):
        return "–".join(dict.fromkeys(thresholds.figure(scores, end).text for end in (low, high)))
    shown = shortened(scores, cut) if math.isfinite(cut) else cut
    digits = 3
    if 0 < high - low < math.inf:
        digits = max(digits, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / (high - low))))
    if low == high:
        return numbers.exact(shown)
    first, last = (
        numbers.significant(float(Context(digits, way).create_decimal(repr(float(end)))), digits)
        for end, way in ((min(low, shown), ROUND_FLOOR), (max(high, shown), ROUND_CEILING))
    )
    return _("{low} to {high}", low=first, high=last) if low < 0 else f"{first}–{last}"


def row(analysis: Analysis, cut: float, result: Validation) -> list[Number]:
    """To stand under that of the cut-off: its range, the four rates, and the rule's criterion."""
    assert analysis.scores
    cells = result.held_out.at(analysis.reweighting)
    values = [float(METRICS[rate](cells)) for rate in thresholds.RATES]
    spread = Number(
        _span(analysis.scores, cut, *result.spread),
        cut,
        interval=result.spread,
        method=Method.BOOTSTRAP.value,
        wordy=True,
    )
    return [spread, *map(thresholds.rate, [*values, result.value])]


def reading() -> str:
    """For the window, between the table and the plot."""
    return _(
        "On new cases, expect the cross-validated results. The range, shaded below, holds "
        "95\u00a0% of the thresholds chosen in resamples."
    )


def floor_reading(analysis: Analysis, search: Search, result: Validation | None) -> str:
    """How sure the floor is, and which threshold would make it so."""
    assert analysis.ranking
    limits = result.floor_limits if result else None
    low, high = map(numbers.percent, limits) if limits else (PENDING, PENDING)
    floor = numbers.percent(search.floor)
    interval = _(
        "{metric} at the best threshold: 95\u00a0% CI {low} to {high}.",
        metric=metrics.short_name(search.rule),
        low=low,
        high=high,
    )
    if result is None or limits is None:
        return interval
    if limits[0] >= search.floor:
        offer = _("Even its lower limit meets {floor}.", floor=floor)
    elif result.safe is None:
        offer = _("With these cases, no threshold has a lower limit of {floor}.", floor=floor)
    else:
        offer = _(
            "The safe threshold, {threshold}, has a lower limit of {floor} or more.",
            threshold=thresholds.figure(analysis.ranking, result.safe.value).text,
            floor=floor,
        )
    return f"{interval} {offer}"
