"""Partial verification: one in five of those who test negative has a truth, and stands for five."""

import numpy as np
from scipy.special import expit

from coverage_studies import areas, probabilities, thresholds
from coverage_studies.budgets_and_bands import FEW_DRAWS, REACH, true_partial_area
from coverage_studies.grid import GRID, Outcome, Setting, Study, covers
from coverage_studies.verdicts import COSTS, OF_CELLS, OF_SCORES, compared
from metricsgui.model import Cases, Classifier, Scenario, Scores, analyse
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.evidence.area_limits import area_limits
from metricsgui.model.intervals.partial import partial_limits
from metricsgui.model.intervals.ranking import pr_area

ONE_IN = 5
HOW = "partly verified"
SHARED = 0.5  # the correlation of two tests' noise


def verified(setting, random, truth, first, *others):
    """The cases that the first test sent to be verified, and each test's scores for them."""
    positive = first >= setting.best_threshold
    kept = positive | (random.random(len(truth)) < 1 / ONE_IN)
    cases = Cases(truth[kept], weights=np.where(positive, 1, ONE_IN)[kept])
    return cases, *(each[kept] for each in (first, *others))


def calibrated(setting, scores):
    return expit(probabilities.true_log_odds(setting, scores))


def rates(setting, random):
    scores, cut = (
        Scores(*verified(setting, random, *setting.cohort(random))),
        setting.best_threshold,
    )
    analysis = analyse(Scenario.of(scores, cut))
    yield from thresholds.outcomes(analysis, setting.cells(cut), ("sensitivity", "npv", "f1"), HOW)
    yield covers(f"ROC-AUC, {HOW}", area_limits(scores), setting.roc_auc)


def one_test(setting, random):
    cases, values = verified(setting, random, *setting.cohort(random))
    marker = Scores(cases, values)
    for share, how in ((None, HOW), (0.2, f"at 20 %, {HOW}")):
        yield covers(f"PR-AUC, {how}", pr_area(marker, share, FEW_DRAWS), setting.pr_auc(share))
    yield from areas.bands_around(setting, marker, f", {HOW}")
    found = partial_limits(marker, REACH, FEW_DRAWS)
    yield covers(f"Partial AUC, {HOW}", found, true_partial_area(setting, REACH))
    analysis = analyse(Scenario.of(Scores(cases, calibrated(setting, values)), 0.5))
    yield from probabilities.outcomes(analysis, probabilities.truths(setting, 0, 1, None), HOW)
    yield from probabilities.band(analysis, setting, 0, 1, HOW)
    yield Outcome(f"A calibrated model is not faulted, {HOW}", probabilities.passes(analysis))


def equal_tests(setting, random):
    """The hardest case, since the weights go with one test's calls more than with the other's."""
    cases, *both = verified(setting, random, *setting.two_tests(random, SHARED))
    rule = Threshold(calibrated(setting, np.array(setting.best_threshold)).item() - 1e-12)
    tests = [Classifier(Scores(cases, calibrated(setting, each)), rule=rule) for each in both]
    comparison = compared(tests, costs=COSTS)
    for metric_id, name in (OF_CELLS | {"specificity": "specificity"} | OF_SCORES).items():
        lead = comparison.lead(Criterion(metric_id), comparison.duel(0, 1))
        if lead and lead.bounded:
            yield covers(f"Paired difference in {name}, {HOW}", lead.gap, 0.0)


LARGER = [setting for setting in GRID if setting.positives >= 50]
WITH_LARGE = [*LARGER[::3], Setting(1000, 3000, 0.86, "normal")]
STUDIES = [
    Study(rates, LARGER),
    Study(one_test, WITH_LARGE, 0.5),
    Study(equal_tests, WITH_LARGE, 0.5),
]
