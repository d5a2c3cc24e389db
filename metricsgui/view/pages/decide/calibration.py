"""Stated probabilities against what happened."""

from collections.abc import Iterator

import numpy as np

from metricsgui.model import Analysis
from metricsgui.model.base.limits import Interval, Method
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence import calibration
from metricsgui.model.evidence.calibration_curve import smooth_curve
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.text.studies import calibration as words
from metricsgui.text.studies import intervals
from metricsgui.text.studies import recalibration as corrections
from metricsgui.view.pages.decide.recalibration import Recalibration
from metricsgui.view.panel import Panel
from metricsgui.view.panels.titled import Titled
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Curve, Dot, Mark
from metricsgui.view.plots.plot import Plot
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.widgets.both_or_either import BothOrEither
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import ShortTable

_BAND_OPACITY = 0.14
_QUESTION = Phrase("Do the probabilities come true?")


class CalibrationPlot(Plot):
    def __init__(self, store: Store, as_stated: bool = False) -> None:
        super().__init__(store)
        self._as_stated = as_stated  # before any recalibration

    @property
    def _analysis(self) -> Analysis:
        return self.store.analysis.stated if self._as_stated else self.store.analysis

    def badge(self) -> str:
        if self.store.scenario.test.correction:  # two plots share the room
            return _("95\u00a0% CI")
        return _("binned and smoothed, with 95\u00a0% CI")

    def description(self) -> str:
        key = self._analysis.risks, self._analysis.reweighting
        return self.kept("description", key, self._dots_in_words)

    def _dots_in_words(self) -> str:
        dots = (
            f"{numbers.percent(each.predicted)} → {numbers.percent(each.observed)}"
            for each in self._bins()
        )
        return f"{_('Stated probability')} → {_('Observed share')}: {'; '.join(dots)}"

    def _bins(self) -> list[calibration.Bin]:
        scores, prevalence = self._analysis.risks, self._analysis.reweighting
        assert scores
        return self.kept("bins", (scores, prevalence), lambda: calibration.bins(scores, prevalence))

    def _reach(self) -> float:
        return min(axes.round_up(max(max(each.predicted, each.high) for each in self._bins())), 1)

    def axes(self) -> tuple[Axis, Axis]:
        low, high = -0.02 * self._reach(), 1.02 * self._reach()
        titles = _("Stated probability"), _("Observed share")
        return axes.linear(titles[0], low, high, True), axes.linear(titles[1], low, high, True)

    def marks(self) -> list[Mark]:
        key = self._analysis.risks, self._analysis.reweighting
        return self.kept("marks", key, lambda: list(self._marks()))

    def _marks(self) -> Iterator[Mark]:
        analysis, colours, bins = self._analysis, theme.current(), self._bins()
        assert analysis.risks
        ends = np.linspace(0, self._reach(), 20)
        smooth = smooth_curve(analysis.risks, analysis.reweighting)
        own = colours.series[analysis.index]
        yield Area(smooth.predicted, smooth.low, smooth.high, own, _BAND_OPACITY)
        yield Curve(ends, ends, colours.muted, 1.2, _("perfect"), dashed=True)
        yield Curve(smooth.predicted, smooth.observed, own, 2.2)
        bars = np.array([[(b.predicted, y) for y in (b.low, b.high, np.nan)] for b in bins])
        yield Curve(bars[..., 0].ravel(), bars[..., 1].ravel(), colours.accent, 1.2)
        for each in bins:
            yield Dot(each.predicted, each.observed, colours.accent, 10)

    def hover(self, x: float, y: float) -> str:
        near = min(self._bins(), key=lambda each: abs(each.predicted - x))
        span = intervals.span(Interval(near.low, near.high, Method.WILSON), percent=True)
        lines = {
            _("Stated probability"): numbers.percent(near.predicted),
            _("Observed share"): f"{numbers.percent(near.observed)} ({span})",
            _("Cases"): numbers.count(near.cases),
        }
        return "\n".join(f"{name}: {value}" for name, value in lines.items())


class CalibrationTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.plot = CalibrationPlot(store)
        self.reading = Paragraph()
        self.table = ShortTable(Phrase("Calibration"), rows=6)
        self._after = Titled(self.plot)
        self.before = Titled(CalibrationPlot(store, as_stated=True), corrections.BEFORE)
        self.before.hide()
        self.recalibration = Recalibration(store)
        plots = row((self.before, 1), (self._after, 1), spacing=14)
        values = column(self.reading, self.table, None)
        self.parts = BothOrEither((Phrase("Plot"), plots, 1), (Phrase("Values"), values, 0))
        self.setLayout(column(self.recalibration, (self.parts, 1)))

    def refresh(self) -> None:
        analysis = self.store.analysis
        corrected = analysis.test.correction is not None
        self.before.setVisible(corrected)
        self._after.set_title(corrections.AFTER if corrected else _QUESTION)
        if corrected:
            self.reading.set_text(f"{_(corrections.AFTER)}. {words.reading(analysis)}")
            self.table.set_table(corrections.table(corrections.sides(analysis)))
        else:
            self.reading.set_text(words.reading(analysis))
            self.table.set_table(words.table(analysis))
