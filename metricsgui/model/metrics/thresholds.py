"""The best threshold by a rule, or under a floor, at any prevalence."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from metricsgui.model.base.confusion import Cells, Floats
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.evidence.per_scores import per_scores
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import METRICS, Parameters
from metricsgui.model.metrics.metric import DEFAULTS

RULES = {"youden": "informedness", "f1": "f1", "mcc": "mcc", "cost": "expected_cost"}
F1_OF_NEGATIVES = "f1_negative"  # a rule too: F1 with the classes swapped
# The metric that must reach a floor, and the one that is then made as high as it can be.
FLOORS = {"sensitivity": "specificity", "specificity": "sensitivity", "ppv": "sensitivity"}
SEARCHES = (*RULES, F1_OF_NEGATIVES, *FLOORS)  # all that a threshold can be found by

RARE = 0.15  # by convention, a class is rare up to this share

LOPSIDED = 0.2  # a sensitivity or specificity under it makes a threshold nearly useless

_SPLIT = 8  # parts into which the search divides a run of scores
_ROUNDING = 1e-14


def judged_by(rule: str) -> str:
    """The metric that a rule, or a floor, makes as good as it can."""
    return FLOORS.get(rule) or RULES.get(rule, "f1")


def rule_value(rule: str, cells: Cells, costs: tuple[float, float]) -> Floats:
    seen = cells.swapped if rule == F1_OF_NEGATIVES else cells
    return METRICS[judged_by(rule)](seen, Parameters(DEFAULTS.beta, *costs))


def rule_merit(
    rule: str, cells: Cells, costs: tuple[float, float], floor: float | Floats
) -> Floats:
    """Higher is better. nan where it is undefined, or the floor is not reached."""
    merit = METRICS[judged_by(rule)].merit(rule_value(rule, cells, costs))
    return np.where(METRICS[rule](cells) >= floor, merit, np.nan) if rule in FLOORS else merit


def thousandths_around(rough: float) -> Floats:
    """A smooth curve has one peak. Once it is found roughly, it lies among these."""
    if math.isinf(rough):
        return np.array([rough])
    return (round(rough * 1000) + np.arange(-100.0, 101)) / 1000


class _Goal(NamedTuple):
    rule: str  # of RULES or FLOORS, or F1_OF_NEGATIVES
    prevalence: float | None
    costs: tuple[float, float] = (1.0, 1.0)
    floor: float = 0.0
    alone: bool = False  # make the floored metric itself as high as it can be

    def merit(self, cells: Cells) -> Floats:
        cells = cells.at(self.prevalence)
        if self.alone:
            return METRICS[self.rule](cells)
        return rule_merit(self.rule, cells, self.costs, self.floor * (1 - _ROUNDING))

    def near(self, best: float) -> float:
        """The least merit that may be `best` but for rounding. Differences lose most digits."""
        return best - _ROUNDING * (1 if self.rule in ("youden", "mcc") else abs(best))


def best_thresholds(
    ranking: Ranking, rule: str, prevalence: float | None = None, parameters: Parameters = DEFAULTS
) -> tuple[float, ...]:
    """All the thresholds that tie for best, ascending. Empty when the rule is undefined.

    Each is an observed score, or `sign · ∞` where it is best to call nobody positive.
    """
    goal = _Goal(rule, None if rule == "youden" else prevalence)
    if rule == "cost":
        if math.isnan(parameters.cost_fn + parameters.cost_fp):
            return ()
        goal = goal._replace(costs=(parameters.cost_fn, parameters.cost_fp))
    return _best(ranking, goal)


def floor_threshold(
    ranking: Ranking, metric_id: str, floor: float, prevalence: float | None = None
) -> float | None:
    """The best of the thresholds that reach the floor and find some positive, if any does."""
    goal = _Goal(metric_id, prevalence if metric_id == "ppv" else None, floor=floor)
    return _loosest(ranking, goal)


def best_by(
    ranking: Ranking, rule: str, floor: float, prevalence: float | None, parameters: Parameters
) -> tuple[float, ...]:
    """As `best_thresholds`, for a floor too."""
    if rule not in FLOORS:
        return best_thresholds(ranking, rule, prevalence, parameters)
    found = floor_threshold(ranking, rule, floor, prevalence)
    return () if found is None else (found,)


class Aim(NamedTuple):
    """What a threshold is to be the best by."""

    criterion: str  # of RULES or FLOORS, or F1_OF_NEGATIVES
    floor: float = 0.0


def plain_aim(prevalence: float) -> Aim:
    """Where neither mistake is worse: F1 of a rare class, else Youden."""
    if prevalence <= RARE:
        return Aim("f1")
    return Aim(F1_OF_NEGATIVES if prevalence >= 1 - RARE else "youden")


def aimed(
    ranking: Ranking, aim: Aim, prevalence: float | None = None, parameters: Parameters = DEFAULTS
) -> Threshold | None:
    """A floor that no threshold reaches is lowered to the highest that one does."""
    criterion, floor = aim
    if criterion not in FLOORS:
        best = best_thresholds(ranking, criterion, prevalence, parameters)
        return Threshold(best[0], Basis.BEST, criterion) if best else None
    found = floor_threshold(ranking, criterion, floor, prevalence)
    if found is None:
        found = _loosest(ranking, _Goal(criterion, prevalence, alone=True))
        if found is None:
            return None
        floor = float(METRICS[criterion](ranking.cells_at(found).at(prevalence)))
    return Threshold(found, Basis.BEST, criterion, floor)


def threshold_for_rate(scores: Scores, metric_id: str, rate: float, at_least: bool = True) -> float:
    """The observed score nearest to that sensitivity or specificity, on the side asked for."""
    finding = metric_id == "sensitivity"
    tally = scores.positives if finding else scores.negatives
    under = (1 - rate if finding else rate) * tally.total
    # Rounding must not cost a case that reaches the rate exactly.
    nudge = 1e-12 * tally.total * (1 if finding == at_least else -1)
    under = np.clip(under + nudge, 0, tally.total) if scores.cases.weighted else round(under, 6)
    if finding == at_least:
        index = tally.below.searchsorted(under, "right") - 1
    else:
        index = tally.below.searchsorted(under)
    # Of the thresholds with that many cases under them, the one that is best for the other rate.
    if finding:
        return scores.sign * (float(tally.scores[index]) if index < len(tally.scores) else np.inf)
    return scores.next_score(scores.sign * (tally.scores[index - 1] if index else -np.inf), 1)


def starts_at_half(scores: Scores) -> bool:
    """They are probabilities, and 0.5 calls some cases positive and some negative."""
    tp, fn, fp, tn, _ = scores.cells_at(0.5)
    return scores.are_probabilities and bool(tp + fp) and bool(fn + tn)


@per_scores
def first_threshold(scores: Scores) -> Threshold:
    """Before any question is answered. It rests on the sample alone, so no slider moves it."""
    if starts_at_half(scores):
        return Threshold(0.5, Basis.FIRST)
    for aim in (plain_aim(scores.cases.prevalence), Aim("youden")):
        found = aimed(scores, aim)
        if found and math.isfinite(found.value):
            return replace(found, basis=Basis.FIRST)
    return Threshold(0.5 if scores.are_probabilities else float(scores.stops[0]), Basis.FIRST)


def _best(ranking: Ranking, goal: _Goal) -> tuple[float, ...]:
    if goal.prevalence in (0, 1):
        return ()
    return _observed(ranking, goal) if isinstance(ranking, Scores) else _modelled(ranking, goal)


def _loosest(ranking: Ranking, goal: _Goal) -> float | None:
    """Of several that tie for best, it finds most."""
    return min(_best(ranking, goal), key=lambda cut: ranking.sign * cut, default=None)


def _modelled(model: Ranking, goal: _Goal) -> tuple[float, ...]:
    if goal.rule in ("youden", "mcc") and model.roc_auc <= 0.5:
        return ()
    thresholds, cells = model.outline
    merit = goal.merit(cells)
    if goal.rule in FLOORS:
        merit = merit[:-1]
    if np.isnan(merit).all():
        return ()
    fine = thousandths_around(float(thresholds[np.nanargmax(merit)]))
    return (float(fine[np.nanargmax(goal.merit(model.cells_at(fine)))]),)


@per_scores
def _observed(scores: Scores, goal: _Goal) -> tuple[float, ...]:
    if not (scores.positives.total and scores.negatives.total):
        return ()
    # Passing a score that only negatives have adds false positives and nothing else, so only the
    # positives' scores can win, or the first threshold that has left them all behind.
    cuts = _contenders(scores, goal)
    if goal.rule in ("cost", F1_OF_NEGATIVES):
        cuts = np.append(cuts, np.inf)
    elif goal.rule == "mcc" and scores.negatives.scores[-1] > scores.positives.scores[-1]:
        cuts = np.append(cuts, scores.negatives.scores[-1])
    thresholds = scores.sign * cuts + 0.0
    merit = goal.merit(scores.cells_at(thresholds))
    if np.isnan(merit).all():
        return ()
    best = np.nanmax(merit)
    thresholds = thresholds[merit >= (best if goal.rule in FLOORS else goal.near(best))]
    if len(thresholds) > 1 and goal.rule not in FLOORS and not scores.cases.weighted:
        exact = _exact_merit(scores, goal, thresholds)
        thresholds = thresholds[exact == exact.max()]
    return tuple(np.sort(thresholds).tolist())


def _contenders(scores: Scores, goal: _Goal) -> Floats:
    """The positives' scores that may be best, after looking at about √n of them.

    No score in a run beats the true positives of its first with the false positives of its last.
    Runs whose bound falls short of the best so far are dropped, and the rest are split.
    """
    cuts = scores.positives.scores
    length = _SPLIT ** max(0, math.ceil(math.log(len(cuts) / 512, _SPLIT)))
    starts, best = np.arange(0, len(cuts), length), -math.inf
    while length > 1:
        first = scores.cells_at(scores.sign * cuts[starts])
        last = scores.cells_at(scores.sign * cuts.take(starts + length - 1, mode="clip"))
        best = np.fmax.reduce(goal.merit(first), initial=best)
        bounds = goal.merit(Cells(first.tp, first.fn, last.fp, last.tn))
        length //= _SPLIT
        starts = (starts[bounds >= goal.near(best), None] + length * np.arange(_SPLIT)).ravel()
        starts = starts[starts < len(cuts)]
    return cuts[starts]


def _exact_merit(scores: Scores, goal: _Goal, thresholds: Floats) -> np.ndarray:
    """Unbounded integers or fractions in the order of the merit, so that a tie is a true tie."""
    cells = scores.cells_at(thresholds)
    tp, fn, fp, tn = (np.asarray(cell).astype(np.int64).astype(object) for cell in cells[:4])
    weight = Fraction(int(scores.negatives.total), int(scores.positives.total))  # of a positive
    if goal.rule != "youden":
        share = None if goal.prevalence is None else _as_meant(goal.prevalence)
        weight = Fraction(1) if share is None else weight * share / (1 - share)
        weight *= _as_meant(goal.costs[0]) / _as_meant(goal.costs[1])
    tp, fn = tp * weight.numerator, fn * weight.numerator
    fp, tn = fp * weight.denominator, tn * weight.denominator
    if goal.rule in ("youden", "cost"):
        return np.asarray(-(fn + fp))
    if goal.rule == "mcc":
        agreement = tp * tn - fp * fn
        above, below = agreement * abs(agreement), (tp + fp) * (fn + tn)
    else:
        above, below = tp if goal.rule == "f1" else tn, fn + fp
        below = below + above
    return np.array(list(map(Fraction, above, below)))


def _as_meant(number: float) -> Fraction:
    """The 1/10 or 1/3 that was typed, rather than the float that stands for it."""
    simple = Fraction(number).limit_denominator(10**6)
    close = abs(simple - number) <= 4e-15 * min(number, abs(1 - number))
    return simple if close else Fraction(repr(float(number)))
