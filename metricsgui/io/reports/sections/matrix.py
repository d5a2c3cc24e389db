"""The four cells, as measured and at the prevalence in force."""

from collections.abc import Iterator
from dataclasses import asdict

from metricsgui.io.reports.subject import Subject
from metricsgui.model import Matrix, Scenario
from metricsgui.text import report
from metricsgui.text.blocks import Caption, Data, Entry, Node, Table, counted
from metricsgui.text.language import _, say


def build(subject: Subject) -> Iterator[Node]:
    analysis = subject.analysis
    if analysis.observed:
        yield Caption(_("As measured"))
        yield _table(subject.scenario, analysis.observed, modelled=False)
    yield Data({"matrix": analysis.observed and asdict(analysis.observed)})
    if not analysis.as_measured:
        label = f" ({_('modelled')})" if analysis.modelled else ""
        yield Caption(report.population_title(analysis) + label)
        yield _table(subject.scenario, analysis.per_population.rounded(), analysis.modelled)


def _table(scenario: Scenario, matrix: Matrix, modelled: bool) -> Table:
    def row(name: str, first: int, second: int) -> list[Entry]:
        counts = first, second, first + second
        return [name, *(counted(n)._replace(modelled=modelled) for n in counts)]

    return Table(
        [_("Truth"), _("Tests positive"), _("Tests negative"), _("Total")],
        [
            row(say(scenario.positive), matrix.tp, matrix.fn),
            row(say(scenario.negative), matrix.fp, matrix.tn),
            row(_("Total"), matrix.tp + matrix.fp, matrix.fn + matrix.tn),
        ],
    )
