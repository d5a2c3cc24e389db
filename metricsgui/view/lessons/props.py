"""What a step lays out under the pictures: its card of numbers, and the costs."""

import math

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from metricsgui.model import METRICS
from metricsgui.model.teaching import facts
from metricsgui.model.teaching.stage import MOST_CARDS
from metricsgui.text import formulas
from metricsgui.text.language import _
from metricsgui.text.teaching import readouts
from metricsgui.view.panel import Panel
from metricsgui.view.panels.costs import CostFields
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.accessibility import Role, Spoken
from metricsgui.view.widgets.formula import FormulaView
from metricsgui.view.widgets.layouts import column, row

_TALL = 3.5  # ems


class Readout(Spoken, Panel):
    """One number under its name, and beside them its formula if it has the card to itself."""

    role = Role.StaticText

    def __init__(self, store: Store, index: int) -> None:
        super().__init__(store)
        self._index = index
        self.title = self.value = self._short = ""
        self.formula = FormulaView()
        self.formula.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _steps(self, name: str) -> list[formulas.Row]:
        stage, analysis = self.store.stage, self.store.analysis
        if not stage or len(stage.card) > 1 or stage.formula == "none" or name not in METRICS:
            return []
        if stage.formula == "rates" and (steps := formulas.from_rates(name, analysis)):
            return steps
        steps = [formulas.in_symbols(name), formulas.with_counts(name, analysis)]
        notation = formulas.notation(name, analysis.scenario)
        return [(formulas.Word(notation),), *steps] if notation else steps

    def refresh(self) -> None:
        card = self.store.stage.card if self.store.stage else ()
        if self._index >= len(card):  # the card is about to hide it
            return
        name = card[self._index]
        self._short = readouts.short_title(name)
        self.title = readouts.title(name)
        value = facts.value(self.store.analysis, name)
        written = _("not defined") if math.isnan(value) else readouts.written(name, value)
        self.value = shown.value(self.store, written, name)
        self.formula.set_steps([] if self.value == shown.HIDDEN else self._steps(name))
        self.formula.setVisible(bool(self.formula.text()))
        self.setAccessibleName(f"{self.title} {self.value}")
        self.resizeEvent(None)
        self.update()

    def _words_box(self) -> QRectF:
        em = painting.em(self)
        box = QRectF(self.rect()).adjusted(em / 2, em / 4, -em / 2, -em / 4)
        if not self.formula.isHidden():
            needed = painting.width(self.title, painting.type_of(self, bold=True)) + 2
            box.setWidth(min(max(needed, 7 * em), 0.3 * box.width()))
        return box

    def resizeEvent(self, event: object) -> None:
        em = painting.em(self)
        left = round(self._words_box().right()) + em
        self.formula.setGeometry(left, 2, self.width() - left - em // 2, self.height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, em, box = theme.current(), painting.em(self), self._words_box()
        bold, large = painting.type_of(self, bold=True), painting.type_of(self, 1.5, True)
        title = painting.first_to_fit(bold, box.width(), self.title, self._short)
        above = QRectF(box.x(), box.y(), box.width(), 1.25 * em)
        below = box.adjusted(0, above.height(), 0, 0)
        with painting.begin(self) as painter:
            painting.box(painter, QRectF(self.rect()), colours.card, colours.line, 8)
            painting.text(painter, above, title, bold, colours.ink, painting.CENTRE)
            painting.text(painter, below, self.value, large, colours.accent, painting.CENTRE)


class Card(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("card")
        self.readouts = [Readout(store, index) for index in range(MOST_CARDS)]
        self.setLayout(row(*((each, 1) for each in self.readouts)))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.restyle()

    def restyle(self) -> None:
        self.setFixedHeight(round(_TALL * painting.em(self)))

    def refresh(self) -> None:
        count = len(self.store.stage.card) if self.store.stage else 0
        for index, each in enumerate(self.readouts):
            each.setVisible(index < count)


class Props(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.card, self.costs = Card(store), CostFields(store)
        self.costs.setObjectName("costs")
        self.setLayout(column(self.card, self.costs))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def follow_stage(self) -> None:
        stage = self.store.stage
        card, costs = (bool(stage.card), "costs" in stage.parts) if stage else (False, False)
        self.card.setVisible(card)
        self.costs.setVisible(costs)
        self.setVisible(card or costs)
