"""A metric's formula as rows of words, fractions and roots: in symbols, or with live counts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from metricsgui.model import METRICS, Analysis, Scenario
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.base.messages import Phrase
from metricsgui.model.metrics.formula import Term, symbol
from metricsgui.text import numbers
from metricsgui.text.language import _, say

SYMBOLS: dict[str, str] = {
    "tp": Phrase("TP"),
    "fn": Phrase("FN"),
    "fp": Phrase("FP"),
    "tn": Phrase("TN"),
    "ppv": Phrase("PPV"),
    "npv": Phrase("NPV"),
    "se": "Se",
    "sp": Phrase("Sp"),
    "fnr": "(1 − Se)",
    "fpr": Phrase("(1 − Sp)"),
    "n": "N",
    "p": "p",
    "mcc": "MCC",
    "beta": "β",
    "risk": "t",
    "cost_fn": Phrase("cost(FN)"),
    "cost_fp": Phrase("cost(FP)"),
}
_SIGNS = {"+": " + ", "-": " − ", "*": "·"}
_SE, _SP, _P = symbol("se"), symbol("sp"), symbol("p")
# The same values from the test's two rates and the prevalence. The first two are Bayes's rule.
BY_RATES = {
    "ppv": _SE * _P / (_SE * _P + (1 - _SP) * (1 - _P)),
    "npv": _SP * (1 - _P) / (_SP * (1 - _P) + (1 - _SE) * _P),
    "accuracy": _SP + (_SE - _SP) * _P,
}


class Word(NamedTuple):
    text: str
    outcome: str | None = None  # the cell that it stands for, and so its colour


class Fraction(NamedTuple):
    top: Row
    bottom: Row


class Root(NamedTuple):
    inside: Row


Row: TypeAlias = tuple[Word | Fraction | Root, ...]


def in_symbols(metric_id: str) -> Row:
    """Empty for a metric that is not a formula of the cells."""
    formula = METRICS[metric_id].formula
    if formula is None:
        return ()
    return _row(formula, {label: say(SYMBOLS[label]) for label in formula.shown()})


def with_counts(metric_id: str, analysis: Analysis) -> Row:
    """With the fewest decimals that still work out to the value shown beside it."""
    metric = METRICS[metric_id]
    formula = metric.formula
    if formula is None:
        return ()
    # At a prevalence of 0 or 1 one class is gone, but the test's own rates are not.
    cells = analysis.shown
    if analysis.reweighting in (0, 1) and not metric.follows_prevalence:
        point = analysis.point  # weights may add up to less than one case
        cells = point.resized(*analysis.test.sizes) if analysis.weighted else point
    inputs = metric.inputs(cells._replace(origin=None), analysis.parameters)
    whole = dict(zip(OUTCOMES, cells.rounded().counts, strict=True))
    wanted = numbers.number(analysis[metric_id].value)
    with np.errstate(all="ignore"):
        exact = {label: float(term.evaluate(inputs)) for label, term in formula.shown().items()}
        if not np.isfinite(list(exact.values())).all():
            return ()
        for extra in range(13):
            shown = {label: _rounded(label, x, extra, whole) for label, x in exact.items()}
            result = formula.evaluate({label: np.float64(x) for label, x in shown.items()})
            if numbers.number(float(result)) == wanted:
                break
        else:
            shown = exact
    return _row(formula, {label: _digits(value) for label, value in shown.items()})


def from_rates(metric_id: str, analysis: Analysis) -> list[Row]:
    """In symbols, and then with the fewest digits that work out. Empty unless in `BY_RATES`."""
    formula = BY_RATES.get(metric_id)
    if formula is None:
        return []
    cells, value = analysis.point, analysis[metric_id]
    exact = {"se": cells.sensitivity, "sp": cells.specificity, "p": analysis.prevalence}
    steps = [_row(formula, {label: say(SYMBOLS[label]) for label in exact})]
    if not (analysis.has_both_classes and value.defined):
        return steps
    with np.errstate(all="ignore"):
        for digits in range(3, 18):
            shown = {label: np.float64(f"{x:.{digits}g}") for label, x in exact.items()}
            if numbers.number(float(formula.evaluate(shown))) == numbers.number(value.value):
                break
    words = {label: numbers.significant(x, digits) for label, x in shown.items()}
    return [*steps, _row(formula, words)]


def notation(metric_id: str, scenario: Scenario) -> str:
    """Such as P(Sick | Positive). Empty for a metric that is no conditional probability."""
    sick, healthy = say(scenario.positive), say(scenario.negative)
    plus, minus = _("Positive"), _("Negative")
    if {sick.casefold(), healthy.casefold()} & {plus.casefold(), minus.casefold()}:
        plus, minus = _("Tests positive"), _("Tests negative")  # or P(Positive | Positive)
    events = {
        "sensitivity": (plus, sick),
        "specificity": (minus, healthy),
        "fpr": (plus, healthy),
        "fnr": (minus, sick),
        "ppv": (sick, plus),
        "npv": (healthy, minus),
    }
    return "P({} | {})".format(*events[metric_id]) if metric_id in events else ""


def _rounded(label: str, value: float, extra: int, whole: Mapping[str, int]) -> float:
    if label in whole:
        return round(value, extra) if extra else whole[label]
    return round(value) if label == "n" else numbers.rounded(value, 3 + extra)


def _digits(value: float) -> str:
    return numbers.count(value) if value == int(value) else numbers.exact(value)


def _row(term: Term, words: Mapping[str, str]) -> Row:
    def bracketed(part: Term) -> Row:
        row = _row(part, words)
        return (Word("("), *row, Word(")")) if part.kind in ("+", "-") else row

    match term.kind, term.parts:
        case "/", (top, bottom):
            return (Fraction(_row(top, words), _row(bottom, words)),)
        case "root", (inside,):
            return (Root(_row(inside, words)),)
        case "square", (base,):
            return (*bracketed(base), Word("²"))
        case "*", (left, right):
            return (*bracketed(left), Word(_SIGNS["*"]), *bracketed(right))
        case "+" | "-", (left, right):
            return (*_row(left, words), Word(_SIGNS[term.kind]), *bracketed(right))
    outcome = term.label if term.label in OUTCOMES else None
    return (Word(words.get(term.label, term.label), outcome),)


def linear(row: Row) -> str:
    """On one line, for text reports and screen readers."""

    def group(part: Row) -> str:
        return linear(part) if len(part) == 1 else f"({linear(part)})"

    def piece(part: Word | Fraction | Root) -> str:
        if isinstance(part, Fraction):
            return f"{group(part.top)} / {group(part.bottom)}"
        return f"√{group(part.inside)}" if isinstance(part, Root) else part.text

    return "".join(map(piece, row))
