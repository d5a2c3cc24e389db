"""Real predictions: one score per case, with exact counts at every threshold."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.chunks import marked
from metricsgui.model.base.confusion import Cells, Floats, Matrix, floats
from metricsgui.model.base.messages import InputError
from metricsgui.model.base.threads import on_two_threads
from metricsgui.model.evidence.cases import Calls, Cases
from metricsgui.model.evidence.dataset import Mask
from metricsgui.model.evidence.precision_series import PrecisionSeries
from metricsgui.model.evidence.ranking import Sweep
from metricsgui.model.evidence.tally import Tally

MAX_SCORE = 1e150  # beyond it, a range or a square of scores overflows
_ENOUGH_ALARMS = 20  # the least negatives · p/(1 − p) at which a PR curve can be measured
_WHOLE_SINGLES = 2**23  # from here on, a float32 has no fraction
_BATCH = 1 << 15
_TWO_THREADS = 500_000  # rows


class Scores:
    """Positive means score ≥ threshold, or ≤ with `lower_is_positive`. Ties move together.

    The arrays are kept, not copied, and results are cached: do not change them afterwards.
    """

    modelled = False

    def __init__(
        self,
        truth: Cases | ArrayLike,
        values: ArrayLike,
        lower_is_positive: bool = False,
        is_marker: bool = False,
        grades: tuple[str, ...] = (),
    ) -> None:
        self.is_marker = is_marker or bool(grades)  # never probabilities, even inside 0..1
        self.grades = grades  # the words that the scores 0, 1… stand for
        self.cases = truth if isinstance(truth, Cases) else Cases(truth)
        self.values = floats(values)
        self.results: dict[object, dict[object, Any]] = {}  # of `per_scores` functions
        self.sign = -1 if lower_is_positive else 1
        if self.values.shape != self.cases.truth.shape:
            raise InputError("There must be one score for each case.")
        self.span = float(self.values.min()), float(self.values.max())
        if not (self.span[0] >= -MAX_SCORE and self.span[1] <= MAX_SCORE):
            raise InputError("Every score must be a number between −10¹⁵⁰ and 10¹⁵⁰.")

    @property
    def lower_is_positive(self) -> bool:
        return self.sign < 0

    @property
    def are_probabilities(self) -> bool:
        return not self.is_marker and self.span[0] >= 0 and self.span[1] <= 1

    def grade_at(self, threshold: float) -> str | None:
        """The last grade that the threshold calls positive. None for numbers, or past the ends."""
        place = np.floor(threshold) if self.lower_is_positive else np.ceil(threshold)
        return self.grades[int(place)] if 0 <= place < len(self.grades) else None

    def _alike(self, cases: Cases, values: Floats, lower_is_positive: bool) -> Scores:
        return Scores(cases, values, lower_is_positive, self.is_marker, self.grades)

    def risk(self, scores: ArrayLike) -> Floats:
        """The probability of the positive class that a score in 0..1 states."""
        return 1 - floats(scores) if self.lower_is_positive else floats(scores)

    @property
    def positives(self) -> Tally:
        """Of `sign · score`, so that higher always means more positive."""
        return self._tallies[0]

    @property
    def negatives(self) -> Tally:
        return self._tallies[1]

    @cached_property
    def _tallies(self) -> tuple[Tally, ...]:
        return self._tallied(self.cases.selection.masses)

    @cached_property
    def unweighted(self) -> tuple[Tally, ...]:
        return self._tallied(self.cases.counts) if self.cases.weighted else self._tallies

    def _tallied(self, masses: Floats | None) -> tuple[Tally, ...]:
        def tally(members: Mask) -> Tally:
            scores = marked(self.values, members)
            if self.lower_is_positive:
                np.negative(scores, out=scores)
            return Tally.of(scores, None if masses is None else marked(masses, members))

        classes = self.cases.truth, ~self.cases.truth
        if len(self.values) < _TWO_THREADS:
            return tuple(map(tally, classes))
        return tuple(on_two_threads(tally, classes))

    def where(self, wanted: Mask) -> Scores:
        if wanted.all():
            return self
        return self._alike(self.cases.where(wanted), self.values[wanted], self.lower_is_positive)

    @property
    def dealt(self) -> Scores:
        cases, places, _folds = self.cases.dealt
        return self._alike(cases, self.values[places], self.lower_is_positive)

    @cached_property
    def swapped(self) -> Scores:
        """The other class as positive, and so the other direction."""
        twin = self._alike(self.cases.swapped, self.values, not self.lower_is_positive)
        twin._tallies = self.negatives.mirrored, self.positives.mirrored
        twin.roc_auc = self.roc_auc
        twin.swapped = self
        return twin

    @cached_property
    def flipped(self) -> Scores:
        """The same positive class, with the other direction."""
        twin = self._alike(self.cases, self.values, not self.lower_is_positive)
        twin._tallies = self.positives.mirrored, self.negatives.mirrored
        twin.flipped = self
        return twin

    def cells_at(self, thresholds: ArrayLike) -> Cells:
        """Weighted, where the rows are."""
        return _cells(self._tallies, self.sign * floats(thresholds))

    def observed_at(self, threshold: float) -> Matrix:
        """The cases themselves."""
        return _cells(self.unweighted, floats(self.sign * threshold)).rounded()

    def calls_at(self, threshold: float) -> Calls:
        """It reads every row."""
        called = self.values <= threshold if self.lower_is_positive else self.values >= threshold
        return Calls(self.cases, called)

    def portable(self, threshold: float) -> float:
        """One with the same calls, which also keeps them when float32 scores are written out.

        A file holds the float32 0.749896228… as 0.7498962, which would fall short of itself.
        """
        if not abs(threshold) < _WHOLE_SINGLES:
            return threshold
        single = np.float32(threshold)
        written = float(str(single))
        # Undoing a recalibration leaves a threshold a few digits off the score that it was.
        is_single = math.isclose(single, threshold, rel_tol=1e-13)
        looser = self.sign * written < self.sign * threshold
        if is_single and looser and self.observed_at(written) == self.observed_at(threshold):
            return written
        return threshold

    def next_score(self, threshold: float, step: int) -> float:
        """The observed score one step stricter (1) or looser (−1); infinite past the last."""
        cut, found = self.sign * threshold, [step * np.inf]
        for tally in (self.positives, self.negatives):
            index = tally.scores.searchsorted(cut, "right" if step > 0 else "left") - (step < 0)
            if 0 <= index < len(tally.scores):
                found.append(float(tally.scores[index]))
        return self.sign * (min(found) if step > 0 else max(found))

    @cached_property
    def negatives_under_positives(self) -> NDArray[np.intp]:
        return self.negatives.places_of(self.positives.scores)

    @cached_property
    def roc_auc(self) -> float:
        pairs = self.positives.total * self.negatives.total
        if not pairs:
            return np.nan
        if self.negatives.scores[-1] < self.positives.scores[0]:
            return 1.0  # which weights would add up to only roughly
        index, rivals = self.negatives_under_positives, self.negatives
        counts = self.positives.counts
        tied = np.flatnonzero(rivals.scores.take(index, mode="clip") == self.positives.scores)
        ties = counts[tied] * (rivals.below[index[tied] + 1] - rivals.below[index[tied]])
        counts *= rivals.below.take(index)
        return float((counts.sum() + ties.sum() / 2) / pairs)

    def pr_auc(self, prevalence: ArrayLike | None = None) -> Floats:
        """Average precision: a sum of steps, never of trapezoids."""
        if prevalence is None:
            return self._average_precision
        if not (self.positives.total and self.negatives.total):
            return floats(prevalence) * np.nan
        return self._precision_series.at(floats(prevalence))

    @property
    def least_measurable_prevalence(self) -> float:
        """Under it, precision is decided by false alarms too rare for these negatives to show."""
        return _ENOUGH_ALARMS / (_ENOUGH_ALARMS + self.cases.sizes[1])

    def _steps(self) -> Iterator[tuple[Floats, Floats, Floats]]:
        """TP, FP and the positives gained at each score that a positive has.

        In batches that stay in the cache: at millions of rows, fresh memory is the main cost.
        """
        positives, negatives = self.positives, self.negatives
        for start in range(0, len(positives.scores), _BATCH):
            below = positives.below[start : start + _BATCH + 1]
            tn = negatives.below.take(self.negatives_under_positives[start : start + _BATCH])
            yield positives.total - below[:-1], negatives.total - tn, np.diff(below)

    @cached_property
    def _average_precision(self) -> Floats:
        area = sum(float((gain * tp / (tp + fp)).sum()) for tp, fp, gain in self._steps())
        return floats(min(area / self.positives.total, 1) if self.positives.total else np.nan)

    @cached_property
    def _precision_series(self) -> PrecisionSeries:
        total, odds = self.positives.total, self.positives.total / self.negatives.total
        return PrecisionSeries.of((fp / tp * odds, gain / total) for tp, fp, gain in self._steps())

    def _thinned(self, steps: int) -> Floats:
        """Observed scores spread evenly over each class, then "nobody"."""
        kept = [self.positives.scores, self.negatives.scores]
        if len(kept[0]) + len(kept[1]) > 2 * steps:
            even = np.linspace(0, 1, steps)
            # At a low prevalence, precision is decided among the few highest negatives.
            top = 1 - np.geomspace(1 / (self.cases.sizes[1] + 1), 0.05, steps // 3)
            kept = [self.positives.quantiles(even), self.negatives.quantiles(np.append(even, top))]
        return self.sign * floats(np.unique(np.concatenate([*kept, [np.inf]])))

    @cached_property
    def outline(self) -> Sweep:
        thresholds = self._thinned(72)
        return Sweep(thresholds, self.cells_at(thresholds))

    @cached_property
    def stops(self) -> Floats:
        return self._thinned(500)

    def prepare(self) -> None:
        """Do now, perhaps on a worker thread, all the work that grows with the data."""
        for scores in (self, self.swapped):
            _ = scores.roc_auc, scores.pr_auc(), scores.pr_auc(0.5), scores.outline
            _ = scores.observed_at(0), scores.cases.sizes


def _cells(tallies: tuple[Tally, ...], cuts: Floats) -> Cells:
    positives, negatives = tallies
    fn, tn = positives.under(cuts), negatives.under(cuts)
    return Cells(positives.total - fn, fn, negatives.total - tn, tn)
