"""High and low precision against high and low recall: four small tests on the same people."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from metricsgui.model import Matrix
from metricsgui.model.base.messages import Phrase
from metricsgui.text import descriptions, numbers
from metricsgui.text.language import _, say
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.plots.icons import draw_icon
from metricsgui.view.style import painting, theme

_HIGH = 0.5
# By whether precision is high and whether recall is: columns of people, and what the test is like.
_QUADRANTS = {
    (True, False): (Matrix(1, 4, 0, 7), Phrase("Right when it flags, but misses many")),
    (True, True): (Matrix(4, 1, 1, 6), Phrase("Finds most, with few false alarms")),
    (False, False): (Matrix(1, 4, 3, 4), Phrase("Misses many, and flags wrongly")),
    (False, True): (Matrix(4, 1, 6, 1), Phrase("Finds most, with many false alarms")),
}
_PRECISION = {True: Phrase("High precision"), False: Phrase("Low precision")}
_PPV = {True: Phrase("High PPV"), False: Phrase("Low PPV")}
_RECALL = {True: Phrase("High recall"), False: Phrase("Low recall")}
_SE = {True: Phrase("High Se"), False: Phrase("Low Se")}
_ORDER = ("fn", "tp", "fp", "tn")  # so that the positive results stand together


def _heading(
    full: dict[bool, Phrase],
    brief: dict[bool, Phrase],
    high: bool,
    face: painting.Type,
    room: float,
) -> str:
    roomy = all(painting.width(say(words), face) <= room - face.size / 2 for words in full.values())
    return say((full if roomy else brief)[high])


class QuadrantsFigure(PaintedFigure):
    def _own(self) -> tuple[bool, bool] | None:
        """The quadrant of the open test."""
        precision, recall = self.store.analysis["ppv"], self.store.analysis["sensitivity"]
        stage = self.store.stage
        given = stage is not None and {"ppv", "sensitivity"} <= stage.given
        if (self.masked and not given) or not (precision.defined and recall.defined):
            return None
        return precision.value >= _HIGH, recall.value >= _HIGH

    def badge(self) -> str:
        return _("high: {share} or more", share=numbers.percent(_HIGH))

    def _finding(self) -> str:
        analysis = self.store.analysis
        if self._own() is None:
            return ""
        found = _(
            "Shaded: yours, with precision {ppv} and recall {se}",
            ppv=numbers.percent(analysis["ppv"].value),
            se=numbers.percent(analysis["sensitivity"].value),
        )
        return f"{found} ({_('modelled')})" if analysis.modelled else found

    def description(self) -> str:
        each = (
            f"{say(_PRECISION[precise])}, {say(_RECALL[thorough])}: {say(words)}"
            for (precise, thorough), (_columns, words) in _QUADRANTS.items()
        )
        return descriptions.sentences(*each, self.badge(), self._finding())

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        line, bold = painting.line_height(face), face._replace(bold=True)
        note = " ".join((_("A frame holds the positive results."), self._finding())).strip()
        under = line * len(painting.wrapped(note, face, box.width()))
        if box.height() - under > 9 * line:
            box = box.adjusted(0, 0, 0, -under)
            foot = QRectF(box.x(), box.bottom(), box.width(), under)
            painting.paragraph(painter, foot, note, face, colours.muted, painting.CENTRE)
        wide, tall = (box.width() - line) / 2, (box.height() - line) / 2
        for (precise, thorough), (columns, words) in _QUADRANTS.items():
            x, y = box.x() + line + thorough * wide, box.y() + line + (not precise) * tall
            if precise:
                above = QRectF(x, box.y(), wide, line)
                name = _heading(_RECALL, _SE, thorough, bold, wide)
                painting.text(painter, above, name, bold, colours.ink, painting.CENTRE)
            if thorough:
                beside = QRectF(box.x(), y, line, tall)
                name = _heading(_PRECISION, _PPV, precise, bold, tall)
                painting.turned_text(painter, beside, name, bold, colours.ink)
            place = QRectF(x + 2, y + 2, wide - 4, tall - 4)
            own = (precise, thorough) == self._own()
            fill, edge = (colours.accent_wash, colours.accent) if own else (None, colours.line)
            painting.box(painter, place, fill, edge, 6, 2 if own else 1)
            self._draw_test(painter, place.adjusted(7, 5, -7, -3), columns, say(words))

    def _draw_test(self, painter: QPainter, box: QRectF, columns: Matrix, words: str) -> None:
        ink, face = theme.current().ink, painting.type_of(self, painting.SMALL)
        side = max(int(min(box.width() / columns.total, box.height(), 3 * face.size)), 2)
        lines = max(
            len(painting.wrapped(say(w), face, box.width())) for _c, w in _QUADRANTS.values()
        )
        under = lines * painting.line_height(face) + face.size / 3
        if box.height() - under < side:
            under = 0
        rows = max(min(int((box.height() - under) // side), 3), 1)
        left = box.center().x() - columns.total * side / 2
        top = box.center().y() - (rows * side + under) / 2
        outcomes = [outcome for outcome in _ORDER for _column in range(getattr(columns, outcome))]
        for column, outcome in enumerate(outcomes):
            for row in range(rows):
                draw_icon(painter, left + column * side, top + row * side, side, outcome)
        flagged = QRectF(
            left + columns.fn * side, top, (columns.tp + columns.fp) * side, rows * side
        )
        painting.box(painter, flagged.adjusted(-1, -3, 1, 2), None, ink, 4, max(face.size / 9, 1.5))
        if under:
            foot = QRectF(box.x(), flagged.bottom() + face.size / 4, box.width(), under)
            painting.paragraph(painter, foot, words, face, ink, painting.CENTRE)
