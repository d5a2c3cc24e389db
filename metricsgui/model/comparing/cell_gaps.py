"""The difference in any metric of the four cells, from its formula, at any prevalence.

Three things are uncertain in each test: its sensitivity, its specificity and, if it was chosen on
these cases, its cut-off. Each is taken to its limits in turn, and what that does to the metric is
added up by MOVER, with the correlation that the joint table shows. For one rate this is Newcombe's
interval, paired or not.
"""

from __future__ import annotations

import math

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.base.proportions import wilson
from metricsgui.model.classifier import Classifier
from metricsgui.model.comparing.cut_offs import plausible_ends
from metricsgui.model.comparing.gaps import Gap, squared_sum
from metricsgui.model.comparing.mcnemar import Disagreements
from metricsgui.model.evidence import weighting
from metricsgui.model.metrics import Metric, Parameters

_HUGE = 1e18  # stands for an infinite ratio, whose lower limit is still finite


def is_finite(gap: Gap) -> bool:
    return bool(abs(gap.difference) + gap.below + gap.above < _HUGE / 2)


def chosen_here(test: Classifier) -> bool:
    """Its cut-off was picked for doing well on these same cases."""
    return test.chosen_here and all(test.sizes)


def variations(test: Classifier) -> Floats:
    """Rows of Se and Sp: as measured, then at each end of Se, of Sp and of the cut-off."""
    (cells, counted), sizes = test.measured, test.sizes
    if counted and test.cases and test.cases.weighted:
        sizes = (sizes / weighting.of_rates(cells, counted)).tolist()
    rates = np.tile([cells.sensitivity, cells.specificity], (7, 1))
    for column, size in enumerate(sizes):
        if size:
            rates[1 + 2 * column : 3 + 2 * column, column] = wilson(rates[0, column] * size, size)
    if chosen_here(test):
        assert test.scores and test.rule_in_force
        ends = plausible_ends(test.scores, test.rule_in_force)
        rates[5:] = np.transpose([ends.sensitivity, ends.specificity])
    return rates


def correlation(split: Disagreements, first_rate: float, cases: float) -> float:
    """Of being right in one class: φ, with Newcombe's correction where it is positive."""
    if not cases:
        return 0.0
    first = first_rate * cases
    both = first - split.only_a
    second, neither = both + split.only_b, cases - first - split.only_b
    margins = first * (cases - first) * second * (cases - second)
    if margins < 0.5:
        return 0.0
    agreement = both * neither - split.only_a * split.only_b
    corrected = max(agreement - cases / 2, 0) if agreement > 0 else agreement
    return max(-1, min(corrected / math.sqrt(margins), 1))


def gaps(
    metric: Metric,
    parameters: Parameters,
    rates: Floats,
    correlations: Floats,
    prevalences: Floats,
    swapped: bool = False,
) -> Gap:
    """A row for each pair, and a column for each prevalence.

    `rates` has each pair's two `variations`, and `correlations` each pair's two classes.
    """
    if (rates[:, :, 5:] == rates[:, :, :1]).all():  # no cut-off was chosen, so none is in doubt
        rates = rates[:, :, :5]
    se, sp = np.ascontiguousarray(rates.T)[..., np.newaxis]
    cells = Cells.from_rates(se, sp, prevalences)
    values = np.empty((*se.shape[:-1], len(prevalences)))
    values[:] = metric(cells.swapped if swapped else cells, parameters)
    values[values == np.inf] = _HUGE
    # The axes are: what is uncertain, the test, the pair and the prevalence.
    to_one_end, to_the_other = values[1::2] - values[0], values[2::2] - values[0]
    down = -np.fmin(np.fmin(to_one_end, to_the_other), 0)
    up = np.fmax(np.fmax(to_one_end, to_the_other), 0)
    falls = to_the_other < to_one_end
    by_source = np.zeros((len(falls), len(correlations), 1))
    by_source[:2, :, 0] = correlations.T
    together = np.where(falls[:, 0] == falls[:, 1], by_source, -by_source)
    below = squared_sum(down[:, 0], up[:, 1], together).sum(axis=0)
    above = squared_sum(up[:, 0], down[:, 1], together).sum(axis=0)
    return Gap.of(values[0, 0] - values[0, 1], np.sqrt(below), np.sqrt(above))
