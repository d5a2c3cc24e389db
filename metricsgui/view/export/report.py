"""Reports with their plots, from the window or from a machine with no display."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import delete

from metricsgui.io.reports import csv_report, html_report
from metricsgui.io.reports.report import Report
from metricsgui.model import InputError, analyse
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.dataset import counting, part_of, unwatched
from metricsgui.model.intervals.bootstrap import resample
from metricsgui.model.layout import Layout
from metricsgui.model.scenario import CLINICAL
from metricsgui.text.blocks import Tree
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _, language, say, speaking
from metricsgui.text.studies import planning
from metricsgui.view.export import classes_picture, pdf_report, saving
from metricsgui.view.export.first_page import first_page
from metricsgui.view.export.flow_diagram import FlowDiagram
from metricsgui.view.export.journal_roc import JournalRoc, journal_sheet
from metricsgui.view.export.sheet import PER_CENTIMETRE, Sheet, Style
from metricsgui.view.export.sheet_saving import PDF
from metricsgui.view.export.tables import CSV
from metricsgui.view.pages.compare import winner_map
from metricsgui.view.pages.decide.benefit import DecisionCurvePlot
from metricsgui.view.pages.decide.calibration import CalibrationPlot
from metricsgui.view.pages.decide.cut_offs.plots import GreyZonePlot
from metricsgui.view.pages.groups.by_group import GroupsForest
from metricsgui.view.planning.plot import PlanPlot
from metricsgui.view.plots import FIGURES, make_figure
from metricsgui.view.state.jobs import Progress, let_the_window_run
from metricsgui.view.state.matrix_style import truth_in_columns
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.qt_application import application
from metricsgui.view.worksheets.curve import ExerciseCurve

KINDS = {".pdf": PDF, ".docx": Phrase("Word document"), ".html": Phrase("Web page"), ".csv": CSV}
_HALF_WIDTH, _FULL_WIDTH = QSize(396, 270), QSize(816, 420)


def start_qt() -> None:
    if QApplication.instance() is None and sys.platform == "linux":
        # Elsewhere the usual platform needs no screen, and is the only one that finds the fonts.
        QApplication(["metricsgui", "-platform", "offscreen"])
    application()


def render(report: Report, kind: str) -> bytes:
    """`kind` is "html", "pdf" or "docx"."""
    start_qt()
    return _illustrated(report, report.tree(), kind, Layout())


def _illustrated(
    report: Report, tree: Tree, kind: str, layout: Layout, progress: Progress = unwatched
) -> bytes:
    with speaking(tree.language), _sheets(report, tree, layout, progress) as sheets:
        on_paper = report.for_people and kind != "html"
        if on_paper and (first := sheets.get(report.first_figure)):
            summary, *rest = tree.sections
            blocks, sheets[report.first_figure] = first_page(summary.blocks, first, report.scenario)
            tree = tree._replace(sections=[summary._replace(blocks=blocks), *rest])
        return written(tree, sheets, kind, progress)


def written(
    tree: Tree, sheets: dict[str, Sheet], kind: str, progress: Progress = unwatched
) -> bytes:
    """`sheets` has every figure of the tree, by id."""
    if kind == "pdf":
        return pdf_report.write(tree, sheets, progress)
    if kind == "docx":
        return _for_word(tree, sheets, progress)
    drawn = counting(sheets.items(), progress)
    pictures = {name: html_report.Picture(_told(sheet), sheet.svg()) for name, sheet in drawn}
    return html_report.write(tree, pictures)


def _told(sheet: Sheet) -> str:
    """For a reader who cannot see it."""
    in_words = isinstance(sheet.figure, JournalRoc | FlowDiagram | ExerciseCurve)
    return sentences(sheet.title, sheet.figure.description() if in_words else "")


def as_png(sheets: dict[str, Sheet], progress: Progress) -> dict[str, bytes]:
    return {name: sheet.png() for name, sheet in counting(sheets.items(), progress)}


def _for_word(tree: Tree, sheets: dict[str, Sheet], progress: Progress) -> bytes:
    from metricsgui.io.reports import docx_report

    images = as_png(sheets, part_of(progress, 0, 2))
    pictures = {
        name: docx_report.Picture(_told(sheet), images[name], sheet.size.width() / PER_CENTIMETRE)
        for name, sheet in sheets.items()
    }
    return docx_report.write(tree, pictures, pdf_report.uses_letter(), part_of(progress, 1, 2))


@contextmanager
def _sheets(
    report: Report, tree: Tree, layout: Layout, progress: Progress
) -> Iterator[dict[str, Sheet]]:
    """The tree's figures, on a store of their own: nothing that the window hides is hidden here."""
    store = Store(report.scenario)
    store.layout = Layout(drawn=layout.drawn, roc_axis=layout.roc_axis)
    store.resampled = report.resampled or resample(report.analysis)
    sheets: dict[str, Sheet] = {}
    try:
        for figure_id in dict.fromkeys(each for row in tree.figures for each in row.ids):
            progress(0)
            with painting.on_paper():
                sheet = sheet_of(figure_id, store, report.binary)
            is_first = figure_id == report.first_figure
            sheets[figure_id] = sheet.styled(Style.of(report.scenario)) if is_first else sheet
        yield sheets
    finally:
        for sheet in sheets.values():
            delete(sheet.figure)
        delete(store)


def sheet_of(figure_id: str, store: Store, binary: bool = True) -> Sheet:
    """Any of Explore's figures, or one that belongs to another page."""
    if figure_id.startswith("groups:"):
        forest = GroupsForest(store, figure_id.removeprefix("groups:"))
        return Sheet(
            forest, forest.stand_in_name(), QSize(_FULL_WIDTH.width(), forest.paper_height)
        )
    match figure_id:
        case "journal_roc":
            return journal_sheet(store)
        case "flow":
            return Sheet.of(FlowDiagram(store, binary), "")  # its section's heading will do
        case "classes":
            return Sheet.of(classes_picture.ClassesPicture(store), say(classes_picture.TITLE))
        case "winner_map":
            return Sheet(winner_map.WinnerMap(store), say(winner_map.TITLE), _FULL_WIDTH)
        case "plan":
            return Sheet(PlanPlot(store), say(planning.PLOT_TITLE), _FULL_WIDTH)
        case "grey_zone":
            return Sheet(GreyZonePlot(store), _("Rule out and rule in"), _FULL_WIDTH)
        case "calibration":
            return Sheet(CalibrationPlot(store), _("Calibration"), _HALF_WIDTH)
        case "stated_calibration":
            title = _("Calibration before the correction")
            return Sheet(CalibrationPlot(store, as_stated=True), title, _HALF_WIDTH)
        case "decision_curve":
            return Sheet(DecisionCurvePlot(store), _("Decision curve"), _HALF_WIDTH)
    return Sheet(make_figure(figure_id, store), say(FIGURES[figure_id][0]), _HALF_WIDTH)


def export_report(window: QWidget, store: Store, document: str = "", suffix: str = ".pdf") -> bool:
    """Whether a file was chosen. `document` is the name under which the work was last saved."""
    scenario, layout = store.scenario, store.layout
    if truth_in_columns(store):
        scenario = replace(scenario, matrix_style=CLINICAL)
    name = _("Report {source}", source=Path(say(scenario.source.title)).stem)
    if path := saving.ask_path(window, name, {suffix: KINDS[suffix]} | KINDS):
        whole = path.suffix.lower() == ".csv"
        _export(store, path, Report(analyse(scenario), whole=whole, document=document), layout)
    return path is not None


def _export(store: Store, path: Path, report: Report, layout: Layout) -> None:
    kind, comma, style = path.suffix.lower()[1:], saving.system_uses_comma(), store.style_count

    def work(progress: Progress) -> tuple[Report, Tree, bytes | None]:
        ready = report
        if report.resampled is None and not report.analysis.modelled:
            ready = replace(report, resampled=resample(report.analysis, progress=progress))
        tree = ready.tree()
        if kind == "docx":  # slow to load
            import_module("metricsgui.io.reports.docx_report")
        return ready, tree, csv_report.write(tree, comma) if kind == "csv" else None

    def done(found: tuple[Report, Tree, bytes | None]) -> None:
        ready, tree, content = found
        # The language may have changed under the worker, even if it has since changed back.
        if store.style_count != style or tree.language != language():
            _export(store, path, ready, layout)
            return
        try:
            content = content or _illustrated(ready, tree, kind, layout, let_the_window_run)
            saving.write(store, path, content)
        except InputError as error:
            store.refuse(error)

    store.jobs.run(work, done, label=_("Working out the report's intervals…"), writes=path)
