"""Projector mode: a full-screen window with a layout of its own, readable from the back row."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QScreen, QShortcut
from PySide6.QtWidgets import QLayout, QMenu, QSlider

from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text import numbers
from metricsgui.text.language import _, say
from metricsgui.text.report import population_titles
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.pages import PAGES
from metricsgui.view.pages.explore.slot import Slot
from metricsgui.view.pages.stack import PageStack
from metricsgui.view.panel import Panel
from metricsgui.view.panels.in_view import InView
from metricsgui.view.panels.matrix import MatrixView
from metricsgui.view.panels.recommendation import Recommendation
from metricsgui.view.panels.sliders import PrevalenceRow, RateRow, SliderRow, ThresholdRow
from metricsgui.view.shell.classroom import Classroom
from metricsgui.view.shell.toast import Toast
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import reword
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, refit_all
from metricsgui.view.widgets.layouts import column, finish_layouts, holder, row, scrolling
from metricsgui.view.widgets.pop_up import pop_up

_LINES = 40  # no text is smaller than the screen's height over this
_ZOOM_STEP, _ZOOMS = 1.08, range(-4, 3)
_TWO_PLOTS = 57  # the width, in letters' heights, from which two plots fit


class Projector(Panel):
    closed = Signal()

    def __init__(self, store: Store, pages: PageStack) -> None:
        """It borrows the window's pages, so that an exercise or a tab stays as it was."""
        super().__init__(store)
        self.setWindowTitle("metricsgui")
        self.setAutoFillBackground(True)
        self._zoom = 0
        self.test_name = Label("", "accent", bold=True)
        self.caption = Label(bold=True)
        self.matrix = MatrixView(store)
        self.problem = Problem()
        self.matrix.problem.connect(self.problem.show_text)
        self.matrix.refreshed.connect(self._show_caption)
        self.prevalence, self.threshold = PrevalenceRow(store), ThresholdRow(store)
        for extra in (self.prevalence.scale, self.prevalence.note, self.threshold.note):
            extra.hide()
        self.slots = [Slot(store, index) for index in range(len(Layout.slots))]
        self.recommendation = Recommendation(store, alone=True)
        counts = column(self.test_name, self.caption, (self.matrix, 1), self.problem, spacing=0)
        plots = column((row(*self.slots), 1), self.recommendation)
        self._counts = holder(counts)
        self._workbench = holder(row(self._counts, (plots, 1), spacing=14))
        self._stack = pages
        pages.borrower = column()
        self._paged = scrolling(pages.borrower)
        self.conceal = Button("", self._toggle_answers, Look.LINK)
        self._controls = holder(
            row(
                Button(Phrase("Lessons"), look=Look.LINK, menu=self._fill_lessons),
                Button(Phrase("Examples"), look=Look.LINK, menu=self._fill_examples),
                None,
                self.conceal,
                Button(Phrase("Leave (Esc)"), self.close, Look.LINK),
                spacing=18,
            )
        )
        self._rates = [
            RateRow(store, "sensitivity", Phrase("Sensitivity")),
            RateRow(store, "specificity", Phrase("Specificity")),
        ]
        sliders = self.prevalence, self.threshold, *self._rates
        self._sliders = holder(row(*((each, 1) for each in sliders), spacing=28))
        self.in_view = InView(store)
        self.rows = column(
            self.in_view,
            (self._workbench, 1),
            (self._paged, 1),
            self._sliders,
            self._controls,
            margin=10,
        )
        self.rows.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self.rows)
        self.toast = Toast(self, store)
        self.classroom = Classroom(self, self.rows, store)
        self._bind_keys()
        LessonPlayer.of(store).changed.connect(self._free_keys)

    def _free_keys(self) -> None:
        """A field that kept the focus into the next step would swallow the arrows and digits."""
        field = self.focusWidget()
        if isinstance(field, Field) and not self.classroom.bar.isAncestorOf(field):
            field.revert()
            self.setFocus()

    def _bind_keys(self) -> None:
        less = QSlider.SliderAction.SliderSingleStepSub
        more = QSlider.SliderAction.SliderSingleStepAdd
        keys: dict[tuple[str, ...], Callable[[], object]] = {
            ("Left",): partial(self._nudge, self.prevalence, less),
            ("Right",): partial(self._nudge, self.prevalence, more),
            ("Down",): partial(self._nudge, self.threshold, less),
            ("Up",): partial(self._nudge, self.threshold, more),
            # A clicker's blank-screen button sends B or a stop.
            ("H", "B", "."): self._toggle_answers,
            ("E",): partial(self._pop_up, self._fill_examples),
            ("L",): partial(self._pop_up, self._fill_lessons),
            ("Ctrl++", "Ctrl+="): partial(self._scale, 1),
            ("Ctrl+-",): partial(self._scale, -1),
            ("Ctrl+Z",): self.store.undo,
            ("Ctrl+Y", "Ctrl+Shift+Z"): self.store.redo,
            ("Esc", "F5"): self.close,
            ("A",): LessonPlayer.of(self.store).toggle_stage,
            **{(page.key,): partial(self.store.arrange, page=key) for key, page in PAGES.items()},
            **{(str(n + 1),): partial(LessonPlayer.of(self.store).jump, n) for n in range(9)},
        }
        for sequences, action in keys.items():
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(sequence) for sequence in sequences])
            shortcut.activated.connect(action)

    def present(self, screen: QScreen) -> None:
        if self.isVisible():
            if self.geometry() == screen.geometry():
                return
            self.showNormal()  # a full-screen window cannot be moved
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()
        self.setFocus()

    def _pop_up(self, fill: Callable[[QMenu], None]) -> None:
        """The menus' buttons give their room to a lesson, but their keys still work."""
        pop_up(self, fill, self.mapToGlobal(self.rect().center()))

    def _nudge(self, slider: SliderRow, action: QSlider.SliderAction) -> None:
        self.store.bring_on(slider.objectName())  # so that the class sees what moves
        slider.nudge(action)

    def _toggle_answers(self) -> None:
        self.store.set_concealed(not self.store.concealed)

    def _scale(self, steps: int) -> None:
        if self._zoom + steps in _ZOOMS:
            self._zoom += steps
            self._set_type()

    def _set_type(self) -> None:
        smallest = math.ceil(self.height() / _LINES * _ZOOM_STEP**self._zoom)
        painting.set_smallest_type(smallest)
        self.setFont(theme.font(math.ceil((smallest - 0.49) / painting.SMALL)))
        self._counts.setFixedWidth(min(round(0.45 * self.width()), 24 * painting.em(self)))
        self.refresh()

    def event(self, event: QEvent) -> bool:
        finish_layouts(event)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type()

    def restyle(self) -> None:
        reword(self)
        refit_all(self)

    def refresh(self) -> None:
        store, layout, analysis = self.store, self.store.layout, self.store.analysis
        exploring = layout.page == "explore"
        self._workbench.setVisible(exploring)
        self._paged.setVisible(not exploring)
        self._show_sliders(exploring or not self._stack.lend().alone)
        self._counts.setVisible(store.shows("matrix"))
        self.test_name.set_text(say(store.scenario.test.name))
        self.test_name.setVisible(len(store.scenario.tests) > 1)
        self.recommendation.setVisible(store.shows("recommendation", "advice"))
        wide = self.width() >= _TWO_PLOTS * painting.em(self) or not store.shows("matrix")
        fitting = min(2 if wide else 1, len(layout.slots))
        for index, slot in enumerate(self.slots):
            slot.setVisible(
                index < fitting if layout.enlarged is None else index == layout.enlarged
            )
        low = analysis.scores and analysis.scores.lower_is_positive
        self.threshold.title.set_text(f"{_('Threshold')} {'≤' if low else '≥'}")
        self.conceal.set_text(
            _("Show the answers (H)") if store.concealed else _("Hide the answers (H)")
        )
        self._controls.setVisible(not store.borrowed)
        self.recommendation.set_brief(store.borrowed or self._zoom > 0)

    def _show_sliders(self, wanted: bool) -> None:
        """Two at most. The rates' are only for a step that asks for them."""
        store = self.store
        sliders = self.prevalence, self.threshold, *self._rates
        on_stage = [each for each in sliders if wanted and store.shows(each.objectName())][:2]
        for each in sliders:
            each.setVisible(each in on_stage)
        self._sliders.setVisible(bool(on_stage))
        self.in_view.setVisible(store.scenario.test.view is not None)

    def _show_caption(self) -> None:
        contradicts = self.matrix.measured and not self.store.analysis.as_measured
        self.caption.set_text(self._counts_shown(), "danger" if contradicts else "ink")

    def _counts_shown(self) -> str:
        analysis = self.store.analysis
        if not (self.matrix.measured and analysis.observed):
            mark = f" · {_('modelled')}" if analysis.modelled else ""
            titles = (title + mark for title in population_titles(analysis))
            return painting.first_to_fit(self.caption.face, self._counts.width(), *titles)
        total = numbers.count(analysis.observed.total)
        if analysis.scenario.source_of(analysis.test).illustrative:
            return _("Illustrative: {n} cases", n=total)
        return _("As measured: {n} cases", n=total)

    def _fill_lessons(self, menu: QMenu) -> None:
        from metricsgui.io.lessons.reader import shipped
        from metricsgui.view.lessons.choosing import offer_own_lessons

        player = LessonPlayer.of(self.store)
        if player.lesson:
            menu.addAction(_("Return to the step"), player.return_to_step)
            menu.addSeparator()
        for number, lesson in enumerate(shipped(), 1):
            menu.addAction(f"{number}. {say(lesson.title)}", partial(player.start, lesson))
        menu.addSeparator()
        own = menu.addMenu(_("My lessons"))
        own.setFont(menu.font())
        offer_own_lessons(own, self, self.store, player.play_own)
        menu.addAction(
            _("Exercises and other lessons"), partial(self.store.arrange, page="lessons")
        )

    def _fill_examples(self, menu: QMenu) -> None:
        for example in EXAMPLES.values():
            menu.addAction(say(example.source.title), partial(self.store.open, example))
        menu.addSeparator()
        menu.addAction(_("Back to the plots"), partial(self.store.arrange, page="explore"))

    def closeEvent(self, event: QCloseEvent) -> None:
        painting.set_smallest_type(0)
        self.closed.emit()
