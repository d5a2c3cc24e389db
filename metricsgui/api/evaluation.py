"""The one call."""

import os
from argparse import Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from metricsgui.api import keywords
from metricsgui.api.columns import Columns, frame_columns, named_as
from metricsgui.api.guest import as_guest
from metricsgui.api.result import Result
from metricsgui.cli import arguments, report
from metricsgui.io.options import Options
from metricsgui.io.tables import load
from metricsgui.io.tables.building.scales import has_unit
from metricsgui.io.tables.opening.formats import open_memory
from metricsgui.io.tables.opening.table import SAMPLE_ROWS
from metricsgui.io.tables.opening.typed.memory import MemoryTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.named import as_named
from metricsgui.io.tables.roles.survey import Survey
from metricsgui.model import InputError, Scenario
from metricsgui.model.evidence.dataset import unwatched
from metricsgui.text.language import LANGUAGES, language

_Loaded = tuple[Scenario, Options, Namespace]
_GLIMPSE = 5  # rows. Where every column came with its role, there is none to infer from more.
_IN_MEMORY = Path("<memory>")  # in place of a file, which options about columns ask for


def evaluate(data: Any = None, predictions: Any = None, /, **options: Any) -> Result:
    """The metrics of some predictions, with their intervals and which one to trust.

        evaluate(y_true, y_score, positive="sick", prevalence=0.02)
        evaluate(y_true, {"old": p_old, "new": p_new})
        evaluate(frame_or_path, truth="label", score=["old", "new"], by="region")
        evaluate(y_val, p_val, threshold="recall>=0.9", judge_on=(y_test, p_test))
        evaluate(tp=40, fn=5, fp=4, tn=51)

    `predictions` are scores, predicted labels, or the output of `predict_proba`. The keywords are
    the options of `metricsgui report`, with `_` for `-`. One that names a column also takes an
    array. Bad input raises `InputError`, which is a `ValueError`. The commonest:

        threshold           a number, "f1", "youden", "cost", "recall>=0.9" or "flagged<=1%"
        cost_fn, cost_fp    what a miss and a false alarm cost
        choose_on           the rows that choose the threshold, such as "split=val"
        where               the rows to keep, such as "split!=train"
        recalibrate         "logistic", "isotonic" or "prior"
        by, weak_spots      results for each group of a column; a search for the worst slices
        require             such as "recall>=0.9", for `result.requirements_met`
    """
    keywords.check_names(options)
    options = {name: value for name, value in options.items() if value is not None}
    lang = options["lang"] if options.get("lang") in tuple(LANGUAGES) else language()
    with as_guest(lang):
        if "rows" in options or options.get("corrected"):
            raise InputError("Ask the result for those: result.rows('fn'), or result.corrected().")
        judging = _cases_to_judge_on(data, options)
        if isinstance(data, str | os.PathLike) or (data is None and "truth" not in options):
            scenario, asked, given = _of_a_file(data, predictions, options)
        else:
            scenario, asked, given = _in_memory(data, predictions, options)
        if judging is not None:
            scenario = _judged(scenario, judging, asked)
        result = Result(report.adjusted(scenario, asked), asked, given, lang)
    if "output" in options:
        result.save(options["output"])
    return result


def _cases_to_judge_on(data: Any, options: dict[str, Any]) -> Any:
    """Those in memory are taken out of the options, which only know of files."""
    other = options.get("judge_on")
    if other is None or isinstance(other, str | os.PathLike):
        return None
    if data is not None and data is (other[0] if _is_pair(other) else other):
        raise InputError("The cases that judge a threshold must not be those that chose it.")
    if rival := min(options.keys() & {"choose_on", "judge_sheet"}, default=""):
        option = keywords.keywords()[rival].option
        raise InputError("A frame in --judge-on does not go with {option}.", option=option)
    return options.pop("judge_on")


def _is_pair(cases: Any) -> bool:
    """Of a truth and its predictions."""
    return isinstance(cases, tuple) and len(cases) == 2


def _judged(scenario: Scenario, cases: Any, asked: Options) -> Scenario:
    recipe = load.recipe_of(scenario)
    if recipe is None:
        raise InputError("Options that describe a file's columns need a file.")
    request = recipe.request
    if _is_pair(cases):
        frame = named_as(request, *cases)
    elif frame := frame_columns(cases) or []:
        Columns(frame).naming({})  # which checks their sizes
    else:
        raise InputError("--judge-on takes (truth, predictions), a frame, or the path of a file.")
    Columns(frame).meet(asked.threshold)
    table = partial(MemoryTable, frame, SAMPLE_ROWS)
    opening = partial(open_memory, table, os.urandom(8))
    return load.judged_elsewhere(scenario, request, opening, "--judge-on", unwatched)


def _of_a_file(path: Any, predictions: Any, options: dict[str, Any]) -> _Loaded:
    """Or of a typed matrix, which has none."""
    declared = keywords.keywords()
    columns = [value for name, value in options.items() if declared[name].form == "COL"]
    if predictions is not None or any(getattr(each, "ndim", 0) for each in columns):
        raise InputError("Beside a file, columns are given by name, as in --score.")
    given = keywords.parse(options)
    given.file = path and Path(path).expanduser()
    asked = arguments.options(given)
    return report.load(asked), asked, given


def _in_memory(data: Any, predictions: Any, options: dict[str, Any]) -> _Loaded:
    frame = frame_columns(data) if predictions is None else None
    columns, in_frame = Columns(frame or []), {name for name, _series in frame or ()}
    if frame is None:
        if data is not None and "truth" in options:
            raise InputError("Give the truth once: first, or as --truth.")
        roles = {"truth": options.pop("truth", data)}
        if predictions is not None:
            roles = columns.with_predictions(roles["truth"], predictions)
        if twice := roles.keys() & options.keys():
            raise InputError("Give the predictions once: second, or as --{name}.", name=min(twice))
        options = roles | options
    given = keywords.parse(columns.naming(options))
    given.file = _IN_MEMORY
    asked = replace(arguments.options(given), path=None)
    columns.meet(asked.threshold)
    scenario = _read(columns, asked.request, has_frame=frame is not None)
    if asked.request.scale is None:
        scenario = _as_risks(scenario, set(asked.request.scores) - in_frame)
    if columns.notes:
        source = replace(scenario.source, notes=(*columns.notes, *scenario.source.notes))
        scenario = replace(scenario, source=source)
    return scenario, asked, given


def _as_risks(scenario: Scenario, arrays: set[str]) -> Scenario:
    """Inside 0..1, an array holds probabilities whatever it is called, unless it has a unit."""
    tests = (
        test.as_risks if test.name in arrays and not (test.table or has_unit(test.name)) else test
        for test in scenario.tests
    )
    return replace(scenario, tests=tuple(tests))


def _read(columns: Columns, request: Request, has_frame: bool) -> Scenario:
    if not (has_frame or request.scores or request.predicted):
        raise InputError("Give the predictions too: second, or as --score or --predicted.")
    key = os.urandom(8)
    if has_frame or request.join:
        opening = partial(open_memory, partial(MemoryTable, columns.named, SAMPLE_ROWS), key)
        return load.scenario_from(opening(request, unwatched), request, unwatched, opening)
    opening = partial(open_memory, partial(MemoryTable, columns.named, _GLIMPSE), key)
    survey = Survey(opening(request, unwatched), (), whole=False)
    rows = load.read(survey, as_named(survey.table.names, request), unwatched)
    return load.finish(rows, request, opening)
