"""The matrix with its title, its source, and the choices of test and of counts."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QMenu

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors.cell_rows import has_rows
from metricsgui.model.scenario import MATRIX_STYLES
from metricsgui.text import evidence
from metricsgui.text.language import _, explain, say
from metricsgui.text.report import population_titles
from metricsgui.view.errors.ways_in import list_rows, offer_rows, rows_link
from metricsgui.view.panel import Panel
from metricsgui.view.panels.in_view import InView
from metricsgui.view.panels.matrix import MatrixView
from metricsgui.view.state import matrix_style
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import add_choice, add_sizes, tip, worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Problem
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import Card, column, row
from metricsgui.view.widgets.segments import Segments

_TITLE = Phrase("Confusion matrix")
_POPULATIONS = (100, 1000, 10_000, 100_000, 1_000_000)


class _SourceLine(Label):
    """For rows of a table it names their columns, and a click is the menu's "Columns…"."""

    def __init__(self) -> None:
        super().__init__("", "muted", painting.SMALL)
        self.is_link = False

    def follow(self, scenario: Scenario) -> None:
        self.is_link = scenario.holds_rows
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if self.is_link else shapes.ArrowCursor)
        in_use = [explain(note) for note in scenario.source.notes if "predictions" in note.values]
        lines = [*in_use, _("Click to choose the columns.")] if self.is_link else []
        self.setToolTip(tip("\n".join(lines)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        command = self.window().findChild(QAction, "columns")
        if command and self.is_link and event.button() == Qt.MouseButton.LeftButton:
            command.trigger()


class MatrixCard(Panel):
    still_in = tuple(Drag)  # the matrix tells it when its captions may change

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.title = Button(_TITLE, look=Look.TITLE, menu=self._fill_menu)
        self.swap = Button(Phrase("Swap"), store.swap_classes, Look.LINK)
        worded(self.swap, toolTip=Phrase("Make the other class the positive one"))
        self.rows = rows_link(self, store)
        self.source = _SourceLine()
        self.in_view = InView(store)
        self.counts = Segments({True: Phrase("As measured"), False: " "}, Phrase("Counts to show"))
        self.counts.share_width(1, 2)
        self.matrix = MatrixView(store)
        self.problem = Problem()
        for outcome, cell in self.matrix.cells.items():
            offer_rows(cell, store, partial(str, outcome))
            cell.opened.connect(partial(list_rows, cell, store, outcome))
        self.counts.chosen.connect(self.matrix.show_measured)
        self.matrix.refreshed.connect(self._show_counts)
        self.matrix.problem.connect(self.problem.show_text)
        store.highlighted.connect(self._show_counts)
        card = Card(
            row(self.title, None, self.swap),
            row((self.source, 1), self.rows),
            self.in_view,
            2,
            self.counts,
            3,
            (self.matrix, 1),
            self.problem,
            spacing=1,
        )
        self.setLayout(column(card))

    def refresh(self) -> None:
        scenario = self.store.scenario
        self.title.set_text(scenario.test.name if len(scenario.tests) > 1 else _TITLE)
        self.counts.buttons[True].setEnabled(self.store.analysis.observed is not None)
        self.swap.setVisible(self.store.scenario.multiclass is None)
        self.rows.setVisible(has_rows(self.store.scenario.test))
        self.source.follow(self.store.scenario)
        self.in_view.setVisible(self.store.scenario.test.view is not None)

    def _show_counts(self) -> None:
        self.counts.set_value(self.matrix.measured)
        if self.store.drag is not Drag.THRESHOLD:
            self._show_population()
        if self.store.drag is not Drag.PREVALENCE:
            self._show_source()

    def _show_population(self) -> None:
        face, room = painting.type_of(self, bold=True), 0.64 * self.width() - 2 * painting.em(self)
        title = painting.first_to_fit(face, room, *population_titles(self.store.analysis))
        self.counts.buttons[False].set_text(title)

    def _show_source(self) -> None:
        analysis, measured = self.store.analysis, self.matrix.measured
        if any(cell.lit for cell in self.matrix.cells.values()):
            keys = _("Shaded: numerator. Thick edge: denominator."), _("Shaded ÷ thick edge")
            shown = painting.first_to_fit(self.source.face, self.source.width(), *keys)
            self.source.set_text(shown, "accent")
        elif measured and not analysis.as_measured:
            self.source.set_text(_("As counted; the sliders do not apply here"), "accent")
        elif analysis.modelled:
            self.source.set_text(evidence.modelled_from(analysis), "muted")
        else:
            whole = evidence.summary(analysis).replace(f" · {self.title.text()} · ", " · ")
            untitled = whole.partition(" · ")[2] or whole  # the window's title has that part too
            shown = painting.first_to_fit(self.source.face, self.source.width(), whole, untitled)
            self.source.set_text(shown, "muted")

    def resizeEvent(self, event: object) -> None:
        self._show_counts()

    def _describe(self, index: int) -> None:
        self.store.edit(replace(self.store.scenario, active=index))

    def _fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        tests = self.store.scenario.tests
        for index, test in enumerate(tests if len(tests) > 1 else ()):
            chosen = index == self.store.scenario.active
            add_choice(menu, say(test.name), chosen, partial(self._describe, index))
        menu.addSeparator()
        chosen_size = self.store.scenario.population
        add_sizes(menu, _POPULATIONS, chosen_size, lambda size: self.store.answer(population=size))
        menu.addSeparator()
        styles = _("Truth in rows (machine learning)"), _("Truth in columns (clinical)")
        for style, text in zip(MATRIX_STYLES, styles, strict=True):
            ticked = style == matrix_style.in_force(self.store.scenario)
            add_choice(menu, text, ticked, partial(matrix_style.choose, self.store, style))
        menu.addSeparator()
        add_figure_actions(menu, self.matrix, say(_TITLE))
