"""What was measured, and where the threshold stands, in words."""

import math

from metricsgui.model import Analysis, Scenario, Scores
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import BUDGETS, FLAGGED_SHARE, Basis, Threshold
from metricsgui.model.evidence.ranking import Ranking
from metricsgui.model.metrics.thresholds import F1_OF_NEGATIVES, FLOORS, Aim
from metricsgui.model.studies.decisions import shortened
from metricsgui.text import metrics, numbers
from metricsgui.text.blanks import Exact
from metricsgui.text.language import _, explain, ngettext, say

_BEST = {
    "youden": Phrase("best Youden"),
    "f1": Phrase("best F1"),
    "mcc": Phrase("best MCC"),
    "cost": Phrase("lowest cost"),
}


def summary(analysis: Analysis) -> str:
    """Such as "COVID test · illustrative · 100 cases"."""
    source = analysis.scenario.source_of(analysis.test)
    parts = [say(source.title)]
    if len(analysis.scenario.tests) > 1 and analysis.test.name != source.title:
        parts.append(say(analysis.test.name))
    if source.illustrative:
        parts.append(_("illustrative"))
    if choosing := analysis.test.choosing:
        parts += [say(choosing.judged)] if choosing.judged not in (source.title, parts[0]) else []
    if view := analysis.test.view:
        parts.append(_("only {rows}", rows=view.name))
    parts.append(cases(analysis))
    if analysis.test.correction:
        parts.append(_("recalibrated"))
    if rows := source.skipped_by(analysis.test.name):
        parts.append(ngettext("{n} row skipped", "{n} rows skipped", rows, n=numbers.count(rows)))
    if source.rows_filtered:
        parts.append(_("filtered"))
    parts = list(filter(None, parts))
    if parts[0] == cases(analysis):  # our own words lead, and not a name
        parts[0] = parts[0][:1].upper() + parts[0][1:]
    return " · ".join(parts)


def cases(analysis: Analysis) -> str:
    if analysis.observed is None:
        return _("rates only, with no counts")
    total = analysis.observed.total
    return ngettext("{n} case", "{n} cases", total, n=numbers.count(total))


def modelled_from(analysis: Analysis) -> str:
    if analysis.observed is None:
        return _("Modelled from the rates given")
    return _("Modelled from {n} measured cases", n=numbers.count(analysis.observed.total))


def notes(scenario: Scenario) -> list[str]:
    return [explain(note) for note in scenario.source_of(scenario.test).notes]


def against_the_rest(analysis: Analysis) -> str:
    """What the two-class panels describe while there are more classes."""
    if analysis.scenario.multiclass is None:
        return ""
    if analysis.scores is None:
        return _("Both sides show “{name}” against the rest.", name=analysis.scenario.positive)
    return _(
        "Both sides show “{name}” against the rest, by its own score at the threshold. So their "
        "counts can differ from those of the table of all classes.",
        name=analysis.scenario.positive,
    )


def has_threshold(analysis: Analysis) -> bool:
    """A typed matrix has none until its slider is moved."""
    return analysis.scores is not None or analysis.test.threshold is not None


def threshold(analysis: Analysis) -> str:
    return str(cut_shown(analysis))


def cut_shown(analysis: Analysis) -> Exact | str:
    """Rounded when modelled. A long real one keeps the digits that decide which cases it calls."""
    if analysis.threshold is None:
        return ""
    if analysis.scores is None:
        return Exact(round(analysis.threshold, 3))
    return _cut(analysis.scores, analysis.threshold, analysis.chooser.scores)


def sign(ranking: Ranking) -> str:
    """Between a positive case's score and the threshold."""
    return "≥" if ranking.sign > 0 else "≤"


def is_no_cut(ranking: Ranking | None, cut: float, beside: Scores | None = None) -> bool:
    """It is the least positive score, and so parts nobody from anybody, here or `beside`.

    Its number must not be quoted: it may only stand in for "<1", which it would not call in use.
    """
    if not isinstance(ranking, Scores) or ranking.grades:
        return False
    ends = (each.span[each.lower_is_positive] for each in (ranking, beside or ranking))
    return ranking.sign * cut == min(ranking.sign * end for end in ends)


def _stands_at_no_cut(analysis: Analysis) -> bool:
    """A number that the user stated is theirs, and is repeated."""
    rule = analysis.test.rule_in_force
    if rule is None or rule.basis is Basis.GIVEN:
        return False
    return is_no_cut(analysis.scores, rule.value, analysis.chooser.scores)


def threshold_quoted(analysis: Analysis) -> str:
    return _("any score") if _stands_at_no_cut(analysis) else threshold(analysis)


def cut_off(analysis: Analysis) -> str:
    """Such as "≥ 0.22"."""
    assert analysis.ranking
    if _stands_at_no_cut(analysis):
        return _("any score")
    return f"{sign(analysis.ranking)}\u00a0{threshold(analysis)}"


def cut_in_words(scores: Scores, cut: float, beside: Scores | None = None) -> str:
    return str(_cut(scores, cut, beside))


def _cut(scores: Scores, cut: float, beside: Scores | None) -> Exact | str:
    if grade := scores.grade_at(cut):
        return say(grade)
    return Exact(cut if len(numbers.exact(cut)) < 10 else shortened(scores, cut, beside))


def threshold_rule(analysis: Analysis) -> str:
    if analysis.ranking is None or analysis.threshold is None:
        return _("With an empty class there are no curves to fit, so the sliders rest.")
    if math.isinf(analysis.threshold):
        nobody = analysis.ranking.sign * analysis.threshold > 0
        return _("Nobody is called positive") if nobody else _("Everybody is called positive")
    said = {"sign": sign(analysis.ranking), "threshold": threshold(analysis)}
    rule = _("Positive when score {sign} {threshold}", **said)
    if analysis.test.correction:
        rule = _("Positive when recalibrated score {sign} {threshold}", **said)
    if _stands_at_no_cut(analysis):
        rule = _("Everybody is called positive")
    if analysis.scores is None:
        return f"{rule} ({_('modelled')})"
    came_from = origin(analysis)
    return f"{rule} ({came_from})" if came_from else rule


def short_rule(analysis: Analysis, cut: str) -> str:
    assert analysis.ranking
    if analysis.test.correction:
        return _("Recalibrated {sign} {threshold}", sign=sign(analysis.ranking), threshold=cut)
    return _("Score {sign} {threshold}", sign=sign(analysis.ranking), threshold=cut)


def threshold_rules(analysis: Analysis) -> list[str]:
    """`threshold_rule`, and then in fewer and fewer words, for a caption of one line."""
    found, rule = [threshold_rule(analysis)], analysis.test.rule_in_force
    if _stands_at_no_cut(analysis):
        found.append(_("Everybody is called positive"))
    elif analysis.scores and rule and math.isfinite(rule.value) and (came_from := origin(analysis)):
        short = short_rule(analysis, threshold(analysis))
        found.append(f"{short} ({came_from})")
        if rule.criterion:
            found.append(f"{short} ({aim(analysis, rule)})")
        elif analysis.test.picked_on_judged:
            found.append(f"{short} ({_('by hand')})")
    return found


def origin(analysis: Analysis) -> str:
    """Where the threshold of real scores came from, unless the user named it."""
    rule = analysis.test.rule_in_force
    if analysis.scores is None or rule is None:
        return ""
    if rule.basis is Basis.CALLS:
        return _("the file's own calls")
    choosing = analysis.test.choosing
    if choosing and analysis.test.picked_on_judged:
        return _("{rule}, on {rows}", rule=_("by hand"), rows=choosing.judged)
    if rule.criterion:
        best = aim(analysis, rule)
        if choosing:
            return _("{rule}, on {rows}", rule=best, rows=choosing.name)
        return _("{rule}, on all the cases", rule=best) if analysis.test.view else best
    return _("default") if rule.basis is Basis.FIRST else ""


def aim(analysis: Analysis, wanted: Aim | Threshold) -> str:
    """What a threshold is the best by."""
    criterion = wanted.criterion
    if criterion in (*FLOORS, "npv"):
        return f"{metrics.short_name(criterion)} ≥ {numbers.percent(wanted.floor)}"
    if criterion in BUDGETS:
        return _("at most {most} flagged", most=budget(wanted))
    if criterion == F1_OF_NEGATIVES:
        return _("best F1 of “{name}”", name=analysis.scenario.negative)
    return say(_BEST.get(criterion, ""))


def budget(wanted: Aim | Threshold) -> str:
    share = wanted.criterion == FLAGGED_SHARE
    return numbers.percent(wanted.floor, 6) if share else numbers.count(wanted.floor)


def prevalence(analysis: Analysis) -> str:
    share = numbers.percent(analysis.prevalence)
    if not analysis.prevalence_known:
        return _("The prevalence is unknown. Metrics that need one use {share}.", share=share)
    if analysis.reweighting is None:
        return _("Prevalence {share}, as measured.", share=share)
    if analysis.observed is None:
        return _("Prevalence {share}.", share=share)
    measured = numbers.percent(analysis.measured_prevalence)
    return _(
        "Prevalence {share}, reweighted from the measured {measured}.",
        share=share,
        measured=measured,
    )
