"""The confusion matrix: cells to type in, class names, totals and the four rates."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLabel, QSizePolicy

from metricsgui.model import METRICS, InputError
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing.edits import with_matrix, with_scaled_matrix
from metricsgui.model.source import SCALED
from metricsgui.text import descriptions
from metricsgui.text.direction import bare
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, explain, say
from metricsgui.text.parsing import parse_count
from metricsgui.text.teaching.glossary import explained
from metricsgui.view.panel import Figure
from metricsgui.view.panels import matrix_drawing
from metricsgui.view.panels.matrix_cells import Cell, Rate
from metricsgui.view.panels.matrix_text import RATES, counts_shown, matrix_text, spoken_labels
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip, worded
from metricsgui.view.widgets.fields import Field

_NAME_FIELDS = {
    "positive": Phrase("Name of the positive class"),
    "negative": Phrase("Name of the negative class"),
}


class MatrixView(Figure):
    """It shows what the sliders say. Typing in a cell edits the counts on show."""

    export_size = 536, 290
    problem = Signal(str)
    refreshed = Signal()  # for captions, which say which counts it shows

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.measured = True
        self._asked: bool | None = None  # the user's choice of counts, over the usual one
        self._seen = store.scenario
        self._typed: set[str] = set()  # since counts were scaled: with all four, none is left
        self._with_intervals = self._clinical = False
        self._text = matrix_text(store, self.measured)
        self._places = matrix_drawing.in_a_column(self.size(), painting.em(self), False, False)
        # The labels are painted, since totals change in a drag. These say them to a screen reader.
        self.labels = {key: QLabel(self) for key in self._places.labels}
        for label in self.labels.values():
            label.setTextFormat(Qt.TextFormat.PlainText)
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            label.setUpdatesEnabled(False)  # it has nothing to paint
        self.cells = {name: Cell(name, partial(self._type_count, name)) for name in OUTCOMES}
        self.rates = {metric_id: Rate(store, metric_id) for metric_id in RATES}
        self.names = {
            key: Field(name, partial(self._rename, key)) for key, name in _NAME_FIELDS.items()
        }
        for cell in self.cells.values():
            cell.setParent(self)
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
        tall = (17 if self._with_intervals else 15.5) + self._clinical
        return QSize(18 * painting.em(self), round(tall * painting.em(self)))

    def sizeHint(self) -> QSize:
        return QSize(23 * painting.em(self), 17 * painting.em(self))

    def show_measured(self, measured: bool | None) -> None:
        """Asking for the measured counts lasts until the next change; None follows the sliders."""
        self._asked = measured
        self.refresh()

    @property
    def _editable(self) -> bool:
        return self.store.scenario.counts_only

    def _leave_cell(self) -> None:
        moving_on = (
            QApplication.focusWidget() in self.cells.values()
            and self.sender() is not QApplication.focusWidget()
        )
        if self._asked and not moving_on and not any(c.faulty for c in self.cells.values()):
            self.show_measured(None)

    def _set_count(self, outcome: str, count: int, held: bool) -> None:
        store, before, on_show = self.store, self.store.scenario, self._text.matrix
        matrix = replace(on_show, **{outcome: count})
        if matrix == on_show:
            return
        # Typing is the cell's gesture, which a typo takes back; stepping is the matrix's.
        gesture = self.cells[outcome] if held else self
        scaled = on_show != store.analysis.observed
        self._typed = (set() if scaled else self._typed) | ({outcome} if held else set())
        if scaled:
            self._asked = None
            store.edit(with_scaled_matrix(before, matrix), gesture, held)
            if not store.borrowed:  # a lesson says so itself, and the news would cover its words
                store.tell(
                    _("The counts on screen are now the matrix: not a real sample. Undo goes back.")
                )
            return
        if not self.measured:  # the same counts as those measured, and so they stay
            self._asked, before = None, replace(before, prevalence=None, population=None)
        made_up = before.test.is_scaled and len(self._typed) < len(OUTCOMES)
        store.edit(with_matrix(before, matrix, SCALED if made_up else None), gesture, held)
        if before.test.rows:
            store.tell(_("The edited counts replace the table's rows. Undo restores them."))

    def _type_count(self, outcome: str, text: str) -> None:
        self._set_count(outcome, parse_count(text, say(SYMBOLS[outcome])), held=True)

    def _abandon(self, cell: Cell) -> None:
        asked = self._asked
        self.store.cancel_gesture(cell)
        self.show_measured(asked)

    def _step(self, cell: Cell, steps: int) -> None:
        if self._editable:
            count = getattr(self._text.matrix, cell.outcome) + steps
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
        if not name or name == bare(say(other)):
            raise InputError("Each class needs a name of its own.")
        if name != bare(say(getattr(scenario, key))):
            self.store.answer(**{key: name})

    def restyle(self) -> None:
        self._arrange()

    def refresh(self) -> None:
        store, analysis = self.store, self.store.analysis
        if store.scenario is not self._seen and self._asked and not self._typing():
            self._asked = None
        self._seen = store.scenario
        usual = analysis.as_measured and analysis.scenario.population is None
        self.measured = usual if self._asked is None or not analysis.observed else self._asked
        before, self._text = self._text, matrix_text(store, self.measured, self._text)
        for outcome, cell in self.cells.items():
            cell.show_text(self._text.counts[outcome], keep_typing=store.gesture is cell)
        for metric_id, rate in self.rates.items():
            rate.show_rate(self._text.rates[metric_id])
        if not store.drag:
            self._refresh_form()
        for key, box in self._places.labels.items():
            if self._text.labels[key] != before.labels[key]:
                self.update(box.toAlignedRect())
        if self._text.names != before.names:
            self._arrange()
        self.describe_soon()
        self.refreshed.emit()

    def _refresh_form(self) -> None:
        """All but the numbers."""
        store, analysis = self.store, self.store.analysis
        for outcome, cell in self.cells.items():
            cell.name_errors(store.shows("error_types"))
            if cell.isReadOnly() == self._editable:
                cell.setReadOnly(not self._editable)
                why = (
                    _("These counts come from the data. Double-click to list their rows.")
                    if analysis.observed
                    else _("These counts follow from the rates.")
                )
                cell.setToolTip(
                    "" if self._editable else tip(explained(why, say(SYMBOLS[outcome])))
                )
        for key, field in self.names.items():
            field.show_text(self._text.names[key])
            field.setReadOnly(analysis.scenario.multiclass is not None)
        for rate in self.rates.values():
            rate.setVisible(store.shows(rate.objectName()))
        if self._clinical != self._text.clinical:
            self._order_cells(self._text.clinical)
        form = store.layout.intervals, self._text.clinical
        if (self._with_intervals, self._clinical) != form:
            self._with_intervals, self._clinical = form
            self._arrange()
            self.updateGeometry()
            self.update()

    def _order_cells(self, clinical: bool) -> None:
        """Tab goes through them as they are read."""
        for first, second in pairwise(("tp", "fp", "fn", "tn") if clinical else OUTCOMES):
            self.setTabOrder(self.cells[first], self.cells[second])

    def description(self) -> str:
        text = matrix_text(self.store, self.measured)
        return descriptions.sentences(
            counts_shown(self.store.analysis, self.measured),
            descriptions.table(text.matrix, self.store.scenario),
        )

    def describe(self) -> None:
        super().describe()
        spoken = spoken_labels(self._text)
        for key, label in self.labels.items():
            label.setAccessibleName(spoken[key])
        for metric_id, rate in self._text.rates.items():
            remarks = shown.remarks(self.store, metric_id) if rate.span else ""
            advice = _("Recommended") if rate.recommended else ""
            self.rates[metric_id].setAccessibleDescription(descriptions.sentences(advice, remarks))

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
        places = matrix_drawing.in_a_column(self.size(), em, self._with_intervals, self._clinical)
        self._places = places
        for key, name in self.names.items():
            room = places.names[key].width() - 14
            face = painting.fitted(self._text.names[key], painting.Type(em, True), room)[1]
            name.setFont(theme.font(*face))
        for widgets, boxes in (
            (self.cells, places.cells),
            (self.names, places.names),
            (self.rates, places.rates),
            (self.labels, places.labels),
        ):
            for key, box in boxes.items():
                widgets[key].setGeometry(box.toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        exposed, boxes = event.region(), self._places.labels.items()
        due = {key: box for key, box in boxes if exposed.intersects(box.toAlignedRect())}
        with painting.begin(self) as painter:
            matrix_drawing.draw_labels(painter, due, self._text.labels, painting.em(self))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        text = matrix_text(self.store, self.measured)
        caption = counts_shown(self.store.analysis, self.measured)
        matrix_drawing.draw_matrix(painter, box, text, caption, painting.em(self))
