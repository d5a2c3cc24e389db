"""Gaps between groups: their verdicts, their intervals, and their split."""

from itertools import product
from typing import NamedTuple

import numpy as np

from coverage_studies.grid import Outcome, Setting, Study, covers
from metricsgui.model import METRICS, Cases, Scenario, Scores, analyse
from metricsgui.model.base.confusion import expit, logit
from metricsgui.model.evidence.dataset import Column, Dataset, Selection
from metricsgui.model.evidence.multiclass import Multiclass, crossed
from metricsgui.model.studies.groups.results import Groups

TESTED = ("sensitivity", "specificity", "ppv", "f1", "mcc", "lr_positive", "roc_auc")


class Population(NamedTuple):
    groups: int
    positives: int  # on average, in the smallest group
    negatives: int
    unevenness: int  # the largest group over the smallest
    area: float

    def __str__(self):
        return "{} groups from {}+{}, {}:1, {}".format(*self)

    def settings(self):
        scales = np.geomspace(1, self.unevenness, self.groups)
        sizes = np.outer(scales, (self.positives, self.negatives)).round().astype(int)
        return [Setting(*size, self.area, "normal") for size in sizes.tolist()]


def rows_of(classes, truth, sizes):
    codes = np.repeat(range(len(sizes)), sizes)
    column = Column(tuple(f"g{index}" for index in range(len(sizes))), codes)
    return Selection(Dataset(tuple(classes), truth.astype(np.int8), columns={"g": column}))


def groups_of(settings, random, cut, rescored=lambda scores: scores):
    cohorts = [setting.cohort(random) for setting in settings]
    truth, scores = (np.concatenate(column) for column in zip(*cohorts, strict=True))
    rows = rows_of("01", truth, [len(each[0]) for each in cohorts])
    evidence = Scores(Cases.of(rows, 1), rescored(scores))
    return Groups(analyse(Scenario.of(evidence, cut, by="g")))


def alike(population, random):
    """The same test everywhere, so that any gap that is called real is a mistake."""
    settings = population.settings()
    groups = groups_of(settings, random, settings[0].shift / 2)
    for metric in TESTED:
        yield Outcome(f"Like groups: no gap in {metric}", not groups.gaps(metric).real.any())
    yield Outcome("Like groups: no gap in any of seven metrics", not groups.uneven(TESTED))
    levelled = groups.levelled.gaps("ppv")
    yield Outcome("Like groups: no gap in ppv at one prevalence", not levelled.real.any())


def alike_as_risks(population, random):
    first, *_ = settings = population.settings()
    start = logit(first.prevalence) - first.shift**2 / 2
    groups = groups_of(settings, random, 0.5, lambda scores: expit(start + first.shift * scores))
    for metric in ("pr_auc", "brier"):
        yield Outcome(f"Like groups: no gap in {metric}", not groups.gaps(metric).real.any())


def alike_in_many_classes(population, random):
    """Three classes, one of them as rare as the positives. `area` is the chance of a hit."""
    settings = population.settings()
    sizes, rare = [each.positives + each.negatives for each in settings], settings[0].prevalence
    truth = random.choice(3, sum(sizes), p=(rare, (1 - rare) / 2, (1 - rare) / 2))
    missed = random.random(len(truth)) > population.area
    called = (truth + missed * random.integers(1, 3, len(truth))) % 3
    rows = rows_of("abc", truth, sizes)
    table = Multiclass(("a", "b", "c"), crossed(rows, called, 3, None), 0, rows, called)
    real = Groups(analyse(Scenario.of(table, by="g"))).gaps("multiclass.macro_f1").real
    yield Outcome("Like groups: no gap in macro F1", not real.any())


def unlike(population, random):
    """The second group has three times the odds of being positive, and a worse test."""
    first, last = population.settings()
    settings = first, Setting(3 * last.positives, last.negatives, last.area - 0.08, "normal")
    cut = first.shift / 2
    groups, (a, b) = groups_of(settings, random, cut), (each.cells(cut) for each in settings)
    for name in TESTED:
        metric, gaps = METRICS[name], groups.gaps(name)
        truth = metric(a) - metric(b) if metric.formula else first.roc_auc - settings[1].roc_auc
        yield covers(f"Gap between groups: {name}", len(gaps.a) and gaps.of(0), truth)
    for name in ("ppv", "f1"):
        metric, found = METRICS[name], groups.causes(name, 0, 1)
        moves = (metric(each.at(a.prevalence)) - metric(each.at(b.prevalence)) for each in (a, b))
        of_prevalence = sum(moves) / 2
        truths = of_prevalence, metric(a) - metric(b) - of_prevalence
        for cause, part, truth in zip(("prevalence", "test"), found or (), truths, strict=False):
            yield covers(f"Gap in {name}: the {cause}'s part", part.limits, truth)


SIZES, AREAS = ((10, 20), (10, 300), (50, 100)), (0.75, 0.95)
POPULATIONS = [Population(k, *n, u, a) for k, n, u, a in product((2, 12), SIZES, (1, 20), AREAS)]
PAIRS = [each for each in POPULATIONS if each.groups == 2]
STUDIES = [
    Study(alike, POPULATIONS),
    Study(alike_as_risks, PAIRS),
    Study(alike_in_many_classes, POPULATIONS, 0.5),
    Study(unlike, PAIRS),
]
