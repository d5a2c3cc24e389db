import pytest

from metricsgui.model import Classifier, Matrix, Scenario
from metricsgui.model.presets import usual_preset


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        *((each, "stard") for each in ("prediabetes", "ASA classification", "probable sepsis")),
        *((each, "model-card") for each in ("y_pred", "preds", "predicción", "classifier_b")),
    ],
)
def test_a_clinical_word_does_not_make_a_test_a_model(name, preset):
    assert usual_preset(Scenario((Classifier(Matrix(9, 1, 2, 8), name),))) == preset
