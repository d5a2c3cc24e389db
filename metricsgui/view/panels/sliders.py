"""Prevalence, threshold, sensitivity and specificity: a slider and a number field each."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from metricsgui.model import Scenario
from metricsgui.model.base.messages import Phrase
from metricsgui.model.decision_rule import Threshold, explored
from metricsgui.model.editing.edits import (
    PREVALENCE_STOPS,
    nearest_stop,
    prevalence_stop,
    with_rate,
    with_threshold_reset,
)
from metricsgui.model.scenario import Question
from metricsgui.text import evidence, numbers, parsing
from metricsgui.text.language import _
from metricsgui.text.teaching.crowd import how_common
from metricsgui.view.panel import Panel
from metricsgui.view.state import shown
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.accessibility import Role, Spoken
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.fields import Field, Problem
from metricsgui.view.widgets.labels import Label, caption
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.slider import Slider

_RATE_STEPS = 1000
_LANDMARKS = (0.0001, 0.01, 0.5, 0.99, 0.9999)


class SliderRow(Panel):
    """Subclasses say what a position and a typed text mean, and show the state."""

    def __init__(
        self, store: Store, key: str, title: Phrase, maximum: int, characters: float = 6.5
    ) -> None:
        super().__init__(store)
        self.setObjectName(key)
        self.title = Label(title, bold=True)
        self.slider = Slider(title, maximum, self.quantity)
        self.slider.setObjectName(f"{key}_slider")
        self.field = Field(title, lambda text: store.edit(self.typed(text)), characters)
        self.field.setObjectName(f"{key}_field")
        self.back = Button(Phrase("Reset"), lambda: store.edit(self.measured()), Look.LINK)
        self.back.hide()
        self.problem = Problem(self.field)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(store.end_gesture)
        self.rows = column(
            row((self.title, 1), self.back, self.field),
            self.problem,
            self.slider,
            spacing=1,
        )
        self.setLayout(self.rows)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def quantity(self, position: int) -> float:
        """In the unit that the field shows."""
        raise NotImplementedError

    def slid(self, position: int) -> Scenario:
        raise NotImplementedError

    def typed(self, text: str) -> Scenario:
        raise NotImplementedError

    def measured(self) -> Scenario:
        return with_threshold_reset(self.store.scenario)

    def nudge(self, action: QSlider.SliderAction) -> None:
        if self.slider.isEnabled():
            self.slider.triggerAction(action)

    def _slide(self, position: int) -> None:
        self.store.edit(self.slid(position), gesture=self, held=self.slider.isSliderDown())

    def show_state(self, text: str, moved: bool, usable: bool) -> None:
        self.field.show_text(text)
        self.slider.show_reading(text)
        if self.back.isHidden() == moved:
            self.back.setVisible(moved)
        if self.slider.isEnabled() != usable:
            for control in (self.slider, self.field):
                control.setEnabled(usable)
                control.setToolTip(tip("" if usable else _("This needs cases of both classes")))


class _Scale(Spoken, QWidget):
    """Round prevalences under the slider."""

    role = Role.StaticText

    def __init__(self, slider: Slider) -> None:
        super().__init__()
        self._slider = slider
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(1.15 * painting.em(self)))

    def paintEvent(self, event: QPaintEvent) -> None:
        face = painting.type_of(self, painting.SMALL)
        with painting.begin(self) as painter:
            for share in _LANDMARKS:
                words = numbers.percent(share)
                wide = painting.width(words, face)
                x = min(
                    max(self._slider.x_of(prevalence_stop(share)) - wide / 2, 0),
                    self.width() - wide,
                )
                painting.text(
                    painter,
                    QRectF(x, 0, wide + 1, self.height()),
                    words,
                    face,
                    theme.current().muted,
                )


class PrevalenceRow(SliderRow):
    still_in = (Drag.THRESHOLD,)

    def __init__(self, store: Store) -> None:
        super().__init__(store, "prevalence", Phrase("Prevalence"), len(PREVALENCE_STOPS) - 1)
        self.note = caption()
        self.scale = _Scale(self.slider)
        self.rows.addWidget(self.scale)
        self.rows.addWidget(self.note)

    def restyle(self) -> None:
        self.scale.setAccessibleName(" · ".join(map(numbers.percent, _LANDMARKS)))

    def quantity(self, position: int) -> float:
        return 100 * float(PREVALENCE_STOPS[position])

    def slid(self, position: int) -> Scenario:
        return replace(self.store.scenario, prevalence=float(PREVALENCE_STOPS[position]))

    def typed(self, text: str) -> Scenario:
        return replace(self.store.scenario, prevalence=parsing.parse_share(text))

    def measured(self) -> Scenario:
        scenario = self.store.scenario  # the sample's prevalence is an assumption again
        return replace(
            scenario, prevalence=None, answered=scenario.answered - {Question.PREVALENCE}
        )

    def refresh(self) -> None:
        analysis = self.store.analysis
        share, moved = analysis.prevalence, analysis.reweighting is not None
        self.slider.show_value(prevalence_stop(share))
        self.show_state(numbers.percent(share), moved, analysis.has_both_classes)
        note = ""
        if not (moved or analysis.observed):
            note += " · " + _("assumed")
        elif moved and analysis.observed:
            note += " · " + _(
                "measured {share}", share=numbers.percent(analysis.measured_prevalence)
            )
        wordings = (words + note for words in how_common(share, analysis.scenario.positive))
        note = painting.first_to_fit(self.note.face, self.width(), *wordings)
        self.note.set_text(
            note if analysis.has_both_classes else _("This needs cases of both classes")
        )

    def resizeEvent(self, event: object) -> None:
        self.refresh()


class ThresholdRow(SliderRow):
    still_in = (Drag.PREVALENCE,)

    def __init__(self, store: Store) -> None:
        super().__init__(store, "threshold", Phrase("Threshold"), 1, characters=8)
        self.note = caption()
        self.rows.addWidget(self.note)

    def quantity(self, position: int) -> float:
        ranking = self.store.analysis.ranking
        if not ranking:
            return 0.0
        rising = ranking.stops[:: ranking.sign]  # as on the plots' axes, whichever end is positive
        return float(rising[min(position, len(rising) - 1)])

    def slid(self, position: int) -> Scenario:
        return self.store.scenario.with_test(rule=explored(self.quantity(position)))

    def typed(self, text: str) -> Scenario:
        scores, word = self.store.analysis.scores, text.strip().casefold()
        grades = [grade.casefold() for grade in scores.grades] if scores else []
        value = grades.index(word) if word in grades else parsing.parse_threshold(text)
        return self.store.scenario.with_test(rule=Threshold(float(value)))

    def refresh(self) -> None:
        analysis = self.store.analysis
        ranking = analysis.ranking
        if ranking and analysis.threshold is not None:
            stop, last = nearest_stop(ranking.stops, analysis.threshold), len(ranking.stops) - 1
            self.slider.show_value(stop if ranking.sign > 0 else last - stop, last)
            self.slider.setSingleStep(5 if ranking.modelled else 1)
            self.slider.setPageStep(max(1, len(ranking.stops) // 20))
        self.show_state(
            evidence.threshold(analysis), analysis.test.left_its_start, ranking is not None
        )
        note = painting.first_to_fit(
            self.note.face, self.width(), *evidence.threshold_rules(analysis)
        )
        self.note.set_text(note if ranking else _("This needs cases of both classes"))

    def resizeEvent(self, event: object) -> None:
        self.refresh()


class RateRow(SliderRow):
    still_in = (Drag.PREVALENCE,)

    def __init__(self, store: Store, metric_id: str, title: Phrase) -> None:
        super().__init__(store, metric_id, title, _RATE_STEPS)
        self._metric_id = metric_id
        self.slider.setSingleStep(_RATE_STEPS // 100)
        self.slider.setPageStep(_RATE_STEPS // 10)

    def quantity(self, position: int) -> float:
        return 100 * position / _RATE_STEPS

    def slid(self, position: int) -> Scenario:
        # Real rates come in jumps: a key that asks for less must not be rounded back up.
        at_least = self.slider.isSliderDown() or position > self._position
        return with_rate(self.store.analysis, self._metric_id, position / _RATE_STEPS, at_least)

    def typed(self, text: str) -> Scenario:
        return with_rate(self.store.analysis, self._metric_id, parsing.parse_share(text))

    @property
    def _position(self) -> int:
        rate = self.store.analysis[self._metric_id]
        return round(rate.value * _RATE_STEPS) if rate.defined else 0

    def refresh(self) -> None:
        analysis = self.store.analysis
        self.slider.show_value(self._position)
        imagined = analysis.test.what_if is not None
        self.show_state(
            shown.value(self.store, numbers.percent(analysis[self._metric_id].value)),
            imagined,
            analysis.has_both_classes,
        )
