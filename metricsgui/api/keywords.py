"""From keywords to the command line's options, whose parser is their one declaration."""

import argparse
import os
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from metricsgui.cli.parsers import make_parser
from metricsgui.io.answers import ANSWERS
from metricsgui.io.tables.opening.typed.series import spelt
from metricsgui.model import InputError

_QUOTED_OR_OPTION = re.compile(r"“[^”]*”|«[^»]*»|(?<![\w-])--([a-z][a-z-]*[a-z])(?: ('[^']*'))?")


class Keyword(NamedTuple):
    option: str
    form: str  # the metavar, such as COL or A,B,C
    is_flag: bool
    repeats: bool


@cache
def _parser() -> argparse.ArgumentParser:
    parser = make_parser(reporting=True)
    parser.exit_on_error = False
    return parser


@cache
def keywords() -> dict[str, Keyword]:
    # The parser collects an answer's every mention, even where only the last one counts.
    once = {option.name for answer in ANSWERS for option in answer.options if not option.repeats}
    return {
        option[2:].replace("-", "_"): Keyword(
            option,
            str(action.metavar or ""),
            action.nargs == 0,
            option not in once and not isinstance(action, argparse._StoreAction),
        )
        for action in _parser()._actions
        for option in action.option_strings
        if option.startswith("--") and option not in ("--help", "--version")
    }


def check_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in keywords():
            near = get_close_matches(name, keywords(), 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"They are {', '.join(keywords())}."
            raise TypeError(f"evaluate() has no keyword {name!r}. {hint}")


def is_one(value: object) -> bool:
    """As against a list of values, or a column of them."""
    lone = isinstance(value, str | bytes | os.PathLike) or getattr(value, "ndim", 1) == 0
    return lone or not hasattr(value, "__len__")


def parse(given: Mapping[str, Any]) -> argparse.Namespace:
    words = [word for name, value in given.items() for word in _words(keywords()[name], value)]
    try:
        parsed = _parser().parse_args(words)
    except argparse.ArgumentError as error:
        raise InputError(
            "{option}: {problem}", option=error.argument_name, problem=error.message
        ) from None
    if "order" in given and not is_one(given["order"]):  # a label may hold a comma
        parsed.order = list(map(spelt, given["order"]))
    return parsed


def _words(keyword: Keyword, value: Any) -> list[str]:
    option = keyword.option
    if keyword.is_flag:
        if not isinstance(value, bool | np.bool_):
            raise InputError("{option} is True or False.", option=option)
        return [option] if value else []
    if isinstance(value, os.PathLike) or keyword.form in ("FILE", "PATH"):
        if not isinstance(value, str | os.PathLike):
            raise InputError("{option} takes the path of a file.", option=option)
        return [f"{option}={os.fspath(value)}"]
    if is_one(value):
        return [f"{option}={spelt(value)}"]
    if "," in keyword.form:
        return [f"{option}={','.join(map(spelt, value))}"]
    if not keyword.repeats:
        raise InputError("{option} takes one value, not several.", option=option)
    return [f"{option}={spelt(each)}" for each in value]


def in_keywords(message: str) -> str:
    """With `cost_fn` for --cost-fn and `by='x'` for --by 'x', except in the user's own text."""

    def keyword(found: re.Match[str]) -> str:
        name = (found[1] or "").replace("-", "_")
        value = f"={found[2]}" if found[2] else ""
        return f"`{name}{value}`" if name in keywords() else found[0]

    return _QUOTED_OR_OPTION.sub(keyword, message)
