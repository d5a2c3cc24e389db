"""Whatever needs Qt runs in a process of its own, so the caller's never loads or changes it."""

import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any

from metricsgui.io import child_process
from metricsgui.io.document import archive
from metricsgui.io.document.schema import Held
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Notice
from metricsgui.model.errors import columns
from metricsgui.model.evidence.dataset import Column, Dataset, unwatched
from metricsgui.model.layout import Layout
from metricsgui.model.scenario import MAX_KEPT_COLUMNS, MAX_SEARCH_COLUMNS
from metricsgui.text.blanks import Names

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_MOST_CELLS = 1_000_000  # of other columns, that are handed over as they are


def render(scenario: Scenario, **task: Any) -> bytes:
    with _start(scenario, task, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            content, complaint = process.communicate()
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        problem = complaint.decode(errors="replace").strip()
        raise InputError("The report could not be drawn: {problem}", problem=problem[-1000:])
    return bytes(content)


def show(scenario: Scenario, **task: Any) -> None:
    """The window outlives the caller, and an interrupt meant for the caller does not close it."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise InputError(
            "There is no display for the window. Save a document with save('name.mgui'), and open "
            "it on a desktop."
        )
    # Not the caller's streams: whoever reads those would wait until the window closed.
    complaints = tempfile.TemporaryFile()  # noqa: SIM115
    streams = {"stdout": subprocess.DEVNULL, "stderr": complaints, "start_new_session": True}
    process = _start(_with_shortfall(scenario), task, partial(_to_explore, scenario), **streams)
    threading.Thread(target=_watch, args=(process, complaints), daemon=True).start()


def _others(scenario: Scenario, dataset: Dataset) -> tuple[list[str], list[str], list[str]]:
    """The unsaved columns: those that the window has room for, the rest, and other models'."""
    saved = scenario.saved_columns(dataset)
    room = min(MAX_SEARCH_COLUMNS, max(MAX_KEPT_COLUMNS - len(saved), 0))
    others = [name for name in dataset.other_columns if name not in saved]
    # Without the table, the window would take another model's scores for a feature.
    rivals = dataset.origin.predicting(unwatched) if dataset.origin and others else set()
    alone = scenario.search_columns if len(scenario.search_columns) == 1 else ()
    withheld = [name for name in others if name in rivals and name not in alone]
    others = [name for name in others if name not in withheld]
    others.sort(key=lambda name: name not in scenario.search_columns)
    return others[:room], others[room:], withheld


def _with_shortfall(scenario: Scenario) -> Scenario:
    """Or a search for weak spots would seem to have covered the whole table."""
    rows, source = scenario.test.rows, scenario.source
    try:
        _fitting, left, withheld = _others(scenario, rows.dataset) if rows else ([], [], [])
    except InputError:
        return scenario
    notes = []
    if left:
        notes.append(
            Notice(
                "Columns that did not fit in the window: {n}. Name those that you need in "
                "keep_column.",
                {"n": len(left)},
            )
        )
    if withheld:
        notes.append(
            Notice(
                "Left out as another model's predictions: {columns}. If one is a feature, name it "
                "in keep_column.",
                {"columns": Names.of(withheld)},
            )
        )
    if not notes:
        return scenario
    return replace(scenario, source=replace(source, notes=(*notes, *source.notes)))


def _to_explore(scenario: Scenario, dataset: Dataset) -> dict[str, Column]:
    """Its other columns too, for groups, weak spots and rows. Of a large table, their groups."""
    saved = scenario.saved_columns(dataset)
    with suppress(InputError):  # the file has changed, but the result can still be shown
        others, _left, _withheld = _others(scenario, dataset)
        if len(dataset) * len(others) <= _MOST_CELLS:
            return saved | dataset.kept(others)
        groups = columns.groupings(dataset, others)
        return saved | {name: found.column for name, found in groups.items() if found}
    return saved


def _watch(process: subprocess.Popen[bytes], complaints: IO[bytes]) -> None:
    with complaints:
        if process.wait() > 0:
            complaints.seek(0)
            print(complaints.read().decode(errors="replace").strip(), file=sys.stderr)


def _start(
    scenario: Scenario, task: dict[str, Any], held: Held | None = None, **streams: Any
) -> subprocess.Popen[bytes]:
    """Its input is a document in a file without a name, which goes when both have closed it."""
    with tempfile.TemporaryFile(prefix="metricsgui-") as document:
        archive.write_to(document, scenario, Layout(), unwatched, held)
        document.seek(0)
        command = child_process.command("metricsgui.api.child", task)
        return subprocess.Popen(command, stdin=document, **streams)
