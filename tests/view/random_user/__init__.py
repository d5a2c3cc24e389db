"""Random things that a user can do to the real window, from a seed.

Most use whatever control is on screen, so a new control needs no code here. The others reach deep
states quickly, or check something of their own.
"""

import random
import time
from contextlib import ExitStack
from dataclasses import replace
from unittest import mock

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from metricsgui.io import document
from metricsgui.io.lessons.reader import shipped
from metricsgui.model.layout import CUT_OFF_VIEWS, DECIDE_TABS, GROUP_VIEWS, LAB_VIEWS, PAGES, PLOTS
from metricsgui.view.export import saving
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.pages.decide.beliefs.dialog import weigh_mistakes
from metricsgui.view.panels.paper_dialog import PaperDialog
from metricsgui.view.widgets import focus
from tests.view.driving import click
from tests.view.random_user import checks
from tests.view.random_user.files import write_tables
from tests.view.random_user.hands import Hands

_PAPERS = (
    {"sensitivity": "0.89", "specificity": "91 %"},
    {"sensitivity": "100 %", "specificity": "100 %"},
    {"sensitivity": "0 %", "specificity": "40 %"},
    {"lr_positive": "9.9", "lr_negative": "0.12"},
    {"positives": "45", "negatives": "55", "sensitivity": "0.89", "specificity": "0.91"},
)
_COPIED = "40 5\n4 51", "9 1 0\n2 7 1\n0 3 8", "label,score\n1,0.9\n0,0.2\n1,0.4\n0,0.6", "no table"
_ANSWERS = (
    *({"by": column} for column in ("site", "age", "seen")),
    *({"recalibrate": method} for method in ("logistic", "isotonic", "prior")),
    {"grey_zone": (0.9, 0.9)},
    {"max_fpr": 0.1},
    {"as_risk": True},
)
_SHARES = {}


def _action(share):
    """Chosen in proportion to its share."""

    def listed(method):
        _SHARES[method] = share
        return method

    return listed


class RandomUser(ExitStack):
    """While it is entered, it also answers file choosers and questions, within `folder`."""

    def __init__(self, window, folder, seed):
        super().__init__()
        self.window, self.store, self.draw = window, window.store, random.Random(seed)
        self.hands = Hands(window, self.draw)
        self._folder, self._tables = folder, list(write_tables(folder))
        self.last = ""

    def __enter__(self):
        for owner, name, stand_in in (
            (QFileDialog, "getOpenFileName", lambda *_: (str(self._some_file()), "")),
            (QFileDialog, "exec", lambda dialog: self._name_a_file(dialog)),
            (QMessageBox, "exec", lambda box: self.draw.choice(box.buttons()).click()),
        ):
            self.enter_context(mock.patch.object(owner, name, stand_in))
        self.callback(self.window.documents.close)
        self.callback(self.hands.close_dialogs)
        return self

    def _some_file(self):
        return self.draw.choice(sorted(self._folder.iterdir()))

    def _name_a_file(self, dialog):
        chosen = self.draw.choice(dialog.nameFilters())
        dialog.filterSelected.emit(chosen)
        path = self._folder / f"mine {self.draw.randrange(2)}.{dialog.defaultSuffix()}"
        dialog.selectedFiles = lambda: [str(path)]
        return self.draw.random() < 0.8

    def act(self):
        """One action, all that it paints, and the checks."""
        if self.hands.dialog:
            action = RandomUser.work_in_the_dialog
        else:
            [action] = self.draw.choices(list(_SHARES), _SHARES.values())
        self.last = action.__name__
        if not self.hands.front.isActiveWindow():
            self.hands.front.activateWindow()
            QApplication.processEvents()
        action(self)
        while popup := QApplication.activePopupWidget():
            popup.close()
        if self.draw.random() < 0.7:  # otherwise the next action races the workers
            self.wait()
        QTest.qWait(0)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        checks.shows_what_the_model_computes(self.window)

    def wait(self):
        while self.store.jobs.running:
            time.sleep(0.001)
            QApplication.processEvents()

    def work_in_the_dialog(self):
        hands = self.hands
        ways = hands.use_a_control, hands.press_a_key, hands.close_dialogs
        self.draw.choices(ways, (16, 2, 1))[0]()

    @_action(200)
    def use_a_control_of_the_page(self):
        self.hands.use_a_control(self.window.page)

    @_action(150)
    def use_any_control(self):
        self.hands.use_a_control()

    @_action(60)
    def press_a_key(self):
        self.hands.press_a_key()

    @_action(35)
    def use_the_menus(self):
        if self.window.projector:
            self.window.projector.close()
        else:
            self.hands.choose_in(self.window.menuBar())

    @_action(10)
    def write_a_lesson(self):
        if self.window.editor.is_open:
            self.hands.use_a_control(self.window.editor)

    @_action(30)
    def turn_the_page(self):
        choice = self.draw.choice
        self.store.arrange(
            page=choice((*PAGES, "decide", "decide")),
            decide=choice(DECIDE_TABS),
            cut_offs=choice(CUT_OFF_VIEWS),
            group_view=choice(GROUP_VIEWS),
            lab=choice(LAB_VIEWS),
        )

    @_action(3)
    def change_the_plots(self):
        self.store.arrange(slots=tuple(self.draw.sample(PLOTS, 4)))

    @_action(2)
    def resize(self):
        self.window.resize(*self.draw.choice([(910, 512), (1280, 720), (1600, 900)]))

    @_action(10)
    def undo_and_redo(self):
        self.store.end_gesture()  # which may recalibrate, within the same step
        self.wait()
        before = self.store.scenario
        if self.store.history.can_undo:
            self.store.undo()
            self.store.redo()
        assert self.store.scenario is before

    @_action(15)
    def cancel(self):
        if job := self.store.jobs.shown:
            job.abandon()

    @_action(2)
    def paste(self):
        QApplication.clipboard().setText(self.draw.choice(_COPIED))
        self.window.opener.paste()

    @_action(1)
    def weigh_the_mistakes(self):
        dialog = weigh_mistakes(self.hands.front, self.store)
        names = self.draw.choices(["misses", "alarms", "same", "back"], k=self.draw.randrange(12))
        for name in (*names, "use"):
            QApplication.processEvents()
            if (button := getattr(dialog, name)).isVisible():
                click(button)
                if name == "use":
                    assert self.store.scenario.costs == dialog.weighing.bracket.costs

    @_action(2)
    def enter_a_paper(self):
        if not self.window.projector:
            self.window.commands["paper"].trigger()
            dialog = self.window.findChildren(PaperDialog)[-1]
            for key, text in self.draw.choice(_PAPERS).items():
                QTest.keyClicks(dialog.fields[key], text)
            click(self.draw.choice([dialog.use, dialog.add]))

    @_action(12)
    def load(self):
        self.wait()
        before, (path, options) = self.store.scenario, self.draw.choice(self._tables)
        plain = self.draw.random() < 0.5
        if not plain:  # these may be refused, as they do not all suit every table
            options = replace(options, answers=self.draw.choice(_ANSWERS))
        self.window.opener.open(path, options)
        if cancelled := self.draw.random() < 0.1:
            self.store.jobs.shown.abandon()
        self.wait()
        if cancelled:
            assert self.store.scenario is before
        elif plain:
            assert self.store.scenario.source.title == path.name

    @_action(2)
    def run_the_models_again(self):
        self._tables = list(write_tables(self._folder, self.draw.randrange(100)))
        self.window.commands["reload"].trigger()

    @_action(3)
    def give_a_lesson(self):
        focus.finish_typing()  # or starting would, and so change the work
        self.store.end_gesture()
        self.wait()
        player, own = LessonPlayer.of(self.store), self.store.own_work[0]
        player.start(self.draw.choice(shipped()))
        for _ in range(self.draw.randrange(7)):
            player.forward()
        if self.draw.random() < 0.3:
            player.leave()
            checks.same(self.store.own_work[0], own)
            assert self.store.own_work[0] is own
            assert self.window.editor.is_open or not self.store.borrowed  # for its own step

    @_action(3)
    def save_and_reopen(self):
        self.wait()
        path = self._folder / f"checked{document.SUFFIX}"
        path.unlink(missing_ok=True)
        with mock.patch.object(saving, "ask_path", return_value=path):
            self.window.documents.save_as()
        saved = checks.summary(self.store.own_work[0])
        self.wait()
        if path.exists():  # unless asked whether to replace what has gone
            self.window.opener.open(path)
            self.wait()
            checks.same(checks.summary(self.store.scenario), saved)
