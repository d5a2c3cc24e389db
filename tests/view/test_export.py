import base64
import csv
import io
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QWidget

from metricsgui.io.reports import csv_report
from metricsgui.io.reports.report import Report
from metricsgui.model import Matrix, Scenario, analyse
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text.blocks import Number, Section, Table
from metricsgui.text.language import set_language
from metricsgui.view.export import saving
from metricsgui.view.export.figures import add_figure_actions
from metricsgui.view.export.report import export_report, render
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.export.tables import add_table_actions
from metricsgui.view.panel import Figure
from metricsgui.view.planning.dialog import PlanDialog
from metricsgui.view.plots import FIGURES, make_figure
from metricsgui.view.style import theme
from tests.sharing.samples import FORMULA, MARKUP, many_classes, scored
from tests.view.text_audit import settle

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="reads PDF with Poppler")


@pytest.fixture
def pick(qtbot, window):
    """Fills a menu and clicks one of its entries."""

    def click(fill, words):
        menu = QMenu(window)
        fill(menu)
        menu.popup(window.pos())
        action = next(action for action in menu.actions() if action.text() == words)
        qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())

    return click


@pytest.fixture
def to_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "system_uses_comma", lambda: False)
    monkeypatch.setattr(saving, "ask_path", lambda _, name, kinds: tmp_path / f"out{min(kinds)}")


def pdf_text(content):
    found = subprocess.run(["pdftotext", "-layout", "-", "-"], input=content, capture_output=True)
    return unicodedata.normalize("NFKC", found.stdout.decode())  # without ligatures


def svg_texts(content):
    return [node.text.strip() for node in ElementTree.fromstring(content).findall(".//{*}text")]


def csv_lines(content, separator=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def roc(window):
    return window.findChild(object, "roc")


def test_a_saved_picture_is_at_print_resolution(window, pick, to_folder, tmp_path):
    pick(lambda menu: add_figure_actions(menu, roc(window), "ROC"), "Save as PNG…")
    image = QImage(str(tmp_path / "out.png"))
    assert image.dotsPerMeterX() * 0.0254 >= 300
    assert image.width() / image.dotsPerMeterX() == pytest.approx(0.15, abs=0.005)
    assert window.toast.message.text() == "Saved as out.png"


def test_a_copy_is_the_same_from_any_window_and_leaves_it_as_it_was(qtbot, window, pick):
    expected = Sheet.of(roc(window), "ROC").image()
    window.store.set_theme(theme.DARK)
    window.resize(1900, 1100)
    qtbot.wait(50)
    before = roc(window).grab().toImage()
    pick(lambda menu: add_figure_actions(menu, roc(window), "ROC"), "Copy as a picture")
    copied = QApplication.clipboard().image()
    assert copied == expected
    assert copied.pixelColor(1, 1).name() == "#ffffff"
    assert theme.current() is theme.DARK
    qtbot.waitUntil(lambda: roc(window).grab().toImage() == before)


class Eavesdropper(QObject):
    """Hears every event that changes how a widget looks."""

    def __init__(self):
        super().__init__()
        self.heard = []

    def eventFilter(self, target, event):
        if re.search("Palette|Font|Resize|Move|Style|Show|Hide|Layout", event.type().name):
            self.heard.append((target, event.type()))
        return False


@pytest.mark.parametrize("page", ["explore", "compare", "decide", "lab", "path"])
def test_an_export_touches_no_widget(window, store, page):
    store.set_theme(theme.DARK)
    store.arrange(page=page)
    settle()
    figures = [each for each in window.findChildren(Figure) if each.isVisible()]
    before, listener = (window.grab().toImage(), QApplication.palette()), Eavesdropper()
    for signal in (store.restyled, store.changed):
        signal.connect(lambda: listener.heard.append("the store"))
    for widget in (window, *window.findChildren(QWidget)):
        widget.installEventFilter(listener)
    drawings = [Sheet.of(figure, "Title").svg() for figure in figures]
    if page == "explore":
        render(Report(store.analysis), "pdf")
    assert listener.heard == []
    assert theme.current() is theme.DARK
    assert (window.grab().toImage(), QApplication.palette()) == before
    store.set_theme(theme.LIGHT)
    window.resize(1900, 1100)
    settle()
    assert len(figures) > 1
    assert [Sheet.of(figure, "Title").svg() for figure in figures] == drawings


@pytest.mark.parametrize("figure_id", FIGURES)
def test_every_figure_is_a_titled_drawing(qtbot, store, figure_id):
    qtbot.addWidget(figure := make_figure(figure_id, store))
    texts = svg_texts(Sheet.of(figure, "The title").svg())
    assert "The title" in texts
    assert len(texts) > 3
    assert not figure.badge() or figure.badge() in texts


def test_the_matrix_says_which_counts_it_shows(window):
    window.store.edit(
        replace(window.store.scenario.with_test(rule=Threshold(1.0)), prevalence=0.02)
    )
    texts = svg_texts(Sheet.of(window.matrix_card.matrix, "Matrix").svg())
    assert "Per 10,000 people (prevalence: 2\u00a0%) · modelled · illustrative" in texts
    assert {"200", "9,800", "10,000"} <= set(texts)


@needs_poppler
@pytest.mark.parametrize("name", ["matrix", "scores"])
def test_class_names_stay_text_in_figures(window, name):
    window.store.answer(positive=MARKUP, negative=FORMULA)
    sheet = Sheet.of(window.findChild(object, name), "a\x01<i>b")
    assert {MARKUP, FORMULA} <= set(svg_texts(sheet.svg()))
    assert {MARKUP, FORMULA} <= set(pdf_text(sheet.pdf()).split())
    assert b"/Subtype /Image" not in sheet.pdf()


def test_a_table_is_copied_and_saved(window, pick, to_folder, tmp_path):
    def fill(menu):
        add_table_actions(menu, Table([MARKUP, "n"], [[FORMULA, Number("−2", -2)]]), window)

    clipboard = QApplication.clipboard()
    pick(fill, "Copy as a table")
    assert clipboard.text() == "<b>x</b>\tn\n'=1+1\t-2\n"
    assert "&lt;b&gt;x" in clipboard.mimeData().html()
    pick(fill, "Copy as Markdown")
    assert clipboard.text().startswith(r"| \<b\>x")
    pick(fill, "Copy as LaTeX")
    assert r"\textless{}b\textgreater{}x" in clipboard.text()
    pick(fill, "Save as CSV…")
    assert csv_lines((tmp_path / "out.csv").read_bytes()) == [{MARKUP: "'=1+1", "n": "-2"}]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("a", "a.pdf"),
        ("a.HTML", "a.HTML"),
        ("cut 0.5", "cut 0.5.pdf"),
        ("data.csv", "data.csv.pdf"),
    ],
)
def test_the_chosen_name_always_tells_the_format(qtbot, window, tmp_path, typed, expected):
    def type_name():
        field = window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        field.selectAll()
        qtbot.keyClicks(field, typed)
        qtbot.keyClick(field, Qt.Key.Key_Return)

    QTimer.singleShot(0, type_name)
    path = saving.ask_path(window, "a/b: c", {".pdf": "PDF", ".html": "Web"}, tmp_path)
    assert path == tmp_path / expected


@pytest.mark.parametrize("scenario", [scored(), replace(many_classes(), show_model=True)])
def test_the_web_page_stands_alone_and_names_stay_text(scenario):
    page = render(Report(analyse(scenario)), "html").decode()
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert not re.search(r"<(b|i|script|link|a|iframe)\b|url\(|@import|https?:", page)
    sources = re.findall(r'src="([^"]*)"', page)
    drawings = [base64.b64decode(s.removeprefix("data:image/svg+xml;base64,")) for s in sources]
    texts = {text for drawing in drawings for text in svg_texts(drawing)}
    assert {"ROC curve", MARKUP} <= texts
    assert ("class 2" in texts) == bool(scenario.multiclass)  # in the heat map
    assert ("Winner map" in texts) == (len(scenario.tests) > 1)


@needs_poppler
@pytest.mark.parametrize("scenario", [scored(), replace(many_classes(), show_model=True)])
def test_the_pdf_has_every_section_and_the_plots(store, scenario):
    store.set_theme(theme.DARK)
    report = Report(analyse(scenario))
    text = pdf_text(render(report, "pdf"))
    for words in (MARKUP, FORMULA, "ROC curve", "Page 2 of", *(s.title for s in report.sections())):
        assert words in text
    assert theme.current() is theme.DARK


@needs_poppler
def test_a_wide_table_loses_no_number_in_the_pdf(monkeypatch):
    row = [Number(f"{n:,}", n) for n in range(10_000, 10_050)]
    sections = [Section("Wide", [Table([f"class{n}" for n in range(50)], [row])])]
    monkeypatch.setattr(Report, "sections", lambda _: sections)
    text = pdf_text(render(Report(analyse(EXAMPLES["covid"])), "pdf"))
    assert {figure.text for figure in row} <= set(text.split())


@pytest.mark.parametrize("matrix", [Matrix(5, 1, 0, 0), Matrix(5, 0, 0, 5)])
def test_degenerate_tables_have_reports(matrix):
    assert render(Report(analyse(Scenario.of(matrix))), "pdf").startswith(b"%PDF")


def test_the_program_exits_cleanly_with_a_table_on_the_clipboard():
    script = """
from PySide6.QtWidgets import QApplication
from metricsgui.text.blocks import Table
from metricsgui.view.export.tables import copy_table
application = QApplication([])
copy_table(Table(["a"], [["b"]]))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_pdf_needs_no_display():
    script = """
import sys
from metricsgui.io.reports.report import Report
from metricsgui.model import Matrix, Scenario, analyse
from metricsgui.view.export.report import render
sys.stdout.buffer.write(render(Report(analyse(Scenario.of(Matrix(1, 2, 3, 4)))), "pdf"))
"""
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("QT_")}
    found = subprocess.run([sys.executable, "-c", script], env=bare, capture_output=True)
    assert (found.returncode, found.stdout[:4], found.stderr) == (0, b"%PDF", b"")


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("es", ";")])
def test_the_csv_report_is_tidy_and_exact(language, separator):
    set_language(language)
    analysis = analyse(Scenario.of(Matrix(5, 40, 4, 3), positive=FORMULA, negative=MARKUP))
    lines = csv_lines(csv_report.render(Report(analysis)), separator)
    mcc = next(line for line in lines if line["id"] == "mcc")
    assert float(mcc["value"].replace(",", ".")) == analysis["mcc"].value < 0
    assert {"'=1+1", MARKUP} <= {line["row"] for line in lines}
    assert not any(cell.startswith("=") for line in lines for cell in line.values())


def test_the_csv_report_compares_tests_with_all_their_digits():
    scenario = scored()
    lines = csv_lines(csv_report.render(Report(analyse(scenario))))
    old, new = (test.evidence.roc_auc for test in scenario.tests)
    assert [float(x["value"]) for x in lines if x["id"] == "roc_auc_difference"] == [old - new]
    assert repr(new) in {line["value"] for line in lines if line["column"] == "<i>new</i>"}


def test_the_window_gives_every_metric_its_interval(qtbot, window, to_folder, tmp_path):
    window.store.open(scored())
    export_report(window, window.store)
    qtbot.waitUntil(lambda: not window.store.jobs.running, timeout=30_000)
    lines = [
        line
        for line in csv_lines((tmp_path / "out.csv").read_bytes())
        if line["section"] == "Metrics"
    ]
    assert len(lines) > 25
    assert all(float(line["low"]) <= float(line["value"]) <= float(line["high"]) for line in lines)


def test_a_figure_in_a_dialog_says_that_it_could_not_be_saved(window, pick, monkeypatch, tmp_path):
    monkeypatch.setattr(saving, "ask_path", lambda *_asked: tmp_path / "gone" / "plan.png")
    dialog = PlanDialog(window, window.store)
    pick(lambda menu: add_figure_actions(menu, dialog.plot, "Plan"), "Save as PNG…")
    assert window.toast.is_error and "plan.png" in window.toast.message.text()
