"""When each clause of the advice may be said. The facts are worked out here, from the cells alone.

A key is a fragment of the clause's English. `v` holds the values that were written into it.
"""

from dataclasses import astuple
from functools import cached_property

import numpy as np
from scipy.stats import fisher_exact

from metricsgui.model import METRICS, Priority
from metricsgui.model.base.confusion import Cells
from metricsgui.model.evidence.area_limits import area_limits
from metricsgui.model.scenario import Use
from metricsgui.text.language import language
from metricsgui.text.numbers import frequency, number, percent

POSITIVE, NEGATIVE = "Ill", "Well"
TINY = 1e-9


def over(top, bottom):
    return top / bottom if bottom else np.nan


class Facts:
    """Of the matrix on screen."""

    def __init__(self, analysis):
        self.analysis, self.scenario = analysis, analysis.scenario
        self.metric, self.use = analysis.advice.metric, analysis.advice.use
        self.tp, self.fn, self.fp, self.tn = tp, fn, fp, tn = [*map(float, analysis.cells[:4])]
        hits, misses, alarms, cleared = map(float, analysis.point[:4])
        self.se, self.sp = over(hits, hits + misses), over(cleared, cleared + alarms)
        self.ppv, self.npv = over(tp, tp + fp), over(tn, tn + fn)
        self.p = (tp + fn) / (tp + fn + fp + tn)
        self.found = {POSITIVE: self.se, NEGATIVE: self.sp}
        self.believed = {POSITIVE: self.ppv, NEGATIVE: self.npv}
        self.share = {POSITIVE: self.p, NEGATIVE: 1 - self.p}
        self.j, self.marked = self.se + self.sp - 1, self.ppv + self.npv - 1
        self.known = self.scenario.prevalence_known and (
            analysis.observed is not None or self.scenario.prevalence is not None
        )
        self.priority, self.costs = self.scenario.priority, self.scenario.costs
        self.rival = None

    @cached_property
    def area(self):
        """By counting pairs."""
        scores = self.analysis.scores
        values, truth = scores.sign * scores.values, scores.cases.truth
        return (np.sign(values[truth, None] - values[~truth]).mean() + 1) / 2

    @cached_property
    def limits(self):
        return area_limits(self.analysis.scores)

    @cached_property
    def brier(self):
        scores = self.analysis.scores
        risks, truth = scores.risk(scores.values), scores.cases.truth
        parts = (self.p, (1 - risks[truth]) ** 2), (1 - self.p, risks[~truth] ** 2)
        return sum(share * errors.mean() for share, errors in parts if share)

    @cached_property
    def least_cost(self):
        """By trying every score."""
        scores = self.analysis.scores
        values, truth = scores.sign * scores.values, scores.cases.truth
        called = values >= values[:, None]
        missed, alarms = 1 - called[:, truth].mean(axis=1), called[:, ~truth].mean(axis=1)
        return (self.costs.fn * self.p * missed + self.costs.fp * (1 - self.p) * alarms).min()

    def of(self, metric):
        """As the advice quotes it."""
        own = self.analysis.swapped if self.analysis.advice.swapped else self.analysis
        return 1 - own[metric].value if metric == "prevalence_threshold" else own[metric].value

    @cached_property
    def rare(self):
        return NEGATIVE if self.analysis.advice.swapped else POSITIVE

    def rate(self):
        """The rival's exchange rate, by really moving a sliver of the cases on screen."""

        def value(miss, alarm):
            cells = Cells.of(self.tp - miss, self.fn + miss, self.fp + alarm, self.tn - alarm)
            return float(METRICS[self.rival](cells.swapped if self.rare == NEGATIVE else cells))

        step = 1e-5 * min(self.tp, self.fn, self.fp, self.tn)
        return over(value(step, 0) - value(0, 0), value(0, step) - value(0, 0))

    def prices(self, rate):
        """An empty cell leaves no sliver to move."""
        if min(self.tp, self.fn, self.fp, self.tn) < 1e-5 * (self.tp + self.fn + self.fp + self.tn):
            return True
        return abs(self.rate() / rate - 1) < 0.11

    def wrong(self, v):
        return says(v["frequency"], frequency, 1 - self.found[v["name"]])

    @property
    def is_open(self):
        return self.use is Use.RANKING

    @property
    def middling(self):
        return self.known and 0.15 - TINY < self.p < 0.85 + TINY


def says(words, writer, value):
    return words in {writer(value * nudge) for nudge in (1 - 1e-9, 1, 1 + 1e-9)}


def read(words):
    return float(words.replace(",", "."))


def amount(words):
    digits = words.replace("\u00a0", "")
    return read(digits) if language() == "es" else float(digits.replace(",", ""))


def measured(f, name):
    """The class's share of the sample."""
    share = f.analysis.measured_prevalence
    return share if name == POSITIVE else 1 - share


def reading(finds, believed):
    def holds(f, v):
        found, right = f.found[v["name"]], f.believed[v["name"]]
        recall = found > 0.7 - TINY if finds else found < 0.7 + TINY
        precision = right > 0.7 - TINY if believed else right < 0.7 + TINY
        return recall and precision and f.j > 0 and f.known and f.use is Use.DECISION

    return holds


# fmt: off
CLAUSES = {
    # Why
    "needs cases of both classes": lambda f, v: np.isnan(f.j),
    "You act on the probability": lambda f, v: (
        f.scenario.as_risk and says(v["score"], number, f.p * (1 - f.p))),
    "You said what each mistake costs": lambda f, v: (
        f.known and says(v["cost"], number, min(f.costs.fn * f.p, f.costs.fp * (1 - f.p)))),
    "is the worse mistake, and": lambda f, v: f.priority is Priority.CATCH_ALL,
    "Precision is the chance": lambda f, v: f.priority is Priority.TRUST_POSITIVES and f.known,
    "Precision would be the answer": lambda f, v: (
        f.priority is Priority.TRUST_POSITIVES and not f.known),
    "should be flagged": lambda f, v: f.priority is Priority.SPARE_NEGATIVES,
    "Without a prevalence": lambda f, v: not f.known,
    "Nor does it need a prevalence": lambda f, v: not f.known,
    "no class is rare.": lambda f, v: (
        f.middling and not (f.marked > 0.4 + TINY and min(f.se, f.sp) < 0.5)),
    "nMarkedness would flatter": lambda f, v: (
        f.middling and f.marked > 0.4 - TINY and min(f.se, f.sp) < 0.5),
    "ROC-AUC needs no threshold": lambda f, v: f.is_open and f.analysis.scores,
    "PR-AUC would suit": lambda f, v: (
        f.share[v["rare"]] < 0.15 + TINY
        and f.analysis.observed.total * f.share[v["rare"]] * measured(f, v["common"]) < 20.001),
    "to find.": lambda f, v: f.share[v["positive"]] == 0,
    "” is rare: ": lambda f, v: (
        f.known and 0 < f.share[v["positive"]] < 0.15 + TINY
        and says(v["frequency"], frequency, f.share[v["positive"]])),
    "PR-AUC gives no credit": lambda f, v: f.is_open and not f.analysis.advice.value.upper_bound,
    "F1 judges how": lambda f, v: not f.is_open,
    "would swamp": lambda f, v: (
        v["easy"] not in ("0", "1")
        and v["outcome"] == ("true negatives" if v["negative"] == NEGATIVE else "true positives")
        and f.share[v["negative"]] * f.found[v["negative"]] > 0.499),
    "A positive is right": lambda f, v: (
        says(v["ppv"], percent, f.ppv) and says(v["npv"], percent, f.npv)),
    "This averages how often": lambda f, v: (
        says(v["ppv"], percent, f.ppv) and says(v["npv"], percent, f.npv)),
    "would be flagged": lambda f, v: f.fp > 0 and says(v["frequency"], frequency, 1 - f.sp),
    "would be wrong": lambda f, v: (
        f.believed[v["positive"]] < 1
        and v["results"].startswith("positive") == (v["positive"] == POSITIVE)
        and says(v["frequency"], frequency, 1 - f.believed[v["positive"]])),
    "would go undetected": lambda f, v: (
        f.found[v["positive"]] < 1 and says(v["frequency"], frequency, 1 - f.found[v["positive"]])),
    "Once the threshold is settled": lambda f, v: f.is_open,
    "holds only at the present threshold": lambda f, v: f.is_open,
    "ignores your target": lambda f, v: (
        f.analysis.test.rule.floor
        and f.metric in ("f1", "balanced_accuracy", "n_markedness", "mcc")),
    "and can be believed when": reading(True, True),
    "but can be believed when": reading(False, True),
    "but is often wrong": reading(True, False),
    "and is often wrong": reading(False, False),
    # Cautions
    "cannot be told from chance": lambda f, v: f.limits.low <= 0.5 <= f.limits.high,
    "may run the other way": lambda f, v: f.area < 0.5 and says(v["area"], number, f.area),
    "do not beat chance": lambda f, v: (
        f.j < TINY and (f.analysis.scores or f.analysis.test.threshold is not None)),
    "its result says nothing": lambda f, v: abs(f.j) < TINY and not f.analysis.scores,
    "is worse than chance": lambda f, v: f.j < 0 and not f.analysis.scores,
    "The threshold is at fault": lambda f, v: (
        f.limits.low > 0.5 and (min(f.se, f.sp) < 0.2 or f.j < TINY) and f.wrong(v)),
    "cannot be judged": lambda f, v: np.isnan(f.found[v["name"]]),
    "looks good, at": lambda f, v: f.found[v["name"]] < 0.5 and f.wrong(v),
    "Read this instead": lambda f, v: np.isnan(f.of(f.metric)),
    "costs more than giving": lambda f, v: (
        f.costs.fn * f.fn + f.costs.fp * f.fp
        > min(f.costs.fn * (f.tp + f.fn), f.costs.fp * (f.fp + f.tn))),
    "The threshold is to blame": lambda f, v: (
        says(v["cost"], number, f.least_cost)
        and f.least_cost < min(f.costs.fn * f.p, f.costs.fp * (1 - f.p))),
    "Do not read these scores as risks": lambda f, v: (
        f.brier > f.p * (1 - f.p) and says(v["brier"], number, f.brier)),
    "too small to be sure": lambda f, v: (
        min(n for n in (f.analysis.observed.positives, f.analysis.observed.negatives) if n) < 45),
    "only guesses could": lambda f, v: (
        f.j > 0 and not f.analysis.scores
        and fisher_exact(np.reshape(astuple(f.analysis.observed), (2, 2))).pvalue > 0.01),
    "wrong at another": lambda f, v: f.scenario.as_risk and not f.known,
    "Your costs cannot be used": lambda f, v: f.costs and not f.known,
    "only by convention": lambda f, v: f.known and 0.1 < min(f.p, 1 - f.p) < 0.2
        and (NEGATIVE in v["first"]) == (f.p > 0.5),
    # Why not
    "ignores missed cases.": lambda f, v: f.rival == "specificity" or 0 in (f.tp, f.fn, f.fp, f.tn),
    "ignores false alarms.": lambda f, v: 0 in (f.tp, f.fn, f.fp, f.tn),
    "like {n} false alarms": lambda f, v: amount(v["n"]) > 1 and f.prices(amount(v["n"])),
    "like {n} missed cases": lambda f, v: amount(v["n"]) > 1 and f.prices(1 / amount(v["n"])),
    "like one false alarm": lambda f, v: f.prices(1),
    "It is {reason}": lambda f, v: np.isnan(f.of(f.rival)),
    "you do not know yours": lambda f, v: not f.known,
    "yours is not settled": lambda f, v: f.is_open,
    "sees only the order": lambda f, v: f.scenario.as_risk and f.rival == "roc_auc",
    "A proper score too": lambda f, v: f.rival == "log_loss",
    "on which side of the threshold": lambda f, v: f.scenario.as_risk and f.rival == "accuracy",
    "no higher than this": lambda f, v: f.analysis["pr_auc"].upper_bound,
    "It looks only at how": lambda f, v: f.rival == "pr_auc",
    "the common class: guessing": lambda f, v: (
        f.share[v["name"]] > 0.85 - TINY and says(v["score"], number, f.share[v["name"]])),
    "It ignores how rare": lambda f, v: f.share[v["name"]] < 0.15 + TINY,
    "and so flatters": lambda f, v: f.of("roc_auc") > (f.se + f.sp) / 2 + 0.01,
    "you will use only one": lambda f, v: f.rival == "roc_auc",
    "about what your costs say": lambda f, v: (
        0.8 < f.analysis.exchange_rate(f.rival) * f.costs.fp / f.costs.fn < 1.2),
    "knows nothing of your costs": lambda f, v: f.costs,
    "much the same now, but at": lambda f, v: (
        abs(f.of(f.rival) - f.of(f.metric)) < 0.02
        and abs(read(v["theirs"]) - read(v["ours"])) > 0.09),
    "much the same now, but need not": lambda f, v: abs(f.of(f.rival) - f.of(f.metric)) < 0.02,
    "with no test at all": lambda f, v: (
        f.share[v["name"]] > 0.5 - TINY and says(v["score"], number, f.share[v["name"]])
        and f.share[v["name"]] > min(0.65, f.of("accuracy")) - TINY),
    "a point of specificity": lambda f, v: f.j > 0,
    "It leaves out the prevalence": lambda f, v: f.known,
    "F1 / (2 − F1)": lambda f, v: f.rival == "jaccard",
    "It forgives the gap": lambda f, v: (
        f.of("fowlkes_mallows") > f.of("f1") + 0.01 and says(v["se"], percent, f.found[v["name"]])
        and says(v["ppv"], percent, f.believed[v["name"]])),
    "and hides that": lambda f, v: f.found[v["name"]] < 0.5 and f.wrong(v),
    "Half of it is": lambda f, v: (
        says(v["share"], percent, f.believed[v["name"]])
        and says(v["guess"], percent, f.share[v["name"]])),
    "It pools both": lambda f, v: f.rival == "accuracy",
    "fare, not whether": lambda f, v: says(v["ppv"], percent, f.ppv),
    "It does not show that": lambda f, v: (
        f.found[v["name"]] < 1 and says(v["share"], percent, 1 - f.found[v["name"]])),
    "which mistake you said is worse": lambda f, v: f.priority is not Priority.NONE,
    "It reads higher": lambda f, v: f.of("n_mcc") > f.of("n_markedness") and f.j > f.marked,
    "It reads lower": lambda f, v: f.of("n_mcc") < f.of("n_markedness") and f.j < f.marked,
    "It ignores the true negatives": lambda f, v: f.middling,
    "With the classes swapped": lambda f, v: (
        says(v["score"], number, 2 * f.tn / (2 * f.tn + f.fp + f.fn))
        and v["score"] != number(f.of("f1"))),
    # Names
    "{metric} of “{name}”": lambda f, v: v["name"] == NEGATIVE and f.p > 0.85 - TINY,
}
# fmt: on
