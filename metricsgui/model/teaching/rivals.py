"""For each metric that can be recommended: its rivals, and a case where each one misleads."""

from dataclasses import replace

from metricsgui.model.base.confusion import Matrix
from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.scenario import Costs, Scenario, Use
from metricsgui.model.source import Source

_FINDS_FEW = Matrix(30, 70, 1, 999)
_FINDS_SOME = Matrix(60, 40, 0, 900)
_CRIES_WOLF = Matrix(90, 10, 495, 9405)
_OVERCALLS = Matrix(158, 2, 252, 588)
_MOSTLY_NO = Matrix(4, 196, 12, 788)
_MOSTLY_YES = Matrix(784, 16, 194, 6)
_HARD_ON_NEGATIVES = Matrix(890, 10, 60, 40)


def _scores(positives: list[float], negatives: list[float]) -> Scores:
    return Scores([True] * len(positives) + [False] * len(negatives), positives + negatives)


_ALIKE = [0.45, *[0.6, 0.7, 0.8] * 6, 0.9]
_BLIND = _scores(_ALIKE * 4, _ALIKE)
_TIMID = _scores([0.51] * 48 + [0.49] * 2, [0.49] * 48 + [0.51] * 2)
_ONCE_CERTAIN = _scores([0.95] * 49 + [1e-30], [0.05] * 50)
_RARE: dict[str, Matrix | Scores] = {
    "accuracy": Matrix(1, 99, 10, 9890),
    "roc_auc": Matrix(90, 10, 9990, 89910),
    "n_markedness": Matrix(5, 95, 2, 9898),
    "fowlkes_mallows": Matrix(99, 1, 900, 9000),
    "jaccard": Matrix(70, 30, 30, 9870),
}

MISLEADING_CASES: dict[str, dict[str, Matrix | Scores]] = {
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
    "roc_auc": dict.fromkeys(("accuracy", "f1", "pr_auc"), _BLIND),
    "brier": {"accuracy": _TIMID, "roc_auc": _TIMID, "log_loss": _ONCE_CERTAIN},
    "mcc": {
        "n_markedness": Matrix(1, 99, 0, 100),
        "accuracy": Matrix(20, 180, 0, 800),
        "f1": Matrix(800, 0, 180, 20),
    },
    "n_markedness": {
        "accuracy": _MOSTLY_NO,
        "n_mcc": _OVERCALLS,
        "balanced_accuracy": _OVERCALLS,
        "roc_auc": _OVERCALLS,
        "f1": _MOSTLY_YES,
    },
}


def misleading_case(scenario: Scenario, metric: str, rival: str, swapped: bool) -> Scenario:
    """Made-up evidence under the user's own class names and answers, so the advice stays put."""
    case = MISLEADING_CASES[metric][rival]
    return replace(
        scenario,
        tests=(Classifier(case.swapped if swapped else case),),
        active=0,
        prevalence=None,
        prevalence_known=scenario.knows_prevalence(scenario.test),
        threshold_open=metric in ("roc_auc", "pr_auc"),
        as_risk=scenario.use(scenario.test) is Use.RISK,
        costs=scenario.costs and Costs(fn=50, fp=1),
        source=Source(Phrase("A misleading case"), illustrative=True),
    )
