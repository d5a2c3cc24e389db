"""The areas under the curves."""

from coverage_studies.grid import Study, covers
from metricsgui.model import Scores
from metricsgui.model.evidence.area_limits import area_limits


def roc_area(setting, random):
    scores = Scores(*setting.cohort(random))
    yield covers("ROC-AUC", area_limits(scores), setting.roc_auc)
    yield covers("ROC-AUC, plain DeLong", area_limits(scores, "delong"), setting.roc_auc)


STUDIES = [Study(roc_area)]
