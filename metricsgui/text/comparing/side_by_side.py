"""The table of every test's values, with a star for each clear lead."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from metricsgui.model import Reason, Value
from metricsgui.model.base.limits import Interval
from metricsgui.model.comparing.comparison import TABULATED, Comparison, Standing
from metricsgui.model.comparing.duels import Footing
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.intervals import interval
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Number, Table
from metricsgui.text.comparing.compare import criterion_name, flip_offer, name
from metricsgui.text.language import _
from metricsgui.text.lists import joined
from metricsgui.text.reporting import table2
from metricsgui.text.studies import intervals


def table_note(comparison: Comparison, criteria: Sequence[Criterion] | None = None) -> str:
    parts = [_("All at a prevalence of {share}.", share=numbers.percent(comparison.prevalence))]
    if uneven := table2.uneven(comparison.analyses):
        parts.insert(0, uneven)
    elif comparison.measured_apart:
        parts.insert(0, _("The tests were measured at different prevalences."))
    criteria = comparison.criteria if criteria is None else criteria
    footings = {comparison.footing(each, comparison.ranked(each)) for each in criteria}
    if Footing.MADE_UP in footings:
        parts.append(_("★ marks the best value."))
    elif Footing.TESTED in footings:
        parts.append(_("★ marks a lead that is more than chance would explain."))
    if footings - {Footing.TESTED, Footing.MADE_UP}:
        parts.append(_("☆ marks an untested lead, and ≈ a modelled value."))
    return joined(*parts, flip_offer(comparison))


class Compared(NamedTuple):
    """One metric of every test."""

    name: str
    numbers: list[Number]
    best: tuple[int, ...]  # the tests that have a star
    applies: bool


def compared(
    comparison: Comparison,
    criterion: Criterion,
    spans: bool = False,
    resampled: Resampled | None = None,
    stars: bool = True,
) -> Compared:
    results = comparison.values(criterion)
    standing = comparison.standing(criterion) if stars else Standing()
    best = standing.tests if standing.doubt is None and len(standing.tests) < len(results) else ()
    badge = "★ " if standing.certain else "☆ "
    number_id = f"tests.{criterion.id}"

    def number(index: int, value: Value) -> Number:
        star, mark = badge if index in best else "", metrics.mark(value)
        found = None
        if spans and value.defined:
            side = criterion.side(comparison.analyses[index])
            found = interval(side, criterion.metric, resampled)
        bare = intervals.estimated(value, number_id, found)
        if isinstance(found, Interval):
            return bare._replace(text=f"{star}{bare.text} ({intervals.span(found)})", wordy=True)
        return bare._replace(text=star + mark + bare.text, marked=bool(mark))

    return Compared(
        criterion_name(comparison, criterion),
        [number(index, value) for index, value in enumerate(results)],
        best,
        not any(value.reason in (Reason.NO_COSTS, Reason.NOT_PROBABILITIES) for value in results)
        and any(value.reason is not Reason.NO_MAX_FPR for value in results),
    )


def criteria_of(comparison: Comparison, metric_ids: Sequence[str]) -> list[Criterion]:
    """The recommended one first."""
    return list(dict.fromkeys([comparison.recommended, *map(Criterion, metric_ids)]))


def tabulated(
    comparison: Comparison, found: Iterable[Compared]
) -> tuple[Table, list[tuple[int, int]]]:
    """A column for each test, and the (row, column) of each best value."""
    rows = [row for row in found if row.applies]
    names = [name(comparison, index) for index in range(len(comparison.analyses))]
    table = Table([_("Metric"), *names], [[row.name, *row.numbers] for row in rows])
    return table, [(place, test + 1) for place, row in enumerate(rows) for test in row.best]


def table(
    comparison: Comparison,
    spans: bool = False,
    resampled: Resampled | None = None,
    stars: bool = True,
) -> tuple[Table, list[tuple[int, int]]]:
    criteria = filter(comparison.shows, criteria_of(comparison, TABULATED))
    return tabulated(
        comparison, (compared(comparison, c, spans, resampled, stars) for c in criteria)
    )
