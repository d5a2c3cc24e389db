"""Reads a paper's rounded figures digit by digit, and says which tables fit them."""

import re
from fractions import Fraction

from metricsgui.model import InputError, Matrix, Rates, Scenario
from metricsgui.model.editing.published import LISTED, Group, Published, Rounded
from metricsgui.text import metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _

_PRINTED = re.compile(r"(?=[.,·]?\d)(\d{0,3})(?:[.,·](\d{0,15}))?\s*(%?)", re.ASCII)


def parse_rounded(text: str) -> Rounded:
    """`0.9` is rounded to tenths, `0.90` and `90 %` to hundredths. Above 1, it is a percentage."""
    text = " ".join(text.split())
    match = _PRINTED.fullmatch(text)
    if match is None:
        raise InputError("Type “{text}” as the paper prints it: 0.89 or 89 %.", text=text[:40])
    whole, decimals, sign = match.groups("")
    step = Fraction(1, 10 ** len(decimals))
    value = int(whole + decimals) * step
    if sign or value > 1:
        value, step = value / 100, step / 100
    elif not decimals:  # no paper means "anything from a half up" by a bare 1
        step /= 100
    if value > 1:
        raise InputError("“{text}” is not between 0 and 100 %.", text=text[:40])
    return Rounded(value, step)


def stands_for(rate: Rounded) -> str:
    low, high = (numbers.percent(float(limit), 12) for limit in rate.limits)
    return _("from {low} to {high}", low=low, high=high)


def finding(published: Published, scenario: Scenario) -> str:
    count = published.table_count
    if count == 1:
        return _("Exactly one table fits these figures.")
    if count > LISTED:
        return _(
            "{count} tables fit these figures. These are the {listed} closest.",
            count=numbers.count(count) if count < 10**15 else numbers.significant(count),
            listed=LISTED,
        )
    if count:
        return _("{count} tables fit these figures, the closest first.", count=count)
    names = scenario.positive, scenario.negative
    misfits = [_misfit(g, name) for g, name in zip(published, names, strict=True) if not g.fitting]
    if published.sizes_exchanged.table_count:
        hint = _("They would fit with the two group sizes exchanged.")
    else:
        hint = _("Check the group sizes: the paper may have left some cases out.")
    return " ".join([_("No table fits these figures."), *misfits, hint])


def rates_only(rates: Rates) -> str:
    return _(
        "Sensitivity {sensitivity} and specificity {specificity}. Without the group sizes there "
        "are no counts, and so no intervals.",
        sensitivity=numbers.percent(rates.sensitivity),
        specificity=numbers.percent(rates.specificity),
    )


def _misfit(group: Group, name: str) -> str:
    fewer, more = group.neighbours
    return _(
        "Of {size} cases of “{name}”, {fewer} right would be {low} and {more} would be {high}.",
        size=numbers.count(group.size),
        name=name,
        fewer=numbers.count(fewer),
        more=numbers.count(more),
        low=numbers.percent(fewer / group.size, 4),
        high=numbers.percent(more / group.size, 4),
    )


def table(matrices: list[Matrix]) -> Table:
    def row(matrix: Matrix) -> list[Entry]:
        rates = matrix.tp / matrix.positives, matrix.tn / matrix.negatives
        return [
            *(Number(numbers.count(count), count) for count in matrix.counts),
            *(Number(numbers.percent(rate, 4), rate) for rate in rates),
        ]

    rates = metrics.short_name("sensitivity"), metrics.short_name("specificity")
    return Table([_("TP"), _("FN"), _("FP"), _("TN"), *rates], [row(each) for each in matrices])
