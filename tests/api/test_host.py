"""The caller's process stays as it was, whatever is asked of a result."""

import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import duckdb
import pytest

from metricsgui import InputError, evaluate
from metricsgui.api import apart, child
from metricsgui.io import document
from metricsgui.io.document import archive
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.model.layout import Layout
from metricsgui.text.evidence import notes
from metricsgui.text.language import language
from metricsgui.view.export import saving

TRUTH, SCORES = [1, 0, 1, 0, 1, 0], [0.9, 0.5, 0.5, 0.1, 0.3, 0.2]
_HOST = f"""
import sys
import metricsgui
assert "numpy" not in sys.modules
import gc, locale, os, signal, tempfile, threading, warnings
import numpy as np
np.seterr(all="raise")
def state():
    return (
        gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), locale.setlocale(locale.LC_ALL),
        list(map(signal.getsignal, signal.valid_signals())), list(warnings.filters), np.geterr(),
        dict(os.environ), os.listdir(tempfile.gettempdir()), sys.excepthook,
        threading.active_count(), np.random.get_state()[1].tolist(),
    )
before = state()
result = metricsgui.evaluate({TRUTH}, {SCORES}, lang="es")
assert "Sensibilidad" in repr(result) and result.to_dict() and result.records()
assert not {{"duckdb", "pandas"}} & set(sys.modules)
result.save("report.pdf")
metricsgui.evaluate({TRUTH}, {SCORES}, where="score>0.1").to_dict()
assert state() == before and "PySide6" not in sys.modules
"""


def test_nothing_of_the_hosts_changes_and_qt_is_never_loaded(tmp_path):
    (tmp_path / "temporary").mkdir()
    places = {"PYTHONPATH": str(Path(__file__).parents[2]), "TMPDIR": str(tmp_path / "temporary")}
    done = subprocess.run(
        [sys.executable, "-c", _HOST], cwd=tmp_path, env=os.environ | places, capture_output=True
    )
    assert done.stderr.decode() == ""
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF-")


def test_a_table_is_read_where_duckdb_takes_itself_to_be_in_a_notebook(monkeypatch):
    """There it refuses every setting of its progress bar, unless ipywidgets is installed."""
    execute = duckdb.DuckDBPyConnection.execute

    def refusing(connection, sql):
        if "progress_bar" in sql:
            raise duckdb.InvalidInputException("Could not change the progress bar setting")
        return execute(connection, sql)

    monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", refusing)
    assert evaluate(TRUTH, SCORES, where="score>0.1").matrix.total == 5


def test_a_language_is_the_results_own():
    spanish = evaluate(TRUTH, SCORES, lang="es")
    assert language() == "en" and repr(spanish["recall"]).startswith("Sensibilidad: 0,667")


def test_a_document_gives_the_result_again_and_other_files_are_not_replaced(tmp_path):
    result = evaluate(TRUTH, SCORES, threshold=0.3, prevalence=0.1, output=tmp_path / "a.json")
    again = evaluate(result.save(str(tmp_path / "a.mgui")))
    assert again.to_dict()["metrics"] == result.to_dict()["metrics"]
    assert '"threshold": 0.3' in (tmp_path / "a.json").read_text("utf-8")
    (tmp_path / "data.csv").write_text("mine")
    with pytest.raises(InputError, match="not an earlier CSV"):
        result.save(tmp_path / "data.csv")


def test_the_window_is_a_process_that_nobody_waits_for(tmp_path, monkeypatch):
    started, start = [], apart._start
    monkeypatch.setattr(
        apart, "_start", lambda *a, **k: started.append(start(*a, **k)) or started[0]
    )
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    evaluate(TRUTH, SCORES).show()
    try:
        with pytest.raises(subprocess.TimeoutExpired):
            started[0].wait(1.5)
    finally:
        started[0].kill()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_without_a_display_it_says_so(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match="no display"):
        evaluate(TRUTH, SCORES).show()


@pytest.mark.parametrize("most", [1000, 10])
def test_the_window_gets_the_other_columns_but_does_not_save_them(tmp_path, monkeypatch, most):
    def start(command, stdin, **_streams):
        given.append(archive.read_from(stdin, unwatched)[0])
        return mock.Mock(wait=lambda: 0)

    given = []
    monkeypatch.setattr(apart, "_MOST_CELLS", most)
    monkeypatch.setattr(subprocess, "Popen", start)
    frame = {"y": TRUTH * 10, "s": SCORES * 10, "site": list("ab") * 30, "age": range(20, 200, 3)}
    evaluate(frame, truth="y", score="s").show()
    (dataset,) = given[0].datasets
    assert dataset.column("site").texts() == frame["site"]
    assert ("age" in dataset.columns) == (most == 1000) and not given[0].saved_columns(dataset)


def test_the_window_is_not_handed_a_rivals_scores_as_a_feature(tmp_path):
    frame = {"y": TRUTH * 10, "s": SCORES * 10, "new": SCORES[::-1] * 10, "site": list("ab") * 30}
    scenario = evaluate(frame, truth="y", score="s").analysis.scenario
    assert list(apart._to_explore(scenario, *scenario.datasets)) == ["site"]
    document.save(tmp_path / "a.mgui", apart._with_shortfall(scenario), Layout())
    assert "predictions: “new”." in notes(document.load(tmp_path / "a.mgui")[0])[0]
    for asked in ({"keep_column": "new"}, {"weak_spots": True, "search_column": "new"}):
        scenario = evaluate(frame, truth="y", score="s", **asked).analysis.scenario
        assert "new" in apart._to_explore(scenario, *scenario.datasets)
        assert apart._with_shortfall(scenario) is scenario


def test_the_window_offers_to_open_and_save_beside_the_notebook(tmp_path, monkeypatch):
    saved = evaluate(TRUTH, SCORES).save(tmp_path / "handed.mgui")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(saving, "_notebook_folder", None)
    monkeypatch.setattr(sys, "argv", ["", '{"language": "en"}'])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    for part in ("display", "make_window", "Signals", "preferences", "QTimer", "gc", "application"):
        monkeypatch.setattr(f"metricsgui.view.shell.application.{part}", mock.Mock())
    with saved.open() as handed, pytest.raises(SystemExit):
        monkeypatch.setattr(sys, "stdin", handed)
        child.main()
    assert saving.usual_folder() == Path.cwd()
