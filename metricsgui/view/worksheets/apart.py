"""Lays out a worksheet or a handout in a second process, since Qt would hold up the window.

That process prints a line of JSON for each share done, and then one with the files.
"""

import json
import subprocess
import sys
import tempfile
from base64 import b64decode, b64encode
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from metricsgui.io import child_process
from metricsgui.io.lessons.lesson import Lesson
from metricsgui.io.lessons.reader import parse
from metricsgui.io.worksheets import paper
from metricsgui.model import InputError
from metricsgui.model.evidence.dataset import Progress, part_of
from metricsgui.model.teaching import worksheet
from metricsgui.model.teaching.worksheet import Order
from metricsgui.text.language import _, explain, language, set_language
from metricsgui.text.teaching.exercises import choices
from metricsgui.view.export import saving
from metricsgui.view.state.store import Store
from metricsgui.view.worksheets import files


def save(window: QWidget, store: Store, wanted: Order | Lesson, kinds: dict[str, str]) -> None:
    name = wanted.title if isinstance(wanted, Lesson) else choices.title(wanted)
    if path := saving.ask_path(window, name, kinds, written=paper.paths):
        task = {"kind": path.suffix.lower()[1:], "language": language()}
        label = _("Laying out “{name}”…", name=path.name)
        done = partial(_write, store, path)
        store.jobs.run(partial(_render, wanted, task), done, label=label, writes=path)


def _write(store: Store, path: Path, contents: list[bytes]) -> None:
    try:
        _sheet, *key = files.write(path, contents)
    except InputError as error:
        store.refuse(error)
        return
    if key:
        store.tell(_("Saved as {name}, with the answers in {key}", name=path.name, key=key[0].name))
    else:
        saving.tell_saved(store, path)


def _render(wanted: Order | Lesson, task: dict[str, Any], progress: Progress) -> list[bytes]:
    if isinstance(wanted, Order):
        return _run({**task, "order": asdict(wanted)}, subprocess.DEVNULL, progress)
    with tempfile.TemporaryFile() as file:  # a lesson is too long for a command line
        file.write(wanted.text.encode())
        file.seek(0)
        return _run(task, file.fileno(), progress)


def _run(task: dict[str, Any], stdin: int, progress: Progress) -> list[bytes]:
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(
            child_process.command(__name__, task),
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=complaints,
        ) as process,
    ):
        try:
            for news in map(json.loads, process.stdout or ()):
                if isinstance(news, list):
                    return list(map(b64decode, news))
                progress(news)
        finally:
            process.kill()
        complaints.seek(0)
        problem = complaints.read().decode(errors="replace").strip()
    raise InputError("The worksheet could not be made. {problem}", problem=problem[-1000:])


def main() -> None:
    task = json.loads(sys.argv.pop())
    set_language(task["language"])
    try:
        contents = _lay_out(task)
        _tell([b64encode(each).decode() for each in contents])
    except InputError as error:
        sys.stderr.buffer.write(explain(error).encode())
        sys.stderr.flush()


def _lay_out(task: dict[str, Any]) -> list[bytes]:
    if "order" not in task:
        from metricsgui.view.worksheets import handouts

        return handouts.render(parse(sys.stdin.buffer.read().decode()), task["kind"], _tell)
    order = Order(**task["order"] | {"topics": tuple(task["order"]["topics"])})
    variants = worksheet.variants(order, part_of(_tell, 0, 3))
    return files.render(order, variants, task["kind"], part_of(_tell, 1, 3, span=2))


def _tell(news: object) -> None:
    print(json.dumps(news), flush=True)
