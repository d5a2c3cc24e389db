"""The metrics that compete for the recommendation, by family."""

import math

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from metricsgui.model import METRICS, Family
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.text import metrics
from metricsgui.text.language import _
from metricsgui.text.studies import intervals
from metricsgui.view.panel import Panel
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import Card, column, row

# Those on one scale that need no further answer from the user.
FAMILIES = {
    family: [
        metric.id
        for metric in METRICS.values()
        if metric.family is family
        and metric.on_unit_scale
        and not (metric.formula and metric.formula.symbols().difference(OUTCOMES))
    ]
    for family in (Family.IGNORES_PREVALENCE, Family.OVERALL, Family.RARE_POSITIVES)
}


class _Bar(MetricButton):
    def __init__(self, store: Store, metric_id: str) -> None:
        super().__init__(store, metric_id)
        self.setObjectName(f"board_{metric_id}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._share, self._chosen = 0.0, False
        self._limits: Interval | None = None

    def sizeHint(self) -> QSize:
        return QSize(100, round((2.6 if self.store.layout.intervals else 2) * painting.em(self)))

    def refresh(self) -> None:
        store, metric = self.store, METRICS[self.metric_id]
        value = store.analysis[metric.id]
        plotted = metric.plotted(value.value)
        self._share = 0 if self.store.concealed or math.isnan(plotted) else round(plotted, 3)
        self._chosen = shown.recommended(store) == metric.id
        found = shown.limits(store, metric.id)
        if found and metric.plotted_as_complement:
            found = found._replace(low=1 - found.high, high=1 - found.low)
        self._limits = found
        title = metrics.plotted_name(metric.id, short=False)
        text = shown.value(
            store,
            metrics.mark(value) + intervals.estimate(plotted, found),
        )
        self.show_state(title, text, self._chosen, self._limits)

    def spoken(self) -> list[str]:
        span = intervals.span(self._limits) if self._limits else ""
        return [*super().spoken(), span, _("Recommended") if self._chosen else ""]

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em = theme.current(), painting.em(self)
        ink = colours.accent if self._chosen or self.underMouse() else colours.ink
        line, bold = QRectF(2, 0, box.width() - 4, 1.45 * em), painting.type_of(self, bold=True)
        painting.text(painter, line, self.value, bold, ink, painting.RIGHT)
        track = QRectF(2, round(line.bottom()), line.width(), round(em / 3.4))
        line.setWidth(line.width() - painting.width(self.value, bold) - em / 3)
        face, star = painting.type_of(self, bold=self._chosen), " ★" if self._chosen else ""
        names = self.title + star, metrics.plotted_name(self.metric_id) + star
        painting.text(painter, line, painting.first_to_fit(face, line.width(), *names), face, ink)
        if self._limits:
            self._draw_interval(painter, track, self._limits)
            return
        painter.fillRect(track, theme.colour(colours.grid))
        track.setWidth(track.width() * self._share)
        painter.fillRect(
            track, theme.colour(colours.accent if self._chosen else colours.fills["tn"])
        )

    def _draw_interval(self, painter: QPainter, track: QRectF, limits: Interval) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        words = intervals.span(limits)
        line = QRectF(track.x(), track.y() - 2, track.width(), self.height() - track.y() + 1)
        painting.text(painter, line, words, face, colours.muted, painting.RIGHT)
        track.moveTop(round(line.center().y() - track.height() / 2))
        track.setWidth(track.width() - painting.width(words, face) - face.size / 2)
        painter.fillRect(track, theme.colour(colours.grid))
        low, high, value = (track.x() + x * track.width() for x in (*limits[:2], self._share))
        fill = colours.accent if self._chosen else colours.fills["tn"]
        painter.fillRect(QRectF(low, track.y(), high - low, track.height()), theme.colour(fill))
        painter.fillRect(
            QRectF(value - 1, track.y() - 2, 2, track.height() + 4), theme.colour(colours.ink)
        )


class Board(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("board")
        self.bars = {m: _Bar(store, m) for members in FAMILIES.values() for m in members}
        self.more = Button(Phrase("All metrics…"), lambda: store.arrange(page="metrics"), Look.LINK)
        columns = [
            column(
                Label(metrics.FAMILIES[family], bold=True),
                3,
                *map(self.bars.get, members),
                None,
                spacing=0,
            )
            for family, members in FAMILIES.items()
        ]
        self.intervals = Button("", store.toggle_intervals, Look.LINK)
        self._showing_intervals: bool | None = None
        for place, link in zip(columns, (self.more, self.intervals), strict=False):
            place.addLayout(row(link, None))
        self.setLayout(column(Card(row(*((each, 1) for each in columns), spacing=14))))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        showing = self.store.layout.intervals
        if showing != self._showing_intervals:
            self._showing_intervals = showing
            self.intervals.set_text(
                Phrase("Hide the intervals") if showing else Phrase("How sure? 95 % intervals")
            )
            for bar in self.bars.values():
                bar.updateGeometry()
        for bar in self.bars.values():
            bar.refresh()
