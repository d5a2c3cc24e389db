"""The ids that a script may ask for, under the names that other tools give them."""

import re
from difflib import get_close_matches

from metricsgui.model.base.messages import InputError
from metricsgui.model.metrics.catalogue import METRICS

_AVERAGES = ("macro", "micro", "weighted")
# Of all the classes together. Some are also the ids of two classes' metrics.
OF_CLASSES = (
    *("accuracy", "kappa", "mcc", "linear_kappa", "quadratic_kappa"),
    *(f"{kind}_{metric}" for kind in _AVERAGES for metric in ("ppv", "sensitivity", "f1")),
    *("macro_roc_auc", "weighted_roc_auc", "hand_till", "brier", "log_loss", "top_2", "top_3"),
)
_OTHER_NAMES = {
    "sensitivity": "recall tpr true_positive_rate hit_rate se sens sensibilidad",
    "specificity": "tnr true_negative_rate selectivity sp spec especificidad es",
    "ppv": "precision positive_predictive_value precisión vpp",
    "npv": "negative_predictive_value vpn",
    "fpr": "false_positive_rate fall_out fallout",
    "fnr": "false_negative_rate miss_rate",
    "accuracy": "acc exactitud",
    "informedness": "youden youden_j youdens_j j j_index",
    "roc_auc": "auc auroc auc_roc c_statistic",
    "pr_auc": "average_precision ap auprc aupr auc_pr",
    "partial_auc": "pauc",
    "mcc": "matthews matthews_corrcoef phi",
    "f1": "f dice f_measure",
    "f_beta": "fbeta",
    "jaccard": "iou csi threat",
    "kappa": "cohen_kappa cohens_kappa",
    "lr_positive": "lr+ rv+ plr positive_likelihood_ratio",
    "lr_negative": "lr_ rv_ nlr negative_likelihood_ratio",
    "dor": "odds_ratio diagnostic_odds_ratio",
    "brier": "brier_score_loss",
    "log_loss": "logloss cross_entropy",
    "quadratic_kappa": "qwk",
}
_IDS = {each: each for each in (*METRICS, *OF_CLASSES)}
_IDS |= {name: id for id, names in _OTHER_NAMES.items() if id in _IDS for name in names.split()}
_IDS |= {
    spelt: f"{kind}_{id}"
    for name, id in _IDS.items()
    for kind in _AVERAGES
    if f"{kind}_{id}" in OF_CLASSES
    for spelt in (f"{kind}_{name}", f"{name}_{kind}")
}


def _key(name: str) -> str:
    return re.sub(r"[\s\-−]+", "_", name.strip().lower()).removesuffix("_score")


def own_name(name: str) -> str:
    """`sensitivity` for `Recall`. What names no metric stays as it is."""
    return _IDS.get(_key(name), name)


def metric_id(name: str) -> str:
    """`Recall`, `roc-auc` and `f1_score` will all do."""
    key = _key(name)
    if key in _IDS:
        return _IDS[key]
    if near := get_close_matches(key[:40], _IDS, 1, 0.7):
        raise InputError(
            "There is no metric “{name}”. Did you mean “{near}”?", name=name[:40], near=near[0]
        )
    raise InputError(
        "There is no metric “{name}”. The ids are {ids}.", name=name[:40], ids=", ".join(METRICS)
    )
