"""From a paper's figures to the tables of counts that fit them, or to its rates alone."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from metricsgui.model import Classifier, InputError, Matrix, Rates, Source
from metricsgui.model.base.messages import Phrase
from metricsgui.model.editing import roster
from metricsgui.model.editing.published import Published
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text import metrics, numbers, published
from metricsgui.text.language import _, explain
from metricsgui.text.parsing import parse_count, parse_number
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import Card, column, row
from metricsgui.view.widgets.room import size_dialog
from metricsgui.view.widgets.table import TableView

T = TypeVar("T")
_RATIOS = ("lr_positive", "lr_negative")


class PaperDialog(Dialog):
    """With `adding`, Enter adds the table to the open tests rather than opening it alone.

    With `second`, the test is only handed to that function.
    """

    def __init__(
        self,
        parent: QWidget,
        store: Store,
        adding: bool = False,
        second: Callable[[Classifier], None] | None = None,
    ) -> None:
        super().__init__(parent, _("From a paper"))
        self._store, self._second = store, second
        self._tables: list[Matrix] = []
        self._rates: Rates | None = None
        adding = adding or second is not None
        self.fields: dict[str, QLineEdit] = {}
        self.notes: dict[str, Paragraph] = {}
        self.finding = Paragraph(bold=True)
        self.table = TableView(_("Tables that fit"), sortable=False)
        looks = (Look.PLAIN, Look.PRIMARY) if adding else (Look.PRIMARY, Look.PLAIN)
        self.use = Button(_("Open this test"), self._open, looks[0])
        self.add = Button(
            _("Use as the second test") if second else _("Add to the comparison"),
            self._add,
            looks[1],
        )
        hint = _(
            "Type the figures exactly as printed: 0.9 allows more tables than 0.90 does. Leave "
            "empty what the paper does not give."
        )
        self.setLayout(
            column(
                Paragraph(hint),
                self._form(self.add if adding else self.use),
                (Card(self.finding, (self.table, 1)), 1),
                row(None, Button(_("Cancel"), self.reject), self.add, self.use),
                spacing=10,
                margin=12,
            )
        )
        self.use.setVisible(second is None)
        size_dialog(self, 44, 40)
        self._show_tables()
        self.fields["positives"].setFocus()

    def _form(self, default: Button) -> QGridLayout:
        scenario, form = self._store.scenario, QGridLayout()
        rows = {
            "positives": (_("Cases of “{name}”", name=scenario.positive), "45"),
            "negatives": (_("Cases of “{name}”", name=scenario.negative), "55"),
            "sensitivity": (metrics.short_name("sensitivity"), numbers.decimal(0.89, 2)),
            "specificity": (metrics.short_name("specificity"), numbers.percent(0.91)),
            "lr_positive": (
                _("or {name}", name=metrics.short_name("lr_positive")),
                numbers.decimal(9.9, 1),
            ),
            "lr_negative": (
                _("and {name}", name=metrics.short_name("lr_negative")),
                numbers.decimal(0.12, 2),
            ),
        }
        for index, (key, (label, example)) in enumerate(rows.items()):
            field = self.fields[key] = QLineEdit(maxLength=40)
            field.setPlaceholderText(_("e.g. {example}", example=example))
            field.setAccessibleName(label)
            field.textChanged.connect(self._show_tables)
            field.returnPressed.connect(default.click)
            self.notes[key] = fine_print()
            for place, widget in enumerate((Label(label), field, self.notes[key])):
                form.addWidget(widget, index, place)
        for place, share in enumerate((4, 3, 6)):
            form.setColumnStretch(place, share)
        return form

    def _read(self, key: str, parse: Callable[[str], T], note: Callable[[T], str]) -> T | None:
        text = self.fields[key].text().strip()
        try:
            value = parse(text) if text else None
        except InputError as error:
            self.notes[key].set_text(explain(error), "danger")
            return None
        self.notes[key].set_text("" if value is None else note(value), "muted")
        return value

    def _figures(self) -> Published | Rates | None:
        positives, negatives = (
            self._read(key, lambda text: parse_count(text, _("The size")), lambda _size: "")
            for key in ("positives", "negatives")
        )
        found, cleared = (
            self._read(key, published.parse_rounded, published.stands_for)
            for key in ("sensitivity", "specificity")
        )
        up, down = (self._read(key, parse_number, lambda _ratio: "") for key in _RATIOS)
        typed = {key for key, field in self.fields.items() if field.text().strip()}
        if typed & set(_RATIOS):
            if typed - set(_RATIOS):
                raise InputError(
                    "Give the likelihood ratios only when the paper gives nothing else."
                )
            return None if up is None or down is None else Rates.of_ratios(up, down)
        if found is None or cleared is None:
            return None
        if len(typed) == 2:
            return Rates(float(found.value), float(cleared.value))
        if positives is None or negatives is None:
            return None
        return Published.of(positives, negatives, found, cleared)

    def _show_tables(self) -> None:
        self._tables, self._rates, scenario = [], None, self._store.scenario
        try:
            figures = self._figures()
        except InputError as error:
            self.finding.set_text(explain(error), "danger")
        else:
            if figures is None:
                self.finding.set_text(_("The tables that fit will appear here."), "muted")
            elif isinstance(figures, Rates):
                self._rates = figures
                self.finding.set_text(published.rates_only(figures), "ink")
            else:
                self._tables = figures.tables()
                tone = "ink" if self._tables else "danger"
                self.finding.set_text(published.finding(figures, scenario), tone)
        self.table.set_table(published.table(self._tables))
        self.table.horizontalHeader().setVisible(bool(self._tables))
        self.table.setCurrentCell(0, 0)
        full = len(scenario.tests) == MAX_TESTS
        self.use.setEnabled(bool(self._tables or self._rates))
        self.add.setEnabled(bool(self._tables or self._rates) and not full)
        self.add.setToolTip(tip(_("Remove a test to make room for another.") if full else ""))

    def _chosen(self) -> Classifier:
        evidence = self._rates or self._tables[max(self.table.currentRow(), 0)]
        return Classifier(evidence, Phrase("From a paper"), own=True)

    def _open(self) -> None:
        self._store.open(self._store.scenario.with_only(self._chosen(), Source()))
        self.accept()

    def _add(self) -> None:
        if self._second:
            self._second(self._chosen())
        else:
            self._store.edit(roster.added(self._store.scenario, self._chosen()))
            self._store.arrange(page="compare")
        self.accept()
