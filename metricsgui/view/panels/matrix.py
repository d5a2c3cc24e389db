"""The confusion matrix: cells to type in, class names, totals and the four rates."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from metricsgui.model import METRICS, InputError
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.edits import with_matrix
from metricsgui.text import intervals, metrics, numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, explain, say
from metricsgui.text.parsing import parse_count
from metricsgui.view.panel import Figure
from metricsgui.view.panels.matrix_cells import Cell, Rate
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip, worded
from metricsgui.view.widgets.fields import Field

_RATES = ("sensitivity", "specificity", "ppv", "npv")
_NAME_FIELDS = {
    "positive": Phrase("Name of the positive class"),
    "negative": Phrase("Name of the negative class"),
}


class MatrixView(Figure):
    """It shows what the sliders say. Entering a cell shows the measured counts, to edit them."""

    problem = Signal(str)
    refreshed = Signal()  # for captions, which say which counts it shows

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.measured = True
        self._asked: bool | None = None  # the user's choice of counts, over the usual one
        self._seen = store.scenario
        self._with_intervals = False
        self._totals: tuple[str, ...] = ()
        self.cells = {name: Cell(name, partial(self._type_count, name)) for name in OUTCOMES}
        self.rates = {metric_id: Rate(store, metric_id) for metric_id in _RATES}
        self.names = {
            key: Field(name, partial(self._rename, key)) for key, name in _NAME_FIELDS.items()
        }
        for cell in self.cells.values():
            cell.setParent(self)
            cell.entered.connect(self._enter_cell)
            cell.left.connect(self._leave_cell)
            cell.stepped.connect(partial(self._step, cell))
            cell.finished.connect(store.end_gesture)
            cell.abandoned.connect(partial(self._abandon, cell))
        for name in self.names.values():
            name.setParent(self)
            name.boxed = False
            name.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for field in (*self.cells.values(), *self.names.values()):
            field.problem.connect(self.problem)
        for rate in self.rates.values():
            rate.setParent(self)
            rate.setObjectName(f"rate_{rate.metric_id}")
        store.highlighted.connect(self._light_cells)
        self.setObjectName("matrix")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        worded(self, accessibleName=Phrase("Confusion matrix"))

    def minimumSizeHint(self) -> QSize:
        return QSize(18 * painting.em(self), round(15.5 * painting.em(self)))

    def sizeHint(self) -> QSize:
        return QSize(23 * painting.em(self), 17 * painting.em(self))

    def show_measured(self, measured: bool | None) -> None:
        """Asking for the measured counts lasts until the next change; None follows the sliders."""
        self._asked = measured
        self.refresh()

    @property
    def _editable(self) -> bool:
        scenario = self.store.scenario
        return scenario.counts_only

    def _enter_cell(self) -> None:
        if self._editable:
            self.show_measured(True)

    def _leave_cell(self) -> None:
        moving_on = (
            QApplication.focusWidget() in self.cells.values()
            and self.sender() is not QApplication.focusWidget()
        )
        if self._asked and not moving_on and not any(c.faulty for c in self.cells.values()):
            self.show_measured(None)

    def _set_count(self, outcome: str, count: int, held: bool) -> None:
        matrix = replace(self.store.analysis.observed, **{outcome: count})
        if matrix != self.store.analysis.observed:
            # Typing is the cell's gesture, which a typo takes back; stepping is the matrix's.
            gesture = self.cells[outcome] if held else self
            self.store.edit(with_matrix(self.store.scenario, matrix), gesture, held)

    def _type_count(self, outcome: str, text: str) -> None:
        self._set_count(outcome, parse_count(text, say(SYMBOLS[outcome])), held=True)

    def _abandon(self, cell: Cell) -> None:
        self.store.cancel_gesture(cell)
        self.show_measured(True)

    def _step(self, cell: Cell, steps: int) -> None:
        if self._editable:
            self.show_measured(True)
            count = getattr(self.store.analysis.observed, cell.outcome) + steps
            try:
                self._set_count(cell.outcome, max(count, 0), held=False)
            except InputError as error:
                self.problem.emit(explain(error))
            else:
                cell.revert()
                self.problem.emit("")

    def _rename(self, key: str, text: str) -> None:
        scenario, name = self.store.scenario, text.strip()
        other = scenario.negative if key == "positive" else scenario.positive
        if not name or name == say(other):
            raise InputError("Each class needs a name of its own.")
        if name != say(getattr(scenario, key)):
            self.store.answer(**{key: name})

    def restyle(self) -> None:
        self._arrange()

    def refresh(self) -> None:
        store, analysis = self.store, self.store.analysis
        if store.scenario is not self._seen and self._asked and not self._typing():
            self._asked = None
        self._seen = store.scenario
        usual = analysis.as_measured and analysis.scenario.population is None
        self.measured = usual if self._asked is None else self._asked
        exact = analysis.observed.cells if self.measured else analysis.per_population
        matrix = analysis.observed if self.measured else exact.rounded()
        for cell, count in zip(self.cells.values(), matrix.counts, strict=True):
            cell.show_text(numbers.count(count), keep_typing=store.gesture is cell)
            if cell.isReadOnly() == self._editable:
                cell.setReadOnly(not self._editable)
                cell.setToolTip(
                    tip("" if self._editable else _("These counts come from the data."))
                )
        for key, field in self.names.items():
            field.show_text(say(getattr(analysis.scenario, key)))
            field.setReadOnly(analysis.scenario.multiclass is not None)
        in_force = not self.measured or analysis.as_measured
        for metric_id, rate in self.rates.items():
            title = metrics.name(metric_id) if metric_id == "ppv" else metrics.short_name(metric_id)
            chosen = in_force and not store.concealed and analysis.advice.metric == metric_id
            limits = shown.limits(store, metric_id) if in_force else None
            value = shown.value(
                store, intervals.estimate(float(METRICS[metric_id](exact)), limits, percent=True)
            )
            span = intervals.span(limits, percent=True).replace("\u00a0%", "", 1) if limits else ""
            rate.show_state(title, value, chosen, span)
        if self._with_intervals != store.layout.intervals:
            self._with_intervals = store.layout.intervals
            self._arrange()
            self.update()
        totals = (
            matrix.positives,
            matrix.negatives,
            matrix.tp + matrix.fp,
            matrix.fn + matrix.tn,
            matrix.total,
        )
        texts = tuple(map(numbers.count, totals))
        if texts != self._totals:
            self._totals = texts
            self.update()
        self.refreshed.emit()

    def _typing(self) -> bool:
        return self.store.gesture in (self, *self.cells.values())

    def _light_cells(self) -> None:
        formula = METRICS[self.store.highlight].formula if self.store.highlight else None
        above, below = formula.cells() if formula else ((), ())
        for outcome, cell in self.cells.items():
            cell.light((outcome in above, outcome in below) if formula else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        em = painting.em(self)
        gap, line = round(em / 3), round(1.55 * em)
        margin = round(max(6.4 * em, 0.24 * self.width()))
        wide = (self.width() - margin - 2 * gap) // 2
        tall = (self.height() - round((8.2 + 1.1 * self._with_intervals) * em)) // 2
        label = round(painting.width(_("Truth:"), painting.type_of(self, painting.SMALL)))
        y = round(1.25 * em)
        cells, rates = list(self.cells.values()), list(self.rates.values())
        for index, name in enumerate(self.names.values()):
            name.setFont(theme.font(em, bold=True))
            name.setGeometry(label + 2, y, 2 * wide + gap - label - 2, line - 1)
            y += line
            for side in (0, 1):
                cells[2 * index + side].setGeometry(side * (wide + gap), y, wide, tall)
            rates[index].setGeometry(self.width() - margin, y, margin, tall)
            y += tall
        y += round(1.2 * em)
        for side in (0, 1):
            rates[2 + side].setGeometry(side * (wide + gap), y, wide, self.height() - y)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._totals:
            return
        em, muted = painting.em(self), theme.current().muted
        face = painting.type_of(self, painting.SMALL)
        margin = QRectF(self.rates["sensitivity"].geometry())
        with painting.begin(self) as painter:

            def write(
                x: float, y: float, wide: float, words: str, align: float = painting.CENTRE
            ) -> None:
                painting.text(
                    painter, QRectF(x, y, wide, 1.25 * em), words, face, muted, align, 0.55
                )

            under = self.cells["fp"].geometry().bottom() + 1
            for outcome, title, total in zip(
                ("tp", "fn"),
                (_("Tests positive"), _("Tests negative")),
                self._totals[2:4],
                strict=True,
            ):
                cell = self.cells[outcome]
                write(cell.x(), 0, cell.width(), title)
                write(cell.x(), under, cell.width(), total)
            for name, total in zip(self.names.values(), self._totals[:2], strict=True):
                y = name.y() + 0.13 * em
                write(0, y, name.x(), _("Truth:"), painting.LEFT)
                write(margin.x(), y, margin.width(), total)
            write(margin.x(), 0, margin.width(), _("Total"))
            write(margin.x(), under, margin.width(), self._totals[4])

    def draw(self, painter: QPainter, box: QRectF) -> None:
        from metricsgui.view.export.matrix_picture import draw_matrix

        draw_matrix(painter, box, self, self._totals)
