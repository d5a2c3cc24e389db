"""Where the parts of the picture go, and how many people an icon stands for."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF

_FAINTEST = 0.02
_FEWEST_ICONS = 3  # for the rarer mistake, or else it gets a scale of its own


class Span(NamedTuple):
    left: float
    width: float

    @property
    def right(self) -> float:
        return self.left + self.width

    def on(self, row: QRectF) -> QRectF:
        return QRectF(self.left, row.top(), self.width, row.height())


class Columns(NamedTuple):
    """One that is left out has no width."""

    name: Span
    choice: Span  # where a row is too low to have it under the name
    people: Span
    price: Span
    loss: Span


def columns(
    box: QRectF, em: int, stacked: bool, costed: bool, metrics: float, names: float
) -> Columns:
    """`metrics` and `names` are the widths, in ems, that the metrics and their choices ask for."""
    roomy = box.width() > 36 * em
    name = max(metrics, max(7.6, names if roomy else 0) if stacked else 8)
    choice = names if not stacked and box.width() > 46 * em else 0
    widths = [name * em, choice * em, 0, 6 * em, 4.4 * em if costed else 0]
    left = box.left() + em / 2
    widths[2] = box.right() - em / 2 - left - sum(widths)
    spans = []
    for width in widths:
        spans.append(Span(left, width))
        left += width
    return Columns(*spans)


class Block(NamedTuple):
    box: QRectF
    share: float  # of a whole icon: a fraction is drawn that faint


class Scale(NamedTuple):
    """Misses stand to the left of a spine, and false alarms to its right."""

    spine: int
    side: int  # of an icon
    lines: int
    units: dict[str, float]  # people for each icon, by outcome

    def blocks(self, outcome: str, count: float, row: QRectF) -> list[Block]:
        """Whole columns of icons, outwards from the spine; what is left of one; and a fraction."""
        icons, fraction = divmod(count / self.units[outcome] + 1e-9, 1)
        whole, rest = divmod(icons, self.lines)
        side, top = self.side, round(row.center().y() - self.lines * self.side / 2)
        if outcome == "fn":
            start = self.spine - 2 - whole * side
            last = start - side
        else:
            start = self.spine + 3
            last = start + whole * side
        blocks = [
            Block(QRectF(start, top, whole * side, self.lines * side), 1),
            Block(QRectF(last, top, side, rest * side), 1),
            Block(QRectF(last, top + rest * side, side, side), fraction),
        ]
        return [each for each in blocks if each.share > _FAINTEST and not each.box.isEmpty()]


def scale(
    area: Span, tall: float, em: int, most: dict[str, float], margins: dict[str, float]
) -> Scale:
    """For rows that tall, with a margin left at each end for a number."""
    height = tall - em / 3
    lines = min(max(int(height / (0.8 * em)), 1), 3)
    side = max(int(min(height / lines, em)), 2)
    room = max(int((area.width - sum(margins.values()) - 5) / side), 2)

    def width(outcome: str, unit: float) -> int:
        return math.ceil(most[outcome] / unit / lines)

    unit = _round_unit(sum(most.values()) / (lines * (room - 1)))
    units = dict.fromkeys(most, unit)
    if unit > 1 and 0 < min(most.values()) < _FEWEST_ICONS * unit:
        rarer, commoner = sorted(most, key=most.__getitem__)
        units[rarer] = _round_unit(most[rarer] / (lines * (room // 2)))
        left_over = max(room - width(rarer, units[rarer]), 1)
        units[commoner] = _round_unit(most[commoner] / (lines * left_over))
    left, right = (width(each, units[each]) * side + margins[each] for each in ("fn", "fp"))
    # As near the middle as both sides allow, so that it seldom moves in a drag.
    spine = max(min(area.left + 0.45 * area.width, area.right - right - 3), area.left + left + 2)
    return Scale(round(spine), side, lines, units)


def _round_unit(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(max(least, 1)))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)
