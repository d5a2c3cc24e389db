"""Any metric by its id, of two classes or of many."""

import math

from metricsgui.model import METRICS, Analysis, InputError, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import FLAGGED_COUNT, FLAGGED_SHARE
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.at_threshold import at_threshold
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.model.metrics.names import OF_CLASSES
from metricsgui.model.studies.cut_offs.budget import FLAGGED
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Number
from metricsgui.text.language import _, say
from metricsgui.text.studies import intervals

_OF_ALERTS = {FLAGGED_COUNT: Phrase("Flagged"), FLAGGED_SHARE: Phrase("Share flagged")}


def check_applicable(metric_id: str, scenario: Scenario, has_positive: bool) -> None:
    """`has_positive`: among many classes, the user has set one against the rest."""
    if scenario.multiclass is None and metric_id not in (*METRICS, *_OF_ALERTS):
        raise InputError("{metric} needs three or more classes.", metric=metric_id)
    if scenario.multiclass and not has_positive and metric_id not in OF_CLASSES:
        raise InputError(
            "{metric} is of two classes. Set one against the rest with --positive, or use one of "
            "{ids}.",
            metric=metric_id,
            ids=", ".join(OF_CLASSES),
        )


def of_all_classes(analysis: Analysis, metric_id: str) -> bool:
    """An id that both kinds have, such as accuracy, means all the classes where there are many."""
    return metric_id in OF_CLASSES and analysis.test.table is not None


def name(analysis: Analysis, metric_id: str) -> str:
    if metric_id in _OF_ALERTS:
        return say(_OF_ALERTS[metric_id])
    if metric_id not in METRICS or of_all_classes(analysis, metric_id):
        from metricsgui.text.studies.classes import multiclass

        return say(multiclass.NAMES.get(metric_id, metric_id))
    if analysis.test.table:
        return metrics.of_class(metric_id, analysis.scenario.positive)
    return metrics.short_name(metric_id)


def bare(analysis: Analysis, metric_id: str) -> Number:
    """Without its interval, which may cost far more."""
    if of_all_classes(analysis, metric_id):
        return _of_classes(analysis, metric_id, False)
    if metric_id in _OF_ALERTS:
        return _of_alerts(analysis, metric_id, False)
    if metric_id not in METRICS:
        return _lacking(metric_id, _("undefined: it needs three or more classes"))
    return intervals.estimated(analysis[metric_id], metric_id)


def whole(analysis: Analysis, metric_id: str, resampled: Resampled | None) -> Number:
    if of_all_classes(analysis, metric_id):
        return _of_classes(analysis, metric_id, True)
    if metric_id in _OF_ALERTS:
        return _of_alerts(analysis, metric_id, True)
    if metric_id not in METRICS:
        return bare(analysis, metric_id)
    found = interval(analysis, metric_id, resampled)
    return intervals.estimated(analysis[metric_id], metric_id, found)


def _of_alerts(analysis: Analysis, metric_id: str, with_interval: bool) -> Number:
    """As a budget has them: these cases with their weights, or a share at the prevalence."""
    counted = analysis.observed is not None and not analysis.test.is_scaled
    if metric_id == FLAGGED_SHARE:
        share = analysis.value_at(FLAGGED, analysis.point)._replace(modelled=analysis.modelled)
        measured = with_interval and counted and not analysis.modelled
        return intervals.estimated(
            share, metric_id, at_threshold(analysis, FLAGGED) if measured else None
        )
    if not counted:
        return _lacking(metric_id, _("undefined: no cases were counted"))
    flagged = float(analysis.point.tp + analysis.point.fp)
    return Number(numbers.count(flagged), flagged, metric_id, modelled=analysis.modelled)


def _of_classes(analysis: Analysis, metric_id: str, with_interval: bool) -> Number:
    # Here, since most reports have two classes, and start sooner without them.
    from metricsgui.model.studies.classes.average_limits import ClassLimits
    from metricsgui.text.studies.classes import multiclass

    limits = ClassLimits.of(analysis.scenario, analysis.index)
    if metric_id not in limits.summary.ids:
        return _lacking(metric_id, _("undefined: it needs a score for each class, or their order"))
    found = multiclass.overall(limits.summary, limits if with_interval else None, [metric_id])
    return found[metric_id]


def _lacking(metric_id: str, reason: str) -> Number:
    return Number(numbers.number(math.nan), math.nan, metric_id, reason=reason)
