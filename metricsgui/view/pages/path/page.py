"""The advice as a flowchart, with the current route lit."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu

from metricsgui.model.advice import Rule, metric_at
from metricsgui.model.base.messages import Phrase
from metricsgui.text import advice, metrics
from metricsgui.text.language import _, say
from metricsgui.view.panel import PaintedFigure, Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import fine_print
from metricsgui.view.widgets.layouts import Card, column, row
from metricsgui.view.widgets.room import Room

_TITLE = Phrase("Decision path")
_WIDEST = 58  # the chart's width, in ems
_ASKING, _MOST_ASKING, _ARROW = 0.53, 0.62, 0.09  # shares of that width
_LOW, _TALL = 22.5, 40  # its least height in ems, with questions of one line and of two


class PathFigure(PaintedFigure):
    export_size = 700, 580

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("path")
        self._shown: object = None

    @property
    def route(self) -> int:
        """The rule reached, or −1 while answers are hidden."""
        return -1 if self.masked else self.store.analysis.advice.rule

    def _answer(self, rule: Rule) -> str:
        analysis = self.store.analysis
        metric = metric_at(rule, analysis, analysis.advice.use)
        swapped = rule is Rule.RARE_NEGATIVES and metric != "roc_auc"
        name = metrics.name(metric)
        return _("{metric}, classes swapped", metric=name) if swapped else name

    def refresh(self) -> None:
        answers = [self._answer(rule) for rule in Rule]
        if (self.route, answers) != self._shown:
            self._shown = self.route, answers
            self.setAccessibleName(
                f"{say(_TITLE)}: {answers[self.route] if self.route >= 0 else ''}"
            )
            self.update()

    def description(self) -> str:
        steps = [
            f"{say(question)} {_('Yes') if rule == self.route else _('No')}."
            for rule, question in advice.QUESTIONS.items()
            if rule <= self.route
        ]
        return " ".join(steps) or _("Hidden until the answer is revealed.")

    def _share_for_one_line(self, width: float) -> float | None:
        """What the questions need of the chart's width, unless that is too much."""
        face = painting.type_of(self)
        longest = max(painting.width(say(each), face) for each in advice.QUESTIONS.values())
        share = (longest + 14) / min(max(width, 1), _WIDEST * face.size)
        return max(share, _ASKING) if share <= _MOST_ASKING else None

    def least_ems(self, width: int) -> float:
        return _LOW if self._share_for_one_line(width) else _TALL

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em = theme.current(), painting.em(self)
        step, wide = box.height() / len(Rule), min(box.width(), _WIDEST * em)
        tall, left = min(max(step - 1.6 * em, 1.4 * em), 3.6 * em), box.center().x() - wide / 2
        share = self._share_for_one_line(wide) or _ASKING
        for rule in Rule:
            top = box.top() + rule * step + (step - tall) / 2
            asking = QRectF(left, top, share * wide, tall)
            answer = QRectF(left, top, wide, tall).adjusted((share + _ARROW) * wide, 0, 0, 0)
            reached, taken = rule <= self.route, rule == self.route
            face, ink = painting.type_of(self, bold=taken), colours.card if taken else colours.muted
            lines = painting.wrapped(self._answer(rule), face, answer.width() - 12)
            grown = max(len(lines) * painting.line_height(face) + 2 - tall, 0) / 2
            answer.adjust(0, -grown, 0, grown)
            if rule in advice.QUESTIONS:
                edge = colours.accent if reached else colours.line
                painting.box(painter, asking, colours.card, edge, 7, 2 if reached else 1)
                painting.paragraph(
                    painter,
                    asking.adjusted(6, 0, -6, 0),
                    say(advice.QUESTIONS[rule]),
                    painting.type_of(self),
                    colours.ink if reached else colours.muted,
                    painting.CENTRE,
                )
                middle = asking.center()
                self._arrow(
                    painter,
                    QLineF(asking.right(), middle.y(), answer.left(), middle.y()),
                    _("Yes"),
                    taken,
                )
                self._arrow(
                    painter,
                    QLineF(middle.x(), asking.bottom(), middle.x(), top + step),
                    _("No"),
                    rule < self.route,
                )
            else:
                answer = QRectF(0, 0, answer.width(), tall)
                answer.moveCenter(asking.center())
            painting.box(painter, answer, colours.accent if taken else colours.grid, None, 7)
            painting.paragraph(
                painter,
                answer.adjusted(6, 0, -6, 0),
                self._answer(rule),
                face,
                ink,
                painting.CENTRE,
            )

    def _arrow(self, painter: QPainter, line: QLineF, word: str, lit: bool) -> None:
        colours, em = theme.current(), painting.em(self)
        ink = colours.accent if lit else colours.muted
        along = QPointF(line.dx(), line.dy()) / line.length() * em / 2.4
        across, point = QPointF(along.y(), along.x()) * 0.7, line.p2() - along / 4
        painter.setPen(painting.pen(ink, 2 if lit else 1))
        painter.drawLine(line.p1(), point)
        painter.drawPolyline([point - along + across, point, point - along - across])
        label = QRectF(0, 0, 3 * em, 1.3 * em)
        label.moveCenter(
            line.center() + (QPointF(1.5 * em, 0) if line.dy() else QPointF(0, -0.8 * em))
        )
        painting.text(
            painter, label, word, painting.type_of(self, painting.SMALL, lit), ink, painting.CENTRE
        )


class PathPage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.figure = PathFigure(store)
        title = Button(_TITLE, look=Look.TITLE, menu=self._fill_menu)
        back = Button(
            Phrase("← Back to the plots"), lambda: store.arrange(page="explore"), Look.LINK
        )
        practice = fine_print(advice.PRACTICE)
        self._chart = Room(column(self.figure), _LOW)
        self._card = Card(row(title, None, back), (self._chart, 1), practice)
        self.setLayout(column(self._card))

    def restyle(self) -> None:
        margins = 2 * self._card.rows.contentsMargins().left()
        self._chart.set_ems(self.figure.least_ems(self.width() - margins))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def _fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        add_figure_actions(menu, self.figure, say(_TITLE))
