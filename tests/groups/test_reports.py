"""--by, against scikit-learn, statsmodels and scipy, on simulated tables."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as oracle
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import confint_proportions_2indep

from metricsgui.cli import main
from metricsgui.io import document
from metricsgui.io.options import Options
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import analyse
from metricsgui.model.base.limits import Method
from metricsgui.model.layout import Layout
from metricsgui.model.studies.groups.results import Groups

SITES = ("east", "north", "west")


@pytest.fixture
def table():
    random = np.random.default_rng(3)
    site = random.choice(SITES, 600)
    truth = random.random(600) < np.where(site == "east", 0.6, 0.25)
    score = (random.normal(size=600) + truth * np.where(site == "west", 0.3, 1.8)).round(1)
    return {"label": truth.astype(int), "marker": score, "site": site}


@pytest.fixture
def run(tmp_path, capsys):
    def report(columns, *options, kind="json", status=0):
        path = columns
        if isinstance(columns, dict):
            path = tmp_path / "cases.csv"
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
        assert main(["report", str(path), "--lang", "en", "--format", kind, *options]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if kind == "json" else " ".join(out.split())

    return report


BY_SITE = "--truth", "label", "--score", "marker", "--threshold", "1", "--by", "site"


def delong(truth, score):
    wins = np.sign(score[truth == 1, None] - score[truth == 0]) / 2 + 0.5
    variance = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))
    return wins.mean(), variance, len(truth)


@pytest.mark.parametrize("amount", [None, "--count", "--weight"])
def test_each_group_has_its_own_metrics_at_one_threshold(run, table, amount):
    each = np.arange(600) % 3 + 1 if amount else np.ones(600)
    found = run(table | {"n": each}, *BY_SITE, *([amount, "n"] if amount else ["--only-named"]))
    assert [group["name"] for group in found["groups"]] == list(SITES)
    for group in found["groups"]:
        rows = table["site"] == group["name"]
        truth, score, weight = table["label"][rows], table["marker"][rows], each[rows]
        wanted = {
            "roc_auc": oracle.roc_auc_score(truth, score, sample_weight=weight),
            "pr_auc": oracle.average_precision_score(truth, score, sample_weight=weight),
            "f1": oracle.f1_score(truth, score >= 1, sample_weight=weight),
        }
        assert {m: group["metrics"][m]["value"] for m in wanted} == pytest.approx(wanted)
        cases = weight.sum() if amount == "--count" else rows.sum()
        assert group["cases"] == sum(group["matrix"].values()) == cases


def test_gaps_are_delongs_and_newcombes_and_holm_names_the_better(run, table):
    found = run(table, *BY_SITE)
    pairs, cells = found["group_comparison"], {g["name"]: g["matrix"] for g in found["groups"]}
    for pair in pairs:
        (a, va, na), (b, vb, nb) = (
            delong(*(table[name][table["site"] == pair[side]] for name in ("label", "marker")))
            for side in "ab"
        )
        freedom = (va + vb) ** 2 / (va**2 / (na - 1) + vb**2 / (nb - 1))
        assert pair["p"] == pytest.approx(2 * stats.t.sf(abs(a - b) / (va + vb) ** 0.5, freedom))
        x, y = (cells[pair[side]] for side in "ab")
        rates = x["tp"], x["tp"] + x["fn"], y["tp"], y["tp"] + y["fn"]
        newcombe = confint_proportions_2indep(*rates, method="newcomb")
        assert pair["differences"]["sensitivity"]["interval"] == pytest.approx(newcombe)
    holm = multipletests([pair["p"] for pair in pairs], method="holm")[1]
    assert [pair["p_adjusted"] for pair in pairs] == pytest.approx(holm)
    assert [pair["better"] for pair in pairs] == [None, "east", "north"]


def counted(**groups):
    """Yes/no results, from each group's TP, FN, FP and TN."""
    return {
        "label": [1, 1, 0, 0] * len(groups),
        "predicted": [1, 0, 1, 0] * len(groups),
        "count": np.concatenate(list(groups.values())),
        "site": np.repeat(list(groups), 4),
    }


def test_one_test_at_two_prevalences_owes_its_whole_gap_to_them(run):
    columns = counted(clinic=(400, 100, 50, 450), street=(80, 20, 190, 1710))
    found = run(columns, "--count", "count", "--by", "site")
    (pair,) = found["group_comparison"]
    for metric in ("ppv", "f1"):
        split, gap = pair["split"][metric], pair["differences"][metric]["value"]
        assert gap > 0.3 and split["prevalence"]["value"] == pytest.approx(gap)
        assert split["test"]["value"] == pytest.approx(0, abs=1e-12)
        assert split["test"]["interval"][0] < 0 < split["prevalence"]["interval"][0]
    common = [group["at_common_prevalence"]["ppv"]["value"] for group in found["groups"]]
    assert common == pytest.approx([2 / 3, 2 / 3])  # at 600 in 3,000
    assert pair["p"] is None and "roc_auc" not in pair["differences"]
    words = run(columns, "--count", "count", "--by", "site", kind="text")
    assert "PPV: the gap is more than chance." in words and "that gap could be chance" in words


def test_two_tests_at_one_prevalence_owe_it_nothing(run):
    columns = counted(a=(90, 10, 20, 380), b=(60, 40, 80, 320))
    split = run(columns, "--count", "count", "--by", "site")["group_comparison"][0]["split"]["ppv"]
    assert split["prevalence"]["value"] == pytest.approx(0, abs=1e-12)
    assert split["test"]["value"] == pytest.approx(90 / 110 - 60 / 140)
    assert "the test does work differently" in run(
        columns, "--count", "count", "--by", "site", kind="text"
    )


@pytest.mark.parametrize("options", [(), ("--prevalence", "10%")])
def test_a_group_of_one_class_is_not_compared_and_an_empty_one_is_only_named(run, options):
    columns = counted(a=(9, 1, 2, 8), b=(0, 0, 3, 7), c=(5, 5, 1, 9), empty=(0, 0, 0, 0))
    found = run(columns, "--count", "count", "--by", "site", *options)
    lone = found["groups"][1]["metrics"]
    assert [group["name"] for group in found["groups"]] == ["a", "b", "c"]
    assert (lone["sensitivity"]["value"], lone["specificity"]["value"]) == (None, 0.7)
    assert lone["accuracy"]["value"] == (None if options else 0.7)
    verdict = found["grouping"]["verdicts"]["sensitivity"]
    assert verdict.endswith("Could not be compared: “b”. No results to judge in: “empty”.")
    assert "Group by group" in run(
        columns, "--count", "count", "--by", "site", *options, kind="text"
    )


def test_several_tests_low_scores_and_missing_values(run, table):
    rows = table["site"] == "north"
    table["low"] = np.where(table["site"] == "west", "", -table["marker"])
    table["site"] = np.where(table["site"] == "east", "NA", table["site"])
    found = run(table, *BY_SITE, "--lower-score", "low")
    north, west, missing = found["groups"]
    assert (north["name"], missing["name"]) == ("north", "(missing)")
    area = oracle.roc_auc_score(table["label"][rows], table["marker"][rows])
    assert [t["metrics"]["roc_auc"]["value"] for t in north["tests"]] == pytest.approx([area] * 2)
    assert [test["name"] for test in west["tests"]] == ["marker"]
    assert len(found["group_comparison"][1]["tests"]) == 2


def test_many_classes_by_fold_get_their_mean_and_spread(run):
    random = np.random.default_rng(0)
    truth, fold = random.choice(list("abc"), 330), np.arange(330) % 11 + 1
    called = np.where(random.random(330) < 0.7, truth, "a")
    found = run({"truth": truth, "predicted": called, "fold": fold}, "--by", "fold")
    assert [group["name"] for group in found["groups"]] == list(map(str, range(1, 12)))
    f1 = [
        oracle.f1_score(truth[fold == n], called[fold == n], average="macro") for n in range(1, 12)
    ]
    values = [group["multiclass"]["metrics"]["macro_f1"]["value"] for group in found["groups"]]
    spread = found["grouping"]["folds"]["macro_f1"]
    assert values == pytest.approx(f1)
    assert (spread["mean"], spread["deviation"]) == pytest.approx((np.mean(f1), np.std(f1, ddof=1)))


def test_the_column_gets_no_other_role(run, table):
    table["split"] = np.where(table.pop("site") == "west", "test", "train")
    assert "--where" in run(table, "--truth", "label", "--score", "marker", status=2)
    found = run(table, "--truth", "label", "--score", "marker", "--by", "SPLIT")
    assert found["grouping"]["column"] == "split" and len(found["groups"]) == 2


def test_what_cannot_be_grouped_is_refused(run, table, capsys):
    table["site"] = [f"p{n}" for n in range(600)]
    assert "more than 100 groups" in run(table, *BY_SITE, status=2)
    assert "no column “ward”" in run(table, *BY_SITE[:-1], "ward", status=2)
    assert main(["report", "--lang=en", "--tp=1", "--fn=2", "--fp=3", "--tn=4", "--by=site"]) == 2
    assert "--by needs a table" in capsys.readouterr().err


def test_a_document_holds_the_groups_and_not_the_values_behind_them(run, table, tmp_path):
    table["age"] = np.arange(600) % 80 + 20
    before = run(table, *BY_SITE[:-1], "age")
    options = Options(answers={"by": "age"}, threshold=1.0)
    request = Request("label", "marker")
    scenario = options.adjust(load_scenario(tmp_path / "cases.csv", request))
    document.save(tmp_path / "saved.mgui", scenario, Layout())
    (tmp_path / "cases.csv").unlink()
    after = run(tmp_path / "saved.mgui")
    assert all(after[key] == before[key] for key in ("grouping", "groups", "group_comparison"))
    columns = document.load(tmp_path / "saved.mgui")[0].datasets[0].columns
    assert {k: c.values for k, c in columns.items()} == {
        "age": ("< 40", "40 – 59", "60 – 79", "≥ 80")
    }
    assert "no column “site”" in run(tmp_path / "saved.mgui", "--by", "site", status=2)


def test_the_groups_areas_of_many_classes_follow_the_chosen_interval(run, tmp_path):
    random = np.random.default_rng(0)
    truth, site = random.integers(3, size=300), random.choice(["east", "west"], 300)
    scores = np.exp(random.normal(size=(300, 3)) + np.eye(3)[truth])
    scores /= scores.sum(axis=1, keepdims=True)
    columns = {"truth": truth, **{f"p_{n}": scores[:, n] for n in range(3)}, "site": site}
    run(columns, "--by=site")
    scenario = load_scenario(tmp_path / "cases.csv", Request(unused=("site",)))
    for method, expected in (("robust", Method.LOGIT_NEWCOMBE), ("delong", Method.DELONG)):
        groups = Groups(analyse(replace(scenario, by="site", area_method=method)))
        found = groups.estimates("multiclass.macro_roc_auc")
        assert [each.limits.method for each in found] == [expected] * 2


@pytest.mark.parametrize(("found", "named"), [(66, False), (55, True)])
def test_another_metrics_gap_must_allow_for_the_number_of_metrics(run, found, named):
    cells = {"label": [1, 1, 0, 0] * 2, "pred": [1, 0, 1, 0] * 2, "site": [*"aaaabbbb"]}
    table = cells | {"n": [80, 20, 20, 80, found, 100 - found, 20, 80]}
    options = "--by", "site", "--count", "n", "--priority", "spare-negatives"
    assert run(table, *options)["group_comparison"][0]["leads"]["sensitivity"]["better"] == "a"
    said = " ".join(run(table, *options, kind="text").split())
    assert ("some gap is more than chance in: Sensitivity" in said) is named
    assert ("Sensitivity: the gap is more than chance" in said) is named


@pytest.mark.parametrize(("more", "times"), [((), 2), (("--prevalence", "0.1"), 0)])
def test_a_gap_that_the_prevalence_may_make_says_so_on_the_first_page_too(run, more, times):
    """The group that costs least has few positives, and the test misses half of them."""
    cells = {"label": [1, 1, 0, 0] * 2, "pred": [1, 0, 1, 0] * 2, "site": [*"aaaabbbb"]}
    table = cells | {"n": [21, 21, 156, 3288, 376, 38, 563, 2624]}
    options = "--by=site", "--count=n", "--cost-fn=10", "--cost-fp=1", "--preset=model-card"
    said = " ".join(run(table, *options, *more, kind="text").split())
    assert "Expected cost: the gap is more than chance" in said
    assert said.count("a gap need not be the test's doing") == times
