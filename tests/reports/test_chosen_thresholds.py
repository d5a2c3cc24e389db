"""The validation of thresholds in a report."""

import csv
import io

import numpy as np
import pytest

from metricsgui.io.reports import csv_report
from metricsgui.io.reports.json_report import as_json
from metricsgui.io.reports.report import Report
from metricsgui.model import Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.scenario import Priority

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(400) < 0.3
SCORES = Scores(TRUTH, RANDOM.normal(size=400) + 2 * TRUTH)


def decision(scenario):
    return as_json(Report(analyse(scenario)))["decision"]


def test_every_rule_and_floor_is_cross_validated_by_its_own_criterion():
    found = decision(Scenario.of(SCORES, prevalence=0.1, costs=Costs(5, 1)))
    criteria = {
        "youden": lambda se, sp, ppv: se + sp - 1,
        "f1": lambda se, sp, ppv: 2 * se * ppv / (se + ppv),
        "cost": lambda se, sp, ppv: 0.5 * (1 - se) + 0.9 * (1 - sp),
        "sensitivity": lambda se, sp, ppv: sp,
        "specificity": lambda se, sp, ppv: se,
        "ppv": lambda se, sp, ppv: se,
    }
    assert found["proposed"] == found["best_thresholds"]["cost"]
    assert 0 < found["best_thresholds"].pop("mcc")["cross_validated"]["value"] < 1
    for entry in (*found["best_thresholds"].values(), *(f["best"] for f in found["floors"])):
        for each in (entry, entry["cross_validated"]):
            rates = each["sensitivity"], each["specificity"], each["ppv"]
            assert each["value"] == pytest.approx(criteria[entry["rule"]](*rates))
        assert entry["threshold_interval"][0] <= entry["threshold"]


def test_the_proposed_floor_and_the_chosen_one_are_both_printed():
    scenario = Scenario.of(SCORES, priority=Priority.CATCH_ALL, floor=0.9)
    cut = decision(scenario)["floors"][4]["best"]["threshold"]
    scenario = scenario.with_test(rule=Threshold(cut, Basis.BEST, "specificity", 0.8))
    found = decision(scenario)
    for place, listed in (("proposed", 1), ("chosen", 4)):
        assert found[place] == {**found["floors"][listed]["best"], "safe": found[place]["safe"]}
    text = csv_report.render(Report(analyse(scenario))).decode("utf-8-sig")
    lines = {line["id"]: line for line in csv.DictReader(io.StringIO(text))}
    for place in ("proposed", "chosen"):
        entry = found[place]
        for part in ("cross_validated", "safe"):
            assert float(lines[f"{place}.{part}.value"]["value"]) == entry[part]["value"]
        for key in ("threshold_interval", "floor_interval"):
            assert [float(lines[f"{place}.{key}"][end]) for end in ("low", "high")] == entry[key]


@pytest.mark.parametrize("priority", Priority)
@pytest.mark.parametrize("prevalence", [None, 1e-9])
def test_a_modelled_proposal_says_why_it_is_not_validated(priority, prevalence):
    found = decision(Scenario.of(Matrix(30, 15, 20, 35), priority=priority, prevalence=prevalence))
    held_out = found["proposed"]["cross_validated"]
    assert held_out["value"] is None and "modelled" in held_out["reason"]
