import pytest
from scipy import stats

from metricsgui.model.base.student import t95


@pytest.mark.parametrize("freedom", [1, 1.3, 2, 3.7, 9, 29.5, 59.9, 60, 500, 1e7])
def test_the_quantile_is_scipys(freedom):
    assert t95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-8)
