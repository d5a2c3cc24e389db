"""Several models of many classes: side by side, and which is really better."""

from collections.abc import Iterator, Sequence

from metricsgui.model import Scenario, Value
from metricsgui.model.base.limits import Interval, Method
from metricsgui.model.studies.classes.average_limits import ClassLimits
from metricsgui.model.studies.classes.rivals import Pair, Rivals
from metricsgui.text import numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.comparing import verdicts
from metricsgui.text.language import _, say
from metricsgui.text.studies import interval_tables, intervals
from metricsgui.text.studies.classes import multiclass


class Compared:
    """It reads every row of every model."""

    def __init__(self, scenario: Scenario) -> None:
        self.names = [say(test.name) for test in scenario.tests]
        self.rivals = rivals = Rivals([ClassLimits.of(scenario, i) for i in range(len(self.names))])
        self.values = [multiclass.overall(each.summary, each) for each in rivals.models]
        self.differences = [_differences(pair) for pair in rivals.pairs]
        listed = {m for each in rivals.models for m in multiclass.listed_ids(each.summary)}
        self.ids = [metric for metric in multiclass.NAMES if metric in listed]

    def _table(self, columns: Sequence[tuple[str, dict[str, Number]]]) -> Table:
        rows: list[list[Entry]] = [
            [say(multiclass.NAMES[metric]), *(found.get(metric, "") for _name, found in columns)]
            for metric in self.ids
        ]
        return Table([_("Metric"), *(name for name, _found in columns)], rows)

    def side_by_side(self) -> Table:
        return self._table(list(zip(self.names, self.values, strict=True)))

    def _minus(self) -> Iterator[tuple[str, dict[str, Number]]]:
        for pair, found in zip(self.rivals.pairs, self.differences, strict=True):
            yield _("“{a}” minus “{b}”", a=self.names[pair.a], b=self.names[pair.b]), found

    def differences_tables(self) -> list[Table]:
        """One for each pair."""
        return [self._table([column]) for column in self._minus()]

    def whole_table(self, spans: bool) -> Table:
        """The differences always have their intervals, and the models' own values with `spans`."""
        values = self.side_by_side()
        values = interval_tables.spans_beside(values) if spans else values
        gaps = interval_tables.spans_beside(self._table(list(self._minus())))
        rows = [[*left, *right[1:]] for left, right in zip(values.rows, gaps.rows, strict=True)]
        return Table([*values.header, *gaps.header[1:]], rows)

    def verdict(self, pair: Pair) -> str:
        metric, gap = self.rivals.judged, pair.gaps.get(self.rivals.judged)
        a, b = (pair.b, pair.a) if gap and gap.difference < 0 else (pair.a, pair.b)
        words = {"metric": multiclass.NAMES[metric], "a": self.names[a], "b": self.names[b]}
        if gap is None:
            return _("{metric}: these cases cannot compare “{a}” and “{b}”.", **words)
        gap = gap if a == pair.a else gap.reversed
        evidence = _(
            "difference {value}, 95\u00a0% CI {span}; {p}",
            value=numbers.number(float(gap.difference)),
            span=verdicts.span(gap),
            p=verdicts.p_beside(gap, pair.p_adjusted),
        )
        if pair.better is None:
            return _(
                "{metric}: too close to tell between “{a}” and “{b}” ({evidence}).",
                evidence=evidence,
                **words,
            )
        return _("{metric}: “{a}” is better than “{b}” ({evidence}).", evidence=evidence, **words)

    def headline(self) -> str:
        pairs, winner = self.rivals.pairs, self.rivals.winner
        if len(pairs) == 1:
            return self.verdict(pairs[0])
        metric = multiclass.NAMES[self.rivals.judged]
        if winner is None:
            return _("{metric}: no model is clearly better than all the others.", metric=metric)
        name = self.names[winner]
        return _("{metric}: “{name}” is better than every other model.", metric=metric, name=name)

    def notes(self) -> list[str]:
        """On whom they were compared, and what allows for chance."""
        said, models = [], self.rivals.models
        for pair in self.rivals.pairs:
            names = {"a": self.names[pair.a], "b": self.names[pair.b]}
            sizes = {int(models[each].summary.table.counts.sum()) for each in (pair.a, pair.b)}
            if not pair.shared:
                said.append(_("“{a}” and “{b}” are compared as independent samples.", **names))
            elif sizes != {pair.shared}:
                cases = numbers.count(pair.shared)
                said.append(
                    _("“{a}” and “{b}” are compared on the {n} cases they share.", n=cases, **names)
                )
        if len(self.rivals.pairs) > 1:
            said.append(_("Each p allows for the number of pairs (Holm)."))
        chance = _(
            "Only one metric gets a verdict: among many intervals, one may miss 0 by chance."
        )
        return [*said, chance]

    def procedure(self) -> str:
        return _(
            "Differences between models had MOVER intervals, from each model's own limits and, on "
            "shared cases, the correlation of the cases' influence. One metric was tested "
            "({metric}), with Holm's adjustment for the number of pairs.",
            metric=multiclass.NAMES[self.rivals.judged],
        )


def _differences(pair: Pair) -> dict[str, Number]:
    return {
        metric: intervals.estimated(
            Value(float(gap.difference)),
            f"differences.{metric}",
            Interval(float(gap.low), float(gap.high), Method.MOVER),
        )
        for metric, gap in pair.gaps.items()
    }
