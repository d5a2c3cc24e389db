"""Three ways in, offered above the worked example until one is taken or they are dismissed."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QSizePolicy

from metricsgui.model.base.messages import Phrase
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import Card, row


class Welcome(Card):
    def __init__(self, store: Store, ways: Mapping[Phrase, Callable[[], object]]) -> None:
        self.ways = [Button(words, go) for words, go in ways.items()]
        self.dismiss = Button(Phrase("Close"), look=Look.LINK)
        worded(self.dismiss, toolTip=Phrase("Do not offer these again"))
        words = Label(Phrase("Start here:"), "muted")
        super().__init__(row(4, words, *self.ways, None, self.dismiss), margin=6)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._store, self._retired = store, False
        for button in (*self.ways, self.dismiss):
            button.clicked.connect(self._retire)
        store.opening.connect(self._retire)  # the user found a way in without it
        store.changed.connect(self._follow_store)

    def _follow_store(self) -> None:
        if self._store.borrowed or self._store.layout.page == "lessons":
            self._retire()
        self.setVisible(not self._retired and self._store.layout.page == "explore")

    def _retire(self) -> None:
        if not self._retired:
            self._retired = True
            preferences.remember(preferences.WELCOMED, "yes")
            self.hide()
