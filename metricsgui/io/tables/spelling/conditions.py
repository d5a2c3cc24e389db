"""Conditions such as `split=test` or `age>=65`, as people write them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from metricsgui.io.tables.spelling import cells, labels
from metricsgui.model import InputError

_SIGN = re.compile("!=|<>|≠|<=|>=|≤|≥|==|=|<|>")
_SAME_SIGNS = {"<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "==": "="}


class Condition(NamedTuple):
    column: int
    sign: str
    value: str


def among(text: str, names: Sequence[str]) -> Condition | None:
    """If it is about one of those columns, whose name may hold a sign too, as `P(Y=1)` does."""
    for sign in _SIGN.finditer(text):
        column = labels.find(text[: sign.start()], names)
        if column is not None:
            value = cells.tidy(text[sign.end() :])
            value = re.sub(r"^(['\"])(.*)\1$", r"\2", value)
            return Condition(column, _SAME_SIGNS.get(sign[0], sign[0]), value)
    return None


def parse(text: str, names: list[str], option: str = "--where") -> Condition:
    if condition := among(text, names):
        return condition
    if sign := _SIGN.search(text):
        raise labels.no_such_column(text[: sign.start()].strip(), names)
    raise InputError(
        "“{filter}” is no condition. Write {option} 'COLUMN=VALUE', or use !=, <, <=, > or >=.",
        option=option,
        filter=text,
    )
