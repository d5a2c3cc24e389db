"""Budgets, floors, partial areas, grey zones and bands on the command line, against brute force."""

import json

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint

from metricsgui.cli import main
from metricsgui.io import document
from metricsgui.io.reports.json_report import as_json
from metricsgui.io.reports.report import Report
from metricsgui.model import Scenario, Scores, analyse
from metricsgui.model.layout import Layout

# Simulated, and rounded so that many scores tie.
_random = np.random.default_rng(5)
TRUTH = _random.random(240) < 0.35
VALUES = (_random.normal(size=240) + 1.2 * TRUTH).round(1)
AMOUNTS = _random.integers(1, 5, 240)
KINDS = [(1, "rows"), (-1, "count"), (-1, "weight")]
every_kind = pytest.mark.parametrize(("sign", "kind"), KINDS)


@pytest.fixture
def run(tmp_path, capsys):
    def report(*options, **columns):
        path = tmp_path / "a.csv"
        lines = [columns, *zip(*columns.values(), strict=True)]
        path.write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
        status = main(["report", *[str(path)] * bool(columns), *options, "--format", "json"])
        written = capsys.readouterr()
        assert status in (0, 2)
        return written.err if status else json.loads(written.out)

    return report


@pytest.fixture
def study(run, sign, kind):
    """The same calls on the same cases, whichever way the scores run."""
    amounts = {} if kind == "rows" else {kind: AMOUNTS}
    named = ["--score" if sign > 0 else "--lower-score", "x", *(f"--{k}={k}" for k in amounts)]
    return lambda *options: run(*named, *options, label=TRUTH * 1, x=sign * VALUES, **amounts)


@pytest.fixture
def masses(kind):
    return np.ones(240) if kind == "rows" else AMOUNTS


def share(among, of, masses):
    return masses[among & of].sum() / masses[of].sum()


@every_kind
def test_a_budget_is_spent_as_far_as_ties_allow(study, sign, masses):
    for text, most in (("60", 60), ("7.5%", 0.075 * masses.sum()), ("100000", 1e5)):
        found = study("--threshold", f"flagged<={text}")
        cut = min(x for x in VALUES if masses[x <= VALUES].sum() <= most)
        called, spent = cut <= VALUES, found["decision"]["budget"]
        assert found["threshold"] == sign * cut
        assert spent["gain"]["value"] == pytest.approx(share(called, TRUTH, masses))
        lift = share(TRUTH, called, masses) / np.average(TRUTH, weights=masses)
        assert spent["lift"]["value"] == pytest.approx(lift)
        assert found["metrics"]["sensitivity"]["method"] == "wilson"  # it never saw the truth


@every_kind
@pytest.mark.parametrize("rate", ["sensitivity", "specificity", "ppv"])
def test_a_floor_is_met_at_the_least_cost(study, masses, rate):
    def rates(called):
        return {
            "sensitivity": share(called, TRUTH, masses),
            "specificity": share(~called, ~TRUTH, masses),
            "ppv": share(TRUTH, called, masses),
        }

    other = "specificity" if rate == "sensitivity" else "sensitivity"
    best = max(x[other] for x in (rates(cut <= VALUES) for cut in set(VALUES)) if x[rate] >= 0.8)
    found = study("--threshold", f"{rate}>=80%")["metrics"]
    assert found[rate]["value"] >= 0.8 and found[other]["value"] == pytest.approx(best)


def test_a_share_is_of_the_cases_at_the_prevalence_in_force(run):
    found = run("--threshold=flagged<=5%", "--prevalence=2%", label=TRUTH * 1, score=VALUES)
    masses = np.where(TRUTH, 0.02 / TRUTH.sum(), 0.98 / (~TRUTH).sum())
    assert found["threshold"] == min(x for x in VALUES if masses[x <= VALUES].sum() <= 0.05)


def test_a_tie_at_the_top_leaves_nobody_flagged(run):
    found = run("--threshold=flagged<=2", label=[1, 1, 0, 0], score=[7, 7, 7, 2])
    assert found["matrix"] == {"tp": 0, "fn": 2, "fp": 0, "tn": 2}
    assert found["decision"]["budget"]["lift"]["value"] is None


@every_kind
def test_the_partial_area_is_scikit_learns(study, masses):
    for reach in (0.003, 0.1, 0.25, 1):
        found = study("--max-fpr", str(reach))["metrics"]["partial_auc"]
        wanted = roc_auc_score(TRUTH, VALUES, sample_weight=masses, max_fpr=reach)
        assert found["value"] == pytest.approx(wanted)
        assert found["interval"][0] < wanted < found["interval"][1]


def test_partial_areas_are_compared(run):
    noise = np.random.default_rng(1).normal(size=240)
    columns = {"label": TRUTH * 1, "good": VALUES + TRUTH, "poor": noise}
    found = run("--score=good", "--score=poor", "--max-fpr=20%", **columns)["comparison"][0]
    good, poor = (roc_auc_score(TRUTH, columns[x], max_fpr=0.2) for x in ("good", "poor"))
    assert found["differences"]["partial_auc"]["value"] == pytest.approx(good - poor)
    assert found["leads"]["partial_auc"]["better"] == "good"


@every_kind
def test_the_grey_zone_is_the_narrowest_that_meets_both_floors(study, sign, kind, masses):
    zone = study("--grey-zone", "95%,90%")["decision"]["grey_zone"]
    out = max(x for x in VALUES if share(x <= VALUES, TRUTH, masses) >= 0.95)
    in_ = min(x for x in VALUES if share(x > VALUES, ~TRUTH, masses) >= 0.9)
    between, cases = (out <= VALUES) & (in_ > VALUES), AMOUNTS if kind == "count" else np.ones(240)
    assert (zone["rule_out_below"], zone["rule_in_from"]) == (sign * out, sign * in_)
    assert zone["positives"] == cases[between & TRUTH].sum()
    assert zone["negatives"] == cases[between & ~TRUTH].sum()


def test_cut_offs_that_cross_leave_no_grey_zone(run):
    found = run("--grey-zone=75%", label=[0, 0, 0, 0, 1, 1, 1, 1], score=range(2, 10))["decision"]
    zone = found["grey_zone"]
    assert (zone["rule_out_below"], zone["rule_in_from"], zone["exists"]) == (7, 5, False)
    assert zone["positives"] == zone["negatives"] == 0 and "between" not in found["zones"]


@pytest.mark.parametrize("weight", [0.1, 0.7, 12.3])
def test_a_weight_that_all_rows_share_changes_no_limit_of_a_zone(run, weight):
    columns = {"label": [0] * 17 + [1, 0] * 3 + [1] * 17, "score": range(2, 42)}
    plain, weighted = (
        run("--grey-zone=95%", "--weight=w", w=[each] * 40, **columns)["decision"]
        for each in (1, weight)
    )
    for zone in ("ruled_out", "between", "ruled_in"):
        wanted = plain["zones"][zone]["lr"]["interval"]
        assert weighted["zones"][zone]["lr"]["interval"] == pytest.approx(wanted)


def test_no_score_may_be_specific_enough(run):
    zone = run("--grey-zone=90%", label=[0, 1, 0, 1], score=[2, 3, 4, 4])["decision"]["grey_zone"]
    assert (zone["rule_in_from"], zone["positives"], zone["negatives"]) == (None, 2, 1)


@every_kind
def test_each_band_has_its_ratio_and_probability(study, sign, kind, masses):
    edges = ",".join(str(sign * edge) for edge in (-0.5, 0.4, 1.3))
    found = study("--bands", edges)["decision"]["bands"][::sign]
    assert len(found) == 4
    for place, band in enumerate(found):
        inside = np.digitize(VALUES, (-0.5, 0.4, 1.3)) == place
        table = [[masses[side & x].sum() for x in (inside, ~inside)] for side in (TRUTH, ~TRUTH)]
        oracle = Table2x2(table)
        assert band["lr"]["value"] == pytest.approx(oracle.riskratio)
        assert band["probability"]["value"] == pytest.approx(share(TRUTH, inside, masses))
        low, high = oracle.riskratio_confint()
        if kind == "weight":  # weights add no cases
            assert band["lr"]["interval"][0] < low < high < band["lr"]["interval"][1]
        else:
            hits, cases = table[0][0], masses[inside].sum()
            assert band["lr"]["interval"] == pytest.approx([low, high])
            wilson = proportion_confint(hits, cases, method="wilson")
            assert band["probability"]["interval"] == pytest.approx(wilson)


def test_empty_bands_say_why(run):
    found = run("--bands=3,6,9", label=[0, 0, 1, 0, 1, 1], score=[2, 2, 4, 5, 7, 8])
    none, _mixed, only, empty = (band["lr"] for band in found["decision"]["bands"])
    assert none["value"] == none["interval"][0] == 0 < none["interval"][1]
    assert only["value"] is only["interval"][1] is None and only["reason"].startswith("infinite")
    assert empty == {"value": None, "reason": "undefined: no case falls in this band"}


def test_grades_get_a_band_each_or_are_cut_by_name(run):
    columns = {"label": [0, 0, 1, 0, 1, 1], "score": ["dim", "dim", "dim", "fair", "fair", "vivid"]}
    for options, names in (
        ([], ["dim", "fair", "vivid"]),
        (["--bands=fair"], ["dim", "fair to vivid"]),
    ):
        found = run(
            "--order=dim,fair,vivid", "--score=score", "--prevalence=10%", *options, **columns
        )
        assert [band["name"] for band in found["decision"]["bands"]] == names
        odds = 1 / 9 * (1 / 3) / (2 / 3)
        assert found["decision"]["bands"][0]["probability"]["value"] == pytest.approx(
            odds / (1 + odds)
        )


def test_one_class_has_counts_but_no_ratios(run):
    options = "--positive=1", "--bands=3", "--max-fpr=0.1", "--threshold=flagged<=1"
    found = run(*options, label=[1, 1, 1], score=[2, 3, 4])
    assert [band["positives"] for band in found["decision"]["bands"]] == [1, 2]
    assert found["decision"]["bands"][0]["lr"]["value"] is None
    assert found["metrics"]["partial_auc"]["value"] is None and found["matrix"]["tp"] == 1


@pytest.mark.parametrize(
    "option",
    [
        *("--threshold=flagged<=0", "--threshold=flagged<=0.01", "--threshold=flagged>=5"),
        *("--threshold=flagged<=-3", "--threshold=flagged<=101%", "--max-fpr=0", "--max-fpr=10"),
        *("--grey-zone=0", "--grey-zone=90", "--grey-zone=9%,8%,7%", "--bands=1,1", "--bands=1,,2"),
        *("--bands=tall", "--bands=each", "--bands=nan"),
    ],
)
def test_bad_values_are_refused_by_name(run, option):
    assert option.partition("=")[0] in run(option, label=TRUTH * 1, score=VALUES)


@pytest.mark.parametrize(
    "option", ["--threshold=flagged<=5", "--max-fpr=0.1", "--grey-zone=90%", "--bands=1,2"]
)
def test_they_need_real_scores(run, option):
    refusal = run(option, "--tp=4", "--fn=1", "--fp=2", "--tn=9")
    assert option.partition("=")[0] in refusal and "real scores" in refusal


def test_swapping_the_classes_keeps_every_case_in_its_band_and_zone():
    scenario = Scenario.of(Scores(TRUTH, VALUES), bands=(0.0, 1.0), grey_zone=(0.95, 0.8))
    one, other = (as_json(Report(analyse(x)))["decision"] for x in (scenario, scenario.swapped))
    assert [x["positives"] for x in one["bands"]] == [x["negatives"] for x in other["bands"]]
    assert one["grey_zone"]["positives"] == other["grey_zone"]["negatives"]


def test_a_document_keeps_them(tmp_path):
    answers = {"bands": (0.0, "fair"), "grey_zone": (0.95, 0.8), "max_fpr": 0.05}
    layout = Layout(cut_offs="bands", roc_axis="log")
    document.save(tmp_path / "a.mgui", Scenario.of(Scores(TRUTH, VALUES), **answers), layout)
    scenario, kept = document.load(tmp_path / "a.mgui")
    assert kept == layout and answers.items() <= (vars(scenario) | vars(scenario.test)).items()
