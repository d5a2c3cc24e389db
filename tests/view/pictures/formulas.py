"""The metrics that figures draw, written out apart from the catalogue, by their plotted names."""

import numpy as np


def cells(se, sp, prevalence):
    return (
        se * prevalence,
        (1 - se) * prevalence,
        (1 - sp) * (1 - prevalence),
        sp * (1 - prevalence),
    )


def _mcc(tp, fn, fp, tn):
    return (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))


def _prevalence_threshold(tp, fn, fp, tn):
    hits, alarms = np.sqrt(tp / (tp + fn)), np.sqrt(fp / (fp + tn))
    return alarms / (hits + alarms)


FORMULAS = {
    "Accuracy": lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn),
    "Balanced acc.": lambda tp, fn, fp, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
    "Sensitivity": lambda tp, fn, fp, tn: tp / (tp + fn),
    "Specificity": lambda tp, fn, fp, tn: tn / (tn + fp),
    "PPV": lambda tp, fn, fp, tn: tp / (tp + fp),
    "NPV": lambda tp, fn, fp, tn: tn / (tn + fn),
    "F1": lambda tp, fn, fp, tn: 2 * tp / (2 * tp + fp + fn),
    "Jaccard": lambda tp, fn, fp, tn: tp / (tp + fp + fn),
    "Fowlkes–Mallows": lambda tp, fn, fp, tn: tp / np.sqrt((tp + fp) * (tp + fn)),
    "nMCC": lambda *counts: (1 + _mcc(*counts)) / 2,
    "nMarkedness": lambda tp, fn, fp, tn: (tp / (tp + fp) + tn / (tn + fn)) / 2,
    "1 − PT": lambda *counts: 1 - _prevalence_threshold(*counts),
}
