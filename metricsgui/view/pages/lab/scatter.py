"""Two metrics over random tests, and how often the first is the higher as the tests get better."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from metricsgui.model import METRICS
from metricsgui.model.base.confusion import Floats
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching import lab
from metricsgui.model.teaching.lab import FLOORS, RandomTests, Summary
from metricsgui.text import descriptions, metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.teaching import lab as words
from metricsgui.view.pages.lab.controls import Controls
from metricsgui.view.pages.lab.figure import LabFigure, name_metrics
from metricsgui.view.plots import axes
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.marks import Area, Cloud, Curve, Dot, Mark
from metricsgui.view.plots.renderer import frame_within
from metricsgui.view.state.jobs import LatestJob
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import holder, row

_USUAL = ("n_mcc", "n_markedness")


class Scatter(LabFigure):
    title = Phrase("Random tests")
    export_size = 640, 600

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.first, self.second = Choice({}, Phrase("Metric")), Choice({}, Phrase("Second metric"))
        self.floor = Choice({}, Phrase("Lowest sensitivity and specificity"))
        for choice in (self.first, self.second):
            choice.chosen.connect(self._choose)
        self.floor.chosen.connect(lambda floor: store.arrange(lab_floor=floor))
        self.controls = Controls(
            holder(row(self.first, Label(Phrase("against")), None)),
            holder(row(self.second, None, self.floor)),
        )
        self.summaries: list[Summary] | None = None  # one for each floor, once the worker has them
        self._asked: RandomTests | None = None
        self._job = LatestJob(store.jobs)

    @property
    def tests(self) -> RandomTests:
        asked = self.asked_for()[:2]
        ids = (*asked, *(metric_id for metric_id in _USUAL if metric_id not in asked))[:2]
        return RandomTests(ids[0], ids[1], lab.settings(ids, self.store.analysis.parameters))

    def _choose(self) -> None:
        self.store.arrange(lab_metrics=(self.first.value(), self.second.value()))

    def restyle(self) -> None:
        name_metrics(self.first)
        name_metrics(self.second)
        self.floor.set_options({f: _("Se, Sp ≥ {floor}", floor=numbers.percent(f)) for f in FLOORS})

    def refresh(self) -> None:
        tests = self.tests
        self.first.set_value(tests.first)
        self.second.set_value(tests.second)
        self.floor.set_value(self.store.layout.lab_floor)
        if tests != self._asked:
            self._asked, self.summaries = tests, None
            self._job.run(tests.by_floor, self._receive)
        self.update()

    def _receive(self, summaries: list[Summary]) -> None:
        self.summaries = summaries
        self.update()
        self.describe_if_shown()  # now: a repaint may be long in coming, or never come

    def finding(self) -> str:
        if self.summaries is None:
            return _("Working…")
        summary = self.summaries[FLOORS.index(self.store.layout.lab_floor)]
        return words.random_finding(
            self.tests.first, self.tests.second, self.store.layout.lab_floor, summary
        )

    def _halves(self, box: QRectF) -> tuple[QRectF, QRectF]:
        """One over the other, or side by side where the page is wide."""
        if box.width() > 1.45 * box.height():
            cut = round(0.48 * box.width())
            return box.adjusted(0, 0, cut - box.width(), 0), box.adjusted(
                cut + painting.em(self), 0, 0, 0
            )
        cut = round(min(0.62 * box.height(), box.height() - 9 * self.face.size))
        return box.adjusted(0, 0, 0, cut - box.height()), box.adjusted(0, cut, 0, 0)

    def _sample(self) -> tuple[Floats, Floats]:
        key = self.tests, self.store.layout.lab_floor
        return self.kept("sample", key, lambda: key[0].sample(key[1]))

    def cloud(self, box: QRectF) -> Frame:
        def axis(metric_id: str, sample: Floats) -> Axis:
            low, high = max(METRICS[metric_id].low, -1), min(METRICS[metric_id].high, 1)
            if len(sample) and not np.isfinite(METRICS[metric_id].high - METRICS[metric_id].low):
                low, high = np.quantile(sample, [0.0, 0.97]).tolist()
            elif len(sample) and sample.min() >= (low + high) / 2:
                low = (low + high) / 2
            name = metrics.plotted_name(metric_id)
            name += "" if METRICS[metric_id].formula else f" ({_('modelled')})"
            return axes.linear(name, low, high)

        def make() -> Frame:
            x, y = axis(self.tests.second, b), axis(self.tests.first, a)
            return frame_within(self._halves(box)[0], x, y, painting.em(self))

        a, b = self._sample()
        return self.kept("cloud", (self.backdrop_key(), box, self._look()), make)

    def chances(self, box: QRectF) -> Frame:
        ticks = tuple((floor, numbers.percent(floor)) for floor in FLOORS)
        x = Axis(_("Lowest sensitivity and specificity"), -0.05, 0.95, ticks)
        y = Axis("", 0, 1, tuple((share, numbers.percent(share)) for share in (0, 0.5, 1)))
        half = self._halves(box)[1]
        frame = frame_within(
            half.adjusted(0, round(1.9 * self.face.size), 0, 0), x, y, painting.em(self)
        )
        if half.left() > box.left():
            return frame
        cloud = self.cloud(box).rect  # one over the other, their sides are in line
        left, right = max(cloud.left(), frame.left), cloud.right()
        return frame._replace(left=left, width=right - left)

    def subject(self) -> str:
        cloud = self.cloud(self.picture_box())
        return descriptions.plotted(cloud.x.title, cloud.y.title)

    def backdrop_key(self) -> object:
        return self.tests, self.store.layout.lab_floor, self.summaries is None

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        cloud, chances, face = self.cloud(box), self.chances(box), self.face
        self.renderer.draw_axes(painter, cloud)
        self.renderer.draw_axes(painter, chances, grid=False)
        slot = self.store.layout.lab_floor + np.array([-0.05, 0.05])
        chosen = Area(slot, np.zeros(2), np.ones(2), theme.current().series[3], opacity=0.12)
        self.renderer.draw_marks(painter, chances, [chosen])
        first, second = (metrics.plotted_name(m) for m in (self.tests.first, self.tests.second))
        half = self._halves(box)[1]
        heading = QRectF(half.left(), chances.top - 1.8 * face.size, half.width(), 1.6 * face.size)
        bold, ink = face._replace(bold=True), theme.current().series[3]
        painting.text(painter, heading, f"P({first} > {second})", bold, ink, painting.CENTRE)
        if not self.masked:
            self._draw_cloud(painter, cloud)
            if self.summaries:
                self._draw_chances(painter, chances, self.summaries)

    def _draw_cloud(self, painter: QPainter, frame: Frame) -> None:
        colours, (a, b), face = theme.current(), self._sample(), self.face
        inside = (a <= frame.y.high) & (b <= frame.x.high)
        marks: list[Mark] = [
            Cloud(b[members & inside], a[members & inside], colour)
            for members, colour in ((a > b, colours.series[3]), (a <= b, colours.series[4]))
        ]
        ends = np.array([max(frame.x.low, frame.y.low), min(frame.x.high, frame.y.high)])
        if ends[0] < ends[1]:
            marks.append(Curve(ends, ends, colours.ink, 1))
        self.renderer.draw_marks(painter, frame, marks)
        if self.summaries is None:
            return
        summary = self.summaries[FLOORS.index(self.store.layout.lab_floor)]
        corner = QRectF(frame.left + face.size / 2, frame.top, frame.width / 2, 2 * face.size)
        r = numbers.decimal(summary.correlation)
        painting.text(painter, corner, f"r = {r}", face._replace(bold=True), colours.ink)

    def _draw_chances(self, painter: QPainter, frame: Frame, summaries: list[Summary]) -> None:
        colours, face = theme.current(), self.face
        above = np.array([summary.above for summary in summaries])
        self.renderer.draw_marks(
            painter, frame, [Curve(np.array(FLOORS), above, colours.series[3])]
        )
        roomy = frame.width / len(FLOORS) > painting.width(numbers.percent(0.888), face) + 2
        for floor, share in zip(FLOORS, above.tolist(), strict=True):
            chosen = floor == self.store.layout.lab_floor
            dot = Dot(floor, share, colours.series[3], 11 if chosen else 7)
            self.renderer.draw_marks(painter, frame, [dot])
            if not math.isnan(share) and (chosen or roomy):
                no_room_above = frame.py(share) - 1.5 * face.size < frame.top
                below = no_room_above or (roomy and share > 0.35)
                y = frame.py(share) + (0.4 if below else -2) * face.size
                label = QRectF(frame.px(floor) - 3 * face.size, y, 6 * face.size, 1.6 * face.size)
                look = face._replace(bold=chosen)
                painting.text(
                    painter, label, numbers.percent(share), look, colours.ink, painting.CENTRE
                )

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        if self.masked:
            return
        frame, analysis, ink = self.cloud(box), self.store.analysis, theme.current().ink
        y, x = (
            METRICS[m].plotted(analysis[m].value) for m in (self.tests.first, self.tests.second)
        )
        if frame.x.low <= x <= frame.x.high and frame.y.low <= y <= frame.y.high:
            self.renderer.draw_marks(painter, frame, [Dot(x, y, ink, 11)])
            bold, name = self.face._replace(bold=True), _("your test")
            label = QRectF(0, 0, painting.width(name, bold) + bold.size / 2, painting.height(bold))
            label.moveTopLeft(QPointF(frame.px(x), frame.py(y)) + QPointF(0.4, 0.4) * bold.size)
            label.moveRight(min(label.right(), frame.rect.right()))
            label.moveBottom(min(label.bottom(), frame.rect.bottom()))
            painting.box(painter, label, theme.current().card, None, 3)
            painting.text(painter, label, name, bold, ink, painting.CENTRE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, point = self.chances(self.picture_box()), event.position()
        inside = frame.rect.contains(point)
        self.setCursor(Qt.CursorShape.SplitHCursor if inside else Qt.CursorShape.ArrowCursor)
        if inside and event.buttons() & Qt.MouseButton.LeftButton:
            x = frame.data(point.x(), point.y())[0]
            self.store.arrange(lab_floor=min(FLOORS, key=lambda floor: abs(floor - x)))
