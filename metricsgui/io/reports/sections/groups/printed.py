"""One test's groups, in tables and sentences."""

from collections.abc import Iterable, Iterator, Sequence

from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.studies.groups.binning import Kind
from metricsgui.model.studies.groups.causes import SPLIT_METRICS
from metricsgui.model.studies.groups.results import Groups
from metricsgui.text import numbers
from metricsgui.text.blocks import (
    Caption,
    Entry,
    FigureRow,
    Gloss,
    Node,
    Number,
    Quoted,
    Table,
    counted,
    plain,
)
from metricsgui.text.comparing import verdicts
from metricsgui.text.language import _, say
from metricsgui.text.studies import groups as words
from metricsgui.text.studies import interval_tables

_MOST_PRINTED = 20  # real gaps in one metric


def printed(groups: Groups, metric_ids: list[str], binary: bool, drawn: bool) -> Iterator[Node]:
    """The first metric leads."""
    yield from words.verdicts_on(groups, metric_ids)
    if drawn:
        yield FigureRow([f"groups:{metric_ids[0]}"])
    if binary:
        yield words.footing(groups)
        yield Caption(_("As measured"))
        yield _counts(groups)
    for moving in (False, True):  # two tables, since one would be wider than a page
        if some := [each for each in metric_ids if groups.follows_prevalence(each) == moving]:
            yield Caption(
                _("Metrics that move with the prevalence, with 95\u00a0% intervals")
                if moving
                else _("Each group, with 95\u00a0% intervals")
            )
            yield interval_tables.spans_beneath(words.table(groups, some))
    if groups.kind is Kind.FOLDS:
        yield from _folds(groups, metric_ids)
    yield from _real_gaps(groups, dict.fromkeys((metric_ids[0], *groups.uneven(metric_ids))))


def _counts(groups: Groups) -> Table:
    rows: list[list[Entry]] = []
    for part, group in zip(groups.parts, groups.analyses, strict=True):
        assert group.observed
        share = group.measured_prevalence
        cells = (counted(getattr(group.observed, cell), f"groups.{cell}") for cell in OUTCOMES)
        rows.append(
            [say(part.name), *cells, Number(numbers.percent(share), share, "groups.prevalence")]
        )
    return Table([say(groups.column), _("TP"), _("FN"), _("FP"), _("TN"), _("Prevalence")], rows)


def _folds(groups: Groups, metric_ids: list[str]) -> Iterator[Node]:
    rows: list[list[Entry]] = [
        [words.metric_name(each), *(plain(x, f"folds.{each}") for x in found[:4])]
        for each in metric_ids
        if (found := groups.spread(each))
    ]
    if rows:
        yield Caption(_("Over the folds"))
        header = _("Metric"), _("Mean"), _("Standard deviation"), _("Lowest"), _("Highest")
        yield Table(header, rows)


def _real_gaps(groups: Groups, metric_ids: Iterable[str]) -> Iterator[Node]:
    rows: list[list[Entry]] = []
    shortened = False
    for metric_id in metric_ids:
        gaps = groups.gaps(metric_id)
        real = sorted(
            gaps.real.nonzero()[0].tolist(), key=lambda place: -abs(gaps.gap.difference[place])
        )
        shortened |= len(real) > _MOST_PRINTED
        for place in real[:_MOST_PRINTED]:
            rows.append(
                [
                    words.minus(groups, metric_id, int(gaps.a[place]), int(gaps.b[place])),
                    words.difference(groups, metric_id, place),
                    Gloss(verdicts.span(gaps.of(place))),
                    Gloss(verdicts.p_text(float(gaps.p_adjusted[place]))),
                ]
            )
    if rows and len(groups.parts) > 2:  # of two groups, the sentences have said it all
        yield Caption(_("The gaps that are more than chance"))
        yield Table([_("Gap"), _("Value"), _("95 % interval"), _("Adjusted p")], rows)
    if shortened:
        yield _("Only each metric's widest {most}. The JSON report has all.", most=_MOST_PRINTED)


def causes(groups: Groups, wanted: Sequence[str]) -> Iterator[Node]:
    metric_ids = [each for each in SPLIT_METRICS if each in wanted]
    for metric_id in metric_ids:
        pair = groups.widest(metric_id)
        if pair and (found := groups.causes(metric_id, *pair)):
            yield words.causes(groups, metric_id, *pair, found)
            if pair[0] > pair[1]:  # a spreadsheet has the pair in the JSON's order
                pair, found = (pair[1], pair[0]), found.reversed
            parts = (words.number(x, f"split.{metric_id}.{k}") for k, x in found._asdict().items())
            yield Quoted(list(parts), *(say(groups.parts[index].name) for index in pair))
    if groups.levelled is not groups:
        share = numbers.percent(groups.everybody.prevalence)
        yield Caption(_("Each group at a common prevalence of {share}", share=share))
        yield interval_tables.spans_beneath(words.table(groups.levelled, metric_ids))
