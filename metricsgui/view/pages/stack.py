"""Holds the pages that have been opened, and shows the one that the layout names."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from metricsgui.view.pages import make_page
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.layouts import column


class PageStack(QWidget):
    """Unlike a QStackedWidget, it takes no account of the sizes of hidden pages."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.pages: dict[str, Panel] = {}
        self._shown: Panel | None = None
        self._column = column()
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def turn(self) -> Panel:
        page_id = self._store.layout.page
        if page_id not in self.pages:
            self.pages[page_id] = make_page(page_id, self._store)
            self._column.addWidget(self.pages[page_id])
        page = self.pages[page_id]
        if page is not self._shown:
            if self._shown:
                self._shown.hide()
            self._shown = page
            page.show()
        return page
