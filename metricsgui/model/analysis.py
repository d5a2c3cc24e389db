"""From a scenario to its results."""

from metricsgui.model.advice import Advice, advise
from metricsgui.model.base.caching import cached_property
from metricsgui.model.measures import Measures
from metricsgui.model.scenario import Scenario


class Analysis(Measures):
    """One test's measures, with the advice on them."""

    @cached_property
    def advice(self) -> Advice:
        return advise(self)


def analyse(scenario: Scenario, index: int | None = None) -> Analysis:
    """Of the active test, or of the one at `index`."""
    return Analysis(scenario, scenario.active if index is None else index)


def analyse_each(scenario: Scenario) -> list[Analysis]:
    """Of every test, in order."""
    return [Analysis(scenario, index) for index in range(len(scenario.tests))]
