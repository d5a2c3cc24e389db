"""The recommended metric, with its value and its formula."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from metricsgui.model.base.limits import Interval
from metricsgui.model.intervals import interval
from metricsgui.text import advice, metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.report import companion_line
from metricsgui.text.studies import intervals
from metricsgui.view.panel import Panel
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.formula import FormulaView
from metricsgui.view.widgets.labels import caption, fine_print
from metricsgui.view.widgets.layouts import column


class _Sheet(MetricButton):
    """A sheet in the accent colour, with the name and the value at its top."""

    def sizeHint(self) -> QSize:
        inside = self.layout()
        return inside.sizeHint() if inside else QSize()

    def spoken(self) -> list[str]:
        return [_("Recommended"), *super().spoken(), *map(str, self._details[:2])]

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em = theme.current(), painting.em(self)
        painting.box(painter, box, colours.accent_wash, colours.accent, 8)
        line = QRectF(0.8 * em, 0.5 * em, box.width() - 1.6 * em, 1.3 * em)
        small = painting.type_of(self, painting.SMALL, bold=True)
        warning, *wordings = map(str, self._details or ("", ""))
        tag, plain = warning or _("RECOMMENDED"), small._replace(bold=False)
        room = line.width() - painting.width(tag, small) - em / 2
        # Where there is no room for "95 % CI", its two limits stand alone.
        sureness = painting.first_to_fit(plain, room, *wordings)
        painting.text(painter, line, sureness, plain, colours.muted, painting.RIGHT)
        before = line.adjusted(0, 0, -painting.width(sureness, plain) - em / 3, 0)
        painting.text(painter, before, tag, small, colours.danger if warning else colours.accent)
        line = QRectF(line.x(), line.bottom(), line.width(), 2.1 * em)
        large = painting.type_of(self, 1.7 if len(self.value) < 8 else 1.15, bold=True)
        painting.text(painter, line, self.value, large, colours.accent, painting.RIGHT)
        line.setWidth(line.width() - painting.width(self.value, large) - em / 2)
        painting.text(
            painter, line, self.title, painting.type_of(self, 1.4, True), colours.ink, least=0.6
        )


class Recommendation(Panel):
    def __init__(self, store: Store, alone: bool = False) -> None:
        """`alone` where the advice's reasons are not beside it."""
        super().__init__(store)
        self._alone = alone
        self.setObjectName("recommendation")
        self._brief = False
        self.sheet = _Sheet(store, "accuracy")
        self.formula = FormulaView()
        self.meaning = fine_print()
        self.companion = caption()
        self._inside = column(self.formula, self.meaning, self.companion, spacing=2)
        for part in (self.formula, self.meaning, self.companion):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.sheet.setLayout(self._inside)
        self.sheet.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.sheet))

    def set_brief(self, brief: bool) -> None:
        """Only the name and the value."""
        if brief != self._brief:
            self._brief = brief
            self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.restyle()

    def restyle(self) -> None:
        em = painting.em(self)
        self._inside.setContentsMargins(round(0.7 * em), 4 * em, round(0.7 * em), round(0.55 * em))

    def _sureness(self) -> list[str]:
        """The value's own interval, whether or not the others are on show: worded, then bare."""
        analysis = self.store.analysis
        if analysis.advice.value.modelled:
            return [_("modelled")]
        limits = interval(advice.side(analysis), analysis.advice.metric, self.store.resampled)
        if not isinstance(limits, Interval):
            return [""]
        span = intervals.span(limits)
        return [intervals.labelled(span), span]

    def refresh(self) -> None:
        store, analysis = self.store, self.store.analysis
        chosen, own, open_book = analysis.advice, advice.side(analysis), not self.masked
        warning = advice.warning(analysis)
        self.sheet.metric_id, self.sheet.mirrored = chosen.metric, chosen.swapped
        self.sheet.show_state(
            shown.value(store, advice.title(analysis)),
            numbers.number(chosen.value.value) if open_book else "",
            warning if open_book else "",
            *(self._sureness() if open_book else [""]),
        )
        steps = [] if self._brief else advice.working(analysis)
        if chosen.metric == "mcc":  # beside its numbers, so long a formula is too small to read
            steps = steps[:1]
        open_book = open_book and not self._brief
        self.formula.set_steps(steps if open_book else [])
        self.formula.setVisible(bool(steps))
        words = metrics.meaning(chosen.metric, own.scenario) if open_book and not steps else ""
        if words and chosen.metric == "roc_auc":  # "Why" tells that one
            words = (advice.passed_over(analysis) or words) if self._alone else ""
        self.meaning.show_text(words)
        companion = companion_line(analysis) if open_book else ""
        self.companion.set_text(companion, "ink")
        self.companion.setVisible(bool(companion))
