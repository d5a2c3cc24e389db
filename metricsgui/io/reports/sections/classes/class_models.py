"""Several models of many classes."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.text.blocks import Data, Finding, Node, Procedure
from metricsgui.text.language import _
from metricsgui.text.studies import interval_tables
from metricsgui.text.studies.classes.class_models import Compared


def build(subject: Subject) -> Iterator[Node]:
    compared = Compared(subject.scenario)
    rivals, names = compared.rivals, [str(test.name) for test in subject.scenario.tests]
    yield Finding(compared.headline())
    if len(rivals.pairs) > 1:
        yield compared.headline()
    yield from map(compared.verdict, rivals.pairs)
    yield " ".join(compared.notes())
    yield interval_tables.spans_beneath(compared.side_by_side())
    yield from map(interval_tables.spans_beside, compared.differences_tables())
    yield _("The rest describes “{name}”.", name=subject.analysis.test.name)
    yield Procedure(compared.procedure())

    def name(index: int | None) -> str | None:
        return None if index is None else names[index]

    tests = [
        {
            "name": each,
            "multiclass": {"matrix": model.summary.table.counts.tolist(), "metrics": own},
        }
        for each, model, own in zip(names, rivals.models, compared.values, strict=True)
    ]
    pairs = [
        {
            "a": names[pair.a],
            "b": names[pair.b],
            "paired": bool(pair.shared),
            "differences": differences,
            "metric": rivals.judged,
            "p": float(pair.gaps[rivals.judged].p) if rivals.judged in pair.gaps else None,
            "p_adjusted": pair.p_adjusted,
            "better": name(pair.better),
            "verdict": compared.verdict(pair),
        }
        for pair, differences in zip(rivals.pairs, compared.differences, strict=True)
    ]
    winner = {"advice": {"winner": name(rivals.winner)}}
    yield Data({"tests": tests, "comparison": pairs, "multiclass": winner})
