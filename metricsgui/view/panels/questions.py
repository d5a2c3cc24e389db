"""What the advice needs to know."""

from functools import partial

from metricsgui.model import Costs
from metricsgui.model.base.messages import Phrase
from metricsgui.model.scenario import Use
from metricsgui.text import numbers
from metricsgui.text.advice import PRIORITIES
from metricsgui.text.parsing import parse_amount
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Segments
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.fields import Field
from metricsgui.view.widgets.labels import Label, Paragraph, caption
from metricsgui.view.widgets.layouts import column, holder, row

_KNOWN = Phrase("Prevalence known?")
_SETTLED = Phrase("Threshold settled?")
_COSTS = Phrase("Costs known?")
_WORSE = Phrase("Which mistake is worse?")
_COST_NAMES = {"fn": Phrase("Cost of a miss"), "fp": Phrase("Cost of a false alarm")}


def _yes_or_no(question: Phrase, explanation: Phrase) -> Segments:
    return worded(
        Segments({True: Phrase("Yes"), False: Phrase("No")}, question), toolTip=explanation
    )


class Questions(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("questions")
        self._last_costs = Costs(fn=5, fp=1)
        self.known = _yes_or_no(
            _KNOWN,
            Phrase("Do you know how common the positive class is where the test will be used?"),
        )
        self.settled = _yes_or_no(_SETTLED, Phrase("Answer No if the threshold may still change."))
        self.costed = _yes_or_no(
            _COSTS, Phrase("Can you say what each kind of mistake costs, in any one unit?")
        )
        self.priority = Choice(PRIORITIES, _WORSE)
        self.costs = {
            key: Field(name, partial(self._type_cost, key), 5.7)
            for key, name in _COST_NAMES.items()
        }
        self.problem = Paragraph(tone="danger", scale=painting.SMALL)
        self.problem.hide()
        self.known.chosen.connect(lambda known: store.answer(prevalence_known=known))
        self.settled.chosen.connect(
            lambda settled: store.edit(store.scenario.answering(threshold_open=not settled))
        )
        self.costed.chosen.connect(
            lambda known: store.answer(costs=self._last_costs if known else None)
        )
        self.priority.chosen.connect(lambda priority: store.answer(priority=priority))
        for field in self.costs.values():
            field.problem.connect(self.problem.show_text)
        cost_rows = [
            row(12, (caption(_COST_NAMES[key]), 1), field) for key, field in self.costs.items()
        ]
        self._cost_rows = holder(column(*cost_rows, self.problem, spacing=3))
        self._cost_rows.hide()
        asked = (_KNOWN, self.known), (_SETTLED, self.settled), (_COSTS, self.costed)
        rows = [row((Label(question), 1), answer) for question, answer in asked]
        self.setLayout(column(*rows, self._cost_rows, Label(_WORSE), self.priority, spacing=3))

    def _type_cost(self, key: str, text: str) -> None:
        costs = {"fn": self._last_costs.fn, "fp": self._last_costs.fp, key: parse_amount(text)}
        self.store.answer(costs=Costs(**costs))

    def refresh(self) -> None:
        scenario = self.store.scenario
        self.known.set_value(scenario.prevalence_known)
        self.settled.set_value(self.store.analysis.advice.use is Use.DECISION)
        self.costed.set_value(scenario.costs is not None)
        self.priority.set_value(scenario.priority)
        self._cost_rows.setVisible(scenario.costs is not None)
        if scenario.costs:
            self._last_costs = scenario.costs
            for key, field in self.costs.items():
                field.show_text(numbers.exact(getattr(scenario.costs, key)))
