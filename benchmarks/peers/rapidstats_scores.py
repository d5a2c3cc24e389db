"""Both areas and the matrix of each model in a CSV, with polars and rapidstats."""

import json
import sys

import polars
from rapidstats import metrics

table = polars.read_csv(sys.argv[1])
truth = table.drop_in_place("label")
models = [
    {
        "roc_auc": metrics.roc_auc(truth, scores),
        "pr_auc": metrics.average_precision(truth, scores),
        "matrix": vars(metrics.confusion_matrix(truth, scores >= 0.5)),
    }
    for scores in table
]
print(json.dumps(models))
