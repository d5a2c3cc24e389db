"""A natural-frequency tree: everybody, the two classes, and the four outcomes."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.model.teaching.crowd import Crowd, crowd
from metricsgui.text import descriptions, numbers
from metricsgui.text.formulas import SYMBOLS
from metricsgui.text.language import _, forms_of, say
from metricsgui.text.metrics import OUTCOME_NAMES
from metricsgui.text.teaching.crowd import true_among_positives, under_one
from metricsgui.view.panel import PaintedFigure
from metricsgui.view.style import painting, theme

_LOW = 7.4  # in ems. With less room than this, each node has one line


class TreeFigure(PaintedFigure):
    may_be_modelled = True

    @property
    def crowd(self) -> Crowd:
        analysis = self.store.analysis
        counted = (
            analysis.observed if analysis.as_measured and not analysis.scenario.population else None
        )
        return crowd(analysis, counted.total if counted else analysis.population)

    def _note(self, shown: Crowd) -> str:
        scenario = self.store.scenario
        found = "" if self.masked else true_among_positives(shown.people, scenario)
        return under_one(shown, scenario) or found

    def description(self) -> str:
        shown = self.crowd
        counts = descriptions.table(shown.people, self.store.scenario)
        return descriptions.sentences(self.badge(), counts, self._note(shown))

    def draw(self, painter: QPainter, box: QRectF) -> None:
        colours = theme.current()
        em = painting.em(self)
        face = painting.type_of(self, painting.SMALL)
        scenario, shown = self.store.scenario, self.crowd
        people, note = shown.people, self._note(shown)
        under = (
            painting.line_height(face) * max(len(painting.wrapped(note, face, box.width())), 1)
            + em / 4
        )
        painting.paragraph(
            painter,
            QRectF(box.x(), box.bottom() - under, box.width(), under),
            note,
            face,
            colours.ink,
            painting.CENTRE,
        )

        wide, room = min(box.width(), 46 * em), box.height() - under
        if room < _LOW * em:
            tall = top_tall = min(1.6 * em, room / 3.6)
        else:
            tall = min(max(room / 4.2, 2.55 * em), 4.4 * em)
            top_tall = min(tall, room - 2 * tall - 1.2 * em)
        gap = min((room - 2 * tall - top_tall) / 2, 5 * em)
        top = box.top() + (room - 2 * tall - top_tall - 2 * gap) / 2

        def node(centre: float, level: int, share: float) -> QRectF:
            y = top + (top_tall + gap + (level - 1) * (tall + gap) if level else 0)
            x = box.center().x() + (centre - 0.5 - share / 2) * wide
            return QRectF(x, y, share * wide, tall if level else top_tall)

        root = node(0.5, 0, 0.6)
        painting.box(painter, root, colours.card, colours.line)
        total = _("{n} cases", n=numbers.count(people.total))
        painting.text(
            painter, root, total, painting.type_of(self, 1.1, True), colours.ink, painting.CENTRE
        )
        classes = (scenario.positive, people.positives), (scenario.negative, people.negatives)
        names = [say(OUTCOME_NAMES[outcome]) for outcome in OUTCOMES]
        fit = all(painting.first_to_fit(face, 0.24 * wide - 6, name, "") for name in names)
        leaves = names if fit and room >= _LOW * em else [say(SYMBOLS[each]) for each in OUTCOMES]
        for side, (name, size) in enumerate(classes):
            branch = node(0.25 + side / 2, 1, 0.42)
            self._link(painter, root, branch)
            label = say(name)
            if size != 1 and forms_of(name).people:  # "20 sick people"
                label = painting.first_to_fit(
                    face, branch.width() - 6, say(forms_of(name).cases), label
                )
            self._node(painter, branch, size, label if room >= _LOW * em else say(name), None)
            for index in (2 * side, 2 * side + 1):
                leaf, outcome = node(0.125 + index / 4, 2, 0.24), OUTCOMES[index]
                self._link(painter, branch, leaf)
                self._node(painter, leaf, people.counts[index], leaves[index], outcome)

    def _link(self, painter: QPainter, parent: QRectF, child: QRectF) -> None:
        painter.setPen(painting.pen(theme.current().muted, painting.em(self) / 11))
        painter.drawLine(
            QLineF(parent.center().x(), parent.bottom(), child.center().x(), child.top())
        )

    def _node(
        self, painter: QPainter, box: QRectF, count: int, label: str, outcome: str | None
    ) -> None:
        colours, em = theme.current(), painting.em(self)
        if outcome:
            painting.box(painter, box, colours.washes[outcome], colours.fills[outcome], 6, 1.5)
        else:
            painting.box(painter, box, colours.card, colours.line)
        ink = colours.inks[outcome] if outcome else colours.muted
        if box.height() < 2 * em:
            face, bare = painting.type_of(self, painting.SMALL), numbers.count(count)
            words = painting.first_to_fit(face, box.width() - 4, f"{label}: {bare}", bare)
            painting.text(
                painter, box.adjusted(2, 0, -2, 0), words, face, ink, painting.CENTRE, 0.6
            )
            return
        large = painting.type_of(self, 1.4 if box.height() > 3.4 * em else 1.05, True)
        line = QRectF(
            box.x() + 3,
            box.center().y() - 0.6 * (large.size + em),
            box.width() - 6,
            1.2 * large.size,
        )
        painting.text(painter, line, numbers.count(count), large, colours.ink, painting.CENTRE, 0.5)
        line = QRectF(line.x(), line.bottom(), line.width(), 1.15 * em)
        painting.text(
            painter, line, label, painting.type_of(self, painting.SMALL), ink, painting.CENTRE
        )
