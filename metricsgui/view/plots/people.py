"""An icon array: 100, 1,000 or 10,000 people in the four outcome colours."""

import math
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from metricsgui.model.teaching.crowd import CROWD_SIZES, Crowd, crowd
from metricsgui.text import descriptions, numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, say
from metricsgui.text.lists import dotted
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.text.teaching.crowd import under_one
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.plots.icons import draw_icon, fill_with_people
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import add_choice, add_sizes

_BY_TRUTH = ("tp", "fn"), ("fp", "tn")
_BY_RESULT = ("tp", "fp"), ("fn", "tn")
_FEWEST = 30  # fewer people are drawn no larger
_UNKNOWN = ""  # in an outcome's place, for people whose truth is hidden


def _blocks(start: int, count: int, columns: int) -> Iterator[QRect]:
    """A run of places in reading order, as at most three rectangles."""
    while count:
        line, column = divmod(start, columns)
        wide = min(count, columns - column)
        lines = count // columns if wide == columns else 1
        yield QRect(column, line, wide, lines)
        start, count = start + wide * lines, count - wide * lines


def _grid(total: int, wide: float, tall: float) -> tuple[int, int]:
    """The columns and the side of an icon. Columns come in fives, which are easier to count."""
    for side in range(int(math.sqrt(max(wide * tall, 0) / total)), 1, -1):
        columns = int(wide // side) // 5 * 5
        if columns and (math.ceil(total / columns) + 1) * side <= tall:
            return columns, side
    return max(int(wide), 1), 1


class PeopleFigure(PaintedFigure):
    @property
    def crowd(self) -> Crowd:
        return crowd(self.store.analysis, self.store.layout.crowd)

    def badge(self) -> str:
        people = self.crowd.people
        total = _("{n} cases", n=numbers.count(people.total))
        if self.store.keeps_secret("negatives"):
            total = _("{part} of {whole}", part=numbers.count(people.tp + people.fp), whole=total)
        modelled = _("modelled") if self.store.analysis.modelled else ""
        enlarged = _("positive results enlarged") if self._enlarges() else ""
        return dotted(modelled, total, enlarged)

    def _enlarges(self) -> bool:
        """A few positive results in a large crowd, which are what the precision is about."""
        store, people = self.store, self.crowd.people
        by_result = store.layout.crowd_by_result or store.keeps_secret("truth")
        few = 0 < people.tp + people.fp <= people.total / 6 and people.total > CROWD_SIZES[0]
        return by_result and few and not store.keeps_secret("negatives")

    def add_options(self, menu: QMenu) -> None:
        layout, arrange = self.store.layout, self.store.arrange
        add_sizes(menu, CROWD_SIZES, layout.crowd, lambda size: arrange(crowd=size))
        menu.addSeparator()
        for by_result, text in ((False, _("Group by truth")), (True, _("Group by result"))):
            add_choice(
                menu,
                text,
                by_result == layout.crowd_by_result,
                partial(arrange, crowd_by_result=by_result),
            )

    def description(self) -> str:
        shown, scenario = self.crowd, self.store.scenario
        counts = descriptions.outcomes(shown.people)
        if self.store.keeps_secret("truth"):
            counts = "; ".join(title for title, _counts in self._groups())
        return descriptions.sentences(self.badge(), counts, under_one(shown, scenario))

    def _groups(self) -> list[tuple[str, dict[str, int]]]:
        """Each one's title, and its people by outcome."""
        store, people = self.store, self.crowd.people
        untold, positives_only = store.keeps_secret("truth"), store.keeps_secret("negatives")
        titles, split = (say(store.scenario.positive), say(store.scenario.negative)), _BY_TRUTH
        if store.layout.crowd_by_result or untold or positives_only:
            titles, split = (_("Tests positive"), _("Tests negative")), _BY_RESULT
        groups = []
        for title, outcomes in list(zip(titles, split, strict=True))[: 1 if positives_only else 2]:
            counts = {outcome: getattr(people, outcome) for outcome in outcomes}
            size = sum(counts.values())
            sized = f"{title}: {numbers.count(size)}" if untold or positives_only else title
            groups.append((sized, {_UNKNOWN: size} if untold else counts))
        return groups

    def draw(self, painter: QPainter, box: QRectF) -> None:
        shown, scenario = self.crowd, self.store.scenario
        face = painting.type_of(self, painting.SMALL)
        line = painting.line_height(face)
        if note := under_one(shown, scenario):
            under = line * len(painting.wrapped(note, face, box.width()))
            box = box.adjusted(0, 0, 0, -under)
            painting.paragraph(
                painter,
                QRectF(box.x(), box.bottom(), box.width(), under),
                note,
                face,
                theme.current().ink,
            )
        groups = self._groups()
        sizes = [sum(counts.values()) for _title, counts in groups]
        wide, tall = box.width(), box.height() - 1.15 * len(groups) * line
        grids = [_grid(max(sum(sizes), _FEWEST), wide, tall)] * len(groups)
        if self._enlarges():
            columns, side = _grid(max(sizes[0], _FEWEST), wide, 0.55 * tall)
            rest = tall - math.ceil(sizes[0] / columns) * side
            grids = [(columns, side), _grid(sizes[1], wide, rest)]
        top = round(box.top())
        for (title, counts), (columns, side) in zip(groups, grids, strict=True):
            left = round(box.center().x() - columns * side / 2)
            self._draw_heading(painter, QRectF(box.x(), top, box.width(), line), title, counts)
            top, start = top + line, 0
            for outcome, count in counts.items():
                for block in _blocks(start, count, columns):
                    area = QRect(block.topLeft() * side, block.size() * side).translated(left, top)
                    fill_with_people(painter, QRectF(area), side, outcome, opaque=True)
                start += count
            top += math.ceil(start / columns) * side + round(0.3 * line)

    def _draw_heading(
        self, painter: QPainter, box: QRectF, title: str, counts: dict[str, int]
    ) -> None:
        colours, face = theme.current(), painting.type_of(self, painting.SMALL)
        bold = face._replace(bold=True)
        names = OUTCOME_NAMES if box.width() > 36 * face.size else SYMBOLS
        for outcome, count in () if _UNKNOWN in counts else reversed(counts.items()):
            words = f"{say(names[outcome])}: {numbers.count(count)}"
            painting.text(painter, box, words, face, colours.inks[outcome], painting.RIGHT)
            box.setRight(box.right() - painting.width(words, face) - 1.1 * face.size)
            draw_icon(painter, box.right(), box.center().y() - face.size / 2, face.size, outcome)
            box.setRight(box.right() - face.size / 2)
        painting.text(painter, box, title, bold, colours.ink)
