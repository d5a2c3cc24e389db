"""The pages' tabs, the language and the projector, laid over the empty part of the menu bar."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenuBar, QTabBar

from metricsgui.model.base.messages import Phrase
from metricsgui.model.errors.columns import on_offer
from metricsgui.text.language import LANGUAGES, language, say
from metricsgui.view.pages import PAGES
from metricsgui.view.panel import Panel
from metricsgui.view.shell import appearance
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.focus import finish_typing
from metricsgui.view.widgets.layouts import GAP, row


def _other_language() -> str:
    return next(code for code in LANGUAGES if code != language())


class TopBar(Panel):
    def __init__(self, store: Store, menus: QMenuBar | None, project: Callable[[], object]) -> None:
        """Without `menus`, as where they are the system's own, it is a row for a layout."""
        super().__init__(store)
        self._menus = menus
        self._start = self._room = 0
        self._margin = 0  # on each side of a tab
        self.tabbed = [page_id for page_id, page in PAGES.items() if page.tab]
        self.tabs = worded(QTabBar(), accessibleName=Phrase("Pages"))
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        for page_id in self.tabbed:
            self.tabs.addTab(say(PAGES[page_id].title))
        self.tabs.currentChanged.connect(self._turn)
        self.tabs.tabBarClicked.connect(self._turn)  # Explore's, while on a page without a tab
        self.language = Button(
            "", lambda: appearance.choose_language(store, _other_language()), Look.TAB
        )
        self.projector = Button(Phrase("Projector"), project, Look.TAB)
        self.setLayout(row(self.tabs, None, self.language, self.projector, GAP, spacing=0))

    def _turn(self, index: int) -> None:
        finish_typing()
        if index >= 0 and self.tabbed[index] != self.store.layout.page:
            self.store.arrange(page=self.tabbed[index])

    def place(self, start: int, room: int) -> None:
        """In a window of that width, with the tabs at that x if they fit there."""
        self._start, self._room = start, room
        self.restyle()

    def restyle(self) -> None:
        self.language.set_text(LANGUAGES[_other_language()])
        for index, page_id in enumerate(self.tabbed):
            self.tabs.setTabText(index, say(PAGES[page_id].title))
        self._dress()
        self._arrange()

    def _dress(self) -> None:
        colours, em = theme.current(), painting.em(self)
        sheet = f"""
            QMenuBar, QTabBar {{ font-size: {em}px }}
            QMenuBar {{ background: {colours.window}; color: {colours.ink} }}
            QMenuBar::item {{ padding: {em // 3}px {em // 2}px; margin: {em // 3}px 0 0 3px }}
            QMenuBar::item:selected {{ background: {colours.line}; border-radius: 4px }}
            QTabBar::tab {{
                color: {colours.muted}; background: transparent;
                height: {self._tall - 5}px; padding: 2px 3px 0 3px; margin: 0 {self._margin}px;
                border: none; border-bottom: 3px solid transparent
            }}
            QTabBar::tab:hover {{ color: {colours.ink} }}
            QTabBar::tab:selected {{ color: {colours.accent}; border-color: {colours.accent} }}
            QTabBar::tab:selected:focus {{ background: {colours.line} }}
        """
        for bar in (self.tabs, self._menus):
            if bar and sheet != bar.styleSheet():
                bar.setStyleSheet(sheet)

    @property
    def _tall(self) -> int:
        return round(2.5 * painting.em(self))

    def _space_tabs(self, room: int) -> None:
        em, sides = painting.em(self), 2 * sum(map(self.tabs.isTabVisible, range(len(self.tabbed))))
        margin = self._margin + (room - self.tabs.sizeHint().width()) // sides
        self._margin = max(em // 6, min(margin, em // 2))
        self._dress()

    def _arrange(self) -> None:
        """Short of room, it closes up, drops the buttons that View repeats, then takes a row."""
        menus, tall = self._menus, self._tall
        taken = menus.sizeHint().width() + painting.em(self) if menus else 0
        buttons = self.language.sizeHint().width() + self.projector.sizeHint().width()
        self._space_tabs(self._room - taken - buttons - GAP)
        tabs = self.tabs.sizeHint().width() + GAP
        own_row = taken + tabs > self._room
        if own_row:
            taken = 0
        spare = self._room - taken - tabs
        for button in (self.language, self.projector):
            fits = button.sizeHint().width() <= spare
            button.setVisible(fits)
            if fits:
                spare -= button.sizeHint().width()
        self.setContentsMargins(max(0, min(self._start - taken, spare)), 0, 0, 0)
        if menus:
            top = tall if own_row else 0
            menus.setMinimumHeight(top + tall)
            self.setGeometry(taken, top, self._room - taken, tall)

    def refresh(self) -> None:
        page, rows = self.store.layout.page, self.store.scenario.test.rows
        groups = self.tabbed.index("groups")
        wanted = page == "groups" or bool(rows and on_offer(rows.dataset))
        with QSignalBlocker(self.tabs):
            if wanted != self.tabs.isTabVisible(groups):
                self.tabs.setTabVisible(groups, wanted)
                self.tabs.updateGeometry()
                self._arrange()
            self.tabs.setCurrentIndex(self.tabbed.index(page if page in self.tabbed else "explore"))
