"""Endless exercises with made-up numbers. A kind and a number always give the same one."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import combinations, pairwise
from random import Random

import numpy as np

from metricsgui.model.advice import Rule
from metricsgui.model.analysis import Analysis, analyse, analyse_each
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import OUTCOMES, Matrix
from metricsgui.model.base.messages import Phrase
from metricsgui.model.classifier import Classifier
from metricsgui.model.evidence.scores import Scores
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import Costs, Scenario
from metricsgui.model.source import Source
from metricsgui.model.teaching.stories import FIRST_STORIES, STORIES, Story

MAX_NUMBER = 999_999
LETTERS = "A", "B", "C"
COMMON = 30  # per cent. At a lower prevalence, any NPV rounds to nearly 1
CLOSE = 2  # tolerances


class Kind(Enum):
    FILL = auto()
    COMPUTE = auto()
    CHOOSE = auto()
    BAYES = auto()
    ROC = auto()
    TWO_TESTS = auto()


FIRST_KINDS = Kind.FILL, Kind.COMPUTE, Kind.CHOOSE


class Clues(Enum):
    """What a matrix is to be worked out from."""

    RATES = auto()
    TOTALS = auto()
    ERRORS = auto()


class Verdict(Enum):
    RIGHT = auto()
    CLOSE = auto()
    WRONG = auto()


_BASIC = ("sensitivity", "specificity", "ppv", "npv", "accuracy", "fpr", "fnr")
_COMPOSED = (
    *("f1", "jaccard", "fowlkes_mallows", "balanced_accuracy", "informedness"),
    *("n_markedness", "mcc", "lr_positive", "lr_negative"),
)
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


Curve = tuple[tuple[int, int], ...]  # each point's false and true positive rates, in tenths


def tolerance(value: float) -> float:
    """Two significant digits, with some slack for rounding along the way."""
    return 0.6 * 10.0 ** (math.floor(math.log10(abs(value))) - 1)


@dataclass(frozen=True)
class Exercise:
    kind: Kind
    story: str
    scenario: Scenario
    clues: Clues
    metric: str  # to compute, the right one to choose, or the one to choose by
    options: tuple[str, ...] = ()
    letter: str = ""  # the point that is asked about, or the right point or test
    curve: Curve = ()

    @cached_property
    def analyses(self) -> list[Analysis]:
        return analyse_each(self.scenario)

    @property
    def analysis(self) -> Analysis:
        return self.analyses[0]

    @property
    def matrix(self) -> Matrix:
        return self.analysis.point.rounded()

    @property
    def value(self) -> float:
        return self.analysis[self.metric].value

    @property
    def choice(self) -> str:
        """The right one of its options."""
        return self.letter or self.metric

    @property
    def asks(self) -> str:
        """Exercises of one kind that ask the same differ only in their story and numbers."""
        if self.kind is Kind.FILL:
            return self.clues.name.lower()
        return "floor" if self.curve and self.options and self.metric in _BASIC else self.metric

    def wrong_cells(self, counts: tuple[int, ...]) -> list[str]:
        triples = zip(OUTCOMES, counts, self.matrix.counts, strict=True)
        return [outcome for outcome, given, right in triples if given != right]

    def judge(self, given: float) -> Verdict:
        error = abs(given - self.value) / tolerance(self.value)
        return Verdict.RIGHT if error <= 1 else Verdict.CLOSE if error <= CLOSE else Verdict.WRONG

    @cached_property
    def slips(self) -> dict[str, float]:
        """What the usual mistakes give: another metric, or a wrong way to this one."""
        if self.kind is Kind.COMPUTE:
            return {m: self.analysis[m].value for m in _BASIC + _COMPOSED if m != self.metric}
        if self.metric == "roc_auc":
            return {"above": 1 - self.value}
        se, sp, fpr = (self.analysis[m].value for m in ("sensitivity", "specificity", "fpr"))
        if self.metric == "sensitivity":
            return {"fpr": fpr, "specificity": sp}
        if self.metric == "specificity":
            return {"axis": fpr, "sensitivity": se}
        p = self.analysis.prevalence
        own, other, share = (se, sp, p) if self.metric == "ppv" else (sp, se, 1 - p)
        return {
            "inverse": own,
            "even": own / (own + 1 - other),
            "numerator": own * share,
            "uncomplemented": own * share / (own * share + other * (1 - share)),
            "complement": 1 - self.value,
        }

    def mistaken_for(self, given: float) -> str | None:
        """The one slip that gives this value, if there is just one."""
        matches = [name for name, x in self.slips.items() if abs(given - x) <= tolerance(x)]
        return matches[0] if len(matches) == 1 else None

    @property
    def may_be_percentage(self) -> bool:
        """So an answer above 1 can only have meant per cent."""
        return METRICS[self.metric].high == 1

    def echoes(self, other: "Exercise") -> bool:
        return self.story == other.story or (
            self.asks == other.asks and self.kind is not Kind.BAYES  # which is one question
        )


def exercise(kind: Kind, number: int) -> Exercise:
    random = Random(f"{kind.name} {number}")
    name = random.choice(list(FIRST_STORIES if kind in FIRST_KINDS else STORIES))
    if kind not in FIRST_KINDS:
        return {Kind.BAYES: _bayes, Kind.ROC: _roc, Kind.TWO_TESTS: _two_tests}[kind](random, name)
    story = STORIES[name]
    scenario = _scenario(story, _matrix(random, story))
    clues = random.choice([Clues.RATES, *Clues])
    if kind is not Kind.CHOOSE:
        return Exercise(kind, name, scenario, clues, random.choice(_BASIC * 2 + _COMPOSED))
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
