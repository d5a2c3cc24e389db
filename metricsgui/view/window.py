"""The main window: matrix and sliders on the left, a page in the centre, advice on the right."""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QMainWindow

from metricsgui.model import Matrix, Scenario
from metricsgui.model.messages import Phrase
from metricsgui.text.language import LANGUAGES, language
from metricsgui.view import focus, menus, preferences, theme
from metricsgui.view.classroom import Classroom
from metricsgui.view.opener import Opener
from metricsgui.view.pages import TABS
from metricsgui.view.pages.stack import PageStack
from metricsgui.view.panels.advice import AdvicePanel
from metricsgui.view.panels.matrix_card import MatrixCard
from metricsgui.view.panels.sliders import PrevalenceRow, RateRow, ThresholdRow
from metricsgui.view.store import Store
from metricsgui.view.toast import Toast
from metricsgui.view.widgets.buttons import Button, Look, Segments
from metricsgui.view.widgets.labels import refit_all
from metricsgui.view.widgets.layouts import GAP, Card, column, holder, row
from metricsgui.view.wording import reword

if TYPE_CHECKING:
    from metricsgui.view.documents import Documents
    from metricsgui.view.projector import Projector
    from metricsgui.view.resampler import Resampler


class MainWindow(QMainWindow):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        store.setParent(self)
        # Connected before any panel, so that a page that is leaving does no more work.
        store.changed.connect(self._follow_store)
        store.restyled.connect(self._restyle)
        self.opener = Opener(self)
        self.projector: Projector | None = None

        self.matrix_card = MatrixCard(store)
        self.prevalence, self.threshold = PrevalenceRow(store), ThresholdRow(store)
        self.sensitivity = RateRow(store, "sensitivity", Phrase("Sensitivity"))
        self.specificity = RateRow(store, "specificity", Phrase("Specificity"))
        rows = self.prevalence, self.threshold, self.sensitivity, self.specificity
        self._sliders = Card(rows[0], None, rows[1], None, rows[2], None, rows[3], spacing=6)
        self._left = holder(column((self.matrix_card, 11), (self._sliders, 9), spacing=GAP))
        self._stack = PageStack(store)
        self.advice = AdvicePanel(store)
        self._centre = column((self._stack, 1), spacing=GAP)
        body = holder(row(self._left, (self._centre, 1), self.advice, spacing=GAP, margin=GAP))
        self.classroom = Classroom(body, self._centre, store)
        self.setCentralWidget(body)
        self.toast = Toast(body, store)

        self.commands = menus.build(self)
        self._build_tabs()
        self.setWindowTitle("metricsgui")
        self.setAcceptDrops(True)
        self.setMinimumSize(1024, 640)
        self._follow_store()
        self._name_other_language()
        self.prevalence.slider.setFocus()

    def _build_tabs(self) -> None:
        self.tabs = Segments(TABS, Phrase("Pages"), Look.TAB)
        self.tabs.chosen.connect(lambda page: self.store.arrange(page=page))
        self.language_button = Button(
            "", lambda: self.choose_language(self._other_language()), Look.TAB
        )
        project = Button(Phrase("Projector"), self.project, Look.TAB)
        self._top = holder(row(self.tabs, None, self.language_button, project, GAP, spacing=0))
        if self.menuBar().isNativeMenuBar():
            self.setMenuWidget(self._top)
        else:
            self._top.setParent(self)  # over the empty part of the menu bar

    @cached_property
    def documents(self) -> Documents:
        from metricsgui.view.documents import Documents

        return Documents(self)

    @cached_property
    def resampler(self) -> Resampler:
        from metricsgui.view.resampler import Resampler

        return Resampler(self.store)

    def _follow_store(self) -> None:
        store = self.store
        self.page = self._stack.turn()
        for side in (self._left, self.advice):
            if side.isHidden() != self.page.alone:
                side.setHidden(self.page.alone)
        if store.layout.intervals:
            _ = self.resampler
        self.tabs.set_value(store.layout.page if store.layout.page in TABS else "explore")
        self.commands["undo"].setEnabled(store.history.can_undo)
        self.commands["redo"].setEnabled(store.history.can_redo)

    def turn_to(self, page_id: str) -> None:
        """With the keyboard's focus."""
        self.store.arrange(page=page_id)
        focus.enter(self.page)

    def focus_next_panel(self) -> None:
        focus.enter_next([self.matrix_card.matrix, self._sliders, self.page, self.advice])

    def _restyle(self) -> None:
        reword(self)
        refit_all(self)
        if self.menuWidget() is not self._top:
            self._style_menu_bar()
        self._name_other_language()
        self.update()

    def _style_menu_bar(self) -> None:
        colours, em = theme.current(), self.font().pixelSize()
        sheet = f"""
            QMenuBar {{ background: {colours.window}; color: {colours.ink}; font-size: {em}px }}
            QMenuBar::item {{ padding: {em // 3}px {em // 2}px; margin: {em // 3}px 0 0 3px }}
            QMenuBar::item:selected {{ background: {colours.line}; border-radius: 4px }}
        """
        if sheet != self.menuBar().styleSheet():
            self.menuBar().setStyleSheet(sheet)

    def _other_language(self) -> str:
        return next(code for code in LANGUAGES if code != language())

    def _name_other_language(self) -> None:
        self.language_button.set_text(LANGUAGES[self._other_language()])

    def choose_language(self, code: str) -> None:
        preferences.remember("language", code)
        self.store.set_language(code)

    def toggle_dark(self) -> None:
        name = "light" if theme.current() is theme.DARK else "dark"
        preferences.remember("theme", name)
        self.store.set_theme(theme.THEMES[name])

    def project(self, screen: QScreen | None = None) -> None:
        """On that display, or on one other than this window's when there is one."""
        from metricsgui.view.projector import Projector

        others = [each for each in QGuiApplication.screens() if each is not self.screen()]
        self.projector = Projector(self.store, self._stack)
        self.projector.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.projector.closed.connect(partial(self._end_projection, theme.current()))
        self.hide()
        self.store.set_theme(theme.PROJECTOR)
        self.projector.present(screen or (*others, self.screen())[0])

    def _end_projection(self, colours: theme.Theme) -> None:
        self.projector = None
        self._centre.insertWidget(0, self._stack, 1)
        self._stack.show()
        self.store.set_theme(colours)
        if not self.store.borrowed:
            self.store.set_concealed(False)
        self.show()
        self.activateWindow()

    def type_matrix(self) -> None:
        """Start afresh, with the first cell ready for typing."""
        self.store.open(Scenario.of(Matrix(10, 10, 10, 10)))
        self.matrix_card.matrix.cells["tp"].setFocus(Qt.FocusReason.TabFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The type follows the window, so that a large one is not empty nor a small one cramped.
        size = max(theme.BASE_SIZE, min(self.width() // 118, self.height() // 66))
        size = min(size, max(11, self.width() // 96))
        if size != self.font().pixelSize():
            self.setFont(theme.font(size))
        self._left.setFixedWidth(min(max(round(0.245 * self.width()), 23 * size), 28 * size))
        self.advice.setFixedWidth(min(max(round(0.24 * self.width()), 21 * size), 27 * size))
        if self.menuWidget() is not self._top:
            self._style_menu_bar()
            start, tall = max(self._left.width() + 2 * GAP, 27 * size), round(2.5 * size)
            self.menuBar().setMinimumHeight(tall)
            self._top.setGeometry(start, 0, self.width() - start, tall)
        self.toast.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.opener.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.documents.may_discard():
            self.documents.close()
            self.store.jobs.stop()
        else:
            event.ignore()
