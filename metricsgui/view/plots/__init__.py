"""The figures that can fill a plot slot. Each is imported when first shown."""

from importlib import import_module

from metricsgui.model.base.messages import Phrase
from metricsgui.view.panel import Figure
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import worded

# By the ids in `model.layout.PLOTS`: the title, the module here, and the class.
FIGURES = {
    "scores": (Phrase("Scores of each class"), "scores", "ScoresPlot"),
    "by_prevalence": (Phrase("Metrics by prevalence"), "metric_curves", "ByPrevalencePlot"),
    "roc": (Phrase("ROC curve"), "roc", "RocPlot"),
    "precision_recall": (Phrase("Precision–recall"), "precision_recall", "PrecisionRecallPlot"),
    "gains": (Phrase("Cumulative gains"), "gains", "GainsPlot"),
    "lift": (Phrase("Lift"), "gains", "LiftPlot"),
    "by_threshold": (Phrase("Metrics by threshold"), "metric_curves", "ByThresholdPlot"),
    "predictive_values": (Phrase("PPV and NPV"), "metric_curves", "PredictiveValuesPlot"),
    "people": (Phrase("People"), "people", "PeopleFigure"),
    "tree": (Phrase("Frequency tree"), "tree", "TreeFigure"),
    "square": (Phrase("The cells as areas"), "square", "SquareFigure"),
    "quadrants": (Phrase("The four quadrants"), "quadrants", "QuadrantsFigure"),
    "nomogram": (Phrase("Fagan's nomogram"), "nomogram", "Nomogram"),
    "studies": (Phrase("Simulated studies"), "studies", "StudiesPlot"),
}


def make_figure(figure_id: str, store: Store) -> Figure:
    title, module, name = FIGURES[figure_id]
    figure: Figure = getattr(import_module(f"{__name__}.{module}"), name)(store)
    figure.setObjectName(figure_id)
    return worded(figure, accessibleName=title)
