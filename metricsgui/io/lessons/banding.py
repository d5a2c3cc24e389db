"""Any number of scores as a short list, which names each score once and no row."""

from itertools import pairwise

import numpy as np

from metricsgui.model import Cases, Scores
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.bins import bins


def listed(scores: Scores) -> Scores:
    """Every different score, with its number of cases."""
    edges = np.union1d(scores.positives.scores, scores.negatives.scores)
    return _counted(scores, edges, edges)


def banded(scores: Scores, threshold: float) -> Scores:
    """Some 200 bands, each under one short score.

    None straddles the threshold or a bar of the histogram, so those counts stay as they are.
    """
    low, high = sorted(scores.sign * end for end in scores.span)
    cuts = scores.sign * np.concatenate(
        [scores.outline.thresholds, bins(scores).edges, [threshold]]
    )
    # The two ends keep bands of their own, since they set the axis.
    edges = np.unique([low, np.nextafter(low, high), high, *cuts[(low < cuts) & (cuts < high)]])
    return _counted(scores, edges, np.array([*map(_shortest, pairwise(edges)), high]))


def _shortest(band: tuple[float, float]) -> float:
    low, high = band
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 17))
    return next((each for each in rounded if low < each < high), low)


def _counted(scores: Scores, edges: Floats, names: Floats) -> Scores:
    """From each edge up to the next. Both arrays are of `sign · score`, like the tallies."""
    tallies = scores.positives, scores.negatives
    counts = np.concatenate([np.diff(t.under([*edges, np.inf]))[::-1] for t in tallies])
    truth, values = np.arange(len(counts)) < len(edges), scores.sign * np.tile(names[::-1], 2)
    used = counts > 0
    return Scores(Cases(truth[used], counts[used]), values[used], scores.lower_is_positive)
