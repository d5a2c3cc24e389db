"""The options that lead to a scenario which was edited in the window or made in Python.

They are tried before they are offered, on the table read afresh. So a table that has changed
since, or an edit that no option can make, never yields a command that gives other numbers.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, astuple, fields, is_dataclass, replace
from enum import Enum
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from metricsgui.io.answers import ANSWERS, Answer
from metricsgui.io.options import Options, all_from_logits
from metricsgui.io.tables.load import load_scenario, recipe_of
from metricsgui.io.tables.request import Request
from metricsgui.model import METRICS, InputError, Matrix, Rates, Scenario, analyse
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import BUDGETS, FLAGGED_SHARE
from metricsgui.model.metrics.thresholds import FLOORS, RULES, Aim
from metricsgui.model.scenario import Question

Words = tuple[str, ...]
_AIMS = (*RULES, *FLOORS, *BUDGETS)
_ONLY_WORDING = ("tests", "source", "positive", "negative", "answered", "threshold_open")


class Reproduction(NamedTuple):
    arguments: Words = ()  # none, if only a document would do
    exact: bool = True  # or else names and assumptions differ, though no number does


def reproduction(scenario: Scenario, binary: bool) -> Reproduction:
    found = Reproduction()
    with suppress(InputError):
        words, request, start = _evidence(scenario, binary)
        for threshold, opened in product(_thresholds(scenario), (False, True)):
            wanted = replace(scenario, threshold_open=True) if opened else scenario
            said, answers = _answers(wanted)
            with suppress(InputError):
                made = Options(None, request, None, answers, threshold).adjust(start)
                if _numbers(made) == _numbers(scenario):
                    arguments = (*words, *threshold_words(threshold), *said)
                    if _wording(made) == _wording(scenario):
                        return Reproduction(arguments)
                    found = found if found.arguments else Reproduction(arguments, exact=False)
    return found


def _option(name: str, text: object) -> Words:
    text = text.name if isinstance(text, Path) else text  # never a folder
    return (f"{name}={text}",) if str(text).startswith("-") else (name, str(text))


def _evidence(scenario: Scenario, binary: bool) -> tuple[Words, Request, Scenario]:
    """The arguments that give the evidence, and what they give."""
    typed, recipe = scenario.test.evidence, recipe_of(scenario)
    if isinstance(typed, Matrix | Rates):
        given: dict[str, Any] = asdict(typed)
        named = {} if isinstance(scenario.positive, Phrase) else {"positive": scenario.positive}
        words = [w for name, x in (given | named).items() for w in _option(f"--{name}", x)]
        return tuple(words), Request(), Scenario.of(typed, None, **named)
    path = recipe and isinstance(recipe.opening, partial) and recipe.opening.args[0]
    shipped = isinstance(scenario.source.title, Phrase)  # an example, whose file nobody has
    if shipped or not (recipe and isinstance(path, Path) and path.is_file()):
        raise InputError("Options that describe a file's columns need a file.")
    request = _as_it_stands(recipe.request, scenario, binary)
    name = f"./{path.name}" if path.name.startswith("-") else path.name
    return (name, *_request_words(request)), request, load_scenario(path, request)


def _as_it_stands(request: Request, scenario: Scenario, binary: bool) -> Request:
    """The window can swap the classes, flip a score and remove a test."""
    if all_from_logits(scenario):  # which says that a threshold is a probability
        request = replace(request, scale="logit")
    if scenario.multiclass:
        return replace(request, positive=scenario.positive if binary else None)
    if not isinstance(scenario.positive, Phrase):
        request = replace(request, positive=scenario.positive)
    tests = {test.name: test for test in scenario.tests}
    if not tests.keys() <= {*request.scores, *request.predicted}:
        return request
    scores = tuple(name for name in request.scores if name in tests)
    lower = tuple(name for name in scores if (own := tests[name].scores) and own.lower_is_positive)
    request = replace(request, scores=scores, lower_scores=lower, lower_is_positive=False)
    if scores and len(request.predicted) == 1:  # they may only have set the first threshold
        return request
    return replace(request, predicted=tuple(n for n in request.predicted if n in tests))


def _request_words(request: Request) -> Iterator[str]:
    for field in fields(request):
        name, value = f"--{field.name.replace('_', '-')}", getattr(request, field.name)
        if value == field.default or field.name == "lower_scores":
            continue
        if field.name == "scores":
            for column in value:
                yield from _option(
                    "--lower-score" if column in request.lower_scores else "--score", column
                )
        elif value is True:
            yield name
        else:
            values = [",".join(value)] if field.name == "order" else value
            for each in values if isinstance(value, tuple) else [value]:
                yield from _option(name, each)


def _thresholds(scenario: Scenario) -> list[float | Aim | None]:
    rule = next((test.rule for test in scenario.tests if test.rule), None)
    if rule is None:
        return [None]
    by_rule = [Aim(rule.criterion, rule.floor)] if rule.criterion in _AIMS else []
    return [None, *by_rule, rule.value]


def threshold_words(threshold: float | Aim | None) -> Words:
    if not isinstance(threshold, Aim):
        return () if threshold is None else _option("--threshold", repr(float(threshold)))
    if threshold.criterion in BUDGETS:
        share = threshold.criterion == FLAGGED_SHARE
        most = f"{100 * threshold.floor:.12g}%" if share else f"{threshold.floor:.0f}"
        return "--threshold", f"flagged<={most}"
    floor = f">={threshold.floor!r}" if threshold.criterion in FLOORS else ""
    return "--threshold", threshold.criterion + floor


def _answers(scenario: Scenario) -> tuple[Words, dict[str, Any]]:
    """The options for every answer that is not the default, and what they would be read as."""
    words: list[str] = []
    read: dict[str, Any] = {}
    for answer in ANSWERS:
        if not (answer.options and (texts := _texts(answer, scenario))):
            continue
        options = answer.options if len(answer.options) > 1 else answer.options * len(texts)
        for option, text in zip(options, texts, strict=True):
            words += [option.name] if option.means else _option(option.name, text)
            read |= option.implies
        read |= answer.read(*texts)
    return tuple(words), read


def _texts(answer: Answer, scenario: Scenario) -> list[str]:
    value, option = answer.value(scenario), answer.options[0]
    if answer.field == "prevalence" and not scenario.prevalence_known:
        return ["unknown"]
    stated = answer.field == "priority" and Question.PRIORITY in scenario.answered
    if value == answer.default and not stated:
        return []
    if option.means:
        return [option.means]
    if len(answer.options) > 1 and is_dataclass(value) and not isinstance(value, type):
        return list(map(str, astuple(value)))
    if isinstance(value, tuple):
        texts = list(map(str, value))
        if option.metavar != "A,B,C":
            return texts if option.repeats else [";".join(texts)]
        return [(";" if "," in "".join(texts) else ",").join(texts)]
    return [str(value.value if isinstance(value, Enum) else value)]


def _numbers(scenario: Scenario) -> object:
    found: list[object] = [
        getattr(scenario, field.name)
        for field in fields(scenario)
        if field.name not in _ONLY_WORDING
    ]
    for index, test in enumerate(scenario.tests):
        analysis = analyse(scenario, index)
        found += [analysis.observed, analysis.threshold, test.chosen_here, scenario.use(test)]
        found.append(test.rule.criterion if test.rule and test.left_its_start else "")
        found += [test.table and test.table.order, test.bands]
        found += [repr(float(analysis[metric].value)) for metric in METRICS]  # nan equals no nan
    return found


def _wording(scenario: Scenario) -> object:
    tests = [(test.name, scenario.assumed(test)) for test in scenario.tests]
    return tests, scenario.positive, scenario.negative, scenario.source.notes
