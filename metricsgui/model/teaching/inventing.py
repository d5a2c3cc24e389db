"""Endless exercises with made-up numbers. A kind and a number always give the same one."""

from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from random import Random

import numpy as np

from metricsgui.model.advice import Rule
from metricsgui.model.analysis import analyse
from metricsgui.model.base.confusion import Matrix
from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.scenario import Costs, Scenario
from metricsgui.model.source import Source
from metricsgui.model.teaching.practice import (
    BASIC,
    COMPOSED,
    LETTERS,
    Clues,
    Curve,
    Exercise,
    Kind,
)
from metricsgui.model.teaching.stories import FIRST_STORIES, STORIES, Story

MAX_NUMBER = 999_999
COMMON = 30  # per cent. At a lower prevalence, any NPV rounds to nearly 1
FIRST_KINDS = Kind.FILL, Kind.COMPUTE, Kind.CHOOSE
_RATES = (60, 70, 75, 80, 85, 90, 95, 96, 98, 99)  # per cent
# Only what is plainly worse for the story: no choice that a statistician could defend.
_DISTRACTORS = {
    Rule.COSTS: ("accuracy", "f1", "roc_auc", "balanced_accuracy", "sensitivity"),
    Rule.CATCH_ALL: ("accuracy", "specificity", "ppv", "roc_auc", "f1"),
    Rule.TRUST_POSITIVES: ("accuracy", "sensitivity", "npv", "roc_auc"),
    Rule.SPARE_NEGATIVES: ("accuracy", "sensitivity", "npv", "f1"),
    Rule.UNKNOWN_PREVALENCE: ("accuracy", "ppv", "f1", "n_markedness", "npv"),
    Rule.RARE_POSITIVES: ("accuracy", "npv", "specificity", "sensitivity"),
    Rule.BALANCED: ("sensitivity", "specificity", "ppv", "jaccard"),
}


def exercise(kind: Kind, number: int) -> Exercise:
    random = Random(f"{kind.name} {number}")
    name = random.choice(list(FIRST_STORIES if kind in FIRST_KINDS else STORIES))
    if kind not in FIRST_KINDS:
        return {Kind.BAYES: _bayes, Kind.ROC: _roc, Kind.TWO_TESTS: _two_tests}[kind](random, name)
    story = STORIES[name]
    scenario = _scenario(story, _matrix(random, story))
    clues = random.choice([Clues.RATES, *Clues])
    if kind is not Kind.CHOOSE:
        return Exercise(kind, name, scenario, clues, random.choice(BASIC * 2 + COMPOSED))
    scenario = scenario.stating(
        priority=story.priority,
        prevalence_known=story.prevalence_known,
        costs=_costs(random) if story.priced else None,
    )
    if analyse(scenario).advice.rule is Rule.RARE_POSITIVES:
        scenario = replace(scenario, threshold_open=random.random() < 0.5)
    advice = analyse(scenario).advice
    options = [advice.metric, *random.sample(_DISTRACTORS[advice.rule], 3)]
    random.shuffle(options)
    return Exercise(kind, name, scenario, clues, advice.metric, tuple(options))


def next_unlike(kind: Kind, number: int, recent: list[Exercise]) -> int:
    """The next number whose exercise has neither the story nor the question of those."""
    while True:
        number = number % MAX_NUMBER + 1
        if not any(map(exercise(kind, number).echoes, recent)):
            return number


def _scenario(story: Story, evidence: Matrix | Scores, threshold: float | None = None) -> Scenario:
    source = Source(Phrase("Exercises"), illustrative=True)
    return Scenario.of(
        evidence, threshold, positive=story.positive, negative=story.negative, source=source
    )


def _costs(random: Random) -> Costs:
    return Costs(random.choice((200, 400, 500)), random.choice((5, 10)))


def _matrix(random: Random, story: Story) -> Matrix:
    """Better than chance, with round rates that give whole counts, and no empty cell."""
    total = random.choice((1000, 2000, 5000, 10_000))
    positives = total * random.choice(story.prevalences) // 100
    negatives = total - positives
    tp, tn = (
        random.choice([size * rate // 100 for rate in _RATES if size * rate % 100 == 0])
        for size in (positives, negatives)
    )
    return Matrix(tp, positives - tp, negatives - tn, tn)


def _per_ten_thousand(prevalence: int, se: int, sp: int) -> Matrix:
    """All three are per cent, so the counts are whole."""
    rest = 100 - prevalence
    return Matrix(prevalence * se, prevalence * (100 - se), rest * (100 - sp), rest * sp)


def _bayes(random: Random, name: str) -> Exercise:
    story = STORIES[name]
    prevalence = random.choice(story.prevalences)
    scenario = _scenario(story, _per_ten_thousand(prevalence, *random.sample(_RATES, 2)))
    metric = random.choice(("ppv", "npv")) if prevalence >= COMMON else "ppv"
    return Exercise(Kind.BAYES, name, scenario, Clues.RATES, metric)


def _telling_points(curve: Curve) -> list[int]:
    """Those where a rate read off the wrong axis, or the wrong way round, is a wrong answer."""
    return [place for place, (x, y) in enumerate(curve) if 10 - x not in (x, y)]


@cache
def _curves() -> list[Curve]:
    """Three points on the grid's lines, on a curve that bends one way and has one best point."""

    def suits(curve: Curve) -> bool:
        slopes = [(v - y) / (u - x) for (x, y), (u, v) in pairwise(((0, 0), *curve, (10, 10)))]
        bends = slopes == sorted(slopes, reverse=True) and 1 not in slopes
        return bends and bool(_telling_points(curve))

    tenths = list(combinations(range(1, 10), len(LETTERS)))
    curves = (tuple(zip(xs, ys, strict=True)) for xs in tenths for ys in tenths if ys[0] > xs[0])
    return list(filter(suits, curves))


def _roc(random: Random, name: str) -> Exercise:
    story, curve = STORIES[name], random.choice(_curves())
    asks = random.choice(("sensitivity", "specificity", "floor", "informedness", "roc_auc", "ppv"))
    heights = [y - x for x, y in curve]
    best = heights.index(max(heights))
    place = best if asks == "informedness" else random.choice(_telling_points(curve))
    prevalence = random.choice(story.prevalences)
    steps = np.diff([(0, 0), *curve, (10, 10)], axis=0) * (100 - prevalence, prevalence)
    grades = np.arange(len(steps), 0, -1)  # of 1000 cases, the highest first
    negatives, positives = (np.repeat(grades, counts) for counts in steps.T)
    truth = np.arange(1000) < len(positives)
    scores = Scores(truth, np.concatenate([positives, negatives]))
    return Exercise(
        Kind.ROC,
        name,
        _scenario(story, scores, float(grades[place])),
        Clues.RATES,
        "sensitivity" if asks == "floor" else asks,
        LETTERS if asks in ("floor", "informedness") else (),
        LETTERS[place],
        curve,
    )


def _two_tests(random: Random, name: str) -> Exercise:
    """One is the more sensitive and the other the more specific, and one is clearly better here."""
    story, letters = STORIES[name], LETTERS[:2]
    metric = random.choice(("ppv", "npv", "accuracy", "expected_cost"))
    costs = _costs(random) if metric == "expected_cost" else None
    while True:
        prevalence = random.choice(story.prevalences)
        se, sp = random.sample(_RATES, 2), random.sample(_RATES, 2)
        if (se[0] > se[1]) == (sp[0] > sp[1]):
            continue
        matrices = [_per_ten_thousand(prevalence, *rates) for rates in zip(se, sp, strict=True)]
        tests = tuple(Classifier(m, name=x) for m, x in zip(matrices, letters, strict=True))
        scenario = replace(_scenario(story, matrices[0]), tests=tests).stating(costs=costs)
        posed = Exercise(Kind.TWO_TESTS, name, scenario, Clues.RATES, metric, letters)
        a, b = (each[metric].value for each in posed.analyses)
        if abs(a - b) >= (0.003 if metric == "npv" else 0.02) * max(1, a, b):
            return replace(posed, letter=letters[b < a if costs else b > a])
