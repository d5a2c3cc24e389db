"""`metricsgui report`."""

import sys
from pathlib import Path

from metricsgui.io.options import Options
from metricsgui.io.reports import json_report, plain_text
from metricsgui.io.reports.report import Report
from metricsgui.model import InputError, Scenario, analyse


def write_report(
    options: Options, kind: str | None, output: Path | None, draws: int | None
) -> None:
    scenario = options.adjust(_load(options))
    report = Report(
        analyse(scenario),
        tied_thresholds=options.ties(scenario, scenario.active),
        binary=scenario.multiclass is None or options.request.positive is not None,
    )
    content = (json_report if kind == "json" else plain_text).render(report).encode()
    sys.stdout.buffer.write(content)


def _load(options: Options) -> Scenario:
    if options.matrix:
        return Scenario.of(options.matrix)
    if options.path is None:
        raise InputError("Give a file, or a matrix with --tp, --fn, --fp and --tn.")
    from metricsgui.io.tables.load import load_scenario

    return load_scenario(options.path, options.request)
