"""One strip of the winner map, and the prevalence axis that the strips share."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.confusion import expit, logit
from metricsgui.model.winners import Strip
from metricsgui.text import compare
from metricsgui.text.language import _
from metricsgui.view import painting, theme
from metricsgui.view.plots.sketch import blend

# Between a straight axis and log-odds: it reaches 0 and 100 %, and still gives 0.1 % some room.
_SQUEEZE = 2.5
_WASH = 0.3


def x_of(box: QRectF, prevalence: float) -> float:
    return box.left() + box.width() * float(expit(logit(prevalence) / _SQUEEZE))


def prevalence_at(across: float) -> float:
    """At that share of the axis's length."""
    return float(expit(logit(min(max(across, 0), 1)) * _SQUEEZE))


class StripPicture:
    def __init__(self, row: QRectF, strip: Strip, face: painting.Type) -> None:
        self._row, self._strip, self._face = row, strip, face
        self._edges = [row.left(), *(x_of(row, share) for share in strip.crossovers), row.right()]
        self._free = [[*self._edges[i : i + 2]] for i in range(len(strip.stretches))]
        # Each crossover's prevalence stands beside it, in the stretch that has more room.
        self.tags: list[tuple[int, str, QRectF]] = []
        for index, words in enumerate(compare.crossover_texts(strip)):
            wide, tall = painting.width(words, face) + 0.7 * face.size, painting.height(face)
            (start, x), (_x, end) = self._free[index : index + 2]
            if max(x - start, end - x) < wide + 1.2 * face.size:
                continue
            after = end - x > x - start
            self._free[index + after][not after] += wide if after else -wide
            box = QRectF(x if after else x - wide, row.center().y() - tall / 2, wide, tall)
            self.tags.append((index + after, words, box))

    def draw(self, painter: QPainter, names: Sequence[str], solid: bool) -> None:
        colours, row, inks = theme.current(), self._row, []
        for index, (_low, _high, tests) in enumerate(self._strip.stretches):
            left, right = self._edges[index : index + 2]
            band = QRectF(left, row.top(), right - left, row.height() / len(tests))
            full = solid and len(tests) == 1
            for test in tests:  # tests that tie share the strip's height
                fill = blend(colours.series[test], 1 if full else _WASH)
                painter.fillRect(band, theme.colour(fill))
                band.translate(0, band.height())
            inks.append(colours.card if full else colours.ink)
            self._name(painter, index, names[tests[0]] if len(tests) == 1 else _("tie"), inks[-1])
        painter.setPen(painting.pen(colours.card, self._face.size / 5))
        for x in self._edges[1:-1]:
            painter.drawLine(QLineF(x, row.top() + 1, x, row.bottom() - 1))
        for index, words, box in self.tags:
            painting.text(painter, box, words, self._face, inks[index], painting.CENTRE)

    def _name(self, painter: QPainter, index: int, name: str, ink: str) -> None:
        """Its letter, and its name if that fits; at the strip's ends, clear of the crossovers."""
        face, bold = self._face, self._face._replace(bold=True)
        letters = " = ".join(compare.LETTERS[test] for test in self._strip.stretches[index].winners)
        (left, right), wide = self._free[index], painting.width(letters, bold)
        if wide + 2 > right - left:
            return
        name = f"  {name}"
        named = wide + painting.width(name, face) + face.size <= right - left
        spare = right - left - wide - named * painting.width(name, face)
        margin = min(face.size / 2, spare / 2)
        left += (
            margin if index == 0 else spare - margin if right == self._row.right() else spare / 2
        )
        top = self._row.center().y() - painting.height(face) / 2
        painting.text_at(painter, left, top, letters, bold, ink)
        if named:
            painting.text_at(painter, left + wide, top, name, face, ink)
