"""Two tests in series and in parallel, against counts made here. All data is simulated."""

from dataclasses import replace

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from metricsgui.io import document
from metricsgui.io.reports import json_report, plain_text
from metricsgui.io.reports.report import Report
from metricsgui.model import Calls, Cases, Classifier, Matrix, Scenario, Scores, analyse
from metricsgui.model.comparing.duels import Duel
from metricsgui.model.comparing.pairing import Mode, Pairing
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.layout import Layout
from metricsgui.text.comparing import pairs
from tests.model.test_coverage import shares

__all__ = ["shares"]
_random = np.random.default_rng(1)
TRUTH, HAS = _random.random(300) < 0.4, _random.random(300) < 0.9
_shared = _random.normal(size=300) + 2 * TRUTH
LOW, CALLED = -_shared.round(1), _shared + _random.normal(size=300) > 1
AMOUNTS = _random.integers(1, 4, 300)
TYPED = Scenario((Classifier(Matrix(90, 10, 20, 80), "a"), Classifier(Matrix(35, 15, 5, 45), "b")))


def study(**amounts):
    """A marker with ties whose low values are positive, and calls that some rows lack."""
    cases = Cases(TRUTH, **amounts)
    marker = Classifier(Scores(cases, LOW, lower_is_positive=True), "a", Threshold(-1.0))
    return Scenario((marker, Classifier(Calls(cases, CALLED).where(HAS), "b")))


def entry(scenario):
    return json_report.as_json(Report(analyse(scenario)))["comparison"][0]


def pairing(scenario, a=0, b=1):
    analyses = [analyse(scenario, index) for index in range(len(scenario.tests))]
    return Pairing(Duel(scenario, a, b), analyses)


@pytest.mark.parametrize("kind", [None, "counts", "weights"])
def test_they_are_counted_on_the_rows_that_both_have(kind):
    found = entry(study(**{kind: AMOUNTS} if kind else {}))
    mass, first = HAS * (AMOUNTS if kind else 1), LOW <= -1
    for mode, called in (("series", first & CALLED), ("parallel", first | CALLED)):
        tp, fp = mass[called & TRUTH].sum(), mass[called & ~TRUTH].sum()
        assert found[mode]["sensitivity"]["value"] == pytest.approx(tp / mass[TRUTH].sum())
        assert found[mode]["fpr"]["value"] == pytest.approx(fp / mass[~TRUTH].sum())
        assert found[mode]["ppv"]["value"] == pytest.approx(tp / (tp + fp))
        if kind != "weights":
            limits = proportion_confint(tp, mass[TRUTH].sum(), method="wilson")
            assert found[mode]["sensitivity"]["interval"] == pytest.approx(limits)
    cases = HAS * (AMOUNTS if kind == "counts" else 1)
    assert found["paired_table"]["negatives"]["only_b"] == cases[~TRUTH & ~first & CALLED].sum()
    assert found["paired_table"]["positives"]["neither"] == cases[TRUTH & ~first & ~CALLED].sum()
    needing = found["second_test"]
    assert needing["series"]["a_first"]["value"] == pytest.approx(mass[first].sum() / mass.sum())
    assert needing["parallel"]["b_first"]["value"] == pytest.approx(
        mass[~CALLED].sum() / mass.sum()
    )


def test_predictive_values_follow_the_prevalence():
    series = entry(replace(study(), prevalence=0.02))["series"]
    hits, alarms = 0.02 * series["sensitivity"]["value"], 0.98 * series["fpr"]["value"]
    assert series["ppv"]["value"] == pytest.approx(hits / (hits + alarms))


def test_one_class_alone_leaves_the_other_rate_undefined():
    cases = Cases(np.ones(300, bool))
    tests = (Classifier(Calls(cases, calls), n) for n, calls in (("a", CALLED), ("b", HAS)))
    series = entry(Scenario(tuple(tests)))["series"]
    assert series["sensitivity"]["value"] == pytest.approx((CALLED & HAS).mean())
    assert series["specificity"]["value"] is None


def test_typed_tests_are_said_to_be_independent_and_get_bounds():
    found = entry(TYPED)
    assert found["series"]["sensitivity"]["value"] == pytest.approx(0.63)
    assert found["parallel"]["specificity"]["value"] == pytest.approx(0.72)
    assert "independence" in found["series"]["ppv"]["no_interval"] and not found["paired_table"]
    assert found["bounds"]["series"]["sensitivity"] == pytest.approx([0.6, 0.7])
    assert found["bounds"]["series"]["specificity"] == pytest.approx([0.9, 1])
    assert found["bounds"]["parallel"]["specificity"] == pytest.approx([0.7, 0.8])
    more = pairs.with_combination(TYPED, pairing(TYPED), Mode.SERIES)
    assert not pairing(more, 0, 2).possible
    printed = " ".join(plain_text.render(Report(analyse(more))).split())
    assert "“b” do. Independence is assumed" in printed


def test_a_combination_is_saved_with_its_allowance_for_a_chosen_threshold(tmp_path):
    chosen = replace(study(), active=0).with_test(rule=Threshold(-1.0, Basis.BEST, "youden"))
    more = pairs.with_combination(chosen, pairing(chosen), Mode.PARALLEL)
    document.save(tmp_path / "a.mgui", replace(more, active=2), Layout())
    found = json_report.as_json(Report(analyse(document.load(tmp_path / "a.mgui")[0])))
    assert found["metrics"]["sensitivity"]["method"] == "chosen_threshold"
    assert found["matrix"]["tp"] == (HAS & TRUTH & ((LOW <= -1) | CALLED)).sum()
    assert found["comparison"][1]["paired"]


def test_a_combination_made_within_a_group_has_all_the_rows():
    whole = study()
    view = Subset("some", whole.tests[0].rows.where(AMOUNTS == 1))
    group = replace(whole, tests=tuple(test.within(view) for test in whole.tests))
    made = pairs.with_combination(group, pairing(group), Mode.SERIES).tests[2]
    assert made.measured[1].total == (HAS & (AMOUNTS == 1)).sum()
    assert made.within(None).measured[1].total == HAS.sum()


@pytest.mark.parametrize(("trial", "cohorts"), [("pairs.fixed", 150), ("pairs.chosen", 40)])
def test_the_intervals_hold(shares, trial, cohorts):
    found = shares(trial, (30, 30, 0.86, "normal"), cohorts)
    assert found and min(found.values()) >= 0.93 - 2 * np.sqrt(0.93 * 0.07 / cohorts), found
