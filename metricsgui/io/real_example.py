"""The examples with real data. Their credit is beside them, in resources/examples."""

import re
from dataclasses import replace
from functools import partial

from metricsgui.io.tables.load import load_scenario, scenario_from
from metricsgui.io.tables.opening.formats import open_text
from metricsgui.io.tables.request import Request
from metricsgui.model import Scenario
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.paths import RESOURCES
from metricsgui.text.language import say

_MODELS = {
    "logistic_regression_score": Phrase("Logistic regression"),
    "naive_bayes_score": Phrase("Naive Bayes"),
}
_CREDIT = Notice(
    "Cross-validated predictions on the Breast Cancer Wisconsin (Diagnostic) data, by W. H. "
    "Wolberg, W. N. Street and O. L. Mangasarian."
)
_HEART_CREDIT = Notice(
    "Cross-validated predictions of a teaching model on the Heart Disease data, by A. Janosi, W. "
    "Steinbrunn, M. Pfisterer and R. Detrano (CC BY 4.0)."
)
_HEART_WORDS: dict[str, str] = {
    word: word
    for word in (
        *(Phrase("sex"), Phrase("age"), Phrase("chest_pain"), Phrase("fold")),
        *(Phrase("Switzerland"), Phrase("male"), Phrase("female"), Phrase("typical angina")),
        *(Phrase("atypical angina"), Phrase("not anginal"), Phrase("no pain")),
    )
}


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


def load_grouped() -> Scenario:
    """Its groups' names are the table's text, so it is read in the language in force."""
    text = (RESOURCES / "examples" / "heart_disease.csv").read_text("utf-8")
    text = re.sub("[^,\n]+", lambda cell: say(_HEART_WORDS.get(cell[0], cell[0])), text)
    request = Request("diagnosis", ("risk_score",), positive="disease", only_named=True)
    opening = partial(open_text, text, "heart_disease.csv")
    scenario = scenario_from(opening(request, unwatched), request, unwatched, opening)
    return replace(
        scenario.with_test(name=Phrase("Logistic regression")),
        positive=Phrase("Heart disease"),
        negative=Phrase("No heart disease"),
        by="hospital",
        source=replace(
            scenario.source, title=Phrase("Heart disease in four hospitals"), notes=(_HEART_CREDIT,)
        ),
    )
