"""What a column's numbers are: probabilities, logits or a marker."""

from collections.abc import Sequence

import numpy as np

from metricsgui.io.tables.spelling import vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.logits import SATURATED

_NOISE = 1e-6  # of rounding, past 0 and 1
_PROBABLE = vocabulary.ANY_SCORE - {"decision"} | vocabulary.PREDICTED
# A measurement inside 0..1 may well have one of these in its name.
_OR_A_MARKER = {"old", "new", "base", "baseline", "viejo", "antiguo", "nuevo", "naive", "random"}
_OR_A_MARKER |= {"gradient", "linear", "net", "boost", "cart", "dt", "gb", "nb"}
_MODELS = (vocabulary.MODEL | vocabulary.MODEL_NAMES) - _OR_A_MARKER


def span(values: Floats) -> tuple[float, float]:
    """Of those that are not missing."""
    return float(np.fmin.reduce(values)), float(np.fmax.reduce(values))


def as_shares(values: Floats) -> Floats | None:
    """Without rounding noise. None unless they are inside 0..1."""
    low, high = span(values)
    if low < -_NOISE or high > 1 + _NOISE:
        return None
    if low >= 0 and high <= 1:
        return values
    # With nothing between the ends, those differences are all that there is to rank by.
    return values.clip(0, 1) if ((values > 0) & (values < 1)).any() else None


def are_logits(column: str, scale: str | None, in_range: bool) -> bool:
    """Inside 0..1, a column called `logit` holds a logistic model's probabilities."""
    if scale:
        return scale == "logit"
    named = vocabulary.says(column, vocabulary.LOGIT) or "log odds" in vocabulary.phrase_of(column)
    return named and not in_range


def not_probabilities(column: str) -> InputError:
    return InputError(
        "“{column}” has values outside 0 to 1, so --scale probability does not apply to it.",
        column=column,
    )


def named_as_probability(column: str) -> bool:
    """Or after a model, whose probabilities may be far too high: that is a finding."""
    of_a_model = vocabulary.says(column, _MODELS) and not has_unit(column)
    return of_a_model or vocabulary.says(column, _PROBABLE)


def has_unit(column: str) -> bool:
    """Such as `troponin (ng/mL)` or `dimer_mg_l`."""
    words = vocabulary.words_in(column)
    return any(w in vocabulary.UNITS for w in words[1:]) or "od" in words or "/" in column


def sigmoid(logits: Floats) -> Floats:
    """Different logits stay different, so that no ranking changes."""
    with np.errstate(over="ignore"):
        found: Floats = 1 / (1 + np.exp(-logits))
    high = logits > SATURATED
    if high.any():
        falling, places = np.unique(-logits[high], return_inverse=True)
        # Neighbouring floats are neighbouring integers.
        bits = np.minimum(1 / (1 + np.exp(falling)), np.nextafter(1, 0)).view(np.int64)
        steps = np.arange(len(bits))
        found[high] = (np.minimum.accumulate(bits + steps) - steps).view(np.float64)[places]
    return found


def softmax(logits: Sequence[Floats]) -> list[Floats]:
    """Column by column, so that the table is never held twice more."""
    top = logits[0].copy()
    for column in logits[1:]:
        np.maximum(top, column, out=top)
    powers = [np.exp(column - top) for column in logits]
    total = sum(powers)
    for power in powers:
        power /= total
    return powers


def add_up(columns: Sequence[Floats]) -> bool:
    """To 1 or to 100, as the probabilities of one model's classes do."""
    some = slice(None, None, len(columns[0]) // 1000 + 1)
    sums = np.sum([column[some] for column in columns], axis=0)
    sums = sums[~np.isnan(sums)]
    return len(sums) > 0 and any(np.allclose(sums, total, rtol=0.02) for total in (1, 100))
