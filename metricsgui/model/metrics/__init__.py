from metricsgui.model.metrics.catalogue import METRICS
from metricsgui.model.metrics.metric import Family, Metric, Parameters

__all__ = ["METRICS", "Family", "Metric", "Parameters"]
