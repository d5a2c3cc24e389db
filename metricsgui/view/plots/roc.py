"""The ROC curve: whole, zoomed on its start or on a log axis, with the partial area shaded."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from metricsgui.model import METRICS, Analysis
from metricsgui.model.intervals.resampled import Band, Bands
from metricsgui.model.layout import ROC_AXES
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.lists import dotted
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Curve, Guide, Mark, Note
from metricsgui.view.plots.stretch import Stretch
from metricsgui.view.plots.trade_offs import TradeOffPlot
from metricsgui.view.state.drag import Drag
from metricsgui.view.style import theme
from metricsgui.view.style.wording import add_choice

_USUAL_REACHES = (0.01, 0.05, 0.1, 0.2)
_HARD_TO_SEE = 0.05  # of the axis: a narrower partial area is zoomed on unasked
_ROUNDING = 1e-9
_MODELLED_NEGATIVES = 9_999


class RocPlot(TradeOffPlot):
    across, up, area = METRICS["fpr"], METRICS["sensitivity"], "roc_auc"
    still_in = (Drag.PREVALENCE,)

    @property
    def _reach(self) -> float | None:
        """That of the partial area, where there is one."""
        analysis = self.store.analysis
        return analysis.scenario.max_fpr if analysis["partial_auc"].defined else None

    @property
    def _axis(self) -> str:
        reach = self._reach or 1
        roomy = (each for each in ROC_AXES[:-1] if reach >= _HARD_TO_SEE * float(each))
        return self.store.layout.roc_axis or next(roomy, "log")

    def stretch(self) -> Stretch:
        if self._axis != "log":
            return Stretch(float(self._axis))
        test = self.store.scenario.test
        return Stretch.logarithmic(test.sizes[1] if test.scores else _MODELLED_NEGATIVES)

    def axes(self) -> tuple[Axis, Axis]:
        return self.stretch().axis(metrics.name("fpr")), axes.unit(
            metrics.short_name("sensitivity")
        )

    def badge(self) -> str:
        parts, stretch = [super().badge()], self.stretch()
        if self._reach and not self.masked:
            parts.append(
                _("partial {area}", area=numbers.number(self.store.analysis["partial_auc"].value))
            )
        if not stretch.whole:
            parts.append(_("log scale") if stretch.powers else _("zoomed"))
        return dotted(*parts)

    def chance(self) -> Iterator[Mark]:
        muted, stretch = theme.current().muted, self.stretch()
        shares = self.kept("chance", stretch, stretch.shares)
        yield Curve(shares, shares, muted, 1, dashed=True)
        if stretch.whole:
            yield Note(0.6, 0.56, _("chance"), muted, (0, 0))
        elif stretch.powers:  # where nobody would know the diagonal
            yield Note(0.17, 0.15, _("chance"), muted, (0, 0))
        if reach := self._reach:
            analysis = self.store.analysis
            key = analysis.scores, analysis.index, reach, stretch
            yield self.kept("partial", key, lambda: self._shading(analysis, reach))
            if reach <= stretch.high:
                yield Guide(muted, x=float(stretch.place(reach)), dashed=True)

    def _test_marks(self, index: int, analysis: Analysis) -> Iterator[Mark]:
        for mark in super()._test_marks(index, analysis):
            if isinstance(mark, Curve) and self.store.keeps_secret("curve"):
                x, y = self.dot(analysis, analysis.point)
                reached = (mark.x <= x + _ROUNDING) & (mark.y <= y + _ROUNDING)
                yield mark._replace(x=mark.x[reached], y=mark.y[reached])
            else:
                yield mark

    def band(self, bands: Bands) -> Band | None:
        rates, low, high = bands.roc
        stretch = self.stretch()
        return self.kept(
            "band", (self.store.resampled, stretch), lambda: (stretch.place(rates), low, high)
        )

    def _shading(self, analysis: Analysis, reach: float) -> Area:
        (x, y), end = self.line(analysis), float(self.stretch().place(reach))
        x, y, inside = x[::-1], y[::-1], x[::-1] < end
        x, y = np.append(x[inside], end), np.append(y[inside], np.interp(end, x, y))
        return Area(x, np.zeros_like(y), y, theme.current().series[analysis.index], 0.22)

    def add_options(self, menu: QMenu) -> None:
        zoom = menu.addMenu(_("False positive axis"))
        for each in ROC_AXES:
            name = (
                _("Log scale")
                if each == "log"
                else _("Up to {end}", end=numbers.percent(float(each)))
            )
            add_choice(zoom, name, each == self._axis, partial(self.store.arrange, roc_axis=each))
        if self.store.analysis.scores is None:
            return
        areas, now = menu.addMenu(_("Partial area")), self.store.scenario.max_fpr
        add_choice(areas, _("None"), now is None, partial(self._set_reach, None))
        for reach in sorted({*_USUAL_REACHES, now or _USUAL_REACHES[0]}):
            name = _("Up to {end}", end=numbers.percent(reach))
            add_choice(areas, name, reach == now, partial(self._set_reach, reach))
        areas.addAction(
            _("Another rate…"), partial(self.store.arrange, page="metrics", metric="partial_auc")
        )

    def _set_reach(self, reach: float | None) -> None:
        self.store.edit_slowly(lambda scenario: replace(scenario, max_fpr=reach))
