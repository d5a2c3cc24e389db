"""What a control's change does to the rest of a request."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from metricsgui.io.tables.request import Request

Changes = Mapping[str, Any]  # by the fields of a `Request`

ROLES = ("truth", "predicted", "scores", "count", "weight", "models", "on")
_BEAR_ON_ROLES = (*ROLES, "lower_scores", "unused", "order")
_FOUND_BY_THEMSELVES = ("count", "weight", "models")


def columns_in(request: Request, field: str) -> tuple[str, ...]:
    return _as_tuple(getattr(request, field))


def _as_tuple(held: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (held,) if isinstance(held, str) else held or ()


def edited(given: Request, shown: Request, changes: Changes) -> Request:
    """`shown` adds the columns that were proposed. Those in view stay as the others change."""
    if "sheet" in changes or ("join" in changes and given.join):  # other columns altogether
        return Request(**{"sheet": given.sheet, **changes})
    fields: dict[str, Any] = {}
    if "truth" in changes:
        fields["positive"] = None
    elif not changes.keys().isdisjoint(_BEAR_ON_ROLES):
        kept = "truth", "scores", "predicted", "lower_scores"
        fields = {name: getattr(shown, name) for name in kept}
    for name in _FOUND_BY_THEMSELVES:
        if name in changes and getattr(shown, name) not in (None, changes[name]):
            fields["unused"] = (*given.unused, getattr(shown, name))  # or it would be found again
    if "models" in changes and not given.join:
        fields["on"] = None
    if "scores" in changes and not changes["scores"]:
        fields |= {"scale": None, "lower_is_positive": False}
    return patched(replace(given, **fields), changes)


def patched(request: Request, changes: Changes) -> Request:
    """A column has one role: giving it another takes the first away."""
    roles = (*ROLES, "unused")
    claimed = {name for role in roles for name in _as_tuple(changes.get(role))}
    fields: dict[str, Any] = {}
    for role in roles:
        held = getattr(request, role)
        if isinstance(held, tuple):
            fields[role] = tuple(name for name in held if name not in claimed)
        elif held in claimed:
            fields[role] = None
    scores = changes.get("scores", fields["scores"])
    fields["lower_scores"] = tuple(name for name in request.lower_scores if name in scores)
    return replace(request, **{**fields, **changes})
