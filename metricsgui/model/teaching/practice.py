"""Endless exercises with made-up numbers. A kind and a number always give the same one."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import NamedTuple

from metricsgui.model.advice import Rule
from metricsgui.model.analysis import Analysis, analyse
from metricsgui.model.base.confusion import OUTCOMES, Matrix
from metricsgui.model.base.messages import Phrase
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import Costs, Priority, Scenario
from metricsgui.model.source import Source

MAX_NUMBER = 999_999


class Kind(Enum):
    FILL = auto()
    COMPUTE = auto()
    CHOOSE = auto()


class Clues(Enum):
    """What a matrix is to be worked out from."""

    RATES = auto()
    TOTALS = auto()
    ERRORS = auto()


class Verdict(Enum):
    RIGHT = auto()
    CLOSE = auto()
    WRONG = auto()


class Story(NamedTuple):
    positive: Phrase
    negative: Phrase
    prevalences: tuple[int, ...]  # per cent, and well away from the line between rare and common
    priority: Priority = Priority.NONE
    prevalence_known: bool = True
    priced: bool = False


_RARE, _COMMON = (1, 2, 4, 5), (30, 40, 50, 60)
_SICK, _HEALTHY = Phrase("Sick"), Phrase("Healthy")
STORIES = {
    "sepsis": Story(Phrase("Sepsis"), Phrase("No sepsis"), (4, 5, 10), Priority.CATCH_ALL),
    "baggage": Story(Phrase("Dangerous"), Phrase("Harmless"), _RARE, Priority.CATCH_ALL),
    "spam": Story(Phrase("Spam"), Phrase("Real mail"), _COMMON, Priority.TRUST_POSITIVES),
    "search": Story(Phrase("Relevant"), Phrase("Irrelevant"), _COMMON, Priority.TRUST_POSITIVES),
    "doping": Story(Phrase("Doped"), Phrase("Clean"), _RARE, Priority.SPARE_NEGATIVES),
    "essays": Story(Phrase("Copied"), Phrase("Original"), (5, 10), Priority.SPARE_NEGATIVES),
    "malaria": Story(Phrase("Infected"), Phrase("Not infected"), _COMMON, prevalence_known=False),
    "vines": Story(_SICK, _HEALTHY, _COMMON, prevalence_known=False),
    "fraud": Story(Phrase("Fraud"), Phrase("Genuine"), _RARE, priced=True),
    "welds": Story(Phrase("Faulty"), Phrase("Sound"), (4, 5, 10), priced=True),
    "clinic": Story(_SICK, _HEALTHY, _RARE + _COMMON),
    "camera": Story(Phrase("Animal"), Phrase("No animal"), _RARE + _COMMON),
    "reviews": Story(Phrase("Complaint"), Phrase("No complaint"), _RARE + _COMMON),
}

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


@dataclass(frozen=True)
class Exercise:
    kind: Kind
    story: str
    scenario: Scenario
    clues: Clues
    metric: str  # to compute, or the right one to choose
    options: tuple[str, ...] = ()

    @cached_property
    def analysis(self) -> Analysis:
        return analyse(self.scenario)

    @property
    def matrix(self) -> Matrix:
        return self.analysis.point.rounded()

    def wrong_cells(self, counts: tuple[int, ...]) -> list[str]:
        triples = zip(OUTCOMES, counts, self.matrix.counts, strict=True)
        return [outcome for outcome, given, right in triples if given != right]

    def judge(self, given: float, metric: str | None = None) -> Verdict:
        """Right to two significant digits, with some slack for rounding along the way."""
        right = self.analysis[metric or self.metric].value
        digit = 10.0 ** (math.floor(math.log10(abs(right))) - 1)
        error = abs(given - right) / digit
        return Verdict.RIGHT if error <= 0.6 else Verdict.CLOSE if error <= 1.2 else Verdict.WRONG

    def mistaken_for(self, given: float) -> str | None:
        """The one other metric that has this value, if there is just one."""
        others = (m for m in _BASIC + _COMPOSED if m != self.metric)
        matches = [m for m in others if self.judge(given, m) is Verdict.RIGHT]
        return matches[0] if len(matches) == 1 else None

    @property
    def may_be_percentage(self) -> bool:
        """So an answer above 1 can only have meant per cent."""
        return METRICS[self.metric].high == 1


def exercise(kind: Kind, number: int) -> Exercise:
    random = Random(f"{kind.name} {number}")
    name = random.choice(list(STORIES))
    story = STORIES[name]
    scenario = Scenario.of(
        _matrix(random, story),
        positive=story.positive,
        negative=story.negative,
        source=Source(Phrase("Practice"), illustrative=True),
    )
    clues = random.choice([Clues.RATES, *Clues])
    if kind is not Kind.CHOOSE:
        return Exercise(kind, name, scenario, clues, random.choice(_BASIC * 2 + _COMPOSED))
    scenario = scenario.stating(
        priority=story.priority,
        prevalence_known=story.prevalence_known,
        costs=Costs(random.choice((200, 400, 500)), random.choice((5, 10)))
        if story.priced
        else None,
    )
    if analyse(scenario).advice.rule is Rule.RARE_POSITIVES:
        scenario = replace(scenario, threshold_open=random.random() < 0.5)
    advice = analyse(scenario).advice
    options = [advice.metric, *random.sample(_DISTRACTORS[advice.rule], 3)]
    random.shuffle(options)
    return Exercise(kind, name, scenario, clues, advice.metric, tuple(options))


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
