"""The pages' tabs, the language and the projector, laid over the empty part of the menu bar."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import LANGUAGES, language
from metricsgui.view.pages import TABS
from metricsgui.view.panel import Panel
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets.buttons import Button, Look, Segments
from metricsgui.view.widgets.layouts import GAP, row

if TYPE_CHECKING:
    from metricsgui.view.shell.window import MainWindow

_MENUS_WIDTH = 27  # ems


def _other_language() -> str:
    return next(code for code in LANGUAGES if code != language())


class TopBar(Panel):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window.store)
        self.tabs = Segments(TABS, Phrase("Pages"), Look.TAB)
        self.tabs.chosen.connect(lambda page: self.store.arrange(page=page))
        self.language = Button("", lambda: window.choose_language(_other_language()), Look.TAB)
        project = Button(Phrase("Projector"), window.project, Look.TAB)
        self.setLayout(row(self.tabs, None, self.language, project, GAP, spacing=0))
        # Where the menus are the system's own, as on macOS, it takes their place.
        self._menus = None if window.menuBar().isNativeMenuBar() else window.menuBar()
        if self._menus:
            self.setParent(window)
        else:
            window.setMenuWidget(self)

    def place(self, start: int) -> None:
        """From that x, or from the end of the menus."""
        if self._menus:
            em = painting.em(self)
            start, tall = max(start, _MENUS_WIDTH * em), round(2.5 * em)
            self._menus.setMinimumHeight(tall)
            self.setGeometry(start, 0, self.window().width() - start, tall)
            self.restyle()

    def restyle(self) -> None:
        self.language.set_text(LANGUAGES[_other_language()])
        colours, em = theme.current(), painting.em(self)
        sheet = f"""
            QMenuBar {{ background: {colours.window}; color: {colours.ink}; font-size: {em}px }}
            QMenuBar::item {{ padding: {em // 3}px {em // 2}px; margin: {em // 3}px 0 0 3px }}
            QMenuBar::item:selected {{ background: {colours.line}; border-radius: 4px }}
        """
        if self._menus and sheet != self._menus.styleSheet():
            self._menus.setStyleSheet(sheet)

    def refresh(self) -> None:
        page = self.store.layout.page
        self.tabs.set_value(page if page in TABS else "explore")
