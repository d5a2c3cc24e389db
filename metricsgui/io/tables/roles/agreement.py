"""What the values of two columns say about each other."""

import math
from collections import Counter

import numpy as np

from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.model.base.confusion import Floats

_CLEAR = 3  # standard deviations of a chi-squared statistic: about p = 0.02
LUCK = 2e-3
_LEANING = 0.3  # of an area under the ROC curve, away from a half
_ROLE_WORDS = vocabulary.TRUTH | vocabulary.ANSWER | vocabulary.FILLER


def subject(column: Facts) -> frozenset[str]:
    """What `spam`, `actual_spam` and `Prediction (spam)` have in common."""
    return column.words - _ROLE_WORDS


def are_alike(first: Facts, second: Facts) -> bool:
    """They have the same labels, or each has a usual pair."""
    return first.labels == second.labels or (first.is_usual_pair and second.is_usual_pair)


def is_recoding(first: Facts, second: Facts) -> bool:
    """The same classes under other labels, as `label` and `label_id` are."""
    if first.labels & second.labels or (first.is_usual_pair and second.is_usual_pair):
        return False
    pairs = set(zip(first.keys, second.keys, strict=True))
    enough = first.filled >= 10 and len(first.labels) > 1
    return enough and len(pairs) == len(set(first.keys)) == len(set(second.keys))


def could_call(calls: Facts, truth: Facts) -> bool:
    """Its values could be predictions of that truth."""
    if calls.has_fractions or not calls.labels:
        return False
    if calls.is_usual_pair and (len(truth.labels) <= 2 or truth.is_usual_pair):
        return True
    keys = [key for key in calls.keys if key] or list(calls.labels)
    shared = sum(key in truth.labels for key in keys)
    if calls.is_numeric and len(calls.labels) > len(truth.labels) == 2:
        extra = len(calls.labels - truth.labels)  # one more may be a code for "invalid"
        if extra > 1 and not calls.says(vocabulary.PREDICTED):
            return False
    if calls.is_numeric and len(calls.labels) > 2 * len(truth.labels) + 1:
        return calls.says(vocabulary.PREDICTED) and len(truth.labels) != 2 and shared > 0
    return 2 * shared > len(keys) or (shared > 0 and not calls.is_numeric)


def goes_with(answer: Facts, classes: Facts) -> bool:
    """Scores or calls differ between the classes by more than chance."""
    as_score = answer.ranks or (answer.is_numeric and not could_call(answer, classes))
    statistic, freedom = (_by_ranks if as_score else _by_cells)(answer, classes)
    return freedom > 0 and statistic - freedom > _CLEAR * math.sqrt(2 * freedom)


def _by_ranks(scores: Facts, classes: Facts) -> tuple[float, int]:
    """Kruskal and Wallis's statistic, and its degrees of freedom."""
    keys = np.array(classes.keys)
    both = ~np.isnan(scores.numbers) & (keys != "")
    _, places, ties = np.unique(scores.numbers[both], return_inverse=True, return_counts=True)
    if len(ties) < 2:
        return 0, 0
    ranks = (ties.cumsum() - ties / 2)[places]
    ranks -= ranks.mean()
    _, groups, sizes = np.unique(keys[both], return_inverse=True, return_counts=True)
    between = (np.bincount(groups, ranks) ** 2 / sizes).sum()
    return float((len(ranks) - 1) * between / (ranks**2).sum()), len(sizes) - 1


def _by_cells(calls: Facts, classes: Facts) -> tuple[float, int]:
    """Pearson's."""
    pairs = [pair for pair in zip(calls.keys, classes.keys, strict=True) if all(pair)]
    across, down = Counter(call for call, _ in pairs), Counter(key for _, key in pairs)
    ratio = sum(n * n / (across[call] * down[key]) for (call, key), n in Counter(pairs).items())
    return len(pairs) * (ratio - 1), (len(across) - 1) * (len(down) - 1)


def gives(scores: Facts, calls: Facts, luck: float = LUCK) -> bool:
    """A threshold on the scores gives those calls, as it would by chance at most that often."""
    if len(calls.labels) != 2:
        return False
    one, other = _by_class(scores, calls)
    if math.comb(len(one) + len(other), len(one)) < 2 / luck:
        return False
    return bool(one.max() < other.min() or other.max() < one.min())


def _by_class(scores: Facts, classes: Facts) -> list[Floats]:
    keys, known = np.array(classes.keys), ~np.isnan(scores.numbers)
    return [scores.numbers[known & (keys == label)] for label in sorted(classes.labels)]


def area(scores: Facts, classes: Facts, label: str) -> float:
    """How often a row of that class outscores one of another. A half if nothing shows it."""
    keys, known = np.array(classes.keys), ~np.isnan(scores.numbers)
    own = scores.numbers[known & (keys == label)]
    rest = np.sort(scores.numbers[known & (keys != label) & (keys != "")])
    if not (len(own) and len(rest)):
        return 0.5
    places = rest.searchsorted(own, "left") + rest.searchsorted(own, "right")
    return float(places.mean() / 2 / len(rest))


def leans_to(scores: Facts, classes: Facts) -> bool:
    """They go together, or would if a table too small to show it went on as it starts."""
    if goes_with(scores, classes):
        return True
    first = sorted(classes.labels)[:2]
    return any(area(scores, classes, label) >= 0.5 + _LEANING for label in first)


def marks_mistakes(scores: Facts, calls: Facts, truth: Facts) -> bool:
    """It is over a half just where the call is right: the probability of the true class."""
    rows = zip(scores.numbers, calls.keys, truth.keys, strict=True)
    marks = {(call, call == true, score > 0.5) for score, call, true in rows if call and true}
    return len(marks) == 4 and all(right == high for _, right, high in marks)


def marks_outliers(calls: Facts, truth: Facts) -> bool:
    """Outlier detectors write −1 for what they find, where the truth has 1."""
    if calls.labels != {"1", "-1"} or truth.labels != {"0", "1"} or not goes_with(calls, truth):
        return False
    rows = Counter(zip(calls.keys, truth.keys, strict=True))
    return rows["-1", "1"] * rows["1", "0"] > rows["1", "1"] * rows["-1", "0"]


def may_be_confidence(scores: Facts) -> bool:
    """Never under a half, as the probability of the answer given is."""
    low, high = scores.span
    in_percent = scores.says(vocabulary.CONFIDENCE) and low >= 50 and high <= 100
    return in_percent or (scores.is_share and low >= 0.5)


def ranks_alike(first: Facts, second: Facts) -> bool:
    """One is the other on another scale, in either direction, up to rounding."""
    both = ~np.isnan(first.numbers + second.numbers)
    one, other = first.numbers[both], second.numbers[both]
    ways = (np.diff(each[np.lexsort((each, one))]) for each in (other, -other))
    return len(one) >= 8 and any((steps >= 0).all() for steps in ways)


def add_up(columns: list[Facts]) -> bool:
    """To 1, as the probabilities of one model's classes do."""
    sums = np.sum([column.numbers for column in columns], axis=0)
    sums = sums[~np.isnan(sums)]
    return len(columns) > 1 and len(sums) > 0 and bool(np.allclose(sums, 1, atol=0.021))
