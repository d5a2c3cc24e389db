"""The winner map: for each metric, a strip along the prevalence in the colour of the best test."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from metricsgui.model.base.messages import Phrase
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import Footing
from metricsgui.model.comparing.winners import Criterion, Strip
from metricsgui.model.editing.edits import PREVALENCE_STOPS, prevalence_stop
from metricsgui.text import numbers
from metricsgui.text.comparing import compare, wins
from metricsgui.text.language import _, language, say
from metricsgui.view.pages.compare.referee import Referee
from metricsgui.view.pages.compare.roster_card import draw_letter
from metricsgui.view.pages.compare.strip import StripPicture, prevalence_at, x_of
from metricsgui.view.plots.sketch import Sketch
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded

TITLE = Phrase("Winner map")
_TICKS = (0.5, 0.0, 1.0, 0.1, 0.9, 0.01, 0.99, 0.25, 0.75, 0.001, 0.999)  # the first get room
_FRAME_MS = 30  # a threshold moves every strip, and each is tested anew: no oftener than this
_SIDEWAYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_DOWN = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class WinnerMap(Sketch):
    export_size = 640, 440
    least_height = 17

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.pointed: int | None = None  # the row that the finding is about
        self._referee = Referee.of(store)
        self._referee.decided.connect(self._on_change)
        self._tests: object = None
        self._frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._frame.timeout.connect(self.update)
        self.setObjectName("winner_map")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SplitHCursor)
        worded(self, accessibleName=TITLE)

    @property
    def comparison(self) -> Comparison:
        return self._referee.live()

    def refresh(self) -> None:
        tests = id(self.store.scenario.tests)
        costly = self.store.gesture is not None and tests != self._tests
        self._tests = tests
        if not (costly and self._frame.isActive()):
            self.update()
            if costly:
                self._frame.start()

    def draw(self, painter: QPainter, box: QRectF) -> None:
        self._referee.live(patient=True)  # a picture on paper cannot settle later
        super().draw(painter, box)

    def strip(self, criterion: Criterion) -> Strip:
        return self.kept("strips", self.comparison, self._strips)[criterion]

    def _strips(self) -> dict[Criterion, Strip]:
        """Each is kept for as long as it holds, and spares a drag the test at the line."""
        comparison, found = self.comparison, {}
        for each in comparison.criteria:
            key = comparison.depends_on(each)
            found[each] = self.kept(each, key, partial(comparison.strip, each))
            comparison.learn_from(each, found[each])
        return found

    def _recommended(self) -> Criterion | None:
        return None if self.masked else self.comparison.recommended

    def _told(self) -> Criterion:
        criteria = self.comparison.criteria
        if self.pointed is None:
            return self.comparison.recommended
        return criteria[self.pointed % len(criteria)]

    def finding(self) -> str:
        comparison, criterion = self.comparison, self._told()
        if len(comparison.analyses) < 2:
            return _("Add a second test to see where each one wins.")
        if self._pending:
            return compare.footing_note(Footing.PENDING)
        sentence = wins.sentence(comparison, criterion, self.strip(criterion))
        return f"{sentence} {self.kept('agreement', (comparison, self._look()), self._agreement)}"

    @property
    def _pending(self) -> bool:
        return any(duel.pending for duel in self.comparison.leads.duels)

    def _agreement(self) -> str:
        return wins.agreement(self.comparison)

    def strips_box(self, box: QRectF) -> QRectF:
        em, line = painting.em(self), painting.line_height(self.face)
        return box.adjusted(10.6 * em, line + 0.5 * em, -2.6 * em, -line - 0.2 * em)

    def _rows(self, area: QRectF) -> list[tuple[Criterion, QRectF]]:
        criteria = self.comparison.criteria
        step = area.height() / len(criteria)
        gap = min(step / 7, max(step - painting.height(self.face) - 2, 1))
        return [
            (each, QRectF(area.left(), round(area.top() + i * step), area.width(), int(step - gap)))
            for i, each in enumerate(criteria)
        ]

    def _names(self) -> list[str]:
        return [say(test.name) for test in self.comparison.scenario.tests]

    def _picture(self, criterion: Criterion, row: QRectF) -> StripPicture:
        parts = row, self.strip(criterion), self._names(), self.face
        return self.kept((criterion, "picture"), (parts, language()), lambda: StripPicture(*parts))

    def badge(self) -> str:
        return " · ".join(map(": ".join, zip(compare.LETTERS, self._names(), strict=False)))

    def backdrop_key(self) -> object:
        comparison = self.comparison
        strips = [
            (c, self.strip(c), compare.is_modelled(comparison, c)) for c in comparison.criteria
        ]
        return (
            strips,
            self._names(),
            comparison.scenario.negative,
            self._recommended(),
            self._pending,
        )

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        colours, area, em = theme.current(), self.strips_box(box), painting.em(self)
        for criterion, row in self._rows(area):
            chosen = criterion == self._recommended()
            name = compare.criterion_name(self.comparison, criterion)
            if compare.is_modelled(self.comparison, criterion):
                name += " ≈"
            if chosen:
                name += " ★"
            label = QRectF(box.left() + 0.3 * em, row.top(), row.left() - 0.7 * em, row.height())
            if chosen:
                whole = QRectF(box.left(), row.top() - 2, box.width(), row.height() + 4)
                painting.box(painter, whole, colours.accent_wash, colours.accent, 5)
            face = painting.type_of(self, bold=chosen)
            painting.text(painter, label, name, face, colours.accent if chosen else colours.ink)
            strip = self.strip(criterion)
            if self.masked or not any(each.winners for each in strip.stretches):
                words = shown.HIDDEN if self.masked else _("no ranking")
                painting.box(painter, row, colours.grid, None, 3)
                painting.text(painter, row, words, self.face, colours.muted, painting.CENTRE)
            else:
                self._picture(criterion, row).draw(painter, chosen and not self._pending)
        corner = QRectF(0.3 * em, box.top(), 9 * em, painting.line_height(self.face))
        painting.text(painter, corner, self._modelled_key(), self.face, colours.muted)
        self._draw_axis(painter, box, area)

    def _modelled_key(self) -> str:
        modelled = any(compare.is_modelled(self.comparison, c) for c in self.comparison.criteria)
        return f"≈ {_('modelled')}" if modelled else ""

    def _draw_axis(self, painter: QPainter, box: QRectF, area: QRectF) -> None:
        face, muted, line = self.face, theme.current().muted, painting.line_height(self.face)
        taken: list[QRectF] = []
        for share in _TICKS:
            words, x = numbers.percent(share), x_of(area, share)
            wide = painting.width(words, face) + 0.7 * face.size
            label = QRectF(x - wide / 2, box.bottom() - line, wide, line)
            if not any(label.intersects(other) for other in taken):
                taken.append(label)
                painting.text(painter, label, words, face, muted, painting.CENTRE)
                painter.setPen(painting.pen(muted))
                painter.drawLine(QLineF(x, area.bottom() - 1, x, label.top()))
        title = QRectF(0.3 * face.size, box.bottom() - line, area.left() - 2 * face.size, line)
        painting.text(painter, title, _("Prevalence"), face, muted)

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        colours, area, em = theme.current(), self.strips_box(box), painting.em(self)
        comparison, bold = self.comparison, self.face._replace(bold=True)
        x, words = x_of(area, comparison.prevalence), numbers.percent(comparison.prevalence)
        handle = QRectF(
            0, box.top(), painting.width(words, bold) + em, painting.line_height(bold) + 2
        )
        handle.moveLeft(min(x - handle.width() / 2, box.right() - handle.width()))
        painting.box(painter, handle, colours.ink, None, handle.height() / 2)
        painting.text(painter, handle, words, bold, colours.card, painting.CENTRE)
        start = handle.bottom()
        painter.setPen(painting.pen(colours.ink, 2 * self.zoom))
        rows = self._rows(area)
        for criterion, row in () if self.masked else rows:
            for each in self._picture(criterion, row).inscriptions:  # the line passes behind them
                if each.box.left() - 1 < x < each.box.right() + 1:
                    painter.drawLine(QLineF(x, start, x, each.box.top()))
                    start = each.box.bottom()
        painter.drawLine(QLineF(x, start, x, area.bottom()))
        for criterion, row in () if self.masked else rows:
            standing = comparison.standing(criterion)
            side = min(row.height(), 1.5 * em)
            badge = QRectF(
                row.right() + 1.3 * em - side / 2, row.center().y() - side / 2, side, side
            )
            if standing.footing is Footing.PENDING:
                painting.text(painter, badge, "…", bold, colours.muted, painting.CENTRE)
            elif standing.clear:
                draw_letter(painter, badge, standing.tests[0], bold)
            elif standing.tests:
                sign = "?" if standing.doubt else "="
                painting.text(painter, badge, sign, bold, colours.muted, painting.CENTRE)
            if self.pointed is not None and criterion == self._told():
                painting.box(painter, row.adjusted(-1, -1, 1, 1), None, colours.ink, 2, 1.5)
        corner = QRectF(area.right() - em, box.top(), 3.6 * em, handle.height())
        if handle.right() < corner.left() and not self.masked:
            painting.text(painter, corner, _("here"), self.face, colours.muted, 0.85)

    def _point_at(self, row: int | None) -> None:
        if row != self.pointed:
            self.pointed = row
            self.store.set_highlight(None if row is None else self._told().metric)
            self.update()

    def _move_line(self, stop: int, held: bool) -> None:
        if self.store.analysis.has_both_classes and 0 <= stop < len(PREVALENCE_STOPS):
            moved = replace(self.store.scenario, prevalence=float(PREVALENCE_STOPS[stop]))
            self.store.edit(moved, gesture=self, held=held)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        box, point = self.picture_box(), event.position()
        area = self.strips_box(box)
        across = (point.x() - area.left()) / area.width()
        if event.buttons() & Qt.MouseButton.LeftButton:
            if self.store.gesture is self or (-0.02 < across < 1.02 and box.contains(point)):
                self._move_line(prevalence_stop(prevalence_at(across)), held=True)
            return
        down = (point.y() - area.top()) / area.height()
        self._point_at(int(down * len(self.comparison.criteria)) if 0 <= down < 1 else None)
        telling = self.pointed is not None and not 0 <= across <= 1
        words = wins.readings(self.comparison, self._told()) if telling else ""
        self.show_reading(event, words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        sideways, down = _SIDEWAYS.get(key), _DOWN.get(key)
        if sideways:
            self._move_line(prevalence_stop(self.comparison.prevalence) + sideways, held=False)
        elif down:
            self._point_at(self.comparison.criteria.index(self._told()) + down)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(self.comparison.criteria.index(self._told()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)
