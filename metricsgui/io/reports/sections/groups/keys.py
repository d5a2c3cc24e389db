"""The groups in the JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

import numpy as np

from metricsgui.io.reports.report import merged
from metricsgui.io.reports.sections.classes import averages, class_matrix, per_class
from metricsgui.io.reports.subject import Subject
from metricsgui.model import METRICS, Analysis
from metricsgui.model.studies.groups.binning import Kind
from metricsgui.model.studies.groups.causes import SPLIT_METRICS
from metricsgui.model.studies.groups.results import CLASS_METRICS, OF_CLASSES, Groups
from metricsgui.text.blocks import (
    Data,
    Number,
)
from metricsgui.text.studies import groups as words

_ALSO_COMPARED = ("accuracy", "balanced_accuracy", "mcc", "fpr", "pr_auc")

Keys = dict[str, object]


def keys(active: Groups, every: Sequence[Groups], headline: str, binary: bool) -> Keys:
    """The top of each entry is of the active test. With several, `tests` has each of them."""
    found = {groups: _entries(groups, binary) for groups in every}
    compared = {groups: _comparisons(groups, headline, binary) for groups in every}
    entries, pairs = dict(found[active]), dict(compared[active])
    if len(active.everybody.scenario.tests) > 1:
        entries = {name: entry | _by_test(found, name) for name, entry in entries.items()}
        pairs = {names: pair | _by_test(compared, names) for names, pair in pairs.items()}
    metric_ids = words.tabulated_metrics(active, headline)
    about: Keys = {
        "column": active.column,
        "common_prevalence": active.everybody.prevalence if binary else None,
        "verdicts": {_key(each): words.verdict(active, each) for each in metric_ids},
    }
    if active.kind is Kind.FOLDS:
        spreads = {m: active.spread(m) for m in active.metrics if (m in CLASS_METRICS) != binary}
        about["folds"] = {_key(m): each._asdict() for m, each in spreads.items() if each}
    return {
        "grouping": about,
        "groups": [{"name": name, **entry} for name, entry in entries.items()],
        "group_comparison": [{"a": a, "b": b, **pair} for (a, b), pair in pairs.items()],
    }


def _by_test(found: Mapping[Groups, Mapping[Any, Keys]], key: object) -> Keys:
    tests = ((str(groups.everybody.test.name), own) for groups, own in found.items() if key in own)
    return {"tests": [{"name": name, **own[key]} for name, own in tests]}


def _key(metric_id: str) -> str:
    return metric_id.removeprefix(OF_CLASSES)


def _entries(groups: Groups, binary: bool) -> dict[str, Keys]:
    entries: dict[str, Keys] = {}
    for index, (part, group) in enumerate(zip(groups.parts, groups.analyses, strict=True)):
        entry = entries[str(part.name)] = {"cases": part.cases, **_of_classes(group)}
        if binary:
            entry["prevalence"] = group.measured_prevalence
            entry["matrix"] = group.observed and asdict(group.observed)
            entry["metrics"] = _numbers(groups, index, METRICS)
            entry["at_common_prevalence"] = _numbers(groups.levelled, index, SPLIT_METRICS)
    return entries


def _numbers(groups: Groups, index: int, metric_ids: Iterable[str]) -> dict[str, Number]:
    return {m: words.number(groups.estimates(m)[index], f"groups.{m}") for m in metric_ids}


def _of_classes(group: Analysis) -> Keys:
    """The same keys as all the cases have."""
    if group.test.table is None:
        return {}
    subject = Subject(group, binary=False, printed=False)
    nodes = (node for each in (class_matrix, averages, per_class) for node in each.build(subject))
    return merged(node.keys for node in nodes if isinstance(node, Data))


def _comparisons(groups: Groups, headline: str, binary: bool) -> dict[tuple[str, str], Keys]:
    names = [str(part.name) for part in groups.parts]
    pairs: dict[tuple[int, int], dict[str, Any]] = {
        pair: {
            "paired": False,
            **dict.fromkeys(("difference", "interval", "z", "p", "p_adjusted", "better")),
            "differences": {},
            "leads": {},
        }
        for pair in combinations(range(len(names)), 2)
    }
    wanted = *words.tabulated_metrics(groups, headline), *(_ALSO_COMPARED if binary else ())
    for metric_id in filter(groups.metrics.__contains__, dict.fromkeys(wanted)):
        gaps, ahead = groups.gaps(metric_id), groups.ahead(metric_id)
        tests = np.transpose(groups.delong(gaps)).tolist() if metric_id == "roc_auc" else None
        for place, (a, b) in enumerate(zip(gaps.a.tolist(), gaps.b.tolist(), strict=True)):
            better = next((names[x] for x, y in ((a, b), (b, a)) if x in ahead.get(y, ())), None)
            entry, gap = pairs[a, b], words.difference(groups, metric_id, place)
            lead = {"p_adjusted": gaps.p_adjusted[place], "better": better}
            entry["differences"][_key(metric_id)], entry["leads"][_key(metric_id)] = gap, lead
            if tests:
                z, p = tests[place]
                entry |= {"difference": gap.value, "interval": gap.interval, "z": z, "p": p, **lead}
    for (a, b), entry in pairs.items() if binary else ():
        split = {each: groups.causes(each, a, b) for each in SPLIT_METRICS}
        entry["split"] = {
            each: {cause: words.number(part, "") for cause, part in found._asdict().items()}
            for each, found in split.items()
            if found
        }
    return {(names[a], names[b]): entry for (a, b), entry in pairs.items()}
