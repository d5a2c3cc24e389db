"""The metrics of the four cells, at a threshold fixed beforehand or chosen on the cases."""

from dataclasses import replace
from functools import cache

import numpy as np

from coverage_studies.grid import GRID, Study, covers
from metricsgui.model import METRICS, Cases, Classifier, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.intervals import interval
from metricsgui.model.metrics.thresholds import best_thresholds

NAMES = {
    "f1": "F1",
    "mcc": "MCC",
    "kappa": "Kappa",
    "n_markedness": "nMarkedness",
    "informedness": "Informedness",
    "net_benefit": "Net benefit",
    "sensitivity": "Sensitivity",
    "ppv": "PPV",
    "npv": "NPV",
    "lr_positive": "LR+",
}
COSTS = Costs(4, 1)


def outcomes(analysis, truth, metric_ids, how):
    for each in metric_ids:
        true = float(METRICS[each](truth, analysis.parameters))
        yield covers(f"{NAMES[each]}, {how}", interval(analysis, each), true)


@cache
def of_matrix(setting, counts):
    """Small cohorts often give the same table."""
    measured = Scenario.of(Matrix(*counts), costs=COSTS)
    rare, cut = replace(measured, prevalence=0.01), setting.best_threshold
    return [
        *outcomes(analyse(measured), setting.cells(cut), NAMES, "as measured"),
        *outcomes(
            analyse(rare), setting.cells(cut, 0.01), ("f1", "mcc", "net_benefit", "ppv"), "at 1 %"
        ),
    ]


def fixed(setting, random):
    truth, (se, fpr) = setting.truth(random), setting.rates(setting.best_threshold)
    m, n = int(truth.sum()), int((~truth).sum())
    tp, fp = random.binomial(m, se), random.binomial(n, fpr)
    return of_matrix(setting, (tp, m - tp, fp, n - fp))


def chosen(setting, random):
    scores = Scores(*setting.cohort(random))
    for rule, metric_ids in (("youden", ("informedness", "lr_positive")), ("f1", ("f1", "ppv"))):
        for cut in best_thresholds(scores, rule)[:1]:
            test = Classifier(scores, rule=Threshold(cut, Basis.BEST, rule))
            how = f"at the cut-off with the best {'J' if rule == 'youden' else 'F1'}"
            yield from outcomes(analyse(Scenario((test,))), setting.cells(cut), metric_ids, how)


def weighted(setting, random):
    """Uneven weights, and three times as heavy for the negatives."""
    truth, values = setting.cohort(random)
    weights = random.lognormal(0, 0.7, len(truth)) * np.where(truth, 1, 3)
    share, cut = (
        setting.positives / (setting.positives + 3 * setting.negatives),
        setting.best_threshold,
    )
    analysis = analyse(Scenario.of(Scores(Cases(truth, weights=weights), values), cut))
    yield from outcomes(
        analysis, setting.cells(cut, share), ("sensitivity", "ppv", "f1"), "weighted"
    )
    yield covers("ROC-AUC, weighted", interval(analysis, "roc_auc"), setting.roc_auc)
    yield covers("PR-AUC, weighted", interval(analysis, "pr_auc"), setting.pr_auc(share))


STUDIES = [Study(fixed), Study(chosen, GRID[::3], 0.25), Study(weighted, GRID[::3], 0.25)]
