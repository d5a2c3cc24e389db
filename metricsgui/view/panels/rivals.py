"""Why not each rival: a list that opens one at a time, with a case where it misleads."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter

from metricsgui.model.base.messages import Phrase
from metricsgui.model.scenario import Scenario
from metricsgui.model.source import Source
from metricsgui.model.teaching.rivals import MISLEADING_CASES, misleading_case
from metricsgui.text import advice, rivals
from metricsgui.text.language import _
from metricsgui.view.panel import Panel
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look, chevron
from metricsgui.view.widgets.labels import Label, Paragraph
from metricsgui.view.widgets.layouts import column, holder, row


class _Heading(MetricButton):
    def activate(self) -> None:
        """Opening it is the list's business."""

    def spoken(self) -> list[str]:
        return [_("Why not…"), *super().spoken()]

    def sizeHint(self) -> QSize:
        return QSize(100, round(1.55 * painting.em(self)))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em, is_open = theme.current(), painting.em(self), self._details == (True,)
        ink = colours.accent if self.underMouse() else colours.ink
        face = painting.type_of(self, bold=is_open)
        chevron(painter, QPointF(0.45 * em, box.center().y()), em, ink, down=is_open)
        painting.text(painter, box.adjusted(0, 0, -2, 0), self.value, face, ink, painting.RIGHT)
        box.adjust(1.2 * em, 0, -painting.width(self.value, face) - em / 2, 0)
        painting.text(painter, box, self.title, face, ink)


class Rivals(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("rivals")
        self._open: str | None = None
        self._case: tuple[Source, str] | None = None
        self._own: Scenario | None = None  # what was on screen before the first such case
        self._place = -1
        store.opening.connect(self._forget_own)
        self.headings = [
            _Heading(store, "accuracy")
            for _place in range(max(map(len, MISLEADING_CASES.values())))
        ]
        self.reason = Paragraph(scale=painting.SMALL)
        self.show_me = Button(Phrase("Show me"), self._show_me, Look.LINK)
        self._details = holder(
            row(16, column(self.reason, row(self.show_me, None), spacing=1), spacing=0)
        )
        self._details.hide()
        self._list = column(*self.headings, self._details, spacing=0)
        for heading in self.headings:
            heading.clicked.connect(partial(self._toggle, heading))
        self.setLayout(column(Label(Phrase("Why not…"), bold=True), self._list, spacing=0))

    def _toggle(self, heading: _Heading) -> None:
        self._open = None if self._open == heading.metric_id else heading.metric_id
        self.refresh()

    def _show_me(self) -> None:
        assert self._open
        chosen = self.store.analysis.advice
        scenario = misleading_case(self.store.scenario, chosen.metric, self._open, chosen.swapped)
        own = self._own if self.away else self.store.scenario
        self._case = scenario.source, self._open
        # As work of its own, it can never be saved over the user's. A lesson is not saved at all.
        (self.store.edit if self.store.borrowed else self.store.open)(scenario)
        self._own = own
        self.store.arrange()

    def _forget_own(self) -> None:
        self._own = None

    @property
    def misleading(self) -> str | None:
        """The rival whose misleading case is loaded."""
        return self._case[1] if self._case and self._case[0] is self.store.scenario.source else None

    @property
    def away(self) -> bool:
        """Whether the user's own numbers lie behind, in undo, because of "Show me"."""
        return self._own is not None and self.store.history.steps_back_to(self._own) > 0

    def leave_case(self) -> None:
        while self.away:
            self.store.undo()

    def refresh(self) -> None:
        analysis = self.store.analysis
        ids = analysis.advice.rivals
        for index, heading in enumerate(self.headings):
            heading.setVisible(index < len(ids))
            if index < len(ids):
                heading.metric_id = ids[index]
                heading.mirrored = advice.mirrored(analysis, ids[index])
                heading.show_state(*rivals.heading(analysis, ids[index]), ids[index] == self._open)
        self._details.setVisible(self._open in ids)
        if self._open in ids:
            self.reason.set_text(rivals.why_not(analysis, self._open))
            self.show_me.setVisible(self.misleading != self._open)
            if self._place != ids.index(self._open):
                self._place = ids.index(self._open)
                self._list.removeWidget(self._details)
                self._list.insertWidget(self._place + 1, self._details)
                self.setTabOrder(self.headings[self._place], self.show_me)
