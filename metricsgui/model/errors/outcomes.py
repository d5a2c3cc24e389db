"""Right and wrong calls, counted by the groups of other columns and of pairs of them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, product

import numpy as np

from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import Floats
from metricsgui.model.classifier import Classifier
from metricsgui.model.errors import columns
from metricsgui.model.errors.columns import Skip
from metricsgui.model.evidence.dataset import Codes, Mask, Progress
from metricsgui.model.studies.groups.binning import Grouping

_SAMPLE = 20_000  # rows, to tell a copy


class Outcomes:
    """Each row's true class, and whether its call is wrong."""

    def __init__(self, test: Classifier) -> None:
        table = test.table
        self.metrics: tuple[str, ...] = ("accuracy",)
        self.truth: Codes
        self.called: Codes
        if table and table.rows and table.predicted is not None:
            self.rows, self.truth, self.called = table.rows, table.rows.truth, table.predicted
            self.shape, self._scores = (1, len(table.classes), 2), list(table.scores.values())
        else:
            calls = test.calls
            assert calls
            self.rows, self.metrics = calls.cases.selection, ("specificity", "sensitivity")
            self.truth, self.called = calls.cases.truth.view(np.int8), calls.called.view(np.int8)
            self.shape, self._scores = (2, 1, 2), [test.scores.values] if test.scores else []
        self.size = math.prod(self.shape)
        self.codes = self.truth.astype(np.int16) * 2 + (self.truth != self.called)
        weights, counts = self.rows.weights, self.rows.counts
        self._amounts = [counts]
        if weights is not None:
            weights = weights / weights.mean()
            masses = weights if counts is None else weights * counts
            self._amounts = [masses, masses * weights, counts]
        self.whole = self.tally(self.codes, 1)[0]

    def tally(self, codes: Codes, groups: int, among: Mask | None = None) -> Floats:
        """`codes` count outcomes within groups. The axes are group, metric, and a tally's."""
        rows = slice(None) if among is None else np.flatnonzero(among)
        sums = [
            np.bincount(codes[rows], None if each is None else each[rows], groups * self.size)
            for each in self._amounts
        ]
        sums = sums if len(sums) > 1 else sums * 2  # a weight of 1 is its own square
        return np.stack(sums, -1, dtype=np.float64).reshape(groups, *self.shape, -1)

    def among(self, rows: Mask) -> Floats:
        found: Floats = self.tally(self.codes, 1, rows)[0]
        return found

    @cached_property
    def _sample(self) -> tuple[slice, Floats | None, Floats]:
        """Evenly spread rows, the ranks of their (highest) scores, and their counts."""
        some = slice(None, None, len(self.rows) // _SAMPLE | 1)
        ranks = None
        if self._scores:
            highest = np.max([each[some] for each in self._scores], axis=0)
            ranks = np.sort(highest).searchsorted(highest).astype(np.float64)
        counts = self.rows.counts
        masses = np.ones(len(self.codes[some])) if counts is None else counts[some] + 1e-9
        return some, ranks, masses

    def reason_to_skip(self, grouping: Grouping) -> Skip | None:
        if grouping.codes.min() == grouping.codes.max():
            return Skip.CONSTANT
        some, ranks, counts = self._sample
        copy = columns.reason_to_skip(
            grouping.codes[some], self.truth[some], self.called[some], ranks, counts
        )
        # Models fail on the same hard cases, so another's scores would always show a weak spot.
        return copy or (Skip.PREDICTION if grouping.predicts else None)


def tallies(
    outcomes: Outcomes,
    searched: dict[str, Grouping],
    pairs: set[frozenset[str]],
    progress: Progress,
) -> Iterator[tuple[tuple[str, ...], Floats]]:
    """By the groups of each column and pair.

    Many rows are counted by several columns at once, so that one pass serves several pairs.
    """
    levels = {name: len(grouping.names) for name, grouping in searched.items()}
    room = min(256, math.sqrt(len(outcomes.rows) / outcomes.size) / 4)
    blocks: list[list[str]] = []
    for name in searched:
        if not blocks or math.prod(levels[each] for each in (*blocks[-1], name)) > room:
            blocks.append([])
        blocks[-1].append(name)
    packed = [
        reduce(
            lambda codes, n: codes * levels[n] + searched[n].codes,
            block[1:],
            searched[block[0]].codes,
        )
        for block in blocks
    ]

    def margins(
        codes: Codes, names: list[str], wanted: Sequence[tuple[str, ...]]
    ) -> Iterator[tuple[tuple[str, ...], Floats]]:
        shape = [levels[name] for name in names]
        tally = outcomes.tally(codes, math.prod(shape)).reshape(*shape, *outcomes.whole.shape)
        for kept in wanted:
            others = tuple(axis for axis, name in enumerate(names) if name not in kept)
            yield kept, tally.sum(axis=others)

    codes, done = np.empty(len(outcomes.rows), np.intp), 0
    for place, block in enumerate(blocks):
        own = packed[place].astype(np.intp) * outcomes.size + outcomes.codes
        inner = [pair for pair in combinations(block, 2) if frozenset(pair) in pairs]
        yield from margins(own, block, [*((name,) for name in block), *inner])
        step = np.intp(math.prod(levels[name] for name in block) * outcomes.size)
        for earlier, before in zip(packed, blocks[:place], strict=False):
            progress(done / math.comb(len(blocks), 2))
            done += 1
            if across := [pair for pair in product(before, block) if frozenset(pair) in pairs]:
                np.add(np.multiply(earlier, step, out=codes), own, out=codes)
                yield from margins(codes, before + block, across)
