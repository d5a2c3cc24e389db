from dataclasses import replace

import numpy as np
import pytest

from metricsgui.io import document
from metricsgui.model import Cases, Scenario, Scores, analyse
from metricsgui.model.base.confusion import expit
from metricsgui.model.decision_rule import explored
from metricsgui.model.editing.recalibrating import caught_up, with_recalibration
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.model.evidence.recalibration import RECALIBRATIONS
from metricsgui.model.layout import Layout


@pytest.mark.parametrize("method", RECALIBRATIONS)
@pytest.mark.parametrize("mass", [None, "counts", "weights"])
@pytest.mark.parametrize("seed", range(4))
def test_cases_on_a_recalibrated_threshold_keep_their_call(tmp_path, method, mass, seed):
    random, path = np.random.default_rng(seed), tmp_path / "swapped.mgui"
    truth = random.random(300) < 0.3
    stated = expit(random.normal(size=300) + 2 * truth - 2).round(2).clip(0.01, 0.99)
    masses = {"counts": random.integers(1, 9, 300) * 1.0, "weights": random.uniform(1, 5, 300)}
    cases = Cases(truth, **({mass: masses[mass]} if mass else {}))
    scenario = replace(Scenario.of(Scores(cases, stated)), prevalence=0.1)
    scenario = caught_up(with_recalibration(scenario, method).swapped)
    for cut in np.quantile(scenario.test.scores.values, [0.2, 0.5, 0.8], method="lower"):
        saved = scenario.with_test(rule=explored(float(cut)))
        document.save(path, saved, Layout(), unwatched)
        assert analyse(document.load(path, unwatched)[0]).observed == analyse(saved).observed
