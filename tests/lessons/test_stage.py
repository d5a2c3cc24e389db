"""What a step puts on stage, the numbers that it can quote, and predictions."""

import re

import numpy as np
import pytest
from scipy.stats import binom
from statsmodels.stats.proportion import proportion_confint

from metricsgui.io.lessons.reader import parse, shipped
from metricsgui.io.lessons.staging import numbers_on
from metricsgui.model import METRICS, InputError, Matrix, Scenario, analyse
from metricsgui.model.base.confusion import OUTCOMES, Cells
from metricsgui.model.teaching import facts
from metricsgui.model.teaching.lab import RandomTests
from metricsgui.model.teaching.studies import repeated
from metricsgui.text.language import LANGUAGES, explain, set_language
from metricsgui.text.teaching import predictions, readouts

START = "title: T\n[step]\nmatrix: 160 40 / 80 720\n"


def step(lines="", ask="Q", reveal="A"):
    return parse(f"{START}{lines}\nask: {ask}\nreveal: {reveal}").steps[0]


def test_a_step_that_lists_nothing_shows_what_it_quotes_sets_and_rings():
    assert step().before.stage.parts == {"matrix", "findings"}
    assert "findings" in step("show: none\nlab: scatter").after.stage.parts
    made = step("then prevalence: 1 %\npoint: board_f1", "{sensitivity}", "{ppv} {f1} {tp}")
    assert (made.before.stage.card, made.after.stage.card) == ((), ("f1",))
    for scene in (made.before, made.after):
        assert scene.stage.parts == {
            *("matrix", "rate_sensitivity", "rate_ppv", "prevalence", "board", "findings")
        }
    assert made.before.stage.given == {"sensitivity"}


def test_costs_are_on_stage_when_they_are_set_but_not_when_they_are_cleared():
    assert "costs" in step("then costs: 1 2").before.stage.parts
    lines = "costs: 1 2\nask: Q\nreveal: A\n[step]\ncosts: none\nask: Q\nreveal: A"
    priced, cleared = parse(START + lines).steps
    assert "costs" in priced.after.stage.parts
    assert "costs" not in cleared.before.stage.parts | cleared.after.stage.parts


def test_a_stage_lasts_for_one_step():
    lines = "show: none\nhide: truth\nthen card: ppv\nthen point: fp\nask: Q\nreveal: A"
    first, second = parse(f"{START}{lines}\n[step]\nask: Q\nreveal: A").steps
    assert (first.before.stage.parts, first.before.stage.card) == (set(), ())
    assert (first.after.stage.parts, first.after.stage.card) == ({"matrix"}, ("ppv",))
    assert first.after.stage.secrets == {"truth"} and second.before.stage == step().before.stage
    assert step("show: everything").after.stage is None


@pytest.mark.parametrize(
    "line",
    ["show: matrx", "card: macro_f1", "card: f1 ppv npv mcc", "hide: all", "guess: nothing"],
)
def test_a_faulty_stage_is_refused_with_its_line(line):
    with pytest.raises(InputError) as refusal:
        step(line)
    assert explain(refusal.value).startswith("Line 4")


def test_only_a_metric_has_an_interval():
    low, high = proportion_confint(160, 200, method="wilson")
    written = step(ask="{sensitivity:interval}").question.text().replace("\u00a0", "")
    assert written == f"{low:.1%}–{high:.0%}"
    with pytest.raises(InputError):
        step(ask="{tp:interval}")


def test_odds_and_prices():
    analysis = step().before.analysis
    wanted = {
        "odds_before": 200 / 800,
        "odds_after_positive": 160 / 80,
        "odds_after_negative": 40 / 720,
        "risk_after_negative": 40 / 760,
        "price_accuracy": 1,
        "price_balanced_accuracy": 4,
    }
    assert {name: facts.value(analysis, name) for name in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize("counts", [(0, 0, 3, 4), (3, 4, 0, 0), (5, 0, 0, 5), (0, 5, 0, 5)])
def test_every_number_can_be_written_for_a_lopsided_matrix(counts):
    analysis = analyse(Scenario.of(Matrix(*counts)))
    assert all(readouts.value(analysis, n) for n in facts.NAMES if n not in facts.OF_ALL_CLASSES)
    for name in facts.READOUTS:
        assert 0 < len(readouts.short_title(name)) <= len(readouts.title(name))


def test_simulated_studies_are_binomial_and_cover_as_wilsons_interval_does():
    studies = repeated(0.8, 20, 2000)
    assert studies[:20] == repeated(0.8, 20)
    found = np.array([round(20 * study.estimate) for study in studies])
    assert (found.mean(), found.var()) == pytest.approx((16, 3.2), rel=0.08)
    low, high = proportion_confint(np.arange(21), 20, method="wilson")
    assert np.allclose([study[1:3] for study in studies], np.column_stack([low, high])[found])
    exact = binom.pmf(np.arange(21), 20, 0.8)[(low <= 0.8) & (high >= 0.8)].sum()
    assert np.mean([study.covers for study in studies]) == pytest.approx(exact, abs=0.015)


@pytest.mark.parametrize(
    ("typed", "name", "verdict"),
    [
        *((typed, "ppv", "Well done") for typed in ("66", "0.67", "65 %", "2 in 3", "2/3")),
        ("80", "ppv", "another rate: sensitivity"),
        ("99", "ppv", "Too high: it is 66.7"),
        ("0,1", "ppv", "Too low"),
        ("99", "npv", "Too high"),
        ("8", "lr_positive", "Well done"),
        ("80", "lr_positive", "Too high"),
    ],
)
def test_a_prediction_is_set_against_the_answer(typed, name, verdict):
    assert verdict in predictions.remark(typed, step().after.analysis, name)


@pytest.mark.parametrize(("typed", "name"), [("no idea", "ppv"), ("1e999", "ppv"), ("5", None)])
def test_any_other_prediction_is_only_shown_again(typed, name):
    assert predictions.remark(typed, step().after.analysis, name) == f"You predicted: {typed}."


@pytest.mark.parametrize("lesson", shipped(), ids=lambda lesson: lesson.name)
def test_a_class_can_check_each_figure_from_the_counts_shown(lesson):
    for each in lesson.steps:
        quoted = {*each.question.names(), *each.answer.names()}
        for scene in (each.before, each.after):
            analysis = scene.analysis
            counted = Cells.of(*(facts.value(analysis, outcome) for outcome in OUTCOMES))
            for name in quoted | numbers_on(scene.stage):
                if name in METRICS and METRICS[name].formula:
                    by_hand = float(METRICS[name](counted, analysis.parameters))
                    assert readouts.written(name, by_hand) == readouts.value(analysis, name)


@pytest.mark.parametrize("lesson", shipped(), ids=lambda lesson: lesson.name)
def test_an_answer_that_quotes_a_rate_shows_the_counts(lesson):
    rates = {"sensitivity", "specificity", "ppv", "npv", "accuracy", "risk_after_negative"}
    counting = {"people", "tree", "square", "scores", "studies"}
    for each in lesson.steps:
        if rates.intersection(each.answer.names(of=each.after)):
            parts, plots = each.after.stage.parts, each.after.layout.slots
            assert "matrix" in parts or counting.intersection(plots), each.title


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_step_that_speaks_of_rows_or_columns_says_which_way_round_the_matrix_is(code):
    """Or else it would be false for a teacher whose habit is the clinical layout."""
    set_language(code)
    for each in (each for lesson in shipped() for each in lesson.steps):
        for words, scene in ((each.question, each.before), (each.answer, each.after)):
            if re.search(r"\b(row|column|fila|columna)s?\b", words.text(), re.IGNORECASE):
                assert scene.scenario.matrix_style, each.title


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_lesson_uses_the_words_that_teachers_stumbled_on(code):
    set_language(code)
    steps = [each for lesson in shipped() for each in lesson.steps]
    words = " ".join(f"{s.title} {s.question.text()} {s.answer.text()}" for s in steps)
    shunned = "perdido|dar positivo a|repites positivo|no pica|red amplia|wide net|sin definir"
    assert [each for each in shunned.split("|") if each in words] == []


def test_the_course_notes_figure():
    assert round(RandomTests("n_mcc", "n_markedness").summary(0.5).above, 3) == 0.751
    rates = np.linspace(0.5, 1, 100)
    se, sp, p = np.meshgrid(rates, rates, np.linspace(0, 1, 100))
    with np.errstate(all="ignore"):
        ppv = se * p / (se * p + (1 - sp) * (1 - p))
        npv = sp * (1 - p) / (sp * (1 - p) + (1 - se) * p)
        tp, fn, fp, tn = se * p, (1 - se) * p, (1 - sp) * (1 - p), sp * (1 - p)
        mcc = (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    assert round(np.mean(mcc > ppv + npv - 1), 2) == 0.73
