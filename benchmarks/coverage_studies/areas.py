"""The areas under the curves, and the bands around them."""

import numpy as np

from coverage_studies.grid import GRID, Outcome, Study, covers
from metricsgui.model import Scenario, Scores, analyse
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.bands import bands_of
from metricsgui.model.intervals.resampled import Plan

FEW_DRAWS = Plan(400)


def roc_area(setting, random):
    scores = Scores(*setting.cohort(random))
    for name, method in (("ROC-AUC", "robust"), ("ROC-AUC, plain DeLong (a choice)", "delong")):
        analysis = analyse(Scenario.of(scores, 0.0, area_method=method))
        yield covers(name, interval(analysis, "roc_auc"), setting.roc_auc)


def pr_area(setting, random):
    scores = Scores(*setting.cohort(random))
    for name, prevalence in (
        ("as measured", None),
        ("at 0.1 %", 0.001),
        ("at 5 %", 0.05),
        ("at 80 %", 0.8),
    ):
        found = interval(analyse(Scenario.of(scores, 0.0, prevalence=prevalence)), "pr_auc")
        yield covers(f"PR-AUC {name}", found, setting.pr_auc(prevalence))


def bands(setting, random):
    return bands_around(setting, Scores(*setting.cohort(random)))


def bands_around(setting, scores, how=""):
    """With fewer draws than the product's, which can only lower the coverage."""
    found = bands_of(scores, FEW_DRAWS)
    se, fpr = setting.rates(setting.thresholds)
    rates, recalls = found.roc[0], found.recalls
    alarms = fpr[se.searchsorted(np.minimum(recalls, se[-1]))]
    precision = recalls / (recalls + alarms * setting.negatives / setting.positives)
    curves = (
        ("ROC band", found.roc, np.interp(rates, fpr, se), (*rates.searchsorted([1e-4, 0.2]), -2)),
        ("PR band", found.precision(None), precision, (0, 69, -1)),
    )
    for name, (_, low, high), truth, places in curves:
        for part, i in zip(("start", "middle", "end"), places, strict=True):
            held = low[i] - 1e-4 <= truth[i] <= high[i] + 1e-4  # a twentieth of a pixel
            yield Outcome(f"{name}, at its {part}{how}", held, high[i] - low[i])


STUDIES = [Study(roc_area), Study(pr_area, effort=0.2), Study(bands, GRID[::3], effort=0.2)]
