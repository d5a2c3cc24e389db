"""Makes the manual's pictures from the real window.

usage: xvfb-run -a -s "-screen 0 1920x1200x24" python packaging/screenshots.py
"""

import doctest
import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from metricsgui.io import real_example
from metricsgui.io.lessons.reader import shipped
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.model.teaching.worksheet import Order
from metricsgui.paths import DOCS
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.shell.application import make_window
from metricsgui.view.worksheets.dialog import WorksheetDialog


def save(widget, name):
    QTimer.singleShot(2500, (loop := QEventLoop()).quit)
    loop.exec()
    widget.grab().save(str(DOCS / "images" / f"{name}.png"))


def study(folder):
    """The rows that the page has its reader type."""
    path = folder / "study.csv"
    path.write_text(re.search("(?s)```csv\n(.*?)```", (DOCS / "study.md").read_text("utf-8"))[1])
    return load_scenario(path, Request("sepsis", ("pct", "crp")))


def notebook():
    """Where the page's own code ends."""
    names = {}
    for example in doctest.DocTestParser().get_examples((DOCS / "model.md").read_text("utf-8")):
        exec(example.source, names)
    return names["result"].analysis.scenario


def main(home):
    window = make_window(language="en")
    window.resize(1280, 780)
    window.show()
    store = window.store
    for name, scenario, layout in (
        ("explore", replace(EXAMPLES["covid"], prevalence=0.02), Layout()),
        ("study", study(home), Layout("decide", decide="threshold")),
        ("model", notebook(), Layout("decide", decide="threshold")),
        ("groups", real_example.load_grouped(), Layout("groups", group_metric="ppv")),
    ):
        store.open(scenario, layout)
        save(window, name)

    order = Order(topics=("matrix", "rates", "roc", "bayes"), count=8, variants=3, seed=481)
    homework = WorksheetDialog(window, store, order, lambda _order: None)
    homework.show()
    save(homework, "homework")
    homework.close()

    store.set_language("es")
    store.open(EXAMPLES["breast"], Layout(slots=("tree", "by_prevalence", "scores", "roc")))
    save(window, "explorar")

    window.project()
    window.projector.showNormal()
    window.projector.resize(1280, 720)
    player = LessonPlayer.of(store)
    player.start(shipped()[3])
    for _ in range(3):
        player.forward()
    save(window.projector, "proyector")
    store.set_language("en")
    save(window.projector, "projector")
    store.jobs.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        main(Path(home))
