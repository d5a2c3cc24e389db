"""The three areas and the log loss of a probability for each class, with scikit-learn."""

import json
import sys
import warnings

import pandas
from sklearn.metrics import log_loss, roc_auc_score

warnings.simplefilter("ignore")  # rounded probabilities do not quite add up to 1
table = pandas.read_csv(sys.argv[1])
truth, stated = table.pop("label"), table.to_numpy()
by_class = roc_auc_score(truth, stated, multi_class="ovr", average=None)
found = {
    "macro_roc_auc": by_class.mean(),
    "weighted_roc_auc": by_class @ truth.value_counts(normalize=True).sort_index(),
    "hand_till": roc_auc_score(truth, stated, multi_class="ovo"),
    "log_loss": log_loss(truth, stated),
}
print(json.dumps([found]))
