"""How far a cut-off that was chosen on these cases might have fallen from where it did."""

from __future__ import annotations

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats, floats
from metricsgui.model.base.normal import Z95
from metricsgui.model.base.proportions import wilson
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.evidence.dataset import Mask
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.scores import Scores

# Standard errors. Fewer than 1.96, since the rates' own limits are added; checked by simulation.
_REACH = 1.5
_STEPS = 60  # to each side of the cut-off, in each class
_PRICES = np.geomspace(1e-4, 1e4, 161)[:, np.newaxis]  # in sensitivity, of a point of specificity


@per_scores
def plausible_ends(scores: Scores, rule: Threshold) -> Cells:
    """At the loosest and the strictest cut-off that another sample could well have given."""
    own, cells = scores.cells_at(rule.value), scores.cells_at(_around(scores, rule.value))
    m, n = scores.cases.sizes
    if rule.criterion == "sensitivity":
        plausible = _as_good_a_rate(cells.sensitivity, float(own.sensitivity), m)
    elif rule.criterion == "specificity":
        plausible = _as_good_a_rate(cells.specificity, float(own.specificity), n)
    elif rule.criterion == "ppv":
        seen, here = cells.resized(m, n), own.resized(m, n)
        plausible = _as_good_a_ratio(seen.tp, seen.fp, float((here.tp + 0.5) / (here.fp + 0.5)))
    elif rule.criterion == "npv":
        seen, here = cells.resized(m, n), own.resized(m, n)
        ratio = float((here.tn + 0.5) / (here.fn + 0.5))
        plausible = _as_good_a_ratio(seen.tn[::-1], seen.fn[::-1], ratio)[::-1]
    else:
        plausible = _as_good_a_trade(cells, own, m, n, even=rule.criterion == "youden")
    return cells.take(np.flatnonzero(plausible)[[0, -1]])


def _around(scores: Scores, cut: float) -> Floats:
    """Thresholds from loose to strict, ever closer together towards that one."""
    found = [np.array([scores.sign * cut])]
    for tally, size in zip((scores.positives, scores.negatives), scores.cases.sizes, strict=True):
        steps = np.geomspace(0.5 / size, 1, _STEPS)
        shares = tally.under(scores.sign * cut) / tally.total + np.append(-steps, steps)
        found.append(tally.quantiles(np.clip(shares, 0, 1)))
    # Beyond the other class's range, a threshold loses cases and gains none.
    lowest, highest = scores.positives.scores[0], np.nextafter(scores.negatives.scores[-1], np.inf)
    useful = np.clip(np.concatenate(found), *sorted((lowest, highest)))
    return floats(scores.sign * np.unique(np.append(useful, scores.sign * cut)))


def _as_good_a_rate(rates: Floats, own: float, cases: float) -> Mask:
    low, high = wilson(own * cases, cases)
    return (rates >= low) & (rates <= high + 1 / cases)


def _as_good_a_ratio(hits: Floats, errors: Floats, own: float) -> Mask:
    """At any one prevalence, a floor on PPV is one on TP / FP. The hits must be descending.

    From the first threshold that may reach the `own` ratio to the first that surely does.
    """
    excess = np.log((hits + 0.5) / (errors + 0.5) / own)
    margin = Z95 * np.sqrt(1 / (hits + 0.5) + 1 / (errors + 0.5))
    may, surely = (np.logical_or.accumulate(excess >= each) for each in (-margin, margin))
    return np.asarray(may & ~np.append(False, surely[:-1]))


def _as_good_a_trade(cells: Cells, own: Cells, m: float, n: float, even: bool) -> Mask:
    """Those that the few cases between the two cut-offs cannot show to be worse.

    Near its peak any criterion is Se + price · Sp. The price is read from where the cut-off fell,
    since the prevalence or the costs may have changed since it was chosen.
    """
    found, cleared = cells.sensitivity - own.sensitivity, cells.specificity - own.specificity
    price = 1.0
    if not even:
        regrets = (found + _PRICES * cleared).max(axis=1) / np.sqrt(_PRICES[:, 0])
        price = float(np.median(_PRICES[regrets <= regrets.min() + 1e-12]))
    error = np.sqrt(np.abs(found) / m + price**2 * np.abs(cleared) / n)
    plausible: Mask = found + price * cleared >= -_REACH * error
    return plausible
