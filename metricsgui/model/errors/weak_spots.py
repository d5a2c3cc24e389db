"""The search of other columns, and pairs of them, for slices where a test is really worse.

Slices are compared class by class, so a different prevalence alone shows nothing. Bonferroni's
5 % is shared out: half to single columns and half to pairs, equally among them, and then equally
among the slices of each that are large enough to test.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, zip_longest
from typing import NamedTuple

import numpy as np

from metricsgui.model.base import proportions
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.normal import LEAST_P, quantile, upper_tail
from metricsgui.model.classifier import Classifier
from metricsgui.model.errors import columns
from metricsgui.model.errors.columns import Groupings, Skip
from metricsgui.model.errors.contrast import contrast
from metricsgui.model.errors.outcomes import Outcomes, tallies
from metricsgui.model.evidence.dataset import Mask, Progress, Selection, part_of, unwatched
from metricsgui.model.studies.groups.binning import Grouping

MOST_LISTED = 10
_LEVEL = 0.05
_STEPS = 12  # a run of ranges or months starts and ends at one of so many places
_MOST_WEIGHED = 100  # of the slices that pass, against those already listed
_STILL_WORSE = 2.0  # z
_MOST_CELLS = 4_000_000  # slices times classes, for a pair of columns


class Part(NamedTuple):
    """Neighbouring groups of one column."""

    column: str
    first: int
    last: int

    def holds(self, other: Part) -> bool:
        return self.column == other.column and self.first <= other.first <= other.last <= self.last


class ShareRight(NamedTuple):
    value: float
    interval: tuple[float, float]  # it holds together with those of every other slice tried


class Spot(NamedTuple):
    parts: tuple[Part, ...]
    metric: str  # sensitivity or specificity, or accuracy among many classes
    cases: int  # that the metric counts, in the slice
    wrong: int
    here: ShareRight
    elsewhere: ShareRight
    p_adjusted: float  # for a pair, the largest of those against the rest and against each parent


@dataclass(frozen=True, eq=False)
class Search:
    rows: Selection
    searched: dict[str, Grouping]
    skipped: dict[str, Skip]
    tried: int  # comparisons
    pairs_left_out: int  # with too many slices
    spots: list[Spot]
    more: bool  # than are listed

    def members(self, parts: Sequence[Part]) -> Mask:
        return _members(parts, self.searched)


def _members(parts: Sequence[Part], searched: dict[str, Grouping]) -> Mask:
    each = ((searched[name].codes, first, last) for name, first, last in parts)
    found: Mask = reduce(np.logical_and, ((x >= first) & (x <= last) for x, first, last in each))
    return found


class _Candidate(NamedTuple):
    z: float  # against all the other rows
    parts: tuple[Part, ...]
    side: int  # which of the metrics
    tests: float  # what Bonferroni multiplies its p by
    p: float


def search(test: Classifier, named: Sequence[str] = (), progress: Progress = unwatched) -> Search:
    """On all its rows, whichever are in view, at the threshold in force."""
    test = test.within(None)
    assert test.rows
    found = columns.groupings(test.rows.dataset, named, part_of(progress, 0, 3, span=2))
    if len(named) == 1:  # asked for alone, it is a feature, whatever it looks like
        found = {name: each and each._replace(predicts=False) for name, each in found.items()}
    return search_among(test, found, part_of(progress, 2, 3))


def search_among(test: Classifier, found: Groupings, progress: Progress = unwatched) -> Search:
    outcomes = Outcomes(test)
    searched, skipped = {}, {}
    for name, whole in found.items():
        grouping = whole and whole._replace(codes=outcomes.rows.take(whole.codes))
        if grouping is None:
            skipped[name] = Skip.IDENTIFIER
        elif reason := outcomes.reason_to_skip(grouping):
            skipped[name] = reason
        else:
            searched[name] = grouping
    slices = {name: _Slices(name, grouping) for name, grouping in searched.items()}
    pairs = {
        frozenset(pair)
        for pair in combinations(slices, 2)
        if math.prod(len(slices[name].parts) for name in pair) * outcomes.size <= _MOST_CELLS
    }
    shares = {1: len(slices) * (2 if pairs else 1), 2: len(pairs) * 2}
    passed: list[_Candidate] = []
    tried = 0
    for names, tally in tallies(outcomes, searched, pairs, progress):
        best, tests = _best([slices[name] for name in names], tally, shares[len(names)])
        passed, tried = passed + best, tried + tests
    distinct = _distinct(_in_turns(passed)[:_MOST_WEIGHED], outcomes, searched, progress)
    listed = sorted(distinct[:MOST_LISTED], key=lambda each: _clearest_first(each[0]))
    spots = [_spot(each, members, outcomes) for each, members in listed]
    left_out = math.comb(len(slices), 2) - len(pairs)
    return Search(
        outcomes.rows, searched, skipped, tried, left_out, spots, len(distinct) > MOST_LISTED
    )


def _clearest_first(found: _Candidate) -> tuple[float, int]:
    return -found.z, len(found.parts)


def _in_turns(passed: list[_Candidate]) -> list[_Candidate]:
    """The clearest of each metric by turns, or the common class's would fill the whole list."""
    ranked = sorted(passed, key=_clearest_first)
    sides = dict.fromkeys(each.side for each in ranked)
    queues = ([each for each in ranked if each.side == side] for side in sides)
    return [each for turn in zip_longest(*queues) for each in turn if each]


class _Slices:
    """Each group of a column, and runs of neighbouring ones if they have an order."""

    def __init__(self, name: str, grouping: Grouping) -> None:
        groups, ordered = np.arange(len(grouping.names)), grouping.ordered
        cuts = [*range(0, ordered, ordered // (_STEPS + 1) + 1), ordered]
        runs = [
            (start, stop - 1) for start, stop in combinations(cuts, 2) if stop - start < ordered
        ]
        spans = dict.fromkeys([*((each, each) for each in groups.tolist()), *runs])
        self.parts = [Part(name, *span) for span in spans]
        self.members = np.array([(groups >= a) & (groups <= b) for a, b in spans], np.float64)

    def summed(self, tally: Floats, axis: int) -> Floats:
        """From groups to slices, along that axis."""
        return np.moveaxis(np.tensordot(self.members, tally, (1, axis)), 0, axis)


def _best(slices: list[_Slices], tally: Floats, share: int) -> tuple[list[_Candidate], int]:
    """Of one column or pair, the worst slices that pass, and how many comparisons were made."""
    axes = range(len(slices))
    inside = reduce(lambda summed, axis: slices[axis].summed(summed, axis), axes, tally)
    against_all = contrast(inside, tally.sum(axis=tuple(axes)))
    tests = int(against_all.testable.sum())
    needed, z = -quantile(_LEVEL / (share * max(tests, 1))), against_all.z
    places = np.nonzero(z > needed)
    weakest = z[places]
    if len(slices) == 2 and len(weakest):  # a pair must be worse than the rest of each parent
        for axis in axes:
            parents = slices[axis].summed(tally.sum(axis=1 - axis), 0)[places[axis], places[-1]]
            weakest = np.minimum(weakest, contrast(inside[places], parents).z)
    passing = np.flatnonzero(weakest > needed)
    best: list[_Candidate] = []
    ranked = passing[np.argsort(-z[places][passing], kind="stable")]
    for side in range(z.shape[-1]):
        own: list[_Candidate] = []
        for found in ranked[places[-1][ranked] == side]:
            place = tuple(int(each[found]) for each in places)
            parts = tuple(slices[axis].parts[place[axis]] for axis in axes)
            if not any(_overlap(parts, each.parts) for each in own):
                p = max(float(upper_tail(weakest[found])), LEAST_P)
                own.append(_Candidate(float(z[place]), parts, side, share * tests, p))
            if len(own) > MOST_LISTED:
                break
        best += own
    return best, tests


def _overlap(a: Sequence[Part], b: Sequence[Part]) -> bool:
    """Of slices of the same columns."""
    return all(x.first <= y.last and y.first <= x.last for x, y in zip(a, b, strict=True))


def _distinct(
    passed: list[_Candidate], outcomes: Outcomes, searched: dict[str, Grouping], progress: Progress
) -> list[tuple[_Candidate, Mask]]:
    """Less those that are worse only through the rows that they share with a clearer one."""
    kept: list[tuple[_Candidate, Mask]] = []
    for each in passed:
        progress(1.0)
        members = _members(each.parts, searched)
        taken = [rows for it, rows in kept if it.side == each.side and not _is_parent(it, each)]
        if taken:
            covered = reduce(np.logical_or, taken)
            rest = np.maximum(outcomes.whole - outcomes.among(covered), 0)
            if contrast(outcomes.among(members & ~covered), rest).z[each.side] < _STILL_WORSE:
                continue
        kept.append((each, members))
        if len(kept) > MOST_LISTED:
            break
    return kept


def _is_parent(single: _Candidate, pair: _Candidate) -> bool:
    return len(single.parts) < len(pair.parts) and any(map(single.parts[0].holds, pair.parts))


def _spot(found: _Candidate, members: Mask, outcomes: Outcomes) -> Spot:
    def estimate(wrong: Floats, size: Floats) -> ShareRight:
        right, cases = 1 - float(wrong[found.side]), float(size[found.side])
        tail = proportions.TAIL / found.tests
        return ShareRight(right, proportions.exact(right * cases, cases, tail))

    gap, counts = contrast(outcomes.among(members), outcomes.whole), outcomes.rows.counts
    seen = np.bincount(
        outcomes.codes[members], None if counts is None else counts[members], outcomes.size
    ).reshape(outcomes.shape)[found.side]
    return Spot(
        found.parts,
        outcomes.metrics[found.side],
        int(seen.sum()),
        int(seen[:, 1].sum()),
        estimate(gap.wrong, gap.size),
        estimate(gap.wrong_elsewhere, gap.size_elsewhere),
        found.p * found.tests,
    )
