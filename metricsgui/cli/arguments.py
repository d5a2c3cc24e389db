"""From the parsed options to what they mean."""

import argparse
from collections.abc import Callable
from typing import Any, TypeVar

from metricsgui.cli import table_options
from metricsgui.io.answers import ANSWERS
from metricsgui.io.options import Options
from metricsgui.io.reports import format_of
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, Matrix, Rates
from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.metrics.names import metric_id
from metricsgui.model.metrics.thresholds import FLOORS, RULES, Aim
from metricsgui.text import parsing
from metricsgui.text.cut_offs.reading import above_zero, parse_budget
from metricsgui.text.language import explain

_Value = TypeVar("_Value")


def report_format(given: argparse.Namespace) -> str:
    return str(given.format or format_of(given.output))


def read(option: str, parse_text: Callable[..., _Value], *texts: str) -> _Value:
    try:
        return parse_text(*texts)
    except InputError as error:
        raise InputError("{option}: {problem}", option=option, problem=explain(error)) from error


def options(given: argparse.Namespace) -> Options:
    request = table_options.request(given)
    answers = _answers(given)
    if given.file is None:
        if request != Request(positive=given.positive):
            raise InputError("Options that describe a file's columns need a file.")
        if given.positive:
            answers["positive"] = given.positive
    threshold = given.threshold
    if threshold is not None:
        threshold = read("--threshold", _threshold, threshold)
    return Options(given.file, request, _typed(given), answers, threshold)


def _id(name: str) -> str:
    """Such as `ppv` for `precision`. What is no metric stays as it is."""
    try:
        return metric_id(name)
    except InputError:
        return name


_COMPLEMENTS = {"fpr": "specificity", "fnr": "sensitivity"}


def _threshold(text: str) -> float | Aim:
    metric, _sign, floor = (part.strip() for part in text.partition(">="))
    if floor and (metric := _id(metric)) in FLOORS:
        return Aim(metric, above_zero(parsing.parse_share(floor, bare=1)))
    metric, _sign, budget = (part.strip() for part in text.partition("<="))
    if metric == "flagged":
        return parse_budget(budget)
    if budget and (floored := _COMPLEMENTS.get(_id(metric))):
        return Aim(floored, above_zero(round(1 - parsing.parse_share(budget, bare=1), 15)))
    if "<" in text or ">" in text:
        raise InputError(
            "Give a floor on sensitivity, specificity or ppv, such as 'sensitivity>=0.95', or a "
            "budget such as 'flagged<=500'."
        )
    return Aim(text) if text in RULES else parsing.parse_threshold(text)


def _count(text: str) -> int:
    return parsing.parse_count(text, f"“{text}”")


# The ways to type a test: its options, how each is read, and what they make together.
_TYPED: tuple[tuple[tuple[str, ...], Callable[[str], Any], Callable[..., Matrix | Rates]], ...] = (
    (OUTCOMES, _count, Matrix),
    (("sensitivity", "specificity"), parsing.parse_fraction, Rates),
    (("lr_positive", "lr_negative"), parsing.parse_number, Rates.of_ratios),
)


def _typed(given: argparse.Namespace) -> Matrix | Rates | None:
    ways = [way for way in _TYPED if any(getattr(given, name) is not None for name in way[0])]
    if not ways:
        return None
    if given.file or len(ways) > 1:
        raise InputError("Give a file, a typed matrix, rates or likelihood ratios: only one.")
    names, parse_text, make = ways[0]
    texts = {f"--{name.replace('_', '-')}": getattr(given, name) for name in names}
    if missing := [option for option, text in texts.items() if text is None]:
        raise InputError("A typed test also needs {options}.", options=", ".join(missing))
    return make(*(read(option, parse_text, text) for option, text in texts.items()))


def _answers(given: argparse.Namespace) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for answer in ANSWERS:
        present = [option for option in answer.options if getattr(given, option.name)]
        if not present:
            continue
        names = [option.name for option in answer.options]
        if len(present) < len(names):
            raise InputError(
                "Give both {first} and {second}, or neither.", first=names[0], second=names[1]
            )
        texts = []
        for option in present:
            written = getattr(given, option.name)
            texts += written if option.repeats else written[-1:]
            answers |= option.implies
        answers |= read(", ".join(names), answer.read, *texts)
    return answers
