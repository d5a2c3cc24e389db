"""For each metric that can be recommended: its rivals, and a case where each one misleads."""

from dataclasses import replace

from metricsgui.model.base.confusion import Matrix
from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.scenario import Costs, Scenario
from metricsgui.model.source import Source

_FINDS_FEW = Matrix(30, 70, 1, 999)
_FINDS_SOME = Matrix(60, 40, 0, 900)
_CRIES_WOLF = Matrix(90, 10, 495, 9405)
_OVERCALLS = Matrix(158, 2, 252, 588)
_MOSTLY_NO = Matrix(4, 196, 12, 788)
_MOSTLY_YES = Matrix(784, 16, 194, 6)
_HARD_ON_NEGATIVES = Matrix(890, 10, 60, 40)
_RARE = {
    "accuracy": Matrix(1, 99, 10, 9890),
    "roc_auc": Matrix(90, 10, 9990, 89910),
    "n_markedness": Matrix(5, 95, 2, 9898),
    "fowlkes_mallows": Matrix(99, 1, 900, 9000),
    "jaccard": Matrix(70, 30, 30, 9870),
}

MISLEADING_CASES: dict[str, dict[str, Matrix]] = {
    "expected_cost": dict.fromkeys(("accuracy", "f1", "roc_auc", "n_markedness"), _FINDS_SOME),
    "sensitivity": {
        "accuracy": _FINDS_FEW,
        "ppv": _FINDS_FEW,
        "f1": _FINDS_SOME,
        "roc_auc": _FINDS_FEW,
    },
    "ppv": {
        "accuracy": _CRIES_WOLF,
        "specificity": _CRIES_WOLF,
        "f1": Matrix(99, 1, 66, 834),
        "roc_auc": _CRIES_WOLF,
    },
    "lr_positive": dict.fromkeys(("ppv", "accuracy", "f1"), _MOSTLY_YES),
    "specificity": {
        "accuracy": _HARD_ON_NEGATIVES,
        "ppv": _HARD_ON_NEGATIVES,
        "f1": _HARD_ON_NEGATIVES,
        "roc_auc": _FINDS_FEW.swapped,
    },
    "balanced_accuracy": {
        "roc_auc": _FINDS_FEW,
        "prevalence_threshold": _FINDS_FEW,
        "accuracy": _MOSTLY_NO,
        "f1": _MOSTLY_YES,
    },
    "f1": _RARE,
    "pr_auc": {
        "accuracy": _RARE["accuracy"],
        "roc_auc": _RARE["roc_auc"],
        "f1": Matrix(10, 90, 1, 9_999_999),
    },
    "roc_auc": {"accuracy": _MOSTLY_NO, "f1": _MOSTLY_YES},
    "brier": {"accuracy": _MOSTLY_NO},
    "mcc": {"n_markedness": Matrix(1, 99, 0, 100), "accuracy": _MOSTLY_NO, "f1": _MOSTLY_YES},
    "n_markedness": {
        "accuracy": _MOSTLY_NO,
        "n_mcc": _OVERCALLS,
        "balanced_accuracy": _OVERCALLS,
        "roc_auc": _OVERCALLS,
        "f1": _MOSTLY_YES,
    },
}


def misleading_case(scenario: Scenario, metric: str, rival: str, swapped: bool) -> Scenario:
    """Made-up counts under the user's own class names and answers, so the advice stays put."""
    matrix = MISLEADING_CASES[metric][rival]
    return replace(
        scenario,
        tests=(Classifier(matrix.swapped if swapped else matrix),),
        active=0,
        prevalence=None,
        costs=scenario.costs and Costs(fn=50, fp=1),
        source=Source(Phrase("A misleading case"), illustrative=True),
    )
