"""Bands of scores and the grey zone, in words and tables."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from metricsgui.model import METRICS, Analysis, Scores
from metricsgui.model.base.messages import Phrase
from metricsgui.model.evidence.band_edges import grades_of
from metricsgui.model.studies.cut_offs.bands import Band, GreyZone
from metricsgui.model.studies.cut_offs.budget import FLAGGED
from metricsgui.text import evidence, numbers
from metricsgui.text.blocks import Number, Table, counted
from metricsgui.text.cut_offs.estimates import as_percent, estimate, quoted
from metricsgui.text.language import _, say
from metricsgui.text.lists import joined
from metricsgui.text.studies import intervals

ZONES = {
    "ruled_out": Phrase("Rule out"),
    "between": Phrase("Grey zone"),
    "ruled_in": Phrase("Rule in"),
}
# By convention, a likelihood ratio between these moves a probability little.
_RULES_OUT, _RULES_IN = 0.2, 5


class Row(NamedTuple):
    name: str
    positives: Number
    negatives: Number
    lr: Number
    probability: Number


def label(analysis: Analysis, band: Band) -> str:
    """Such as "2 to < 3", or the grades that it holds."""
    scores = analysis.test.chooser.scores
    assert scores
    inside = [_word(scores, each) for each in grades_of(scores) if band.holds(each, scores.sign)]
    if inside and (scores.grades or (len(inside) == 1 and analysis.scores is scores)):
        return (
            inside[0] if len(inside) == 1 else _("{low} to {high}", low=inside[0], high=inside[-1])
        )
    low, high = (_word(scores, end) for end in (band.low, band.high))
    over, under = ("≥\u00a0", "<\u00a0") if scores.sign > 0 else (">\u00a0", "≤\u00a0")
    if band.low == band.high:
        return _("no score")
    if math.isinf(band.low) and math.isinf(band.high):
        return _("any score")
    if math.isinf(band.low) or math.isinf(band.high):
        return under + high if math.isinf(band.low) else over + low
    if scores.sign > 0:
        return _("{low} to {high}", low=low, high=under + high)
    return _("{low} to {high}", low=over + low, high=high)


def _word(scores: Scores, cut: float) -> str:
    return "" if math.isinf(cut) else evidence.cut_in_words(scores, cut)


def row(analysis: Analysis, band: Band, name: str, place: str, chosen: bool = False) -> Row:
    """`place` begins its numbers' ids."""
    seen = band.counted
    lr, chance = (
        estimate(analysis, METRICS[metric_id], band.cells, seen, f"{place}.{key}", chosen)
        for metric_id, key in (("lr_positive", "lr"), ("ppv", "probability"))
    )
    if not band.cases:
        empty = _("undefined: {cause}", cause=_("no case falls in this band"))
        lr, chance = lr._replace(reason=empty), chance._replace(reason=empty)
    elif math.isinf(lr.value):
        cause = _("no {name:cases} fall in this band", name=analysis.scenario.negative)
        lr = lr._replace(reason=_("infinite: {cause}", cause=cause))
    up, down = counted(seen.tp, f"{place}.positives"), counted(seen.fp, f"{place}.negatives")
    return Row(name, up, down, lr, chance)


def band_rows(analysis: Analysis, bands: Sequence[Band]) -> list[Row]:
    return [row(analysis, x, label(analysis, x), f"bands.{n}") for n, x in enumerate(bands)]


def zone_rows(analysis: Analysis, zone: GreyZone) -> dict[str, Row]:
    """By their keys in the JSON. There is no middle one where the cut-offs cross."""
    return {
        key: row(
            analysis,
            band,
            f"{say(name)}: {label(analysis, band)}",
            f"grey_zone.{key}",
            zone.chosen_here,
        )
        for (key, name), band in zip(ZONES.items(), zone.zones, strict=True)
        if zone.exists or key != "between"
    }


def table(analysis: Analysis, rows: Sequence[Row]) -> Table:
    names = say(analysis.scenario.positive), say(analysis.scenario.negative)
    return Table([_("Score"), *names, _("LR"), _("Probability")], rows)


def note(analysis: Analysis) -> str:
    """How to read the table."""
    reading = _(
        "The likelihood ratio (LR) multiplies the odds of “{name}”. The probability is that of "
        "“{name}” after such a result.",
        name=analysis.scenario.positive,
    )
    weights = _("The counts are unweighted.") if analysis.weighted else ""
    return joined(reading, evidence.prevalence(analysis), weights)


def extremes(analysis: Analysis, rows: Sequence[Row]) -> str:
    """The two bands that say most."""
    ranked = sorted((x for x in rows if x.lr.value >= 0), key=lambda each: each.lr.value)
    if len(ranked) < 2:
        return ""
    return _(
        "A result moves the probability of “{name}” from {before} to between {least} (score "
        "{least_band}) and {most} (score {most_band}).",
        name=analysis.scenario.positive,
        before=numbers.percent(analysis.prevalence),
        least=numbers.percent(ranked[0].probability.value),
        least_band=ranked[0].name,
        most=numbers.percent(ranked[-1].probability.value),
        most_band=ranked[-1].name,
    )


def zone_rates(analysis: Analysis, zone: GreyZone) -> dict[str, Number]:
    """The sensitivity of ruling out, the specificity of ruling in, and the share left between."""
    scores, grey = analysis.scores, zone.zones[1]
    assert scores
    rule_in = zone.rule_in if zone.exists else zone.rule_out
    tables = {
        "sensitivity": (scores.cells_at(zone.rule_out), scores.observed_at(zone.rule_out)),
        "specificity": (scores.cells_at(rule_in), scores.observed_at(rule_in)),
        "share": (grey.cells, grey.counted),
    }
    return {
        key: estimate(
            analysis, METRICS.get(key, FLAGGED), *table, f"grey_zone.{key}", zone.chosen_here
        )
        for key, table in tables.items()
    }


def rates_table(rates: dict[str, Number]) -> Table:
    names = _("Sensitivity of ruling out"), _("Specificity of ruling in"), _("In the grey zone")
    return Table([_("Metric"), _("Value")], list(zip(names, rates.values(), strict=True)))


def zone_reading(analysis: Analysis, zone: GreyZone, rates: dict[str, Number]) -> str:
    """What to do with a score. The rates that go with it are shown apart."""
    out, _grey, in_ = (label(analysis, band) for band in zone.zones)
    if not zone.exists:
        return _(
            "There is no grey zone: one cut-off met both floors. A score {band} is positive.",
            band=in_,
        )
    ruling_out = _("A score {band} rules out.", band=out)
    ruling_in = _("A score {band} rules in.", band=in_)
    low, high = (row(analysis, band, "", "", zone.chosen_here).lr for band in zone.zones[::2])
    # Any score meets a floor, if it takes few cases.
    if low.value > _RULES_OUT or (low.interval and low.interval[1] >= 1):
        ruling_out = _(
            "A score {band} is not enough to rule out: its likelihood ratio is {ratio}.",
            band=out,
            ratio=quoted(low),
        )
    if high.value < _RULES_IN or (high.interval and high.interval[0] <= 1):
        ruling_in = _(
            "A score {band} is not enough to rule in: its likelihood ratio is {ratio}.",
            band=in_,
            ratio=quoted(high),
        )
    if not zone.zones[0].cases:
        ruling_out = _("No case can be ruled out at that sensitivity.")
    if not zone.zones[2].cases:
        ruling_in = _("No case can be ruled in at that specificity.")
    share = quoted(rates["share"], percent=True)
    between = _("The grey zone holds {share} of the cases.", share=share)
    return joined(ruling_out, ruling_in, between)


def zone_finding(analysis: Analysis, zone: GreyZone, rates: dict[str, Number]) -> str:
    """For the first page, where no table says how safe ruling out and in proved to be."""
    se, sp = (quoted(rates[key], percent=True) for key in ("sensitivity", "specificity"))
    safety = _("Its sensitivity is {se}, and its specificity {sp}.", se=se, sp=sp)
    if zone.exists:
        safety = _(
            "Ruling out has a sensitivity of {se}, and ruling in a specificity of {sp}.",
            se=se,
            sp=sp,
        )
    after = ""
    if zone.exists and all(band.cases for band in zone.zones[::2]):
        low, high = (row(analysis, band, "", "").probability for band in zone.zones[::2])
        after = _(
            "They take the probability of “{name}” from {before} to {low} and to {high}.",
            name=analysis.scenario.positive,
            before=numbers.percent(analysis.prevalence),
            low=numbers.percent(low.value),
            high=numbers.percent(high.value),
        )
    return joined(zone_reading(analysis, zone, rates), safety, after)


def attained(analysis: Analysis, rate: Number) -> str:
    """Beside the floor that was asked for."""
    span, choosing = intervals.span_of(rate, True), analysis.test.choosing
    value = as_percent(rate).text + (f" ({span})" if span else "")
    if choosing:
        return _("On “{rows}”: {value}", rows=choosing.judged, value=value)
    return _("Here: {value}", value=value)
