"""What was measured, and where the threshold stands, in words."""

import math

from metricsgui.model import Analysis, Scenario, Source
from metricsgui.model.decision_rule import Basis
from metricsgui.model.studies.decisions import shortened
from metricsgui.text import numbers
from metricsgui.text.language import _, explain, ngettext, say


def summary(analysis: Analysis) -> str:
    """Such as "COVID test · illustrative · 100 cases"."""
    source = Source() if analysis.test.own else analysis.scenario.source
    parts = [say(source.title)]
    if len(analysis.scenario.tests) > 1 and analysis.test.name != source.title:
        parts.append(say(analysis.test.name))
    if source.illustrative:
        parts.append(_("illustrative"))
    parts.append(cases(analysis))
    if source.rows_skipped:
        rows = source.rows_skipped
        parts.append(ngettext("{n} row skipped", "{n} rows skipped", rows, n=numbers.count(rows)))
    return " · ".join(filter(None, parts))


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
    return [] if scenario.test.own else [explain(note) for note in scenario.source.notes]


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
    """Rounded when modelled. A long real one keeps the digits that decide which cases it calls."""
    if analysis.threshold is None:
        return ""
    if analysis.scores is None:
        return numbers.exact(round(analysis.threshold, 3))
    text = numbers.exact(analysis.threshold)
    return text if len(text) < 10 else numbers.exact(shortened(analysis.scores, analysis.threshold))


def threshold_rule(analysis: Analysis) -> str:
    if analysis.ranking is None or analysis.threshold is None:
        return _("With an empty class there are no curves to fit, so the sliders rest.")
    if math.isinf(analysis.threshold):
        nobody = analysis.ranking.sign * analysis.threshold > 0
        return _("Nobody is called positive") if nobody else _("Everybody is called positive")
    sign = "≥" if analysis.ranking.sign > 0 else "≤"
    rule = _("Positive when score {sign} {threshold}", sign=sign, threshold=threshold(analysis))
    if analysis.scores is None:
        return f"{rule} ({_('modelled')})"
    start = analysis.test.rule_in_force
    if start and (start.basis, start.criterion) == (Basis.FIRST, "youden"):
        return f"{rule} ({_('best Youden')})"
    return rule


def prevalence(analysis: Analysis) -> str:
    share = numbers.percent(analysis.prevalence)
    unstated = analysis.observed is None and analysis.reweighting is None
    if unstated or not analysis.scenario.prevalence_known:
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
