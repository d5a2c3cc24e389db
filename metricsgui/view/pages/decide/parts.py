"""What the Decide page's tabs share."""

from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from metricsgui.model import Costs
from metricsgui.model.base.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.parsing import parse_amount
from metricsgui.view.panel import Figure, Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look, Tabs
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, caption
from metricsgui.view.widgets.layouts import GAP, column, holder, row
from metricsgui.view.widgets.room import Room
from metricsgui.view.widgets.table import TableView

_ROOM_FOR_BOTH, _ROOM_FOR_A_TABLE_TOO = 32, 25  # em
_ROWS_IN_VIEW = 4
_COST_NAMES = {"fn": Phrase("Cost of a miss"), "fp": Phrase("Cost of a false alarm")}


class Titled(Panel):
    """A figure under its title, whose menu copies and saves it. `ems` is its least height."""

    def __init__(self, figure: Figure, title: str = "", ems: float = 9) -> None:
        super().__init__(figure.store)
        self.figure = figure
        self.title = Button(title, look=Look.TITLE, menu=self.fill_menu)
        self.badge = caption(align=painting.RIGHT)
        self.badge.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            column(row(self.title, (self.badge, 1)), (Room(column(figure), ems), 1), spacing=2)
        )

    def set_title(self, title: str) -> None:
        self.title.set_text(title)
        self.figure.setAccessibleName(self.title.text())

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
        self.fields = {k: Field(name, partial(self._type, k), 5) for k, name in _COST_NAMES.items()}
        self.problem = Problem(*self.fields.values())
        for field in self.fields.values():
            field.setPlaceholderText("1")
        fn, fp = ((Label(_COST_NAMES[key]), field) for key, field in self.fields.items())
        self.setLayout(column(row(*fn, 10, *fp, None), self.problem, spacing=3))

    def _type(self, key: str, text: str) -> None:
        costs = self.store.scenario.costs or Costs(1, 1)
        self.store.answer(costs=Costs(**{**vars(costs), key: parse_amount(text)}))

    def refresh(self) -> None:
        costs = self.store.scenario.costs
        for key, field in self.fields.items():
            field.show_text(numbers.exact(getattr(costs, key)) if costs else "")


class BothOrEither(QWidget):
    """Two named parts, one above the other; or one at a time where there is no room for both."""

    def __init__(self, *parts: tuple[str, QLayout, int], ems: int = _ROOM_FOR_BOTH) -> None:
        super().__init__()
        self._ems = ems
        self._parts = [holder(layout) for _name, layout, _stretch in parts]
        self.switch = Tabs(dict(enumerate(part[0] for part in parts)), Phrase("Show"))
        self.switch.set_value(0)
        self.switch.chosen.connect(self._arrange)
        self.switch.hide()
        stretched = zip(self._parts, (part[2] for part in parts), strict=True)
        self.setLayout(column(self.switch, *stretched, spacing=GAP))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        """For either part, whichever are in view."""
        tallest = max(part.minimumSizeHint().height() for part in self._parts)
        return QSize(0, self.switch.sizeHint().height() + GAP + tallest)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _arrange(self) -> None:
        least = sum(part.minimumSizeHint().height() + GAP for part in self._parts)
        roomy = self.height() >= max(self._ems * painting.em(self), least)
        self.switch.setVisible(not roomy)
        for index, part in enumerate(self._parts):
            part.setVisible(roomy or index == self.switch.value())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)


def plot_and_table(plot: QLayout, table: QLayout) -> BothOrEither:
    parts = (Phrase("Plot"), plot, 1), (Phrase("Values"), table, 0)
    return BothOrEither(*parts, ems=_ROOM_FOR_A_TABLE_TOO)


class ShortTable(TableView):
    """Just tall enough for its first few rows, once `fit` is called."""

    def __init__(self, name: str, rows: int = _ROWS_IN_VIEW) -> None:
        super().__init__(name, sortable=False)
        self._rows_in_view = rows

    def fit(self) -> None:
        tall = self.horizontalHeader().sizeHint().height()
        tall += (
            min(self.rowCount(), self._rows_in_view) * self.verticalHeader().defaultSectionSize()
        )
        if self.horizontalHeader().length() > self.viewport().width():
            tall += self.horizontalScrollBar().sizeHint().height()
        if tall != self.maximumHeight():
            self.setFixedHeight(tall)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()
