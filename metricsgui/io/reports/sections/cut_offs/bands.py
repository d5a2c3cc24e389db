"""The likelihood ratio of each band of scores, or of each grade."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.evidence.band_edges import edges_in_force
from metricsgui.model.studies.cut_offs.bands import Band, bands_between
from metricsgui.text.blocks import Caption, Data, Finding, Node, Procedure
from metricsgui.text.cut_offs import bands
from metricsgui.text.language import _, say
from metricsgui.text.studies import interval_tables


def build(subject: Subject) -> Iterator[Node]:
    several, every = len(subject.scenario.tests) > 1, []
    for analysis in subject.each_test:
        scores = analysis.scores
        if not (scores and (edges := edges_in_force(scores, analysis.test.bands))):
            continue
        found = bands_between(scores, edges)
        rows = bands.band_rows(analysis, found)
        if several:
            yield Caption(say(analysis.test.name))
        if extremes := bands.extremes(analysis, rows):
            yield from (extremes, Finding(subject.of_test(extremes, analysis)))
        yield from (interval_tables.spans_beside(bands.table(analysis, rows)), bands.note(analysis))
        listed = {"bands": list(map(keys, found, rows))}
        every.append({"name": analysis.test.name, **listed})
        if analysis is subject.analysis:
            yield Data({"decision": listed})
    yield ratio_procedure()
    if several:
        yield Data({"decision": {"bands_by_test": every}})


def ratio_procedure() -> Procedure:
    return Procedure(
        _(
            "The likelihood ratio of a range of scores was its share of the positives over its "
            "share of the negatives, with an interval by the log method (0.5 added to each cell "
            "where one was empty)."
        )
    )


def keys(band: Band, row: bands.Row) -> dict[str, object]:
    return {
        "name": row.name,
        "low": band.low,
        "high": band.high,
        "positives": band.counted.tp,
        "negatives": band.counted.fp,
        "lr": row.lr,
        "probability": row.probability,
    }
