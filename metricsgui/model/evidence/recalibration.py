"""Maps from stated probabilities to corrected ones, and the scores that they give."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Floats, expit, floats, logit
from metricsgui.model.evidence import calibration
from metricsgui.model.evidence.cases import Cases
from metricsgui.model.evidence.dataset import Codes
from metricsgui.model.evidence.hull import hull
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.evidence.subset import Derived

RECALIBRATIONS = LOGISTIC, ISOTONIC, PRIOR = "logistic", "isotonic", "prior"
# A map is fitted again when a document opens, perhaps from the other class's side. Rounded, it
# comes out the same, so the cases that lie on a threshold keep their call.
_LINE_DECIMALS, _STEP_DECIMALS = 9, 13


class Line(NamedTuple):
    """On the log-odds of a score. A probability of exactly 0 or 1 stays as it is."""

    intercept: float
    slope: float = 1.0

    def __call__(self, values: ArrayLike) -> Floats:
        if self == (0, 1):
            return floats(values)
        return floats(expit(self.intercept + self.slope * logit(floats(values))))


class Steps(NamedTuple):
    """Level over each pooled run of scores, straight between runs, and level past the ends."""

    stated: Floats
    corrected: Floats

    def __call__(self, values: ArrayLike) -> Floats:
        return floats(np.interp(floats(values), self.stated, self.corrected))


def stated_cut(fitted: Line | Steps, cut: float, sign: int) -> float:
    """The loosest probability that the map takes to that cut or past it. Infinite if none.

    It is sought among the floats themselves: an inverse formula would round a case that lies on
    the cut to either side of it.
    """
    in_order = range(int(np.float64(1).view(np.int64)) + 1)[::sign]  # as bits, from 0 to 1

    def probability(bits: int) -> float:
        return float(np.int64(bits).view(np.float64))

    place = bisect_left(in_order, sign * cut, key=lambda b: sign * float(fitted(probability(b))))
    return probability(in_order[place]) if place < len(in_order) else sign * np.inf


@per_scores
def _fitted(scores: Scores, method: str) -> Line | Steps | None:
    """None where no rising map fits: a falling one would turn the test round unasked."""
    if not (scores.positives.total and scores.negatives.total):
        return None
    if method == ISOTONIC:
        return _isotonic(scores)
    intercept, slope = calibration.line(scores, None, True).round(_LINE_DECIMALS).tolist()
    return Line(scores.sign * intercept, slope) if slope > 0 else None


def _isotonic(scores: Scores) -> Steps | None:
    """The runs that pool adjacent violators are the sides of the ROC curve's convex hull."""
    lowest = scores.next_score(-scores.sign * np.inf, 1)
    cuts = scores.sign * np.unique(scores.sign * np.append(hull(scores).thresholds, lowest))
    if len(cuts) < 3:
        return None
    cells = scores.cells_at(cuts)
    positives, negatives = np.diff(cells.fn), np.diff(cells.tn)
    ends = np.transpose([cuts[:-1], [scores.next_score(cut, -1) for cut in cuts[1:]]])
    shares = scores.risk(positives / (positives + negatives)).round(_STEP_DECIMALS)
    return Steps(ends.ravel()[:: scores.sign], shares.repeat(2)[:: scores.sign])


@dataclass(frozen=True)
class Correction:
    """Keep the object: it remembers the scores that it has corrected."""

    method: str
    shift: float = 0.0  # of a score's log-odds, for the prior shift
    teaching: bool = False  # these cases only fit it, and others judge it

    @cached_property
    def for_teaching(self) -> Correction:
        return replace(self, teaching=True)

    @cached_property
    def _derived(self) -> tuple[Derived, Derived]:
        return Derived(), Derived()

    def map_from(self, stated: Scores) -> Line | Steps | None:
        if self.method == PRIOR:
            return Line(round(self.shift, _LINE_DECIMALS))
        return _fitted(stated, self.method)

    def applied(self, stated: Scores, teacher: Scores) -> Scores:
        """By the map that `teacher` fits. As stated, if it fits none."""

        def corrected() -> Scores:
            values = (self.map_from(teacher) or Line(0))(stated.values)
            return Scores(stated.cases, values, stated.lower_is_positive)

        return self._derived[0].get(stated, corrected)

    def opened_in(self, table: Multiclass, corrected: Scores) -> Multiclass:
        """Only the open class is corrected, against the rest."""
        return self._derived[0].get(table, lambda: replace(table, opened=corrected))

    def cross_validated(self, stated: Scores) -> Scores:
        """Each case by the map that was fitted without its fold."""
        return self._derived[1].get(stated, lambda: self._out_of_fold(*_in_folds(stated)))

    def _out_of_fold(self, stated: Scores, fold: Codes) -> Scores:
        values = stated.values.copy()
        for left_out in (fold == each for each in range(stated.cases.folds)):
            if left_out.any() and not left_out.all():
                found = self.map_from(stated.where(~left_out)) or Line(0)
                values[left_out] = found(values[left_out])
        return Scores(stated.cases, values, stated.lower_is_positive)


def _in_folds(scores: Scores) -> tuple[Scores, Codes]:
    """With each row's fold. The cases that one row counts fall in several."""
    cases = scores.cases
    if cases.counts is not None:
        return scores.dealt, cases.dealt.folds
    fold, random = np.empty(len(cases.truth), np.int8), np.random.default_rng(0)
    first = cases.truth == cases.truth[:1]  # the same folds, whichever class is positive
    for members in (first, ~first):
        fold[members] = random.permutation(np.arange(np.count_nonzero(members)) % cases.folds)
    return scores, fold


def shifted_stand_in(scores: Scores, shift: float) -> Scores:
    """A few thousand rows that have the shifted scores' losses and calibration, for a drag."""
    cases, risks = _stand_in(scores)
    return Scores(cases, Line(shift)(scores.risk(risks)), scores.lower_is_positive)


@per_scores
def _stand_in(scores: Scores) -> tuple[Cases, Floats]:
    points, positives, _negatives = calibration.pooled(scores)
    truth, masses = positives[points.counts > 0] > 0, points.counts[points.counts > 0]
    counts = np.maximum(np.round(masses * np.where(truth, *calibration.to_cases(scores))), 1)
    return Cases(truth, counts, masses / counts), points.risks[points.counts > 0].clip(0, 1)
