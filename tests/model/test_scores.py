import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from metricsgui.model import Cases, InputError, Scenario, Scores, analyse
from metricsgui.model.editing.edits import with_direction_flipped, with_rate

score = st.one_of(st.integers(-3, 3).map(float), st.floats(-1e6, 1e6))
rows = st.lists(st.tuples(st.booleans(), score, st.integers(0, 5)), max_size=40)


@st.composite
def scored(draw):
    both_classes = [(True, draw(score), 1), (False, draw(score), 1)]
    truth, values, counts = map(np.array, zip(*both_classes, *draw(rows), strict=True))
    return Scores(
        Cases(truth, counts if draw(st.booleans()) else None), values, draw(st.booleans())
    )


def weights(scores):
    return np.ones(len(scores.values)) if scores.cases.counts is None else scores.cases.counts


@given(scored(), st.none() | st.floats(1e-6, 1 - 1e-6))
def test_areas_agree_with_scikit_learn(scores, prevalence):
    truth, weight = scores.cases.truth, weights(scores)
    if prevalence is not None:
        sizes = weight[truth].sum(), weight[~truth].sum()
        weight = weight * np.where(truth, prevalence / sizes[0], (1 - prevalence) / sizes[1])
    given_to_oracle = truth, scores.sign * scores.values
    analysis = analyse(Scenario.of(scores, prevalence=prevalence))
    for metric, oracle in (("roc_auc", sk.roc_auc_score), ("pr_auc", sk.average_precision_score)):
        expected = oracle(*given_to_oracle, sample_weight=weight)
        assert analysis[metric].value == pytest.approx(expected, abs=1e-10)
        assert not analysis[metric].modelled


@pytest.mark.parametrize("prevalence", [1e-5, 0.02, 0.5, 0.999])
def test_the_series_is_as_exact_as_the_plain_sum(prevalence):
    random = np.random.default_rng(1)
    truth = random.random(200_000) < 0.3
    scores = Scores(truth, random.normal(size=len(truth)) + 2 * truth)
    cells = scores.cells_at(scores.values[truth]).at(prevalence)
    plain = np.mean(cells.tp / (cells.tp + cells.fp))
    assert scores.pr_auc(prevalence) == pytest.approx(plain, rel=1e-13)


@given(scored(), score)
def test_counts_at_any_threshold(scores, threshold):
    called = scores.values <= threshold if scores.lower_is_positive else scores.values >= threshold
    expected = sk.confusion_matrix(
        scores.cases.truth, called, labels=[True, False], sample_weight=weights(scores)
    )
    assert analyse(Scenario.of(scores, threshold)).observed.counts == tuple(expected.flat)


@given(scored())
def test_the_slider_runs_from_everybody_to_nobody_through_every_score(scores):
    cells = scores.cells_at(scores.stops)
    assert cells.fn[0] == cells.tn[0] == cells.tp[-1] == cells.fp[-1] == 0
    assert set(scores.stops[:-1]) == set(scores.values[weights(scores) > 0])


@given(scored(), st.none() | score | st.sampled_from([np.inf, -np.inf]))
def test_swapping_classes_keeps_every_call(scores, threshold):
    scenario = Scenario.of(scores, threshold)
    before, after = analyse(scenario), analyse(scenario.swapped)
    assert after.observed == before.observed.swapped
    other_class = ~scores.cases.truth, -scores.sign * scores.values
    for metric, oracle in (("roc_auc", sk.roc_auc_score), ("pr_auc", sk.average_precision_score)):
        assert after[metric].value == pytest.approx(
            oracle(*other_class, sample_weight=weights(scores))
        )
    assert analyse(scenario.swapped.swapped).observed == before.observed


@given(scored())
def test_flipping_mirrors_the_area(scores):
    flipped = analyse(with_direction_flipped(Scenario.of(scores)))
    assert flipped["roc_auc"].value == pytest.approx(1 - scores.roc_auc)


@given(scored(), st.integers(0, 100), st.sampled_from(["sensitivity", "specificity"]))
def test_asking_for_a_rate_moves_the_threshold_to_the_nearest_that_gives_it(
    scores, percent, metric
):
    reachable = getattr(scores.cells_at(scores.stops), metric)
    start, rate = analyse(Scenario.of(scores)), percent / 100
    above, below = (analyse(with_rate(start, metric, rate, up))[metric] for up in (True, False))
    assert above.value == reachable[reachable >= rate - 1e-12].min()
    assert below.value == reachable[reachable <= rate + 1e-12].max()
    assert not above.modelled


def test_thinning_keeps_exact_points():
    random = np.random.default_rng(2)
    truth, values = random.random(50_000) < 0.1, random.random(50_000)
    thresholds, cells = Scores(truth, values).outline
    assert len(thresholds) < 200
    assert list(cells.tp) == [(values[truth] >= t).sum() for t in thresholds]


def test_the_first_threshold_is_a_half_for_probabilities_and_else_by_youden():
    assert analyse(Scenario.of(Scores([0, 1], [0.1, 0.7]))).threshold == 0.5
    assert analyse(Scenario.of(Scores([0, 0, 1, 1], [1, 2, 7, 9]))).threshold == 7


@pytest.mark.parametrize(
    ("truth", "values"), [([0, 2], [1, 2]), ([0, 1], [1]), ([], []), ([0, 1], [1, np.nan])]
)
def test_bad_arrays_are_refused(truth, values):
    with pytest.raises(InputError):
        Scores(truth, values)


def test_an_area_asked_for_again_is_right_whatever_became_of_the_first_answer():
    scores = Scores([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1])
    shares = np.array([0.5, 0.2])
    expected = 0.5 + 0.5 * shares / (shares + (1 - shares) / 2)
    scores.pr_auc(shares)[:] = 0
    assert scores.pr_auc(shares) == pytest.approx(expected)
    assert scores.pr_auc(shares[::-1]) == pytest.approx(expected[::-1])


@pytest.mark.parametrize("seed", range(10))
def test_separated_classes_have_an_area_of_exactly_one_whatever_their_weights(seed):
    random, truth = np.random.default_rng(seed), np.arange(60) < 20
    cases = Cases(truth, weights=random.uniform(0.5, 3, 60))
    scores = Scores(cases, truth + random.random(60) / 2)
    assert (scores.roc_auc, scores.flipped.roc_auc) == (1, 0)
    assert 1 - 1e-14 < scores.pr_auc() <= 1


@pytest.mark.parametrize("size", [2, 5, 7, 1000])
@pytest.mark.parametrize("weight", [0.1, 0.7, 1 / 3, 12.3])
def test_a_class_with_one_weight_counts_as_exactly_its_cases(size, weight):
    truth = np.arange(2 * size) < size
    assert Cases(truth, weights=np.where(truth, weight, 3 * weight)).sizes == (size, size)
