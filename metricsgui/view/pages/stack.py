"""Holds the pages that have been opened, and shows the one that the layout names."""

from functools import cached_property

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.view.pages import make_page
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import Card, column


class PageStack(QWidget):
    """Unlike a QStackedWidget, it takes no account of the sizes of hidden pages."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.pages: dict[str, Panel] = {}
        self._shown: Panel | None = None
        self.borrower: QBoxLayout | None = None  # a projector's
        self._lent: list[Panel] = []
        self._column = column()
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _added(self, page: Panel) -> Panel:
        page.hide()
        self._column.addWidget(page)
        return page

    @cached_property
    def _curtain(self) -> Panel:
        words = Paragraph(
            Phrase("Hidden until the answer is revealed."),
            tone="muted",
            scale=1.1,
            align=painting.CENTRE,
        )
        curtain = Panel(self._store)
        curtain.setLayout(column(Card(None, words, None)))
        return self._added(curtain)

    def turn(self) -> Panel:
        page_id = self._store.layout.page
        if page_id not in self.pages:
            self.pages[page_id] = self._added(make_page(page_id, self._store))
        page = self.pages[page_id]
        if self._store.concealed and not page.masks_answers:
            page = self._curtain
        if page is not self._shown:
            if self._shown:
                self._shown.hide()
            self._shown = page
            page.show()
        return page

    def lend(self) -> Panel:
        """Only the page in view: setting them all in a projector's type would take too long."""
        page = self.turn()
        if self.borrower is not None and page not in self._lent:
            self._lent.append(page)
            self.borrower.addWidget(page)
            page.show()
        return page

    def take_back(self) -> None:
        self.borrower = None
        while self._lent:
            self._column.addWidget(page := self._lent.pop())
            page.setVisible(page is self._shown)
