"""The metrics that compete for the recommendation, by family, with those that the use calls for."""

import math
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from metricsgui.model import METRICS, Analysis, Family
from metricsgui.model.advice import Rule
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.planning import is_imprecise
from metricsgui.text import metrics
from metricsgui.text.language import _
from metricsgui.text.studies import intervals
from metricsgui.view.panel import Panel
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.planning import plan_study
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import Card, column, holder, row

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
_RULING = ("sensitivity", "specificity", "lr_positive", "lr_negative")
_FOR_THE_USE = {
    Rule.RISK: (
        metrics.FAMILIES[Family.PROBABILITIES],
        ("brier", "log_loss", "calibration_slope", "calibration_intercept"),
    ),
    Rule.COSTS: (Phrase("By your costs"), ("expected_cost", "net_benefit")),
    Rule.CATCH_ALL: (Phrase("Ruling out"), _RULING),
    Rule.TRUST_POSITIVES: (Phrase("Ruling in"), ("sensitivity", "ppv", *_RULING[2:])),
    Rule.SPARE_NEGATIVES: (Phrase("Ruling in"), _RULING),
}
_BROUGHT_IN = [m for m in METRICS if any(m in ids for _title, ids in _FOR_THE_USE.values())]
_FOUR_COLUMNS = 54  # ems


def _on_the_board(analysis: Analysis) -> set[str]:
    advice = analysis.advice
    ids = {m for members in FAMILIES.values() for m in members if analysis.shows(m)}
    if advice.metric == "mcc":
        ids = ids - {"n_mcc"} | {"mcc"}
    return ids.union(_FOR_THE_USE[advice.rule][1] if advice.rule in _FOR_THE_USE else ())


class _Bar(MetricButton):
    def __init__(self, store: Store, metric_id: str) -> None:
        super().__init__(store, metric_id)
        self.setObjectName(f"board_{metric_id}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._share, self._chosen = 0.0, False
        self._limits: Interval | None = None
        self._span = ""
        metric = METRICS[metric_id]
        # A longer bar must mean a better test.
        self._has_a_bar = metric.high == metric.plotted(metric.ideal) == 1 and metric.low >= -1

    def sizeHint(self) -> QSize:
        return QSize(100, round((2.6 if self.store.layout.intervals else 2) * painting.em(self)))

    def refresh(self, chosen: bool, anew: bool) -> None:
        store, metric = self.store, METRICS[self.metric_id]
        if not anew and chosen == self._chosen and shown.stands_still(store, metric.id):
            return
        value = store.analysis[metric.id]
        plotted = metric.plotted(value.value)
        hidden = self.store.concealed or not math.isfinite(plotted)
        self._share = 0 if hidden else max(round(plotted, 3), 0)
        self._chosen = chosen
        found = shown.limits(store, metric.id)
        if found and metric.plotted_as_complement:
            found = found._replace(low=1 - found.high, high=1 - found.low)
        self._limits, self._span = found, intervals.span(found) if found else ""
        title = metrics.plotted_name(metric.id, short=False)
        text = shown.value(store, metrics.mark(value) + intervals.estimate(plotted, found))
        self.show_state(title, text, self._chosen, self._limits)

    def spoken(self) -> list[str]:
        return [*super().spoken(), self._span, _("Recommended") if self._chosen else ""]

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
        if self._limits or not self._has_a_bar:
            return
        painter.fillRect(track, theme.colour(colours.grid))
        track.setWidth(track.width() * self._share)
        painter.fillRect(
            track, theme.colour(colours.accent if self._chosen else colours.fills["tn"])
        )

    def _draw_interval(self, painter: QPainter, track: QRectF, limits: Interval) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        words = self._span
        line = QRectF(track.x(), track.y() - 2, track.width(), self.height() - track.y() + 1)
        painting.text(painter, line, words, face, colours.muted, painting.RIGHT)
        if not self._has_a_bar:
            return
        track.moveTop(round(line.center().y() - track.height() / 2))
        track.setWidth(track.width() - painting.width(words, face) - face.size / 2)
        painter.fillRect(track, theme.colour(colours.grid))
        low, high, value = (
            track.x() + max(x, 0) * track.width() for x in (*limits[:2], self._share)
        )
        fill = colours.accent if self._chosen else colours.fills["tn"]
        painter.fillRect(QRectF(low, track.y(), high - low, track.height()), theme.colour(fill))
        painter.fillRect(
            QRectF(value - 1, track.y() - 2, 2, track.height() + 4), theme.colour(colours.ink)
        )


class Board(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("board")
        self._arranged: object = None
        groups = {**FAMILIES, Family.OVERALL: list(FAMILIES[Family.OVERALL])}
        groups[Family.OVERALL].insert(1, "mcc")
        self.bars = {m: _Bar(store, m) for ids in (*groups.values(), _BROUGHT_IN) for m in ids}
        self.more = Button(Phrase("All metrics…"), lambda: store.arrange(page="metrics"), Look.LINK)
        self.intervals = Button("", store.toggle_intervals, Look.LINK)
        self.model = Button("", self._toggle_model, Look.LINK)
        self.plan = Button(
            Phrase("How many patients?"), partial(plan_study, self, store), Look.LINK
        )
        self._use_title = Label(bold=True)
        self._feet = (
            row(None),
            row(self.more, None),
            row(self.intervals, None),
            row(self.plan, None),
        )
        self._for_the_use = self._column(self._use_title, _BROUGHT_IN, self._feet[0])
        self._families = {
            family: self._column(Label(metrics.FAMILIES[family], bold=True), ids, foot)
            for (family, ids), foot in zip(groups.items(), self._feet[1:], strict=True)
        }
        columns = self._for_the_use, *self._families.values()
        self.setLayout(column(Card(row(*((each, 1) for each in columns), spacing=14))))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _column(self, title: Label, ids: list[str], foot: QLayout) -> QWidget:
        made = holder(column(title, 3, *map(self.bars.get, ids), None, foot, spacing=0))
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        return made

    def _toggle_model(self) -> None:
        self.store.answer(show_model=not self.store.scenario.show_model)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        store, analysis = self.store, self.store.analysis
        ids, rule = _on_the_board(analysis), analysis.advice.rule
        # A lesson may point at any of the families.
        narrow = self.width() < _FOUR_COLUMNS * painting.em(self) and not store.borrowed
        offers = analysis.hides_model or (analysis.scenario.show_model and not analysis.scores)
        state = ids, rule, narrow, offers, store.layout.intervals
        if anew := state != self._arranged:
            self._arranged = state
            self._arrange(ids, rule, narrow, offers)
        spare = rule in _FOR_THE_USE or not offers  # the model's link may have that place
        self.plan.setVisible(store.layout.intervals and spare and is_imprecise(analysis))
        recommended = shown.recommended(store)
        for metric_id in ids:
            self.bars[metric_id].refresh(metric_id == recommended, anew)

    def _arrange(self, ids: set[str], rule: Rule, narrow: bool, offers_model: bool) -> None:
        showing, special = self.store.layout.intervals, rule in _FOR_THE_USE
        self.intervals.set_text(
            Phrase("Hide the intervals") if showing else Phrase("How sure? 95 % intervals")
        )
        self.model.set_text(
            Phrase("Hide the model") if "roc_auc" in ids else Phrase("Show modelled curves")
        )
        self._feet[0 if special else -1].insertWidget(0, self.model)
        self.model.setVisible(offers_model)
        if special:
            self._use_title.set_text(_FOR_THE_USE[rule][0])
        self._for_the_use.setVisible(special)
        self._families[Family.RARE_POSITIVES].setVisible(not (special and narrow))
        for metric_id, bar in self.bars.items():
            bar.setVisible(metric_id in ids)
            bar.updateGeometry()
