"""The probability of the positive class before the test and after each result."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.base.messages import Phrase
from metricsgui.model.studies.decisions import after_results
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.text.studies import bedside, decide
from metricsgui.view.pages.decide.second_test import SecondTest
from metricsgui.view.panel import PaintedFigure, Panel
from metricsgui.view.panels.titled import Titled
from metricsgui.view.plots.nomogram import Nomogram, Step
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import column, holder
from metricsgui.view.widgets.room import is_short
from metricsgui.view.widgets.segments import Tabs

_SIDE = 10  # squares
_PICTURES = {
    "people": Phrase("In people"),
    "nomogram": Phrase("Fagan's nomogram"),
    "words": Phrase("In words"),
}
_ROOM_FOR_WORDS = 42  # ems; with less, the sentences are a view of their own


class PostTestFigure(PaintedFigure):
    """Three grids of a hundred cases, filled as far as they are really positive."""

    may_be_modelled = True

    def description(self) -> str:
        return "; ".join(f"{title}: {numbers.percent(share)}" for title, share in self._shares())

    def _shares(self) -> list[tuple[str, float]]:
        positive, negative = after_results(self.store.analysis)
        return [
            (_("Before the test"), self.store.analysis.prevalence),
            (_("After a positive"), positive.probability),
            (_("After a negative"), negative.probability),
        ]

    def draw(self, painter: QPainter, box: QRectF) -> None:
        analysis, colours = self.store.analysis, theme.current()
        inks, fills, washes = colours.inks, colours.fills, colours.washes
        looks = (
            (colours.ink, colours.muted, colours.grid),
            (inks["tp"], fills["tp"], washes["fp"]),
            (inks["fn"], fills["fn"], washes["tn"]),
        )
        em, third = painting.em(self), box.width() / 3
        roomy = box.height() > 18 * em
        above, below = (6.6 if roomy else 3.8) * em, 2 * em
        side = _SIDE * max(3, int(min(third - 2 * em, box.height() - above - below) / _SIDE))
        top = box.top() + max(0, box.height() - above - side - below) / 2
        for index, (title, share) in enumerate(self._shares()):
            ink, fill, wash = looks[index]
            frequency = numbers.frequency(share, close=True) if roomy and 0 < share < 1 else ""
            line = QRectF(box.left() + index * third, top, third, 0)
            for text, face, colour in (
                (title, painting.type_of(self, bold=True), colours.ink),
                (numbers.percent(share), painting.type_of(self, 2 if roomy else 1.5, True), ink),
                (frequency, painting.type_of(self), colours.muted),
            ):
                line = QRectF(line.left(), line.bottom(), third, 1.45 * face.size)
                painting.text(painter, line, text, face, colour, painting.CENTRE)
            if not math.isnan(share):
                grid = QRectF(round(line.center().x() - side / 2), round(top + above), side, side)
                _hundred(painter, grid, share, fill, wash)
        key = _("Of 100 cases, the solid squares are “{name}”.", name=analysis.scenario.positive)
        under = QRectF(box.left(), top + above + side, box.width(), below)
        small = painting.type_of(self, painting.SMALL)
        painting.text(painter, under, key, small, colours.muted, painting.CENTRE)


def _hundred(painter: QPainter, box: QRectF, share: float, fill: str, wash: str) -> None:
    cell, (rows, rest) = box.width() / _SIDE, divmod(share * _SIDE, 1)
    painter.fillRect(box, theme.colour(wash))
    painter.fillRect(QRectF(box.x(), box.y(), box.width(), rows * cell), theme.colour(fill))
    last_row = QRectF(box.x(), box.y() + rows * cell, rest * box.width(), cell)
    painter.fillRect(last_row, theme.colour(fill))
    painter.setPen(painting.pen(theme.current().card, 2))
    painter.drawLines(_rules(box.x(), box.y(), box.width()))


@lru_cache(maxsize=6)
def _rules(x: float, y: float, side: float) -> list[QLineF]:
    steps = [step * side / _SIDE for step in range(1, _SIDE)]
    upright = [QLineF(x + step, y, x + step, y + side) for step in steps]
    return upright + [QLineF(x, y + step, x + side, y + step) for step in steps]


class PostTestTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.sentences = [Paragraph() for _sentence in range(3)]
        self.ratios = Paragraph()
        self.titled = Titled(PostTestFigure(store), decide.NOW_WHAT, ems=13)
        self.nomogram = Nomogram(store)
        self.second = SecondTest(store)
        self.second.stepped.connect(self._show_second)
        self._ruler = Titled(self.nomogram, _PICTURES["nomogram"], ems=14)
        self.picture = Tabs(_PICTURES, Phrase("Show"))
        self.picture.chosen.connect(lambda key: store.arrange(post_test=key))
        self._ruler.hide()
        pictures = self.picture, (self.titled, 100), (self._ruler, 100)
        self._words = holder(column(*self.sentences, self.ratios, spacing=8))
        self.setLayout(column(*pictures, self._words, self.second, None, spacing=8))

    def resizeEvent(self, event: object) -> None:
        # The grids can grow no further, and the sentences belong next to them.
        self.titled.setMaximumHeight(self.width() // 3 + 14 * painting.em(self))
        self._arrange()

    def _arrange(self) -> None:
        short = is_short(self, _ROOM_FOR_WORDS)
        self.picture.buttons["words"].setVisible(short)
        key = self.store.layout.post_test
        if key == "words" and not short:
            key = "people"
        self.picture.set_value(key)
        self._words.setVisible(key == "words" or not short)
        self.titled.setVisible(key == "people")
        self._ruler.setVisible(key == "nomogram")

    def _show_second(self, steps: list[Step]) -> None:
        self.nomogram.second_steps = steps
        self.nomogram.update()

    def refresh(self) -> None:
        if not self.store.drag:
            self._arrange()
        said = decide.post_test(self.store.analysis)
        for paragraph, sentence in zip(self.sentences, said, strict=True):
            paragraph.set_text(sentence)
        self.ratios.set_text(bedside.ratios(self.store.analysis))
