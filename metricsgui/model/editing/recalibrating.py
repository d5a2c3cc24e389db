"""Bringing each test's correction into line with what the scenario asks for."""

from dataclasses import replace

import numpy as np

from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import Basis
from metricsgui.model.editing.holdout import chosen_again
from metricsgui.model.evidence.recalibration import ISOTONIC, PRIOR, Correction
from metricsgui.model.scenario import Scenario

NO_FIT = Phrase(
    "No correction fits. It needs both classes, with probabilities that overlap and that are "
    "higher in the positive one."
)


def wanted(scenario: Scenario, test: Classifier) -> Correction | None:
    """None if it has no probabilities, or no map fits them."""
    method, teacher = scenario.recalibrate, test.stated.chooser.scores
    if not (method and teacher and teacher.are_probabilities and all(teacher.cases.sizes)):
        return None
    now = test.correction
    if now and now.method == method and not test.lag(scenario.prevalence):
        correction = now
    else:
        shift = test.prior_shift(scenario.prevalence) if method == PRIOR else 0.0
        correction = Correction(method, shift)
    return correction if correction.map_from(teacher) else None


def is_behind(scenario: Scenario) -> bool:
    return any(wanted(scenario, test) is not test.correction for test in scenario.tests)


def caught_up(scenario: Scenario) -> Scenario:
    """Its cost grows with the data, so a drag of the prevalence leaves it to the end."""
    if not is_behind(scenario):
        return scenario
    return scenario.with_each(lambda test: _corrected(scenario, test)).restarted()


def with_recalibration(scenario: Scenario, method: str | None) -> Scenario:
    """To ask for it says that scores inside 0..1 are probabilities."""
    if method:
        scenario = scenario.with_each(lambda test: test.as_risks)
    return caught_up(replace(scenario, recalibrate=method))


def _corrected(scenario: Scenario, test: Classifier) -> Classifier:
    """A threshold that was stated is a risk, and stays. One that a rule chose keeps its cases."""
    correction, rule = wanted(scenario, test), test.rule
    if correction is test.correction:
        return test
    after = replace(test, correction=correction)
    if rule and rule.basis is Basis.FIRST:
        return replace(after, rule=None)
    if not (rule and rule.criterion):
        return after
    if ISOTONIC in (each.method for each in (correction, test.correction) if each):  # it pools
        return replace(after, rule=chosen_again(replace(scenario, tests=(after,), active=0), rule))
    old, new = test.chooser.scores, after.chooser.scores
    assert old and new
    called = new.sign * new.values[old.calls_at(rule.value).called]
    return replace(after, rule=replace(rule, value=new.sign * float(called.min(initial=np.inf))))
