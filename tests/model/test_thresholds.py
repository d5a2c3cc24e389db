import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_curve

from metricsgui.model import METRICS, Cases, Cells, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.metrics import Parameters
from metricsgui.model.metrics.thresholds import FLOORS, RULES, best_thresholds, floor_threshold
from metricsgui.model.studies.choosing.proposals import found_by, proposal
from metricsgui.model.studies.decisions import after_results, cut_offs, decision_curve, shortened

ROWS = st.lists(st.tuples(st.booleans(), st.integers(0, 7)), min_size=2, max_size=14).filter(
    lambda rows: len({truth for truth, _ in rows}) == 2
)
PREVALENCES = st.sampled_from([None, Fraction(1, 10), Fraction(1, 3), Fraction(9, 10)])


def exact_cells(rows, cut, prevalence):
    def share(truth, called):
        own = [score >= cut for label, score in rows if label == truth]
        size = Fraction(len(own), len(rows))
        size = size if prevalence is None else prevalence if truth else 1 - prevalence
        return size * own.count(called) / len(own)

    return share(True, True), share(True, False), share(False, True), share(False, False)


def exact_merit(rule, tp, fn, fp, tn):
    if rule == "mcc":
        margins, agreement = (tp + fp) * (fn + tn), tp * tn - fp * fn
        return agreement * abs(agreement) / margins if margins else -math.inf
    return {
        "youden": tp / (tp + fn) + tn / (tn + fp),
        "f1": 2 * tp / (2 * tp + fp + fn),
        "f1_negative": 2 * tn / (2 * tn + fp + fn),
        "cost": -(3 * fn + fp),
    }[rule]


@given(ROWS, PREVALENCES, st.sampled_from([1, -1]), st.sampled_from([(3e-12, 1e-12), (0.3, 0.1)]))
def test_ties_are_exactly_those_of_rational_arithmetic(rows, prevalence, sign, costs):
    scores = Scores([t for t, _ in rows], [sign * s for _, s in rows], sign < 0)
    for rule in (*RULES, "f1_negative"):
        cuts = {s for _, s in rows} | ({math.inf} if rule in ("cost", "f1_negative") else set())
        merits = {c: exact_merit(rule, *exact_cells(rows, c, prevalence)) for c in cuts}
        best = [sign * c for c, x in merits.items() if x == max(merits.values()) > -math.inf]
        share = prevalence and float(prevalence)
        assert best_thresholds(scores, rule, share, Parameters(2, *costs)) == tuple(sorted(best))


@given(ROWS, PREVALENCES, st.sampled_from([Fraction(n, 20) for n in (5, 10, 12, 19, 20)]))
def test_floors_are_met_and_nothing_better_meets_them(rows, prevalence, floor):
    scores, rates = Scores(*zip(*rows, strict=True)), {}
    for cut in {score for _, score in rows}:
        tp, fn, fp, tn = exact_cells(rows, cut, prevalence)
        rates[cut] = {
            "sensitivity": tp / (tp + fn),
            "specificity": tn / (tn + fp),
            "ppv": tp / (tp + fp),
        }
    for metric_id, other in FLOORS.items():
        allowed = [c for c, r in rates.items() if r[metric_id] >= floor and r["sensitivity"]]
        best = max(allowed, key=lambda c: (rates[c][other], rates[c][metric_id]), default=None)
        assert (
            floor_threshold(scores, metric_id, float(floor), prevalence and float(prevalence))
            == best
        )


@pytest.mark.parametrize("separation", [-1, 0, 1.5, 12])
@pytest.mark.parametrize("prevalence", [0.001, 0.4])
def test_the_search_skips_nothing_that_matters(separation, prevalence):
    random = np.random.default_rng(3)
    truth = random.random(60_000) < 0.5
    values = random.normal(size=60_000) + separation * truth
    fpr, se, cuts = roc_curve(truth, values, drop_intermediate=False)
    scores, parameters = Scores(truth, values), Parameters(2, 20, 1)
    cells = Cells(se, 1 - se, fpr, 1 - fpr).at(prevalence)
    for rule, metric_id in RULES.items():
        merit = METRICS[metric_id].merit(METRICS[metric_id](cells, parameters))
        merit[0] = merit[0] if rule == "cost" else np.nan
        assert cuts[np.nanargmax(merit)] in best_thresholds(scores, rule, prevalence, parameters)
    precise = np.flatnonzero(METRICS["ppv"](cells) >= 0.6)
    best = cuts[precise[se[precise].argmax()]] if len(precise) else None
    assert floor_threshold(scores, "ppv", 0.6, prevalence) == best


def test_a_lead_of_one_case_in_a_quadrillion_is_no_tie():
    size = 2 * 10**14
    for extra, best in ((0, (2, 4)), (1, (2,))):
        scores = Scores(Cases([0, 1, 0, 1], [size, size + extra, size, size]), [1, 2, 3, 4])
        assert best_thresholds(scores, "youden") == best
        assert best_thresholds(scores, "cost", None, Parameters(2, 1e15, 1e15)) == best


def test_the_model_has_the_thresholds_of_theory():
    analysis = analyse(Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02, costs=Costs(10, 1)))
    gap = analysis.ranking.separation
    assert found_by(analysis, "youden") == pytest.approx([gap / 2], abs=5e-4)
    assert proposal(analysis).value == pytest.approx(gap / 2 + math.log(4.9) / gap, abs=5e-4)
    assert found_by(analysis, "sensitivity", 0.95) == pytest.approx([gap - 1.6449], abs=1e-3)
    assert found_by(analysis, "specificity", 0.99) == (2.327,)
    useless = analyse(Scenario.of(Matrix(5, 5, 5, 5), prevalence=0.02, costs=Costs(10, 1)))
    assert (found_by(useless, "youden"), found_by(useless, "cost")) == ((), (math.inf,))


def test_the_proposal_serves_the_rare_class():
    random = np.random.default_rng(4)
    truth = random.random(400) < 0.5
    common = Scenario.of(Scores(truth, random.normal(size=400) + 2 * truth), prevalence=0.95)
    ours = analyse(common.with_test(rule=Threshold(proposal(analyse(common)).value)))
    rare = common.swapped
    theirs = analyse(rare.with_test(rule=Threshold(proposal(analyse(rare)).value)))
    assert ours.observed == theirs.observed.swapped
    assert ours.threshold not in found_by(ours, "f1")
    assert proposal(analyse(Scenario.of(Matrix(3, 1, 0, 0)))) is None


def test_post_test_probabilities_follow_bayes():
    positive, negative = after_results(analyse(Scenario.of(Matrix(90, 10, 9, 91), prevalence=0.01)))
    assert positive[::2] == (pytest.approx(90 / 981), 981) and positive.positives == 90
    assert negative[::2] == (pytest.approx(10 / 9019), 9019) and negative.positives == 10
    assert negative.interval.low < negative.probability < negative.interval.high


def test_the_decision_curve_by_counting():
    truth, risks = np.array([1, 1, 0, 1, 0, 0, 0, 0]) > 0, np.array([9, 7, 6, 3, 3, 2, 1, 1]) / 10
    for scores in (Scores(truth, risks), Scores(truth, (1 - risks).round(1), True)):
        curve = decision_curve(analyse(Scenario.of(scores)), np.array([0.3, 0.7]))
        assert curve.by_probability == pytest.approx([3 / 8 - 2 / 8 * 3 / 7, 2 / 8])
        assert curve.at_threshold == pytest.approx([2 / 8 - 3 / 56, 2 / 8 - 7 / 24])
        assert curve.treat_all == pytest.approx([3 / 8 - 15 / 56, 3 / 8 - 35 / 24])


@pytest.mark.parametrize("lower", [False, True])
def test_a_shortened_cut_off_makes_the_same_calls(lower):
    random = np.random.default_rng(6)
    scores = Scores(random.random(50_000) < 0.3, random.normal(size=50_000), lower)
    cuts = cut_offs(scores, 40)
    short = [shortened(scores, cut) for cut in cuts]
    assert len(cuts) == 40 and max(len(repr(x)) for x in short) < 13
    assert np.array_equal(scores.cells_at(short)[:4], scores.cells_at(cuts)[:4])
