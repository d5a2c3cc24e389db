"""The grey zone and the bands along the score, with edges to drag."""

import math
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtGui import QMouseEvent

from metricsgui.model import Scenario, Scores
from metricsgui.model.base.confusion import Floats, floats
from metricsgui.model.evidence.band_edges import Named, edges_in_force, grades_of, named
from metricsgui.model.presets import with_section
from metricsgui.model.studies.cut_offs.bands import (
    USUAL_FLOORS,
    Band,
    GreyZone,
    bands_between,
    grey_zone,
    usual_edges,
)
from metricsgui.text import metrics, numbers
from metricsgui.text.cut_offs import bands
from metricsgui.text.language import _, say
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.marks import Area, Curve, Dot, Guide, Mark, Note
from metricsgui.view.plots.score_axis import ScoreAxisPlot, rates_in_words
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.metric_colours import colour_of

_RATES = ("sensitivity", "specificity")
_NEAR = 0.004  # of the axis: a dragged edge goes to the roundest number this close
_MOST_POWERS = 3


class _EdgesPlot(ScoreAxisPlot):
    """A press takes hold of the nearest edge, which is kept until the release."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.held = 0

    @property
    def scores(self) -> Scores:
        assert self.store.analysis.scores
        return self.store.analysis.scores

    @property
    def chooser(self) -> Scores:
        scores = self.store.scenario.test.chooser.scores
        assert scores
        return scores

    def edges(self) -> tuple[float, ...]:
        raise NotImplementedError

    def drawn(self, edge: float) -> float:
        return edge

    def score_near(self, x: float) -> float:
        """The slider's nearest stop."""
        stops = self.chooser.stops[:-1]
        return float(stops[self.apart(stops, x).argmin()])

    def apart(self, scores: ArrayLike, other: float) -> Floats:
        """As shares of the axis, which may be a log one."""
        share = self.score_axis().share
        return floats(np.abs(share(self.placed(scores)) - share(self.on_axis(other))))

    def placed(self, scores: ArrayLike) -> Floats:
        axis = self.score_axis()
        return floats(np.clip(scores, axis.low, axis.high))

    def middle(self, text: str, low: float, high: float) -> float:
        """Where to centre it between those scores. nan, which is no place, if it does not fit."""
        axis, face = self.score_axis(), painting.type_of(self, painting.SMALL, bold=True)
        fits = painting.width(text, face) < 0.85 * self.extent.width() * self.apart(low, high)
        return float(axis.value(axis.share(self.placed([low, high])).mean())) if fits else math.nan

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (frame := self.canvas.frame) and (edges := self.edges()):
            x, _y = frame.data(event.position().x(), event.position().y())
            self.held = int(self.apart([*map(self.drawn, edges)], x).argmin())
        super().mousePressEvent(event)

    def resizeEvent(self, event: object) -> None:
        if self.isVisible():
            self.refresh()


class GreyZonePlot(_EdgesPlot):
    """Each cut-off stands where its rate meets its floor, so dragging it moves that floor."""

    @property
    def floors(self) -> tuple[float, float]:
        return self.store.scenario.grey_zone or USUAL_FLOORS

    @property
    def zone(self) -> GreyZone:
        key = self.scores, self.chooser, self.floors
        return self.kept("zone", key, lambda: grey_zone(self.store.analysis, self.floors))

    def edges(self) -> tuple[float, ...]:
        return self.zone[:2]

    def axes(self) -> tuple[Axis, Axis]:
        return self.score_axis(), axes.unit(percent=True)._replace(high=1.16)

    def _curves(self) -> list[Curve]:
        lines = self.lines_through(self.scores, self.edges(), *map(attrgetter, _RATES))
        looks = zip(lines, _RATES, strict=True)
        return [Curve(*line, colour_of(m), 2.4, metrics.short_name(m)) for line, m in looks]

    def marks(self) -> Iterator[Mark]:
        zone, colours, (x, y) = self.zone, theme.current(), self.axes()
        out, in_ = map(self.on_axis, self.edges())
        if zone.exists:
            foot, top = np.full(2, y.low), np.full(2, y.high)
            yield Area(np.array([out, in_]), foot, top, colours.fills["tn"], 0.25)
        yield from self.kept("curves", (self.scores, x, self.edges()), self._curves)
        for place, floor in zip((out, in_), self.floors, strict=True):
            yield Guide(colours.accent, x=place, width=2)
            yield Dot(place, floor, colours.accent, 13, handle=True)
        first, last = (x.low, x.high)[:: self.scores.sign]
        spans = (first, out), (out, in_), (in_, last)
        for name, (low, high) in zip(map(say, bands.ZONES.values()), spans, strict=True):
            if zone.exists:
                yield Note(self.middle(name, low, high), 1.09, name, colours.ink, bold=True)

    def reading(self) -> str:
        analysis = self.store.analysis
        return bands.zone_reading(analysis, self.zone, bands.zone_rates(analysis, self.zone))

    def hover(self, x: float, y: float) -> str:
        cut = self.score_near(x)
        return rates_in_words(cut, self.scores.cells_at(cut))

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        rate = float(getattr(self.chooser.cells_at(self.score_near(x)), _RATES[self.held]))
        steps = 100 if rate < 0.99 else 1000  # round floors, which read well in a paper
        floor = max(math.floor(rate * steps + 1e-9), 1) / steps
        floors = (self.floors[0], floor) if self.held else (floor, self.floors[1])
        return self.with_floors(floors)

    def with_floors(self, floors: tuple[float, float]) -> Scenario:
        scenario = self.store.scenario
        if not scenario.grey_zone:  # trying a floor does not put it in the report
            scenario = with_section(scenario, "grey_zone", False)
        return replace(scenario, grey_zone=floors)


class BandsPlot(_EdgesPlot):
    def edges(self) -> tuple[float, ...]:
        return edges_in_force(self.chooser, self.store.scenario.test.bands) or usual_edges(
            self.chooser
        )

    def drawn(self, edge: float) -> float:
        """Halfway between two grades, so that each stands in the middle of its band."""
        grades = np.array(grades_of(self.chooser))
        above = grades.searchsorted(edge, "left" if self.chooser.sign > 0 else "right")
        return float(grades[above - 1 : above + 1].mean()) if 0 < above < len(grades) else edge

    @property
    def rows(self) -> list[tuple[Band, bands.Row]]:
        analysis, edges = self.store.analysis, self.edges()

        def make() -> list[tuple[Band, bands.Row]]:
            found = bands_between(self.scores, edges)
            return list(zip(found, bands.band_rows(analysis, found), strict=True))

        key = self.scores, edges, analysis.reweighting, analysis.scenario.interval_method
        return self.kept("rows", (key, analysis.scenario.negative), make)

    def axes(self) -> tuple[Axis, Axis]:
        ratios = [row.lr.value for _band, row in self.rows]
        reach = max((abs(math.log10(x)) for x in ratios if 0 < x < math.inf), default=0)
        powers = min(int(reach + 0.3) + 1, _MOST_POWERS)
        return self.score_axis(), axes.powers_of_ten(_("LR, log scale"), -powers, powers)

    def marks(self) -> Iterator[Mark]:
        colours, y = theme.current(), self.axes()[1]

        def height(ratio: float) -> float:
            """Zero and infinity rest at the ends."""
            return float(np.log10(np.clip(ratio, 10 ** (y.low + 0.05), 10 ** (y.high - 0.05))))

        yield Guide(colours.muted, y=0, dashed=True)
        for band, row in self.rows:
            if not row.lr.value >= 0:
                continue
            ends, level = self.placed([*map(self.drawn, band[:2])]), height(row.lr.value)
            colour = colours.inks["tp" if level > 0 else "tn"]
            if row.lr.interval:
                low, high = (np.full(2, height(end)) for end in row.lr.interval)
                yield Area(ends, low, high, colour, 0.14)
            yield Curve(ends, np.full(2, level), colour, 3)
            text = numbers.significant(row.lr.value, 2)
            anchor = 0.5, 1.1 if level < 0.7 * y.high else -0.1
            yield Note(self.middle(text, *ends), level, text, colour, anchor, bold=True)
        for edge in self.edges():
            yield Guide(colours.accent, x=self.on_axis(self.drawn(edge)), width=2)

    def _in_words(self, row: bands.Row) -> str:
        return _("Score {band}: LR {lr}", band=row.name, lr=row.lr.text)

    def reading(self) -> str:
        return "; ".join(self._in_words(row) for _band, row in self.rows)

    def hover(self, x: float, y: float) -> str:
        return self._in_words(self.rows[sum(self.drawn(edge) <= x for edge in self.edges())][1])

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        edges = list(self.edges())
        if grades_of(self.chooser):
            edge = min(usual_edges(self.chooser), key=lambda each: abs(self.drawn(each) - x))
        else:
            rounded = (float(f"{x:.{digits}g}") for digits in range(1, 18))
            edge = next(each for each in rounded if self.apart(each, x) <= _NEAR)
        low, high = [-math.inf, *edges, math.inf][self.held : self.held + 3 : 2]
        if not (edges and low < edge < high):
            return None
        edges[self.held] = edge
        return self.with_bands(named(self.chooser, edges))

    def with_bands(self, asked: Named) -> Scenario:
        scenario = self.store.scenario
        if not any(t.scores and edges_in_force(t.scores, t.bands) for t in scenario.tests):
            scenario = with_section(scenario, "bands", False)  # they are only being tried
        return scenario.with_test(bands=asked)
