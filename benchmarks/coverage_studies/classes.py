"""The metrics of many classes."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from coverage_studies.grid import Study, covers
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.averages import Summary

NAMES = {
    "macro_f1": "macro F1",
    "macro_ppv": "macro precision",
    "macro_sensitivity": "macro recall",
    "weighted_f1": "weighted F1",
    "weighted_ppv": "weighted precision",
    "kappa": "kappa",
    "mcc": "MCC",
}


class Population(NamedTuple):
    classes: int
    cases_each: int  # on average
    imbalance: int  # the largest class over the smallest
    recall: float  # of the largest class; the smallest is missed twice as often

    def __str__(self):
        return "{} classes of about {}, {}:1, recall {}".format(*self)

    @cache  # noqa: B019 (there are only a few)
    def shares(self):
        sizes = np.geomspace(self.imbalance, 1, self.classes)
        missed = np.linspace(1, 2, self.classes) * (1 - self.recall)
        taken_for = sizes * (1 - np.eye(self.classes))
        rows = np.diag(1 - missed) + missed[:, None] * taken_for / taken_for.sum(1, keepdims=True)
        return rows * sizes[:, None] / sizes.sum()


def summary_of(counts):
    return Summary(Multiclass(tuple(map(str, range(len(counts)))), counts))


@cache
def truths(population):
    return summary_of((population.shares() * 1e12).round()).values


def averages(population, random):
    shares = population.shares()
    counts = random.multinomial(population.classes * population.cases_each, shares.ravel())
    limits = ClassLimits(summary_of(counts.reshape(shares.shape)))
    for each, name in NAMES.items():
        yield covers(f"Many classes: {name}", limits.overall(each), truths(population)[each])


POPULATIONS = [Population(*each) for each in product((3, 6, 30), (15, 100), (1, 10), (0.7, 0.97))]
STUDIES = [Study(averages, POPULATIONS, 0.5)]
