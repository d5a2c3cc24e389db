"""The first page: what was tested on whom, the answer, what it means in people, and cautions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from metricsgui.io.reports.subject import Subject
from metricsgui.model import METRICS, presets
from metricsgui.text import advice
from metricsgui.text.blocks import Caption, FigureRow, Finding, Gathered, Node, PageEnd
from metricsgui.text.language import _
from metricsgui.text.lists import joined, listed
from metricsgui.text.reporting import first_page, procedures
from metricsgui.text.studies.classes import class_advice

if TYPE_CHECKING:
    from metricsgui.model.comparing.ruling import Ruling


def build(subject: Subject) -> Iterator[Node]:
    analysis, several = subject.featured, subject.compares
    whom = first_page.on_whom(analysis, subject.binary)
    if several:
        whom = _("“{name}” is described below.", name=analysis.test.name) + f" {whom}"
    yield joined(first_page.what_was_tested(analysis), whom)

    cautions = first_page.lopsided_losses(analysis)
    yield Caption(_("The answer"))
    if subject.scenario.multiclass:
        best = class_advice.recommendation(subject.classes, subject.class_limits)
        yield subject.of_test(joined(f"{best}.", class_advice.why(subject.classes)))
        cautions += class_advice.cautions(subject.classes)
    if subject.binary:
        yield from _answer(subject)
        yield from procedures.of_parameters(subject.scenario, ())  # the costs behind the answer
    yield Gathered(Finding)
    if subject.binary:
        name = analysis.test.name
        yield Caption(_("What “{name}” does", name=name) if several else _("What the test does"))
        yield first_page.in_people(analysis)
        cautions += first_page.cautions(analysis)
    if cautions := list(filter(None, cautions)):
        yield Caption(_("Cautions"))
        yield from cautions
    if figure := subject.first_figure:
        yield FigureRow([figure])
    yield PageEnd()


def _answer(subject: Subject) -> Iterator[str]:
    analysis = subject.analysis
    if subject.compares:
        yield from _verdict(subject, subject.ruling)
        return
    against = ""
    if subject.scenario.multiclass:
        against = _("Now “{name}” against the rest.", name=subject.scenario.positive)
    yield joined(against, first_page.recommended(analysis, subject.resampled), advice.why(analysis))


def _by_area(subject: Subject) -> str:
    """Which marker is better does not wait on a cut-off, so a diagnostic study leads with it."""
    from metricsgui.model.comparing.ruling import Ruling
    from metricsgui.text.comparing import verdicts

    comparison, area = subject.comparison, verdicts.AREA
    if not presets.is_clinical(subject.scenario) or subject.ruling.criterion == area:
        return ""
    markers = [each for each in comparison.analyses if each.scores]
    if len(markers) < 2 or comparison.leads.backwards:
        return ""
    best = sorted(markers, key=lambda each: each["roc_auc"].value)[-2:]
    others = tuple(each.index for each in comparison.analyses if not each.scores)
    duels = comparison.leads.among([each.index for each in best])
    return joined(
        verdicts.winner_sentence(Ruling(comparison, area, comparison.standing(area, others))),
        *(verdicts.evidence(comparison, area, duel) for duel in duels),
    )


def _not_to_ship(subject: Subject, ruling: Ruling) -> str:
    """Of the thresholds that the verdict moved: one that it left in force may well be shipped."""
    in_force = subject.comparison.analyses
    scored = [each for each in ruling.comparison.entrants(ruling.criterion) if each.scores]
    moved = [each.test.name for each in scored if each.threshold != in_force[each.index].threshold]
    if not moved:
        return ""
    if len(moved) == len(scored):
        return _("Those thresholds are for this comparison only.")
    return _("For {names}, that threshold is for this comparison only.", names=listed(moved))


def _verdict(subject: Subject, ruling: Ruling) -> Iterator[str]:
    from metricsgui.text.comparing import compare, verdicts

    comparison, criterion = ruling.comparison, ruling.criterion
    values = (
        compare.scored(
            ruling,
            each.index,
            first_page.stated(criterion.side(each), criterion.metric, subject.resampled),
        )
        for each in comparison.entrants(criterion)
    )
    by_area, advised = _by_area(subject), verdicts.winner_sentence(ruling)
    yield f"{_('Verdict.')} {by_area or advised}"
    metric = METRICS[criterion.metric]
    merits = [value.value for value in comparison.values(criterion)]
    undecided = ruling.standing.tests
    ranked = sorted(
        undecided if len(undecided) > 1 else comparison.ranked(criterion),
        key=merits.__getitem__,
        reverse=metric.more_is_better,
    )
    yield joined(
        _(
            "Recommended metric: {metric} = {value}.",
            metric=compare.criterion_name(comparison, criterion),
            value="; ".join(values),
        ),
        _not_to_ship(subject, ruling),
        advised if by_area else "",
        *(verdicts.evidence(comparison, criterion, d) for d in comparison.leads.among(ranked[:2])),
        "" if ruling.aim else advice.of_the_target(subject.analysis),
    )
