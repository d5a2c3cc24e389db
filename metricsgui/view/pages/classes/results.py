"""What the k×k table comes to: class by class, on average, and which average to report."""

from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.text.blocks import Table
from metricsgui.text.language import say
from metricsgui.text.studies import interval_tables, intervals
from metricsgui.text.studies.classes import class_advice
from metricsgui.text.studies.classes import multiclass as words
from metricsgui.view.pages.classes.overall import Overall
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import copy_or_save
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import Card, column, holder, row, scrolling
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.segments import Tabs
from metricsgui.view.widgets.table import TableView

_OVERALL = ("accuracy", "kappa", "mcc")
_CONFUSIONS = 12
_PARTS = {
    "classes": Phrase("By class"),
    "averages": Phrase("Averages"),
    "metrics": Phrase("Metrics"),
    "why": Phrase("Which average?"),
    "confusions": Phrase("Confusions"),
}


class Results(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.recommendation = Label(tone="accent", scale=1.2, bold=True)
        self.sureness = Label(tone="muted", scale=painting.SMALL)
        self.overall = Paragraph(scale=painting.SMALL, align=painting.RIGHT)
        self.classes = TableView(Phrase("Class by class"))
        self.averages = TableView(Phrase("Averages"), sortable=False)
        self.why, self.confusions = Paragraph(), Paragraph()
        self.cautions = Paragraph(wash="caution_wash")
        self.remarks = fine_print()
        self.together = Overall(store)
        self._parts: dict[str, QWidget] = {
            "classes": self.classes,
            "averages": holder(column((self.averages, 1), self.remarks)),
            "metrics": self.together,
            "why": scrolling(column(self.why, self.cautions, None)),
            "confusions": scrolling(column(self.confusions, None)),
        }
        self._stack = QStackedWidget()
        for part in self._parts.values():
            self._stack.addWidget(part)
        self.tabs = Tabs(_PARTS, Phrase("Results"))
        self.tabs.chosen.connect(lambda key: store.arrange(class_part=key))
        self._copy = copy_or_save(self._fill_menu)
        top = row(
            column(None, self.recommendation, self.sureness, None, spacing=0), (self.overall, 1)
        )
        self.details = holder(
            column(row(self.tabs, None, self._copy), (Room(column(self._stack), 8), 1))
        )
        card = Card(top, (self.details, 1))
        self.setLayout(column(card))
        self.show_part("classes")

    def show_part(self, name: str) -> None:
        self.part = name
        self.tabs.set_value(name)
        self._stack.setCurrentWidget(self._parts[name])
        self._copy.setVisible(name in ("classes", "averages", "metrics"))

    def _fill_menu(self, menu: QMenu) -> None:
        tables = self.classes, self.averages, self.together.table
        next(table for table in tables if table.isVisible()).fill_menu(menu)

    def show_classes(self, table: Table, opened: int) -> None:
        self.classes.set_table(table, [(opened, 0)])

    def show_summary(self, limits: ClassLimits, spans: bool) -> None:
        """The headline always has its interval; those of the values beside it are in a tab."""
        summary = limits.summary
        found = words.overall(summary, limits if spans else None, summary.values)
        self.recommendation.set_text(class_advice.recommendation(summary))
        span = intervals.span(limits.overall(summary.recommended))
        self.sureness.set_text("" if summary.at_chance else intervals.labelled(span))
        self.recommendation.updateGeometry()  # a shorter one leaves more room beside it
        figures = (
            f"{say(words.NAMES[metric])}\u00a0{found[metric].text}"
            for metric in _OVERALL
            if metric != summary.recommended
        )
        self.overall.set_text(" · ".join(figures))
        macro_f1 = [(0, 3)] if summary.recommended == "macro_f1" else []
        self.averages.set_table(interval_tables.spans_beside(words.averages_table(found)), macro_f1)
        undefined = [
            f"{say(words.NAMES[metric])}: {reason}."
            for metric in _OVERALL
            if (reason := words.why_undefined(summary, metric))
        ]
        self.remarks.show_text(" ".join([words.zero_note(summary, "ppv"), *undefined]).strip())
        self.why.set_text(class_advice.why(summary))
        self.cautions.show_text("\n".join(class_advice.cautions(summary)))
        self.confusions.set_text("\n".join(words.confusions(summary, _CONFUSIONS)))
