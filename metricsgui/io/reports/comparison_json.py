"""The "tests", "winner_map" and "comparison" parts of the JSON report."""

from dataclasses import asdict
from typing import Any

from metricsgui.io.reports.json_values import finite, value_json
from metricsgui.model import Analysis
from metricsgui.model.studies.comparison import TABULATED, Comparison, Pair, favoured
from metricsgui.model.studies.mcnemar import Disagreements
from metricsgui.model.studies.winners import Criterion
from metricsgui.text import compare


def as_json(analyses: list[Analysis]) -> dict[str, Any]:
    """`analyses` has every test of one scenario, in order."""
    comparison = Comparison(analyses)
    return {
        "tests": [_test(comparison, index) for index in range(len(analyses))],
        "winner_map": [_strip(comparison, criterion) for criterion in comparison.criteria],
        "comparison": [_pair(comparison, pair) for pair in comparison.pairs()],
    }


def _name(comparison: Comparison, index: int | None) -> str | None:
    return None if index is None else str(comparison.scenario.tests[index].name)


def _test(comparison: Comparison, index: int) -> dict[str, Any]:
    analysis = comparison.analyses[index]
    has_threshold = analysis.scores or analysis.test.threshold is not None
    return {
        "name": _name(comparison, index),
        "matrix": asdict(analysis.observed),
        "threshold": finite(analysis.threshold) if has_threshold else None,
        "metrics": {
            metric_id: value_json(comparison.values(Criterion(metric_id))[index])
            for metric_id in (*TABULATED, "brier", "log_loss")
        },
    }


def _strip(comparison: Comparison, criterion: Criterion) -> dict[str, Any]:
    strip = comparison.strip(criterion)
    return {
        "metric": criterion.metric,
        "swapped": criterion.swapped,
        "recommended": criterion == comparison.recommended,
        "modelled": compare.is_modelled(comparison, criterion),
        "stretches": [
            {"from": low, "to": high, "winners": [_name(comparison, index) for index in winners]}
            for low, high, winners in strip.stretches
        ],
        "undefined_for": [_name(comparison, index) for index in strip.unranked],
        "summary": compare.sentence(comparison, criterion, strip),
    }


def _pair(comparison: Comparison, pair: Pair) -> dict[str, Any]:
    def split(counts: Disagreements) -> dict[str, Any]:
        return {
            "only_a_right": counts.only_a,
            "only_b_right": counts.only_b,
            "p": counts.p,
            "method": "exact" if counts.exact else "chi_squared",
            "better": _name(comparison, compare.favoured_calls(pair, counts)),
        }

    areas = pair.areas
    first, second = (comparison.analyses[i]["roc_auc"].value for i in (pair.a, pair.b))
    return {
        "a": _name(comparison, pair.a),
        "b": _name(comparison, pair.b),
        "difference": finite(first - second),
        "interval": areas and [areas.low, areas.high],
        "z": areas and areas.z,
        "p": areas and areas.p,
        "better": areas and _name(comparison, favoured(pair, areas.difference, areas.p)),
        "verdict": compare.area_verdict(comparison, pair),
        "mcnemar": {
            **split(pair.calls.overall),
            "positives": split(pair.calls.positives),
            "negatives": split(pair.calls.negatives),
            "verdict": compare.calls_verdict(comparison, pair),
        },
    }
