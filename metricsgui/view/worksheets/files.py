"""A worksheet's files: the sheet and its key, or one bank for Moodle."""

from pathlib import Path

from shiboken6 import delete

from metricsgui.io.atomic import write_together
from metricsgui.io.worksheets import moodle, paper
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.dataset import Progress, part_of, unwatched
from metricsgui.model.teaching.worksheet import Order
from metricsgui.view.export import report
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.export.sheet_saving import PDF
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.worksheets.curve import ExerciseCurve

ON_PAPER: dict[str, str] = {".pdf": PDF, ".docx": Phrase("Word document")}
FOR_MOODLE: dict[str, str] = {".xml": Phrase("Moodle question bank")}


def write(path: Path, contents: list[bytes]) -> list[Path]:
    """One for each of `paper.paths`."""
    paths = paper.paths(path)
    write_together(dict(zip(paths, contents, strict=True)))
    return paths


def render(
    order: Order, variants: paper.Variants, kind: str, progress: Progress = unwatched
) -> list[bytes]:
    report.start_qt()
    curves = {
        paper.figure_id(e.exercise): e.exercise for v in variants for e in v if e.exercise.curve
    }
    store = Store(variants[0][0].exercise.scenario)
    sheets = {name: Sheet.of(ExerciseCurve(store, posed), "") for name, posed in curves.items()}
    try:
        with painting.on_paper():
            if kind == "xml":
                pictures = report.as_png(sheets, progress)
                return [moodle.write(order, variants, pictures)]
            return [
                report.written(paper.sheet(order, variants), sheets, kind, part_of(progress, 0, 2)),
                report.written(paper.key(order, variants), {}, kind, part_of(progress, 1, 2)),
            ]
    finally:
        for sheet in sheets.values():
            delete(sheet.figure)
        delete(store)
