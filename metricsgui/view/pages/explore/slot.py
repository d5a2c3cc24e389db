"""One of the Explore page's four places for a plot."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedLayout

from metricsgui.model.base.messages import Phrase
from metricsgui.model.layout import Layout
from metricsgui.text.language import language, say
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.plots import FIGURES, make_figure
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import add_choice, worded
from metricsgui.view.widgets.buttons import Button, Look, Pressable
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import Card, column, row

_ENLARGE = Phrase("Fill the centre, or go back to four plots")
_WITHOUT_SCORES = ("people", "by_prevalence", "tree", "predictive_values")


def slots_of(store: Store) -> tuple[str, ...]:
    """The layout's plots. The usual ones give way where they would only show a model unasked."""
    usual = store.layout.slots == Layout.slots
    return _WITHOUT_SCORES if usual and store.analysis.hides_model else store.layout.slots


def picked_plots(store: Store) -> Layout:
    """For a new step, where a plot that nobody chose could draw the answer. At least the first."""
    layout, slots = store.layout, slots_of(store)
    if layout.enlarged is None and not store.borrowed:
        usual = _WITHOUT_SCORES if store.analysis.hides_model else Layout.slots
        picked = (plot for plot, other in zip(slots, usual, strict=False) if plot != other)
        slots = tuple(picked) or slots[:1]
    return replace(layout, slots=slots)


class _Enlarge(Pressable):
    def sizeHint(self) -> QSize:
        return QSize(20, 20) * (painting.em(self) / theme.BASE_SIZE)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours = theme.current()
        painter.setPen(painting.pen(colours.accent if self.underMouse() else colours.muted, 1.4))
        painter.translate(box.center())
        painter.scale(box.width() / 20, box.width() / 20)
        corner, arm = (1.5, 6) if self.isChecked() else (5, 0.5)
        for side in (1, -1):
            points = (arm, corner), (corner, corner), (corner, arm)
            painter.drawPolyline([QPointF(side * x, -side * y) for x, y in points])
        painter.resetTransform()


class Slot(Panel):
    def __init__(self, store: Store, index: int) -> None:
        super().__init__(store)
        self._index = index
        self._figures: dict[str, Figure] = {}
        self._shown: object = None
        self.title = Button(look=Look.TITLE, menu=self.fill_menu)
        self.badge = caption(align=painting.RIGHT)
        self.badge.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._badge_below = caption()  # where there is no room beside the title
        self._badge_below.hide()
        self.enlarge = worded(_Enlarge(), accessibleName=_ENLARGE, toolTip=_ENLARGE)
        self.enlarge.setCheckable(True)
        self.enlarge.clicked.connect(lambda on: store.arrange(enlarged=index if on else None))
        self._stack = QStackedLayout()
        header = row(self.title, (self.badge, 1), self.enlarge, spacing=2)
        self.setLayout(
            column(Card(header, self._badge_below, (self._stack, 1), spacing=2, margin=8))
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def figure(self) -> Figure:
        figure_id = slots_of(self.store)[self._index]
        if figure_id not in self._figures:
            self._figures[figure_id] = make_figure(figure_id, self.store)
            self._stack.addWidget(self._figures[figure_id])
        return self._figures[figure_id]

    def refresh(self) -> None:
        layout = self.store.layout
        if self._index >= len(layout.slots):  # the page is about to hide it
            return
        figure = self.figure
        if self.store.drag in figure.still_in:
            return
        badge, face = figure.badge(), self.badge.face
        state = figure, badge, face, self.width(), language(), layout.enlarged
        if state == self._shown:
            return
        self._shown = state
        self._stack.setCurrentWidget(figure)
        self.title.set_text(FIGURES[slots_of(self.store)[self._index]][0])
        room = self.width() - self.title.sizeHint().width() - self.enlarge.sizeHint().width() - 20
        beside = painting.first_to_fit(face, room, badge, "")
        self.badge.set_text(beside)
        self._badge_below.set_text(badge)
        self._badge_below.setVisible(beside != badge)
        self.enlarge.setChecked(layout.enlarged == self._index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._on_change()  # a figure made during a `grab` of a hidden slot would never be painted

    def _choose(self, slots: tuple[str, ...]) -> None:
        self.store.arrange(slots=slots)
        if slots_of(self.store) != slots:  # the usual four, picked one by one
            self.store.answer(show_model=True)

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        slots, figure = slots_of(self.store), self.figure
        for figure_id, (title, *_where) in FIGURES.items():
            chosen = (*slots[: self._index], figure_id, *slots[self._index + 1 :])
            add_choice(menu, say(title), chosen == slots, partial(self._choose, chosen))
        menu.addSeparator()
        figure.add_options(menu)
        menu.addSeparator()
        add_figure_actions(menu, figure, self.title.text())
