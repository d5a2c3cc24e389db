"""How probabilities were corrected, and what they were like before."""

import math

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.recalibration import ISOTONIC, LOGISTIC, PRIOR, Line
from metricsgui.text import evidence, numbers
from metricsgui.text.blocks import Number, Table
from metricsgui.text.language import _
from metricsgui.text.studies import holdout

METHODS = {
    None: Phrase("None"),
    LOGISTIC: Phrase("Logistic: level and spread"),
    ISOTONIC: Phrase("Isotonic: any rising shape"),
    PRIOR: Phrase("Prior shift: follows the prevalence"),
}
BEFORE, AFTER = Phrase("As stated"), Phrase("Recalibrated")


def line(analysis: Analysis) -> Line | None:
    """On the log-odds of the positive class. None for isotonic regression."""
    test = analysis.test
    teacher = test.stated.chooser.scores
    assert test.correction and teacher
    found = test.correction.map_from(teacher)
    if not isinstance(found, Line):
        return None
    intercept = found.intercept + test.lag(analysis.scenario.prevalence)
    return Line(teacher.sign * intercept + 0.0, found.slope)


def procedure(analysis: Analysis) -> str:
    test, fitted = analysis.test, line(analysis)
    assert test.correction
    if fitted and test.correction.method == PRIOR:
        return _of_the_shift(analysis, fitted.intercept)
    how = _("The probabilities were recalibrated by isotonic regression.")
    if fitted:
        how = _(
            "The probabilities were recalibrated by logistic regression on their log-odds "
            "(intercept {intercept}, slope {slope}).",
            intercept=numbers.number(fitted.intercept),
            slope=numbers.number(fitted.slope),
        )
    if test.choosing:
        judged = _(
            "It was fitted on “{choosing}”, and judged on “{judged}”.",
            choosing=test.choosing.name,
            judged=test.choosing.judged,
        )
    else:
        assert test.chooser.scores
        judged = _(
            "Their calibration was judged by {folds}-fold cross-validation: each case was "
            "corrected without its own fold.",
            folds=test.chooser.scores.cases.folds,
        )
        if fitted is None:
            judged += " " + _("The other results are those of the same cross-validated scores.")
    return f"{how} {judged}"


def _of_the_shift(analysis: Analysis, shift: float) -> str:
    test, stated = analysis.test, analysis.scenario.prevalence
    if stated is None and test.choosing is None:
        return _("The prior shift changed nothing, since no other prevalence was set.")
    old, own = test.chooser.measured_prevalence, test.within(None).measured_prevalence
    said = _(
        "The log-odds were shifted by {shift}, from a prevalence of {old} to {new}. This assumes "
        "that the probabilities were right at the first, and that only the prevalence differs.",
        shift=numbers.number(shift),
        old=numbers.percent(old),
        new=numbers.percent(own if stated is None else stated),
    )
    if stated is None:
        said += " " + _("The second was measured on the judged cases, which flatters the level.")
    return said


def stated_rule(analysis: Analysis) -> str:
    """For whoever puts the threshold to use on the model's own scores."""
    test, cut = analysis.test, analysis.test.stated_cut
    if not test.stated.scores or cut is None or math.isinf(cut):
        return ""
    if test.from_logits:
        return _(
            "On the model's own logits, the same rule is score {sign} {threshold}.",
            sign=evidence.sign(test.stated.scores),
            threshold=numbers.exact(cut),
        )
    if not test.correction:
        return ""
    return _(
        "Without the recalibration, the same rule is score {sign} {threshold}.",
        sign=evidence.sign(test.stated.scores),
        threshold=evidence.cut_in_words(test.stated.scores, cut, test.stated.chooser.scores),
    )


def caution(analysis: Analysis) -> str:
    correction = analysis.test.correction
    if correction and correction.method == ISOTONIC and analysis["log_loss"].value == float("inf"):
        return _(
            "Isotonic regression stated 0 or 1 for a case that proved it wrong, so the log loss is "
            "infinite. Logistic recalibration is safer in a small sample."
        )
    return ""


def sides(analysis: Analysis) -> dict[str, dict[str, Number]]:
    """By their keys in the JSON."""
    judged = [metric.id for metric in METRICS.values() if metric.of_probabilities]
    both = {"before": analysis.stated, "after": analysis}
    return {
        side: holdout.estimates(each, judged, f"recalibration.{side}")
        for side, each in both.items()
    }


def table(found: dict[str, dict[str, Number]]) -> Table:
    return Table([_("Metric"), _(BEFORE), _(AFTER)], holdout.beside(list(found.values())))
