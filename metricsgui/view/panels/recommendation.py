"""The recommended metric, with its value and its formula."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from metricsgui.text import advice, formulas, metrics, numbers
from metricsgui.text.language import _
from metricsgui.text.report import companion_line
from metricsgui.text.studies import intervals
from metricsgui.view.panel import Panel
from metricsgui.view.panels.metric_button import MetricButton
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.formula import FormulaView
from metricsgui.view.widgets.labels import Paragraph, caption
from metricsgui.view.widgets.layouts import column


class _Sheet(MetricButton):
    """A sheet in the accent colour, with the name and the value at its top."""

    def sizeHint(self) -> QSize:
        inside = self.layout()
        return inside.sizeHint() if inside else QSize()

    def spoken(self) -> list[str]:
        remark, _grave = self._details
        return [_("Recommended"), *super().spoken(), str(remark)]

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, em = theme.current(), painting.em(self)
        painting.box(painter, box, colours.accent_wash, colours.accent, 8)
        line = QRectF(0.8 * em, 0.5 * em, box.width() - 1.6 * em, 1.3 * em)
        small = painting.type_of(self, painting.SMALL, bold=True)
        painting.text(painter, line, _("RECOMMENDED"), small, colours.accent)
        remark, grave = self._details or ("", False)
        beside = line.adjusted(painting.width(_("RECOMMENDED"), small) + em / 2, 0, 0, 0)
        ink = colours.danger if grave else colours.muted
        painting.text(painter, beside, str(remark), small._replace(bold=False), ink, painting.RIGHT)
        line = QRectF(line.x(), line.bottom(), line.width(), 2.1 * em)
        large = painting.type_of(self, 1.7 if len(self.value) < 8 else 1.15, bold=True)
        painting.text(painter, line, self.value, large, colours.accent, painting.RIGHT)
        line.setWidth(line.width() - painting.width(self.value, large) - em / 2)
        painting.text(
            painter, line, self.title, painting.type_of(self, 1.4, True), colours.ink, least=0.6
        )


class Recommendation(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("recommendation")
        self._brief = False
        self.sheet = _Sheet(store, "accuracy")
        self.formula = FormulaView()
        self.meaning = Paragraph(tone="muted", scale=painting.SMALL)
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

    def refresh(self) -> None:
        store, analysis = self.store, self.store.analysis
        chosen, own, open_book = analysis.advice, advice.side(analysis), not self.masked
        warning = advice.warning(analysis)
        limits = None if chosen.swapped else shown.limits(store, chosen.metric)
        aside = _("modelled") if chosen.value.modelled else intervals.span(limits) if limits else ""
        self.sheet.metric_id = chosen.metric
        self.sheet.show_state(
            shown.value(store, advice.title(analysis)),
            numbers.number(chosen.value.value) if open_book else "",
            (warning or aside) if open_book else "",
            bool(warning),
        )
        symbols = () if self._brief else formulas.in_symbols(chosen.metric)
        open_book = open_book and not self._brief
        self.formula.set_steps(
            [symbols, formulas.with_counts(chosen.metric, own)] if open_book else []
        )
        self.formula.setVisible(bool(symbols))
        self.meaning.show_text(
            "" if symbols or not open_book else metrics.meaning(chosen.metric, own.scenario)
        )
        companion = companion_line(analysis) if open_book else ""
        self.companion.set_text(companion, "ink")
        self.companion.setVisible(bool(companion))
