"""Everybody as a unit square: the prevalence cuts it one way, and Se and Sp the other."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.text import descriptions, numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, say
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.state import shown
from metricsgui.view.state.matrix_style import truth_in_columns
from metricsgui.view.style import painting, theme

_SWATCH = 1.6  # ems, before a line of the key


class SquareFigure(PaintedFigure):
    """Each cell is in the corner that it has in the matrix."""

    may_be_modelled = True

    def description(self) -> str:
        counts = self.store.analysis.shown.rounded()
        return descriptions.sentences(self.badge(), descriptions.table(counts, self.store.scenario))

    def _areas(self) -> dict[str, QRectF]:
        """In a square of side 1."""
        cells, areas, top = self.store.analysis.per(1), {}, 0.0
        for left, right in (OUTCOMES[:2], OUTCOMES[2:]):
            tall = float(getattr(cells, left) + getattr(cells, right))
            wide = float(getattr(cells, left)) / tall if tall else 0
            areas[left] = QRectF(0, top, wide, tall)
            areas[right] = QRectF(wide, top, 1 - wide, tall)
            top += tall
        if truth_in_columns(self.store):
            return {k: QRectF(a.y(), a.x(), a.height(), a.width()) for k, a in areas.items()}
        return areas

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        line, bold = painting.line_height(face), face._replace(bold=True)
        total = numbers.count(self.store.analysis.shown.rounded().total)
        least = painting.width(f"{say(SYMBOLS['tn'])}: {total}", face) + (_SWATCH + 0.3) * face.size
        side = max(min(box.height() - 2 * line, box.width() - 2 * line - least), 1)
        key = min(box.width() - side - 2 * line, max(13 * face.size, least))
        left = box.center().x() - (side + key) / 2
        square = QRectF(left, box.center().y() - side / 2, side, side)
        for outcome, unit in self._areas().items():
            area = QRectF(square.topLeft() + unit.topLeft() * side, unit.size() * side)
            if area.isEmpty():
                continue
            painter.fillRect(area, theme.colour(colours.fills[outcome]))
            symbol = say(SYMBOLS[outcome])
            tag = QRectF(0, 0, painting.width(symbol, bold) + face.size / 2, line)
            tag.moveCenter(area.center())
            if area.contains(tag):
                painting.box(painter, tag, colours.card, None, 4)
                painting.text(painter, tag, symbol, bold, colours.inks[outcome], painting.CENTRE)
        self._draw_edges(painter, square, face)
        self._draw_key(painter, QRectF(square.right() + line, box.y(), key, box.height()), face)

    def _draw_edges(self, painter: QPainter, square: QRectF, face: painting.Type) -> None:
        """Each class along its own edge with its rate, and the prevalence along the cut edge."""
        analysis, scenario = self.store.analysis, self.store.scenario
        line, ink = painting.line_height(face), theme.current().ink

        def measured(metric_id: str) -> str:
            return shown.value(self.store, numbers.percent(analysis[metric_id].value), metric_id)

        def rate(name: str, symbol: str, share: str) -> str:
            value = f"{say(SYMBOLS[symbol])} = {share}"
            return painting.first_to_fit(face, square.width(), f"{say(name)}: {value}", value)

        first = rate(scenario.positive, "se", measured("sensitivity"))
        second = rate(scenario.negative, "sp", measured("specificity"))
        cut = rate(_("Prevalence"), "p", numbers.percent(analysis.prevalence))
        above = QRectF(square.x(), square.y() - line, square.width(), line)
        before = QRectF(square.x() - line, square.y(), line, square.height())
        step = square.width() + line
        if truth_in_columns(self.store):
            level, turned = [(above, cut)], [(before, first), (before.translated(step, 0), second)]
        else:
            level, turned = [(above, first), (above.translated(0, step), second)], [(before, cut)]
        for place, words in level:
            painting.text(painter, place, words, face, ink, painting.CENTRE)
        for place, words in turned:
            painting.turned_text(painter, place, words, face, ink)

    def _draw_key(self, painter: QPainter, box: QRectF, face: painting.Type) -> None:
        """With the counts, since a cell may be too thin to see."""
        colours, counts = theme.current(), self.store.analysis.shown.rounded()
        step, room = 1.2 * painting.line_height(face), box.width() - _SWATCH * face.size
        wordings = [
            [f"{say(names[o])}: {numbers.count(getattr(counts, o))}" for o in OUTCOMES]
            for names in (OUTCOME_NAMES, SYMBOLS)
        ]
        fits = all(painting.width(words, face) <= room for words in wordings[0])
        row = QRectF(box.right() - room, box.center().y() - 2 * step, room, step)
        for outcome, words in zip(OUTCOMES, wordings[0 if fits else 1], strict=True):
            size = 0.8 * face.size
            swatch = QRectF(row.x() - 1.4 * size, row.center().y() - size / 2, size, size)
            painting.box(painter, swatch, colours.fills[outcome], None, 2)
            painting.text(painter, row, words, face, colours.inks[outcome])
            row.translate(0, step)
