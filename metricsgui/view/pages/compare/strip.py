"""One strip of the winner map, and the prevalence axis that the strips share."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.base.confusion import expit, logit
from metricsgui.model.comparing.winners import Doubt, Strip
from metricsgui.text.comparing import compare, wins
from metricsgui.text.language import _
from metricsgui.view.style import painting, theme

# Between a straight axis and log-odds: it reaches 0 and 100 %, and still gives 0.1 % some room.
_SQUEEZE = 2.5
_WASH = 0.3


def x_of(box: QRectF, prevalence: float) -> float:
    return box.left() + box.width() * float(expit(logit(prevalence) / _SQUEEZE))


def prevalence_at(across: float) -> float:
    """At that share of the axis's length."""
    return float(expit(logit(min(max(across, 0), 1)) * _SQUEEZE))


class Inscription(NamedTuple):
    stretch: int
    words: str
    box: QRectF
    face: painting.Type


class StripPicture:
    def __init__(
        self, row: QRectF, strip: Strip, names: Sequence[str], face: painting.Type
    ) -> None:
        self._row, self._strip, self._face = row, strip, face
        self._edges = [row.left(), *(x_of(row, share) for share in strip.crossovers), row.right()]
        self._free = [[*self._edges[i : i + 2]] for i in range(len(strip.stretches))]
        self.inscriptions: list[Inscription] = []
        for index, words in enumerate(wins.crossover_texts(strip)):
            self._mark_crossover(index, words)
        for index, (_low, _high, tests, doubt) in enumerate(strip.stretches):
            if doubt:
                self._say_doubt(index, doubt, len(names))
            elif tests:
                self._name(index, names[tests[0]] if len(tests) == 1 else _("tie"))

    def _write(self, stretch: int, words: str, left: float, face: painting.Type) -> None:
        tall = painting.height(face)
        box = QRectF(left, self._row.center().y() - tall / 2, painting.width(words, face), tall)
        self.inscriptions.append(Inscription(stretch, words, box, face))

    def _mark_crossover(self, index: int, words: str) -> None:
        """Its prevalence stands beside it, in the stretch that has more room."""
        size = self._face.size
        wide = painting.width(words, self._face) + 0.7 * size
        (start, x), (_x, end) = self._free[index : index + 2]
        if max(x - start, end - x) >= wide + 1.2 * size:
            if end - x > x - start:
                self._free[index + 1][0] += wide
                self._write(index + 1, words, x + 0.35 * size, self._face)
            else:
                self._free[index][1] -= wide
                self._write(index, words, x - wide + 0.35 * size, self._face)

    def _say_doubt(self, index: int, doubt: Doubt, tests: int) -> None:
        """As fully as fits. It names those in the running if some test is out of it."""
        wordings = [_("cannot be measured"), _("too rare"), "?"]
        if doubt is Doubt.TOO_CLOSE:
            running = self._strip.stretches[index].winners
            wordings = [_("too close to tell"), "?"]
            if len(running) < tests:
                letters = ", ".join(compare.LETTERS[test] for test in running)
                wordings.insert(0, f"{letters}: {wordings[0]}")
        left, right = self._free[index]
        for words in wordings:
            spare = right - left - painting.width(words, self._face)
            if spare >= self._face.size / 2:
                margin = self._face.size / 2 if index == 0 else spare / 2
                self._write(index, words, left + min(margin, spare / 2), self._face)
                return

    def _name(self, index: int, name: str) -> None:
        """Its letter, and its name if that fits; at the strip's ends, clear of the crossovers."""
        face, bold = self._face, self._face._replace(bold=True)
        letters = " = ".join(compare.LETTERS[test] for test in self._strip.stretches[index].winners)
        (left, right), wide = self._free[index], painting.width(letters, bold)
        if wide + 2 > right - left:
            return
        extra = painting.width(name, face) + face.size / 2
        named = wide + extra + face.size <= right - left
        spare = right - left - wide - (extra if named else 0)
        margin = min(face.size / 2, spare / 2)
        last = index == len(self._free) - 1
        left += margin if index == 0 else spare - margin if last else spare / 2
        self._write(index, letters, left, bold)
        if named:
            self._write(index, name, left + wide + face.size / 2, face)

    def draw(self, painter: QPainter, solid: bool) -> None:
        colours, row, inks = theme.current(), self._row, []
        for index, (_low, _high, tests, doubt) in enumerate(self._strip.stretches):
            left, right = self._edges[index : index + 2]
            if doubt:
                zone = QRectF(left, row.top(), right - left, row.height())
                painter.fillRect(zone, theme.colour(colours.grid))
                inks.append(colours.muted)
                continue
            band = QRectF(left, row.top(), right - left, row.height() / len(tests))
            full = solid and len(tests) == 1
            for test in tests:  # tests that tie share the strip's height
                fill = theme.blend(colours.series[test], 1 if full else _WASH)
                painter.fillRect(band, theme.colour(fill))
                band.translate(0, band.height())
            inks.append(colours.card if full else colours.ink)
        painter.setPen(painting.pen(colours.card, self._face.size / 5))
        for x in self._edges[1:-1]:
            painter.drawLine(QLineF(x, row.top() + 1, x, row.bottom() - 1))
        for stretch, words, box, face in self.inscriptions:
            painting.text_at(painter, box.left(), box.top(), words, face, inks[stretch])
