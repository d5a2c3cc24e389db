"""Macro F1 and the matrix of predicted classes, with pandas and scikit-learn."""

import json
import sys

import pandas
from sklearn import metrics

table = pandas.read_csv(sys.argv[1])
found = {
    "macro_f1": metrics.f1_score(table.label, table.predicted, average="macro"),
    "matrix": metrics.confusion_matrix(table.label, table.predicted).tolist(),
}
print(json.dumps([found]))
