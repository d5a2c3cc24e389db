"""Many classes with probabilities: their metrics, and the differences between models."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from coverage_studies.grid import GRID, Outcome, Study, covers
from metricsgui.model import Scenario, Scores, analyse
from metricsgui.model.evidence.dataset import Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary
from metricsgui.model.studies.classes.rivals import Rivals
from metricsgui.model.studies.classes.two import TwoClasses

NAMES = {
    "macro_roc_auc": "macro ROC-AUC",
    "weighted_roc_auc": "weighted ROC-AUC",
    "hand_till": "Hand and Till's area",
    "brier": "Brier",
    "log_loss": "log loss",
    "top_2": "top-2 accuracy",
    "linear_kappa": "linear kappa",
    "quadratic_kappa": "quadratic kappa",
}
COMPARED = {"accuracy": "accuracy", "macro_f1": "macro F1", "mcc": "MCC", **NAMES}
EVERYBODY = 400_000


class Population(NamedTuple):
    classes: int
    cases_each: int  # on average
    imbalance: int  # the largest class over the smallest
    signal: float  # how far a case's own score stands out of the noise
    stretch: float = 1  # of the stated log-probabilities: over 1 is overconfident
    weighted: bool = False

    def __str__(self):
        how = f"{', overconfident' * (self.stretch > 1)}{', weighted' * self.weighted}"
        return "{} classes of about {}, {}:1, signal {}".format(*self) + how

    def models(self, random, strengths=(1,), correlation=0.8, cases=None):
        """On one cohort, with noise that they partly share."""
        size, cases = self.classes, cases or self.classes * self.cases_each
        shares = np.geomspace(self.imbalance, 1, size)
        truth = random.choice(size, cases, p=shares / shares.sum())
        weights = random.lognormal(0, 0.7, cases) if self.weighted else None
        names = tuple(map(str, range(size)))
        rows = Selection(Dataset(names, truth, weights=weights))
        common = random.normal(size=(size, cases))
        for strength in strengths:
            own, signal = random.normal(size=(size, cases)), strength * self.signal
            seen = correlation**0.5 * common + (1 - correlation) ** 0.5 * own
            seen += signal * (truth == np.arange(size)[:, None])
            stated = softmax(self.stretch * (signal * seen + np.log(shares)[:, None]), axis=0)
            called = stated.argmax(axis=0)
            counts, order = crossed(rows, called, size, None), tuple(range(size))
            table = Multiclass(names, counts, 0, rows, called, dict(enumerate(stated)), order=order)
            yield ClassLimits(Summary(table))


@cache
def truths(population, strength):
    (model,) = population.models(np.random.default_rng(0), [strength], cases=EVERYBODY)
    return {each: model.summary.value(each) for each in COMPARED}


def true(population, strength=1):
    return truths(population._replace(cases_each=0, weighted=False), strength)


def scored(population, random):
    (model,) = population.models(random)
    for each, name in NAMES.items():
        yield covers(f"Many classes: {name}", model.overall(each), true(population)[each])


def differences(population, random):
    (pair,) = Rivals(list(population.models(random, (1, 0.85)))).pairs
    for each, name in COMPARED.items():
        gap = true(population)[each] - true(population, 0.85)[each]
        yield covers(f"Many classes: difference in {name}", pair.gaps.get(each), gap)


def equal_models(population, random):
    for count, correlation in ((2, 0.99), (4, 0.7)):
        pairs = Rivals(list(population.models(random, [1] * count, correlation))).pairs
        tied = all(pair.better is None for pair in pairs)
        yield Outcome(f"Many classes: none of {count} equal models is better", tied)


def of_two_classes(setting, random):
    truth, scores = setting.cohort(random)
    both = TwoClasses(analyse(Scenario.of(Scores(truth, scores), setting.best_threshold)))
    tp, fn, fp, tn, _ = setting.cells(setting.best_threshold)
    f1s, sizes = [2 * hits / (2 * hits + fn + fp) for hits in (tp, tn)], (tp + fn, fp + tn)
    for kind, weights in (("macro", None), ("weighted", sizes)):
        f1 = np.average(f1s, weights=weights)
        yield covers(f"Two classes: {kind} F1", both.limits(kind, "f1"), f1)


PLAIN = [Population(*each) for each in product((3, 8), (12, 100), (1, 10), (1.2, 3))]
HARDER = [each._replace(stretch=1.5) for each in PLAIN[1::3]]
HARDER += [each._replace(weighted=True) for each in PLAIN[::3]]
STUDIES = [
    Study(scored, PLAIN + HARDER, 0.5),
    Study(differences, (PLAIN + HARDER)[::2] + PLAIN[3::4]),
    Study(equal_models, PLAIN[::3], 0.25),
    Study(of_two_classes, GRID[::5]),
]
