"""How an exercise is solved: its reasoning in lines, and then its formulas."""

from collections.abc import Iterator
from itertools import pairwise

from metricsgui.model import METRICS, Analysis
from metricsgui.model.advice import cost_without_test
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.practice import LETTERS, Clues, Exercise, Kind
from metricsgui.text import advice, formulas, metrics
from metricsgui.text.formulas import SYMBOLS, Row, Word
from metricsgui.text.language import _, say
from metricsgui.text.numbers import decimal, significant
from metricsgui.text.teaching.exercises import marking, posing

_FROM_CLUES = {
    Clues.RATES: Phrase(
        "Of {total} {cases}, {positives} {are_positive} ({prevalence}), which leaves {negatives}.\n"
        "TP = {se} of {positives} = {tp}, and FN = {positives} − {tp} = {fn}.\n"
        "TN = {sp} of {negatives} = {tn}, and FP = {negatives} − {tn} = {fp}."
    ),
    Clues.TOTALS: Phrase(
        "The positive results that are right: TP = {tp}.\n"
        "The cases that were missed: FN = {positives} − {tp} = {fn}.\n"
        "The other positive results: FP = {called} − {tp} = {fp}.\n"
        "Everything else: TN = {total} − {positives} − {fp} = {tn}."
    ),
    Clues.ERRORS: Phrase(
        "Type I errors are false alarms: FP = {fp}. Type II errors are missed cases: FN = {fn}.\n"
        "TP = {positives} − {fn} = {tp}.\nTN = {total} − {positives} − {fp} = {tn}."
    ),
}
# The rates that other formulas are made of, by their symbols.
_PARTS = {"se": "sensitivity", "sp": "specificity"} | {m: m for m in ("ppv", "npv", "fpr", "fnr")}


def reasoning(exercise: Exercise) -> str:
    match exercise.kind:
        case Kind.COMPUTE if exercise.metric == "accuracy":
            return f"{marking.hint(exercise)}\n{_with_no_test(exercise)}"
        case Kind.COMPUTE:
            return marking.hint(exercise)
        case Kind.CHOOSE if exercise.metric == "expected_cost":
            return _(
                "Both mistakes have a price, so measure what they cost per case. With no test, "
                "giving every case the cheaper answer would cost €{cost}.",
                cost=decimal(cost_without_test(exercise.analysis), 2),
            )
        case Kind.CHOOSE:
            return advice.why(exercise.analysis)
        case Kind.ROC:
            return "\n".join(_off_the_curve(exercise))
        case Kind.TWO_TESTS:
            return "\n".join(_of_two_tests(exercise))
    cells = _(_FROM_CLUES[exercise.clues], **posing.values(exercise))
    if exercise.kind is Kind.BAYES:
        return f"{_('Imagine a round number of cases: any gives the same answer.')}\n{cells}"
    return cells


def _with_no_test(exercise: Exercise) -> str:
    """What an accuracy has to beat."""
    matrix, scenario = exercise.matrix, exercise.scenario
    return _(
        "For comparison, always answering “{name}”, with no test at all, would score {value}.",
        name=scenario.positive if matrix.positives > matrix.negatives else scenario.negative,
        value=posing.three_digits(max(matrix.positives, matrix.negatives) / matrix.total),
    )


def _tenths(count: int) -> str:
    return significant(count / 10)


def _off_the_curve(exercise: Exercise) -> Iterator[str]:
    if exercise.metric == "roc_auc":
        strips = (
            f"{_tenths(u - x)}·({_tenths(y)} + {_tenths(v)})/2"
            for (x, y), (u, v) in pairwise(((0, 0), *exercise.curve, (10, 10)))
        )
        yield _("Under each segment is a trapezium: its width times its mean height.")
        yield f"{' + '.join(strips)} = {posing.answer(exercise)}"
        return
    for letter, (x, y) in zip(LETTERS, exercise.curve, strict=True):
        if exercise.options or letter == exercise.letter:
            rates = (
                f"Se = {_tenths(y)}; {say(SYMBOLS['sp'])} = 1 − {_tenths(x)} = {_tenths(10 - x)}"
            )
            youden = f"; J = {_tenths(y - x)}" if exercise.metric == "informedness" else ""
            yield f"{posing.option(exercise, letter)}: {rates}{youden}."
    quoted = posing.values(exercise)
    if exercise.asks == "floor":
        yield _("Of the points that reach {floor}, {letter} is the most specific.", **quoted)
    elif exercise.metric == "ppv":
        yield _(_FROM_CLUES[Clues.RATES], **quoted)


def _of_two_tests(exercise: Exercise) -> Iterator[str]:
    yield _(
        "Of {total} {cases}, {positives} {are_positive} ({prevalence}), which leaves {negatives}.",
        **posing.values(exercise),
    )
    for index, letter in enumerate(exercise.options):
        counts = _(posing.COUNTS, **posing.values(exercise, index))
        yield f"{posing.option(exercise, letter)}: {counts}."


def calculations(exercise: Exercise) -> list[list[Row]]:
    """Lines of equal steps, of which the last ends in the answer."""
    metric, analysis = exercise.metric, exercise.analysis
    name, formula = metrics.short_name(metric), METRICS[metric].formula
    if exercise.kind is Kind.COMPUTE and formula:
        parts = [(say(SYMBOLS[s]), _PARTS[s]) for s in formula.shown() if s in _PARTS]
        return [_in_counts(*part, analysis) for part in (*parts, (name, metric))]
    if exercise.kind is Kind.TWO_TESTS:
        tests = zip(exercise.options, exercise.analyses, strict=True)
        return [_in_counts(f"{name} ({letter})", metric, each) for letter, each in tests]
    if exercise.kind is Kind.BAYES:
        first, *_steps, last = line = _in_counts(name, metric, analysis)
        return [line, [first, *formulas.from_rates(metric, analysis), last]]
    in_counts = metric == ("ppv" if exercise.curve else "expected_cost")
    return [_in_counts(name, metric, analysis)] if in_counts else []


def _in_counts(name: str, metric: str, analysis: Analysis) -> list[Row]:
    return [
        (Word(name),),
        formulas.in_symbols(metric),
        formulas.with_counts(metric, analysis),
        (Word(posing.three_digits(analysis[metric].value)),),
    ]
