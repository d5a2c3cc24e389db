"""`metricsgui report`."""

from dataclasses import replace
from pathlib import Path

from metricsgui.cli.output import check, complain, deliver
from metricsgui.io import document
from metricsgui.io.options import Options
from metricsgui.io.reports.report import Report
from metricsgui.io.table_formats import one_line
from metricsgui.model import InputError, Scenario, analyse
from metricsgui.model.intervals.bootstrap import resample
from metricsgui.text import requirements
from metricsgui.view.export.formats import render

_OF_TWO_CLASSES = {
    "prevalence": "--prevalence",
    "priority": "--priority",
    "costs": "--cost-fn",
    "as_risk": "--as-risk",
    "beta": "--beta",
}


def write_report(
    options: Options, kind: str, output: Path | None, draws: int | None, arguments: tuple[str, ...]
) -> int:
    """Returns the exit status."""
    check(output, kind, options.inputs)
    report = report_of(adjusted(load(options), options), options, draws)
    deliver(render(replace(report, arguments=arguments), kind), output)
    checks = requirements.checked(report.each_test)
    if unchecked := requirements.unchecked_rows(checks):
        complain(one_line(f"metricsgui: --require: {unchecked}") + "\n")
    unmet = [each for each in checks if not each.holds]
    for each in unmet:
        complain(one_line(f"metricsgui: --require '{each.requirement}': {each.sentence}") + "\n")
    return 1 if unmet else 0


def adjusted(scenario: Scenario, options: Options) -> Scenario:
    """The window has a class open for these options to act on, but a report has none."""
    scenario = options.adjust(scenario)
    if scenario.multiclass and options.request.positive is None:
        given = ["--threshold"] * (options.threshold is not None)
        given += [option for field, option in _OF_TWO_CLASSES.items() if field in options.answers]
        if given:
            raise InputError("With many classes, {option} needs --positive.", option=given[0])
    return scenario


def report_of(scenario: Scenario, options: Options, draws: int | None) -> Report:
    analysis = analyse(scenario)
    report = Report(
        analysis,
        resample(analysis, draws) if draws else None,
        binary=scenario.multiclass is None or options.request.positive is not None,
    )
    if {"x_label", "y_label"} & options.answers.keys() and report.first_figure != "journal_roc":
        raise InputError(
            "--x-label and --y-label name the axes of a ROC curve, which needs scores."
        )
    return report


def load(options: Options) -> Scenario:
    if options.typed:
        return Scenario.of(options.typed)
    if options.path is None:
        raise InputError("Give a file, or a matrix with --tp, --fn, --fp and --tn.")
    if options.path.suffix.lower() == document.SUFFIX:
        return options.choose_test(document.load(options.path)[0])
    from metricsgui.io.tables.load import load_scenario

    return load_scenario(options.path, options.request)
