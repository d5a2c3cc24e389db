"""Words for the search for weak spots."""

import math
from collections.abc import Iterator, Sequence

from metricsgui.model import Analysis
from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors.columns import MAX_VALUES, Skip, on_offer
from metricsgui.model.errors.contrast import FEWEST_CASES
from metricsgui.model.errors.weak_spots import Part, Search, ShareRight, Spot
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Number, Table
from metricsgui.text.language import _, ngettext, say
from metricsgui.text.lists import all_of, listed

TITLE = Phrase("Weak spots")
_SKIPPED = {
    Skip.IDENTIFIER: Phrase("{columns} (an identifier, or over {most} labels)"),
    Skip.CONSTANT: Phrase("{columns} (one value)"),
    Skip.TRUTH: Phrase("{columns} (a copy of the truth)"),
    Skip.SCORE: Phrase("{columns} (nearly a copy of the score)"),
    Skip.PREDICTION: Phrase("{columns} (another model's predictions)"),
    Skip.RESULT: Phrase("{columns} (a copy of the calls, or of which are wrong)"),
}


def name(search: Search, parts: Sequence[Part]) -> str:
    """Such as "sex = F and age ≥ 60"."""
    return all_of([_condition(search, part) for part in parts])


def value(search: Search, part: Part) -> str:
    grouping = search.searched[part.column]
    alone = part.first == part.last
    return grouping.names[part.first] if alone else grouping.span(part.first, part.last)


def _condition(search: Search, part: Part) -> str:
    text = say(value(search, part))
    is_range = part.first < search.searched[part.column].ordered
    sign = " " if is_range and text.lstrip("\u2068").startswith(("<", "≥")) else " = "
    return f"{say(part.column)}{sign}{text}"


def number(estimate: ShareRight, id: str = "") -> Number:
    text = numbers.decimal(estimate.value, _places(estimate))
    return Number(text, estimate.value, id, estimate.interval, "exact_bonferroni")


def _with_limits(estimate: ShareRight, id: str) -> Number:
    bare = number(estimate, id)
    low, high = (numbers.decimal(each, _places(estimate)) for each in estimate.interval)
    return bare._replace(text=f"{bare.text} ({low}–{high})", wordy=True)


def _places(estimate: ShareRight) -> int:
    """Enough to tell its limits apart, and to show no false 1."""
    low, high = estimate.interval
    step = min(high - low, 3 * (1 - estimate.value) or 1)
    return min(max(2, math.ceil(math.log10(3 / max(step, 1e-9)))), 6)


def table(search: Search) -> Table:
    header = _("Slice"), _("Metric"), _("Here"), _("Elsewhere"), _("Wrong")
    return Table(
        header,
        [
            [
                name(search, spot.parts),
                metrics.short_name(spot.metric),
                _with_limits(spot.here, "weak_spots.here"),
                number(spot.elsewhere, "weak_spots.elsewhere"),
                Number(_wrong(spot), spot.wrong, "weak_spots.wrong", wordy=True),
            ]
            for spot in search.spots
        ],
    )


def _wrong(spot: Spot) -> str:
    return _("{part} of {whole}", part=numbers.count(spot.wrong), whole=numbers.count(spot.cases))


def verdict(search: Search) -> str:
    if not search.searched:
        return _("None of the other columns can be searched.")
    if not search.tried:
        return _("No slice has enough cases to be compared with the rest.")
    if not search.spots:
        return _(
            "No weak spot was found: no slice is worse than chance can explain. A weakness that is "
            "mild, or in few cases, could still have been missed."
        )
    count, first = len(search.spots), search.spots[0]
    found = ngettext("{n} weak spot was found.", "{n} weak spots were found.", count, n=count)
    if search.more:
        found = _("More than {n} weak spots were found; the clearest are listed.", n=count)
    return f"{found} {sentence(search, first)}"


def sentence(search: Search, spot: Spot) -> str:
    parts = {
        "slice": name(search, spot.parts),
        "here": numbers.percent(spot.here.value),
        "elsewhere": numbers.percent(spot.elsewhere.value),
    }
    if spot.metric == "sensitivity":
        return _("Where {slice}, sensitivity is {here}, against {elsewhere} elsewhere.", **parts)
    if spot.metric == "specificity":
        return _("Where {slice}, specificity is {here}, against {elsewhere} elsewhere.", **parts)
    return _(
        "Where {slice}, accuracy is {here}, against {elsewhere} for the same classes elsewhere.",
        **parts,
    )


def scope(search: Search, analysis: Analysis) -> str:
    """What was searched, and what was not."""
    return " ".join(_scope(search, analysis))


def _scope(search: Search, analysis: Analysis) -> Iterator[str]:
    if len(analysis.scenario.tests) > 1:
        yield _("The search is for “{test}”.", test=analysis.test.name)
    if analysis.scores and not analysis.test.table:
        yield f"{evidence.threshold_rule(analysis)}."
    if search.searched:
        yield _("Columns searched: {columns}.", columns=listed(list(search.searched), 12))
    if unchosen := len(on_offer(search.rows.dataset)) - len(search.searched) - len(search.skipped):
        yield _("Other columns that were not chosen: {n}.", n=unchosen)
    if search.tried:
        yield _(
            "The verdict and the 95\u00a0% intervals allow for all {n} comparisons.",
            n=numbers.count(search.tried),
        )
    if search.pairs_left_out:
        yield _("Pairs of columns with too many slices to search: {n}.", n=search.pairs_left_out)
    skipped = [
        say(words).format(columns=listed(names), most=MAX_VALUES)
        for reason, words in _SKIPPED.items()
        if (names := [name for name, why in search.skipped.items() if why is reason])
    ]
    if skipped:
        yield _("Skipped:") + f" {'; '.join(skipped)}."


def procedure(search: Search) -> str:
    return _(
        "Weak spots were sought in the other columns ({columns}) and their pairs, with numbers "
        "and dates in ranges. Each slice of at least {fewest} cases was compared with the other "
        "rows within each true class, by a one-sided likelihood-ratio test with Yates's "
        "correction; a pair also had to be worse than the rest of each of its two slices. A "
        "weighted Bonferroni correction for the {n} comparisons held the family-wise error at "
        "5\u00a0%, and widened the Clopper–Pearson intervals.",
        columns=len(search.searched),
        fewest=FEWEST_CASES,
        n=numbers.count(search.tried),
    )
