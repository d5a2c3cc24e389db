"""`metricsgui` opens the window; `metricsgui report` writes the same analysis without one."""

import os
import sys

from metricsgui.cli import arguments
from metricsgui.io.tables.temporary import sweep
from metricsgui.model import InputError
from metricsgui.text.language import explain


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    reporting = argv[:1] == ["report"]
    try:
        given = arguments.parse(argv[reporting:], reporting)
        options = arguments.options(given)
        sweep()
        if reporting:
            from metricsgui.cli.report import write_report

            write_report(options, arguments.report_format(given), given.output, given.bootstrap)
            return 0
        from metricsgui.view.shell.application import run

        return run(options, given.lang, given.projector, given.screenshot)
    except InputError as error:
        print(f"metricsgui: {explain(error)}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
