"""Any mixture of evidence gives a report whose verdicts agree with each other."""

import json

import numpy as np
import pytest

from metricsgui.io.reports import json_report
from metricsgui.io.reports.report import Report
from metricsgui.model import Cases, Classifier, Costs, Matrix, Priority, Scenario, Scores, analyse
from metricsgui.model.base.confusion import expit
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.evidence.cases import Calls
from metricsgui.model.evidence.rates import Rates
from metricsgui.text.language import set_language


def any_test(random, cases, name):
    values = random.normal(size=len(cases.truth)) + random.choice([-2, 0, 1, 3, 9]) * cases.truth
    most = np.append(True, random.random(len(values) - 1) < 0.8)
    evidence = random.choice(
        [
            Scores(cases, expit(values - 1)),
            Scores(cases, expit(values - 1).round(1)),
            Scores(cases, -values, lower_is_positive=True),
            Scores(cases, values).where(most),
            Scores(cases, np.zeros_like(values)),
            Calls(cases, values > 1).where(most),
            Matrix(*random.integers(0, 9, 3), 4),
            Rates(0.9, 0.8),
        ],
        p=[0.3, 0.15, 0.15, 0.15, 0.05, 0.1, 0.05, 0.05],
    )
    given = isinstance(evidence, Scores) and random.random() < 0.4
    return Classifier(evidence, name, Threshold(0.4) if given else None)


def any_scenario(seed):
    random = np.random.default_rng(seed)
    rows = random.choice([3, 12, 150])
    truth = random.random(rows) < random.choice([0.1, 0.5, 0.9])
    cases = Cases(truth)
    if random.random() < 0.3:
        cases = Cases(truth, random.integers(1, 4, rows), random.uniform(0.1, 5, rows))
    return Scenario(
        tuple(any_test(random, cases, name) for name in "abc"[: random.integers(2, 4)]),
        prevalence=random.choice([None, None, None, 0, 0.01, 0.3, 0.95, 1]),
        priority=random.choice([*Priority, Priority.NONE]),
        costs=random.choice([None, None, None, Costs(4, 1)]),
        prevalence_known=random.random() < 0.8,
        as_risk=random.random() < 0.15,
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", [*range(30), 361, 399])
def test_the_verdicts_agree(seed):
    set_language("es" if seed % 2 else "en")
    found = json_report.as_json(Report(analyse(any_scenario(seed))))
    assert " nan" not in json.dumps(found, allow_nan=False)
    for pair in found["comparison"]:
        for metric, lead in pair["leads"].items():
            low, high = pair["differences"][metric]["interval"]
            assert low <= pair["differences"][metric]["value"] <= high
            assert lead["better"] is None or (lead["p_adjusted"] < 0.05 and not low < 0 < high)
        if found["advice"]["winner_by"] == "roc_auc" and found["advice"]["winner"]:
            assert found["advice"]["winner"] not in (pair["a"], pair["b"]) or pair["better"]
