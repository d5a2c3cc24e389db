"""Metrics against the prevalence and against the threshold."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from metricsgui.model import METRICS, Scenario, Value
from metricsgui.model.base.confusion import Floats, expit
from metricsgui.model.evidence.dataset import Mask
from metricsgui.model.layout import DRAWABLE
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.studies.intervals import bound
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Curve, Dot, Guide, Mark, Note
from metricsgui.view.plots.plot import Plot
from metricsgui.view.plots.score_axis import ScoreAxisPlot, empty_class_note
from metricsgui.view.state import shown
from metricsgui.view.style import theme
from metricsgui.view.style.metric_colours import colour_of, dashes_of
from metricsgui.view.style.wording import add_choice

_SHARES = (1 - np.cos(np.linspace(0, np.pi, 65))) / 2  # closer where the curves bend


class MetricCurves(Plot):
    """A curve for each of several metrics, with a dot where the sliders stand."""

    usual: tuple[str, ...] = ()  # drawn until the user chooses; empty where there is no choice

    def _recommended(self) -> str:
        return shown.recommended(self.store)

    def chosen_metrics(self) -> tuple[str, ...]:
        if self.store.layout.drawn is not None:
            return self.store.layout.drawn
        extra = self._recommended()
        return (*self.usual, extra) if extra in DRAWABLE and extra not in self.usual else self.usual

    def metric_ids(self) -> tuple[str, ...]:
        return self.chosen_metrics()

    def add_options(self, menu: QMenu) -> None:
        menu = menu.addMenu(_("Metrics to draw"))
        drawn = self.chosen_metrics()
        arrange = self.store.arrange
        add_choice(
            menu,
            _("Follow the advice"),
            self.store.layout.drawn is None,
            partial(arrange, drawn=None),
        )
        for _family, members in groupby(DRAWABLE, lambda metric_id: METRICS[metric_id].family):
            menu.addSeparator()
            for each in members:
                toggled = tuple(m for m in drawn if m != each) if each in drawn else (*drawn, each)
                add_choice(menu, metrics.name(each), each in drawn, partial(arrange, drawn=toggled))

    def value_axis(self) -> Axis:
        signed = any(METRICS[metric_id].low < 0 for metric_id in self.metric_ids())
        return axes.linear("", -1.04, 1.04) if signed else axes.unit()

    def metric_marks(
        self, key: object, x: Floats, here: float, values: Callable[[str], Floats]
    ) -> Iterator[Mark]:
        """The curves are kept while `key` stays the same."""
        ids, analysis = self.metric_ids(), self.store.analysis
        key = key, ids, analysis.scenario.beta
        x, curves = self.kept(
            "curves", key, lambda: (x, [self._parts(m, x, values(m)) for m in ids])
        )
        for metric_id, (y, bounds) in zip(ids, curves, strict=True):
            chosen = metric_id == self._recommended()
            colour = colour_of(metric_id)
            width, star = (3.2, " ★") if chosen else (1.8, "")
            name = metrics.plotted_name(metric_id) + star
            yield Curve(x, y, colour, width, name, **dashes_of(metric_id, ids))
            if bounds is not None:
                yield Curve(x, bounds, colour, width, dashed=True, dashes="dashes")
            yield Dot(here, METRICS[metric_id].plotted(analysis[metric_id].value), colour, 9)

    def is_bound(self, metric_id: str, x: Floats) -> Mask:
        """Where along the axis the metric is only an upper bound."""
        return np.zeros(x.shape, bool)

    def _parts(self, metric_id: str, x: Floats, values: Floats) -> tuple[Floats, Floats | None]:
        """The stretch that is measured, and any that is a bound, which reaches up to it."""
        y, bounded = METRICS[metric_id].plotted(values), self.is_bound(metric_id, x)
        if not bounded.any():
            return y, None
        return np.where(bounded, np.nan, y), np.where(np.append(True, bounded[:-1]), y, np.nan)

    def readings(self, heading: str, x: float, value: Callable[[str], Floats]) -> str:
        lines = [heading]
        for each in self.metric_ids():
            found = METRICS[each].plotted(value(each)).item()
            mark = bound(Value(found, upper_bound=self.is_bound(each, np.array([x])).item()))
            lines.append(f"{metrics.plotted_name(each)}: {mark}{numbers.number(found)}")
        return "\n".join(lines)


class ByPrevalencePlot(MetricCurves):
    may_be_modelled = True
    cursor_shape = Qt.CursorShape.SplitHCursor
    usual: tuple[str, ...] = ("accuracy", "f1", "n_markedness")

    @property
    def linear(self) -> bool:
        return self.store.layout.linear_prevalence

    @property
    def positions(self) -> Floats:
        return _SHARES if self.linear else axes.LOG_ODDS

    def prevalence_at(self, position: Floats) -> Floats:
        return np.clip(position, 0, 1) if self.linear else expit(position)

    def position_for(self, prevalence: float) -> float:
        return prevalence if self.linear else axes.on_log_odds(prevalence)

    def add_options(self, menu: QMenu) -> None:
        if not self.usual:
            return
        for linear, text in ((False, _("Log-odds axis")), (True, _("Linear axis"))):
            choose = partial(self.store.arrange, linear_prevalence=linear)
            add_choice(menu, text, linear == self.linear, choose)
        menu.addSeparator()
        super().add_options(menu)

    def is_bound(self, metric_id: str, x: Floats) -> Mask:
        metric = METRICS[metric_id]
        if not (metric.of_ranking and metric.follows_prevalence):
            return super().is_bound(metric_id, x)
        return self.prevalence_at(x) < self.store.analysis.least_measurable_prevalence

    def axes(self) -> tuple[Axis, Axis]:
        across = axes.unit(_("Prevalence"), percent=True) if self.linear else axes.log_odds()
        return across, self.value_axis()

    def marks(self) -> Iterator[Mark]:
        analysis = self.store.analysis
        if not analysis.has_both_classes:
            yield empty_class_note(*self.axes())
            return
        here = self.position_for(analysis.prevalence)
        yield Guide(theme.current().ink, x=here, width=2)
        on_axis = float(self.prevalence_at(np.array(here)))
        if not math.isclose(on_axis, analysis.prevalence, abs_tol=1e-12):
            share, low = numbers.percent(analysis.prevalence), analysis.prevalence < 0.5
            words = f" ← {share}" if low else f"{share} → "  # it lies beyond the axis
            yield Note(here, 0.25, words, theme.current().ink, (0 if low else 1, 0.5), bold=True)
        yield from self.metric_marks(
            (analysis.test, self.linear), self.positions, here, self._along
        )

    def _along(self, metric_id: str) -> Floats:
        analysis = self.store.analysis
        along = partial(analysis.by_prevalence, metric_id, self.prevalence_at(self.positions))
        if METRICS[metric_id].formula:
            return along()
        return self.kept(
            metric_id, (analysis.ranking, self.linear), along
        )  # whatever the threshold

    def hover(self, x: float, y: float) -> str:
        share = self.prevalence_at(np.array([x]))
        heading = _("Prevalence {share}", share=numbers.percent(share.item()))
        return self.readings(heading, x, lambda m: self.store.analysis.by_prevalence(m, share))

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        return self.at_prevalence(self.prevalence_at(np.array([x])).item())


class PredictiveValuesPlot(ByPrevalencePlot):
    """On a straight axis, where the prevalence threshold is the bend of the PPV curve."""

    linear = True
    usual = ()

    def metric_ids(self) -> tuple[str, ...]:
        return "ppv", "npv"

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        bend, muted = self.store.analysis["prevalence_threshold"], theme.current().muted
        if bend.defined and self.store.shows("findings"):
            yield Guide(muted, x=bend.value, width=2, dashed=True)
            text = f" {metrics.short_name('prevalence_threshold')} {numbers.percent(bend.value)} "
            yield Note(bend.value, 0.0, text, muted, (1 if bend.value > 0.6 else 0, 1))


class ByThresholdPlot(ScoreAxisPlot, MetricCurves):
    usual = ("specificity", "f1", "sensitivity")

    def metric_ids(self) -> tuple[str, ...]:
        return tuple(m for m in self.chosen_metrics() if METRICS[m].formula)

    def axes(self) -> tuple[Axis, Axis]:
        return self.score_axis(), self.value_axis()

    def marks(self) -> Iterator[Mark]:
        analysis = self.store.analysis
        ranking = analysis.ranking
        if ranking is None or analysis.threshold is None:
            yield empty_class_note(*self.axes())
            return
        axis = self.score_axis()
        x = np.clip(ranking.outline.thresholds, axis.low, axis.high)

        def values(metric_id: str) -> Floats:
            y = METRICS[metric_id](
                ranking.outline.cells.at(analysis.reweighting), analysis.parameters
            )
            # A real score holds its value back to the one before it.
            return y if ranking.modelled else np.repeat(y, 2)[1:]

        yield from self.threshold_marks()
        yield from self.metric_marks(
            (ranking, analysis.reweighting),
            x if ranking.modelled else np.repeat(x, 2)[:-1],
            self.on_axis(analysis.threshold),
            values,
        )

    def hover(self, x: float, y: float) -> str:
        analysis = self.store.analysis
        if analysis.ranking is None:
            return ""
        cells = analysis.ranking.cells_at(x).at(analysis.reweighting)
        heading = _("Threshold {threshold}", threshold=numbers.significant(x))
        return self.readings(heading, x, lambda m: METRICS[m](cells, analysis.parameters))
