"""The exercises in words: the question, the marking and the working."""

from typing import NamedTuple

from metricsgui.model import METRICS, InputError
from metricsgui.model.advice import Rule
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching.practice import Clues, Exercise, Kind, Verdict
from metricsgui.text import advice, formulas, metrics
from metricsgui.text.formulas import SYMBOLS, Row, Word
from metricsgui.text.language import _, say
from metricsgui.text.numbers import count, number, percent, significant
from metricsgui.text.parsing import parse_count, parse_number

KINDS = {
    Kind.FILL: Phrase("Fill in the matrix"),
    Kind.COMPUTE: Phrase("Compute a metric"),
    Kind.CHOOSE: Phrase("Choose the metric"),
}

_PRICES = Phrase("Each one missed costs €{cost_fn}, and each false alarm €{cost_fp}.")
_EVEN = Phrase("Neither mistake is worse than the other.")
# fmt: off
# By story: the setting, and what is at stake in it.
_STORIES = {
    "sepsis": (
        Phrase("A hospital monitor warns of sepsis."),
        Phrase("A needless warning takes a nurse five minutes. Untreated sepsis kills in hours.")),
    "baggage": (
        Phrase("An airport scanner flags dangerous bags."),
        Phrase("A flagged bag is just opened and checked. The rest go straight onto the plane.")),
    "spam": (
        Phrase("A filter deletes spam."),
        Phrase("Nobody minds a little spam, but whatever is deleted had better be spam.")),
    "search": (
        Phrase("A search tool picks out the articles that are relevant to a topic."),
        Phrase("Readers want only a few, but expect each one it shows to be worth reading.")),
    "doping": (
        Phrase("A laboratory tests athletes for doping."),
        Phrase("Each clean athlete must be all but certain to pass, even if some cheats do too.")),
    "essays": (
        Phrase("A program flags copied essays."),
        Phrase("The school promises honest students that almost none of them will be accused.")),
    "malaria": (
        Phrase("A rapid kit tests for malaria."),
        Phrase("It will be sold in many countries, some with far more malaria than others.")),
    "vines": (
        Phrase("A drone looks for sick vines."),
        Phrase("Nobody knows what share will be sick in the vineyards that buy it.")),
    "fraud": (Phrase("A bank screens card payments for fraud."), _PRICES),
    "welds": (Phrase("A factory X-rays its welds to find the faulty ones."), _PRICES),
    "clinic": (Phrase("A clinic tests its patients for an infection."), _EVEN),
    "camera": (Phrase("A camera in a forest picks out the photos with an animal in them."), _EVEN),
    "reviews": (Phrase("A program finds the complaints among a shop's reviews."), _EVEN),
}
# fmt: on
# The rates that other formulas are made of, by their symbols.
_PARTS = {
    "se": "sensitivity",
    "sp": "specificity",
    "ppv": "ppv",
    "npv": "npv",
    "fpr": "fpr",
    "fnr": "fnr",
}


class Marking(NamedTuple):
    right: bool
    comment: str


def _values(exercise: Exercise) -> dict[str, str]:
    matrix, analysis = exercise.matrix, exercise.analysis
    counts = dict(zip(OUTCOMES, matrix.counts, strict=True)) | {
        "total": matrix.total,
        "positives": matrix.positives,
        "negatives": matrix.negatives,
        "called": matrix.tp + matrix.fp,
    }
    return {name: count(value) for name, value in counts.items()} | {
        "positive": exercise.scenario.positive,
        "negative": exercise.scenario.negative,
        "prevalence": percent(analysis.prevalence),
        "se": percent(analysis["sensitivity"].value),
        "sp": percent(analysis["specificity"].value),
    }


def story(exercise: Exercise) -> str:
    setting, stakes = _STORIES[exercise.story]
    match exercise.kind:
        case Kind.FILL:
            return f"{say(setting)} {_clues(exercise)}"
        case Kind.COMPUTE:
            return f"{say(setting)} {_('A trial gave these results.')}"
    scenario, costs = exercise.scenario, exercise.analysis.parameters
    parts = [
        say(setting),
        _(stakes, cost_fn=significant(costs.cost_fn), cost_fp=significant(costs.cost_fp)),
    ]
    if scenario.prevalence_known:
        parts.append(_("In real use, {prevalence} of cases are “{positive}”.", **_values(exercise)))
    if scenario.threshold_open:
        parts.append(_("The threshold is still to be chosen."))
    elif exercise.analysis.advice.rule >= Rule.RARE_POSITIVES:
        parts.append(_("The threshold is settled."))
    return " ".join(parts)


def _clues(exercise: Exercise) -> str:
    values = _values(exercise)
    if exercise.clues is Clues.RATES:
        return _(
            "Of {total} cases, {prevalence} are “{positive}”. The sensitivity is {se} and the "
            "specificity is {sp}.",
            **values,
        )
    if exercise.clues is Clues.TOTALS:
        return _(
            "Of {total} cases, {positives} are “{positive}”. In all, {called} test positive, and "
            "{tp} of those results are right.",
            **values,
        )
    return _(
        "Of {total} cases, {positives} are “{positive}”. Errors of type I: {fp}. Errors of type "
        "II: {fn}.",
        **values,
    )


def question(exercise: Exercise) -> str:
    if exercise.kind is Kind.FILL:
        return _("Fill in the four counts.")
    if exercise.kind is Kind.CHOOSE:
        return _("Which of these metrics should it be judged by?")
    return _("Compute: {metric}", metric=metrics.name(exercise.metric))


def mark_counts(exercise: Exercise, typed: list[str]) -> Marking:
    if not all(text.strip() for text in typed):
        raise InputError("Type a count in each of the four cells.")
    tp, fn, fp, tn = (
        parse_count(text, say(SYMBOLS[outcome]))
        for text, outcome in zip(typed, OUTCOMES, strict=True)
    )
    wrong = exercise.wrong_cells((tp, fn, fp, tn))
    if not wrong:
        return Marking(True, _("Right!"))
    if not exercise.wrong_cells((tp, fp, fn, tn)):
        return Marking(False, _("Not yet: the two kinds of mistake have changed places."))
    cells = ", ".join(say(SYMBOLS[outcome]) for outcome in wrong)
    return Marking(False, _("Not yet. Look again at: {cells}.", cells=cells))


def _read_value(exercise: Exercise, typed: str) -> float:
    """`0.89`, `89 %`, `8/9`, and a bare `89` where it can only be per cent."""
    text = typed.strip()
    if "/" in text:
        top, bottom = (parse_count(part, part.strip()) for part in text.split("/", 1))
        if not bottom:
            raise InputError("“{text}” is not a number.", text=text[:40])
        return top / bottom
    value = parse_number(text.removesuffix("%"))
    return (
        value / 100 if text.endswith("%") or (value > 1 and exercise.may_be_percentage) else value
    )


def mark_value(exercise: Exercise, typed: str) -> Marking:
    given = _read_value(exercise, typed)
    verdict = exercise.judge(given)
    if verdict is Verdict.RIGHT:
        return Marking(True, _("Right!"))
    if verdict is Verdict.CLOSE:
        return Marking(False, _("Very close. Keep more digits, and round only at the end."))
    if other := exercise.mistaken_for(given):
        return Marking(
            False, _("Not yet. That is another metric: {metric}.", metric=metrics.name(other))
        )
    hint = metrics.meaning(exercise.metric, exercise.scenario)
    return Marking(False, _("Not yet. {hint}", hint=hint))


def mark_choice(exercise: Exercise, metric_id: str) -> Marking:
    if metric_id == exercise.metric:
        return Marking(True, _("Right!"))
    reason = metrics.blind_spot(metric_id)
    if METRICS[metric_id].follows_prevalence and not exercise.scenario.prevalence_known:
        reason = _("It changes with the prevalence, which is not known.")
    return Marking(False, _("Not the best here. {reason}", reason=reason))


def working(exercise: Exercise) -> str:
    if exercise.kind is Kind.COMPUTE:
        return metrics.meaning(exercise.metric, exercise.scenario)
    if exercise.kind is Kind.CHOOSE:
        return f"{metrics.name(exercise.metric)}. {advice.why(exercise.analysis)}"
    values = _values(exercise)
    if exercise.clues is Clues.RATES:
        return _(
            "“{positive}”: {prevalence} of {total} = {positives}, which leaves {negatives} "
            "“{negative}”.\nTP = {se} of {positives} = {tp}, and FN = {positives} − {tp} = {fn}.\n"
            "TN = {sp} of {negatives} = {tn}, and FP = {negatives} − {tn} = {fp}.",
            **values,
        )
    if exercise.clues is Clues.TOTALS:
        return _(
            "The positive results that are right: TP = {tp}.\nThe rest of that row: FN = "
            "{positives} − {tp} = {fn}. The rest of that column: FP = {called} − {tp} = {fp}.\n"
            "Everything else: TN = {total} − {positives} − {fp} = {tn}.",
            **values,
        )
    return _(
        "Type I errors are false alarms: FP = {fp}. Type II errors are misses: FN = {fn}.\n"
        "TP = {positives} − {fn} = {tp}.\nTN = {total} − {positives} − {fp} = {tn}.",
        **values,
    )


def calculations(exercise: Exercise) -> list[list[Row]]:
    """Equal steps for each rate that the metric is made of, and then for the metric."""
    formula = METRICS[exercise.metric].formula
    if exercise.kind is not Kind.COMPUTE or formula is None:
        return []
    parts = [(say(SYMBOLS[s]), _PARTS[s]) for s in formula.shown() if s in _PARTS]
    return [
        [
            (Word(name),),
            formulas.in_symbols(metric_id),
            formulas.with_counts(metric_id, exercise.analysis),
            (Word(number(exercise.analysis[metric_id].value)),),
        ]
        for name, metric_id in (*parts, (metrics.short_name(exercise.metric), exercise.metric))
    ]
