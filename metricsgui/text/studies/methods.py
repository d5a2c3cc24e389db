"""How the intervals were found, in a paragraph fit to quote."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import product

from metricsgui.model import METRICS, Analysis
from metricsgui.model.base.limits import Interval, Method
from metricsgui.model.base.messages import Phrase
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.at_threshold import at_fixed_threshold, effective_sample
from metricsgui.model.intervals.bootstrap import FEWEST_CASES
from metricsgui.model.intervals.ranking import draws_per_limit
from metricsgui.model.intervals.resampled import DRAWS, Plan, Resampled
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _, say
from metricsgui.text.studies.intervals import METHODS

_DETAILS = {
    Method.LOGIT_NEWCOMBE: Phrase(
        "ROC-AUC has the outer limits of a t interval on the logit scale, with DeLong's variance, "
        "and of Newcombe's score interval."
    ),
    Method.DIRICHLET: Phrase(
        "Dirichlet percentiles add half a case to each cell, and allow for the prevalence being "
        "estimated too."
    ),
    Method.BETAS: Phrase(
        "Beta percentiles take each class by itself, with one case added: 0.1 to one cell and 0.9 "
        "to the other, each way in half of the draws."
    ),
    Method.BOOTSTRAP_WILSON: Phrase(
        "PR-AUC has the outer limits of a Bayesian bootstrap ({draws} draws, seed {seed}) and of "
        "Wilson's interval on the number of positives."
    ),
    Method.BAYESIAN_BOOTSTRAP: Phrase(
        "Other Bayesian bootstraps ({fewer} draws, seed {seed}) add half a case of each class at "
        "the end of the scores that widens each limit."
    ),
    Method.LOG_T: Phrase(
        "The metrics of probabilities use the larger of two variances: that of the outcomes seen, "
        "and that of the outcomes which the probabilities foretell."
    ),
    Method.CHOSEN: Phrase(
        "The threshold was chosen on these cases, so its metrics have the outer limits of the "
        "interval at the apparent rates and at the rates corrected for optimism by Harrell's "
        "bootstrap (twice over for predictive values and ratios)."
    ),
}


def paragraph(
    analysis: Analysis,
    resampled: Resampled | None = None,
    metric_ids: Container[str] = METRICS,
    others: Sequence[Analysis] = (),
) -> str:
    """Names only the methods that this analysis, and any others, really used for those metrics."""
    analyses = [analysis, *(each for each in others if each is not analysis)]
    counted = (each for each in analyses if each.observed and not each.modelled)
    analysis = next((each for each in counted if not each.test.is_scaled), analysis)
    seen = analysis.observed
    if seen is None:
        return _("The test is known only by its rates, with no counts, so there are no intervals.")
    if analysis.test.is_scaled:
        return _("The counts were scaled to a population, so there are no intervals.")
    used = _used(analyses, resampled, metric_ids)
    if not used:
        return _("The values come from a model of two normal curves, so they have no intervals.")
    cases = _(
        "The 95\u00a0% confidence intervals come from the cases observed: {m} “{positive}” and "
        "{n} “{negative}”.",
        m=numbers.count(seen.positives),
        n=numbers.count(seen.negatives),
        positive=analysis.scenario.positive,
        negative=analysis.scenario.negative,
    )
    if any(each.test.sizes != analysis.test.sizes for each in analyses):
        cases = _("Each test's 95\u00a0% confidence intervals come from its own cases.")
    listed = "; ".join(
        f"{say(METHODS[method])} ({', '.join(names)})" for method, names in used.items() if names
    )
    details = _details(analysis, used, resampled.plan if resampled else Plan())
    return " ".join([cases, _("Methods: {methods}.", methods=listed), *details])


def _used(
    analyses: Sequence[Analysis], resampled: Resampled | None, metric_ids: Container[str]
) -> dict[Method, dict[str, None]]:
    """The metrics' names by method. One that was widened stands under the method it began with."""
    used: dict[Method, dict[str, None]] = {}
    for metric, analysis in product((m for m in METRICS.values() if m.id in metric_ids), analyses):
        found = interval(analysis, metric.id, resampled)
        if isinstance(found, Interval) and found.method is Method.CHOSEN:
            used[Method.CHOSEN], found = {}, at_fixed_threshold(analysis, metric)
        if isinstance(found, Interval):
            used.setdefault(found.method, {})[metrics.short_name(metric.id)] = None
    return used


def _details(analysis: Analysis, used: Container[Method], plan: Plan) -> Iterator[str]:
    draws, fewer = numbers.count(plan.draws), numbers.count(draws_per_limit(plan))
    for method in (each for each in _DETAILS if each in used):
        yield _(_DETAILS[method], draws=draws, fewer=fewer, seed=plan.seed)
        if method is Method.BOOTSTRAP_WILSON and analysis.classes_reweighted:
            yield _("Its lower limit allows for half a negative above every score.")
    if analysis.weighted:
        m, n = map(numbers.count, analysis.test.sizes)
        yield _(
            "With their weights, the two classes count as {m} and {n} cases (Kish's sizes).",
            m=m,
            n=n,
        )
        if effective_sample(analysis) != analysis.sample:
            yield _("At this threshold they count as fewer, since the weights go with the calls.")
    if analysis.reweighting is not None:
        yield _(
            "Estimates were reweighted to a prevalence of {share}, taken as known; this does "
            "not change the sample size.",
            share=numbers.percent(analysis.prevalence),
        )


def of_curves(analyses: Sequence[Analysis], metric_ids: Container[str]) -> Iterator[str]:
    if any(each.scores for each in analyses):
        if "roc_auc" in metric_ids:
            yield _("Tied scores count half in ROC-AUC.")
        if "pr_auc" in metric_ids:
            yield _("PR-AUC is the average precision.")
    if any(each.test.model and each.model_requested for each in analyses):
        yield _(
            "Values marked as modelled assume two normal distributions of equal variance, fitted "
            "through the test's sensitivity and specificity."
        )


def of_bands(analysis: Analysis, resampled: Resampled | None) -> Iterator[str]:
    if analysis.scores and min(analysis.test.sizes) >= FEWEST_CASES:
        draws = numbers.count(min(resampled.plan.draws, DRAWS) if resampled else DRAWS)
        yield _("Bands on curves are pointwise, by a Bayesian bootstrap of {n} draws.", n=draws)


def of_classes(method: str, cases: float) -> str:
    """`method` is the one for proportions."""
    return _(
        "Under each value is its 95\u00a0% confidence interval, from the {cases} cases observed. "
        "Methods: {method} for accuracy and for each class's precision and recall; Dirichlet "
        "percentiles for each class's F1; and for the rest, the delta method on a table with a "
        "fraction of a case added, allowing for the jackknife's bias in the averages.",
        cases=numbers.count(cases),
        method=METHODS[Method(method)],
    )
