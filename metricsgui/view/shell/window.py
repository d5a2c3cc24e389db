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
from metricsgui.model.base.messages import Phrase
from metricsgui.view.files.opener import Opener
from metricsgui.view.pages.stack import PageStack
from metricsgui.view.panels.advice import AdvicePanel
from metricsgui.view.panels.matrix_card import MatrixCard
from metricsgui.view.panels.sliders import PrevalenceRow, RateRow, ThresholdRow
from metricsgui.view.shell import menus
from metricsgui.view.shell.classroom import Classroom
from metricsgui.view.shell.toast import Toast
from metricsgui.view.shell.top_bar import TopBar
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.style.wording import reword
from metricsgui.view.widgets import focus
from metricsgui.view.widgets.labels import refit_all
from metricsgui.view.widgets.layouts import GAP, Card, column, holder, row

if TYPE_CHECKING:
    from metricsgui.view.files.documents import Documents
    from metricsgui.view.shell.projector import Projector
    from metricsgui.view.state.resampler import Resampler


class MainWindow(QMainWindow):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        store.setParent(self)
        # Connected before any panel, so that a page that is leaving does no more work.
        store.changed.connect(self._follow_store)
        store.restyled.connect(self._restyle)
        self.opener = Opener(self, store, lambda: self.documents)
        self.projector: Projector | None = None

        self.matrix_card = MatrixCard(store)
        self.prevalence, self.threshold = PrevalenceRow(store), ThresholdRow(store)
        self.sensitivity = RateRow(store, "sensitivity", Phrase("Sensitivity"))
        self.specificity = RateRow(store, "specificity", Phrase("Specificity"))
        self._sliders = Card(
            self.prevalence, None, self.threshold, None, self.sensitivity, None, self.specificity
        )
        self._left = holder(column((self.matrix_card, 11), (self._sliders, 9), spacing=GAP))
        self._stack = PageStack(store)
        self.advice = AdvicePanel(store)
        self._centre = column((self._stack, 1), spacing=GAP)
        body = holder(row(self._left, (self._centre, 1), self.advice, spacing=GAP, margin=GAP))
        self.classroom = Classroom(body, self._centre, store)
        self.setCentralWidget(body)
        self.toast = Toast(body, store)

        self.commands = menus.build(self)
        self.top_bar = TopBar(self)
        self.setWindowTitle("metricsgui")
        self.setAcceptDrops(True)
        self.setMinimumSize(1024, 640)
        self._follow_store()
        self.prevalence.slider.setFocus()

    @cached_property
    def documents(self) -> Documents:
        from metricsgui.view.files.documents import Documents

        return Documents(self, self.store)

    @cached_property
    def resampler(self) -> Resampler:
        from metricsgui.view.state.resampler import Resampler

        return Resampler(self.store)

    def _follow_store(self) -> None:
        store = self.store
        self.page = self._stack.turn()
        for side in (self._left, self.advice):
            if side.isHidden() != self.page.alone:
                side.setHidden(self.page.alone)
        if store.layout.intervals:
            _ = self.resampler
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
        self.update()

    def choose_language(self, code: str) -> None:
        preferences.remember("language", code)
        self.store.set_language(code)

    def toggle_dark(self) -> None:
        name = "light" if theme.current() is theme.DARK else "dark"
        preferences.remember("theme", name)
        self.store.set_theme(theme.THEMES[name])

    def project(self, screen: QScreen | None = None) -> None:
        """On that display, or on one other than this window's when there is one."""
        from metricsgui.view.shell.projector import Projector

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
        self.top_bar.place(self._left.width() + 2 * GAP)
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
