"""The search for a threshold, in words and tables."""

import math
from collections.abc import Sequence

import numpy as np

from metricsgui.model import METRICS, Analysis, Scores
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.metrics.thresholds import F1_OF_NEGATIVES, FLOORS, LOPSIDED
from metricsgui.model.studies.choosing.searches import PREVALENCE_FREE, Search
from metricsgui.model.studies.decisions import cells_by_threshold, shortened
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Number
from metricsgui.text.language import _, say

GOALS = {
    "cost": Phrase("Lowest expected cost"),
    "youden": Phrase("Highest Youden's J"),
    "f1": Phrase("Highest F1"),
    F1_OF_NEGATIVES: Phrase("Highest F1 of the negative class"),
    "mcc": Phrase("Highest MCC"),
    "sensitivity": Phrase("Sensitivity at least"),
    "specificity": Phrase("Specificity at least"),
    "ppv": Phrase("Precision at least"),
}
RATES = ("sensitivity", "specificity", "ppv", "npv")
_NARROW_NAMES = {
    "sensitivity": Phrase("Sens."),
    "specificity": Phrase("Spec."),
    "informedness": Phrase("Youden"),
    "expected_cost": Phrase("Cost"),
}


def goal(rule: str, floor: float = 0.0) -> str:
    return f"{say(GOALS[rule])} {numbers.percent(floor)}" if rule in FLOORS else say(GOALS[rule])


def figure(ranking: Ranking, threshold: float, beside: Scores | None = None) -> Number:
    if math.isinf(threshold):
        nobody = ranking.sign * threshold > 0
        return Number(_("nobody") if nobody else _("everybody"), threshold)
    if evidence.is_no_cut(ranking, threshold, beside):
        return Number(_("everybody"), threshold)
    if isinstance(ranking, Scores) and (grade := ranking.grade_at(threshold)):
        return Number(say(grade), threshold, wordy=True)
    return Number(numbers.exact(shortened(ranking, threshold, beside)), threshold)


def rate(value: float) -> Number:
    return Number("—" if math.isnan(value) else numbers.number(value), value)


def headline(analysis: Analysis, found: Sequence[float]) -> str:
    ranking = analysis.ranking
    assert ranking
    if len(found) > 1:
        return _("{n} thresholds tie", n=numbers.count(len(found)))
    if evidence.is_no_cut(ranking, found[0], analysis.chooser.scores):
        return _("Call everybody positive")
    if math.isinf(found[0]):
        nobody = ranking.sign * found[0] > 0
        return _("Call nobody positive") if nobody else _("Call everybody positive")
    return evidence.short_rule(analysis, figure(ranking, found[0], analysis.chooser.scores).text)


def search_rows(
    analysis: Analysis, search: Search, thresholds: Sequence[float], judged: Analysis | None = None
) -> list[list[Number]]:
    """Each threshold, with its four rates and the search's own criterion.

    It is written alike for the cases that choose and for those `judged`.
    """
    assert analysis.ranking
    beside = (judged or analysis.chooser).scores
    cells = cells_by_threshold(analysis, np.array(thresholds))
    columns = [*(METRICS[m](cells).tolist() for m in RATES), search.value(cells).tolist()]
    return [
        [figure(analysis.ranking, cut, beside), *map(rate, values)]
        for cut, *values in zip(thresholds, *columns, strict=True)
    ]


def header(analysis: Analysis, extra: Sequence[str] = ()) -> list[str]:
    assert analysis.ranking
    names = [say(_NARROW_NAMES.get(m, "")) or metrics.short_name(m) for m in (*RATES, *extra)]
    return [_("Threshold {sign}", sign=evidence.sign(analysis.ranking)), *names]


def why_none(analysis: Analysis, rule: str) -> str:
    if not analysis.has_both_classes:
        return _("A threshold can be chosen only with cases of both classes.")
    if rule == "cost" and analysis.scenario.costs is None:
        return _("Type what each kind of mistake costs, in any one unit.")
    if analysis.prevalence in (0, 1) and rule not in PREVALENCE_FREE:
        return _("At a prevalence of 0 or 100\u00a0% there is nothing to tell apart.")
    if rule in FLOORS:
        return _("No threshold reaches that floor and still finds a case. Try a lower one.")
    return _("No threshold does better than chance.")


def warning(analysis: Analysis, threshold: float) -> str:
    """Of an optimum that is empty, or nearly. Nothing when it is sound."""
    assert analysis.ranking
    cells, scenario = analysis.ranking.cells_at(threshold), analysis.scenario
    if not cells.tp + cells.fp:
        return _("The best is to call nobody positive: by this rule the test is not worth using.")
    if not cells.fn + cells.tn:
        return _("The best is to call everybody positive: by this rule the test adds nothing.")
    if cells.sensitivity < LOPSIDED:
        return _(
            "The best threshold by this rule finds only {share} of “{name}”.",
            share=numbers.percent(float(cells.sensitivity)),
            name=scenario.positive,
        )
    if cells.specificity < LOPSIDED:
        return _(
            "The best threshold by this rule clears only {share} of “{name}”.",
            share=numbers.percent(float(cells.specificity)),
            name=scenario.negative,
        )
    return ""


def lowered(asked: float, reached: float) -> str:
    """Of an advised floor that no threshold reaches. Nothing when one does."""
    if reached >= asked:
        return ""
    return _(
        "No threshold reaches {asked}. The nearest reaches {reached}.",
        asked=numbers.percent(asked),
        reached=numbers.percent(reached),
    )
