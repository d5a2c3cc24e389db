"""Thresholds and corrections that were chosen on other cases, or cross-validated."""

import numpy as np
from scipy.special import expit

from coverage_studies.grid import GRID, Outcome, Study, covers
from coverage_studies.probabilities import MASSES, NOISE, true_log_odds
from metricsgui.io.options import Options
from metricsgui.model import Classifier, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval
from metricsgui.model.classifier import Choosing
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.model.intervals import interval
from metricsgui.model.metrics.thresholds import Aim

FLOOR = 0.9


def study_of(first, second=None):
    return Scenario((Classifier(second or first, choosing=second and Choosing(first, "a", "b")),))


def thresholds(setting, random):
    scenario = study_of(*(Scores(*setting.cohort(random), is_marker=True) for _ in range(2)))
    for aim in Aim("youden"), Aim("sensitivity", FLOOR):
        if not scenario.test.chooser.scores.roc_auc > 0.5:
            return
        analysis = analyse(Options(threshold=aim).adjust(scenario))
        true = setting.cells(analysis.threshold)
        for rate in "sensitivity", "specificity":
            name = f"{rate.capitalize()}, cut-off chosen elsewhere by {aim.criterion}"
            yield covers(name, interval(analysis, rate), getattr(true, rate))
    limits = interval(analysis, "sensitivity")
    if isinstance(limits, Interval):
        wrong = limits.high < FLOOR if true.sensitivity >= FLOOR else limits.low >= FLOOR
        yield Outcome("A floor chosen elsewhere is not misjudged", not wrong)


def overconfident(setting, scores):
    return expit(1 + 2 * np.clip(true_log_odds(setting, scores), -15, 15))


def corrections(setting, random):
    """The truth is the Brier score, in the population, of the map that would be put to use."""
    cohorts = [setting.cohort(random) for _ in range(2)]
    first, second = (Scores(truth, overconfident(setting, scores)) for truth, scores in cohorts)
    stated = [overconfident(setting, setting.scores(truth, NOISE)) for truth in (True, False)]
    for how, scenario in ("elsewhere", study_of(first, second)), ("in folds", study_of(first)):
        for method in "logistic", "isotonic":
            analysis = analyse(with_recalibration(scenario, method))
            if correction := analysis.test.correction:
                up, down = map(correction.map_from(first), stated)
                share = setting.prevalence
                true = MASSES @ (share * (1 - up) ** 2 + (1 - share) * down**2)
                yield covers(f"Brier, {method}, fitted {how}", interval(analysis, "brier"), true)


def typed_risk(setting, random):
    """The matrix at a stated risk comes from the logistic map of all the cases, not of folds."""
    truth, scores = setting.cohort(random)
    stated, risk = Scores(truth, overconfident(setting, scores)), setting.prevalence
    analysis = analyse(with_recalibration(Scenario.of(stated, risk), "logistic"))
    if correction := analysis.test.correction:
        fitted = correction.map_from(stated)
        for rate, positive in ("sensitivity", True), ("specificity", False):
            called = fitted(overconfident(setting, setting.scores(positive, NOISE))) >= risk
            name = f"{rate.capitalize()} at a risk, logistic, fitted here"
            yield covers(name, interval(analysis, rate), MASSES @ (called == positive))


STUDIES = [
    Study(thresholds, GRID[::3], 0.5),
    Study(corrections, GRID[::7]),
    Study(typed_risk, GRID[::7]),
]
