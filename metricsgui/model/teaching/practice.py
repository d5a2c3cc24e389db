"""An exercise, its right answer, and how an answer is marked."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from metricsgui.model.analysis import Analysis, analyse_each
from metricsgui.model.base.caching import cached_property
from metricsgui.model.base.confusion import OUTCOMES, Matrix
from metricsgui.model.metrics import METRICS
from metricsgui.model.scenario import Scenario

LETTERS = "A", "B", "C"
CLOSE = 2  # tolerances


class Kind(Enum):
    FILL = auto()
    COMPUTE = auto()
    CHOOSE = auto()
    BAYES = auto()
    ROC = auto()
    TWO_TESTS = auto()


class Clues(Enum):
    """What a matrix is to be worked out from."""

    RATES = auto()
    TOTALS = auto()
    ERRORS = auto()


class Verdict(Enum):
    RIGHT = auto()
    CLOSE = auto()
    WRONG = auto()


BASIC = ("sensitivity", "specificity", "ppv", "npv", "accuracy", "fpr", "fnr")
COMPOSED = (
    *("f1", "jaccard", "fowlkes_mallows", "balanced_accuracy", "informedness"),
    *("n_markedness", "mcc", "lr_positive", "lr_negative"),
)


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
        return "floor" if self.curve and self.options and self.metric in BASIC else self.metric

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
            return {m: self.analysis[m].value for m in BASIC + COMPOSED if m != self.metric}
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
