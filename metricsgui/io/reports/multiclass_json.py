"""The "multiclass" part of the JSON report, by itself."""

from typing import Any

from metricsgui.io.reports import json_report
from metricsgui.io.reports.report import Report
from metricsgui.model import Scenario, analyse


def as_json(scenario: Scenario) -> Any:
    return json_report.as_json(Report(analyse(scenario), binary=False))["multiclass"]
