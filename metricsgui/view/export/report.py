"""Reports with their plots, from the window or from a machine with no display."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import delete

from metricsgui.io.reports import csv_report, html_report
from metricsgui.io.reports.report import Report
from metricsgui.model import analyse
from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout
from metricsgui.model.studies.bootstrap import resample
from metricsgui.text.blocks import Section
from metricsgui.text.decide import why_no_calibration
from metricsgui.text.language import _, say
from metricsgui.view.export import classes_picture, pdf_report, saving
from metricsgui.view.export.figures import PDF
from metricsgui.view.export.sheet import Sheet, light_theme
from metricsgui.view.export.tables import CSV
from metricsgui.view.pages.compare import winner_map
from metricsgui.view.pages.decide.benefit import DecisionCurvePlot
from metricsgui.view.pages.decide.calibration import CalibrationPlot
from metricsgui.view.plots import FIGURES, make_figure
from metricsgui.view.state.jobs import Progress
from metricsgui.view.state.store import Store
from metricsgui.view.style.qt_application import application

DRAWS = 2000
_KINDS = {".pdf": PDF, ".html": Phrase("Web page"), ".csv": CSV}
_PLOTS = (("scores", "by_prevalence"), ("roc", "precision_recall"))
_HALF_WIDTH, _FULL_WIDTH = QSize(396, 270), QSize(816, 420)


def render(report: Report, kind: str) -> bytes:
    """`kind` is "html" or "pdf"."""
    if QApplication.instance() is None and sys.platform == "linux":
        # Elsewhere the usual platform needs no screen, and is the only one that finds the fonts.
        QApplication(["metricsgui", "-platform", "offscreen"])
    application()
    return _render(report, report.sections(), kind, Layout())


def _render(report: Report, sections: Sequence[Section], kind: str, layout: Layout) -> bytes:
    with _plots(report, layout) as rows:
        if kind == "pdf":
            return pdf_report.render(report, sections, rows)
        pictures = [
            html_report.Picture(sheet.title, sheet.svg(), sheet.inner.width() > _HALF_WIDTH.width())
            for row in rows
            for sheet in row
        ]
    return html_report.page(report, sections, pictures)


@contextmanager
def _plots(report: Report, layout: Layout) -> Iterator[list[list[Sheet]]]:
    """On a store of their own, so that nothing the window hides or marks reaches the page."""
    store = Store(report.analysis.scenario)
    store.layout = Layout(drawn=layout.drawn)
    store.resampled = report.resampled
    rows: list[list[Sheet]] = []
    try:
        with light_theme(store):
            rows += _rows(report, store)
            yield rows
    finally:
        for sheet in (sheet for row in rows for sheet in row):
            delete(sheet.figure)
        delete(store)


def _rows(report: Report, store: Store) -> Iterator[list[Sheet]]:
    analysis, table = report.analysis, report.analysis.scenario.multiclass
    if table and len(table.classes) <= classes_picture.MOST_CLASSES:
        yield [Sheet.of(classes_picture.ClassesPicture(store), say(classes_picture.TITLE))]
    if not (report.binary and analysis.has_both_classes):
        return
    for row in _PLOTS:
        yield [Sheet(make_figure(n, store), say(FIGURES[n][0]), _HALF_WIDTH) for n in row]
    if not why_no_calibration(analysis):
        yield [
            Sheet(CalibrationPlot(store), _("Calibration"), _HALF_WIDTH),
            Sheet(DecisionCurvePlot(store), _("Decision curve"), _HALF_WIDTH),
        ]
    if len(analysis.scenario.tests) > 1:
        yield [Sheet(winner_map.WinnerMap(store), say(winner_map.TITLE), _FULL_WIDTH)]


def export_report(window: QWidget, store: Store) -> None:
    scenario, layout, known = store.scenario, store.layout, store.resampled
    name = _("Report {source}", source=Path(say(scenario.source.title)).stem)
    path = saving.ask_path(window, name, _KINDS)
    if path is None:
        return
    kind, comma = path.suffix.lower()[1:], saving.system_uses_comma()

    def work(progress: Progress) -> tuple[Report, list[Section] | bytes]:
        analysis = analyse(scenario)
        current = known and known.analysis.scenario is scenario and known.draws >= DRAWS
        resampled = known if current else None
        if resampled is None and not analysis.modelled:
            resampled = resample(analysis, DRAWS, progress=progress)
        report = Report(analysis, resampled)
        return report, csv_report.render(report, comma) if kind == "csv" else report.sections()

    def done(found: tuple[Report, list[Section] | bytes]) -> None:
        report, content = found
        if not isinstance(content, bytes):
            content = _render(report, content, kind, layout)
        saving.write(store, path, content)

    store.jobs.run(work, done, label=_("Working out the report's intervals…"))
