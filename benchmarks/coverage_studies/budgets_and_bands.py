"""The partial area, what an alert budget gains, the grey zone and likelihood ratios by band."""

import numpy as np

from coverage_studies.grid import GRID, Outcome, Study, covers
from metricsgui.model import METRICS, Cases, Cells, Classifier, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval
from metricsgui.model.comparing import partial_gaps
from metricsgui.model.decision_rule import FLAGGED_SHARE, Basis, Threshold
from metricsgui.model.evidence.partial_area import standardised
from metricsgui.model.intervals.partial import partial_limits
from metricsgui.model.intervals.resampled import Plan
from metricsgui.model.studies.cut_offs.bands import bands_between, grey_zone
from metricsgui.model.studies.cut_offs.budget import within_budget
from metricsgui.text.cut_offs import bands, budget

FEW_DRAWS = Plan(400)  # fewer than the product's, which can only lower the coverage
REACH = 0.1


def true_partial_area(setting, reach):
    se, fpr = setting.rates(setting.thresholds)
    x = np.append(fpr[fpr < reach], reach)
    y = np.append(se[fpr < reach], np.interp(reach, fpr, se))
    return float(standardised(np.trapezoid(y, x), reach))


def holds(name, number, truth):
    """For a number as a table shows it."""
    return covers(name, Interval(*number.interval, None), truth) if number.interval else None


def partial_area(setting, random):
    scores = Scores(*setting.cohort(random))
    for reach in (0.01, REACH):
        found = partial_limits(scores, reach, FEW_DRAWS)
        yield covers(f"Partial AUC, to {100 * reach:g} %", found, true_partial_area(setting, reach))


def partial_difference(setting, random):
    """Two equally good tests, so that an interval which leaves out zero is a wrong verdict."""
    truth, *both = setting.two_tests(random, 0.7)
    cases = Cases(truth)
    a, b = (Scores(cases, values) for values in both)
    gap = partial_gaps.gap(a, b, True, REACH, FEW_DRAWS)
    yield covers("Difference of paired partial AUCs", gap, 0.0)
    yield Outcome("No winner by partial AUC between equals", not gap.p < 0.05)


def alert_budget(setting, random):
    scores = Scores(*setting.cohort(random))
    share = min(setting.prevalence, 0.2)
    cut = within_budget(scores, FLAGGED_SHARE, share)
    if np.isfinite(cut):
        rule = Threshold(cut, Basis.BEST, FLAGGED_SHARE, share)
        found = budget.results(analyse(Scenario((Classifier(scores, rule=rule),))))
        for key in ("gain", "lift"):
            truth = float(budget.MEASURES[key](setting.cells(cut)))
            yield holds(f"{key.capitalize()} within a budget", found[key], truth)


def true_band(setting, band):
    up, down = (abs(x[0] - x[1]) for x in setting.rates(np.array(band[:2])))
    return Cells.of(up, 1 - up, down, 1 - down).at(setting.prevalence)


def _of_rows(setting, name, found, rows):
    for band, row in zip(found, rows, strict=True):
        truth = true_band(setting, band)
        for title, number, metric in (
            ("LR", row.lr, "lr_positive"),
            ("Probability", row.probability, "ppv"),
        ):
            yield holds(f"{title} of {name}", number, float(METRICS[metric](truth)))


def ranges(setting, random):
    scores = Scores(*setting.cohort(random))
    analysis = analyse(Scenario.of(scores, 0.0))
    middle = setting.best_threshold
    edges = [1, 2, 3, 4] if setting.shape == "grades" else [middle - 0.5, middle + 0.5]
    found = bands_between(scores, edges)
    yield from _of_rows(setting, "a band", found, bands.band_rows(analysis, found))
    zone = grey_zone(analysis, (0.9, 0.9))
    rates = bands.zone_rates(analysis, zone)
    truth = setting.cells(np.array([zone.rule_out, zone.rule_in if zone.exists else zone.rule_out]))
    yield holds("Sensitivity of ruling out", rates["sensitivity"], truth.sensitivity[0])
    yield holds("Specificity of ruling in", rates["specificity"], truth.specificity[1])
    if zone.exists:
        grey = true_band(setting, zone.zones[1])
        yield holds("Share in the grey zone", rates["share"], float(grey.tp + grey.fp))
        rows = bands.zone_rows(analysis, zone).values()
        yield from _of_rows(setting, "a zone", zone.zones, rows)


STUDIES = [
    Study(partial_area, GRID[::3], 0.5),
    Study(partial_difference, GRID[::7], 0.5),
    Study(alert_budget, GRID[::3]),
    Study(ranges, GRID[::3]),
]
