"""The cases that chose a threshold beside those that judge it, in words and a table."""

from collections.abc import Mapping, Sequence

from metricsgui.model import Analysis
from metricsgui.model.base.limits import Interval
from metricsgui.model.classifier import Choosing
from metricsgui.model.intervals import interval
from metricsgui.model.metrics.thresholds import FLOORS
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table, counted
from metricsgui.text.language import _, say
from metricsgui.text.lists import joined, listed
from metricsgui.text.studies import intervals

_COMPARED = ("sensitivity", "specificity", "ppv", "npv", "informedness", "f1", "roc_auc")


def _apart(analysis: Analysis) -> Choosing:
    assert analysis.test.choosing
    return analysis.test.choosing


def who_chooses(analysis: Analysis) -> str:
    """Nothing, where the cases described are the ones that choose."""
    choosing, view = analysis.test.choosing, analysis.test.view
    if analysis.scores is None or not (choosing or view):
        return ""
    if choosing is None:
        return _(
            "Groups share one threshold, so these choices and their results are of all the cases."
        )
    judged = f"{say(choosing.judged)}, {say(view.name)}" if view else choosing.judged
    first, second = evidence.cases(analysis.chooser), evidence.cases(analysis)
    tests = analysis.scenario.tests
    if by_hand := [test.name for test in tests if test.picked_on_judged]:
        return _(
            "Thresholds were to be chosen on “{choosing}” ({first}). But for {tests} the "
            "threshold was moved by hand, so “{judged}” ({second}) is no longer an independent "
            "check of it.",
            choosing=choosing.name,
            first=first,
            tests=listed(by_hand, len(tests)),
            judged=judged,
            second=second,
        )
    return parts(choosing.name, first, judged, second)


def parts(choosing: str, first: str, judged: str, second: str) -> str:
    """Each name is followed by its size."""
    return _(
        "Thresholds are chosen on “{choosing}” ({first}), and judged on “{judged}” ({second}).",
        choosing=choosing,
        first=first,
        judged=judged,
        second=second,
    )


def estimates(analysis: Analysis, metric_ids: Sequence[str], place: str) -> dict[str, Number]:
    return {
        each: intervals.estimated(analysis[each], f"{place}.{each}", interval(analysis, each))
        for each in metric_ids
    }


def sides(analysis: Analysis) -> dict[str, dict[str, Number]]:
    """By their keys in the JSON."""
    compared = (*_COMPARED, "expected_cost") if analysis.scenario.costs else _COMPARED
    both = {"choosing": analysis.chooser, "judged": analysis}
    return {side: estimates(each, compared, f"validation.{side}") for side, each in both.items()}


def beside(columns: Sequence[Mapping[str, Number]]) -> list[list[Entry]]:
    """A row for each metric, with its value and interval in each column."""
    return [
        [metrics.name(each), *(intervals.with_span(column[each]) for column in columns)]
        for each in columns[0]
    ]


def table(analysis: Analysis, found: Mapping[str, Mapping[str, Number]]) -> Table:
    choosing, scenario = _apart(analysis), analysis.scenario
    sizes = dict(zip(found, (analysis.chooser.observed, analysis.observed), strict=True))
    counts: list[list[Entry]] = [
        [
            _("Cases of “{name}”", name=name),
            *(
                counted(getattr(seen, key), f"validation.{side}.{key}")
                for side, seen in sizes.items()
            ),
        ]
        for key, name in (("positives", scenario.positive), ("negatives", scenario.negative))
    ]
    header = [
        _("Metric"),
        _("Choosing: {rows}", rows=say(choosing.name)),
        _("Judged: {rows}", rows=say(choosing.judged)),
    ]
    return Table(header, [*beside(list(found.values())), *counts])


def reading(analysis: Analysis) -> str:
    """Of the threshold in force."""
    rule, choosing = analysis.test.rule_in_force, _apart(analysis)
    assert rule
    if analysis.test.picked_on_judged:
        return _(
            "This threshold was moved by hand with the judged cases in view, so they are no longer "
            "an independent check."
        )
    if not rule.criterion:
        return _(
            "No rule chose this threshold. If it was fixed beforehand, it flatters neither set."
        )
    honest = _(
        "“{judged}” had no say in the threshold, so its results need no correction for optimism.",
        judged=choosing.judged,
    )
    return joined(honest, of_the_floor(analysis))


def of_the_floor(analysis: Analysis) -> str:
    """Whether it holds on the judged cases, which the sentence before has named."""
    rule = analysis.test.rule_in_force
    if rule is None or rule.criterion not in FLOORS:
        return ""
    metric_id, floor = rule.criterion, rule.floor
    limits = interval(analysis, metric_id)
    if not isinstance(limits, Interval):
        return ""
    said = {
        "metric": metrics.in_a_sentence(metric_id),
        "value": numbers.percent(analysis[metric_id].value),
        "span": intervals.span(limits, percent=True),
        "floor": numbers.percent(floor),
    }
    if limits.low >= floor:
        return _("There, {metric} is {value} ({span}): it meets {floor}.", **said)
    if limits.high < floor:
        return _("There, {metric} is {value} ({span}): it falls short of {floor}.", **said)
    return _("There, {metric} is {value} ({span}), which may or may not meet {floor}.", **said)


def procedure(analysis: Analysis) -> str:
    """Without sizes, which differ from test to test and stand beside the rows read."""
    choosing = _apart(analysis)
    return _(
        "The cases of “{choosing}” were set apart to choose any threshold or recalibration. The "
        "results are those of “{judged}”, with no correction for optimism.",
        choosing=choosing.name,
        judged=choosing.judged,
    )


def judged_row(analysis: Analysis) -> str:
    """What the rows of a table of best thresholds describe."""
    choosing = _apart(analysis)
    return _(
        "“Judged” is the same threshold on “{judged}”, so no cross-validation is needed. The "
        "other rows describe “{choosing}”.",
        judged=choosing.judged,
        choosing=choosing.name,
    )
