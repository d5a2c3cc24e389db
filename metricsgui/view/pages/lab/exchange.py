"""The price that each metric puts on a miss, against the prevalence."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu

from metricsgui.model.base.confusion import expit
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.edits import PREVALENCE_STOPS, prevalence_stop
from metricsgui.model.metrics.exchange import FAMILIAR
from metricsgui.model.teaching import lab
from metricsgui.text import descriptions, metrics
from metricsgui.text.language import _
from metricsgui.text.teaching import lab as words
from metricsgui.view.pages.lab.controls import Controls
from metricsgui.view.pages.lab.figure import LabFigure
from metricsgui.view.plots import axes
from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.marks import Curve, Dot, Guide, Mark
from metricsgui.view.plots.renderer import frame_within
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.metric_colours import colour_of, dashes_of
from metricsgui.view.style.wording import add_choice
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import holder, row

_REACH = 4  # powers of ten each way, which is balanced accuracy's at the ends of the slider
_NAMES = 6  # ems, right of the plot
_USUAL = tuple(metric_id for metric_id in lab.PRICED if metric_id in FAMILIAR)


class Exchange(LabFigure):
    may_be_modelled = True
    title = Phrase("Price of a miss")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.chooser = Button(Phrase("Metrics to draw"), menu=self.add_options)
        hint = caption(Phrase("Drag to move the prevalence"))
        self.controls = Controls(self.chooser, holder(row(None)), hint)
        self.setCursor(Qt.CursorShape.SplitHCursor)

    @property
    def metric_ids(self) -> tuple[str, ...]:
        return tuple(m for m in self.asked_for() if m in lab.PRICED) or _USUAL

    def add_options(self, menu: QMenu) -> None:
        drawn = self.metric_ids
        for each in lab.PRICED:
            toggled = tuple(m for m in drawn if m != each) if each in drawn else (*drawn, each)
            choose = partial(self.store.arrange, lab_metrics=toggled)
            add_choice(menu, metrics.name(each), each in drawn, choose)

    def finding(self) -> str:
        found = words.exchange_finding(self.store.analysis, self.metric_ids)
        return f"{found} {_('Your threshold is modelled.')}" if self.badge() else found

    def subject(self) -> str:
        frame, names = self.plot(self.picture_box()), map(metrics.short_name, self.metric_ids)
        return descriptions.plotted(frame.x.title, frame.y.title, list(names))

    def plot(self, box: QRectF) -> Frame:
        def make() -> Frame:
            titles = (
                _("False alarms for one miss (log scale)"),
                _("Price (log scale)"),
            )
            title = painting.first_to_fit(self.face, box.height() - 4 * self.face.size, *titles)
            x = axes.log_odds()
            bold = self.face._replace(bold=True)
            names = (*map(metrics.short_name, self.metric_ids), _("Your costs"))
            widest = max(painting.width(name, bold) for name in names)
            beside = box.adjusted(0, 0, -max(_NAMES * bold.size, math.ceil(widest)), 0)
            return frame_within(
                beside, x, axes.powers_of_ten(title, -_REACH, _REACH), painting.em(self)
            )

        return self.kept("plot", (box, self._look(), self.metric_ids), make)

    def backdrop_key(self) -> object:
        return self.metric_ids

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        self.renderer.draw_axes(painter, self.plot(box))

    def _curves(self) -> list[Curve]:
        analysis, colours, x = self.store.analysis, theme.current(), axes.LOG_ODDS
        curves = []
        for metric_id in self.metric_ids:
            y = np.log10(lab.exchange_rates(analysis, metric_id, expit(x)))
            y[np.abs(y) > _REACH + 0.3] = np.nan
            name = metrics.short_name(metric_id)
            dashes = dashes_of(metric_id, self.metric_ids)
            curves.append(Curve(x, y, colour_of(metric_id), 2.2, name, **dashes))
        costs = analysis.scenario.costs
        if costs and abs(level := math.log10(costs.fn / costs.fp)) <= _REACH:
            y = np.full_like(x, level)
            curves.append(Curve(x, y, colours.accent, 2.2, _("Your costs"), dashed=True))
        return curves

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        analysis, frame = self.store.analysis, self.plot(box)
        if self.masked or not analysis.has_both_classes:
            return
        key = analysis.test, self.metric_ids, analysis.scenario.beta, analysis.scenario.costs
        curves, here = self.kept("curves", key, self._curves), axes.on_log_odds(analysis.prevalence)
        line = Guide(theme.current().ink, x=here, width=2)
        dots = [Dot(here, float(np.interp(here, c.x, c.y)), c.colour, 9) for c in curves]
        marks: list[Mark] = [line, *curves, *dots]
        self.renderer.draw_marks(painter, frame, marks)
        self._draw_names(painter, frame, box, curves)

    def _draw_names(
        self, painter: QPainter, frame: Frame, box: QRectF, curves: list[Curve]
    ) -> None:
        """Where the curves end, moved apart as little as it takes. Inside, they run too close."""
        drawn = [(c.y[np.isfinite(c.y)], c) for c in curves]
        ends = sorted(((frame.py(y[-1]), c) for y, c in drawn if len(y)), key=lambda end: end[0])
        face, left = self.face._replace(bold=True), frame.rect.right() + 2
        step, top = painting.height(face), -math.inf
        for index, (y, curve) in enumerate(ends):
            lowest = frame.rect.bottom() - (len(ends) - index) * step
            top = min(max(y - step / 2, top + step), lowest)
            place = QRectF(left, top, box.right() - left, step)
            painting.text(painter, place, curve.label, face, curve.colour)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, point = self.plot(self.picture_box()), event.position()
        analysis = self.store.analysis
        if not analysis.has_both_classes:
            return
        share = float(expit(frame.data(point.x(), point.y())[0]))
        inside = frame.rect.contains(point)
        if not event.buttons():
            reading = words.exchange_readings(analysis, self.metric_ids, share) if inside else ""
            self.show_reading(event, reading)
        elif event.buttons() & Qt.MouseButton.LeftButton and (inside or self.store.gesture is self):
            stop = float(PREVALENCE_STOPS[prevalence_stop(share)])
            self.store.edit(replace(analysis.scenario, prevalence=stop), gesture=self, held=True)
