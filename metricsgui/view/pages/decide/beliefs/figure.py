"""A row for each metric: its choice, the people that it fails, and its price."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.studies.beliefs import COST, Beliefs, Option, Pick
from metricsgui.text import numbers
from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _
from metricsgui.text.studies import beliefs as words
from metricsgui.view.pages.decide.beliefs import plan
from metricsgui.view.plots.icons import fill_with_people
from metricsgui.view.plots.sketch import Sketch
from metricsgui.view.state import shown
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.buttons import Pressable

_MOST_PICKS = 6
_TALLEST_ROW = 5.6  # ems


class _Row(NamedTuple):
    box: QRectF
    option: Option
    pick: Pick | None  # None for how things stand now


class _Plan(NamedTuple):
    heading: QRectF
    rows: list[_Row]
    key: QRectF
    columns: plan.Columns
    scale: plan.Scale
    stacked: bool  # a row has room for two lines


class _RowButton(Pressable):
    """Lies over a row of the picture, for the pointer, the keyboard and a screen reader."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        if self.underMouse():
            painting.box(painter, box, None, theme.current().accent, 6, 1.5)


class ChoicesFigure(Sketch):
    export_size = 640, 420
    least_height = 18

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.buttons = [_RowButton() for _index in range(_MOST_PICKS)]
        for index, button in enumerate(self.buttons):
            button.setParent(self)
            button.hide()
            button.clicked.connect(partial(self._try, index))
        self._beliefs: Beliefs | None = None

    @property
    def beliefs(self) -> Beliefs:
        if self._beliefs is None or self._beliefs.active is not self.store.analysis:
            self._beliefs = Beliefs(self.store.analyses)
        return self._beliefs

    @property
    def picks(self) -> tuple[Pick, ...]:
        return self.beliefs.with_cheapest

    def _try(self, index: int, _checked: bool = False) -> None:
        pick = self.picks[index]
        self.store.edit(self.beliefs.trying(pick.option, pick.metric))

    def badge(self) -> str:
        return "" if self.beliefs.obstacle else words.scale(self.beliefs)

    def finding(self) -> str:
        if self.beliefs.obstacle:
            return ""  # the reason stands in the picture's place
        live = not painting.is_on_paper()
        return self.kept("finding", (self.beliefs, live), lambda: words.finding(self.beliefs, live))

    def description(self) -> str:
        return sentences(words.description(self.beliefs), words.finding(self.beliefs))

    def describe(self) -> None:
        super().describe()
        for button, pick in zip(self.buttons, self.picks, strict=False):
            reading = words.reading(self.beliefs, pick)
            button.setAccessibleName(sentences(reading))
            button.setAccessibleDescription(_("Try this choice"))
            button.setToolTip(tip(reading))

    def refresh(self) -> None:
        self._place_buttons()
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.isVisible():
            self._place_buttons()
        return super().event(event)

    def _place_buttons(self) -> None:
        box = self.picture_box(len(self.finding_lines()))
        rows = self._plan(box).rows[:-1] if self.picks else []
        for index, button in enumerate(self.buttons):
            if index < len(rows):
                button.setGeometry(rows[index].box.toRect())
            button.setVisible(index < len(rows))

    def _plan(self, box: QRectF) -> _Plan:
        return self.kept("plan", (self.beliefs, box, self.face), lambda: self._lay_out(box))

    def _lay_out(self, box: QRectF) -> _Plan:
        beliefs, em, line = self.beliefs, painting.em(self), painting.line_height(self.face)
        entries = [*((pick.option, pick) for pick in self.picks), (beliefs.now, None)]
        heading = QRectF(box.left(), box.top(), box.width(), round(1.3 * line))
        key_height = round(1.3 * line)
        room = (box.height() - heading.height() - key_height) / len(entries)
        tall = max(int(min(room, _TALLEST_ROW * em)), 4)
        rows = [
            _Row(QRectF(box.left(), heading.bottom() + index * tall, box.width(), tall), *entry)
            for index, entry in enumerate(entries)
        ]
        stacked, costed = tall >= 1.75 * line, beliefs.cheapest is not None
        bold = painting.type_of(self, bold=True)
        # They may shrink to the smallest type, and no further.
        tight = self.face._replace(bold=True)
        widest = max((painting.width(words.name(p.metric), tight) for p in self.picks), default=0)
        columns = plan.columns(
            box, em, stacked, costed, (widest + 1) / em, 10 if beliefs.among_tests else 7
        )
        most = {
            "fn": max(row.option.missed for row in rows),
            "fp": max(row.option.alarms for row in rows),
        }
        margins = {
            outcome: painting.width(words.people(max(count, 100)), bold) + em / 2
            for outcome, count in most.items()
        }
        key = QRectF(box.left(), rows[-1].box.bottom(), box.width(), key_height)
        scale = plan.scale(columns.people, tall, em, most, margins)
        return _Plan(heading, rows, key, columns, scale, stacked)

    def backdrop_key(self) -> object:
        return None

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        """All of it moves in a drag."""

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        colours = theme.current()
        if not self.picks:
            reason, inner = words.finding(self.beliefs), box.adjusted(20, 0, -20, 0)
            face = painting.type_of(self, 1.1)
            painting.paragraph(painter, inner, reason, face, colours.muted, painting.CENTRE)
            return
        layout = self._plan(box)
        for row in layout.rows:
            if row.pick and row.option.same_as(self.beliefs.now):
                painting.box(painter, row.box.adjusted(0, 1, 0, -1), colours.accent_wash)
            own = row.pick is None or row.pick.metric == COST
            painter.setPen(painting.pen(colours.line if own else colours.grid))
            painter.drawLine(QLineF(row.box.topLeft(), row.box.topRight()).translated(0, 0.5))
            self._draw_name(painter, row, layout)
            self._draw_people(painter, row, layout.scale)
            self._draw_values(painter, row, layout.columns)
        x = layout.scale.spine + 0.5
        painter.setPen(painting.pen(colours.line))
        painter.drawLine(QLineF(x, layout.heading.top() + 3, x, layout.key.top()))
        self._draw_heading(painter, layout)
        self._draw_key(painter, layout)

    def _draw_heading(self, painter: QPainter, layout: _Plan) -> None:
        colours, face, row, columns = theme.current(), self.face, layout.heading, layout.columns
        bold, spine, gap = face._replace(bold=True), layout.scale.spine, face.size / 2
        price = _("Its price")
        end = columns.price.right - painting.width(price, face) - gap
        before = plan.Span(row.left(), spine - gap - row.left()).on(row)
        after = plan.Span(spine + gap, end - spine - gap).on(row)
        painting.text(painter, before, _("Missed"), bold, colours.inks["fn"], painting.RIGHT)
        choice = _("Its choice")
        if (
            painting.width(choice, face) + painting.width(_("Missed"), bold)
            < before.width() - 3 * gap
        ):
            painting.text(painter, columns.name.on(row), choice, face, colours.muted)
        alarms = painting.first_to_fit(bold, after.width(), _("False alarms"), _("Alarms"))
        painting.text(painter, after, alarms, bold, colours.inks["fp"])
        painting.text(painter, columns.price.on(row), price, face, colours.muted, painting.RIGHT)
        if columns.loss.width:
            place = columns.loss.on(row)
            painting.text(painter, place, _("Loses"), face, colours.muted, painting.RIGHT)

    def _draw_name(self, painter: QPainter, row: _Row, layout: _Plan) -> None:
        colours, columns, pick = theme.current(), layout.columns, row.pick
        name, ink = _("Now"), colours.muted
        if pick:
            advised = pick.metric == shown.recommended(self.store)
            name, ink = words.name(pick.metric), colours.accent if advised else colours.ink
        first, second = columns.name.on(row.box), columns.choice.on(row.box)
        if layout.stacked:
            line = min(painting.line_height(self.face), row.box.height() / 2 - 1)
            first = QRectF(first.left(), first.center().y() - line, first.width(), line)
            second = first.translated(0, line)
        painting.text(painter, first, name, painting.type_of(self, bold=True), ink)
        if second.width():
            label = words.label(self.beliefs, row.option)
            painting.text(painter, second, label, self.face, colours.muted)

    def _draw_people(self, painter: QPainter, row: _Row, scale: plan.Scale) -> None:
        face, inks = painting.type_of(self, bold=True), theme.current().inks
        top = row.box.center().y() - painting.height(face) / 2
        for outcome, count in (("fn", row.option.missed), ("fp", row.option.alarms)):
            blocks = scale.blocks(outcome, count, row.box)
            for block in blocks:
                painter.setOpacity(block.share)
                fill_with_people(painter, block.box, scale.side, outcome)
            painter.setOpacity(1)
            text, gap = words.people(count), face.size / 3
            if outcome == "fn":
                x = min((block.box.left() for block in blocks), default=scale.spine - 2)
                x -= gap + painting.width(text, face)
            else:
                x = gap + max((block.box.right() for block in blocks), default=scale.spine + 3)
            painting.text_at(painter, x, top, text, face, inks[outcome])

    def _draw_values(self, painter: QPainter, row: _Row, columns: plan.Columns) -> None:
        colours, face = theme.current(), painting.type_of(self)
        loss = self.beliefs.loss(row.option)
        if loss is not None:
            place = columns.loss.on(row.box).adjusted(face.size / 3, 0, 0, 0)
            ink = colours.ink if loss else colours.muted
            text = painting.first_to_fit(face, place.width(), *words.losses(loss))
            painting.text(painter, place, text, face, ink, painting.RIGHT)
        if row.pick:
            place = columns.price.on(row.box)
            self._draw_run(painter, place, list(_price(row.pick.price)), colours.ink)

    def _draw_key(self, painter: QPainter, layout: _Plan) -> None:
        missed, alarms = (numbers.count(layout.scale.units[each]) for each in ("fn", "fp"))
        if missed == alarms:
            run = [_Icon("fn"), _Icon("fp"), " " + _("each stands for {n}", n=missed)]
        else:
            own = _("Each has its own scale:")
            run = [f"{own} ", _Icon("fn"), f" = {missed}  ", _Icon("fp"), f" = {alarms}"]
        place = layout.key.adjusted(0, 0, -self.face.size / 2, 0)
        muted, face = theme.current().muted, self.face
        place.setRight(self._draw_run(painter, place, run, muted) - face.size)
        place.setLeft(layout.columns.name.left)
        hint = words.price_key() if painting.is_on_paper() else _("Click a row to try it")
        if painting.width(hint, face) <= place.width():
            painting.text(painter, place, hint, face, muted)

    def _draw_run(self, painter: QPainter, box: QRectF, parts: list[str], ink: str) -> float:
        """Words and icons on a line that ends at the box's right. Returns where it starts."""
        face, x = self.face, box.right()
        side = round(1.15 * face.size)
        for part in reversed(parts):
            if isinstance(part, _Icon):
                x -= side
                place = QRectF(round(x), round(box.center().y() - side / 2), side, side)
                fill_with_people(painter, place, side, part)
            else:
                x -= painting.width(part, face)
                y = box.center().y() - painting.height(face) / 2
                painting.text_at(painter, x, y, part, face, ink)
        return x


class _Icon(str):
    """An outcome, to be drawn as a person among words."""

    __slots__ = ()


def _price(rate: float) -> Iterator[str]:
    sides = words.price_sides(rate, short=True)
    if sides is None:
        yield "—"
        return
    missed, alarms = sides
    if missed != "1":
        yield missed
    yield from (_Icon("fn"), f" = {alarms}", _Icon("fp"))
