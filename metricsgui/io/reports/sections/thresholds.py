"""The best thresholds by every rule that applies, the advice's first."""

from collections.abc import Iterator
from typing import NamedTuple

from metricsgui.io.reports.subject import Subject
from metricsgui.model import Analysis
from metricsgui.model.metrics.thresholds import FLOORS, RULES
from metricsgui.model.studies.proposals import found_by, proposed_rule
from metricsgui.text import numbers
from metricsgui.text.blocks import Data, Node, Number, Table
from metricsgui.text.language import _, say
from metricsgui.text.studies import thresholds

_FLOORS = (0.8, 0.9, 0.95, 0.99)
_TIES_PRINTED, _TIES_LISTED = 10, 1000


class _Best(NamedTuple):
    tied: tuple[float, ...]
    rows: list[list[Number]]  # for the first few: the threshold, then its rates
    warning: str


def build(subject: Subject) -> Iterator[Node]:
    analysis, proposed = subject.analysis, proposed_rule(subject.analysis)
    yield Data({"decision": {"proposed_rule": proposed}})
    if analysis.ranking is None:
        return
    found = {rule: _best(analysis, rule) for rule in dict.fromkeys([proposed, *RULES])}
    caveat = thresholds.caveat(analysis)
    if first := found[proposed]:
        yield _("The advice's rule: {rule}.", rule=thresholds.GOALS[proposed])
        if first.warning:
            yield first.warning
    if any(found.values()):
        yield _table(analysis, {rule: best for rule, best in found.items() if best})
        yield caveat

    if not subject.printed:
        decision = {
            "modelled": analysis.ranking.modelled,
            "best_thresholds": {rule: _keys(best) for rule, best in found.items()},
            "floors": [
                {"metric": metric, "at_least": floor, "best": _keys(_best(analysis, metric, floor))}
                for metric in FLOORS
                for floor in _FLOORS
            ],
            "caveat": caveat,
        }
        yield Data({"decision": decision})


def _best(analysis: Analysis, rule: str, floor: float = 0) -> _Best | None:
    assert analysis.ranking
    tied, modelled = found_by(analysis, rule, floor), analysis.ranking.modelled
    if not tied:
        return None
    rows = [
        [
            number._replace(id=f"best_thresholds.{rule}.{key}", modelled=modelled)
            for key, number in zip(("threshold", *thresholds.RATES), row, strict=True)
        ]
        for row in thresholds.rows_at(analysis, tied[:_TIES_PRINTED])
    ]
    return _Best(tied, rows, thresholds.warning(analysis, tied[0]))


def _table(analysis: Analysis, found: dict[str, _Best]) -> Table:
    labels: list[str] = []
    for rule, best in found.items():
        label = say(thresholds.GOALS[rule])
        if len(best.tied) > 1:
            label = _("{rule} ({n} tie)", rule=label, n=numbers.count(len(best.tied)))
        labels += [label] * len(best.rows)
    rows = [row for best in found.values() for row in best.rows]
    return thresholds.labelled(labels, Table(thresholds.header(analysis), rows), _("Rule"))


def _keys(best: _Best | None) -> dict[str, object] | None:
    if best is None:
        return None
    threshold, *rates = (number.value for number in best.rows[0])
    return {
        "threshold": threshold,
        **dict(zip(thresholds.RATES, rates, strict=True)),
        "warning": best.warning or None,
        "ties": len(best.tied),
        "tied_thresholds": best.tied[:_TIES_LISTED],
    }
