"""Each metric's name, meaning and blind spot, and the reasons why a value is undefined."""

import math
from typing import NamedTuple

from metricsgui.model import METRICS, Family, Reason, Scenario, Value
from metricsgui.model.base.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.language import _, say


class Words(NamedTuple):
    name: Phrase
    meaning: Phrase
    blind_spot: Phrase
    short: Phrase | None = None  # for curves and narrow places


_NEEDS_BOTH = Phrase("It adds up both kinds of mistake as if they mattered equally.")
_IGNORES_TN = Phrase("It ignores true negatives, and changes if you swap the classes.")
_ONE_GRADIENT = Phrase("One straight line can hide errors that cancel out: look at the plot too.")

# fmt: off
WORDS = {
    "sensitivity": Words(
        Phrase("Sensitivity (recall)"),
        Phrase("Of the cases that are “{positive}”, the share that the test finds."),
        Phrase("It ignores false alarms: calling every case positive scores 1."),
        Phrase("Sensitivity")),
    "specificity": Words(
        Phrase("Specificity"),
        Phrase("Of the cases that are “{negative}”, the share that the test clears."),
        Phrase("It ignores missed cases: calling every case negative scores 1.")),
    "ppv": Words(
        Phrase("Precision (PPV)"),
        Phrase("Of the positive results, the share that really are “{positive}”."),
        Phrase("It ignores missed cases, and holds only at this prevalence."),
        Phrase("PPV")),
    "npv": Words(
        Phrase("Negative predictive value"),
        Phrase("Of the negative results, the share that really are “{negative}”."),
        Phrase("When positives are rare it is near 1 for any test, even a coin toss."),
        Phrase("NPV")),
    "fpr": Words(
        Phrase("False positive rate"),
        Phrase("Of the cases that are “{negative}”, the share flagged by mistake: type I errors."),
        Phrase("A small rate of a large group can still outnumber the true positives."),
        Phrase("FPR")),
    "fnr": Words(
        Phrase("False negative rate"),
        Phrase("Of the cases that are “{positive}”, the share that is missed: type II errors."),
        Phrase("It ignores false alarms: calling every case positive scores 0."),
        Phrase("FNR")),
    "error_rate": Words(
        Phrase("Error rate"),
        Phrase("The share of all results that are wrong."),
        Phrase("When one class is rare, always answering the other makes few errors.")),
    "bias": Words(
        Phrase("Bias"),
        Phrase("The share called positive minus the share that is. Above 0, the test overcalls."),
        Phrase("Opposite mistakes cancel out, so a useless test can have no bias.")),
    "informedness": Words(
        Phrase("Informedness (Youden's J)"),
        Phrase("How far the test is from guessing: 0 is chance and 1 is perfect."),
        Phrase("It does not say whether a result can be believed where you work."),
        Phrase("Informedness")),
    "balanced_accuracy": Words(
        Phrase("Balanced accuracy"),
        Phrase("The mean of sensitivity and specificity: accuracy if both classes were as common. "
               "Also called normalised informedness."),
        Phrase("It does not say whether a result can be believed where you work."),
        Phrase("Balanced acc.")),
    "prevalence_threshold": Words(
        Phrase("Prevalence threshold (PT)"),
        Phrase("The prevalence below which precision falls fastest. It is plotted as 1 − PT."),
        Phrase("It is lopsided: with no false positives it is perfect, however many are missed."),
        Phrase("PT")),
    "roc_auc": Words(
        Phrase("ROC-AUC"),
        Phrase("The chance that a random “{positive}” case outranks a random “{negative}” one. "
               "Ties count half."),
        Phrase("It averages over thresholds that nobody will use, and ignores the prevalence.")),
    "partial_auc": Words(
        Phrase("Partial AUC"),
        Phrase("The area under the start of the ROC curve, up to the false positive rate that you "
               "can afford. It is rescaled so that chance scores 0.5 (McClish)."),
        Phrase("It rests on the few negatives that look most positive, and areas that end at "
               "different rates cannot be compared.")),
    "accuracy": Words(
        Phrase("Accuracy"),
        Phrase("The share of all results that are right."),
        Phrase("When one class is rare, always answering the other makes few errors.")),
    "mcc": Words(
        Phrase("Matthews correlation (MCC)"),
        Phrase("The correlation between result and truth. It is high only if all four rates are."),
        _NEEDS_BOTH,
        Phrase("MCC")),
    "n_mcc": Words(
        Phrase("nMCC"),
        Phrase("Matthews correlation on a scale from 0 to 1, where 0.5 is chance."),
        _NEEDS_BOTH),
    "markedness": Words(
        Phrase("Markedness"),
        Phrase("How much a result tells about the truth: 0 is nothing and 1 is everything."),
        Phrase("A test that almost never says positive can score well and miss nearly everyone.")),
    "n_markedness": Words(
        Phrase("nMarkedness"),
        Phrase("The mean of PPV and NPV: how far each kind of result can be believed."),
        Phrase("A test that almost never says positive can score well and miss nearly everyone.")),
    "f1": Words(
        Phrase("F1 score"),
        Phrase("The harmonic mean of precision and recall. It stays close to the worse one."),
        _IGNORES_TN,
        Phrase("F1")),
    "f_beta": Words(
        Phrase("Fβ score"),
        Phrase("Like F1, with recall counting β times as much as precision."),
        _IGNORES_TN,
        Phrase("Fβ")),
    "jaccard": Words(
        Phrase("Jaccard index"),
        Phrase("Of the cases that are “{positive}” or called so, the share that are both."),
        Phrase("It ranks tests just as F1 does, with a lower number."),
        Phrase("Jaccard")),
    "fowlkes_mallows": Words(
        Phrase("Fowlkes–Mallows"),
        Phrase("The geometric mean of precision and recall."),
        Phrase("It forgives a wide gap between precision and recall more than F1 does.")),
    "pr_auc": Words(
        Phrase("PR-AUC"),
        Phrase("Precision averaged over every level of recall, at this prevalence."),
        Phrase("Chance scores the prevalence, so areas from different places do not compare.")),
    "lr_positive": Words(
        Phrase("Positive likelihood ratio"),
        Phrase("A positive result multiplies the odds of “{positive}” by this. "
               "Above 10 is strong."),
        Phrase("It says nothing about negative results, and low odds may stay low."),
        Phrase("LR+")),
    "lr_negative": Words(
        Phrase("Negative likelihood ratio"),
        Phrase("A negative result multiplies the odds of “{positive}” by this. "
               "Below 0.1 is strong."),
        Phrase("It says nothing about positive results, and high odds may stay high."),
        Phrase("LR−")),
    "dor": Words(
        Phrase("Diagnostic odds ratio"),
        Phrase("The positive likelihood ratio divided by the negative one. 1 is chance."),
        Phrase("A sensitive test and a specific one can share the same ratio."),
        Phrase("DOR")),
    "kappa": Words(
        Phrase("Cohen's kappa"),
        Phrase("Agreement between result and truth, beyond what chance would give."),
        Phrase("It moves with the prevalence, so kappas from different places do not compare."),
        Phrase("Kappa")),
    "expected_cost": Words(
        Phrase("Expected cost"),
        Phrase("What the mistakes cost, on average, for each case tested."),
        Phrase("It is only as good as the costs and the prevalence that you give.")),
    "net_benefit": Words(
        Phrase("Net benefit"),
        Phrase("True positives per case, less the false ones weighed by the risk threshold t."),
        Phrase("It means little alone: compare it with treating everybody and treating nobody.")),
    "brier": Words(
        Phrase("Brier score"),
        Phrase("The mean squared gap between the stated probability and what happened."),
        Phrase("When positives are rare, always stating a low probability scores well."),
        Phrase("Brier")),
    "log_loss": Words(
        Phrase("Log loss"),
        Phrase("The mean of −ln(probability given to what happened)."),
        Phrase("One confident mistake can outweigh everything else.")),
    "calibration_slope": Words(
        Phrase("Calibration slope"),
        Phrase("Below 1, the probabilities are too extreme. Above 1, they are too timid."),
        _ONE_GRADIENT,
        Phrase("Calib. slope")),
    "calibration_intercept": Words(
        Phrase("Calibration intercept"),
        Phrase("Below 0, the probabilities are too high on the whole. Above 0, too low."),
        _ONE_GRADIENT,
        Phrase("Calib. intercept")),
    "observed_over_expected": Words(
        Phrase("Observed over expected"),
        Phrase("The cases that are “{positive}”, over the number that the probabilities foretell."),
        Phrase("Probabilities that are too high cancel those that are too low."),
        Phrase("O/E")),
    "ece": Words(
        Phrase("Calibration error (ECE)"),
        Phrase("The mean gap between stated and observed risk, over ten bins of equal width."),
        Phrase("Chance alone raises it in a small sample, and rare positives keep it low."),
        Phrase("ECE")),
}
# fmt: on

# Names that are common nouns, and so lose their capital, or gain an article, inside a sentence.
_NOUNS = {
    "sensitivity": Phrase("sensitivity"),
    "specificity": Phrase("specificity"),
    "ppv": Phrase("precision"),
    "error_rate": Phrase("the error rate"),
    "informedness": Phrase("informedness"),
    "balanced_accuracy": Phrase("balanced accuracy"),
    "accuracy": Phrase("accuracy"),
    "markedness": Phrase("markedness"),
    "kappa": Phrase("kappa"),
    "expected_cost": Phrase("the expected cost"),
    "net_benefit": Phrase("the net benefit"),
}

FAMILIES = {
    Family.BASIC: Phrase("Basic"),
    Family.IGNORES_PREVALENCE: Phrase("Ignore prevalence"),
    Family.OVERALL: Phrase("Overall"),
    Family.RARE_POSITIVES: Phrase("Rare positives"),
    Family.CLINICAL: Phrase("Clinical"),
    Family.PROBABILITIES: Phrase("Probabilities"),
}

OUTCOME_NAMES = {
    "tp": Phrase("true positives"),
    "fn": Phrase("false negatives"),
    "fp": Phrase("false positives"),
    "tn": Phrase("true negatives"),
}

_REASONS = {
    Reason.NO_POSITIVES: Phrase("no case is really positive"),
    Reason.NO_NEGATIVES: Phrase("no case is really negative"),
    Reason.NOBODY_CALLED_POSITIVE: Phrase("nobody tested positive"),
    Reason.NOBODY_CALLED_NEGATIVE: Phrase("nobody tested negative"),
    Reason.NO_FALSE_POSITIVES: Phrase("there are no false positives"),
    Reason.NO_FALSE_NEGATIVES: Phrase("there are no false negatives"),
    Reason.NO_TRUE_NEGATIVES: Phrase("there are no true negatives"),
    Reason.NO_MAX_FPR: Phrase("it needs real scores, and the false positive rate at which to stop"),
    Reason.NO_COSTS: Phrase("it needs the cost of each mistake"),
    Reason.NO_RISK_THRESHOLD: Phrase("it needs costs, or a probability threshold under 1"),
    Reason.NOT_PROBABILITIES: Phrase("it needs scores that are probabilities"),
    Reason.CERTAIN_AND_WRONG: Phrase("something given a probability of 0 happened"),
    Reason.NO_CALIBRATION_FIT: Phrase("no finite calibration line fits these scores"),
    Reason.NONE_EXPECTED: Phrase("every probability is 0"),
    Reason.NO_RANKING: Phrase("two tests together give only a yes or a no"),
}


def name(metric_id: str) -> str:
    return say(WORDS[metric_id].name)


def short_name(metric_id: str) -> str:
    return say(WORDS[metric_id].short or WORDS[metric_id].name)


def of_class(metric_id: str, class_name: str) -> str:
    """With that class as the positive one."""
    return _("{metric} of “{name}”", metric=short_name(metric_id), name=class_name)


def in_a_sentence(metric_id: str) -> str:
    return say(_NOUNS[metric_id]) if metric_id in _NOUNS else plotted_name(metric_id)


def plotted_name(metric_id: str, short: bool = True) -> str:
    """The name that goes with `Metric.plotted`."""
    if METRICS[metric_id].plotted_as_complement:
        return f"1 − {short_name(metric_id)}"
    return short_name(metric_id) if short else name(metric_id)


def meaning(metric_id: str, scenario: Scenario) -> str:
    return _(WORDS[metric_id].meaning, positive=scenario.positive, negative=scenario.negative)


def blind_spot(metric_id: str) -> str:
    return say(WORDS[metric_id].blind_spot)


def value_range(metric_id: str) -> str:
    metric = METRICS[metric_id]
    low, high, ideal = (numbers.significant(x) for x in (metric.low, metric.high, metric.ideal))
    if metric.more_is_better:
        return _("From {low} to {high}; higher is better.", low=low, high=high)
    if metric.ideal == metric.low:
        return _("From {low} to {high}; lower is better.", low=low, high=high)
    return _("From {low} to {high}; {ideal} is best.", low=low, high=high, ideal=ideal)


def mark(value: Value) -> str:
    """What goes before a modelled number, or one that is only a bound."""
    if value.upper_bound:
        return "≤ "
    return "≈ " if value.modelled and value.defined else ""


def cause(reason: Reason) -> str:
    return say(_REASONS[reason])


def reason(value: Value) -> str:
    """Why the value is not a finite number. Empty when it is one."""
    if value.reason is None:
        return ""
    if math.isinf(value.value):
        return _("infinite: {cause}", cause=cause(value.reason))
    if value.limit is None:
        return _("undefined: {cause}", cause=cause(value.reason))
    limit = numbers.significant(value.limit)
    return _("undefined: {cause}; it tends to {limit}", cause=cause(value.reason), limit=limit)
