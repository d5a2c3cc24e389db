"""`metricsgui.evaluate`, against scikit-learn and against the command line."""

import json
import re
from enum import Enum

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.stats import norm
from sklearn import metrics as sk
from sklearn.isotonic import IsotonicRegression
from statsmodels.stats.proportion import proportion_confint

from metricsgui import InputError, evaluate
from metricsgui.api.keywords import keywords
from metricsgui.cli import main

_random = np.random.default_rng(5)
Y = _random.random(240) < 0.4
OLD, NEW = ((1 / (1 + np.exp(g / 2 - _random.normal(g * Y)))).round(3) for g in (1, 2))
WORDS = np.where(Y, "sick", "well")
REGION = _random.choice(["north", "south"], 240)
WEIGHT = _random.integers(1, 5, 240)
TABLE = {"label": WORDS, "old": OLD, "new": NEW, "region": REGION}
KINDS = _random.choice(["Zebra", "ant", "bee10", "bee9"], 240)
SHARES = _random.dirichlet(np.ones(4), 240)  # no better than chance, so nothing shows their order
Side = Enum("Side", "SICK WELL")


def same_as_scikit_learn(result, truth=Y, scores=NEW, weight=None):
    tn, fp, fn, tp = sk.confusion_matrix(truth, scores >= 0.5).ravel()
    areas = (
        f(truth, scores, sample_weight=weight)
        for f in (sk.roc_auc_score, sk.average_precision_score)
    )
    matrix = result.matrix
    counted = (matrix.tp, matrix.fn, matrix.fp, matrix.tn) == (tp, fn, fp, tn)
    return counted and [result["auc"].value, result["ap"].value] == pytest.approx(list(areas))


@pytest.mark.parametrize(
    ("truth", "positive"),
    [
        (Y, None),
        (Y, 1),
        (Y.astype(int).tolist(), True),
        (np.where(Y, 1, -1), None),
        (Y.astype("f4"), 1),
        (Y[:, None], None),
        (np.c_[~Y, Y].astype(int), None),
        (np.where(Y, 7, 3), 7),
        (WORDS.astype("S"), b"sick"),
        (tuple(WORDS), "sick"),
        ([Side.SICK if y else Side.WELL for y in Y], Side.SICK),
        (pd.Series(WORDS, dtype="category"), "sick"),
        (pd.array(Y, "boolean"), None),
        (pl.Series(WORDS, dtype=pl.Categorical), "sick"),
        (pa.chunked_array([WORDS[:9], WORDS[9:]]).dictionary_encode(), "sick"),
    ],
)
def test_labels_of_any_type(truth, positive):
    assert same_as_scikit_learn(evaluate(truth, NEW, positive=positive))


@pytest.mark.parametrize(
    "wrap", [list, pd.Series, pl.Series, pa.array, lambda x: np.array(x, object)]
)
def test_missing_values_are_left_out_and_counted(wrap):
    truth, scores = WORDS.tolist(), NEW.tolist()
    truth[3] = truth[4] = scores[200] = None
    kept = ~np.isin(np.arange(240), (3, 4, 200))
    result = evaluate(wrap(truth), wrap(scores), positive="sick")
    assert same_as_scikit_learn(result, Y[kept], NEW[kept])
    assert result.to_dict()["rows"].items() >= {"used": 237, "skipped": 3}.items()


@pytest.mark.parametrize("wrap", [np.array, np.ndarray.tolist, pd.DataFrame, np.float32])
def test_two_columns_of_probabilities_follow_the_sorted_labels(wrap):
    labels = np.where(Y, "abnormal", "normal")  # the positive class comes first
    assert same_as_scikit_learn(evaluate(labels, wrap(np.c_[NEW, 1 - NEW]), positive="abnormal"))
    assert same_as_scikit_learn(evaluate(Y, wrap(np.c_[1 - NEW, NEW])))


def test_many_classes_from_probabilities_or_labels():
    classes = np.unique(KINDS)
    said = classes[SHARES.argmax(axis=1)]
    named = pd.DataFrame(SHARES, columns=classes).iloc[:, ::-1]
    numbered = evaluate(classes.searchsorted(KINDS), SHARES.argmax(axis=1))
    for result in (*(evaluate(KINDS, each) for each in (SHARES, said, named)), numbered):
        assert result["f1_macro"].value == pytest.approx(sk.f1_score(KINDS, said, average="macro"))
        assert result["accuracy"].value == pytest.approx(np.mean(said == KINDS))
    with pytest.raises(KeyError, match=r"two classes.*`positive`.*macro_f1"):
        numbered["recall"]


def test_predicted_labels_are_not_scores_and_grades_are_not_labels():
    for truth, said in (Y, NEW >= 0.5), (Y * 1, (NEW >= 0.5) * 1.0), (WORDS, (NEW >= 0.5) * 1):
        result = evaluate(truth, said, positive=truth[Y][0])
        assert result["f1"].value == pytest.approx(sk.f1_score(Y, NEW >= 0.5))
        assert result.threshold is None and result["auc"].modelled
    grades = (NEW * 3).astype(int)
    ordered = pd.Categorical.from_codes(grades, ["x", "b", "m"], ordered=True)
    for said in grades, ordered:
        assert evaluate(Y, said)["auc"].value == pytest.approx(sk.roc_auc_score(Y, grades))


def test_a_float32_meets_the_threshold_that_it_reads_as():
    assert evaluate([1, 0], np.float32([0.35, 0.1]), threshold=0.35).matrix.tp == 1


@pytest.mark.parametrize("wrap", [np.array, pd.Series, pl.Series, pa.array])
def test_a_threshold_from_a_files_digits_keeps_the_float32_scores_tied_on_it(wrap):
    scores = np.float32(NEW.round(1) / 1.0123)
    for written in np.unique(scores).astype(str).astype(float).tolist():
        called = scores >= written
        for result in (
            evaluate(Y, wrap(scores), threshold=written),
            evaluate(Y[:99], OLD[:99], threshold=written, judge_on=(Y, wrap(scores))),
        ):
            assert (result.matrix.tp, result.matrix.fp) == (called[Y].sum(), called[~Y].sum())


@pytest.mark.parametrize(
    "more", [{}, {"recalibrate": "logistic"}, {"lower_is_positive": True}], ids=str
)
@pytest.mark.parametrize("budget", range(20, 200, 20))
def test_the_threshold_to_ship_keeps_its_calls_however_a_float32_travels(budget, more):
    sign = -1 if more.get("lower_is_positive") else 1
    scores = np.float32((NEW if sign > 0 else 1 - NEW) / 1.0123)
    result = evaluate(Y, scores, threshold=f"flagged<={budget}", **more)
    for arrived in scores, scores.astype(float), scores.astype(str).astype(float):
        called = sign * arrived >= sign * result.stated_threshold
        assert (called[Y].sum(), called[~Y].sum()) == (result.matrix.tp, result.matrix.fp)


LOGITS = np.random.default_rng(8).normal(4 * Y - 2, 3)


@pytest.mark.parametrize(
    "more", [{}, {"recalibrate": "logistic"}, {"lower_is_positive": True}], ids=str
)
@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize("budget", range(20, 200, 35))
def test_the_threshold_to_ship_with_logits_is_a_logit(budget, kind, more):
    sign = -1 if more.get("lower_is_positive") else 1
    logits = kind(sign * LOGITS)
    result = evaluate(Y, logits, scale="logit", threshold=f"flagged<={budget}", **more)
    assert 0 < result.threshold < 1 and result.matrix.tp + result.matrix.fp == budget
    for arrived in logits, logits.astype(float), logits.astype(str).astype(float):
        called = sign * arrived >= sign * result.stated_threshold
        assert (called[Y].sum(), called[~Y].sum()) == (result.matrix.tp, result.matrix.fp)
    assert "On the model's own logits" in " ".join(repr(result).split())


def test_a_document_and_one_class_of_many_remember_their_logits(tmp_path):
    result = evaluate({"label": Y, "logit": LOGITS}, threshold="f1")
    assert result.stated_threshold == pytest.approx(np.log(1 / (1 / result.threshold - 1)))
    result.save(tmp_path / "work.mgui")
    assert evaluate(tmp_path / "work.mgui").stated_threshold == result.stated_threshold
    assert evaluate(tmp_path / "work.mgui", threshold=0.5).stated_threshold == 0
    labels = np.where(Y, "sick", REGION)
    table = {"label": labels, "predicted": np.roll(labels, 1), "logit": LOGITS}
    many = evaluate(table, score="logit", predicted="predicted", positive="sick", threshold="f1")
    assert many.stated_threshold == result.stated_threshold


def test_no_threshold_is_stated_where_probabilities_have_lost_the_logits():
    result = evaluate(Y, 30 * LOGITS, scale="logit", threshold="flagged<=20")
    assert result.stated_threshold is None


def test_a_number_for_logits_is_never_guessed_to_be_a_probability():
    table = {"label": Y, "logit": LOGITS}
    for doubtful in {"threshold": 0.3}, {"threshold": 0}, {"threshold": -1.8, "scale": "logit"}:
        with pytest.raises(InputError, match="If the threshold is a logit too"):
            evaluate(table, **doubtful)
    for scale, cut in ("marker", 0.3), ("logit", np.log(0.3 / 0.7)):
        assert evaluate(table, threshold=0.3, scale=scale).matrix.tp == (LOGITS[Y] >= cut).sum()


def test_a_p_for_pr_auc_that_allows_for_every_prevalence_is_called_adjusted(tmp_path):
    rival = LOGITS + np.random.default_rng(1).normal(0, 1.5, 240)
    result = evaluate(Y, {"a": LOGITS, "b": rival}, prevalence=0.15, threshold_open=True)
    result.save(tmp_path / "card.txt")
    said = " ".join((tmp_path / "card.txt").read_text("utf-8").split())
    pattern = r"PR-AUC is (\S+) higher [^(]*\(95 % interval (\S+) to \S+; (adjusted )?p = ([\d.]+)"
    gap, low, adjusted, p = re.search(pattern, said).groups()
    z = 1.96 * float(gap) / (float(gap) - float(low.replace("−", "-")))
    assert float(p) > 1.2 * 2 * norm.sf(z) and adjusted


@pytest.mark.parametrize(
    "models", [{"old": OLD, "new": NEW}, [OLD, NEW], pl.DataFrame({"old": OLD, "new": NEW})]
)
def test_several_models_are_paired(models):
    result = evaluate(Y, models)
    old, new = result.tests.values()
    assert same_as_scikit_learn(old, scores=OLD) and same_as_scikit_learn(new)
    assert result.to_dict()["comparison"][0]["paired"]


@pytest.mark.parametrize(
    "options",
    [
        {"score": ["old", "new"], "by": "region", "prevalence": 0.02, "require": "auc>=0.7"},
        {"score": "new", "where": ["region=north", "old>0.2"], "threshold": "sensitivity>=0.9"},
        {"score": "new", "choose_on": "region=south", "threshold": "youden", "max_fpr": 0.1},
    ],
)
def test_frames_and_paths_give_the_command_lines_json(options, tmp_path, capsys):
    path = tmp_path / "runs.csv"
    pd.DataFrame(TABLE).to_csv(path, index=False)
    options = {"truth": "label", "positive": "sick", "lang": "en", **options}
    words = [
        f"--{name.replace('_', '-')}={each}"
        for name, value in options.items()
        for each in (value if isinstance(value, list) else [value])
    ]
    main(["report", str(path), "--format=json", *words])
    wanted = json.loads(capsys.readouterr().out)
    assert evaluate(str(path), **options).to_dict() == wanted
    keys = wanted.keys() & {"matrix", "metrics", "tests", "comparison", "groups", "requirements"}
    for frame in pd.DataFrame(TABLE), pl.LazyFrame(TABLE), pa.table(TABLE).to_reader():
        found = evaluate(frame, **options).to_dict()
        assert {key: found[key] for key in keys} == {key: wanted[key] for key in keys}


def test_arrays_stand_for_columns_and_conditions():
    assert same_as_scikit_learn(evaluate(Y, NEW, weight=WEIGHT), weight=WEIGHT)
    assert evaluate(Y, NEW, count=WEIGHT.tolist()).matrix.total == WEIGHT.sum()
    north = REGION == "north"
    assert same_as_scikit_learn(evaluate(Y, NEW, where=north), Y[north], NEW[north])
    assert same_as_scikit_learn(evaluate(Y, NEW, choose_on=~north), Y[north], NEW[north])
    rows = pl.DataFrame(evaluate(Y, NEW, by=REGION.tolist()).records())
    area = rows.filter(group="north", metric="roc_auc")["value"].item()
    assert area == pytest.approx(sk.roc_auc_score(Y[north], NEW[north]))


def test_every_option_of_a_report_is_a_keyword(capsys):
    with pytest.raises(SystemExit):
        main(["report", "--help"])
    options = re.findall(r"^ +(--[a-z-]+)", capsys.readouterr().out, re.MULTILINE)
    names = {option[2:].replace("-", "_") for option in options} - {"version"}
    assert len(names) > 50 and names == keywords().keys()
    assert evaluate(Y, NEW, **dict.fromkeys(names)).matrix.total == 240


def test_an_estimate_has_its_interval():
    recall = evaluate(tp=40, fn=5, fp=4, tn=51)["Recall"]
    assert recall.interval == pytest.approx(proportion_confint(40, 45, method="wilson"))
    assert (repr(recall), f"{recall:.0%}") == ("Sensitivity: 0.889 (0.765–0.952)", "89%")
    with pytest.raises(KeyError, match="Did you mean “recall”"):
        evaluate(Y, NEW)["recal"]


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        ((np.where(Y, "a", "b"), NEW), {}, "Name it with `positive`"),
        ((Y, NEW[1:]), {}, "has 240 values, and “score” has 239"),
        ((Y, NEW), {"cost_fn": 5}, "both `cost_fn` and `cost_fp`"),
        ((Y, NEW), {"priority": "--where"}, "`priority`: invalid choice"),
        ((Y, NEW), {"prevalence": [0.1, 0.2]}, "`prevalence` takes one value"),
        ((Y, NEW), {"as_risk": "no"}, "`as_risk` is True or False"),
        ((Y, np.where(Y, np.inf, 0.5)), {}, "`skip_unreadable`"),
        ((NEW, Y), {}, "true classes first"),
        ((1, 0.5), {}, "must be a list or an array"),
        ((Y,), {}, "Give the predictions too"),
        (([], []), {}, "no cases"),
        ((Y, iter(NEW)), {}, "must be a list or an array"),
        (("absent.csv",), {}, "no file “absent.csv”"),
        ((TABLE,), {"truth": "--by"}, "no column “--by”"),
    ],
)
def test_errors_name_keywords(given, options, words):
    with pytest.raises(InputError, match=re.escape(words)):
        evaluate(*given, **options)


def test_an_unknown_keyword_gets_a_suggestion():
    with pytest.raises(TypeError, match="Did you mean 'threshold'"):
        evaluate(Y, NEW, treshold=0.3)


def test_later_changes_to_the_arrays_reach_neither_side():
    scores, groups = np.where(np.arange(240) == 7, 999, NEW), REGION.copy()
    result = evaluate(Y, scores, ignore=999, by=groups)
    assert scores[7] == 999
    scores[:], groups[:] = 0, "x"
    assert same_as_scikit_learn(result, np.delete(Y, 7), np.delete(NEW, 7))
    assert [group["name"] for group in result.to_dict()["groups"]] == ["north", "south"]


def test_it_prints_and_keeps_names_as_text():
    name = "<img src=x>\x1b[31m"
    result = evaluate(np.where(Y, "<b>", "well"), {name: NEW}, positive="<b>", require="f1>=0.99")
    assert f"{sk.roc_auc_score(Y, NEW):.3f}" in repr(result) and "\x1b" not in repr(result)
    assert "Not met: F1 ≥ 0.99" in repr(result) and not result.requirements_met
    page = result._repr_html_()
    assert "&lt;img src=x&gt;" in page and "<img" not in page and "“<b>" not in page


def test_a_cells_rows_are_positions_with_the_worst_first():
    scores = np.where(np.arange(240) % 7, NEW, np.nan)
    missed = np.flatnonzero(Y & (scores < 0.5))
    found = evaluate(Y, scores, threshold=0.5).rows("fn")
    assert found.tolist() == missed[scores[missed].argsort(kind="stable")].tolist()
    said = np.roll(KINDS, 1)
    confused = np.flatnonzero((KINDS == "ant") & (said == "Zebra"))
    assert evaluate(KINDS, said).rows("ant", "Zebra").tolist() == confused.tolist()


def test_corrected_scores_stand_in_the_callers_rows_and_serve_for_new_ones():
    scores, fit = np.where(np.arange(240) % 7, NEW, np.nan), np.arange(240) < 150
    result = evaluate(Y, scores, choose_on=fit, recalibrate="isotonic")
    known = ~np.isnan(scores)
    model = IsotonicRegression(out_of_bounds="clip").fit(NEW[fit & known], Y[fit & known])
    expected = np.where(known, model.predict(NEW), np.nan)
    assert result.corrected() == pytest.approx(expected, nan_ok=True)
    assert result.corrected(OLD) == pytest.approx(model.predict(OLD))
    with pytest.raises(InputError, match="between 0 and 1"):
        result.corrected([2])
    with pytest.raises(InputError, match="needs `recalibrate`"):
        evaluate(Y, NEW).corrected()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"rows": "fn"}, "result.rows"),
        ({"corrected": True}, "result.corrected"),
        ({"by": ["region", "label"]}, "one value"),
        ({"threshold": 0.3}, "`threshold` needs `positive`"),
        ({"prevalence": 0.1}, "`prevalence` needs `positive`"),
        ({"cost_fn": 3, "cost_fp": 1}, "`cost_fn` needs `positive`"),
    ],
)
def test_no_keyword_is_passed_over(options, said):
    with pytest.raises(InputError, match=said):
        evaluate(TABLE, truth=KINDS, score=SHARES, only_named=True, **options)


@pytest.mark.parametrize(
    ("common", "own"), [("Recall>=0.9", "sensitivity>=0.9"), ("fpr<=5%", "specificity>=0.95")]
)
def test_a_floor_takes_a_metrics_common_names(common, own):
    assert evaluate(Y, NEW, threshold=common).matrix == evaluate(Y, NEW, threshold=own).matrix


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, dict])
def test_a_frame_judges_as_its_file_would(tmp_path, kind):
    first, second = ({k: x[part] for k, x in TABLE.items()} for part in np.s_[:150, 150:])
    for name, table in ("a.csv", first), ("b.csv", second):
        pd.DataFrame(table).to_csv(tmp_path / name, index=False)
    said = {"truth": "label", "score": "new", "positive": "sick", "threshold": "youden"}
    filed = evaluate(tmp_path / "a.csv", judge_on=tmp_path / "b.csv", **said).analysis
    for data in kind(first), tmp_path / "a.csv":
        found = evaluate(data, judge_on=kind(second), **said).analysis
        assert (found.observed, found.test.rule) == (filed.observed, filed.test.rule)
        assert found.observed.total == 90
    with pytest.raises(InputError, match=r"`judge_on`: There is no column “new”"):
        evaluate(first, judge_on=kind({"label": WORDS, "old": OLD}), **said)
    spanish = repr(evaluate(first, judge_on=kind(second), lang="es", **said))
    assert spanish.startswith("Datos de Python · el segundo conjunto · 90")
    evaluate(first, judge_on=kind(second), **said).save(tmp_path / "english.mgui")
    reopened = evaluate(tmp_path / "english.mgui", lang="es")
    reopened.save(tmp_path / "report.txt")
    printed = (tmp_path / "report.txt").read_text("utf-8")
    assert "el primer conjunto" in printed and not re.search("first set|second set", printed)
    with pytest.raises(InputError, match="a frame, or the path"):
        evaluate(first, judge_on=[1, 2], **said)
    with pytest.raises(InputError, match="must not be those that chose"):
        evaluate(first, judge_on=first, **said)
    with pytest.raises(InputError, match="`choose_on`"):
        evaluate(first, judge_on=second, choose_on="region=north", **said)


@pytest.mark.parametrize(
    "said",
    [
        lambda rows: NEW[rows],
        lambda rows: np.c_[1 - NEW, NEW][rows],
        lambda rows: {"new": NEW[rows], "old": OLD[rows]},
    ],
)
def test_a_truth_and_its_predictions_judge_as_rows_set_apart_would(said):
    first = REGION == "north"
    apart = evaluate(Y, NEW, choose_on=first, threshold="f1")
    other = pd.Series(Y[~first], name="another name"), said(~first)
    result = evaluate(Y[first], said(first), judge_on=other, threshold="f1")
    assert (result.threshold, result.matrix) == (apart.threshold, apart.matrix)
    with pytest.raises(InputError, match="Each needs one for each case"):
        evaluate(Y[first], said(first), judge_on=(Y[:5], said(~first)))


def test_the_summary_has_the_recommended_value_and_says_what_to_do_next():
    costs = {"cost_fn": 5, "cost_fp": 1}
    unset = evaluate(Y, NEW, **costs, metrics="brier")
    assert re.search(rf"\nExpected cost +{unset['expected_cost']:.3f} ", repr(unset))
    assert "\nBrier " in repr(unset) and "\nMCC " not in repr(unset)
    assert "`threshold='cost'`" in repr(unset) and "flatter" not in repr(unset)
    chosen = repr(evaluate(Y, NEW, **costs, threshold="cost"))
    assert "These same cases chose the threshold" in chosen and "`threshold" not in chosen
    assert "`threshold" not in repr(evaluate(Y, NEW, prevalence=0.99))  # F1 of the negatives


def test_a_requirement_owns_up_to_a_threshold_that_nobody_named():
    (unmet,) = evaluate(Y, 10 * NEW, require="recall>=0.999").unmet
    assert "at the default threshold of" in unmet
    for named in ({"require": "auc>=0.999"}, {"require": "recall>=0.999", "threshold": "f1"}):
        assert "default" not in evaluate(Y, 10 * NEW, **named).unmet[0]


def test_an_error_spells_a_keyword_with_its_value():
    with pytest.raises(InputError, match="`where='split=test'`"):
        evaluate({"y": Y, "p": NEW, "split": np.where(REGION == "north", "train", "test")})
