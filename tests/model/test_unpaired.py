import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.proportion import confint_proportions_2indep

from metricsgui.model import Classifier, Matrix, Scenario, analyse
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.studies.comparison import Comparison
from metricsgui.text.studies import unpaired

matrices = st.builds(
    Matrix, st.integers(0, 99), st.integers(1, 99), st.integers(0, 99), st.integers(1, 99)
)


def compared(first, second, threshold=None):
    scenario = Scenario(
        (Classifier(first, "a"), Classifier(second, "b", threshold and Threshold(threshold)))
    )
    return Comparison([analyse(scenario, 0), analyse(scenario, 1)])


@given(matrices, matrices)
def test_newcombes_interval_agrees_with_statsmodels(x, y):
    found, cleared = compared(x, y).gaps(0, 1)
    for gap, counts in (
        (found, (x.tp, x.positives, y.tp, y.positives)),
        (cleared, (x.tn, x.negatives, y.tn, y.negatives)),
    ):
        assert (gap.low, gap.high) == pytest.approx(
            confint_proportions_2indep(*counts, method="newcomb")
        )


def test_the_verdict():
    liver, rapid = Matrix(231, 27, 32, 54), Matrix(40, 5, 5, 50)
    assert unpaired.lines(compared(liver, rapid), 0, 1)[0] == "Calls: “b” is more specific."
    assert unpaired.lines(compared(rapid, rapid), 0, 1)[0] == "Calls: too close to tell."
    assert "cannot be tested" in unpaired.lines(compared(liver, rapid, threshold=1), 0, 1)[0]
