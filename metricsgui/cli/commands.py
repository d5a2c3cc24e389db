"""From the words on the command line to the command that they name, and its exit status."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO

from metricsgui.cli import arguments, output, parsers
from metricsgui.cli.output import STANDARD
from metricsgui.cli.repeating import repeatable
from metricsgui.io.options import Options
from metricsgui.io.tables.opening.leftovers import sweep
from metricsgui.model import InputError
from metricsgui.model.base.messages import well_formed
from metricsgui.text.language import explain, say


def run(argv: list[str]) -> int:
    try:
        if argv[:1] == ["plan"]:
            from metricsgui.cli import plan

            plan.write_plan(_parsed(plan.parse, argv[1:]))
        elif argv[:1] == ["worksheet"]:
            from metricsgui.cli import worksheet

            worksheet.write_worksheet(_parsed(worksheet.parse, argv[1:]))
        else:
            return _report(argv[1:]) if argv[:1] == ["report"] else _window(argv)
    except InputError as error:
        output.complain(f"metricsgui: {explain(error)}\n")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _report(argv: list[str]) -> int:
    given, options = _given(argv, reporting=True)
    if given.rows is not None or given.corrected:
        from metricsgui.cli.rows import write_rows

        write_rows(options, given)
        return 0
    from metricsgui.cli.report import write_report

    kind = arguments.report_format(given)
    return write_report(options, kind, given.output, given.bootstrap, repeatable(argv, given))


def _window(argv: list[str]) -> int:
    given, options = _given(argv, reporting=False)
    if STANDARD in options.inputs:
        raise InputError("Only metricsgui report reads standard input.")
    if given.screenshot:
        output.check(given.screenshot, "png", options.inputs)
    from metricsgui.view.shell import application

    return application.run(options, given.lang, given.projector, given.screenshot)


def _given(argv: list[str], reporting: bool) -> tuple[Namespace, Options]:
    given = _parsed(partial(parsers.parse, reporting=reporting), argv)
    if given.positive:  # it is saved and reported; a path needs its own bytes
        given.positive = well_formed(given.positive)
    options = arguments.options(given)
    sweep()
    return given, options


def _parsed(parse: Callable[[list[str]], Namespace], argv: list[str]) -> Namespace:
    """Argparse would ignore a failed write, and crash on a letter that the encoding lacks."""
    shown, complaints = StringIO(), StringIO()
    try:
        with redirect_stdout(shown), redirect_stderr(complaints):
            parsers.choose_language(argv)
            return parse(argv)
    except SystemExit:
        output.complain(say(complaints.getvalue()))
        if shown.getvalue():
            output.show(shown.getvalue())
        raise
