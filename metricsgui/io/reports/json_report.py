"""A report for scripts: strict JSON, with the keys that docs/command-line.md lists."""

import json
from dataclasses import asdict
from typing import Any

from metricsgui.io.reports import comparison_json, decision_json, multiclass_json
from metricsgui.io.reports.json_values import finite, value_json
from metricsgui.io.reports.report import Report
from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.limits import Interval
from metricsgui.model.intervals import interval
from metricsgui.text import advice, evidence, intervals, rivals


def render(report: Report) -> str:
    return json.dumps(as_json(report), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def as_json(report: Report) -> dict[str, Any]:
    scenario = report.analysis.scenario
    source = scenario.source
    found = _binary(report) if report.binary else {}
    if source.rows_used is not None:
        found["rows"] = {"used": source.rows_used, "skipped": source.rows_skipped}
    if scenario.multiclass:
        found["multiclass"] = multiclass_json.as_json(scenario)
    if len(scenario.tests) > 1:
        found |= comparison_json.as_json(report.analyses)
    found["notes"] = evidence.notes(scenario)
    return found


def _binary(report: Report) -> dict[str, Any]:
    analysis = report.analysis
    scenario = analysis.scenario
    has_threshold = analysis.scores or analysis.test.threshold is not None
    return {
        "matrix": asdict(analysis.observed),
        "positive": str(scenario.positive),
        "negative": str(scenario.negative),
        "prevalence": analysis.prevalence,
        "prevalence_known": scenario.prevalence_known,
        "threshold": finite(analysis.threshold) if has_threshold else None,
        "threshold_rule": evidence.threshold_rule(analysis) if has_threshold else None,
        "tied_thresholds": [finite(threshold) for threshold in report.tied_thresholds],
        "metrics": {metric_id: _metric(report, metric_id) for metric_id in METRICS},
        "advice": _advice(analysis),
        "decision": decision_json.as_json(analysis),
        "methods": intervals.methods_paragraph(analysis, report.resampled),
    }


def _metric(report: Report, metric_id: str) -> dict[str, Any]:
    value = report.analysis[metric_id]
    entry, found = value_json(value), interval(report.analysis, metric_id, report.resampled)
    if isinstance(found, Interval):
        entry |= {"interval": [finite(found.low), finite(found.high)], "method": found.method.value}
    elif value.reason is None and not value.modelled:
        entry["no_interval"] = intervals.describe(found)
    return entry


def _advice(analysis: Analysis) -> dict[str, Any]:
    chosen = analysis.advice
    return {
        "rule": int(chosen.rule),
        "metric": chosen.metric,
        "value": finite(chosen.value.value),
        "swapped": chosen.swapped,
        "read_with": chosen.companion,
        "why": advice.why(analysis),
        "cautions": advice.cautions(analysis),
        "why_not": {rival: rivals.why_not(analysis, rival) for rival in chosen.rivals},
    }
