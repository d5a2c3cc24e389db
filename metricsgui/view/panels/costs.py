"""The fields for the costs of the two mistakes."""

from dataclasses import replace
from functools import partial

from metricsgui.model import Costs
from metricsgui.model.base.messages import Phrase
from metricsgui.text import numbers
from metricsgui.text.parsing import parse_amount
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import column, row

COST_NAMES = {"fn": Phrase("Cost of a miss"), "fp": Phrase("Cost of a false alarm")}


class CostFields(Panel):
    """The scenario's costs. Typing one while there are none makes the other 1."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.fields = {k: Field(name, partial(self._type, k), 5) for k, name in COST_NAMES.items()}
        self.problem = Problem(*self.fields.values())
        for field in self.fields.values():
            field.setPlaceholderText("1")
        fn, fp = ((Label(COST_NAMES[key]), field) for key, field in self.fields.items())
        self.setLayout(column(row(*fn, 10, *fp, None), self.problem, spacing=3))

    def _type(self, key: str, text: str) -> None:
        costs = self.store.scenario.costs or Costs(1, 1)
        self.store.answer(costs=replace(costs, **{key: parse_amount(text)}))

    def refresh(self) -> None:
        costs = self.store.scenario.costs
        for key, field in self.fields.items():
            field.show_text(numbers.exact(getattr(costs, key)) if costs else "")
