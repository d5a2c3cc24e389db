"""The metrics of probabilities, for models that are calibrated and for models that are not."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, log_expit, logit
from scipy.stats import norm

from coverage_studies.grid import GRID, Outcome, Study, covers
from metricsgui.model import Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval
from metricsgui.model.evidence.calibration_curve import smooth_curve
from metricsgui.model.intervals import interval
from metricsgui.model.studies.calibration_faults import Finding, finding

NAMES = {
    "brier": "Brier",
    "log_loss": "Log loss",
    "calibration_slope": "Calibration slope",
    "calibration_intercept": "Calibration intercept",
    "observed_over_expected": "Observed over expected",
    "ece": "ECE",
}
DISTORTIONS = ((1, 1), (-1, 1), (0, 2), (0, 0.5))  # the stated log-odds are a + b · the true ones
NOISE = np.linspace(-7, 7, 5601)
MASSES = norm.pdf(NOISE) / norm.pdf(NOISE).sum()


def true_log_odds(setting, scores):
    if setting.shape == "exponential":
        evidence = scores * (1 - 1 / setting.spread) - np.log(setting.spread)
    elif setting.shape == "grades":
        evidence = np.log(np.divide(*np.subtract(setting.rates(scores), setting.rates(scores + 1))))
    else:
        z = (scores - setting.shift) / setting.spread
        evidence = (scores**2 - z**2) / 2 - np.log(setting.spread)
    return evidence + logit(setting.prevalence)


@cache
def truths(setting, shift, stretch, prevalence):
    share = prevalence or setting.prevalence
    up, down = (
        shift + stretch * true_log_odds(setting, setting.scores(t, NOISE)) for t in (True, False)
    )

    def mean(if_positive, if_negative):
        return MASSES @ (share * if_positive + (1 - share) * if_negative)

    def gap(place):
        inside = [np.minimum(expit(each) * 10 // 1, 9) == place for each in (up, down)]
        return mean(inside[0] * expit(-up), inside[1] * -expit(down))

    return {
        "observed_over_expected": share / mean(expit(up), expit(down)),
        "ece": sum(abs(gap(place)) for place in range(10)),
        "brier": mean(expit(-up) ** 2, expit(down) ** 2),
        "log_loss": -mean(log_expit(up), log_expit(-down)),
        "calibration_slope": 1 / stretch,
        "calibration_intercept": brentq(lambda a: mean(expit(-a - up), -expit(a + down)), -60, 60),
    }


def analysed(setting, random, shift, stretch, prevalence=None):
    truth, scores = setting.cohort(random)
    stated = expit(shift + stretch * true_log_odds(setting, scores))
    return analyse(Scenario.of(Scores(truth, stated), 0.5, prevalence=prevalence))


def outcomes(analysis, true, how):
    return (covers(f"{name}, {how}", interval(analysis, m), true[m]) for m, name in NAMES.items())


def band(analysis, setting, shift, stretch, how):
    """At a low, a middle and a high place along the curve."""
    curve = smooth_curve(analysis.scores, analysis.reweighting)
    moved = logit(analysis.prevalence) - logit(setting.prevalence) if analysis.reweighting else 0
    true = expit((logit(curve.predicted) - shift) / stretch + moved)
    for name, share in (("low", 0.1), ("middle", 0.5), ("high", 0.9)) if len(true) else ():
        at = int(share * len(true))
        limits = Interval(curve.low[at], curve.high[at], None)
        yield covers(f"Calibration band, {name}, {how}", limits, true[at])


def passes(analysis):
    found = {finding(analysis, f"calibration_{part}") for part in ("slope", "intercept")}
    return not found & {Finding.UNDER, Finding.OVER}


def calibrated(setting, random):
    analysis = analysed(setting, random, 0, 1)
    yield from outcomes(analysis, truths(setting, 0, 1, None), "calibrated")
    yield from band(analysis, setting, 0, 1, "calibrated")
    yield Outcome("A calibrated model is not faulted", passes(analysis))


class Distorted(NamedTuple):
    setting: object
    shift: float
    stretch: float

    def __str__(self):
        return "{}; log-odds {:+} and × {}".format(*self)


def miscalibrated(distorted, random):
    setting, *distortion = distorted
    analysis = analysed(setting, random, *distortion)
    yield from outcomes(analysis, truths(setting, *distortion, None), "miscalibrated")
    yield from band(analysis, setting, *distortion, "miscalibrated")


def reweighted(setting, random):
    analysis = analysed(setting, random, 0, 1, 0.05)
    yield from outcomes(analysis, truths(setting, 0, 1, 0.05), "at 5 %")
    yield from band(analysis, setting, 0, 1, "at 5 %")


DISTORTED = [Distorted(each, *how) for each in GRID for how in DISTORTIONS]
STUDIES = [
    Study(calibrated, effort=0.5),
    Study(miscalibrated, DISTORTED[::5], 0.5),
    Study(reweighted, GRID[::3], 0.5),
]
