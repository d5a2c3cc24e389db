"""A set of exercises with no repeats, in variants that differ only in their numbers."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from metricsgui.model.base.messages import InputError
from metricsgui.model.evidence.dataset import Progress, counting, unwatched
from metricsgui.model.teaching.inventing import COMMON, FIRST_KINDS, MAX_NUMBER, exercise
from metricsgui.model.teaching.practice import Exercise, Kind, Verdict
from metricsgui.model.teaching.stories import FIRST_STORIES, MEDICAL, STORIES

MAX_COUNT, MAX_VARIANTS, MAX_IN_ALL, MAX_TITLE = 100, 30, 600, 80
LEVELS = "basic", "advanced"
SETTINGS = {
    "mixed": frozenset(STORIES),
    "medical": MEDICAL,
    "machine-learning": frozenset(STORIES) - MEDICAL,
}


class Topic(NamedTuple):
    kind: Kind
    basic: tuple[str, ...]  # what it asks at that level
    advanced: tuple[str, ...]


TOPICS = {
    "matrix": Topic(Kind.FILL, ("totals", "errors"), ("rates",)),
    "rates": Topic(
        Kind.COMPUTE,
        ("sensitivity", "specificity", "ppv", "npv", "accuracy"),
        ("fpr", "fnr", "ppv", "npv"),
    ),
    "roc": Topic(
        Kind.ROC, ("sensitivity", "specificity", "floor"), ("informedness", "roc_auc", "ppv")
    ),
    "bayes": Topic(Kind.BAYES, ("ppv",), ("ppv", "npv")),
    "summaries": Topic(
        Kind.COMPUTE,
        ("f1", "balanced_accuracy", "informedness"),
        ("mcc", "n_markedness", "jaccard", "fowlkes_mallows"),
    ),
    "choose": Topic(
        Kind.CHOOSE,
        ("sensitivity", "specificity", "ppv", "expected_cost"),
        ("balanced_accuracy", "f1", "pr_auc", "n_markedness"),
    ),
    "two-tests": Topic(Kind.TWO_TESTS, ("ppv", "npv"), ("accuracy", "expected_cost")),
    "likelihood": Topic(Kind.COMPUTE, ("lr_positive",), ("lr_positive", "lr_negative")),
}
# The stories in which each metric can be the one to choose.
_CHOSEN_IN = {
    "sensitivity": ("sepsis", "baggage"),
    "ppv": ("spam", "search"),
    "specificity": ("doping", "essays"),
    "balanced_accuracy": ("malaria", "vines"),
    "expected_cost": ("fraud", "welds"),
    **dict.fromkeys(("f1", "pr_auc", "n_markedness"), ("clinic", "camera", "reviews")),
}


@dataclass(frozen=True)
class Order:
    """What a teacher asks for. The same order always gives the same exercises."""

    topics: tuple[str, ...] = tuple(TOPICS)
    level: str = "basic"
    setting: str = "mixed"
    count: int = 10
    variants: int = 1
    seed: int = 1
    title: str = ""

    def __post_init__(self) -> None:
        if not self.topics:
            raise InputError("Choose at least one topic.")
        if not 1 <= self.count <= MAX_COUNT:
            raise InputError("A sheet has from 1 to {most} exercises.", most=MAX_COUNT)
        if not 1 <= self.variants <= MAX_VARIANTS:
            raise InputError("There can be from 1 to {most} variants.", most=MAX_VARIANTS)
        if self.count * self.variants > MAX_IN_ALL:
            raise InputError(
                "All the variants together can have at most {most} exercises.", most=MAX_IN_ALL
            )
        if not 1 <= self.seed <= MAX_NUMBER:
            raise InputError("The seed is a number from 1 to {most}.", most=MAX_NUMBER)
        if len(self.title) > MAX_TITLE:
            raise InputError("The title can have at most {most} characters.", most=MAX_TITLE)
        if self.count > (most := sum(len(_slots(self, topic)) for topic in set(self.topics))):
            raise InputError(
                "Without repeats, these topics, level and setting give at most {most}. Ask for "
                "fewer exercises, or add a topic.",
                most=most,
            )


class Slot(NamedTuple):
    """A place on the sheet, which each variant fills with its own numbers."""

    topic: str
    asks: str
    story: str


class Posed(NamedTuple):
    topic: str
    number: int  # under which the window has it
    exercise: Exercise


def variants(order: Order, progress: Progress = unwatched) -> list[list[Posed]]:
    random = Random(order.seed)
    slots = _plan(order, random)
    decks = {kind: _Deck(kind, random.randint(1, MAX_NUMBER)) for kind in Kind}
    sheets: list[list[Posed]] = [[] for _variant in range(order.variants)]
    on_sheet: list[set[object]] = [set() for _sheet in sheets]
    for slot in counting(slots, progress):
        in_slot: set[object] = set()
        draws, neighbour = decks[TOPICS[slot.topic].kind].draws(slot), None
        for sheet, taken in zip(sheets, on_sheet, strict=True):
            for posed in draws:
                given = _given(posed.exercise)
                if not (given in taken or given in in_slot or _copies(posed.exercise, neighbour)):
                    break
            sheet.append(posed)
            taken.add(given)
            in_slot.add(given)
            neighbour = posed.exercise
    return sheets


def _slots(order: Order, topic: str) -> list[Slot]:
    kind = TOPICS[topic].kind
    return [
        Slot(topic, asks, name)
        for asks in getattr(TOPICS[topic], order.level)
        for name, story in (FIRST_STORIES if kind in FIRST_KINDS else STORIES).items()
        if name in SETTINGS[order.setting]
        and (kind is not Kind.CHOOSE or name in _CHOSEN_IN[asks])
        and (not _computes_npv(kind, asks) or max(story.prevalences) >= COMMON)
    ]


def _computes_npv(kind: Kind, asks: str) -> bool:
    return asks == "npv" and kind is not Kind.TWO_TESTS


def _plan(order: Order, random: Random) -> list[Slot]:
    """The topics take turns. Each asks what it has asked least, in the story told least."""
    left = {topic: _slots(order, topic) for topic in TOPICS if topic in order.topics}
    turns = zip_longest(*([topic] * len(slots) for topic, slots in left.items()))
    shares = Counter([topic for turn in turns for topic in turn if topic][: order.count])
    asked: Counter[tuple[str, str]] = Counter()
    told: Counter[str] = Counter()
    plan: list[Slot] = []

    def wear(slot: Slot) -> tuple[int, bool, int, bool]:
        question = slot.topic, slot.asks
        waits = question == ("bayes", "npv")  # for the PPV
        nearby = any(s.story == slot.story and abs(_rank(s) - _rank(slot)) <= 1 for s in plan)
        return asked[question], waits, told[slot.story], nearby

    for topic in sorted(shares, key=lambda each: len(left[each])):  # those with little choice first
        random.shuffle(left[topic])
        for _place in range(shares[topic]):
            slot = min(left[topic], key=wear)
            left[topic].remove(slot)
            asked[topic, slot.asks] += 1
            told[slot.story] += 1
            plan.append(slot)
    return sorted(plan, key=_rank)


def _rank(slot: Slot) -> int:
    return list(TOPICS).index(slot.topic)


class _Deck:
    """A kind's exercises from some number on, each kept until a slot wants it."""

    def __init__(self, kind: Kind, number: int) -> None:
        self._kind, self._number = kind, number
        self._piles: dict[tuple[str, str], deque[tuple[int, Exercise]]] = defaultdict(deque)

    def draws(self, slot: Slot) -> Iterator[Posed]:
        pile = self._piles[slot.asks, slot.story]
        while True:
            while not pile:
                self._number = self._number % MAX_NUMBER + 1
                made = exercise(self._kind, self._number)
                self._piles[made.asks, made.story].append((self._number, made))
            posed = Posed(slot.topic, *pile.popleft())
            if _is_telling(posed.exercise):
                yield posed


def _is_telling(posed: Exercise) -> bool:
    """Whether confusing the rates or the errors, or ignoring the prevalence, is marked wrong."""
    if posed.options:
        return True
    guesses = (posed.slips[slip] for slip in ("even", "inverse") if slip in posed.slips)
    if posed.kind in (Kind.BAYES, Kind.ROC) and Verdict.RIGHT in map(posed.judge, guesses):
        return False
    matrix = posed.matrix
    if _computes_npv(posed.kind, posed.asks) and 100 * matrix.positives < COMMON * matrix.total:
        return False
    return matrix.fn != matrix.fp and matrix.tp * matrix.negatives != matrix.tn * matrix.positives


def _given(posed: Exercise) -> object:
    """Its numbers, whatever the size of the study."""
    if posed.curve:
        return posed.curve, posed.metric != "roc_auc" and posed.letter
    rates = ("sensitivity", "specificity", "accuracy")
    return tuple(round(each[rate].value, 9) for each in posed.analyses for rate in rates)


def _copies(posed: Exercise, neighbour: Exercise | None) -> bool:
    """Whether the number or the letter on the next desk would be marked right."""
    if neighbour is None or posed.kind is Kind.FILL:
        return False
    if posed.options:
        return posed.options.index(posed.choice) == neighbour.options.index(neighbour.choice)
    return posed.judge(neighbour.value) is Verdict.RIGHT
