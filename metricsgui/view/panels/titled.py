"""A figure under its title."""

from PySide6.QtWidgets import QMenu, QSizePolicy

from metricsgui.view.panel import Figure, Panel
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import Room


class Titled(Panel):
    """The title's menu copies and saves the figure. `ems` is its least height."""

    def __init__(self, figure: Figure, title: str = "", ems: float = 9) -> None:
        super().__init__(figure.store)
        self.figure = figure
        self.title = Button(title, look=Look.TITLE, menu=self.fill_menu)
        self.badge = caption(align=painting.RIGHT)
        self.badge.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            column(row(self.title, (self.badge, 1)), (Room(column(figure), ems), 1), spacing=2)
        )

    def set_title(self, title: str) -> None:
        self.title.set_text(title)
        self.figure.setAccessibleName(self.title.text())

    def refresh(self) -> None:
        self.badge.set_text(self.figure.badge())
        self.figure.setAccessibleName(self.title.text())

    def fill_menu(self, menu: QMenu) -> None:
        from metricsgui.view.export.figures import add_figure_actions

        add_figure_actions(menu, self.figure, self.title.text())
