"""The user's range for the price of a miss, beside the price of each familiar metric."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from metricsgui.model.studies.beliefs import Pick
from metricsgui.model.studies.weighing import Bracket
from metricsgui.text import descriptions, metrics
from metricsgui.text.language import _
from metricsgui.text.studies import beliefs as words
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Dot, Mark, Note
from metricsgui.view.plots.renderer import Renderer, frame_within
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme


class Ruler(PaintedFigure):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.bracket = Bracket(0, 1, math.inf)
        self.picks: list[Pick] = []
        self._renderer = Renderer()

    def show_prices(self, bracket: Bracket, picks: list[Pick]) -> None:
        self.bracket, self.picks = bracket, picks
        self.setVisible(bool(picks))
        self.updateGeometry()
        self.update()
        self.describe()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, round(painting.em(self) * (1.3 * len(self.picks) + 5)))

    def description(self) -> str:
        prices = (f"{metrics.name(each.metric)}: {words.price(each.price)}" for each in self.picks)
        return descriptions.sentences(*prices)

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, count = theme.current(), len(self.picks)
        powers = [math.log10(pick.price) for pick in self.picks]
        own = math.log10(self.bracket.rate)
        low, high = math.floor(min(*powers, own, 0) - 0.1), math.ceil(max(*powers, own, 0) + 0.1)
        x = axes.powers_of_ten(_("False alarms for one miss (log scale)"), low, high)
        names = tuple((-i, words.name(pick.metric)) for i, pick in enumerate(self.picks))
        y = Axis("", 0.4 - count, 1.5, names)
        frame = frame_within(box, x, y, painting.em(self))
        ends = np.log10(np.clip([self.bracket.low, self.bracket.high], 10**x.low, 10**x.high))
        marks: list[Mark] = [
            Area(ends, np.full(2, y.low), np.full(2, 0.5), colours.accent, 0.25),
            Note(float(ends.mean()), 1, _("You"), colours.accent, bold=True),
            *(Dot(power, -index, colours.ink, 10) for index, power in enumerate(powers)),
        ]
        self._renderer.draw_axes(painter, frame)
        self._renderer.draw_marks(painter, frame, marks)
