"""A strip of the winner map in which a lead that could be chance is a zone of its own."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from metricsgui.model.base.confusion import Floats, expit
from metricsgui.model.comparing import winners
from metricsgui.model.comparing.duels import Footing
from metricsgui.model.comparing.leads import Leads
from metricsgui.model.comparing.winners import Criterion, Doubt, Stretch, Strip
from metricsgui.model.metrics import METRICS

_LOG_ODDS = np.linspace(-14, 14, 57)  # a prevalence of under one in a million at each end
_FINER = np.linspace(0, 1, 65)[1:-1]
_ZOOMS = 3
_CLOSE, _BOUND = -1, -2  # states besides the winners' bits


def strip(leads: Leads, criterion: Criterion) -> Strip:
    metric, evaluate = METRICS[criterion.metric], winners.merits_of(leads.analyses, criterion)
    x = _LOG_ODDS if metric.follows_prevalence else np.zeros(1)
    merits = evaluate(x)
    undefined = np.flatnonzero(np.isnan(merits).any(axis=1)).tolist()
    ranked = [i for i in range(len(merits)) if i not in undefined and i not in leads.backwards]
    least = leads.least_measurable(criterion, ranked)
    tested = any(duel.footing(metric) is Footing.TESTED for duel in leads.among(ranked))
    if len(ranked) < 2 or not (tested or least):
        return winners.strip(leads.analyses, criterion, leads.backwards)

    def judged(log_odds: Floats, merits: Floats) -> NDArray[np.int64]:
        """Two rows: the state, and the contenders' bits."""
        bits, close = leads.contenders(criterion, ranked, merits, expit(log_odds))
        bound = expit(-log_odds if criterion.swapped else log_odds) < least
        return np.array([np.where(bound, _BOUND, np.where(close, _CLOSE, bits)), bits])

    found = judged(x, merits)
    for zoom in range(_ZOOMS):
        changes = np.flatnonzero(np.diff(found[0]))
        if not len(changes) or (zoom and _resolved(x, found[0], changes)):
            break
        finer = (x[changes, np.newaxis] + np.diff(x)[changes, np.newaxis] * _FINER).ravel()
        x, found = np.append(x, finer), np.hstack([found, judged(finer, evaluate(finer))])
        order = x.argsort()
        x, found = x[order], found[:, order]

    starts = np.append(0, np.flatnonzero(np.diff(found[0])) + 1)
    edges = [0.0, *expit((x[starts[1:] - 1] + x[starts[1:]]) / 2).tolist(), 1.0]
    states, members = found[0, starts].tolist(), np.bitwise_or.reduceat(found[1], starts).tolist()
    doubts = {_CLOSE: Doubt.TOO_CLOSE, _BOUND: Doubt.ONLY_A_BOUND}
    stretches = (
        Stretch(low, high, () if state == _BOUND else tests_of(bits), doubts.get(state))
        for low, high, state, bits in zip(edges, edges[1:], states, members, strict=False)
    )
    return Strip(tuple(stretches), tuple(undefined))


def _resolved(x: Floats, states: NDArray[np.int64], changes: NDArray[np.intp]) -> bool:
    """No zone can hide between two winners, and each is wide beside the steps that found it."""
    abrupt = (states[changes] > 0) & (states[changes + 1] > 0)
    return not abrupt.any() and bool((np.diff(x[changes]) > 20 * np.diff(x)[changes[1:]]).all())


def tests_of(bits: int) -> tuple[int, ...]:
    return tuple(index for index in range(bits.bit_length()) if bits >> index & 1)
