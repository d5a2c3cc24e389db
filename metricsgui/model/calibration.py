"""How well scores in 0..1 serve as probabilities, reweighted to any prevalence."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from metricsgui.model.confusion import Floats, expit, logit
from metricsgui.model.scores import Scores


def _classes(scores: Scores, prevalence: float | None) -> Iterator[tuple[int, Floats, Floats]]:
    """Each class's label, risks and weights. All the weights add up to 1."""
    positives, negatives = scores.positives, scores.negatives
    if prevalence is None:
        prevalence = positives.total / (positives.total + negatives.total)
    for label, tally, share in ((1, positives, prevalence), (0, negatives, 1 - prevalence)):
        if share:
            yield label, scores.risk(scores.sign * tally.scores), tally.counts * share / tally.total


def brier(scores: Scores, prevalence: float | None) -> float:
    return sum(float(w @ (risk - y) ** 2) for y, risk, w in _classes(scores, prevalence))


def log_loss(scores: Scores, prevalence: float | None) -> float:
    with np.errstate(divide="ignore"):
        return -sum(
            float(w @ np.log(risk if y else 1 - risk))
            for y, risk, w in _classes(scores, prevalence)
        )


def slope(scores: Scores, prevalence: float | None) -> float:
    return _fit(scores, prevalence, free=2)


def intercept(scores: Scores, prevalence: float | None) -> float:
    return _fit(scores, prevalence, free=1)


def _fit(scores: Scores, prevalence: float | None, free: int) -> float:
    """The last free coefficient of a logistic regression on the log-odds, by Newton's method."""
    classes = [(y, logit(risk), w) for y, risk, w in _classes(scores, prevalence)]
    if len(classes) < 2 or not all(np.isfinite(x).all() for _, x, _ in classes):
        return np.nan
    line = np.array([0.0, 1.0])
    for _ in range(50):
        gradient, hessian = np.zeros(free), np.zeros((free, free))
        for y, x, w in classes:
            design, fitted = np.stack([np.ones_like(x), x][:free]), expit(line[0] + line[1] * x)
            gradient += design @ (w * (y - fitted))
            hessian += (design * (w * fitted * (1 - fitted))) @ design.T
        if np.linalg.det(hessian) < 1e-20:
            break
        step = np.linalg.solve(hessian, gradient)
        line[:free] += step
        if np.abs(step).max() < 1e-10:
            return float(line[free - 1])
    return np.nan
