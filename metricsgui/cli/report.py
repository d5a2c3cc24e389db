"""`metricsgui report`."""

import sys
from pathlib import Path

from metricsgui.io import document
from metricsgui.io.atomic import write_atomically
from metricsgui.io.options import Options
from metricsgui.io.reports import csv_report, json_report, plain_text
from metricsgui.io.reports.report import Report
from metricsgui.model import InputError, Scenario, analyse
from metricsgui.model.bootstrap import resample


def write_report(options: Options, kind: str, output: Path | None, draws: int | None) -> None:
    if kind == "pdf" and output is None and sys.stdout.isatty():
        raise InputError("A PDF cannot go to the terminal: give --output.")
    if output and options.path and output.resolve() == options.path.resolve():
        raise InputError("--output would overwrite the file being read.")
    scenario = options.adjust(_load(options))
    analysis = analyse(scenario)
    report = Report(
        analysis,
        resample(analysis, draws) if draws else None,
        options.ties(scenario, scenario.active),
        binary=scenario.multiclass is None or options.request.positive is not None,
    )
    content = _render(report, kind)
    if output:
        write_atomically(output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()


def _load(options: Options) -> Scenario:
    if options.matrix:
        return Scenario.of(options.matrix)
    if options.path is None:
        raise InputError("Give a file, or a matrix with --tp, --fn, --fp and --tn.")
    if options.path.suffix.lower() == document.SUFFIX:
        return options.choose_test(document.load(options.path)[0])
    from metricsgui.io.tables.load import load_scenario

    return load_scenario(options.path, options.request)


def _render(report: Report, kind: str) -> bytes:
    if kind in ("html", "pdf"):  # their plots need Qt
        from metricsgui.view.export.report import render

        return render(report, kind)
    if kind == "csv":
        return csv_report.render(report)
    return (json_report.render if kind == "json" else plain_text.render)(report).encode()
