"""The "multiclass" part of the JSON report."""

import math
from typing import Any

from metricsgui.model import Scenario
from metricsgui.model.studies.averages import AVERAGED, Summary
from metricsgui.text import multiclass as words


def as_json(scenario: Scenario) -> dict[str, Any]:
    assert scenario.multiclass
    summary = Summary(scenario.multiclass)
    classes = [str(name) for name in summary.table.classes]
    metrics = {
        metric: _value(value, words.why_undefined(summary, metric))
        for metric, value in summary.values.items()
    }
    for metric in ("macro_ppv", "weighted_ppv", "macro_sensitivity"):
        if note := words.zero_note(summary, metric.partition("_")[2]):
            metrics[metric]["note"] = note
    return {
        "classes": classes,
        "matrix": summary.table.counts.tolist(),
        "metrics": metrics,
        "per_class": [_class(summary, index) for index in range(len(classes))],
        "confusions": [
            {"truth": classes[truth], "predicted": classes[predicted], "count": count}
            for truth, predicted, count in summary.confusions()
        ],
        "advice": {
            "metric": summary.recommended,
            "value": summary.values[summary.recommended],
            "why": words.why(summary),
            "cautions": words.cautions(summary),
        },
    }


def _class(summary: Summary, index: int) -> dict[str, Any]:
    reading = words.class_reading(summary, index)
    return {
        "class": str(summary.table.classes[index]),
        "support": int(summary.support[index]),
        "metrics": {m: _value(summary.per_class[m][index], reading) for m in AVERAGED},
        "reading": reading,
    }


def _value(value: float, reason: str) -> dict[str, Any]:
    return {"value": None, "reason": reason} if math.isnan(value) else {"value": float(value)}
