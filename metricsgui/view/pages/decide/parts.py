"""What the Decide page's tabs share."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy

from metricsgui.model import Costs
from metricsgui.model.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.parsing import parse_amount
from metricsgui.view import painting
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.labels import Label, Paragraph, caption
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.table import TableView

_ROUND = (1, 1.5, 2, 3, 5, 7, 10)
_COST_NAMES = {"fn": Phrase("Cost of a miss"), "fp": Phrase("Cost of a false alarm")}


class Titled(Panel):
    """A figure under its title, whose menu copies and saves it."""

    def __init__(self, figure: Figure, title: str = "") -> None:
        super().__init__(figure.store)
        self.figure = figure
        self.title = Button(title, look=Look.TITLE, menu=self.fill_menu)
        self.badge = caption(align=painting.RIGHT)
        self.badge.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(row(self.title, (self.badge, 1)), (figure, 1), spacing=2))

    def refresh(self) -> None:
        self.badge.set_text(self.figure.badge())
        self.figure.setAccessibleName(self.title.text())

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        add_figure_actions(menu, self.figure, self.title.text())


class CostFields(Panel):
    """The scenario's costs. Typing one while there are none makes the other 1."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.problem.hide()
        self.fields = {k: Field(name, partial(self._type, k), 5) for k, name in _COST_NAMES.items()}
        for field in self.fields.values():
            field.setPlaceholderText("1")
            field.problem.connect(self.problem.show_text)
        fn, fp = ((Label(_COST_NAMES[key]), field) for key, field in self.fields.items())
        self.setLayout(column(row(*fn, 10, *fp, None), self.problem, spacing=3))

    def _type(self, key: str, text: str) -> None:
        costs = self.store.scenario.costs or Costs(1, 1)
        self.store.answer(costs=Costs(**{**vars(costs), key: parse_amount(text)}))

    def refresh(self) -> None:
        costs = self.store.scenario.costs
        for key, field in self.fields.items():
            field.show_text(numbers.exact(getattr(costs, key)) if costs else "")


def fit_rows(table: TableView, rows: int) -> None:
    """Just tall enough for that many."""
    tall = table.horizontalHeader().sizeHint().height()
    tall += rows * table.verticalHeader().defaultSectionSize()
    if tall != table.maximumHeight():
        table.setFixedHeight(tall)


def round_up(value: float) -> float:
    """To a round number, so that an axis seldom moves during a drag."""
    power = 10.0 ** int(f"{max(value, 1e-30):e}".partition("e")[2])
    return next(step * power for step in _ROUND if step * power >= value * (1 - 1e-9))
