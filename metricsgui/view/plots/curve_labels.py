"""Puts each curve's name beside it, clear of the other curves and names."""

import math
from collections.abc import Iterator
from itertools import filterfalse

import numpy as np

from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.marks import Curve, Guide, Note
from metricsgui.view.style import painting

_COLUMNS = 40
_SHARES = np.linspace(0, 1, _COLUMNS + 1)
_HIDDEN = 3  # the crowding from which something runs through a name
_OUT = math.inf, 0.0


class CurveLabels:
    """A name stays until its place gets more crowded, so that it does not hop about in a drag."""

    def __init__(self) -> None:
        self._places: dict[str, tuple[int, bool, float]] = {}

    def place(
        self, curves: list[Curve], notes: list[Note], guides: list[Guide], frame: Frame
    ) -> Iterator[Note]:
        if not any(curve.label for curve in curves):
            return
        grid = frame.x.value(_SHARES)
        heights = [frame.py(_resampled(curve, grid)).tolist() for curve in curves]
        step, face = frame.width / _COLUMNS, frame.face._replace(bold=True)
        tall, gap = painting.height(face), 2 * frame.zoom
        taken = [_box(note, frame) for note in notes]
        taken += [box for curve in curves for box in _error_bars(curve, frame)]
        uprights = [frame.px(guide.x) for guide in guides if guide.x is not None]

        def spot(own: list[float], start: int, span: int, above: bool) -> tuple[float, float]:
            """How crowded it is, and the top of the text."""
            beside = _defined(own[start : start + span + 1])
            if not beside:
                return np.inf, 0
            top = min(beside) - gap - tall if above else max(beside) + gap
            left, bottom = frame.left + start * step, top + tall
            right, crowding = left + span * step, 0.0
            if top < frame.top - tall / 3 or bottom > frame.top + frame.height:
                crowding += 50
            if max(beside) - min(beside) > 2.5 * tall:  # the curve is steep here
                crowding += 1
            if len(beside) <= span:  # or it has a gap
                crowding += 1
            if any(left - 3 * gap < x < right + gap for x in uprights):
                crowding += 2
            for other in heights:
                seen = _defined(other[start : start + span + 1])
                if seen and min(seen) < bottom and max(seen) > top:
                    crowding += 3
            for x0, y0, x1, y1 in taken:
                if left < x1 and x0 < right and top < y1 and y0 < bottom:
                    crowding += 20
            return crowding, top

        for curve, own in zip(curves, heights, strict=True):
            if not curve.label:
                continue
            name = curve.label
            if painting.width(name, face) > 0.45 * frame.width:  # or an upright would cross it
                name = name.removesuffix(" ★")
            span = min(int(painting.width(name, face) / step) + 1, _COLUMNS - 2)
            start, above, borne = self._places.get(curve.label, (_COLUMNS, False, 0))
            crowding, top = spot(own, start, span, above) if start + span <= _COLUMNS else _OUT
            if crowding > borne or crowding >= _HIDDEN:
                places = [(s, a) for s in range(1, _COLUMNS - span, 2) for a in (True, False)]
                # Among equals, the one farthest from the other curves is the least ambiguous.
                start, above = min(
                    places,
                    key=lambda p: (
                        spot(own, p[0], span, p[1])[0],
                        -_apart(own, heights, p[0] + span // 2),
                    ),
                )
                crowding, top = spot(own, start, span, above)
            self._places[curve.label] = start, above, crowding
            if crowding < np.inf:
                left = frame.left + start * step
                taken.append((left, top, left + span * step, top + tall))
                y = frame.y.high - (top - frame.top) / frame.height * (frame.y.high - frame.y.low)
                yield Note(float(grid[start]), y, name, curve.colour, (0, 0), bold=True)


def _defined(values: list[float]) -> list[float]:
    return list(filterfalse(math.isnan, values))


def _resampled(curve: Curve, grid: np.ndarray) -> np.ndarray:
    x, y = curve.x, curve.y
    if len(x) < 2:
        return np.full_like(grid, np.nan)
    if x[0] > x[-1]:
        x, y = x[::-1], y[::-1]
    return np.asarray(np.interp(grid, x, y, left=np.nan, right=np.nan))


def _apart(own: list[float], heights: list[list[float]], column: int) -> float:
    gaps = [abs(other[column] - own[column]) for other in heights if other is not own]
    return min(_defined(gaps), default=0)


def _error_bars(curve: Curve, frame: Frame) -> Iterator[tuple[float, float, float, float]]:
    """Upright strokes with gaps between them, which resampling would miss."""
    if len(curve.y) % 3 == 0 and np.isnan(curve.y[2::3]).all():
        for x, *ends in zip(curve.x[::3], curve.y[::3], curve.y[1::3], strict=True):
            top, bottom = sorted(map(frame.py, ends))
            yield frame.px(x) - 2 * frame.zoom, top, frame.px(x) + 2 * frame.zoom, bottom


def _box(note: Note, frame: Frame) -> tuple[float, float, float, float]:
    face = frame.face._replace(bold=note.bold)
    wide, tall = painting.width(note.text, face), painting.height(face)
    left, top = frame.px(note.x) - wide * note.anchor[0], frame.py(note.y) - tall * note.anchor[1]
    return left, top, left + wide, top + tall
