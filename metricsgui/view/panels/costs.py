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


def with_typed(costs: Costs | None, key: str, text: str) -> Costs:
    """Typing one while there are none makes the other 1, as its empty field hints."""
    return replace(costs or Costs(1, 1), **{key: parse_amount(text)})


def show_costs(fields: dict[str, Field], costs: Costs | None) -> None:
    for key, field in fields.items():
        field.show_text(numbers.exact(getattr(costs, key)) if costs else "")


class CostFields(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.fields = {k: Field(name, partial(self._type, k), 5) for k, name in COST_NAMES.items()}
        self.problem = Problem(*self.fields.values())
        for field in self.fields.values():
            field.setPlaceholderText("1")
        fn, fp = ((Label(COST_NAMES[key]), field) for key, field in self.fields.items())
        self.setLayout(column(row(*fn, 10, *fp, None), self.problem, spacing=3))

    def _type(self, key: str, text: str) -> None:
        self.store.answer(costs=with_typed(self.store.scenario.costs, key, text))

    def refresh(self) -> None:
        show_costs(self.fields, self.store.scenario.costs)
