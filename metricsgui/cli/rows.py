"""`metricsgui report --rows CELL` and `--corrected`: a list of rows, in place of a report."""

from argparse import Namespace
from contextlib import suppress

from metricsgui.cli import output
from metricsgui.cli.report import adjusted, load
from metricsgui.io.atomic import atomic_file
from metricsgui.io.corrected import corrected_rows
from metricsgui.io.listing import Listing
from metricsgui.io.options import Options
from metricsgui.io.table_formats import language_uses_comma
from metricsgui.model import InputError
from metricsgui.model.errors.cell_rows import cell_rows, require_rows
from metricsgui.text.language import say
from metricsgui.text.studies import cell_rows as words


def write_rows(options: Options, given: Namespace) -> None:
    path, option = given.output, "--corrected" if given.corrected else "--rows"
    if given.corrected and given.rows is not None:
        raise InputError("Give --rows or --corrected, and not both.")
    if (given.format or (path and path.suffix.lower()[1:]) or "csv") != "csv":
        raise InputError("{option} writes a CSV file, and no other format.", option=option)
    if given.bootstrap or options.answers.keys() & {"requirements", "weak_spots", "worst_errors"}:
        raise InputError(
            "{option} writes no report, so ask for the report in a command of its own.",
            option=option,
        )
    with suppress(OSError):  # which `check` words
        if path and path.is_file() and path.stat().st_size:  # even ours may have been annotated
            raise InputError(
                "“{name}” exists. Choose another name, or delete it first.", name=str(path)
            )
    output.check(path, "csv", options.inputs)
    scenario = adjusted(load(options), options)
    require_rows(scenario.test, option)
    if not given.corrected:
        cell = words.parse_cell(given.rows, scenario, options.request.positive is not None)
        listing = Listing.of(cell_rows(scenario.test, cell))
    elif scenario.test.correction:
        listing = corrected_rows(scenario.test)
    else:
        raise InputError("--corrected needs --recalibrate.")
    if words.lacks_columns(listing.found.rows.dataset):
        output.complain(f"metricsgui: {say(words.ONLY_KEPT)}\n")
    pieces = listing.as_csv(language_uses_comma())
    if path:
        with atomic_file(path) as file:
            file.writelines(pieces)
    else:
        for piece in pieces:
            output.deliver(piece, None)
