"""The metrics, the models and the advice: numpy only, for the window and for notebooks.

>>> from metricsgui.model import Matrix, Scenario, analyse
>>> analysis = analyse(Scenario.of(Matrix(tp=231, fn=27, fp=32, tn=54), prevalence=0.5))
>>> round(analysis["ppv"].value, 3), analysis.advice.metric
(0.706, 'n_markedness')
"""

from metricsgui.model.analysis import Analysis, analyse
from metricsgui.model.base.confusion import Cells, Matrix
from metricsgui.model.base.messages import InputError
from metricsgui.model.base.values import Reason, Value
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.cases import Calls, Cases
from metricsgui.model.evidence.rates import Rates
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import METRICS, Family, Metric, Parameters
from metricsgui.model.scenario import Costs, Priority, Scenario
from metricsgui.model.source import Source

__all__ = [
    "METRICS",
    "Analysis",
    "Calls",
    "Cases",
    "Cells",
    "Classifier",
    "Costs",
    "Family",
    "InputError",
    "Matrix",
    "Metric",
    "Parameters",
    "Priority",
    "Rates",
    "Reason",
    "Scenario",
    "Scores",
    "Source",
    "Value",
    "analyse",
]
