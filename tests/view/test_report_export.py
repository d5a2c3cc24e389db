import threading
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from metricsgui.io.reports import csv_report
from metricsgui.io.reports.report import Report
from metricsgui.io.reports.sections import advice, methods
from metricsgui.model import InputError, Source, analyse
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.text.language import language
from metricsgui.view.export import pdf_fitting, saving
from metricsgui.view.export.report import export_report, render
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.style import theme
from tests.reports import formats
from tests.reports.expected import STUDIES
from tests.view.tour import three_models


@pytest.fixture
def export(window, tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "system_uses_comma", lambda: False)

    def start(name):
        monkeypatch.setattr(saving, "ask_path", lambda *_: tmp_path / name)
        export_report(window, window.store)
        return tmp_path / name

    return start


def finish(qtbot, store):
    qtbot.waitUntil(lambda: not store.jobs.running, timeout=30_000)


def pause_at(monkeypatch, owner, name):
    """The worker stops there until it is let go."""
    reached, go, real = threading.Event(), threading.Event(), getattr(owner, name)

    def paused(*given):
        reached.set()
        go.wait(30)
        return real(*given)

    monkeypatch.setattr(owner, name, paused)
    return reached, go


@pytest.mark.parametrize("last", ["es", "en"])
def test_switching_language_during_an_export_gives_one_language(
    qtbot, store, export, monkeypatch, last
):
    store.open(STUDIES["typed"].with_test(rule=Threshold(1.0)))  # modelled, so nothing is resampled
    middle = pause_at(monkeypatch, advice, "build")
    end = pause_at(monkeypatch, methods.methods, "paragraph")
    path = export("out.csv")
    for (reached, go), code in ((middle, "es"), (end, last)):
        assert reached.wait(30)
        store.set_language(code)
        go.set()
    finish(qtbot, store)
    assert path.read_bytes() == csv_report.write(Report(store.analysis, whole=True).tree(), False)


def test_the_window_runs_while_a_report_is_drawn_and_cannot_disturb_it(
    qtbot, store, export, monkeypatch
):
    store.open(three_models())
    calm = export("calm.html")
    finish(qtbot, store)
    drawn, seen = Sheet.svg, []

    def meddle():
        seen.append((theme.current(), language()))
        store.set_theme(theme.DARK)
        store.set_language("es")

    def svg(sheet):
        QTimer.singleShot(0, meddle)
        return drawn(sheet)

    monkeypatch.setattr(Sheet, "svg", svg)
    disturbed = export("disturbed.html")
    finish(qtbot, store)
    assert seen[:2] == [(theme.LIGHT, "en"), (theme.DARK, "es")]
    assert disturbed.read_bytes() == calm.read_bytes()


def test_a_job_says_nothing_to_a_deleted_widget(qtbot, store):
    class Dialog(QWidget):
        def hear(self, words):
            heard.append(words)

    heard, gone, staying = [], Dialog(), Dialog()
    store.jobs.run(lambda _progress: "gone", partial(gone.hear))
    store.jobs.run(lambda _progress: "staying", staying.hear)
    delete(gone)
    finish(qtbot, store)
    assert heard == ["staying"]


def test_the_job_names_its_file_so_that_closing_can_ask(qtbot, store, export):
    path = export("out.csv")
    assert path in [job.writes for job in store.jobs.running]
    finish(qtbot, store)


def named(names):
    table = Multiclass(tuple(names), np.array([[5, 1, 0], [2, 6, 1], [0, 3, 7]]))
    return replace(scenario_of(table), source=Source(names[0]))


@formats.needs_poppler
@pytest.mark.parametrize("unit", ["x", "W ", "字", "a\u00a0"])
@pytest.mark.parametrize("place", ["classes", "tests"])
def test_overlong_names_leave_the_pdf_whole(unit, place):
    names = [unit * (20_000 // len(unit)) + end for end in ("one", "two", "six")]
    scenario = named(names)
    if place == "tests":
        study = STUDIES["two typed"]
        tests = tuple(replace(t, name=name) for t, name in zip(study.tests, names, strict=False))
        scenario = replace(study, tests=tests)
    report = Report(analyse(scenario), binary=place == "tests")
    text = formats.printed(report, "pdf")
    assert all(section.title in text for section in report.sections())
    assert "two" in text and "..." in text


def test_a_pdf_that_cannot_be_laid_out_is_refused(qtbot, store, export, monkeypatch):
    monkeypatch.setattr(pdf_fitting, "fitted", lambda tree, *_: tree)
    scenario = named(["ab cd " * 3400 + end for end in "123"])
    with pytest.raises(InputError, match="could not be laid out"):
        render(Report(analyse(scenario), binary=False), "pdf")
    store.open(scenario)
    with qtbot.waitSignal(store.told, timeout=30_000) as told:
        path = export("out.pdf")
    assert told.args == ["This report could not be laid out as a PDF. Use HTML instead.", True]
    assert not path.exists()
