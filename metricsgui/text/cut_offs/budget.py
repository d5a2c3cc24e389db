"""What flagging the top cases gains, in words and a table."""

from metricsgui.model import METRICS, Analysis
from metricsgui.model.decision_rule import BUDGETS, FLAGGED_COUNT, FLAGGED_SHARE
from metricsgui.model.intervals.at_threshold import at_threshold
from metricsgui.model.metrics.thresholds import Aim
from metricsgui.model.studies.cut_offs.budget import FLAGGED, LIFT, within_budget
from metricsgui.text import numbers
from metricsgui.text.blocks import Number, Table, counted
from metricsgui.text.cut_offs.estimates import estimate, quoted
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.studies import intervals, thresholds

MEASURES = {"gain": METRICS["sensitivity"], "ppv": METRICS["ppv"], "lift": LIFT}
_TOP_SHARES = (0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5)


def in_force(analysis: Analysis) -> Aim | None:
    rule = analysis.test.rule
    return Aim(rule.criterion, rule.floor) if rule and rule.criterion in BUDGETS else None


def results(analysis: Analysis) -> dict[str, Number]:
    """At the threshold in force, by their keys in the JSON. They match the board's."""
    seen, found = analysis.observed, {}
    assert seen
    for key, metric in MEASURES.items():
        value = analysis.value_at(metric, analysis.point)
        limits = at_threshold(analysis, metric) if value.reason is None else None
        found[key] = intervals.estimated(value, f"budget.{key}", limits)
    return {
        "flagged": counted(seen.tp + seen.fp, "budget.flagged"),
        "share": estimate(analysis, FLAGGED, analysis.point, None, "budget.share"),
        **found,
    }


def reading(analysis: Analysis, found: dict[str, Number]) -> str:
    flagged, budget = found["flagged"], in_force(analysis)
    if not flagged.value:
        tie = _("Nobody is flagged: the cases with the top score would overspend the budget.")
        return tie if budget and analysis.chooser is analysis else _("Nobody is flagged.")
    words = {"n": flagged.text, "share": numbers.percent(found["share"].value)}
    parts = [
        _("Flagged: {n}, or {share} of the cases.", **words)
        if analysis.as_measured
        else _("Flagged: {n} of these cases, which stand for {share} of the population.", **words)
    ]
    if found["lift"].value >= 0:
        parts.append(
            _(
                "They hold {gain} of “{name}”. The lift is {lift}: that many times what picking at "
                "random would find.",
                gain=quoted(found["gain"], percent=True),
                name=analysis.scenario.positive,
                lift=quoted(found["lift"]),
            )
        )
    return joined(*parts, _held_back(analysis, budget))


def _held_back(analysis: Analysis, budget: Aim | None) -> str:
    """Why a budget is not spent in full, or is no longer met."""
    scores, cut = analysis.chooser.scores, analysis.threshold
    if not (budget and scores and cut is not None):
        return ""
    if analysis.chooser is not analysis:
        elsewhere = _("The budget applies to the cases that chose the threshold.")
        return joined(elsewhere, _held_back(analysis.chooser, budget))
    if cut != within_budget(scores, *budget, analysis.reweighting):
        return _("The budget was set at another prevalence.")
    seen, looser = analysis.observed, scores.observed_at(scores.next_score(cut, -1))
    assert seen
    room = budget.floor * (1 if budget.criterion == FLAGGED_COUNT else seen.total)
    if analysis.as_measured and seen.tp + seen.fp + 1 <= room and looser != seen:
        tied = numbers.count(looser.tp + looser.fp - seen.tp - seen.fp)
        return _("The next {n} cases tie, and would overspend the budget.", n=tied)
    return ""


def top_rows(analysis: Analysis) -> dict[float, list[Number]]:
    """By share: the threshold, the cases flagged and `MEASURES`. Each row flags some new case."""
    scores, chooser, rows, before = analysis.scores, analysis.chooser, {}, 0
    assert scores and chooser.scores
    for share in _TOP_SHARES:
        cut = within_budget(chooser.scores, FLAGGED_SHARE, share, chooser.reweighting)
        cells, seen, place = scores.cells_at(cut), scores.observed_at(cut), f"gains.{share}"
        if seen.tp + seen.fp > before:
            before = seen.tp + seen.fp
            rows[share] = [
                thresholds.figure(chooser.scores, cut)._replace(id=f"{place}.threshold"),
                counted(before, f"{place}.flagged"),
                *(estimate(analysis, m, cells, seen, f"{place}.{k}") for k, m in MEASURES.items()),
            ]
    return rows


def table(analysis: Analysis, rows: dict[float, list[Number]]) -> Table:
    names = _("Flagged"), _("Gain"), _("PPV"), _("Lift")
    header = [_("At most"), thresholds.header(analysis)[0], *names]
    return Table(header, [[numbers.percent(share), *row] for share, row in rows.items()])
