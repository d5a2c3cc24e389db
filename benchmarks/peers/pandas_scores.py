"""Both areas and the matrix of each model in a CSV, with pandas and scikit-learn."""

import json
import sys

import pandas
from sklearn import metrics

table = pandas.read_csv(sys.argv[1])
truth = table.pop("label")
models = [
    {
        "roc_auc": metrics.roc_auc_score(truth, scores),
        "pr_auc": metrics.average_precision_score(truth, scores),
        "matrix": metrics.confusion_matrix(truth, scores >= 0.5).tolist(),
    }
    for _, scores in table.items()
]
print(json.dumps(models))
