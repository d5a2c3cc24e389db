"""The JSON key "decision": best thresholds, post-test probabilities, net benefit, calibration."""

from typing import Any

import numpy as np

from metricsgui.io.reports.json_values import finite
from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.limits import Interval
from metricsgui.model.evidence import calibration
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.metrics.thresholds import FLOORS, RULES
from metricsgui.model.studies.decisions import AfterResult, after_results, decision_curve
from metricsgui.model.studies.proposals import found_by, proposed_rule
from metricsgui.text import decide, thresholds

_FLOORS = (0.8, 0.9, 0.95, 0.99)
_RISKS = np.array([1, 2, *range(5, 100, 5)]) / 100
_TIES = 1000  # listed for each rule; "ties" counts them all


def as_json(analysis: Analysis) -> dict[str, Any]:
    positive, negative = after_results(analysis)
    curves = decision_curve(analysis, _RISKS)._asdict()
    return {
        "proposed_rule": proposed_rule(analysis),
        **(_thresholds(analysis, analysis.ranking) if analysis.ranking else {}),
        "post_test": {
            "before": analysis.prevalence,
            "population": analysis.population,
            "after_positive": _after(positive),
            "after_negative": _after(negative),
            "modelled": analysis.modelled,
        },
        "decision_curve": {
            "risk": _RISKS.tolist(),
            **{name: curve.tolist() for name, curve in curves.items() if curve is not None},
        },
        "calibration": _calibration(analysis),
    }


def _thresholds(analysis: Analysis, ranking: Ranking) -> dict[str, Any]:
    def point(threshold: float) -> dict[str, Any]:
        cells = ranking.cells_at(threshold).at(analysis.reweighting)
        rates = {m: finite(float(METRICS[m](cells))) for m in (*FLOORS, "npv")}
        warning = thresholds.warning(analysis, threshold) or None
        return {"threshold": finite(threshold), **rates, "warning": warning}

    def best(rule: str, floor: float = 0) -> dict[str, Any] | None:
        found = found_by(analysis, rule, floor)
        tied = [finite(threshold) for threshold in found[:_TIES]]
        return {**point(found[0]), "ties": len(found), "tied_thresholds": tied} if found else None

    return {
        "modelled": ranking.modelled,
        "best_thresholds": {rule: best(rule) for rule in (*RULES, proposed_rule(analysis))},
        "floors": [
            {"metric": m, "at_least": x, "best": best(m, x)} for m in FLOORS for x in _FLOORS
        ],
        "caveat": thresholds.caveat(analysis),
    }


def _after(result: AfterResult) -> dict[str, Any]:
    limits = list(result.interval[:2]) if isinstance(result.interval, Interval) else None
    return {**result._asdict(), "probability": finite(result.probability), "interval": limits}


def _calibration(analysis: Analysis) -> dict[str, Any]:
    if (reason := decide.why_no_calibration(analysis)) or analysis.scores is None:
        return {"bins": [], "reason": reason}
    certain, wrong = calibration.certainties(analysis.scores)
    return {
        "bins": [
            each._asdict() for each in calibration.bins(analysis.scores, analysis.reweighting)
        ],
        "exactly_0_or_1": {"cases": certain, "wrong": wrong},
        "reading": decide.calibration_reading(analysis),
    }
