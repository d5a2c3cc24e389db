"""Each scored test's rule-out and rule-in cut-offs, and what lies between them."""

from collections.abc import Generator, Iterator

from metricsgui.io.reports.sections.cut_offs.bands import keys, ratio_procedure
from metricsgui.io.reports.subject import Subject
from metricsgui.model import Analysis
from metricsgui.model.studies.cut_offs.bands import grey_zone
from metricsgui.text import numbers
from metricsgui.text.blocks import Caption, Data, FigureRow, Finding, Node, Procedure, Quoted, plain
from metricsgui.text.cut_offs import bands
from metricsgui.text.language import _, say
from metricsgui.text.studies import interval_tables


def build(subject: Subject) -> Iterator[Node]:
    floors, analysis = subject.scenario.grey_zone, subject.analysis
    assert floors
    others = (each for each in subject.each_test if each is not analysis)
    every = []
    for each in (analysis, *others):
        if each.scores and each.chooser.has_both_classes:
            found = yield from _of_test(subject, each, floors)
            every.append({"name": each.test.name, **found})
            if each is analysis:
                yield from (Data({"decision": found}), FigureRow(["grey_zone"]))
    if len(subject.scenario.tests) > 1:
        yield Data({"decision": {"grey_zones": every}})
    yield Procedure(
        _(
            "The grey zone was the narrowest range of scores that left a sensitivity of at least "
            "{se} for ruling out and a specificity of at least {sp} for ruling in.",
            se=numbers.percent(floors[0]),
            sp=numbers.percent(floors[1]),
        )
    )
    if choosing := analysis.test.choosing:
        yield Procedure(_("The grey zone was placed on “{rows}”.", rows=choosing.name))
    else:
        yield Procedure(
            _(
                "As these cases placed the grey zone, its intervals were the outer limits with "
                "one case of each class moved across a cut-off."
            )
        )
    yield ratio_procedure()


def _of_test(
    subject: Subject, analysis: Analysis, floors: tuple[float, float]
) -> Generator[Node, None, dict[str, object]]:
    """Returns its keys in the JSON."""
    zone = grey_zone(analysis, floors)
    rates, rows = bands.zone_rates(analysis, zone), bands.zone_rows(analysis, zone)
    name = say(analysis.test.name) if len(subject.scenario.tests) > 1 else ""
    reading = bands.zone_reading(analysis, zone, rates)
    cuts = {"rule_out_below": zone.rule_out, "rule_in_from": zone.rule_in}
    if name:
        yield Caption(name)
    yield reading
    if analysis is subject.analysis:
        yield Finding(subject.of_test(bands.zone_finding(analysis, zone, rates)))
    yield Quoted([plain(x, f"grey_zone.{key}") for key, x in cuts.items()], name)
    yield interval_tables.spans_beside(bands.rates_table(rates))
    yield interval_tables.spans_beside(bands.table(analysis, list(rows.values())))
    yield bands.note(analysis)
    grey = zone.zones[1].counted
    parts = dict(zip(bands.ZONES, zone.zones, strict=True))
    found = {
        **cuts,
        "positives": grey.tp,
        "negatives": grey.fp,
        "exists": zone.exists,
        "floors": floors,
        **{key: number.value for key, number in rates.items()},
    }
    zones = {key: keys(parts[key], row) for key, row in rows.items()}
    return {"grey_zone": found, "zones": zones | rates}
