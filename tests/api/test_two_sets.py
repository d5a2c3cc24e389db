"""Two simulated models of a rare event, with thresholds chosen on one set and judged on another."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import brier_score_loss

from metricsgui import evaluate
from metricsgui.api import apart
from metricsgui.text import evidence
from metricsgui.text.comparing import wins
from metricsgui.text.studies import thresholds


def cases(seed):
    random = np.random.default_rng(seed)
    odds = random.normal(-3.3, 1.2, 2000)
    truth = random.random(2000) < expit(odds)
    blurred = odds + random.normal(0, 0.3, 2000)
    return {"y": truth * 1, "sound": expit(odds), "inflated": expit(blurred + 3)}


def judged(score=("sound", "inflated"), **options):
    return evaluate(cases(0), truth="y", score=list(score), judge_on=cases(1), **options)


def paragraphs(result):
    return [" ".join(each.split()) for each in repr(result).split("\n\n")]


@pytest.mark.parametrize(
    "given",
    [
        lambda p: p,
        lambda p: pd.Series(p, name="inflated"),
        lambda p: {"inflated": p, "other": p**2},
    ],
)
def test_an_array_holds_probabilities_whatever_it_is_called(given):
    first, second = ((each["y"], given(each["inflated"])) for each in (cases(0), cases(1)))
    result = evaluate(*first, judge_on=second)
    assert result["brier"].value == pytest.approx(brier_score_loss(second[0], cases(1)["inflated"]))
    assert {each.threshold for each in result.tests.values()} == {0.5}
    assert np.isnan(evaluate(*first, scale="marker")["brier"].value)


def test_an_array_beside_a_frame_holds_probabilities_unless_it_has_a_unit():
    frame, chooses = cases(0), np.arange(2000) < 1000
    scores = {"mine": frame["inflated"], "troponin (ng/mL)": frame["inflated"] ** 2}
    tests = evaluate(frame, truth="y", score=scores, choose_on=chooses).tests
    brier = brier_score_loss(frame["y"][~chooses], frame["inflated"][~chooses])
    assert (tests["mine"]["brier"].value, tests["mine"].threshold) == (pytest.approx(brier), 0.5)
    assert np.isnan(tests["troponin (ng/mL)"]["brier"].value)


@pytest.mark.parametrize("score", [("sound", "inflated"), ("inflated", "sound")])
def test_a_caution_names_the_model_that_it_is_about(score):
    result = judged(score, threshold="f1", scale="probability")
    (said,) = (each for each in paragraphs(result) if "as risks" in each)
    assert "For “inflated”:" in said and "sound" not in said


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("recall>=0.8", "(Sensitivity ≥ 80 %). Where that is met, go by specificity."),
        ("flagged<=5%", "(at most 5 % flagged). Where that is met, go by sensitivity."),
    ],
)
def test_the_advice_minds_a_target(target, words):
    assert words in " ".join(paragraphs(judged(threshold=target)))
    assert "your target" not in repr(judged(threshold=target, cost_fn=20, cost_fp=1))


def drifted(target, size=2000, **options):
    """Two models that rank alike, of which one scores the judged cases higher."""
    first, second = cases(0), {key: values[:size] for key, values in cases(1).items()}
    first["drifts"], second["drifts"] = first["sound"], second["sound"] ** 0.7
    names = ["sound", "drifts"]
    result = evaluate(first, truth="y", score=names, judge_on=second, threshold=target, **options)
    return result, second


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("flagged<=20", {}),
        ("flagged<=1%", {}),
        ("flagged<=1%", {"cost_fn": 20, "cost_fp": 1}),
        ("recall>=0.8", {}),
        ("fpr<=1%", {}),
    ],
)
def test_no_model_wins_by_drifting_from_a_target(target, options):
    result, _cases = drifted(target, **options)
    assert result.tests["sound"].matrix != result.tests["drifts"].matrix
    assert result.to_dict()["advice"]["winner"] is None


def test_a_budget_is_scaled_to_the_cases_compared(tmp_path):
    result, second = drifted("flagged<=100", size=1000)
    result.save(tmp_path / "card.txt")
    card = " ".join((tmp_path / "card.txt").read_text(encoding="utf-8").split())
    assert "Sensitivity, with each test flagging at most 50 of these cases" in card
    found = second["y"][np.argsort(-second["sound"])[:50]].sum() / second["y"].sum()
    assert f"Sensitivity = {100 * found:.1f} %" in card
    for name, test in result.tests.items():
        assert f"For “{name}”: Flagged: {(second[name] >= test.stated_threshold).sum()}," in card


def test_a_better_model_still_wins_within_a_budget():
    first, second = ({**each, "noise": each["sound"][::-1]} for each in (cases(0), cases(1)))
    options = {"truth": "y", "score": ["noise", "sound"], "threshold": "flagged<=20%"}
    assert evaluate(first, judge_on=second, **options).to_dict()["advice"]["winner"] == "sound"


def test_a_crossover_is_told_from_the_prevalence():
    strip = SimpleNamespace(stretches=[SimpleNamespace(doubt=True)], crossovers=[0.0234])
    assert wins.crossover_texts(strip, 0.05)[0].split() == ["2.3", "%"]
    assert wins.crossover_texts(strip, 0.023)[0].split() == ["2.34", "%"]


def test_the_first_page_states_the_costs(tmp_path):
    judged(threshold="cost", cost_fn=20, cost_fp=1).save(tmp_path / "card.txt")
    first_page = (tmp_path / "card.txt").read_text(encoding="utf-8").partition("\nData\n")[0]
    assert "a cost of 20, and a false positive 1." in first_page


def test_the_summary_says_whether_each_model_kept_its_floor():
    said = [each for each in paragraphs(judged(threshold="recall>=0.8")) if "meet" in each]
    assert [each.split(":")[0] for each in said] == ["For “sound”", "For “inflated”"]


def test_sets_from_python_are_named_by_their_order(tmp_path: Path):
    card = judged(threshold="f1").save(tmp_path / "card.txt").read_text("utf-8")
    assert card.splitlines()[0].endswith(": Data from Python")
    assert "(best F1, on the first set)" in " ".join(card.split())


def test_other_metrics_do_not_overrule_a_close_verdict(tmp_path: Path):
    frame = cases(0) | {"copy": cases(0)["sound"] * 0.97}
    options = {"threshold": 0.05, "cost_fn": 20, "cost_fp": 1}
    result = evaluate(frame, truth="y", score=["sound", "copy"], **options)
    card = " ".join(result.save(tmp_path / "card.txt").read_text("utf-8").split())
    assert "the recommended metric names no clear winner" in card and "can tell favour" not in card


@pytest.mark.parametrize("floor", [0.3, 0.5, 0.7, 0.8, 0.9])
def test_a_threshold_is_written_one_way_and_keeps_the_calls_of_both_sets(floor):
    analysis = judged(threshold=f"recall>={floor}", recalibrate="logistic").analysis
    cut, written = analysis.threshold, evidence.threshold(analysis)
    assert thresholds.headline(analysis, [cut]) == f"Recalibrated ≥ {written}"
    for scores in (analysis.scores, analysis.chooser.scores):
        assert ((scores.values >= float(written)) == (scores.values >= cut)).all()


def test_the_window_is_told_of_the_columns_that_it_lacks():
    wide = cases(0) | {f"x{n}": np.arange(2000) % 7 for n in range(45)}
    result = evaluate(wide, truth="y", score="sound", weak_spots=True, search_column="x44")
    scenario = result.analysis.scenario
    assert "x44" in apart._to_explore(scenario, *scenario.datasets)
    assert "window: 5." in evidence.notes(apart._with_shortfall(scenario))[0]
    narrow = judged().analysis.scenario
    assert apart._with_shortfall(narrow) is narrow
