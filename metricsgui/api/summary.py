"""A result in a screenful, for a terminal and for a notebook."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from metricsgui.api.keywords import in_keywords
from metricsgui.io.reports import plain_text
from metricsgui.io.reports.report import Report
from metricsgui.io.reports.reproducing import threshold_words
from metricsgui.io.table_formats import as_html, as_html_text
from metricsgui.model import Analysis
from metricsgui.model.decision_rule import Basis
from metricsgui.model.metrics.thresholds import F1_OF_NEGATIVES
from metricsgui.text import advice, evidence, lookup, numbers
from metricsgui.text.blocks import Entry, Finding, Table
from metricsgui.text.comparing import verdicts
from metricsgui.text.language import _, say
from metricsgui.text.lists import joined
from metricsgui.text.reporting import first_page
from metricsgui.text.studies import intervals

_OF_TWO_CLASSES = ("sensitivity", "specificity", "ppv", "npv", "f1", "mcc", "roc_auc", "pr_auc")
_OF_MANY = ("accuracy", "macro_f1", "kappa", "mcc")
# Or a notebook would typeset whatever stands between two dollar signs in a name.
_NOT_MATHS = "tex2jax_ignore mathjax_ignore"


class Summary(NamedTuple):
    text: str
    html: str


def summary(report: Report) -> Summary:
    blocks = [in_keywords(each) if isinstance(each, str) else each for each in _blocks(report)]
    markup = (
        f"<p>{as_html_text(each)}</p>" if isinstance(each, str) else as_html(each)
        for each in blocks
    )
    return Summary(
        "\n\n".join(plain_text.paragraphs(blocks)),
        f'<div class="{_NOT_MATHS}">{"".join(markup)}</div>',
    )


def _blocks(report: Report) -> Iterator[str | Table]:
    analysis = report.analysis
    facts = [f"{evidence.summary(analysis)}."]
    if report.binary:
        facts.append(_("The positive class is “{name}”.", name=report.scenario.positive))
        facts.append(evidence.prevalence(analysis))
    yield " ".join(facts)
    yield _table(report)
    if report.binary:
        recommended = _("Recommended: {working}", working=advice.title(analysis))
        own = joined(advice.why(analysis), *advice.cautions(analysis))
        yield f"{recommended}. {report.of_test(own)}"
        for other in report.each_test:
            if other.index != analysis.index and (cautions := advice.cautions(other)):
                yield report.of_test(joined(*cautions), other)
        if said := joined(first_page.optimism(analysis), _proposal(report)):
            yield report.of_test(said)
    if report.compares:
        yield verdicts.winner_sentence(report.ruling)
    yield from _findings(replace(report, printed=False))
    if notes := evidence.notes(report.scenario):
        yield " ".join(notes)


def _proposal(report: Report) -> str:
    """The keyword that settles the threshold, if nobody has."""
    analysis, rule = report.analysis, report.analysis.test.rule_in_force
    if not (analysis.scores and rule and rule.basis is Basis.FIRST) or report.scenario.as_risk:
        return ""
    aim = report.scenario.aim(analysis.test)
    if aim.criterion == F1_OF_NEGATIVES:  # no keyword names it
        return ""
    option, value = threshold_words(aim)
    words = f"{option} '{value}'"
    if (rule.criterion, rule.floor) == aim:
        return _("No threshold was given, so it is the one that {option} finds.", option=words)
    return _("No threshold was given. To follow the advice, give {option}.", option=words)


def _findings(report: Report) -> Iterator[str]:
    """What the options asked for, such as groups or requirements."""
    for recipe in report.recipes():
        yield from (node.text for node in recipe.build(report) if isinstance(node, Finding))


def _metric_ids(report: Report) -> Iterable[str]:
    """The usual ones or those asked for, and the recommended one."""
    if not report.binary:
        return _OF_MANY
    asked, recommended = report.scenario.report_metrics, report.analysis.advice
    return dict.fromkeys(
        (*(asked or _OF_TWO_CLASSES), *[recommended.metric] * (not recommended.swapped))
    )


def _table(report: Report) -> Table:
    analyses = report.each_test
    rows: list[list[Entry]] = []
    if report.binary and any(map(evidence.has_threshold, analyses)):
        rows.append([_("Threshold"), *map(_threshold, analyses)])
    if report.binary and all(each.observed for each in analyses):
        cells = ", ".join([_("TP"), _("FN"), _("FP"), _("TN")])
        rows.append([cells, *map(_counts, analyses)])
    for id in _metric_ids(report):
        shown = [not report.binary or each.prints(id) for each in analyses]
        if any(shown):
            found = (
                intervals.with_span(lookup.whole(each, id, None)).text if wanted else ""
                for each, wanted in zip(analyses, shown, strict=True)
            )
            rows.append([lookup.name(report.analysis, id), *found])
    return Table([_("Value (95\u00a0% CI)"), *(say(each.test.name) for each in analyses)], rows)


def _threshold(analysis: Analysis) -> str:
    if not (evidence.has_threshold(analysis) and analysis.ranking):
        return ""
    rule = f"{evidence.sign(analysis.ranking)} {evidence.threshold(analysis)}"
    return f"{rule} ({origin})" if (origin := evidence.origin(analysis)) else rule


def _counts(analysis: Analysis) -> str:
    counted = analysis.observed
    assert counted
    return " · ".join(map(numbers.count, (counted.tp, counted.fn, counted.fp, counted.tn)))
