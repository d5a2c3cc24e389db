"""Whether each two tests differ by more than chance."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from metricsgui.io.reports.subject import Subject
from metricsgui.model.base.limits import Method
from metricsgui.model.studies.comparison import Comparison, Pair, favoured
from metricsgui.text.blocks import Data, Node, Number, Quoted, counted, plain
from metricsgui.text.language import _, say
from metricsgui.text.studies import compare, unpaired

_ONLY_OF_PAIRS = ("difference", "interval", "z", "p", "better", "mcnemar")


class _Finding(NamedTuple):
    sentences: list[str]
    numbers: dict[str, list[Number]]  # by the name of the test that they come from
    keys: dict[str, object]


def build(subject: Subject) -> Iterator[Node]:
    comparison = subject.comparison
    pairs = {(pair.a, pair.b): pair for pair in comparison.pairs()}
    couples, entries = list(combinations(range(len(comparison.analyses)), 2)), []
    for a, b in couples:
        pair = pairs.get((a, b))
        found = _paired(comparison, pair) if pair else _unpaired(comparison, a, b)
        first, second = compare.name(comparison, a), compare.name(comparison, b)
        yield _("“{a}” against “{b}”", a=first, b=second)
        yield from (sentence.strip() for sentence in found.sentences)
        for heading, numbers in found.numbers.items():
            yield Quoted(numbers, first, second, heading)
        if found.keys:
            names = {"a": _name(comparison, a), "b": _name(comparison, b)}
            entries.append({**names, "paired": pair is not None, **found.keys})
    if len(couples) > 1:
        yield say(compare.UNADJUSTED)
    yield Data({"comparison": sorted(entries, key=lambda entry: not entry["paired"])})


def _name(comparison: Comparison, index: int | None) -> str | None:
    return None if index is None else str(comparison.scenario.tests[index].name)


def _paired(comparison: Comparison, pair: Pair) -> _Finding:
    areas, calls = _delong(comparison, pair), _mcnemar(comparison, pair)
    return _Finding(
        areas.sentences + calls.sentences, areas.numbers | calls.numbers, areas.keys | calls.keys
    )


def _delong(comparison: Comparison, pair: Pair) -> _Finding:
    first, second = (comparison.analyses[index]["roc_auc"].value for index in (pair.a, pair.b))
    areas, measured = pair.areas, first - second if comparison.both_scored(pair) else math.nan
    difference = plain(areas.difference if areas else measured, "roc_auc_difference")
    numbers = []
    if areas:
        limits = areas.low, areas.high
        difference = difference._replace(interval=limits, method=Method.DELONG.value)
        numbers = [difference, plain(areas.z, "z"), plain(areas.p, "p")]
    verdict = compare.area_verdict(comparison, pair)
    return _Finding(
        [f"{verdict} {compare.area_evidence(comparison, pair)}"],
        {"DeLong": numbers},
        {
            "differences": {"roc_auc": difference} if areas else {},
            "difference": difference.value,
            "interval": difference.interval,
            "z": areas and areas.z,
            "p": areas and areas.p,
            "better": areas and _name(comparison, favoured(pair, areas.difference, areas.p)),
            "verdict": verdict,
        },
    )


def _mcnemar(comparison: Comparison, pair: Pair) -> _Finding:
    numbers, splits = [], []
    for prefix, split in {
        "mcnemar": pair.calls.overall,
        "mcnemar.positives": pair.calls.positives,
        "mcnemar.negatives": pair.calls.negatives,
    }.items():
        method = "exact" if split.exact else "chi_squared"
        found = {
            "only_a_right": counted(split.only_a),
            "only_b_right": counted(split.only_b),
            "p": plain(split.p)._replace(method=method),
        }
        numbers += [number._replace(id=f"{prefix}.{key}") for key, number in found.items()]
        better = _name(comparison, compare.favoured_calls(pair, split))
        bare = {key: number.value for key, number in found.items()}
        splits.append({**bare, "method": method, "better": better})
    overall, positives, negatives = splits
    verdict = compare.calls_verdict(comparison, pair)
    keys = {**overall, "positives": positives, "negatives": negatives, "verdict": verdict}
    sentence = f"{verdict} {compare.calls_evidence(comparison, pair)}"
    return _Finding([sentence], {"McNemar": numbers}, {"mcnemar": keys})


def _unpaired(comparison: Comparison, a: int, b: int) -> _Finding:
    verdict, evidence = unpaired.lines(comparison, a, b)
    found = {
        gap.metric: plain(gap.difference, f"differences.{gap.metric}")._replace(
            interval=(gap.low, gap.high), method="newcombe"
        )
        for gap in comparison.gaps(a, b)
    }
    keys = {"differences": found, **dict.fromkeys(_ONLY_OF_PAIRS), "verdict": verdict}
    numbers = {"Newcombe": list(found.values())}
    return _Finding([f"{verdict} {evidence}"], numbers, keys if found else {})
