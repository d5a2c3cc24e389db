"""Choosing on some cases and judging on others, and recalibration, against scikit-learn."""

import csv
import json
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from scipy.special import expit, logit
from sklearn import metrics as sk
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

from metricsgui import evaluate
from metricsgui.cli import main
from metricsgui.io import document
from metricsgui.io.listing import Listing
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import Cases, Scenario, Scores, analyse
from metricsgui.model.comparing.pairing import Mode, as_a_test
from metricsgui.model.editing import roster
from metricsgui.model.editing.recalibrating import caught_up, with_recalibration
from metricsgui.model.errors.cell_rows import cell_rows
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.layout import Layout

RANDOM = np.random.default_rng(4)
TRUE = RANDOM.normal(-0.5, 1.5, 240)
Y, P = RANDOM.random(240) < expit(TRUE), expit(2 * TRUE + 1).round(2).clip(0.01, 0.99)
W, FIT = RANDOM.integers(1, 4, 240), np.arange(240) % 3 > 0
COLUMNS = {"y": Y * 1, "p": P, "q": (1 - P).round(2), "beds": W, "day": np.arange(240)}
ROLES = ("--truth", "y", "--score", "p")


def lines(wanted=slice(None), **more):
    columns = COLUMNS | more
    return [list(columns), *zip(*(c[wanted].tolist() for c in columns.values()), strict=True)]


def write(path, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """The JSON, or the complaint."""
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "all.csv", lines(part=np.where(FIT, "fit", "new")))
    write(tmp_path / "fit.csv", lines(FIT))
    write(tmp_path / "new.csv", lines(~FIT))
    book = openpyxl.Workbook()
    for name, wanted in ("fit", FIT), ("new", ~FIT):
        sheet = book.create_sheet(name)
        for row in lines(wanted):
            sheet.append(row)
    book.save(tmp_path / "both.xlsx")

    def report(*arguments):
        status = main(["report", *arguments, "--format", "json", "--lang", "en"])
        out, error = capfd.readouterr()
        return json.loads(out) if status == 0 else (status, error)

    return report


SPLIT = ("all.csv", "--choose-on", "part=fit")
WAYS = (
    SPLIT,
    ("fit.csv", "--judge-on", "new.csv"),
    ("both.xlsx", "--sheet", "fit", "--judge-sheet", "new"),
)


def matrix(called, rows):
    tn, fp, fn, tp = sk.confusion_matrix(Y[rows], called[rows]).ravel().tolist()
    return {"tp": tp, "fn": fn, "fp": fp, "tn": tn}


@pytest.mark.parametrize("way", WAYS)
def test_the_threshold_comes_from_one_part_and_the_results_from_the_other(run, way):
    fpr, tpr, cuts = sk.roc_curve(Y[FIT], P[FIT])
    cut = cuts[(tpr - fpr).argmax()]
    found = run(*way, *ROLES, "--threshold", "youden")
    assert (found["threshold"], found["matrix"]) == (cut, matrix(cut <= P, ~FIT))
    assert found["validation"]["choosing"]["matrix"] == matrix(cut <= P, FIT)
    cells, rate = found["matrix"], found["metrics"]["sensitivity"]
    wilson = proportion_confint(cells["tp"], cells["tp"] + cells["fn"], method="wilson")
    assert (rate["method"], rate["interval"]) == ("wilson", pytest.approx(wilson))
    best = found["decision"]["best_thresholds"]["youden"]
    assert (best["threshold"], best["judged"]["sensitivity"]) == (cut, rate["value"])
    assert best["cross_validated"]["value"] is None


@pytest.mark.parametrize("rule", ["f1", "sensitivity>=0.9", "flagged<=20%", None])
def test_every_rule_chooses_as_the_choosing_rows_alone_would(run, rule):
    how = (*ROLES, "--scale", "marker", *(("--threshold", rule) if rule else ()))
    alone = run("all.csv", "--where", "day<100", *how)
    apart = run("all.csv", "--choose-on", "day<100", *how)
    assert apart["threshold"] == alone["threshold"]
    assert apart["decision"]["proposed"]["threshold"] == alone["decision"]["proposed"]["threshold"]
    assert apart["validation"]["judged"]["name"] == "day ≥ 100"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("all.csv", *ROLES, "--choose-on", "part=old"), "No row has “old”"),
        (("all.csv", *ROLES, "--choose-on", "part"), "--choose-on 'COLUMN=VALUE'"),
        (("all.csv", *ROLES, "--choose-on", "day>=0"), "none is left to judge"),
        (("all.csv", *ROLES, "--choose-on", "y=1"), "one class only"),
        ((*SPLIT, *ROLES, "--judge-on", "new.csv"), "or another table"),
        (("fit.csv", *ROLES, "--judge-on", "fit.csv"), "must not be those that chose it"),
        (
            ("all.csv", *ROLES, "--where", "part=fit", "--judge-on", "new.csv"),
            "new.csv: There is no",
        ),
        (("fit.csv", "--truth", "y", "--score", "day", "--recalibrate", "prior"), "probabilities"),
        (("fit.csv", "--truth", "y", "--score", "q", "--recalibrate", "logistic"), "No correction"),
    ],
)
def test_what_cannot_be_done_is_refused(run, arguments, said):
    status, error = run(*arguments)
    assert status == 2 and said in error


def corrected(method, weights=None, rows=FIT):
    weights = None if weights is None else weights[rows]
    if method == "isotonic":
        return IsotonicRegression(out_of_bounds="clip").fit(P[rows], Y[rows], weights).predict(P)
    if method == "prior":
        return expit(logit(P) + logit(0.05) - logit(np.average(Y[rows], weights=weights)))
    model = LogisticRegression(C=1e12, tol=1e-10).fit(logit(P[rows, None]), Y[rows], weights)
    return model.predict_proba(logit(P[:, None]))[:, 1]


@pytest.mark.parametrize("method", ["logistic", "isotonic", "prior"])
@pytest.mark.parametrize(
    "roles",
    [
        ROLES,
        (*ROLES, "--weight", "beds"),
        ("--truth", "y", "--lower-score", "q", "--count", "beds"),
    ],
)
def test_a_correction_is_fitted_on_one_part_and_scored_on_the_other(run, method, roles):
    weights = W if "beds" in roles else np.ones(240)
    risks, shifted = corrected(method, weights), ("--prevalence", "5%") * (method == "prior")
    found = run(*SPLIT, *roles, "--recalibrate", method, *shifted)
    if shifted:
        share = np.average(Y[~FIT], weights=weights[~FIT])
        weights = weights * np.where(Y, 0.05 / share, 0.95 / (1 - share))
    kept = found["decision"]["recalibration"]
    for side, scores in ("before", P), ("after", risks):
        brier = sk.brier_score_loss(Y[~FIT], scores[~FIT], sample_weight=weights[~FIT])
        assert kept[side]["brier"]["value"] == pytest.approx(brier, rel=1e-5)
    assert found["metrics"]["brier"]["value"] == kept["after"]["brier"]["value"]
    if method != "isotonic":
        assert expit(kept["intercept"] + kept["slope"] * logit(P)) == pytest.approx(risks, rel=1e-4)


@pytest.mark.parametrize("counts", [None, W])
@pytest.mark.parametrize("method", ["logistic", "isotonic"])
def test_without_a_split_a_correction_is_cross_validated(method, counts):
    scenario = with_recalibration(Scenario.of(Scores(Cases(Y, counts), P)), method)
    analysis, everybody = analyse(scenario), np.ones(240, bool)
    apparent = sk.brier_score_loss(Y, corrected(method, counts, everybody), sample_weight=counts)
    assert apparent + 1e-4 < analysis["brier"].value < apparent + 0.02
    assert analysis.swapped["brier"].value == pytest.approx(analysis["brier"].value)
    if method == "logistic":
        assert analysis["roc_auc"].value == pytest.approx(analysis.stated["roc_auc"].value)
    parts = [
        analyse(scenario.viewing(Subset("some", scenario.test.stated.rows.where(rows))))
        for rows in (FIT, ~FIT)
    ]
    pooled = np.average(
        [p["brier"].value for p in parts], weights=[p.observed.total for p in parts]
    )
    assert pooled == pytest.approx(analysis["brier"].value)


@pytest.mark.parametrize("counted", [(), ("--count", "beds")])
@pytest.mark.parametrize("method", ["logistic", "isotonic"])
def test_a_difference_is_that_of_the_cross_validated_values(run, tmp_path, method, counted):
    other = expit(TRUE + np.random.default_rng(1).normal(size=240)).round(2).clip(0.01, 0.99)
    write(tmp_path / "two.csv", lines(other=other))
    found = run("two.csv", *ROLES, "--score", "other", "--recalibrate", method, *counted)
    (pair,) = found["comparison"]
    for metric in "brier", "pr_auc":
        a, b = (test["metrics"][metric]["value"] for test in found["tests"])
        assert pair["paired"] and pair["differences"][metric]["value"] == pytest.approx(a - b)


def test_isotonic_pooling_finds_nothing_in_counted_noise():
    random, areas = np.random.default_rng(0), []
    for _ in range(20):
        cases = Cases(random.random(60) < 0.5, random.integers(1, 3, 60))
        scores = Scores(cases, random.random(60))
        scenario = with_recalibration(Scenario.of(scores), "isotonic")
        if scenario.test.correction:
            fitted = scenario.test.correction.applied(scores, scores)
            areas.append((fitted.roc_auc, analyse(scenario)["roc_auc"].value))
    apparent, shown = np.mean(areas, axis=0)
    assert shown < 0.53 < 0.56 < apparent


def test_counted_rows_in_folds_are_still_paired_listed_and_saved(run, tmp_path):
    write(tmp_path / "two.csv", lines(call=(Y ^ ~FIT) * 1))
    request = Request("y", "p", predicted=("call",), count="beds")
    scenario = with_recalibration(load_scenario(tmp_path / "two.csv", request), "isotonic")
    scored = next(test for test in scenario.tests if test.scores)
    listing = Listing.of(cell_rows(scored, "fp"), ["day"]).sorted_by(3, descending=True)
    picks = listing.stretch(0, len(listing))
    (numbers, _scores, cases), (days,) = listing.numbers(picks), listing.texts(picks)
    assert sum(cases) == scored.measured[1].fp and len(set(numbers)) < len(numbers)
    assert [int(day) + 1 for day in days] == numbers == sorted(numbers, reverse=True)

    both = as_a_test(scenario, 0, 1, Mode.SERIES)
    assert both.measured[1].total == W.sum()
    document.save(tmp_path / "a.mgui", roster.added(scenario, both), Layout())
    assert document.load(tmp_path / "a.mgui")[0].test.measured[1] == both.measured[1]


@pytest.mark.parametrize("size", [240, 30_000])
def test_a_prior_shift_is_right_during_a_drag_without_touching_the_scores(size):
    random = np.random.default_rng(0)
    risks = expit(random.normal(size=size))
    start = with_recalibration(
        Scenario.of(Scores(random.random(size) < risks, risks), 0.3), "prior"
    )
    dragged = replace(start, prevalence=0.1)
    during, after = analyse(dragged), analyse(caught_up(dragged))
    assert during.scores is start.test.scores and len(during.risks.values) < 5000
    assert during.observed == after.observed != analyse(start).observed
    for metric in "brier", "log_loss", "calibration_intercept":
        assert during[metric].value == pytest.approx(after[metric].value, abs=1e-7)


def test_corrected_scores_are_written_for_every_row(run, tmp_path):
    options = ["--recalibrate", "isotonic", "--corrected", "--output", "out.csv", "--lang", "en"]
    assert main(["report", *SPLIT, *ROLES, *options]) == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [float(row["Corrected score"]) for row in rows] == pytest.approx(corrected("isotonic"))
    assert [int(row["day"]) for row in rows] == list(range(240))


def test_a_document_keeps_both_tables_and_the_correction(run, tmp_path):
    request = Request("y", "p", judge_on=tmp_path / "new.csv")
    scenario = with_recalibration(load_scenario(tmp_path / "fit.csv", request), "logistic")
    document.save(tmp_path / "a.mgui", scenario, Layout())
    direct = run(*WAYS[1], *ROLES, "--recalibrate", "logistic")
    for key in "validation", "metrics", "decision":
        assert run("a.mgui")[key] == direct[key]


def test_a_verdict_at_a_floor_compares_the_tests_where_both_meet_it(run):
    both = (*ROLES, "--score", "day", "--priority", "catch-all")
    apart, alone = run(*SPLIT, *both), run("new.csv", *both)
    assert apart["advice"]["verdict"] == alone["advice"]["verdict"]


@pytest.mark.parametrize("many", [False, True])
@pytest.mark.parametrize("first", [None, "part=fit"])
def test_a_document_is_split_again_as_its_table_would_be(run, tmp_path, first, many):
    roles = {"truth": "y", "score": "p", "recalibrate": "logistic", "threshold": "youden"}
    if many:
        kinds = np.where(Y, "a", np.resize(["b", "c"], 240))
        more = {"kind": kinds, "a": P, "b": (1 - P) * 0.4, "c": (1 - P) * 0.6}
        write(tmp_path / "all.csv", lines(part=np.where(FIT, "fit", "new"), **more))
        roles |= {"truth": "kind", "score": list("abc"), "positive": "a"}
    evaluate("all.csv", **roles, choose_on=first, keep_column="day").save("a.mgui")
    again = evaluate("a.mgui", choose_on="day<100", positive="a" if many else "1").to_dict()
    direct = evaluate("all.csv", **roles, choose_on="day<100").to_dict()
    for key in ("threshold", "validation", "metrics", *["multiclass"] * many):
        assert again[key] == direct[key]
    status, error = run("a.mgui", "--choose-on", "beds=1")
    assert status == 2 and "no column “beds”" in error


@pytest.mark.parametrize("method", ["logistic", "isotonic", "prior"])
@pytest.mark.parametrize("rule", ["youden", "recall>=0.9", 0.3, 0, 2])
@pytest.mark.parametrize("lower", [False, True])
def test_the_stated_threshold_gives_the_same_calls_without_the_correction(method, rule, lower):
    said, options = COLUMNS["q" if lower else "p"], {"lower_is_positive": lower, "threshold": rule}
    result = evaluate(Y, said, choose_on=FIT, recalibrate=method, **options)
    cut = result.stated_threshold
    assert vars(result.matrix) == matrix(said <= cut if lower else said >= cut, ~FIT)
    in_json = result.to_dict()["decision"]["recalibration"]["stated_threshold"]
    assert in_json == (cut if np.isfinite(cut) else None)


def test_a_report_does_not_pass_a_recalibrated_threshold_off_as_the_columns(tmp_path):
    plain = evaluate(Y, {"p": P}, choose_on=FIT, threshold="youden")
    assert plain.stated_threshold == plain.threshold
    result = evaluate(Y, {"p": P}, choose_on=FIT, threshold="youden", recalibrate="logistic")
    text = " ".join(result.save(tmp_path / "card.txt").read_text("utf-8").split())
    assert "positive at “p” (recalibrated) ≥" in text and "Positive when score" not in text
    shown = float(text.partition("the same rule is score ≥ ")[2].split()[0].rstrip("."))
    assert vars(result.matrix) == matrix(shown <= P, ~FIT)


def test_cross_validated_pools_have_no_one_stated_threshold():
    result = evaluate(Y, P, recalibrate="isotonic", threshold=0.4)
    assert result.stated_threshold is None and "same rule" not in repr(result)


def test_training_rows_are_not_judged_unasked_wherever_they_stand(run, tmp_path):
    rows = lines(split=np.where(FIT, "val", "test"))
    trained = lines(split=np.full(240, "train"))[1:]
    write(tmp_path / "three.csv", [rows[0], *rows[1:] * 30, *trained])
    three = ("three.csv", *ROLES, "--choose-on", "split=val")
    status, error = run(*three)
    assert status == 2 and "--where 'split!=train'" in error
    judged = run(*three, "--where", "split!=train")["validation"]["judged"]
    assert (judged["name"], sum(judged["matrix"].values())) == ("split = test", 30 * 80)
    assert sum(run(*three, "--unused", "split")["matrix"].values()) == 30 * 80 + 240
    assert run(*three[:-1], "split=train")["validation"]["judged"]["name"] == "split ≠ train"
