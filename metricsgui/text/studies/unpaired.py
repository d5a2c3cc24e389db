"""Whether two tests that share no cases differ by more than chance."""

from metricsgui.model.studies.comparison import Comparison
from metricsgui.text import metrics, numbers
from metricsgui.text.language import _, say


def lines(comparison: Comparison, a: int, b: int) -> list[str]:
    """A verdict, and its evidence."""
    gaps = comparison.gaps(a, b)
    if any(comparison.analyses[index].observed is None for index in (a, b)):
        return [_("Rates with no counts cannot be tested."), ""]
    if not gaps:
        return [_("Modelled values and empty classes cannot be tested."), ""]
    first, second = (say(comparison.analyses[index].test.name) for index in (a, b))
    findings, evidence = [], []
    for gap in gaps:
        name = first if gap.difference > 0 else second
        if not gap.low <= 0 <= gap.high and gap.metric == "sensitivity":
            findings.append(_("“{name}” is more sensitive", name=name))
        elif not gap.low <= 0 <= gap.high:
            findings.append(_("“{name}” is more specific", name=name))
        low, high = numbers.number(gap.low), numbers.number(gap.high)
        span = _("{low} to {high}", low=low, high=high)
        evidence.append(
            f"{metrics.short_name(gap.metric)} {numbers.number(gap.difference)} ({span})"
        )
    return [
        _("Calls: {findings}.", findings="; ".join(findings))
        if findings
        else _("Calls: too close to tell."),
        _(
            "“{a}” minus “{b}”, with Newcombe's 95 % intervals: {gaps}. This takes the two "
            "samples as independent.",
            a=first,
            b=second,
            gaps="; ".join(evidence),
        ),
    ]
