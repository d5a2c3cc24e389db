"""From an earlier format to the next. The arrays stay as they are."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from metricsgui.io.document.codecs import typed
from metricsgui.model import Classifier
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.metrics.thresholds import best_thresholds

Index = dict[str, Any]


def _to_format_2(index: Index) -> None:
    """Each set of cases becomes a dataset, and a table of classes the active test's evidence."""
    scenario = typed(index["scenario"], dict)
    datasets: list[Index] = []
    index["datasets"] = datasets
    numbers: dict[int, int] = {}

    def added(classes: Any, truth: Any, counts: Any) -> int:
        datasets.append({"classes": classes, "truth": truth, "counts": counts})
        return len(datasets) - 1

    for test in scenario["tests"]:
        evidence = typed(test["evidence"], dict)
        test["rule"] = None if test.get("threshold") is None else {"value": test["threshold"]}
        evidence["kind"] = "scores" if "values" in evidence else "counts"
        if evidence["kind"] == "scores":
            cases = typed(evidence["cases"], dict)
            if typed(cases["id"], int) not in numbers:
                numbers[cases["id"]] = added(["0", "1"], cases["truth"], cases.get("counts"))
            evidence["cases"] = {"selection": {"dataset": numbers[cases["id"]]}, "focus": 1}

    if (table := scenario.get("multiclass")) is not None:
        test = scenario["tests"][scenario.get("active", 0)]
        if typed(table, dict).get("truth") is not None:
            rows = added(table["classes"], table["truth"], table.get("row_counts"))
            table["rows"] = {"dataset": rows}
        test["evidence"] = {**table, "kind": "classes", "opened": test["evidence"]}


def with_first_threshold(test: Classifier) -> Classifier:
    """What lessons and format 1 mean by scores with no threshold: 0.5 inside 0..1, else Youden."""
    scores = test.scores
    if test.rule or scores is None:
        return test
    if scores.span[0] >= 0 and scores.span[1] <= 1:
        return replace(test, rule=Threshold(0.5, Basis.FIRST))
    best = best_thresholds(scores, "youden") or scores.stops
    return replace(test, rule=Threshold(float(best[0]), Basis.FIRST, "youden"))


MIGRATIONS: dict[int, Callable[[Index], None]] = {1: _to_format_2}  # by the format that it reads
