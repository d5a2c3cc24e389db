from metricsgui.io.reports import json_report
from metricsgui.io.reports.report import Report
from metricsgui.model import analyse


def classes_json(scenario):
    return json_report.as_json(Report(analyse(scenario), binary=False))["multiclass"]
