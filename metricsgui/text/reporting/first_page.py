"""The sentences of a report's first page."""

from __future__ import annotations

import math
from collections.abc import Iterator

from metricsgui.model import Analysis
from metricsgui.model.base.limits import Interval
from metricsgui.model.base.messages import Phrase
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.model.metrics import METRICS
from metricsgui.model.studies.choosing.proposals import tied_thresholds
from metricsgui.model.studies.choosing.validation import Validation, search_of, validated
from metricsgui.model.studies.worst_case import worst_case
from metricsgui.text import advice, evidence, left_out, metrics, numbers
from metricsgui.text.language import _, explain, ngettext, say
from metricsgui.text.lists import joined, listed
from metricsgui.text.reporting import flow, table2
from metricsgui.text.studies import intervals

_MANY_INVALID = 0.05  # of the results; fewer are left to the section on rows left out
_RIGHT = {
    "ppv": Phrase("Of its positive results, {rate} are right."),
    "npv": Phrase("Of its negative results, {rate} are right."),
}


def what_was_tested(analysis: Analysis) -> str:
    scenario, source = analysis.scenario, analysis.scenario.source
    names = listed([test.name for test in scenario.tests], len(scenario.tests))
    if predictions := analysis.test.table and source.noted("predictions"):
        names = predictions  # one model may have a column for each class
    elif len(scenario.tests) == 1 and analysis.test.name == type(analysis.test).name:
        names = say(source.title)
    if truth := not analysis.test.own and source.noted("truth"):
        return _("Tested: {tests}, against the truth in “{truth}”.", tests=names, truth=truth)
    illustrative = source.illustrative or scenario.source_of(analysis.test).illustrative
    made_up = _("Its numbers are made up, to illustrate.") if illustrative else ""
    return joined(
        _("Tested: {tests}.", tests=names) if names else _("This report describes one test."),
        made_up,
    )


def on_whom(analysis: Analysis, binary: bool) -> str:
    seen, scenario = analysis.observed, analysis.scenario
    source = scenario.source_of(analysis.test)
    if seen is None:
        return _("Only its rates are known, with no counts.")
    if binary or analysis.test.table is None:
        cases = _(
            "It was judged on {cases}: {m} “{positive}” and {n} “{negative}”.",
            cases=evidence.cases(analysis),
            m=numbers.count(seen.positives),
            n=numbers.count(seen.negatives),
            positive=scenario.positive,
            negative=scenario.negative,
        )
    else:
        classes = numbers.count(len(analysis.test.table.classes))
        cases = _(
            "It was judged on {cases}, in {n} classes.", cases=evidence.cases(analysis), n=classes
        )
    sentences = [cases]
    if view := analysis.test.view:
        sentences.append(_("They are only those of “{group}”.", group=view.name))
    if filters := source.noted("filters"):
        sentences.append(_("Only rows with {filters} were used.", filters=filters))
    if lost := source.rows_skipped:
        read = numbers.count(flow.rows_read(source))
        sentences.append(
            ngettext(
                "{n} of the {read} rows was left out.",
                "{n} of the {read} rows were left out.",
                lost,
                n=numbers.count(lost),
                read=read,
            )
        )
    if lacking := source.skipped_by(analysis.test.name) - lost:
        sentences.append(_("Other rows without its result: {n}.", n=numbers.count(lacking)))
    return joined(*sentences)


def stated(analysis: Analysis, metric_id: str, resampled: Resampled | None = None) -> str:
    """Such as "63.4 % (95 % CI 45.6–76.4)"."""
    value, found = analysis[metric_id], interval(analysis, metric_id, resampled)
    words, span = table2.worded(value.value, found, metric_id)
    remark = _("modelled") if value.modelled and value.defined else ""
    if isinstance(found, Interval):
        remark = intervals.labelled(span)
    return intervals.bound(value) + (f"{words} ({remark})" if remark else words)


def recommended(analysis: Analysis, resampled: Resampled | None) -> str:
    chosen, side = analysis.advice, advice.side(analysis)
    answer = _(
        "Recommended metric: {metric} = {value}.",
        metric=advice.title(analysis),
        value=stated(side, chosen.metric, resampled),
    )
    return joined(answer, advice.reading(chosen.reading, side.scenario.positive))


def in_people(analysis: Analysis) -> str:
    """The threshold, and what becomes of the cases at it."""
    scenario, cells = analysis.scenario, analysis.shown.rounded()
    sentences = []
    if evidence.has_threshold(analysis):
        sentences.append(evidence.threshold_rule(analysis) + ".")
    if not analysis.as_measured:
        cases, share = numbers.count(analysis.population), numbers.percent(analysis.prevalence)
        sentences.append(_("Take {n} cases, at a prevalence of {share}.", n=cases, share=share))
    counts = {name: numbers.count(getattr(cells, name)) for name in ("tp", "fn", "fp", "tn")}
    if cells.positives:
        sentences.append(
            _(
                "Of the {total} that are “{name}”, it finds {tp} and misses {fn}: a sensitivity "
                "of {rate}.",
                total=numbers.count(cells.positives),
                name=scenario.positive,
                rate=stated(analysis, "sensitivity"),
                **counts,
            )
        )
    if cells.negatives:
        sentences.append(
            _(
                "Of the {total} that are “{name}”, it clears {tn} and wrongly flags {fp}: a "
                "specificity of {rate}.",
                total=numbers.count(cells.negatives),
                name=scenario.negative,
                rate=stated(analysis, "specificity"),
                **counts,
            )
        )
    if analysis.has_both_classes and analysis.prevalence_known:
        sentences += [
            _(words, rate=stated(analysis, metric))
            for metric, words in _RIGHT.items()
            if analysis[metric].defined
        ]
    return joined(*sentences)


def cross_validated(analysis: Analysis) -> Validation | None:
    """Of the threshold in force, if these cases chose it and still would."""
    scores, rule = analysis.scores, analysis.test.rule_in_force
    if not (scores and rule and analysis.test.chosen_here) or analysis.test.view:
        return None
    if not tied_thresholds(analysis) or math.isinf(rule.value):
        return None
    return validated(scores, search_of(analysis, rule.criterion, rule.floor), with_safe=False)


def optimism(analysis: Analysis) -> str:
    if not analysis.test.chosen_here:
        return ""
    said = _("These same cases chose the threshold, which tends to flatter it.")
    if checked := cross_validated(analysis):
        se, sp = (float(METRICS[m](checked.held_out)) for m in ("sensitivity", "specificity"))
        said += " " + _(
            "Cross-validated, sensitivity is {se} and specificity {sp}.",
            se=numbers.percent(se),
            sp=numbers.percent(sp),
        )
    return said


def many_invalid(analysis: Analysis) -> str:
    """The rates on this page hold only for the cases in which the test gave a result."""
    worst = worst_case(analysis.test, analysis.scenario.source_of(analysis.test))
    if not (worst and analysis.observed and analysis.has_both_classes):
        return ""
    results = worst.invalid + analysis.observed.total
    if worst.invalid < _MANY_INVALID * results:
        return ""
    return _(
        "Invalid or indeterminate results were left out: {n} of {total}. Counting them as wrong, "
        "sensitivity is {se} and specificity {sp}.",
        n=numbers.count(worst.invalid),
        total=numbers.count(results),
        se=numbers.percent(worst.sensitivity),
        sp=numbers.percent(worst.specificity),
    )


def cautions(analysis: Analysis) -> Iterator[str]:
    found = [*advice.cautions(analysis), many_invalid(analysis), optimism(analysis)]
    yield from filter(None, found)
    yield joined(*(advice.assumption(analysis, question) for question in analysis.advice.assumed))


def lopsided_losses(analysis: Analysis) -> list[str]:
    return [
        explain(left_out.warning(each))
        for each in analysis.scenario.source_of(analysis.test).lopsided
    ]


def roc_entry(analysis: Analysis) -> str:
    """A test's line in the figure's legend."""
    name = say(analysis.test.name)
    if not analysis.prints("roc_auc"):
        return _("{name}: yes/no results, so no curve", name=name)
    area = stated(analysis, "roc_auc").replace(" ", "\u00a0")
    sizes = {len(test.rows) for test in analysis.scenario.tests if test.rows}
    cases = f", {evidence.cases(analysis)}" if len(sizes) > 1 else ""
    return f"{name}{cases}: {metrics.short_name('roc_auc')} {area}"
