"""What an alert budget finds, and what other budgets would."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.decision_rule import FLAGGED_SHARE
from metricsgui.text import evidence
from metricsgui.text.blocks import Caption, Data, FigureRow, Finding, Node, Procedure, Quoted
from metricsgui.text.cut_offs import budget
from metricsgui.text.language import _
from metricsgui.text.studies import interval_tables


def build(subject: Subject) -> Iterator[Node]:
    analysis = subject.analysis
    asked, found, rows = (
        budget.in_force(analysis),
        budget.results(analysis),
        budget.top_rows(analysis),
    )
    assert asked
    reading = budget.reading(analysis, found)
    yield f"{evidence.threshold_rule(analysis)}. {reading}"
    for each in subject.each_test:
        if each.index == analysis.index:
            yield Finding(subject.of_test(reading))
        elif each.scores and budget.in_force(each):
            yield Finding(subject.of_test(budget.reading(each, budget.results(each)), each))
    yield Quoted(list(found.values()))
    if rows:
        yield Caption(
            _(
                "Other budgets. The gain is the share of “{name}” found.",
                name=analysis.scenario.positive,
            )
        )
        yield interval_tables.spans_beside(budget.table(analysis, rows))
    if analysis.has_both_classes:
        yield FigureRow(["gains", "lift"])
    yield Procedure(
        _(
            "The threshold was the loosest that flagged at most {most} of the cases, with tied "
            "scores kept together. Lift was the PPV over the prevalence.",
            most=evidence.budget(asked),
        )
    )
    limit = "share_at_most" if asked.criterion == FLAGGED_SHARE else "at_most"
    spent = {limit: asked.floor, "threshold": analysis.threshold, **found}
    gains = [
        {"share_at_most": share, "threshold": row[0].value, "flagged": row[1].value}
        | dict(zip(budget.MEASURES, row[2:], strict=True))
        for share, row in rows.items()
    ]
    yield Data(
        {"decision": {"budget": spent | {"flagged": found["flagged"].value}, "gains": gains}}
    )
