"""Choosing what a report holds, and its figures and pages as they are drawn."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu
from sklearn.metrics import roc_auc_score

from metricsgui.io import document
from metricsgui.io.reports import html_report
from metricsgui.io.reports.report import Report
from metricsgui.io.table_formats import as_html
from metricsgui.model import analyse, presets
from metricsgui.model.intervals.bootstrap import resample
from metricsgui.model.layout import Layout
from metricsgui.text import blocks
from metricsgui.text.blocks import Table
from metricsgui.view.export import figures, pdf_fitting, pdf_report, report_dialog, saving
from metricsgui.view.export import report as export
from metricsgui.view.export.figure_dialog import FigureDialog
from metricsgui.view.export.pdf_breaks import top_of
from metricsgui.view.export.report import render, sheet_of
from metricsgui.view.export.report_dialog import ReportDialog
from metricsgui.view.export.sheet import Style
from tests.reports import formats
from tests.reports.expected import NEW, OLD, STUDIES, TRUTH
from tests.view.tour import wait_for_work

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def dialog(window, store):
    store.open(STUDIES["scores"])
    window.commands["report"].trigger()
    return window.findChild(ReportDialog)


def choose(menu, words):
    (action,) = (each for each in menu.actions() if each.text() == words)
    action.trigger()
    return action


def test_the_format_is_chosen_in_the_dialog(qtbot, dialog, monkeypatch):
    offered = []
    monkeypatch.setattr(saving, "ask_path", lambda _parent, _name, kinds: offered.extend(kinds))
    qtbot.keyClick(dialog.format, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.export, LEFT)
    assert offered == [".docx", ".pdf", ".html", ".csv"]


def test_the_next_report_is_offered_in_the_last_format(qtbot, window, store, dialog, monkeypatch):
    monkeypatch.setattr(report_dialog, "export_report", lambda *_: True)
    qtbot.keyClick(dialog.format, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.export, LEFT)
    assert ReportDialog(window, store).format.value() == ".docx"


def test_ticks_are_edits_that_reach_the_file_and_the_document(
    qtbot, store, dialog, tmp_path, monkeypatch
):
    qtbot.keyClick(dialog.preset, Qt.Key.Key_Down)
    assert store.scenario.preset == "stard" and dialog.sections["table2"].isChecked()
    qtbot.keyClick(dialog.sections["table2"], Qt.Key.Key_Space)
    qtbot.mouseClick(dialog.metrics["kappa"], LEFT, pos=QPoint(6, 8))
    qtbot.keyClick(dialog.sections["methods"], Qt.Key.Key_Space)
    store.undo()
    assert dialog.sections["methods"].isChecked()
    document.save(tmp_path / "a.mgui", store.scenario, store.layout)
    saved = document.load(tmp_path / "a.mgui")[0]
    assert "table2" not in presets.sections_of(saved) and "kappa" in saved.report_metrics

    monkeypatch.setattr(saving, "ask_path", lambda *_: tmp_path / "a.html")
    qtbot.mouseClick(dialog.export, LEFT)
    wait_for_work(store)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert ">Kappa<" in page and "Table 2" not in page and "<h2>Methods" in page


def test_tables_are_copied_without_stars(window, store):
    store.open(STUDIES["scores"])
    store.arrange(page="compare")
    window.page.tabs.buttons["table"].click()
    wait_for_work(store)
    window.page.fill_menu(menu := QMenu())
    assert "★" in str(window.page.views["table"].table.table())
    choose(menu, "Copy as Markdown")
    assert "ROC-AUC" in (copied := QApplication.clipboard().text()) and "★" not in copied
    choose(menu.actions()[-1].menu(), "Copy as a table")
    header, old, _new = QApplication.clipboard().text().splitlines()
    assert header.startswith("Test\tCut-off\tn") and "★" not in old
    assert f"\t{((OLD >= 0.5) & TRUTH).sum()}/{TRUTH.sum()} " in old


def test_the_first_figure_takes_a_width_a_title_and_axis_names(qtbot, store, dialog):
    qtbot.mouseClick(dialog.figure, LEFT)
    wait_for_work(store)
    styling = dialog.findChild(FigureDialog)
    typed = {"width": "85 mm", "title": "<b>Figure 2", "x_label": "Alarms", "y_label": "Found"}
    for name, text in typed.items():
        qtbot.keyClicks(styling.fields[name], text + "\r")
    qtbot.keyClicks(styling.fields["width"], "3 m\r")
    assert styling.fields["width"].faulty
    assert Style.of(store.scenario) == (8.5, "<b>Figure 2", "Alarms", "Found")
    drawing = styling.sheet().svg().decode()
    assert float(re.search(r'width="([\d.]+)mm"', drawing)[1]) == pytest.approx(85, abs=0.2)
    assert all(f">{words}<" in drawing for words in ("&lt;b&gt;Figure 2", "Alarms", "Found"))


def test_any_plot_can_be_relabelled_for_export_only(qtbot, window, store):
    store.open(STUDIES["scores"])
    plot = sheet_of("precision_recall", store).figure
    plot.setParent(window)
    figures.add_figure_actions(menu := QMenu(), plot, "PR")
    choose(menu, "Size and labels…")
    styling = window.findChild(FigureDialog)
    qtbot.keyClicks(styling.fields["y_label"], "Hits\r")
    assert b">Hits<" in styling.sheet().svg() and "Hits" not in plot.axis_titles_in_force()


def test_the_journals_roc_figure_is_square_grey_and_explained(store):
    store.open(STUDIES["scores"])
    store.resampled = resample(store.analysis)
    sheet = sheet_of("journal_roc", store)
    square, traces = sheet.figure.places(QRectF(0, 0, 300, 500))[0], sheet.figure.traces()
    assert square.width() == square.height() and traces[0].look.dashes != traces[1].look.dashes
    for trace, scores in zip(traces, (OLD, NEW), strict=True):
        (x, y), area, called = trace.curve, roc_auc_score(TRUTH, scores), scores >= 0.5
        assert abs(np.trapezoid(y, x)) == pytest.approx(area, abs=0.001)  # it is thinned
        assert f"ROC-AUC {area:.3f} (95 % CI 0." in formats.squeezed(trace.label)
        assert trace.dot == pytest.approx((called[~TRUTH].mean(), called[TRUTH].mean()))
    assert [key for key, _words in sheet.figure.keys()] == ["dot", "band", "chance"]  # noqa: SIM118
    image = sheet._replace(title="").image().convertToFormat(QImage.Format.Format_RGB32)
    assert image.allGray()


def test_the_flow_diagram_has_every_count_in_a_box_of_its_own(store):
    store.open(STUDIES["untidy"])
    boxes = list(sheet_of("flow", store).figure.laid_out(600))
    positives = (OLD >= 0.5).sum()
    assert [words[0] for words, _place, _way in boxes] == [
        *("Rows read: 237", "Filtered out: 7", "Left out: 30", "Rows analysed: 200"),
        *(f"Tests positive: {positives}", f"Tests negative: {200 - positives}"),
    ]
    places = [place for _words, place, _way in boxes]
    assert not any(a.intersects(b) for i, a in enumerate(places) for b in places[:i])


@pytest.mark.parametrize("heading", ["", "<h2>Heading</h2><h3>Caption</h3>"])
def test_no_page_parts_a_table_from_its_header_or_its_heading(qapp, heading):
    table = f'<div class="table">{as_html(Table(["Header"], [["Row"]] * 20))}</div>'
    for lines in range(10, 24):
        laid_out = pdf_report._laid_out("<p>Words</p>" * lines + heading + table, QSizeF(600, 400))
        first, row = (laid_out.find(w) for w in ("Heading" if heading else "Header", "Row"))
        assert len({top_of(each.block()) // 400 for each in (first, row)}) == 1


@formats.needs_poppler
@pytest.mark.parametrize("study", ["scores", "typed", "classes", "crowded"])
def test_the_first_page_of_a_pdf_is_the_summary_and_its_figure(qapp, study):
    scored = STUDIES["scores"]
    six = tuple(replace(t, name=f"{t.name} {n}") for t in scored.tests for n in range(3))
    crowded = replace(scored, tests=six, grey_zone=(0.9, 0.9))
    scenario = replace(STUDIES.get(study, crowded), figure_title="Our picture")
    content = render(Report(analyse(scenario), binary=study != "classes"), "pdf")
    first, second, *_rest = "\n".join(formats.pdf_lines(content)).split("Page ")
    assert "Summary" in first and "Our picture" in first and "\nData\n" in second


def test_a_pdf_draws_no_rule_above_a_row_of_intervals(qapp):
    table = blocks.Table(["Name", "Value"], [["a", "0.5"], [blocks.Gloss(""), blocks.Gloss("0–1")]])
    tree = blocks.Tree("Title", "", [blocks.Section("Values", [table])], "en", False, "")
    body = html_report.body(pdf_fitting.fitted(tree, 600, 12), str)
    document = pdf_report._laid_out(body, QSizeF(600, 600))
    cursors = document.find("0.5"), document.find("0–1")
    cells = (each.currentTable().cellAt(each).format().toTableCellFormat() for each in cursors)
    assert [cell.bottomBorder() for cell in cells] == [0, 1]


@formats.needs_poppler
@pytest.mark.parametrize(("cautions", "findings"), [(24, 3), (24, 20), (45, 1)])
def test_the_roc_plot_stays_on_a_crowded_page(qapp, cautions, findings):
    made = Report(analyse(replace(STUDIES["scores"], figure_title="Our picture")))
    words = [*[blocks.Aside("A result.")] * findings, *["A caution."] * cautions]
    page = [*words, blocks.FigureRow(["journal_roc"]), blocks.PageEnd()]
    tree = made.tree()._replace(sections=[blocks.Section("Summary", page)])
    text = "\n".join(formats.pdf_lines(export._illustrated(made, tree, "pdf", Layout())))
    first = text.split("Page ")[0]
    assert "Our picture" in first and first.count("A caution.") >= 24
    assert text.count("A caution.") >= cautions and text.count("A result.") >= findings
    assert ("\nOther " in text) == (cautions + findings > 30)
