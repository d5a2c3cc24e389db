"""Numbers in strict JSON, which has no nan and no infinity."""

import math
from typing import Any

from metricsgui.model import Value
from metricsgui.text import metrics


def finite(number: float | None) -> float | None:
    return float(number) if number is not None and math.isfinite(number) else None


def value_json(value: Value) -> dict[str, Any]:
    extras = {"reason": metrics.reason(value), "modelled": value.modelled}
    found = {"value": finite(value.value), **{key: x for key, x in extras.items() if x}}
    return found if value.limit is None else {**found, "limit": value.limit}
