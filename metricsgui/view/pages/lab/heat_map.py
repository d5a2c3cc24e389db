"""One metric, or the difference of two, over every sensitivity and specificity."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter

from metricsgui.model import METRICS
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.lab import Surface
from metricsgui.text import descriptions, metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.teaching import lab as words
from metricsgui.view.pages.lab.controls import Controls
from metricsgui.view.pages.lab.figure import LabFigure, name_metrics
from metricsgui.view.plots import axes
from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.marks import Curve, Dot
from metricsgui.view.plots.renderer import frame_within
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import holder, row

_PIXELS = 200
_CENTRES = (np.arange(_PIXELS) + 0.5) / _PIXELS
_PRINTED = np.array([0.1, 0.3, 0.5, 0.7, 0.9])  # the rates at which the value is written
# The line of chance, broken where it passes the values.
_CHANCE = np.array([(max(x - 0.16, 0), min(x - 0.04, 1), np.nan) for x in (*_PRINTED, 1.1)]).ravel()
_BANDS = 10


@lru_cache(maxsize=8)
def _palette(colours: theme.Theme, diverging: bool) -> tuple[tuple[str, str], ...]:
    """Each band's fill, and an ink that can be read on it."""
    if diverging:
        strengths = (0.95, 0.8, 0.5, 0.3, 0.1)
        bands = [(colours.series[4], each) for each in strengths]
        bands += [(colours.series[3], each) for each in strengths[::-1]]
    else:
        strengths_up = (0.03, 0.1, 0.18, 0.26, 0.35, 0.44, 0.54, 0.72, 0.86, 1)
        bands = [(colours.accent, each) for each in strengths_up]
    return tuple(
        (theme.blend(hue, x), colours.card if x > 0.6 else colours.ink) for hue, x in bands
    )


class HeatMap(LabFigure):
    title = Phrase("Heat map")
    square = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.first = Choice({}, Phrase("Metric"))
        self.second = Choice({}, Phrase("Metric to subtract"))
        for choice in (self.first, self.second):
            choice.chosen.connect(self._choose)
        minuend = holder(row(self.first, Label(Phrase("minus")), None))
        self.controls = Controls(minuend, holder(row(self.second, None)))
        self._shown: object = None
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def surface(self) -> Surface:
        return Surface.of(self.asked_for()[:2] or ("prevalence_threshold",), self.store.analysis)

    def _choose(self) -> None:
        self.store.arrange(
            lab_metrics=tuple(filter(None, (self.first.value(), self.second.value())))
        )

    def restyle(self) -> None:
        name_metrics(self.first)
        name_metrics(self.second, ("", _("nothing")))

    def refresh(self) -> None:
        for choice, metric_id in zip(
            (self.first, self.second), (*self.surface.metric_ids, ""), strict=False
        ):
            choice.set_value(metric_id)
        shown = self.surface, self._own_rates(), self.masked, self.store.style_count
        if shown != self._shown:  # the prevalence often changes nothing here
            self._shown = shown
            self.update()

    def finding(self) -> str:
        return words.surface_finding(self.surface, self.store.analysis)

    def plot(self, box: QRectF) -> Frame:
        """A square, so that the two rates can be compared by eye."""
        return self.kept("plot", (box, self.face), lambda: self._square(box))

    def _square(self, box: QRectF) -> Frame:
        x, y = (
            axes.linear(metrics.short_name(m), 0, 1, True) for m in ("specificity", "sensitivity")
        )
        room = box.adjusted(0, painting.line_height(self.face), -5 * self.face.size, 0)
        frame = frame_within(room, x, y, painting.em(self))
        side = int(min(frame.width, frame.height))
        left = round(frame.rect.center().x() - side / 2)
        return frame._replace(left=left, top=round(frame.top), width=side, height=side)

    def backdrop_key(self) -> object:
        return None

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        self.renderer.draw_axes(painter, self.plot(box), grid=False)

    def _bands(self, surface: Surface) -> tuple[np.ndarray, Floats]:
        """Each pixel's band, with one more for undefined; and the bands' edges."""
        # In quarters, whose temporaries stay in the processor's cache.
        quarters = np.split(_CENTRES[::-1, np.newaxis], 4)
        grid = np.concatenate([surface.at(rows, _CENTRES) for rows in quarters])
        levels, bands = surface.levels(grid), np.zeros(grid.shape, np.uint8)
        for level in levels[1:-1]:
            bands += grid > level - 1e-12  # rounding must not speckle a level stretch
        bands[np.isnan(grid)] = _BANDS
        return bands, levels

    def _heading(self, surface: Surface) -> str:
        name = words.surface_name(surface.metric_ids)
        used = [METRICS[m] for m in surface.metric_ids]
        if any(metric.follows_prevalence for metric in used):
            name = _("{metric} at {share}", metric=name, share=numbers.percent(surface.prevalence))
        modelled = any(metric.of_ranking for metric in used)
        return f"{name} ({_('modelled')})" if modelled else name

    def subject(self) -> str:
        across, up = metrics.short_name("specificity"), metrics.short_name("sensitivity")
        return descriptions.sentences(self._heading(self.surface), descriptions.plotted(across, up))

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        colours, frame, surface = theme.current(), self.plot(box), self.surface
        above = QRectF(box.left(), box.top(), box.width(), painting.line_height(self.face))
        bold = self.face._replace(bold=True)
        painting.text(painter, above, self._heading(surface), bold, colours.ink, painting.CENTRE)
        if not self.masked:
            self._draw_surface(painter, frame, surface)
        se, sp = self._own_rates()
        dots = Dot(se, sp, colours.ink, 9, handle=True), Dot(sp, se, colours.ink, 12)
        self.renderer.draw_marks(painter, frame, dots)

    def _draw_surface(self, painter: QPainter, frame: Frame, surface: Surface) -> None:
        colours, face, box = theme.current(), self.face, frame.rect
        bands, levels = self.kept("bands", surface, lambda: self._bands(surface))
        palette = (*_palette(colours, len(surface.metric_ids) == 2), (colours.grid, colours.muted))
        pixels = np.array([theme.colour(fill).rgb() for fill, _ink in palette], np.uint32).take(
            bands
        )
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        # A copy, since a printer or a picture may read it after the array has gone.
        painter.drawImage(
            box, QImage(pixels.data, _PIXELS, _PIXELS, QImage.Format.Format_RGB32).copy()
        )
        if (bands == _BANDS).all():
            painting.text(painter, box, _("undefined"), face, colours.muted, painting.CENTRE)
            return
        self._draw_key(painter, frame, levels, [fill for fill, _ink in palette[:-1]])

        def write(se: float, sp: float, text: str) -> None:
            place = QRectF(0, 0, painting.width(text, face) + 1, painting.height(face))
            place.moveCenter(QPointF(frame.px(sp), frame.py(se)))
            clear = place.adjusted(*(side * 0.4 * face.size for side in (-1, -1, 1, 1)))
            if not any(clear.contains(point) for point in dots):
                ink = palette[bands[int((1 - se) * _PIXELS), int(sp * _PIXELS)]][1]
                painting.text(painter, place, text, face, ink, painting.CENTRE)

        own = self._own_rates()
        dots = [QPointF(frame.px(x), frame.py(y)) for x, y in (own, own[::-1])]
        self.renderer.draw_marks(painter, frame, [Curve(_CHANCE, 1 - _CHANCE, colours.muted, 1)])
        if frame.width > 22 * face.size:
            write(0.82, 0.26, _("chance"))
        rates = _PRINTED[:: 1 if frame.width > 19 * face.size else 2]
        places = 3 if levels[-1] - levels[0] < 0.3 else 2
        for se, found in zip(rates, surface.at(rates[:, np.newaxis], rates).tolist(), strict=True):
            for sp, x in zip(rates, found, strict=True):
                write(
                    se, sp, numbers.decimal(x, places) if abs(x) < 10 else numbers.significant(x, 2)
                )

    def _own_rates(self) -> tuple[float, float]:
        return self.store.analysis["sensitivity"].value, self.store.analysis["specificity"].value

    def _draw_key(self, painter: QPainter, frame: Frame, levels: Floats, fills: list[str]) -> None:
        size, step = self.face.size, frame.height / _BANDS
        left, bottom = frame.rect.right() + 1.9 * size, frame.rect.bottom()
        for index, fill in enumerate(fills):
            painter.fillRect(
                QRectF(left, bottom - (index + 1) * step, size, step), theme.colour(fill)
            )
        for index in range(0, _BANDS + 1, 1 if step > 1.4 * size else 5):
            label = QRectF(left + 1.3 * size, bottom - index * step - size, 3.6 * size, 2 * size)
            text = numbers.significant(round(levels[index], 9), 2)
            painting.text(painter, label, text, self.face, theme.current().muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, point = self.plot(self.picture_box()), event.position()
        analysis = self.store.analysis
        sp, se = (round(rate, 2) for rate in frame.data(point.x(), point.y()))
        inside = frame.rect.contains(point)
        if not event.buttons():
            text = words.readings(
                self.surface.metric_ids, se, sp, analysis.prevalence, analysis.parameters
            )
            self.show_reading(event, text if inside else "")
        elif event.buttons() & Qt.MouseButton.LeftButton and (inside or self.store.gesture is self):
            self.load(se, sp, held=True)
