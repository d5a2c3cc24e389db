"""Resample real scores in a time and memory that do not grow with the data.

Neighbouring scores are pooled into a few hundred groups, and a resample is a multinomial draw of
each class over them. With few distinct scores each is its own group, and this is the plain
bootstrap. Otherwise the groups shrink to single cases at the ends of each class, where single
cases matter, and a draw gives the error of a metric, to be added to its exact value.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Floats, floats, logit
from metricsgui.model.base.proportions import TAIL, wilson
from metricsgui.model.evidence import calibration, logistic
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.tally import Tally
from metricsgui.model.studies.resampled import Band

_KEPT_WHOLE = 500  # distinct scores
_BATCH = 50  # draws at a time, which stay in the processor's cache
_BAND_DRAWS = 2000
_RECALLS = np.linspace(0.01, 1, 100)
# Denser at the start, where a ROC curve is steep.
_FALSE_POSITIVE_RATES = np.linspace(0, 1, 101) ** 2


class Draws(NamedTuple):
    errors: dict[str, Floats]  # by metric: each draw's value minus the sample's
    roc_band: Band | None = None
    pr_band: Band | None = None


def draw_scores(
    scores: Scores,
    prevalence: float | None,
    draws: int,
    seed: int,
    progress: Callable[[float], object] | None,
) -> Draws:
    """Kept, because none of it changes with the threshold."""
    kept = _kept(scores, prevalence, draws, seed)
    if not kept:
        kept.append(_Groups(scores, prevalence).draw(draws, seed, progress))
    return kept[0]


@per_scores
def _kept(scores: Scores, prevalence: float | None, draws: int, seed: int) -> list[Draws]:
    return []


def _landmarks(tally: Tally, cases: float) -> Floats:
    tail = np.geomspace(0.5 / cases, 0.12, 40)
    return tally.quantiles(np.concatenate([np.linspace(0, 1, 81), tail, 1 - tail]))


class _Groups:
    """From the most positive score to the least. Counts have a row for each draw."""

    def __init__(self, scores: Scores, prevalence: float | None) -> None:
        self.scores, self.prevalence = scores, prevalence
        self.up, self.down = calibration.case_weights(scores, prevalence)
        self.one_positive = self.up * scores.positives.total / scores.cases.sizes[0]
        tallies = scores.positives, scores.negatives
        self.whole = sum(len(tally.scores) for tally in tallies) <= _KEPT_WHOLE
        cuts = np.unique(
            np.concatenate(
                [
                    t.scores if self.whole else _landmarks(t, n)
                    for t, n in zip(tallies, scores.cases.sizes, strict=True)
                ]
            )
        )
        self.counts = [np.diff(tally.under(np.append(cuts, np.inf)))[::-1] for tally in tallies]
        ranks = [np.diff(tally.scores.searchsorted(np.append(cuts, np.inf))) for tally in tallies]
        # The average positive has half of its group ahead of it; in a tie, all of it.
        self.behind = np.where(np.maximum(*ranks) > 1, 0.5, 0.0)[::-1]
        self.risks = scores.risk(scores.sign * cuts[::-1])
        self.lines: dict[bool, Floats] = {}  # by whether the slope is free
        if scores.are_probabilities:
            sample = self._sample(self.up * self.counts[0], self.down * self.counts[1])
            self.lines = {free: logistic.fit(sample, free) for free in (True, False)}

    def draw(self, draws: int, seed: int, progress: Callable[[float], object] | None) -> Draws:
        random = np.random.default_rng([seed, 1])
        batches, curves = [], []
        for done in range(0, draws, _BATCH):
            if progress:
                progress(done / draws)
            size = min(_BATCH, draws - done)
            positives, negatives = (
                _multinomial(random, counts, cases, size)
                for counts, cases in zip(self.counts, self.scores.cases.sizes, strict=True)
            )
            batches.append(self._metrics(positives, negatives))
            if done < _BAND_DRAWS:
                curves += self._curves(positives, negatives)
        own = self._metrics(self.counts[0][None], self.counts[1][None])
        errors = {m: np.concatenate([batch[m] for batch in batches]) - own[m] for m in own}
        return Draws(errors, *self._bands(curves))

    def _sample(self, positives: Floats, negatives: Floats) -> logistic.Sample:
        inside = (self.risks > 0) & (self.risks < 1)
        log_odds = logit(self.risks[inside])
        return logistic.Sample(log_odds, positives[..., inside], negatives[..., inside])

    def _metrics(self, positives: Floats, negatives: Floats) -> dict[str, Floats]:
        gains = positives / self.scores.positives.total
        positives, negatives = self.up * positives, self.down * negatives
        found = positives.cumsum(axis=1) - self.behind * (positives - self.one_positive)
        called = np.maximum(found + negatives.cumsum(axis=1) - self.behind * negatives, 1e-300)
        values = {"pr_auc": (gains * found / called).sum(axis=1)}
        if self.lines:
            risks, sample = self.risks, self._sample(positives, negatives)
            values["brier"] = positives @ (1 - risks) ** 2 + negatives @ risks**2
            # A certain mistake makes the log loss infinite, and then it is not resampled.
            right = np.log(np.maximum([risks, 1 - risks], 5e-324))
            values["log_loss"] = -(positives @ right[0] + negatives @ right[1])
            values["calibration_slope"] = logistic.refit(sample, self.lines[True], True)[:, 1]
            values["calibration_intercept"] = logistic.refit(sample, self.lines[False], False)[:, 0]
        return values

    def _curves(self, positives: Floats, negatives: Floats) -> list[tuple[Floats, Floats]]:
        """Each draw's sensitivity by false positive rate, and false positive rate by recall."""
        tp, fp = (np.pad(c.cumsum(axis=1), ((0, 0), (1, 0))) for c in (positives, negatives))
        return [
            (
                np.interp(_FALSE_POSITIVE_RATES, fpr, se),
                fpr[se.searchsorted(_RECALLS - 1e-12)]
                if self.whole
                else np.interp(_RECALLS - 1e-12, se, fpr),
            )
            for se, fpr in zip(tp / tp[:, -1:], fp / fp[:, -1:], strict=True)
        ]

    def _bands(self, curves: list[tuple[Floats, Floats]]) -> tuple[Band, Band | None]:
        """Pointwise. Where no draw makes a mistake, Wilson's limit says how many there may be."""
        m, n = self.scores.cases.sizes
        se, fpr = (np.quantile(c, [TAIL, 1 - TAIL], axis=0) for c in zip(*curves, strict=True))
        low, high = np.minimum(se[0], wilson(m, m)[0]), np.maximum(se[1], wilson(0, m)[1])
        roc = _FALSE_POSITIVE_RATES, low, high
        if not (self.up and self.down):
            return roc, None
        found = self.up * self.scores.positives.total * _RECALLS
        negatives = self.down * self.scores.negatives.total
        most, fewest = np.maximum(fpr[1], wilson(0, n)[1]), np.minimum(fpr[0], wilson(n, n)[0])
        low, high = (found / (found + negatives * rate) for rate in (most, fewest))
        return roc, (_RECALLS, low, high)


def _multinomial(random: np.random.Generator, counts: Floats, cases: float, size: int) -> Floats:
    """Draws of that many cases, on the scale of `counts`, which may be weights."""
    total, occupied = counts.sum(), np.flatnonzero(counts)
    drawn = np.zeros((size, len(counts)))
    drawn[:, occupied] = random.multinomial(round(cases), counts[occupied] / total, size)
    return floats(drawn * (total / round(cases)))
