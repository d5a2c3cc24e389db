"""The metric lab: the evidence for the advice, computed live."""

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import say
from metricsgui.view.pages.lab.controls import fit_in
from metricsgui.view.pages.lab.exchange import Exchange
from metricsgui.view.pages.lab.families import Families
from metricsgui.view.pages.lab.figure import LabFigure
from metricsgui.view.pages.lab.heat_map import HeatMap
from metricsgui.view.pages.lab.one_cell import OneCell
from metricsgui.view.pages.lab.scatter import Scatter
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import copy_or_save
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import Card, column, holder, row
from metricsgui.view.widgets.segments import Tabs

# By the ids in `model.layout.LAB_VIEWS`.
_VIEWS: dict[str, type[LabFigure]] = {
    "families": Families,
    "heat_map": HeatMap,
    "scatter": Scatter,
    "one_cell": OneCell,
    "exchange": Exchange,
}
_MARGINS = 20  # of the card
_ROOMY = 26  # the height, in ems, under which a lesson's picture takes the tabs' room


class LabPage(Panel):
    masks_answers = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._views: dict[str, tuple[LabFigure, QWidget]] = {}
        self._metrics: dict[str, tuple[str, ...]] = {}  # what each view showed when it was left
        titles = {key: view.title for key, view in _VIEWS.items()}
        self.tabs = Tabs(titles, Phrase("Metric lab"))
        self.tab_list = Choice(titles, Phrase("Metric lab"))  # where the tabs have no room
        self.tab_list.hide()
        for chooser in (self.tabs, self.tab_list):
            chooser.chosen.connect(self._choose)
        self._save = copy_or_save(self.fill_menu)
        self._save.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._header = holder(row(self.tabs, self.tab_list, None, self._save))
        self._stack = QStackedWidget()
        self._hidden = caption(Phrase("Hidden until the answer is revealed."))
        self.setLayout(column(Card(self._header, self._hidden, (self._stack, 1), spacing=8)))

    @property
    def figure(self) -> LabFigure:
        key = self.store.layout.lab
        if key not in self._views:
            figure = worded(_VIEWS[key](self.store), accessibleName=_VIEWS[key].title)
            figure.setObjectName(key)
            self._views[key] = figure, holder(column(figure.controls, (figure, 1), spacing=8))
            self._stack.addWidget(self._views[key][1])
        return self._views[key][0]

    def _choose(self, view: str) -> None:
        self._metrics[self.store.layout.lab] = self.store.layout.lab_metrics
        self.store.arrange(lab=view, lab_metrics=self._metrics.get(view, ()))

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        add_figure_actions(menu, self.figure, say(self.figure.title))

    def restyle(self) -> None:
        roomy = fit_in(self.width() - _MARGINS, self.tabs, self._save)
        self.tabs.setVisible(roomy)
        self.tab_list.setVisible(not roomy)

    def refresh(self) -> None:
        self.tabs.set_value(self.store.layout.lab)
        self.tab_list.set_value(self.store.layout.lab)
        self._stack.setCurrentWidget(self._views[self.figure.objectName()][1])
        low = self.height() < _ROOMY * painting.em(self)
        self._header.setVisible(not (low and self.store.borrowed))
        self._hidden.setVisible(self.masked)

    def resizeEvent(self, event: object) -> None:
        self.restyle()
        self.refresh()
