"""One metric in each group. A click makes the whole window describe that group."""

from __future__ import annotations

import math

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.limits import Estimate, Lack, NoInterval
from metricsgui.model.intervals.at_threshold import RATIOS
from metricsgui.model.metrics import Metric
from metricsgui.model.studies.groups.labels import calendar_order
from metricsgui.model.studies.groups.results import CLASS_METRICS, Groups, scale_of
from metricsgui.text import numbers
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _, say
from metricsgui.text.studies import groups as words
from metricsgui.view.pages.groups.forest import HEAD, LEAST_STEP, WORSE, Forest, Line
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.room import scroll_area_of

_CLOSED_FORM = {*RATIOS, *CLASS_METRICS, "roc_auc", *(m for m in METRICS if METRICS[m].proportion)}
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_PRESSES = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class GroupsForest(Forest):
    """Its first line is everybody's."""

    def __init__(self, store: Store, metric_id: str | None = None) -> None:
        """Without a metric of its own, it follows the page's."""
        super().__init__(store)
        self._own_metric = metric_id
        self._lines: list[Line] = []
        self._lines_of: object = None  # what they depend on, and whether they are complete
        self._shown = self._lines
        self.setObjectName("groups_forest")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _metric_id(self, groups: Groups) -> str:
        return self._own_metric or self.grouper.metric(groups)

    def stand_in_name(self) -> str:
        groups = self.grouper.groups
        return words.title(groups, self._metric_id(groups)) if groups else _("Groups")

    @property
    def ems(self) -> float:
        """The least height at which every line can be read."""
        groups = self.grouper.groups
        return HEAD + LEAST_STEP * (len(groups.parts) + 1 if groups else 0)

    @property
    def paper_height(self) -> int:
        return round(min(1.2 * self.ems, max(self.ems, 50)) * theme.BASE_SIZE)

    def restyle(self) -> None:
        self._lines_of = None

    def refresh(self) -> None:
        self.export_size = 640, self.paper_height
        if (lines := self.lines()) is not self._shown:
            self._shown = lines
            self.update()

    def badge(self) -> str:
        """The key to its marks."""
        groups, lines = self.grouper.groups, self.lines()
        if groups is None:
            return ""
        metric_id, share = self._metric_id(groups), numbers.percent(groups.everybody.prevalence)
        key = []
        if any(line.worse for line in lines):
            key.append(f"{WORSE} {_('clearly worse than in some group')}")
        if any(math.isfinite(line.elsewhere) for line in lines):
            key.append("○ " + _("if all had a prevalence of {share}", share=share))
        if groups.is_reweighted(metric_id):
            key.append(_("all at a prevalence of {share}", share=share))
        if metric_id in RATIOS:
            key.append(_("log scale"))
        return " · ".join(key)

    def measure(self) -> Metric | None:
        groups = self.grouper.groups
        return scale_of(self._metric_id(groups)) if groups else None

    def guide(self, lines: list[Line]) -> float:
        return lines[0].estimate.value.value

    def _order(self, groups: Groups) -> list[int]:
        return self.kept(
            "order", groups.parts, lambda: calendar_order([p.name for p in groups.parts])
        )

    def lines(self) -> list[Line]:
        groups = self.grouper.groups
        if groups is None:
            return []
        metric_id = self._metric_id(groups)
        key = (groups.depends_on(metric_id), self.store.scenario.test.view)
        resting = self.grouper.at_rest
        if self._lines_of not in ((key, True), (key, resting)):
            self._lines_of, self._lines = (key, resting), self._made(groups, metric_id, resting)
        return self._lines

    def headings(self) -> tuple[str, ...]:
        groups = self.grouper.groups
        binary = groups and self._metric_id(groups) not in CLASS_METRICS
        return (_("Cases"), _("Prev.")) if binary else (_("Cases"),)

    def _made(self, groups: Groups, metric_id: str, resting: bool) -> list[Line]:
        """In the middle of a drag there are no verdicts, nor intervals that take many draws."""

        def estimate(group: Analysis) -> Estimate:
            if resting or metric_id in _CLOSED_FORM:
                return groups.estimate(group, metric_id)
            return Estimate(groups.value(group, metric_id), NoInterval(Lack.NOT_RESAMPLED))

        def sizes(cases: int, group: Analysis) -> tuple[str, str]:
            return numbers.count(cases), numbers.percent(group.measured_prevalence, 2)

        ahead = groups.ahead(metric_id) if resting else {}
        elsewhere, whole = groups.if_levelled(metric_id), groups.everybody
        total = sizes(sum(part.cases for part in groups.parts), whole)
        lines = [Line(say(words.EVERYBODY), estimate(whole), total, total=True)]
        for index in self._order(groups):
            name, subset, cases = groups.parts[index]
            group = groups.analyses[index]
            line = Line(say(name), estimate(group), sizes(cases, group))
            chosen = self.grouper.is_in_view(subset)
            lines.append(
                line._replace(worse=index in ahead, chosen=chosen, elsewhere=elsewhere[index])
            )
        return lines

    def _line_at(self, event: QMouseEvent) -> int | None:
        box, count = QRectF(self.rect()), len(self.lines())
        return next(
            (i for i in range(count) if self.band(box, i, count).contains(event.position())), None
        )

    def _point_at(self, line: int | None) -> None:
        if line != self.pointed:
            self.pointed = line
            self.update()

    def _reading(self, line: int | None) -> str:
        groups = self.grouper.groups
        if groups is None or line is None:
            return ""
        shown = self.lines()[line]
        if not line:
            return sentences(f"{shown.name}: {' '.join(shown.figures)}")
        return words.reading(groups, self._metric_id(groups), self._order(groups)[line - 1])

    def _choose(self, line: int | None) -> None:
        groups = self.grouper.groups
        if groups and line is not None and line <= len(groups.parts):
            part = groups.parts[self._order(groups)[line - 1]]
            self.grouper.toggle_view(part.subset if line else None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._line_at(event))
        self.show_reading(event, self._reading(self.pointed))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(self._line_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = Qt.Key(event.key()), len(self.lines())
        if key in _STEPS and count:
            line = ((self.pointed or 0) + _STEPS[key]) % count
            self._point_at(line)
            accessibility.announce(self, self._reading(line))
            if area := scroll_area_of(self):
                area.ensureVisible(
                    0, round(self.band(QRectF(self.rect()), line, count).center().y())
                )
        elif key in _PRESSES:
            self._choose(self.pointed)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(next((i for i, line in enumerate(self.lines()) if line.chosen), 0))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hasFocus():
            self._point_at(None)
