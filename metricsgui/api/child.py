"""The process that `apart` starts."""

import json
import sys
from dataclasses import replace

from metricsgui.cli import output, report
from metricsgui.io.document import archive
from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.language import explain, set_language
from metricsgui.view.export.formats import render


def main() -> None:
    task = json.loads(sys.argv.pop())
    set_language(task["language"])
    try:
        scenario, _layout = archive.read_from(sys.stdin.buffer, unwatched)
        if "kind" not in task:
            from metricsgui.view.shell.application import run

            sys.exit(run(Options(), task["language"], False, None, unsaved=scenario))
        options = Options(request=Request(positive=task["positive"]))
        made = report.report_of(scenario, options, task["draws"])
        made = replace(made, arguments=tuple(task["arguments"]))
        output.deliver(render(made, task["kind"]), None)
    except InputError as error:
        output.complain(explain(error))
        sys.exit(2)
