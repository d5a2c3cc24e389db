"""Names and formulas that agree with the matrix on screen, even for the other class's metric."""

from metricsgui.model import METRICS, Analysis, Reason, Value
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.text import formulas, metrics
from metricsgui.text.formulas import Fraction, Root, Row, Word
from metricsgui.text.language import _, say

_OTHER_CELL = dict(zip(OUTCOMES, reversed(OUTCOMES), strict=True))
_PAIRS = {
    Reason.NO_POSITIVES: Reason.NO_NEGATIVES,
    Reason.NOBODY_CALLED_POSITIVE: Reason.NOBODY_CALLED_NEGATIVE,
}
_OTHER_REASON = _PAIRS | {second: first for first, second in _PAIRS.items()}
_OF_ONE_CLASS = ("f1", "jaccard", "fowlkes_mallows", "pr_auc")


def side(analysis: Analysis) -> Analysis:
    """The analysis that the recommended value and its rivals come from."""
    return analysis.swapped if analysis.advice.swapped else analysis


def mirrored(analysis: Analysis, metric_id: str) -> bool:
    """The advice gives the other class's value of that metric, which is a different one."""
    return analysis.advice.swapped and metric_id in _OF_ONE_CLASS


def of_negatives(analysis: Analysis, metric_id: str) -> str:
    name = metrics.short_name(metric_id)
    return _("{metric} of “{name}”", metric=name, name=analysis.scenario.negative)


def titled(analysis: Analysis, metric_id: str) -> str:
    if mirrored(analysis, metric_id):
        return of_negatives(analysis, metric_id)
    return metrics.plotted_name(metric_id, short=False)


def in_a_sentence(analysis: Analysis, metric_id: str) -> str:
    if mirrored(analysis, metric_id):
        return of_negatives(analysis, metric_id)
    return metrics.in_a_sentence(metric_id)


def title(analysis: Analysis) -> str:
    return titled(analysis, analysis.advice.metric)


def value_of(analysis: Analysis, metric_id: str) -> Value:
    """As the advice quotes it, with a reason that speaks of the classes on screen."""
    if not mirrored(analysis, metric_id):
        return analysis[metric_id]
    value = analysis.swapped[metric_id]
    return value._replace(reason=value.reason and _OTHER_REASON.get(value.reason, value.reason))


def working(analysis: Analysis) -> list[Row]:
    """The recommended metric in symbols and in counts. Empty for one that has no formula."""
    metric_id = analysis.advice.metric
    if METRICS[metric_id].formula is None:
        return []
    steps = [formulas.in_symbols(metric_id), formulas.with_counts(metric_id, side(analysis))]
    return [_other_cells(step) for step in steps] if analysis.advice.swapped else steps


def _other_cells(row: Row) -> Row:
    def other(part: Word | Fraction | Root) -> Word | Fraction | Root:
        if isinstance(part, Fraction):
            return Fraction(_other_cells(part.top), _other_cells(part.bottom))
        if isinstance(part, Root):
            return Root(_other_cells(part.inside))
        if part.outcome is None:
            return part
        outcome = _OTHER_CELL[part.outcome]
        is_symbol = part.text == say(formulas.SYMBOLS[part.outcome])
        return Word(say(formulas.SYMBOLS[outcome]) if is_symbol else part.text, outcome)

    return tuple(map(other, row))
