"""Differences between tests, and how often equal tests are told apart by luck."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.special import expit, ndtri

from coverage_studies.grid import Outcome, Setting, Study, covers
from metricsgui.model import METRICS, Cases, Classifier, Costs, Priority, Scenario, Scores
from metricsgui.model.analysis import analyse_each
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import RATES
from metricsgui.model.comparing.ruling import rule
from metricsgui.model.comparing.score_gaps import LOSSES
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Threshold

COSTS = Costs(5, 1)
OF_CELLS = {
    "sensitivity": "sensitivity",
    "f1": "F1",
    "mcc": "MCC",
    "n_markedness": "nMarkedness",
    "expected_cost": "cost",
}
OF_SCORES = {"roc_auc": "ROC-AUC", "pr_auc": "PR-AUC", "brier": "Brier", "log_loss": "log loss"}


@dataclass(frozen=True)
class Rivals:
    """Tests on one cohort. All but the first have `area`, and their errors are correlated."""

    first: Setting
    area: float
    correlation: float | None  # None: each test has a cohort of its own
    prevalence: float | None = None

    def __str__(self):
        link = "apart" if self.correlation is None else f"r = {self.correlation}"
        share = f", at {self.prevalence}" if self.prevalence else ""
        return f"{self.first}, against {self.area}, {link}{share}"

    @property
    def second(self):
        return replace(self.first, area=self.area)

    def cohorts(self, random, count=2):
        """Each test's setting, cases and scores."""
        cases, shared = None, self.correlation or 0
        for setting in (self.first, *[self.second] * (count - 1)):
            if cases is None or self.correlation is None:
                cases = Cases(setting.truth(random, fixed=self.prevalence is not None))
                common = random.normal(size=len(cases.truth))
            noise = shared**0.5 * common + (1 - shared) ** 0.5 * random.normal(size=len(common))
            yield setting, cases, setting.scores(cases.truth, noise)


def compared(tests, **answers):
    return Comparison(analyse_each(Scenario(tuple(tests), **answers)))


def risks(setting, scores):
    """Calibrated for normal scores; for the other shapes, only in the right order."""
    odds = np.log(setting.positives / setting.negatives)
    slope = 2**0.5 * ndtri(setting.area) if setting.shape == "normal" else 0.3
    return expit(odds + slope * (np.minimum(scores, 60) - setting.shift / 2))


@cache
def true_value(setting, metric_id, threshold, prevalence):
    if metric_id in OF_CELLS:
        parameters = Scenario.of(Scores([0, 1], [0, 1]), costs=COSTS).parameters
        return float(METRICS[metric_id](setting.cells(threshold, prevalence), parameters))
    if metric_id not in LOSSES:
        return setting.roc_auc if metric_id == "roc_auc" else setting.pr_auc(prevalence)
    noise, share = ndtri((np.arange(100_000) + 0.5) / 100_000), prevalence or setting.prevalence
    up, down = (risks(setting, setting.scores(truth, noise)) for truth in (True, False))
    return share * LOSSES[metric_id](up).mean() + (1 - share) * LOSSES[metric_id](1 - down).mean()


def differences(rivals, random):
    """The first test stands at its best threshold, and the second at a stricter one."""
    settings = rivals.first, rivals.second
    cuts = rivals.first.best_threshold, rivals.second.best_threshold + 0.5
    tests = (
        Classifier(
            Scores(cases, risks(setting, scores)), rule=Threshold(risks(setting, cut - 1e-9))
        )
        for (setting, cases, scores), cut in zip(rivals.cohorts(random), cuts, strict=True)
    )
    comparison = compared(tests, costs=COSTS, prevalence=rivals.prevalence)
    kind = "Independent" if rivals.correlation is None else "Paired"
    for metric_id, name in (OF_CELLS | OF_SCORES).items():
        lead = comparison.lead(Criterion(metric_id), comparison.duel(0, 1))
        first, second = (
            true_value(setting, metric_id, cut, rivals.prevalence)
            for setting, cut in zip(settings, cuts, strict=True)
        )
        if lead and lead.bounded:
            yield covers(f"{kind} difference in {name}", lead.gap, first - second)


def equals(rivals, random, count, given):
    return [
        Classifier(
            Scores(cases, scores, is_marker=True),
            rule=Threshold(setting.best_threshold) if given else None,
        )
        for setting, cases, scores in rivals.cohorts(random, count)
    ]


def none_better(comparison, *metric_ids):
    leads = (
        comparison.lead(Criterion(metric_id), duel)
        for metric_id in metric_ids
        for duel in comparison.leads.duels
    )
    return all(lead is None or lead.better is None for lead in leads)


def never_won(comparison, metric_id):
    stretches = comparison.strip(Criterion(metric_id)).stretches
    return all(each.doubt or len(each.winners) != 1 for each in stretches)


def six_equal_tests(rivals, random):
    comparison = compared(equals(rivals, random, 6, given=True))
    for name, metric_ids in {"ROC-AUC": ["roc_auc"], "calls": RATES, "MCC": ["mcc"]}.items():
        yield Outcome(
            f"Six equal tests: none better in {name}", none_better(comparison, *metric_ids)
        )


def two_equal_tests(rivals, random):
    comparison = compared(equals(rivals, random, 2, given=True))
    for metric_id in ("roc_auc", "pr_auc", "f1", "mcc", "n_markedness"):
        yield Outcome(
            f"Two equal tests: no {(OF_CELLS | OF_SCORES)[metric_id]} winner anywhere on the map",
            never_won(comparison, metric_id),
        )


def chosen_cut_offs(rivals, random):
    tests, name = equals(rivals, random, 2, given=False), "Equal markers at chosen cut-offs"
    yield Outcome(f"{name}: neither better in calls", none_better(compared(tests), *RATES))
    yield Outcome(f"{name}: no F1 winner anywhere on the map", never_won(compared(tests), "f1"))
    for aim, answers in {
        "cost": {"costs": COSTS},
        "a sensitivity floor": {"priority": Priority.CATCH_ALL},
        "a PPV floor": {"priority": Priority.TRUST_POSITIVES},
    }.items():
        ruling = rule(compared(tests, **answers))
        yield Outcome(f"{name}: no winner by {aim}", ruling.winner is None)


PAIRED = (
    Rivals(Setting(10, 20, 0.86, "normal"), 0.7, 0.5),
    Rivals(Setting(10, 20, 0.98, "unequal"), 0.86, 0.8),
    Rivals(Setting(30, 30, 0.95, "exponential"), 0.86, 0.8),
    Rivals(Setting(50, 100, 0.86, "grades"), 0.7, 0.5, 0.2),
    Rivals(Setting(20, 2000, 0.95, "normal"), 0.86, 0.8),
    Rivals(Setting(200, 200, 0.98, "normal"), 0.95, 0.9, 0.1),
)
APART = (
    Rivals(Setting(10, 20, 0.95, "normal"), 0.7, None, 0.4),
    Rivals(Setting(50, 100, 0.86, "unequal"), 0.86, None, 0.2),
)
EQUAL = (
    Rivals(Setting(10, 20, 0.7, "normal"), 0.7, 0.5),
    Rivals(Setting(50, 100, 0.86, "unequal"), 0.86, 0.0),
    Rivals(Setting(200, 200, 0.86, "grades"), 0.86, 0.5),
    Rivals(Setting(1000, 3000, 0.86, "normal"), 0.86, 0.3),
)
STUDIES = [
    Study(differences, PAIRED),
    Study(differences, APART, 0.5),
    Study(six_equal_tests, EQUAL, 0.5),
    Study(two_equal_tests, EQUAL, 0.5),
    Study(chosen_cut_offs, EQUAL, 0.5),
]
