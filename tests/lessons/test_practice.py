import hashlib
import re

import numpy as np
import pytest
from sklearn import metrics as oracle

from metricsgui.model import InputError, Matrix, Scenario
from metricsgui.model.teaching.inventing import exercise, next_unlike
from metricsgui.model.teaching.practice import Clues, Exercise, Kind
from metricsgui.model.teaching.stories import FIRST_STORIES
from metricsgui.text.formulas import linear
from metricsgui.text.language import LANGUAGES, set_language
from metricsgui.text.teaching.exercises import arithmetic, marking, posing, working

NUMBERS = range(1, 301)


def computing(metric, matrix=(40, 5, 4, 51)):
    return Exercise(Kind.COMPUTE, "clinic", Scenario.of(Matrix(*matrix)), Clues.RATES, metric)


def test_a_number_always_gives_the_same_exercise():
    assert exercise(Kind.CHOOSE, 7) == exercise(Kind.CHOOSE, 7)
    made = [exercise(Kind.FILL, number) for number in NUMBERS]
    assert len({each.matrix for each in made}) > 250
    assert {each.story for each in made} == set(FIRST_STORIES)


@pytest.mark.parametrize(
    ("kind", "as_in_0_1_0"),
    [
        (Kind.FILL, "fc1d3edb4c9af902"),
        (Kind.COMPUTE, "e94bb0db28f996dc"),
        (Kind.CHOOSE, "4a134a15ad4a21d5"),
    ],
)
def test_numbers_set_with_the_first_release_give_the_same_exercises(kind, as_in_0_1_0):
    rows = []
    for each in (exercise(kind, number) for number in (*NUMBERS, 9999, 999_999)):
        prices = each.analysis.parameters
        costs = each.scenario.costs and (float(prices.cost_fn), float(prices.cost_fp))
        asked = each.clues.name, each.metric, each.options, costs, each.scenario.threshold_open
        rows.append((each.story, each.matrix.counts, *asked))
    assert hashlib.sha256(repr(rows).encode()).hexdigest()[:16] == as_in_0_1_0


def test_the_next_exercise_can_pass_over_repeats():
    first = exercise(Kind.CHOOSE, 22)
    assert next_unlike(Kind.CHOOSE, 22, []) == 23 and exercise(Kind.CHOOSE, 23).metric == "ppv"
    assert exercise(Kind.CHOOSE, next_unlike(Kind.CHOOSE, 22, [first])).metric != first.metric
    assert next_unlike(Kind.FILL, 999_999, []) == 1


def test_the_clues_alone_give_the_matrix():
    for number in NUMBERS:
        posed = exercise(Kind.FILL, number)
        total, *clues = map(float, re.findall(r"\d+", posing.story(posed).replace(",", "")))
        if posed.clues is Clues.RATES:
            sick = total * clues[0] / 100
            tp, fp = sick * clues[1] / 100, (total - sick) * (100 - clues[2]) / 100
        elif posed.clues is Clues.TOTALS:
            sick, tp, fp = clues[0], clues[2], clues[1] - clues[2]
        else:
            sick, tp, fp = clues[0], clues[0] - clues[2], clues[1]
        counts = tp, sick - tp, fp, total - sick - fp
        assert counts == posed.matrix.counts and min(counts) > 0
        assert marking.mark_counts(posed, [f"{count:,.0f}" for count in counts]).right


def test_scikit_learns_answers_are_marked_right():
    scores = {
        "sensitivity": oracle.recall_score,
        "ppv": oracle.precision_score,
        "accuracy": oracle.accuracy_score,
        "f1": oracle.f1_score,
        "jaccard": oracle.jaccard_score,
        "mcc": oracle.matthews_corrcoef,
        "balanced_accuracy": oracle.balanced_accuracy_score,
    }
    posed = [each for n in NUMBERS if (each := exercise(Kind.COMPUTE, n)).metric in scores]
    assert {each.metric for each in posed} == set(scores)
    for each in posed:
        weights = np.array(each.matrix.counts)
        value = scores[each.metric]([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights)
        assert marking.mark_value(each, f"{value:.2g}").right
        assert not marking.mark_value(each, f"{value * 0.9:.3g}").right


@pytest.mark.parametrize("typed", ["0.89", "0,889", "89 %", "88,9", "8/9", "40 / 45"])
def test_any_usual_way_to_write_a_value(typed):
    assert marking.mark_value(computing("sensitivity"), typed).right


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("en", "34/(34+784)"),
        ("en", "100 × 34 ÷ [34 + 784]"),
        ("en", "1 - 784/818"),
        ("en", "3,400/81,800"),
        ("en", "85%*2% / (85%*2% + 0.4(1 − 0.02))"),
        ("en", "sqrt(34*34)/818"),
        ("es", "3.400 : 81 800"),
        ("es", "0,85·0,02/(0,85·0,02 + 0,4·0,98)"),
        ("es", "1,700/40,900"),
    ],
)
def test_an_answer_may_be_left_as_a_sum(code, typed):
    set_language(code)
    assert marking.mark_value(computing("ppv", (34, 6, 784, 1176)), typed).right


@pytest.mark.parametrize(
    "typed", ["2**3", "abs(1)", "(1", "1)", "1+", "1 2", "√-1", "1e308*10", "(" * 500, "1/(2-2)"]
)
def test_anything_but_arithmetic_is_refused(typed):
    with pytest.raises(InputError):
        arithmetic.evaluate(typed)


def test_a_fraction_upside_down_is_not_taken_for_a_percentage():
    assert not marking.mark_value(computing("ppv", (10, 5, 90, 895)), "50/5").right


def test_the_usual_mistakes_with_bayes_are_named():
    posed = Exercise(
        Kind.BAYES, "clinic", Scenario.of(Matrix(160, 40, 980, 8820)), Clues.RATES, "ppv"
    )
    for typed, named in {
        "0.8": "other way round",
        "0.8/(0.8+0.1)": "left out the prevalence",
        "0.8*0.02": "all the cases",
        "0.8*0.02/(0.8*0.02+0.9*0.98)": "1 − Sp",
        "980/1140": "is wrong",
        "160/1140": "Right",
    }.items():
        assert named in marking.mark_value(posed, typed).comment


def test_tolerance_follows_the_size_of_the_value():
    rare = computing("ppv", (130, 14, 9986, 89870))  # 0.01285
    marks = [marking.mark_value(rare, typed).right for typed in ("0.013", "1.3 %", "0.01", "0")]
    assert marks == [True, True, False, False]
    assert marking.mark_value(computing("lr_positive"), "12").right  # 12.2, and not 12 %


def test_a_wrong_answer_gets_a_useful_comment():
    posed = computing("sensitivity", (90, 10, 180, 720))
    assert "Precision" in marking.mark_value(posed, "0.333").comment
    assert "Very close" in marking.mark_value(computing("sensitivity"), "0.88").comment
    assert "swapped" in marking.mark_counts(posed, ["90", "180", "10", "720"]).comment
    assert marking.mark_counts(posed, ["90", "10", "1", "7"]).comment.endswith("FP, TN.")
    for typed in ("", "half", "1/0", "1/2/3"):
        with pytest.raises(InputError):
            marking.mark_value(posed, typed)


def test_each_story_has_the_answer_that_its_words_imply():
    by_story = dict.fromkeys(("sepsis", "baggage"), "sensitivity")
    by_story |= dict.fromkeys(("spam", "search"), "ppv")
    by_story |= dict.fromkeys(("doping", "essays"), "specificity")
    by_story |= dict.fromkeys(("malaria", "vines"), "balanced_accuracy")
    by_story |= dict.fromkeys(("fraud", "welds"), "expected_cost")
    places = set()
    for number in NUMBERS:
        posed = exercise(Kind.CHOOSE, number)
        rare = "pr_auc" if "still to be chosen" in posing.story(posed) else "f1"
        otherwise = rare if posed.analysis.prevalence < 0.1 else "n_markedness"
        right = [m for m in posed.options if marking.mark_choice(posed, m).right]
        if posed.story not in by_story:  # with equal costs, accuracy could not be marked wrong
            assert "nobody knows what each costs" in posing.story(posed)
        assert right == [by_story.get(posed.story, otherwise)] and len(set(posed.options)) == 4
        places.add(posed.options.index(posed.metric))
    assert places == {0, 1, 2, 3}


def test_the_working_builds_a_metric_from_its_rates():
    steps = working.calculations(computing("balanced_accuracy", (90, 10, 180, 720)))
    assert [" = ".join(map(linear, line)) for line in steps] == [
        "Se = TP / (TP + FN) = 90 / (90 + 10) = 0.900",
        "Sp = TN / (TN + FP) = 720 / (720 + 180) = 0.800",
        "Balanced acc. = (Se + Sp) / 2 = (0.9 + 0.8) / 2 = 0.850",
    ]


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("kind", Kind)
def test_every_exercise_has_its_words(kind, code):
    set_language(code)
    for number in NUMBERS[:60]:
        posed = exercise(kind, number)
        words = " ".join(f(posed) for f in (posing.story, posing.question, working.reasoning))
        assert not re.search(r"[{}]|undefined|sin definir", words)
        assert len(working.calculations(posed)) <= 3
