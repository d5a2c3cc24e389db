"""What the lab's views share: their place in the layout, their renderer, and loading a test."""

from PySide6.QtWidgets import QWidget

from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.model.teaching import lab
from metricsgui.text import metrics
from metricsgui.view.plots.renderer import Renderer
from metricsgui.view.plots.sketch import Sketch
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.choice import Choice


class LabFigure(Sketch):
    export_size = 640, 520
    title: Phrase
    controls: QWidget  # the page shows them above the figure

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.renderer = Renderer()

    def asked_for(self) -> tuple[str, ...]:
        """The layout's metrics that the lab can compute."""
        return tuple(m for m in self.store.layout.lab_metrics if m in lab.USABLE)

    def load(self, sensitivity: float, specificity: float, held: bool = False) -> None:
        try:
            scenario = lab.with_imagined(self.store.analysis, sensitivity, specificity)
        except InputError as error:
            self.store.refuse(error)
        else:
            self.store.edit(scenario, gesture=self if held else None, held=held)


def name_metrics(choice: Choice, *first: tuple[str, str]) -> None:
    choice.set_options({**dict(first), **{m: metrics.plotted_name(m) for m in lab.USABLE}})
