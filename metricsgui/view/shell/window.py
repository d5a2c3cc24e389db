"""The main window: matrix and sliders on the left, a page in the centre, advice on the right."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QApplication, QMainWindow

from metricsgui.io import document, lessons
from metricsgui.model import Matrix, Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import language
from metricsgui.view.files.opener import Opener
from metricsgui.view.pages.stack import PageStack
from metricsgui.view.panels.advice import AdvicePanel
from metricsgui.view.panels.matrix_card import MatrixCard
from metricsgui.view.panels.sliders import PrevalenceRow, RateRow, ThresholdRow
from metricsgui.view.shell import menu_rows, menus, screens
from metricsgui.view.shell.classroom import Classroom
from metricsgui.view.shell.columns import Columns
from metricsgui.view.shell.explainer import Explainer
from metricsgui.view.shell.toast import Toast
from metricsgui.view.shell.top_bar import TopBar
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.qt_application import application
from metricsgui.view.style.wording import reword, worded
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import refit_all
from metricsgui.view.widgets.layouts import (
    GAP,
    Card,
    column,
    finish_layouts,
    holder,
    scrolling_when_short,
)

if TYPE_CHECKING:
    from metricsgui.view.files.documents import Documents
    from metricsgui.view.files.reloading.bar import ReloadBar
    from metricsgui.view.lessons.editor.dock import LessonEditor
    from metricsgui.view.shell.projector import Projector
    from metricsgui.view.state.resampler import Resampler

_SMALLEST = QSize(720, 400)  # a 910 × 512 screen has less to give, after its bars and the frame
_STAGED_MATRIX = 32  # the most ems of height that it takes from the sliders that a step hides
_ROOM_FOR_RATES = 62  # ems of height, under which their two sliders start folded
_RATES = "rate_sliders"  # a preference
_ANY = 2**24 - 1  # Qt's own greatest height


class MainWindow(QMainWindow):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        store.setParent(self)
        # Connected before any panel, so that a page that is leaving does no more work.
        store.changed.connect(self._follow_store)
        store.leaving.connect(focus.drop_typing)
        store.restyled.connect(self._restyle)
        self.opener = Opener(self, store, lambda: self.documents)
        self.projector: Projector | None = None
        self._editor: LessonEditor | None = None
        self._reload_bar: ReloadBar | None = None
        self._staged: object = None
        self._worded_in = language()

        self.matrix_card = MatrixCard(store)
        self.prevalence, self.threshold = PrevalenceRow(store), ThresholdRow(store)
        self.sensitivity = RateRow(store, "sensitivity", Phrase("Sensitivity"))
        self.specificity = RateRow(store, "specificity", Phrase("Specificity"))
        self.rates = Button(Phrase("Sensitivity and specificity"), self._fold_rates, Look.LINK)
        self.rates.setCheckable(True)
        self._rates_chosen = preferences.recalled(_RATES)  # empty while it follows the room
        self._slider_rows = self.prevalence, self.threshold, self.sensitivity, self.specificity
        self._sliders = Card(
            self.prevalence, None, self.threshold, None, self.rates, *self._slider_rows[2:]
        )
        self._left = column((self.matrix_card, 11), self._sliders, spacing=GAP)
        self._left.addStretch(0)
        left = scrolling_when_short(self._left)
        self._stack = PageStack(store)
        # However tall a page is, a lesson's bar under it stays on the screen.
        self._pages = scrolling_when_short(column(self._stack))
        self._centre = centre = column((self._pages, 1), spacing=GAP)
        self.advice = AdvicePanel(store)
        self.columns = Columns(left, centre, self.advice)
        self.classroom = Classroom(self.columns, centre, store, self.columns.make_room_for)
        self._add_menus()
        self.toast = Toast(self.columns, store)
        Explainer(self, store)

        self.setWindowTitle("metricsgui")
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST)
        application().screenRemoved.connect(self._follow_screens_soon)
        self._follow_store()
        self.prevalence.slider.setFocus()

    def _add_menus(self) -> None:
        calls = menus.Callbacks(
            save=self._save,
            save_as=partial(self._save, elsewhere=True),
            reload=lambda: self.reload_bar.reload(),
            type_matrix=self.type_matrix,
            type_prevalence=self._type_prevalence,
            turn_to=self.turn_to,
            next_panel=self.focus_next_panel,
            project=self.project,
        )
        bar = self.menuBar()
        rows = menus.rows(self, self.store, self.opener, self.columns, calls)
        self.commands = menu_rows.build(bar, rows)
        if bar.isNativeMenuBar():
            self.top_bar = TopBar(self.store, None, self.project)
            self.setCentralWidget(holder(column(self.top_bar, (self.columns, 1), spacing=0)))
        else:
            self.setCentralWidget(self.columns)
            self.top_bar = TopBar(self.store, bar, self.project)
            self.top_bar.setParent(self)

    @cached_property
    def documents(self) -> Documents:
        from metricsgui.view.files.documents import Documents

        return Documents(self, self.store)

    @cached_property
    def resampler(self) -> Resampler:
        from metricsgui.view.state.resampler import Resampler

        return Resampler(self.store)

    @property
    def reload_bar(self) -> ReloadBar:
        if self._reload_bar is None:
            from metricsgui.view.files.reloading.bar import ReloadBar

            self._reload_bar = ReloadBar(self.store)
            self._place_reload_bar()
        return self._reload_bar

    def _place_reload_bar(self) -> None:
        if self._reload_bar:
            home = self.projector.rows if self.projector else self._centre
            home.insertWidget(0, self._reload_bar)

    @property
    def editor(self) -> LessonEditor:
        from metricsgui.view.lessons.editor.dock import LessonEditor

        if self._editor is None:
            self._editor = LessonEditor(self, self.store)
            self._editor.visibilityChanged.connect(self._name_what_is_saved)
        return self._editor

    def _save(self, elsewhere: bool = False) -> None:
        """Writing a lesson means setting up the window, so the focus is seldom in the editor."""
        if self._editor and self._editor.is_open:
            self._editor.save_lesson(elsewhere)
        elif elsewhere:
            self.documents.save_as()
        else:
            self.documents.save()

    def _name_what_is_saved(self) -> None:
        names = Phrase("&Save"), Phrase("Save &as…")
        if self.editor.is_open:
            names = Phrase("&Save the lesson"), Phrase("Save the lesson &as…")
        for command, name in zip(("save", "save_as"), names, strict=True):
            worded(self.commands[command], text=name)

    def welcome(self) -> None:
        """At the first start."""
        from metricsgui.view.shell.welcome import Welcome

        ways: dict[Phrase, Callable[[], object]] = {
            Phrase("Learn"): partial(self.turn_to, "lessons"),
            Phrase("Type a table"): self.type_matrix,
            Phrase("Open a file…"): self.opener.choose,
        }
        self._centre.insertWidget(0, Welcome(self.store, ways))

    def offer_recovery(self) -> None:
        from metricsgui.view.lessons.editor import copies

        self.documents.offer_recovery()
        if copies():
            self.editor.offer_recovery()

    def preserve(self) -> None:
        """For a process about to be ended."""
        if self._editor:
            self._editor.keeper.preserve()
        self.documents.preserve()

    def _follow_store(self) -> None:
        store = self.store
        self.page = self._stack.turn()
        self._follow_stage()
        if store.layout.intervals:
            _ = self.resampler
        if store.scenario.source.rows_used or store.scenario.source.origin:
            _ = self.reload_bar
        self.commands["undo"].setEnabled(store.history.can_undo)
        self.commands["redo"].setEnabled(store.history.can_redo)

    def _fold_rates(self) -> None:
        self._rates_chosen = "open" if self.rates.isChecked() else "folded"
        preferences.remember(_RATES, self._rates_chosen)
        self._follow_stage()

    def _follow_stage(self) -> None:
        # A lesson's step picks its own sliders, and rates with no counts have no other controls.
        foldable = self.store.stage is None and self.store.analysis.observed is not None
        folded = foldable and not self.rates.isChecked()
        state = self.store.stage, self.page.alone, foldable, folded
        if state == self._staged:
            return
        self._staged = state
        shows, shared = self.store.shows, not self.page.alone
        sliders = [row.objectName() for row in self._slider_rows]
        self.matrix_card.setVisible(shows("matrix"))
        self.rates.setVisible(foldable)
        for part in self._slider_rows:
            part.setVisible(shows(part.objectName()) and not (folded and isinstance(part, RateRow)))
        self.columns.set_wanted(
            shared and shows("matrix"), shared and shows("advice", "recommendation")
        )
        # Without the matrix, sliders go under the plots, and leave them the column's width.
        home = self._left if shows("matrix") else self._centre
        if home.indexOf(self._sliders) < 0:
            home.insertWidget(max(home.indexOf(self._pages), 0) + 1, self._sliders)
        self._sliders.setVisible(shows(*sliders))
        staged = self.store.stage is not None
        home.setStretchFactor(self._sliders, 0 if staged else 6 if folded else 8)
        self._left.setStretch(self._left.count() - 1, int(staged))
        self.matrix_card.setMaximumHeight(_STAGED_MATRIX * painting.em(self) if staged else _ANY)

    def _type_prevalence(self) -> None:
        self.store.bring_on("prevalence")
        self.columns.reach(self.prevalence.field)

    def turn_to(self, page_id: str) -> None:
        """With the keyboard's focus."""
        self.store.arrange(page=page_id)
        focus.enter(self.page)

    def focus_next_panel(self) -> None:
        parts = self.matrix_card.matrix, self._sliders, self.page, self.advice, self._editor
        focus.enter_next([part for part in parts if part])

    def _restyle(self) -> None:
        if self._worded_in != language():  # a theme changes no words, and there are thousands
            self._worded_in = language()
            reword(self)
            refit_all(self)
        self.update()

    def project(self, screen: QScreen | None = None) -> None:
        """On that display, or on one other than this window's when there is one."""
        from metricsgui.view.shell.projector import Projector

        if self.projector is None:
            self.projector = Projector(self.store, self._stack)
            self.projector.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.projector.closed.connect(partial(self._end_projection, theme.current()))
            self._place_reload_bar()
            self.hide()
            self.store.set_theme(theme.PROJECTOR)
        present = QGuiApplication.screens()
        if screen is None or screen not in present:
            here = screens.under(self)
            screen = next((each for each in present if each is not here), here)
        self.projector.present(screen)

    def _end_projection(self, colours: theme.Theme) -> None:
        self.projector = None
        self._stack.take_back()
        self._place_reload_bar()
        self.store.set_theme(colours)
        if not self.store.borrowed:
            self.store.set_concealed(False)
        self.show()
        self.activateWindow()

    def _follow_screens_soon(self) -> None:
        """Qt announces that a screen has gone before it has moved the windows off it."""
        QTimer.singleShot(0, self, self._follow_screens)

    def _follow_screens(self) -> None:
        if QGuiApplication.screens():
            screens.bring_back(self)
            if self.projector:
                self.projector.present(screens.under(self.projector))

    def open_file(self, path: Path) -> None:
        """One that the desktop hands over."""
        if (
            self.projector
            and path.suffix.lower() != document.SUFFIX
            and not lessons.is_lesson(path)
        ):
            self.projector.close()  # a table may bring questions, and rows not meant for a class
        _ = self.documents  # so that it sees the file open
        self.opener.open(path)

    def type_matrix(self) -> None:
        """Start afresh, with the first cell ready for typing."""
        self.store.open(Scenario.of(Matrix(10, 10, 10, 10)))
        self.columns.reach(self.matrix_card.matrix.cells["tp"])

    def event(self, event: QEvent) -> bool:
        finish_layouts(event)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The system's size of type, or more, so that a large window is not empty.
        grown = min(self.width() // 118, self.height() // 66)
        size = max(QApplication.font().pixelSize(), grown)
        if size != self.font().pixelSize():
            self.setFont(theme.font(size))
        roomy = self.height() >= _ROOM_FOR_RATES * size
        self.rates.setChecked(self._rates_chosen == "open" if self._rates_chosen else roomy)
        self._follow_stage()
        self.columns.fit(self.width())
        self.top_bar.place(self.columns.left.width_in(self.width()) + 2 * GAP, self.width())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.open_file(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        keeper = self._editor.keeper if self._editor else None
        if (keeper is None or keeper.may_discard()) and self.documents.may_discard():
            if keeper:
                keeper.forget()
            self.documents.close()
            self.store.jobs.stop()
        else:
            event.ignore()
