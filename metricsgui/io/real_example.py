"""The example with real data. Its credit is beside it, in resources/examples."""

from dataclasses import replace

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import Scenario
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.paths import RESOURCES

_MODELS = {
    "logistic_regression_score": Phrase("Logistic regression"),
    "naive_bayes_score": Phrase("Naive Bayes"),
}
_CREDIT = Notice(
    "Cross-validated predictions on the Breast Cancer Wisconsin (Diagnostic) data, by W. H. "
    "Wolberg, W. N. Street and O. L. Mangasarian."
)


def load() -> Scenario:
    request = Request("diagnosis", tuple(_MODELS), positive="malignant")
    scenario = load_scenario(RESOURCES / "examples" / "breast_cancer.csv", request)
    return replace(
        scenario,
        tests=tuple(replace(test, name=_MODELS[test.name]) for test in scenario.tests),
        positive=Phrase("Malignant"),
        negative=Phrase("Benign"),
        source=replace(
            scenario.source, title=Phrase("Wisconsin breast biopsies"), notes=(_CREDIT,)
        ),
    )
