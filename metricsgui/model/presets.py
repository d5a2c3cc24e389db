"""The kinds of report, and what each prints until the user ticks otherwise."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from metricsgui.model.analysis import Analysis
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import Scenario, Use


class Preset(NamedTuple):
    sections: frozenset[str]
    metrics: tuple[str, ...]  # besides the recommended one, and those of Table 2


_IN_ALL = frozenset(
    (
        *("flow", "left_out", "class_matrix", "averages", "per_class", "matrix", "metrics"),
        *("differences", "methods", "command", "checklist"),
        *("grey_zone", "bands"),  # if there are any
    )
)
_IF_ASKED_FOR = ("expected_cost", "partial_auc")  # they have no value without their options
PRESETS = {
    "stard": Preset(
        _IN_ALL | {"table2", "post_test", "thresholds"},
        ("accuracy", "informedness", "dor", *_IF_ASKED_FOR),
    ),
    "tripod": Preset(
        _IN_ALL | {"table2", "calibration", "plots"},
        (
            *("roc_auc", "pr_auc", "brier", "log_loss", "calibration_slope"),
            *("calibration_intercept", "observed_over_expected", "ece", "net_benefit"),
            *_IF_ASKED_FOR,
        ),
    ),
    "model-card": Preset(
        _IN_ALL
        | {"advice", "class_advice", "confusions", "winners", "plots", "thresholds", "calibration"},
        (
            *("sensitivity", "specificity", "ppv", "npv", "accuracy", "f1", "mcc"),
            *("roc_auc", "pr_auc", "brier", "log_loss", *_IF_ASKED_FOR),
        ),
    ),
}
# Any other section is printed whenever it applies: it is the answer, or an option asked for it.
OPTIONAL_SECTIONS = tuple(
    sorted({"beliefs", "together", "cut_offs"}.union(*(each.sections for each in PRESETS.values())))
)
_NAMES_A_MODEL = re.compile(
    r"pred(ic|s?(?![a-z]))|model|classifier|clasificador|y_?hat|logit|proba(?!ble)"
    r"|logreg|forest|xgb|lgbm|svm",
    re.IGNORECASE,
)


def usual_preset(scenario: Scenario) -> str:
    """Risks make a prediction model. A marker, a grade or a yes/no result is a test's."""
    test = scenario.test
    if scenario.use(test) is Use.RISK:
        return "tripod"
    probabilities = test.scores and test.scores.are_probabilities
    of_a_model = probabilities or scenario.multiclass or _NAMES_A_MODEL.search(test.name)
    return "model-card" if of_a_model else "stard"


def preset_of(scenario: Scenario) -> str:
    return scenario.preset or usual_preset(scenario)


def _usual_sections(scenario: Scenario) -> frozenset[str]:
    usual = PRESETS[preset_of(scenario)].sections
    if sum(not test.combination for test in scenario.tests) == 2:  # more would take pages
        usual |= {"together"}
    if scenario.preset is None and not scenario.holds_rows:  # totals are typed in for the advice
        usual |= {"advice"}
    return usual


def sections_of(scenario: Scenario) -> frozenset[str]:
    """The optional ones that are ticked."""
    usual = _usual_sections(scenario)
    return usual.union(scenario.added_sections).difference(scenario.dropped_sections)


def with_section(scenario: Scenario, section: str, ticked: bool) -> Scenario:
    wanted = sections_of(scenario) | {section} if ticked else sections_of(scenario) - {section}
    usual = _usual_sections(scenario)
    return replace(
        scenario,
        added_sections=tuple(sorted(wanted - usual)),
        dropped_sections=tuple(sorted(usual - wanted)),
    )


def is_clinical(scenario: Scenario) -> bool:
    """Its readers expect ROC-AUC and the four rates, whichever metric the advice names."""
    return preset_of(scenario) == "stard"


def metrics_of(analysis: Analysis) -> tuple[str, ...]:
    """The ticked ones, in the catalogue's order."""
    scenario, advice = analysis.scenario, analysis.advice
    ticked = scenario.report_metrics
    if ticked is None:
        ticked = PRESETS[preset_of(scenario)].metrics
        ticked += () if advice.swapped else (advice.metric,)
        ticked += () if scenario.beta == Scenario.beta else ("f_beta",)
    return tuple(each for each in METRICS if each in ticked)
