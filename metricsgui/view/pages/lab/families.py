"""A family of metrics against the prevalence, for each test on a grid of Se and Sp."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from metricsgui.model import METRICS, Family
from metricsgui.model.base.confusion import Floats, expit, logit
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching import lab
from metricsgui.text import descriptions, metrics, numbers
from metricsgui.text.language import _, say
from metricsgui.text.teaching.lab import FAMILY_FINDINGS, FAMILY_NAMES, readings
from metricsgui.view.pages.lab.controls import Controls
from metricsgui.view.pages.lab.figure import LabFigure
from metricsgui.view.plots.axes import Axis
from metricsgui.view.plots.items import Frame
from metricsgui.view.plots.marks import Curve, Dashes, Guide, Mark
from metricsgui.view.plots.renderer import frame_on
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.metric_colours import colour_of
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import holder, row

# With room for five, and for three.
_RATES = {5: (0.2, 0.4, 0.6, 0.8, 0.95), 3: (0.3, 0.7, 0.95)}
_NEARLY_ALL = {5: (0.9, 0.99, 0.999, 0.9999, 0.99999), 3: (0.9, 0.999, 0.99999)}
_RAREST, _LEAST_RARE = 1e-5, 0.1
_ALONG = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2  # closer where the curves bend
_X, _Y = Axis("", 0, 1), Axis("", -0.04, 1.04)
_DASHES: tuple[Dashes | None, ...] = ("dashes", None, "dots", "dash-dots")
_ENDS, _MIDDLE = np.array([0.0, 1.0]), np.array([0.5, 0.5])


def _curve(index: int, x: Floats, y: Floats, width: float, colour: str) -> Curve:
    """In the dashes of the family's metric at that index."""
    curve = Curve(x, y, colour, width)
    dashes = _DASHES[index]
    return curve._replace(dashed=True, dashes=dashes) if dashes else curve


class Families(LabFigure):
    title = Phrase("Families")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.choice = Choice({each: FAMILY_NAMES[each] for each in lab.FAMILIES}, Phrase("Family"))
        self.choice.chosen.connect(lambda family: store.arrange(lab_metrics=lab.FAMILIES[family]))
        self.hide_useless = Button(Phrase("Only useful tests"), self._toggle)
        self.close_up = Button(Phrase("Zoom in"), self._toggle)
        for toggle in (self.hide_useless, self.close_up):
            toggle.setCheckable(True)
        toggles = holder(row(self.close_up, self.hide_useless, None))
        self.controls = Controls(self.choice, toggles, caption(Phrase("Click a panel to load it")))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def family(self) -> Family:
        asked = [METRICS[metric_id].family for metric_id in self.asked_for()[:1]]
        return asked[0] if asked and asked[0] in lab.FAMILIES else Family.OVERALL

    @property
    def zoomed(self) -> bool:
        return self.family is Family.RARE_POSITIVES and self.store.layout.lab_zoomed

    def _toggle(self) -> None:
        zoomed, useful_only = self.close_up.isChecked(), self.hide_useless.isChecked()
        self.store.arrange(lab_zoomed=zoomed, lab_useful_only=useful_only)

    def refresh(self) -> None:
        self.close_up.setChecked(self.store.layout.lab_zoomed)
        self.hide_useless.setChecked(self.store.layout.lab_useful_only)
        self.choice.set_value(self.family)
        self.close_up.setVisible(self.family is Family.RARE_POSITIVES)
        self.hide_useless.setVisible(not self.zoomed)
        self.update()

    def finding(self) -> str:
        found = say(FAMILY_FINDINGS[self.family])
        if self.zoomed or self.store.layout.lab_useful_only:
            return found
        return f"{found} {_('Grey tests are no better than chance.')}"

    def subject(self) -> str:
        names = [metrics.plotted_name(metric_id) for metric_id in lab.FAMILIES[self.family]]
        return descriptions.sentences(
            _("A panel for each test: sensitivity by row, specificity by column"),
            descriptions.plotted("", "", names),
            self._across(),
            self.badge(),
        )

    def _across(self) -> str:
        low, high = (numbers.percent(share) for share in self._prevalence(_ENDS))
        return _("Across each panel: prevalence from {low} to {high}", low=low, high=high)

    def _prevalence(self, along: Floats) -> Floats:
        if not self.zoomed:
            return along
        return expit(logit(_RAREST) + along * (logit(_LEAST_RARE) - logit(_RAREST)))

    def _along(self, prevalence: float) -> float:
        if not self.zoomed:
            return prevalence
        return float((logit(prevalence) - logit(_RAREST)) / (logit(_LEAST_RARE) - logit(_RAREST)))

    def _legend(self, box: QRectF) -> Iterator[tuple[str, QRectF]]:
        """Each metric's name and its place, in as many lines as they need."""
        face, x, y = self.face, 0.0, 0.0
        for metric_id in lab.FAMILIES[self.family]:
            name = metrics.plotted_name(metric_id)
            if not METRICS[metric_id].formula:
                name += " ≈"
            wide = painting.width(name, face._replace(bold=True)) + 3.4 * face.size
            if x and x + wide - face.size > box.width():
                x, y = 0, y + painting.line_height(face)
            yield name, QRectF(x, y, wide, painting.line_height(face))
            x += wide

    def _area(self, box: QRectF) -> QRectF:
        line, size = painting.line_height(self.face), self.face.size
        top = max(place.bottom() for _name, place in self._legend(box))
        return box.adjusted(line + 3.2 * size, top + 1.3 * line, -1.2 * size, -1.1 * line)

    def panels(self, box: QRectF) -> dict[tuple[float, float], Frame]:
        """By (Se, Sp), with the best test at the top right."""
        key = box, self.backdrop_key(), self.face
        return self.kept("panels", key, lambda: dict(self._lay_out(self._area(box))))

    def _lay_out(self, area: QRectF) -> Iterator[tuple[tuple[float, float], Frame]]:
        em = painting.em(self)
        rows = _RATES[5 if area.height() >= 16 * em else 3][::-1]
        columns = (_NEARLY_ALL if self.zoomed else _RATES)[5 if area.width() >= 30 * em else 3]
        wide, tall, gap = area.width() / len(columns), area.height() / len(rows), 0.4 * em
        for (i, se), (j, sp) in product(enumerate(rows), enumerate(columns)):
            box = QRectF(
                area.left() + j * wide + gap, area.top() + i * tall, wide - gap, tall - gap
            )
            yield (se, sp), frame_on(QRectF(box.toRect()), _X, _Y, em)

    def _shown(self, box: QRectF) -> Iterator[tuple[tuple[float, float], Frame]]:
        for rates, frame in self.panels(box).items():
            if lab.beats_chance(*rates) or not self.store.layout.lab_useful_only:
                yield rates, frame

    def backdrop_key(self) -> object:
        return self.family, self.zoomed, self.store.layout.lab_useful_only

    def badge(self) -> str:
        modelled = any(METRICS[m].of_ranking for m in lab.FAMILIES[self.family])
        return f"≈ {_('modelled')}" if modelled else ""

    def draw_backdrop(self, painter: QPainter, box: QRectF) -> None:
        colours, face, panels = theme.current(), self.face, dict(self._shown(box))
        inks = [colour_of(metric_id) for metric_id in lab.FAMILIES[self.family]]
        for index, (name, place) in enumerate(self._legend(box)):
            sample = _curve(index, _ENDS, _MIDDLE, 1.8, inks[index])
            key = QRectF(place.left() + 1, place.top(), 2 * face.size - 1, place.height())
            self.renderer.draw_marks(painter, frame_on(key, _X, _Y, painting.em(self)), [sample])
            label = place.adjusted(2.4 * face.size, 0, 0, 0)
            painting.text(painter, label, name, face._replace(bold=True), sample.colour)
        se, sp = np.array(list(panels)).T[..., np.newaxis]
        curves = [
            lab.values(m, se, sp, self._prevalence(_ALONG)) for m in lab.FAMILIES[self.family]
        ]
        for index, (rates, frame) in enumerate(panels.items()):
            useful = lab.beats_chance(*rates)
            painting.box(painter, frame.rect, None if useful else colours.grid, colours.line, 3)
            marks: list[Mark] = [Guide(colours.grid if useful else colours.card, y=0.5)]
            if not self.masked:
                width, grey = (1.7, None) if useful else (1.2, theme.blend(colours.muted, 0.6))
                marks += [
                    _curve(i, _ALONG, ys[index], width, grey or inks[i])
                    for i, ys in enumerate(curves)
                ]
            self.renderer.draw_marks(painter, frame, marks)
        self._draw_headings(painter, box)

    def _draw_headings(self, painter: QPainter, box: QRectF) -> None:
        colours, face, area = theme.current(), self.face, self._area(box)
        line, panels = painting.line_height(face), self.panels(box)
        best_se, best_sp = max(panels)

        def label(place: QRectF, words: str, align: float, ink: str = colours.muted) -> None:
            painting.text(painter, place, words, face, ink, align)

        for (se, sp), frame in panels.items():
            if se == best_se:
                words = _("Sp {rate}", rate=numbers.percent(sp))
                words = painting.first_to_fit(face, frame.width, words, numbers.percent(sp))
                above = QRectF(frame.left, frame.top - line - 1, frame.width, line)
                label(above, words, painting.CENTRE, colours.ink)
            if sp == best_sp:
                beside = QRectF(line, frame.top, 3.2 * face.size, frame.height)
                label(beside, numbers.percent(se), painting.RIGHT, colours.ink)
        corner = panels[best_se, best_sp].rect
        if corner.height() > 2 * line:
            scale = QRectF(corner.right(), corner.top() - line / 3, 1.2 * face.size, line)
            label(scale, "1", painting.CENTRE)
            label(scale.translated(0, corner.height() - line / 3), "0", painting.CENTRE)
        beside = QRectF(0, area.top(), line, area.height())
        painting.turned_text(
            painter, beside, metrics.short_name("sensitivity"), face, colours.muted
        )
        words = self._across()
        if self.zoomed:
            longer = _("{axis}, in powers of ten", axis=words)
            words = painting.first_to_fit(face, box.width(), longer, words)
        label(QRectF(0, box.bottom() - 1.2 * line, box.width(), line), words, painting.CENTRE)

    def draw_live(self, painter: QPainter, box: QRectF) -> None:
        analysis, colours = self.store.analysis, theme.current()
        here = self._along(analysis.prevalence)
        line = [Guide(colours.muted, x=here)]
        for rates, frame in self._shown(box):
            if 0 <= here <= 1:
                self.renderer.draw_marks(painter, frame, line)
            if analysis.test.what_if == rates and analysis.test.threshold is None:
                painting.box(painter, frame.rect, None, colours.accent, 3, 2.5 * self.zoom)

    def _under(self, point: QPointF) -> tuple[tuple[float, float], Frame] | None:
        panels = self._shown(self.picture_box())
        return next((panel for panel in panels if panel[1].rect.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (panel := self._under(event.position())):
            self.load(*panel[0])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        words, panel = "", self._under(event.position())
        if panel:
            along = panel[1].data(event.position().x(), 0)[0]
            share = self._prevalence(np.array([along])).item()
            words = readings(lab.FAMILIES[self.family], *panel[0], share)
        self.show_reading(event, words)
