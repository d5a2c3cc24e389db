"""A report for scripts: strict JSON, with the keys that docs/command-line.md lists."""

import json
import math
from dataclasses import replace
from typing import Any

from metricsgui.io.reports.report import Report, merged
from metricsgui.text.blocks import Number

_WHERE_THEY_APPLY = (
    "reason",
    "modelled",
    "interval",
    "method",
    "no_interval",
    "upper_bound",
    "note",
)
_EVEN_IF_ZERO = ("limit", "exchange_rate")


def render(report: Report) -> str:
    text = json.dumps(as_json(report), indent=2, ensure_ascii=False, allow_nan=False) + "\n"
    return text.encode(errors="backslashreplace").decode()  # a lone surrogate, as JSON spells it


def as_json(report: Report) -> dict[str, Any]:
    sections = replace(report, printed=False).sections()
    return {key: _strict(node) for key, node in merged(each.data for each in sections).items()}


def _strict(node: object) -> object:
    """In JSON's own types, which have no nan and no infinity."""
    match node:
        case float():
            return float(node) if math.isfinite(node) else None
        case str() | None:  # the commonest come first: a hundred groups have a million nodes
            return node
        case Number():
            found = {"value": _strict(node.value)}
            for key in _WHERE_THEY_APPLY:
                if value := getattr(node, key):
                    found[key] = _strict(value)
            for key in _EVEN_IF_ZERO:
                if (value := getattr(node, key)) is not None:
                    found[key] = _strict(value)
            return found
        case dict():
            return {key: _strict(value) for key, value in node.items()}
        case list() | tuple():
            return [_strict(value) for value in node]
    return node
