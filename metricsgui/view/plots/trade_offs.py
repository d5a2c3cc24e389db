"""The base of the curves that the threshold runs along, with a point to drag."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt

from metricsgui.model import METRICS, Analysis, Cells, Scenario, Scores
from metricsgui.model.base.confusion import Floats
from metricsgui.model.decision_rule import explored
from metricsgui.model.intervals.resampled import Band, Bands
from metricsgui.model.metrics import Metric
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _, say
from metricsgui.text.lists import dotted
from metricsgui.text.studies.intervals import bound
from metricsgui.view.plots.marks import Area, Curve, Dot, Mark
from metricsgui.view.plots.plot import Plot
from metricsgui.view.plots.score_axis import MOST_MARKED, empty_class_note
from metricsgui.view.plots.stretch import Stretch
from metricsgui.view.style import theme


def _with_its_start(scores: Scores, stretch: Stretch) -> Cells:
    """The outline, with both ends of each step that the highest scores of either class make."""
    shares = stretch.shares()
    tops = [
        tally.quantiles(np.maximum(1 - shares, 0)) for tally in (scores.positives, scores.negatives)
    ]
    cuts = np.concatenate(
        [scores.sign * scores.outline.thresholds, *tops, np.nextafter(tops[1], np.inf)]
    )
    return scores.cells_at(scores.sign * np.unique(cuts))


class TradeOffPlot(Plot):
    """One metric against another as the threshold moves, for every open test."""

    cursor_shape = Qt.CursorShape.CrossCursor
    across: Metric
    up: Metric
    area: str | None = None  # the metric that sums it up

    def names(self) -> tuple[str, str]:
        return metrics.name(self.across.id), metrics.name(self.up.id)

    def stretch(self) -> Stretch:
        """Of the axis across."""
        return Stretch()

    def badge(self) -> str:
        if self.area is None:
            ranking = self.store.analysis.ranking
            return _("modelled") if ranking and ranking.modelled else ""
        area = self.store.analysis[self.area]
        parts = [_("modelled") if area.modelled else ""]
        if area.defined and not self.masked:
            words = _("area {area}", area=bound(area) + numbers.number(area.value))
            if len(self.store.scenario.tests) > 1:
                words = _("{value} for “{name}”", value=words, name=self.store.scenario.test.name)
            parts.append(words)
        return dotted(*parts)

    def chance(self) -> Iterator[Mark]:
        raise NotImplementedError

    def band(self, bands: Bands) -> Band | None:
        return None

    def key(self) -> tuple[tuple[str, str], ...]:
        names = [
            _("{name} (modelled)", name=each.test.name)
            if self._stands_apart(each)
            else say(each.test.name)
            for each in self.store.analyses
        ]
        return tuple(zip(names, theme.current().series, strict=False)) if names[1:] else ()

    def _stands_apart(self, analysis: Analysis) -> bool:
        """A modelled curve beside real ones, where one badge cannot speak for them all."""
        drawn = analysis.test.model and not analysis.rankless
        return bool(drawn) and any(each.scores for each in self.store.scenario.tests)

    def points(self, analysis: Analysis, cells: Cells) -> tuple[Floats, Floats]:
        cells = cells.at(analysis.reweighting)
        return self.across(cells), self.up(cells)

    def dot(self, analysis: Analysis, cells: Cells) -> tuple[float, float]:
        """It has no place past the end of a zoomed axis."""
        (x, y), stretch = self.points(analysis, cells), self.stretch()
        return float(stretch.place(x)) if x <= 1.02 * stretch.high else np.nan, float(y)

    def line(self, analysis: Analysis) -> tuple[Floats, Floats]:
        assert analysis.ranking
        stretch, cells = self.stretch(), analysis.ranking.outline.cells
        if analysis.scores and not stretch.whole:
            cells = _with_its_start(analysis.scores, stretch)
        if stretch.powers or self.up.high > 1:
            cells = self._bent(cells.at(analysis.reweighting), stretch.shares())
        x, y = self.points(analysis, cells)
        return stretch.place(x), y

    def _bent(self, cells: Cells, shares: Floats) -> Cells:
        """With points at those shares too. Through a tie the cells are linear, and the plot not."""
        known = self.across(cells)[::-1]
        shares = shares[(shares < 1) & ~np.isin(shares, known)]
        places = known.searchsorted(shares)
        rising = (cell[::-1] for cell in cells[:4])
        return Cells.of(*(np.insert(x, places, np.interp(shares, known, x))[::-1] for x in rising))

    def marks(self) -> Iterator[Mark]:
        analysis, colours = self.store.analysis, theme.current()
        if analysis.ranking is None or not analysis.has_both_classes:
            yield empty_class_note(*self.axes())
            return
        yield from self.chance()
        for index, other in enumerate(self.at_one_prevalence()):
            yield from self._test_marks(index, other)
        bands = self.store.resampled and self.store.resampled.bands
        if band := bands and self.band(bands):
            x, low, high = band
            yield Area(x, low, high, colours.series[analysis.scenario.active], opacity=0.18)
        for threshold in self.store.marks[:MOST_MARKED]:
            yield Dot(*self.dot(analysis, analysis.ranking.cells_at(threshold)), colours.accent, 10)
        yield Dot(*self.dot(analysis, analysis.point), colours.ink, 13, handle=True)

    def at_one_prevalence(self) -> list[Analysis]:
        analyses = self.store.analyses
        if len(analyses) == 1:
            return analyses
        from metricsgui.model.comparing.comparison import Comparison  # not before the first paint

        return Comparison(analyses).analyses

    def _test_marks(self, index: int, analysis: Analysis) -> Iterator[Mark]:
        if analysis.ranking is None:
            return
        scenario, colour = analysis.scenario, theme.current().series[index]
        moves = self.up.follows_prevalence or self.across.follows_prevalence
        key = analysis.ranking, self.stretch(), analysis.prevalence if moves else 0
        x, y = self.kept(f"line {index}", key, lambda: self.line(analysis))
        width = 2.8 if index == scenario.active else 1.6
        only_a_bound = self.area is not None and analysis.only_a_bound(METRICS[self.area])
        if not analysis.rankless:
            dashed = only_a_bound or self._stands_apart(analysis)
            yield Curve(x, y, colour, width, dashed=dashed, dashes="dashes")
        if index != scenario.active:
            yield Dot(*self.dot(analysis, analysis.point), colour)

    def _nearest(self, x: float, y: float) -> tuple[float, float, float] | None:
        """The threshold and the point on the active test's curve."""
        analysis = self.store.analysis
        ranking = analysis.ranking
        if ranking is None or not analysis.has_both_classes:
            return None
        cells = self.kept("stops", ranking, lambda: ranking.cells_at(ranking.stops))
        xs, ys = self.points(analysis, cells)
        across, up = self.axes()
        distances = np.hypot(
            across.share(self.stretch().place(xs)) - across.share(x), up.share(ys) - up.share(y)
        )
        index = np.nan_to_num(distances, nan=np.inf).argmin()
        return float(ranking.stops[index]), float(xs[index]), float(ys[index])

    def hover(self, x: float, y: float) -> str:
        nearest = self._nearest(x, y)
        return self._point_in_words(*nearest) if nearest else ""

    def reading(self) -> str:
        analysis = self.store.analysis
        if analysis.threshold is None or not analysis.has_both_classes:
            return ""
        point = map(float, self.points(analysis, analysis.point))
        return self._point_in_words(analysis.threshold, *point)

    def _point_in_words(self, threshold: float, x: float, y: float) -> str:
        lines = [_("Threshold {threshold}", threshold=numbers.significant(threshold, 4))]
        for name, value in zip(self.names(), (x, y), strict=True):
            lines.append(f"{name}: {numbers.number(value)}")
        return "\n".join(lines)

    def dragged_to(self, x: float, y: float) -> Scenario | None:
        nearest = self._nearest(x, y)
        return self.store.scenario.with_test(rule=explored(nearest[0])) if nearest else None
