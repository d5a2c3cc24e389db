"""What an exercise tells and asks."""

import math

from metricsgui.model.advice import Rule
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.practice import LETTERS, Clues, Exercise, Kind
from metricsgui.text import metrics
from metricsgui.text.blocks import Entry, Number, Table
from metricsgui.text.language import _
from metricsgui.text.numbers import count, decimal, number, percent, significant
from metricsgui.text.teaching.exercises.stories import PRICES, WORDS

KINDS = {
    Kind.FILL: Phrase("Fill in"),
    Kind.COMPUTE: Phrase("Compute"),
    Kind.CHOOSE: Phrase("Choose"),
    Kind.BAYES: Phrase("Bayes"),
    Kind.ROC: Phrase("ROC curve"),
    Kind.TWO_TESTS: Phrase("Two tests"),
}
COUNTS = Phrase("TP = {tp}; FN = {fn}; FP = {fp}; TN = {tn}")
_CLUES = {
    Clues.RATES: Phrase(
        "Of {total} {cases}, {prevalence} {are_positive}. The sensitivity is {se} and the "
        "specificity is {sp}."
    ),
    Clues.TOTALS: Phrase(
        "Of {total} {cases}, {positives} {are_positive}. There are {called} positive results, and "
        "{tp} of them are right."
    ),
    Clues.ERRORS: Phrase(
        "Of {total} {cases}, {positives} {are_positive}. Type I errors: {fp}. Type II errors: {fn}."
    ),
}
_QUESTIONS = {
    Kind.BAYES: {
        "ppv": Phrase("A result is positive. What is the probability that it is right (the PPV)?"),
        "npv": Phrase("A result is negative. What is the probability that it is right (the NPV)?"),
    },
    Kind.ROC: {
        "sensitivity": Phrase("What is the sensitivity at point {letter}?"),
        "specificity": Phrase("What is the specificity at point {letter}?"),
        "floor": Phrase(
            "The sensitivity must be at least {floor}. Which point meets that with the fewest "
            "false alarms?"
        ),
        "informedness": Phrase("Which point has the highest Youden index, Se + Sp − 1?"),
        "roc_auc": Phrase("What is the area under the curve?"),
        "ppv": Phrase(
            "Of {total} {cases}, {positives} {are_positive}. What is the precision (PPV) at point "
            "{letter}?"
        ),
    },
    Kind.TWO_TESTS: {
        "ppv": Phrase("With which test is a positive result more likely to be right?"),
        "npv": Phrase("With which test is a negative result more likely to be right?"),
        "accuracy": Phrase("Which test makes fewer mistakes in all?"),
        "expected_cost": Phrase("With which test do the mistakes cost less?"),
    },
}


def values(exercise: Exercise, test: int = 0) -> dict[str, str]:
    """What its sentences can quote."""
    analysis, words = exercise.analyses[test], WORDS[exercise.story]
    matrix, se = analysis.point.rounded(), analysis["sensitivity"].value
    counts = dict(zip(OUTCOMES, matrix.counts, strict=True)) | {
        "total": matrix.total,
        "positives": matrix.positives,
        "negatives": matrix.negatives,
        "called": matrix.tp + matrix.fp,
    }
    return {name: count(value) for name, value in counts.items()} | {
        "cases": words.cases,
        "are_positive": words.are_positive,
        "prevalence": percent(analysis.prevalence),
        "se": percent(se),
        "sp": percent(analysis["specificity"].value),
        "floor": percent(se - 0.05),  # between this point of a curve and the one below
        "letter": exercise.letter,
        "cost_fn": significant(analysis.parameters.cost_fn),
        "cost_fp": significant(analysis.parameters.cost_fp),
    }


def story(exercise: Exercise) -> str:
    quoted = values(exercise)
    parts = [WORDS[exercise.story].setting, *_facts(exercise)]
    return " ".join(_(part, **quoted) for part in parts)


def _facts(exercise: Exercise) -> list[str]:
    scenario = exercise.scenario
    match exercise.kind:
        case Kind.FILL:
            return [_CLUES[exercise.clues]]
        case Kind.COMPUTE:
            return [Phrase("A study gave these results.")]
        case Kind.BAYES:
            return [
                Phrase(
                    "The sensitivity is {se}, the specificity is {sp}, and the prevalence is "
                    "{prevalence}."
                )
            ]
        case Kind.ROC:
            return [Phrase("This is the ROC curve, with three thresholds marked on it.")]
        case Kind.TWO_TESTS:
            two = Phrase("There are two tests to choose from, and the prevalence is {prevalence}.")
            return [two, PRICES] if scenario.costs else [two]
    facts = [WORDS[exercise.story].stakes]
    if scenario.prevalence_known:
        facts.append(Phrase("In real use, the prevalence is {prevalence}."))
    if scenario.threshold_open:
        facts.append(Phrase("The threshold is still to be chosen."))
    elif exercise.analysis.advice.rule >= Rule.RARE_POSITIVES:
        facts.append(Phrase("The threshold is settled."))
    return facts


def question(exercise: Exercise) -> str:
    match exercise.kind:
        case Kind.FILL:
            return _("Fill in the four counts.")
        case Kind.CHOOSE:
            return _("Which of these metrics should it be judged by?")
        case Kind.COMPUTE:
            return _("Compute: {metric}", metric=metrics.name(exercise.metric))
    return _(_QUESTIONS[exercise.kind][exercise.asks], **values(exercise))


def option(exercise: Exercise, chosen: str) -> str:
    if exercise.kind is Kind.CHOOSE:
        return metrics.name(chosen)
    if exercise.curve:
        return _("Point {letter}", letter=chosen)
    return _("Test {letter}", letter=chosen)


def two_tests(exercise: Exercise) -> Table:
    rates = "sensitivity", "specificity"
    rows: list[list[Entry]] = [
        [option(exercise, letter), *(Number(percent(a[r].value), a[r].value) for r in rates)]
        for letter, a in zip(exercise.options, exercise.analyses, strict=True)
    ]
    return Table(["", *map(metrics.short_name, rates)], rows)


def curve_in_words(exercise: Exercise) -> str:
    """For a reader who cannot see it."""
    points = (
        f"{letter} ({decimal(x / 10, 1)}; {decimal(y / 10, 1)})"
        for letter, (x, y) in zip(LETTERS, exercise.curve, strict=True)
    )
    return _(
        "A ROC curve, with 1 − specificity across and sensitivity up. Straight lines join "
        "(0; 0), {points} and (1; 1).",
        points=", ".join(points),
    )


def answer(exercise: Exercise) -> str:
    if exercise.kind is Kind.FILL:
        return _(COUNTS, **values(exercise))
    if exercise.options:
        return option(exercise, exercise.choice)
    return three_digits(exercise.value)


def three_digits(value: float) -> str:
    """As the sheet asks for them, with their zeros. More only where they would make a false 1."""
    size = float(f"{abs(value) * (1 + 1e-14):.3g}")  # 9.995 will be written as 10.0
    if not 0 < size < math.inf or abs(value) < size == 1:
        return number(value)
    return decimal(value, max(0, 2 - math.floor(math.log10(size))))
