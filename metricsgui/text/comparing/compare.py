"""What the tests and their metrics are called, and the notes that every comparison shares."""

from collections.abc import Sequence

from metricsgui.model import Analysis, Scenario, Value
from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import Footing
from metricsgui.model.comparing.ruling import Ruling
from metricsgui.model.comparing.winners import Criterion
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.language import _, say
from metricsgui.text.lists import all_of

LETTERS = "ABCDEF"
_FOOTINGS = {
    Footing.MADE_UP: Phrase("These numbers are made up, so they are taken as exact."),
    Footing.MODELLED: Phrase("Modelled values cannot be tested for chance."),
    Footing.NO_COUNTS: Phrase("Rates with no counts cannot be tested for chance."),
    Footing.PENDING: Phrase("Still checking whether these leads could be chance…"),
}


def name(comparison: Comparison, index: int) -> str:
    return say(comparison.scenario.tests[index].name)


def next_name(scenario: Scenario) -> str:
    return _("Test {number}", number=len(scenario.tests) + 1)


def roster_note(tests: int, shown: int, measured_apart: bool) -> str:
    if tests == 1 and shown > 1:
        return _(
            "With one test open, it meets itself at other thresholds. Pin a copy and move the "
            "sliders, add a test, or open a file with several score columns."
        )
    if tests == 1:
        return _("Add a test, or open a file with several score columns.")
    if measured_apart:
        return _("Measured at different prevalences; here they are all compared at the same one.")
    hint = _("The matrix, the sliders and the advice belong to the chosen test.")
    return hint if tests <= 3 else ""  # a second row of tests needs the room


def thresholds_note(analyses: Sequence[Analysis]) -> str:
    """Empty unless there are real scores to compare, whose thresholds decide most metrics."""
    cuts = [
        f"{LETTERS[i]}: {evidence.threshold_quoted(a)}" for i, a in enumerate(analyses) if a.scores
    ]
    if len(cuts) < 2:
        return ""
    return _(
        "Thresholds {cuts}. All but the areas depend on them: choose them in Decide.",
        cuts=" · ".join(cuts),
    )


def quoted(comparison: Comparison, tests: Sequence[int]) -> str:
    return all_of([_("“{name}”", name=name(comparison, index)) for index in tests])


def criterion_name(comparison: Comparison, criterion: Criterion) -> str:
    if criterion.swapped:
        return metrics.of_class(criterion.metric, comparison.scenario.negative)
    return metrics.short_name(criterion.metric)


def is_modelled(comparison: Comparison, criterion: Criterion) -> bool:
    return any(value.modelled for value in comparison.values(criterion))


def flip_offer(comparison: Comparison, tests: Sequence[int] | None = None) -> str:
    return " ".join(
        _(
            "The scores of “{name}” run backwards: flip them to compare it.",
            name=name(comparison, i),
        )
        for i in (comparison.leads.backwards if tests is None else tests)
    )


def footing_note(footing: Footing) -> str:
    """Why leads were not tested, if they were not."""
    return say(_FOOTINGS.get(footing, ""))


def untested_note(comparison: Comparison, criterion: Criterion) -> str:
    return footing_note(comparison.footing(criterion, comparison.ranked(criterion)))


def scored(ruling: Ruling, index: int, value: str) -> str:
    """With its threshold, if the verdict moved any: no other number is at that one."""
    analysis = ruling.comparison.analyses[index]
    words = _("{value} for “{name}”", value=value, name=analysis.test.name)
    if ruling.aim and analysis.scores:
        words += f" ({_('threshold {cut}', cut=evidence.threshold_quoted(analysis))})"
    return words


def positions(ruling: Ruling) -> str:
    """Where each test stood for a verdict that moved thresholds, and what it scored there."""
    if ruling.aim is None or ruling.comparison.leads.backwards:
        return ""
    values = ruling.comparison.values(ruling.criterion)
    parts = [scored(ruling, index, value_text(value)) for index, value in enumerate(values)]
    metric = criterion_name(ruling.comparison, ruling.criterion)
    return _("{metric} is then {values}.", metric=metric, values=all_of(parts))


def value_text(value: Value) -> str:
    return metrics.mark(value) + numbers.number(value.value)
