"""Metrics over many imagined tests at once: the evidence for the advice."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from metricsgui.model.analysis import Analysis
from metricsgui.model.base import normal
from metricsgui.model.base.confusion import Cells, Floats, expit, floats, logit
from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.editing import roster
from metricsgui.model.evidence.binormal import Binormal
from metricsgui.model.evidence.dataset import Progress, counting, unwatched
from metricsgui.model.evidence.rates import Rates
from metricsgui.model.metrics import METRICS, Family, Parameters
from metricsgui.model.metrics.exchange import exchange_rate
from metricsgui.model.metrics.metric import DEFAULTS
from metricsgui.model.scenario import Scenario

USABLE = tuple(metric.id for metric in METRICS.values() if metric.formula or metric.of_ranking)
FAMILIES = {
    Family.IGNORES_PREVALENCE: ("balanced_accuracy", "roc_auc", "prevalence_threshold"),
    Family.OVERALL: ("accuracy", "n_mcc", "n_markedness"),
    Family.RARE_POSITIVES: ("jaccard", "f1", "fowlkes_mallows", "pr_auc"),
    Family.BASIC: ("ppv", "npv"),
}
# Those that weigh one mistake against the other, and whose rate no other here repeats.
PRICED = (
    *("accuracy", "f1", "n_markedness", "mcc", "balanced_accuracy"),
    *("f_beta", "fowlkes_mallows", "kappa", "ppv", "npv", "prevalence_threshold", "dor"),
)
FLOORS = tuple(tenth / 10 for tenth in range(10))
_MULTIPLES = (1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12.5, 15, 20, 25, 30, 40, 50, 60, 80, 100)
FACTORS = (*(1 / each for each in _MULTIPLES[::-1]), 1, *_MULTIPLES)  # of one cell

_SEPARATIONS = np.linspace(-10, 10, 321)
_LOG_ODDS = np.linspace(-14, 14, 225)
_Z = np.linspace(-6, 6, 2401)
_SIDE = 80  # 512,000 random tests, which leave a probability about 0.0001 out
_DRAWN_SIDE = 13
_ROUNDING = 1e-12


def values(
    metric_id: str,
    sensitivity: ArrayLike,
    specificity: ArrayLike,
    prevalence: ArrayLike,
    parameters: Parameters = DEFAULTS,
) -> Floats:
    """As plotted, so 1 − PT for PT. The three broadcast. Areas are the two-normal model's."""
    metric = METRICS[metric_id]
    se, sp, share = floats(sensitivity), floats(specificity), floats(prevalence)
    if metric.formula:
        found = metric(Cells.from_rates(se, sp, share), parameters)
    else:
        found = _area(metric_id, _probit(se) + _probit(sp), share)
    shape = np.broadcast_shapes(se.shape, sp.shape, share.shape)
    return np.broadcast_to(metric.plotted(found), shape)


@cache
def _normal_table() -> Floats:
    return normal.upper_tail(-_Z)


def _probit(rate: Floats) -> Floats:
    return floats(np.interp(rate, _normal_table(), _Z))


@cache
def _area_table(metric_id: str) -> Floats:
    area, shares = METRICS[metric_id].of_ranking, expit(_LOG_ODDS)
    assert area
    rows = (area(Binormal(separation, 0, 1, 1), shares) for separation in _SEPARATIONS)
    return np.array([np.broadcast_to(row, shares.shape) for row in rows])


def _area(metric_id: str, separation: Floats, prevalence: Floats) -> Floats:
    """Read from a table, to within 0.0005: an integral for each test would be too slow."""

    def place(x: Floats, grid: Floats) -> tuple[np.ndarray, Floats]:
        steps = np.clip((x - grid[0]) / (grid[1] - grid[0]), 0, len(grid) - 1 - 1e-9)
        whole = steps.astype(np.intp)
        return whole, steps - whole

    table, (j, across) = _area_table(metric_id), place(logit(prevalence), _LOG_ODDS)
    i, down = place(separation, _SEPARATIONS)
    if np.ndim(prevalence) == 0:
        column = table[:, j] * (1 - across) + table[:, j + 1] * across
        found = column.take(i) + np.diff(column).take(i) * down
    else:
        left, right = (table[i, k] * (1 - down) + table[i + 1, k] * down for k in (j, j + 1))
        found = left * (1 - across) + right * across
    undefined = (prevalence == 0) & METRICS[metric_id].follows_prevalence
    return floats(np.where(undefined, np.nan, found))


def settings(metric_ids: Iterable[str], parameters: Parameters) -> Parameters:
    """Only the parameters that those metrics use, so that no other change repeats the work."""
    formulas = (METRICS[metric_id].formula for metric_id in metric_ids)
    used = {name for formula in formulas if formula for name in formula.symbols()}
    given = {name: float(x) for name, x in parameters._asdict().items() if name in used}
    return DEFAULTS._replace(**{name: x for name, x in given.items() if not np.isnan(x)})


def exchange_rates(analysis: Analysis, metric_id: str, prevalences: Floats) -> Floats:
    """Of the user's test, at its threshold. nan where a log scale has no place for the rate."""
    rates = exchange_rate(METRICS[metric_id], analysis.point.at(prevalences), analysis.parameters)
    return floats(np.where((rates > 0) & (rates < np.inf), rates, np.nan))


def beats_chance(sensitivity: float, specificity: float) -> bool:
    return sensitivity + specificity > 1 + _ROUNDING


def with_imagined(analysis: Analysis, sensitivity: float, specificity: float) -> Scenario:
    """Typed counts survive under it. Real scores cannot be bent, so it opens beside them."""
    scenario, rates = analysis.scenario, (sensitivity, specificity)
    if analysis.scores is None and analysis.has_both_classes:
        return scenario.with_test(what_if=rates, rule=None)
    counts = analysis.observed if analysis.has_both_classes else None
    return roster.added(
        scenario, Classifier(counts or Rates(*rates), Phrase("Imagined test"), what_if=rates)
    )


def with_cell(cells: Cells, outcome: str, factors: ArrayLike) -> Cells:
    """One cell multiplied, and the others left alone. An empty cell counts as one case."""
    count = getattr(cells, outcome) or 1.0
    return cells._replace(**{outcome: count * floats(factors)}, origin=None)


@cache
def responds(metric_id: str, outcome: str) -> bool:
    formula = METRICS[metric_id].formula
    return formula is not None and outcome in formula.symbols()


@cache
def _draws(side: int) -> Floats:
    """One from each of side³ equal boxes, which is far more precise than as many free draws."""
    corners = np.indices((side,) * 3).reshape(3, -1)
    return floats((corners + np.random.default_rng(0).random(corners.shape)) / side)


class RandomTests(NamedTuple):
    """The prevalence is uniform on 0..1, and Se and Sp are uniform on floor..1."""

    first: str
    second: str
    parameters: Parameters = DEFAULTS

    def _values(self, floor: float, draws: Floats) -> tuple[Floats, Floats]:
        se, sp = floor + (1 - floor) * draws[:2]
        a, b = (values(m, se, sp, draws[2], self.parameters) for m in (self.first, self.second))
        finite = np.isfinite(a) & np.isfinite(b)
        return (a, b) if finite.all() else (a[finite], b[finite])

    def sample(self, floor: float) -> tuple[Floats, Floats]:
        """Few enough to draw."""
        return self._values(floor, _draws(_DRAWN_SIDE))

    def summary(self, floor: float) -> Summary:
        # A slice at a time stays in the processor's cache.
        slices = [self._values(floor, part) for part in np.hsplit(_draws(_SIDE), _SIDE // 2)]
        a, b = (np.concatenate(parts) for parts in zip(*slices, strict=True))
        if not len(a):
            return Summary(np.nan, np.nan)
        above = np.count_nonzero(a - b > _ROUNDING) / len(a)
        return Summary(float(above), float(np.corrcoef(a, b)[0, 1]))

    def by_floor(self, progress: Progress = unwatched) -> list[Summary]:
        return [self.summary(floor) for floor in counting(FLOORS, progress)]


class Summary(NamedTuple):
    above: float  # P(first > second)
    correlation: float  # Pearson's


class Surface(NamedTuple):
    """One metric, or the first minus the second, over sensitivity and specificity."""

    metric_ids: tuple[str, ...]
    prevalence: float
    parameters: Parameters

    @staticmethod
    def of(metric_ids: tuple[str, ...], analysis: Analysis) -> Surface:
        follows = any(METRICS[metric_id].follows_prevalence for metric_id in metric_ids)
        prevalence = analysis.prevalence if follows else 0.5
        return Surface(metric_ids, prevalence, settings(metric_ids, analysis.parameters))

    def at(self, sensitivity: ArrayLike, specificity: ArrayLike) -> Floats:
        first, *second = (
            values(metric_id, sensitivity, specificity, self.prevalence, self.parameters)
            for metric_id in self.metric_ids
        )
        with np.errstate(invalid="ignore"):
            return first - second[0] if second else first

    def levels(self, grid: Floats) -> Floats:
        """The eleven edges of ten bands of colour. Those of a difference are even about zero."""
        metric, sample = METRICS[self.metric_ids[0]], grid[4::9, 4::9]
        finite = sample[np.isfinite(sample)]
        if len(self.metric_ids) == 2:
            reach = max(float(np.quantile(np.abs(finite), 0.98)) if len(finite) else 1, 1e-3)
            power = 10.0 ** np.floor(np.log10(reach))
            reach = next(step * power for step in (1, 2.5, 5, 10) if step * power >= reach)
            return floats(np.arange(-5, 6) * reach / 5)
        if np.isfinite(metric.high - metric.low) or not len(finite):
            return np.linspace(max(metric.low, -1), min(metric.high, 1), 11)
        return np.array([metric.low, *np.quantile(finite, np.arange(1, 10) / 10), metric.high])
