"""Logistic regression on one predictor, by Newton's method."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats, expit

_MAX_STEPS = 100


class Sample(NamedTuple):
    """The weight of each class at each log-odds. A line is (intercept, slope)."""

    log_odds: Floats
    positives: Floats
    negatives: Floats

    def loss(self, line: Floats) -> float:
        fitted = line[0] + line[1] * self.log_odds
        shared = np.log1p(np.exp(-np.abs(fitted)))
        return float(
            self.positives @ (shared + np.maximum(-fitted, 0))
            + self.negatives @ (shared + np.maximum(fitted, 0))
        )

    def step(self, line: Floats, free_slope: bool) -> Floats:
        """Newton's, from that line. Not finite where the likelihood is flat."""
        x = self.log_odds
        fitted = expit(line[0] + line[1] * x)
        expected = (self.positives + self.negatives) * fitted
        powers = np.stack([np.ones_like(x), x, x * x], axis=-1)
        g0, g1 = (self.positives - expected) @ powers[:, :2]
        h0, h1, h2 = (expected * (1 - fitted)) @ powers
        with np.errstate(all="ignore"):
            slope = (h0 * g1 - h1 * g0) / (h0 * h2 - h1 * h1) if free_slope else 0.0
            return np.array([(g0 - h1 * slope) / h0, slope])


def fit(sample: Sample, free_slope: bool) -> Floats:
    """The most likely line, or the most likely with a slope of 1. nan if there is none."""
    x, positives, negatives = sample
    no_fit = np.full(2, np.nan)
    own, other = x[positives > 0], x[negatives > 0]
    if not (len(own) and len(other)):
        return no_fit
    if free_slope and not (own.min() < other.max() and other.min() < own.max()):
        return no_fit  # a steeper line is always likelier
    # Centring keeps the digits of scores that crowd together.
    centre = (positives + negatives) @ x / (positives.sum() + negatives.sum())
    sample = sample._replace(log_odds=x - centre)
    line = np.array([np.log(positives.sum() / negatives.sum()), 0.0 if free_slope else 1.0])
    loss = sample.loss(line)
    for _ in range(_MAX_STEPS):
        step = sample.step(line, free_slope)
        if not np.isfinite(step).all():
            break
        if (np.abs(step) <= 1e-7 * np.maximum(np.abs(line), 1)).all():
            intercept, slope = line + step
            return np.array([intercept - slope * centre, slope])
        step *= min(1, 1e3 * max(1, np.abs(line).max()) / np.abs(step).max())
        while (reached := sample.loss(line + step)) > loss * (1 + 1e-12):
            step /= 2
        line, loss = line + step, reached
    return no_fit
