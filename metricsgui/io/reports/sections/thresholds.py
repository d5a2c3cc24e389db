"""The best thresholds by every rule that applies, the advice's first, each cross-validated."""

from collections.abc import Iterator
from functools import cached_property

from metricsgui.io.reports.subject import Subject
from metricsgui.model import Analysis, presets
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.metrics.thresholds import FLOORS, RULES
from metricsgui.model.studies.choosing.proposals import (
    found_by,
    proposal,
    proposed_rule,
    tied_thresholds,
)
from metricsgui.model.studies.choosing.validation import Validation, search_of, validated
from metricsgui.text import numbers
from metricsgui.text.blocks import Data, Entry, Node, Number, Quoted, Table, text_of
from metricsgui.text.language import _
from metricsgui.text.studies import holdout, thresholds, validation

_FLOORS = (0.8, 0.9, 0.95, 0.99)
_TIES_PRINTED, _TIES_LISTED = 10, 1000
_COLUMNS = ("threshold", *thresholds.RATES, "value")


class _Best:
    """What one rule finds. `place` is where it stands under `decision` in the JSON."""

    def __init__(
        self,
        analysis: Analysis,
        place: str,
        rule: str,
        floor: float = 0.0,
        cut: float | None = None,
    ) -> None:
        self.judged = analysis if analysis.scores and analysis.test.choosing else None
        self.analysis = analysis = analysis.chooser
        self.place = place
        self.in_use = bool(place)  # not just one in the list of floors
        self.search = search_of(analysis, rule, floor)
        self.tied = found_by(analysis, rule, floor) if cut is None else (cut,)
        self.goal = thresholds.goal(rule, floor)
        self.warning = thresholds.warning(analysis, self.tied[0]) if self.tied else ""

    @cached_property
    def checked(self) -> Validation | None:
        scores = self.analysis.scores
        return (
            validated(scores, self.search, with_safe=self.in_use) if scores and self.tied else None
        )

    def _named(self, row: list[Number], *path: str) -> list[Number]:
        modelled = self.analysis.scores is None
        return [
            number._replace(id=".".join([self.place, *path, key]), modelled=modelled)
            for key, number in zip(_COLUMNS, row, strict=True)
        ]

    def _at(self, *cuts: float) -> list[list[Number]]:
        return thresholds.search_rows(self.analysis, self.search, cuts, self.judged)

    def _judged_row(self, judged: Analysis) -> list[Number]:
        return thresholds.search_rows(judged, self.search, self.tied[:1])[0]

    def rows(self) -> Iterator[list[Entry]]:
        label = self.goal
        if len(self.tied) > 1:
            label = _("{rule} ({n} tie)", rule=label, n=numbers.count(len(self.tied)))
        for row in self._at(*self.tied[:_TIES_PRINTED]):
            yield [label, *self._named(row)]
        if self.judged and self.tied:
            label = _("{rule}, judged", rule=self.goal)
            yield [label, *self._named(self._judged_row(self.judged), "judged")]
        elif self.checked:
            row = validation.row(self.analysis, self.tied[0], self.checked)
            label = _("{rule}, cross-validated", rule=self.goal)
            spread = row[0]._replace(id=f"{self.place}.threshold_interval")
            yield [label, spread, *self._named(row, "cross_validated")[1:]]
        if self.checked:
            safe = self.checked.safe
            if safe and safe.value != self.tied[0]:
                label = _("{rule}, safe", rule=self.goal)
                yield [label, *self._named(self._at(safe.value)[0], "safe")]

    def floor_nodes(self) -> Iterator[Node]:
        if self.checked and self.checked.floor_limits:
            reading = validation.floor_reading(self.analysis, self.search, self.checked)
            yield f"{self.goal}. {reading}"
            rate = self._at(self.tied[0])[0][_COLUMNS.index(self.search.rule)]
            rate = rate._replace(id=f"{self.place}.floor_interval")
            yield Quoted([rate._replace(interval=self.checked.floor_limits)], self.goal)

    def keys(self) -> dict[str, object] | None:
        if not self.tied:
            return None
        checked = self.checked
        keys = _plain(self._at(self.tied[0])[0]) | {
            "rule": self.search.rule,
            "warning": self.warning or None,
            "ties": len(self.tied),
            "tied_thresholds": self.tied[:_TIES_LISTED],
            "threshold_interval": checked.spread if checked else None,
            "cross_validated": {"value": None, "reason": validation.why_not(self.analysis)},
        }
        if self.judged:
            keys["cross_validated"] = {"value": None, "reason": holdout.judged_row(self.judged)}
            keys["judged"] = _plain(self._judged_row(self.judged))
        elif checked:
            held_out = _plain(validation.row(self.analysis, self.tied[0], checked))
            keys["cross_validated"] = {key: held_out[key] for key in _COLUMNS[1:]}
        if self.search.rule in FLOORS:
            keys["at_least"] = self.search.floor
            keys["floor_interval"] = checked.floor_limits if checked else None
        if self.search.rule in FLOORS and self.in_use:
            safe = checked.safe if checked else None
            keys["safe"] = _plain(self._at(safe.value)[0]) if safe else None
        return keys


def _plain(row: list[Number]) -> dict[str, object]:
    return {key: number.value for key, number in zip(_COLUMNS, row, strict=True)}


def build(subject: Subject) -> Iterator[Node]:
    analysis, advised_rule = subject.analysis, proposed_rule(subject.analysis)
    yield Data({"decision": {"proposed_rule": advised_rule}})
    if analysis.ranking is None:
        yield Data({"decision": {"proposed": None, "chosen": None}})
        return
    by_rule = {
        rule: _Best(analysis, f"best_thresholds.{rule}", rule)
        for rule in dict.fromkeys([advised_rule, *RULES])
    }

    def entry(place: str, rule: Threshold | None) -> _Best | None:
        if rule is None:
            return None
        if rule.criterion in FLOORS:
            return _Best(analysis, place, rule.criterion, rule.floor, rule.value)
        return by_rule.get(rule.criterion) or _Best(analysis, place, rule.criterion)

    proposed = entry("proposed", proposal(analysis))
    chosen = entry("chosen", analysis.test.rule_in_force if tied_thresholds(analysis) else None)
    caveat = validation.why_not(analysis.chooser) or validation.method()
    if analysis.scores and analysis.test.choosing:
        caveat = holdout.judged_row(analysis)
    elif everybody := holdout.who_chooses(analysis):
        caveat = f"{everybody} {caveat}"
    if subject.printed:
        if analysis.scores or analysis.model_requested:
            yield from _printed(analysis, proposed, chosen, list(by_rule.values()), caveat)
        else:  # only a spreadsheet keeps the model's thresholds unasked
            rows = (row for best in by_rule.values() for row in best.rows())
            for label, *cells in rows:
                yield Quoted([cell for cell in cells if isinstance(cell, Number)], text_of(label))
        return
    floors = [
        {"metric": metric, "at_least": floor, "best": _Best(analysis, "", metric, floor).keys()}
        for metric in FLOORS
        for floor in _FLOORS
    ]
    decision = {
        "modelled": analysis.ranking.modelled,
        "proposed": proposed.keys() if proposed else None,
        "chosen": chosen.keys() if chosen else None,
        "best_thresholds": {rule: best.keys() for rule, best in by_rule.items()},
        "floors": floors,
        "caveat": caveat,
    }
    yield Data({"decision": decision})


def _printed(
    analysis: Analysis,
    proposed: _Best | None,
    chosen: _Best | None,
    others: list[_Best],
    caveat: str,
) -> Iterator[Node]:
    if chosen and not (proposed and proposed.search == chosen.search):
        yield _("The rule in use: {rule}.", rule=chosen.goal)
        from_answers = proposed and proposed.search.rule in ("cost", *FLOORS)
        if presets.is_clinical(analysis.scenario) and not from_answers:  # it would only compete
            proposed = None
    if proposed:
        asked = analysis.scenario.aim(analysis.test).floor
        yield _("The advice's rule: {rule}.", rule=thresholds.goal(proposed.search.rule, asked))
        yield from filter(
            None, [thresholds.lowered(asked, proposed.search.floor), proposed.warning]
        )
    shown: dict[object, _Best] = {}
    for best in (proposed, chosen, *others):
        if best and best.tied:
            shown.setdefault(best.search, best)
    if shown:
        header = [_("Rule"), *thresholds.header(analysis), _("Its metric")]
        yield Table(header, [row for best in shown.values() for row in best.rows()])
        for best in shown.values():
            yield from best.floor_nodes()
        yield caveat
