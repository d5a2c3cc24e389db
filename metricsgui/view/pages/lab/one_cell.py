"""Multiply one cell of the matrix, and see which metrics notice."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from metricsgui.model import METRICS, Cells
from metricsgui.model.base.confusion import OUTCOMES, Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching import lab
from metricsgui.text import descriptions, metrics, numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import say
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.text.teaching import lab as words
from metricsgui.view.pages.lab.controls import Controls
from metricsgui.view.pages.lab.figure import LabFigure
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.marks import Curve, Dot, Guide
from metricsgui.view.plots.renderer import frame_on
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.metric_colours import colour_of
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import holder, row
from metricsgui.view.widgets.segments import Segments
from metricsgui.view.widgets.slider import Slider

# fmt: off
_USUAL = (
    "accuracy", "n_mcc", "n_markedness",
    "f1", "jaccard", "fowlkes_mallows",
    "sensitivity", "specificity", "balanced_accuracy",
    "ppv", "npv", "prevalence_threshold",
)
# fmt: on
FACTORS = np.array(lab.FACTORS)
_POWERS = np.log10(FACTORS)


def _times(factor: float) -> str:
    return (
        f"× {numbers.significant(factor)}"
        if factor >= 1
        else f"÷ {numbers.significant(1 / factor)}"
    )


class OneCell(LabFigure):
    title = Phrase("One cell")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.cell = Segments({name: SYMBOLS[name] for name in OUTCOMES}, Phrase("The cell to vary"))
        self.cell.chosen.connect(lambda cell: store.arrange(lab_cell=cell))
        self.slider = Slider(Phrase("Multiply the cell by"), len(FACTORS) - 1, FACTORS.item)
        self.slider.valueChanged.connect(lambda at: store.arrange(lab_factor=lab.FACTORS[at]))
        self.factor = Label(bold=True)
        self.controls = Controls(self.cell, holder(row(8, (self.slider, 4), (self.factor, 1))))
        self.setCursor(Qt.CursorShape.SplitHCursor)

    @property
    def metric_ids(self) -> tuple[str, ...]:
        """The areas are left out: four counts alone do not give one."""
        bounded = (m for m in self.asked_for() if METRICS[m].high - METRICS[m].low < math.inf)
        return tuple(m for m in bounded if METRICS[m].formula) or _USUAL

    @property
    def varied(self) -> Cells:
        """At every factor."""
        return lab.with_cell(self.store.analysis.shown, self.store.layout.lab_cell, FACTORS)

    @property
    def _position(self) -> int:
        return lab.FACTORS.index(self.store.layout.lab_factor)

    def refresh(self) -> None:
        self.cell.set_value(self.store.layout.lab_cell)
        self.slider.show_value(self._position)
        times = _times(FACTORS[self._position])
        self.factor.set_text(times)
        self.slider.show_reading(times)
        self.update()

    def finding(self) -> str:
        outcome = self.store.layout.lab_cell
        before = float(getattr(self.store.analysis.shown, outcome))
        after = float(getattr(self.varied, outcome)[self._position])
        still = [metric_id for metric_id in self.metric_ids if not lab.responds(metric_id, outcome)]
        return words.cell_finding(say(SYMBOLS[outcome]), before, after, still)

    def panels(self, box: QRectF) -> dict[str, tuple[QRectF, Frame]]:
        key = box, self.metric_ids, self.face
        return self.kept("panels", key, lambda: self._lay_out(box))

    def _lay_out(self, box: QRectF) -> dict[str, tuple[QRectF, Frame]]:
        """Each metric's card, and the plot on it. A small page shows the first ones only."""
        line, gap = painting.line_height(self.face), 0.45 * self.face.size
        most = 3 if box.width() > 27 * self.face.size else 2
        ids = self.metric_ids[: most * max(int(box.height() / (3.8 * line)), 1)]
        columns = 2 if len(ids) == 4 else min(len(ids), most)
        wide = (box.width() + gap) / columns
        tall = (box.height() + gap) / math.ceil(len(ids) / columns)
        found = {}
        for index, metric_id in enumerate(ids):
            card = QRectF(index % columns * wide, index // columns * tall, wide - gap, tall - gap)
            card, metric = QRectF(card.toRect()), METRICS[metric_id]
            plot = card.adjusted(1.5 * gap, 2 * line + gap, -1.5 * gap, -1.3 * gap)
            x, y = Axis("", _POWERS[0], _POWERS[-1]), Axis("", metric.low, metric.high)
            found[metric_id] = card, frame_on(plot, x, y, painting.em(self))
        return found

    def backdrop_key(self) -> object:
        return self.metric_ids, self.store.layout.lab_cell

    def _lit(self, metric_id: str) -> bool:
        return lab.responds(metric_id, self.store.layout.lab_cell) and not self.masked

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        colours, face = theme.current(), self.face
        for metric_id, (card, frame) in self.panels(box).items():
            lit, line = self._lit(metric_id), painting.line_height(face)
            edge = colour_of(metric_id) if lit else colours.line
            painting.box(painter, card, theme.blend(edge, 0.07) if lit else None, edge, 6)
            name = QRectF(frame.left, card.top() + face.size / 4, frame.width, line)
            bold = face._replace(bold=True)
            painting.text(painter, name, metrics.plotted_name(metric_id), bold, colours.ink)
            self.renderer.draw_marks(painter, frame, [Guide(colours.line, x=0)])

    def _values(self, metric_id: str, varied: Cells) -> Floats:
        metric = METRICS[metric_id]
        found = metric.plotted(metric(varied, self.store.analysis.parameters))
        return np.broadcast_to(found, FACTORS.shape)

    def _change(self, metric_id: str, after: float) -> str:
        before = METRICS[metric_id].plotted(self.store.analysis[metric_id].value)
        return shown.value(
            self.store, words.change(before, after if self._lit(metric_id) else None)
        )

    def subject(self) -> str:
        varied, position = self.varied, self._position
        changes = (
            f"{metrics.plotted_name(m)}: {self._change(m, self._values(m, varied)[position])}"
            for m in self.panels(self.picture_box())
        )
        factor = f"{say(OUTCOME_NAMES[self.store.layout.lab_cell])} {_times(FACTORS[position])}"
        return descriptions.sentences(factor, "; ".join(changes))

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        colours, face = theme.current(), self.face
        varied, position, line = self.varied, self._position, painting.line_height(face)
        for metric_id, (card, frame) in self.panels(box).items():
            y, lit = self._values(metric_id, varied), self._lit(metric_id)
            after, ink = float(y[position]), colour_of(metric_id) if lit else colours.muted
            place = QRectF(frame.left, card.top() + face.size / 4 + line, frame.width, line)
            painting.text(painter, place, self._change(metric_id, after), face, ink)
            if not self.masked:
                stride = 2 if lit else len(FACTORS) - 1
                curve = Curve(_POWERS[::stride], y[::stride], ink, 2 if lit else 1.2)
                dot = Dot(_POWERS[position], after, ink)
                self.renderer.draw_marks(painter, frame, [curve, dot])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        for card, frame in self.panels(self.picture_box()).values():
            if event.buttons() & Qt.MouseButton.LeftButton and card.contains(point):
                self.slider.setValue(int(np.abs(_POWERS - frame.data(point.x(), 0)[0]).argmin()))
