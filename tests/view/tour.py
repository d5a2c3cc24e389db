"""Every page, tab and dialog in turn, for the tests that must hold on all of them."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop
from PySide6.QtWidgets import QApplication

from metricsgui.io import real_example
from metricsgui.io.tables.adding import Link
from metricsgui.model import Cases, Classifier, Costs, Scenario, Scores
from metricsgui.model.editing import holdout, roster
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.editing.recalibrating import with_recalibration
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.layout import GROUP_VIEWS, PAGES, PLOTS
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.model.teaching.worksheet import Order
from metricsgui.view.errors.row_list import RowsDialog
from metricsgui.view.export.figure_dialog import FigureDialog
from metricsgui.view.export.figures import style_first
from metricsgui.view.export.journal_roc import journal_sheet
from metricsgui.view.export.report_dialog import ReportDialog
from metricsgui.view.files.importing.importer import Importer
from metricsgui.view.files.importing.matching import MatchDialog
from metricsgui.view.files.importing.split_dialog import SplitDialog
from metricsgui.view.pages.classes.order_dialog import OrderDialog
from metricsgui.view.pages.compare.counts_dialog import CountsDialog
from metricsgui.view.pages.decide.beliefs.dialog import WeighingDialog
from metricsgui.view.panels.paper_dialog import PaperDialog
from metricsgui.view.panels.paste_dialog import PasteDialog
from metricsgui.view.panels.requirements_dialog import RequirementsDialog
from metricsgui.view.planning.dialog import PlanDialog
from metricsgui.view.shell.dialogs import PreferencesDialog
from metricsgui.view.shell.help import HelpDialog
from metricsgui.view.widgets.segments import Tabs
from metricsgui.view.worksheets.dialog import WorksheetDialog
from tests.view.text_audit import settle

_TABLE = "outcome,age,score\nIll,40,0.9\nwell,50,0.2\nill,60,0.4\nwell,70,0.6\n"
_GAPS = "label,age,risk\n" + "1,40,0.9\n0,50,0.2\n1,60,\n0,70,0.6\n" * 12
_GRADES = "label,score\n1,cloudy\n0,clear\n1,hazy\n0,hazy\n1,milky\n"


def three_models():
    random = np.random.default_rng(0)
    truth = random.random(400) < 0.3
    cases, tests = Cases(truth), []
    for name, skill in (("forest", 2), ("boosting", 1.6), ("logistic", 1)):
        scores = 1 / (1 + np.exp(1 - random.normal(size=400) - skill * truth))
        tests.append(Classifier(Scores(cases, scores), name))
    return Scenario(tuple(tests), costs=Costs(5, 1))


def validated():
    scenario, early = three_models(), np.arange(400) < 250
    rows = scenario.test.rows
    parts = Subset("split = train", rows.where(early)), Subset("split = test", rows.where(~early))
    return with_recalibration(holdout.split(scenario, *parts), "logistic")


def four_classes():
    counts = [[80, 8, 2, 0], [9, 24, 3, 1], [4, 3, 5, 0], [1, 0, 2, 30]]
    return scenario_of(Multiclass(("cat", "dog", "fox", "owl"), np.array(counts)))


def _scenarios(page_id):
    typed = EXAMPLES["covid"]
    if page_id == "classes":
        return {"none": typed, "four": four_classes()}
    if page_id == "compare":
        return {"one": typed, "two": roster.TWO_TESTS, "scores": three_models()}
    if page_id == "decide":
        return {"typed": typed, "validated": validated(), "scores": three_models()}
    if page_id == "explore":
        return {"typed": typed, "moved": replace(three_models(), prevalence=0.02)}
    return {"typed": typed}


def _tabs(within, where, seen=()):
    """Presses each tab, and each one that it brings into view."""
    settle()
    bars = [bar for bar in within.findChildren(Tabs) if bar.isVisible() and bar not in seen]
    if not bars:
        yield where
        return
    for index, tab in enumerate(bars[0].buttons.values()):
        if tab.isHidden():  # offered only to other data, or in a shorter window
            continue
        tab.click()
        yield from _tabs(within, f"{where} {index}", (*seen, bars[0]))


def _page(window, page_id):
    store = window.store
    for name, scenario in _scenarios(page_id).items():
        store.open(scenario)
        store.arrange(page=page_id)
        if page_id == "lab":
            for view in window.page.tabs.buttons:
                store.arrange(lab=view)
                settle()
                yield f"lab {view}", window
        else:
            for where in _tabs(window.page, f"{page_id} {name}"):
                yield where, window
    if page_id == "groups":
        store.open(real_example.load_grouped())
        for view in GROUP_VIEWS:
            store.arrange(group_view=view)
            wait_for_work(store)
            yield f"groups {view}", window
    if page_id == "explore":
        store.arrange(slots=PLOTS[-4:], intervals=True)
        wait_for_work(store)
        yield "explore, the other plots", window


def wait_for_work(store):
    while store.jobs.running:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    settle()


def _import_dialog(window, table=_TABLE, more=False, **changes):
    importer = Importer(window, window.store)
    importer.open_text(table)
    wait_for_work(window.store)
    if changes:
        importer.dialog.draft.edit(changes)
    if more:
        importer.dialog.form.more.click()
    wait_for_work(window.store)
    return importer.dialog


def _paper_dialog(window):
    dialog = PaperDialog(window, window.store)
    for field, text in zip(dialog.fields.values(), ("450", "550", "0.89", "91 %"), strict=False):
        field.setText(text)
    return dialog


def _weighing_dialog(window, choices):
    window.store.open(three_models())
    dialog = WeighingDialog(window, window.store)
    for _ in range(choices):
        (dialog.alarms if dialog.alarms.count < 5 else dialog.misses).click()
    return dialog


def _order_dialog(window):
    window.store.open(four_classes())
    return OrderDialog(window, window.store)


def _rows_dialog(window):
    window.store.open(three_models())
    dialog = RowsDialog(window, window.store)
    dialog.show()
    settle()
    wait_for_work(window.store)
    return dialog


def _report_dialog(window):
    window.store.open(three_models())
    return ReportDialog(window, window.store)


def _figure_dialog(window):
    window.store.open(three_models())
    style_first(window, window.store, journal_sheet)
    wait_for_work(window.store)
    return window.findChildren(FigureDialog)[-1]


DIALOGS = {
    "rows": _rows_dialog,
    "import": _import_dialog,
    "import_plain": lambda window: _import_dialog(window, _GAPS),
    "import_more": lambda window: _import_dialog(
        window, _GAPS, more=True, scores=("age", "risk"), where=("age>=18",)
    ),
    "import_order": lambda window: _import_dialog(window, _GRADES, scores=("score",)),
    "paste": lambda window: PasteDialog(window, window.store, "40 5\n4 51"),
    "order": _order_dialog,
    "paper": _paper_dialog,
    "counts": lambda window: CountsDialog(window, window.store),
    "match": lambda window: MatchDialog(window, window.store, three_models(), ["id", Link.APART]),
    "plan": lambda window: PlanDialog(window, window.store),
    "homework": lambda window: WorksheetDialog(window, window.store, Order(), lambda _order: None),
    "report": _report_dialog,
    "figure": _figure_dialog,
    "weighing": lambda window: _weighing_dialog(window, 1),
    "weighed": lambda window: _weighing_dialog(window, 7),
    "requirements": lambda window: RequirementsDialog(window, window.store),
    "split": lambda window: SplitDialog(window, window.store),
    "preferences": lambda window: PreferencesDialog(window, window.store),
    "manual": HelpDialog,
}
STOPS = (*PAGES, *DIALOGS)


def visit(window, stop):
    """Yields a name and the window or dialog, for each thing to see at that stop."""
    if stop in PAGES:
        yield from _page(window, stop)
        return
    dialog = DIALOGS[stop](window)
    dialog.show()
    settle()
    yield stop, dialog
    dialog.reject()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
