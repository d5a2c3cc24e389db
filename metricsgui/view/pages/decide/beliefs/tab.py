"""What each metric would choose, and the way to the user's own price."""

from metricsgui.model.base.messages import Phrase
from metricsgui.text.studies import beliefs as words
from metricsgui.view.pages.decide.beliefs.dialog import weigh_mistakes
from metricsgui.view.pages.decide.beliefs.figure import ChoicesFigure
from metricsgui.view.panel import Panel
from metricsgui.view.panels.titled import Titled
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import Room

_TALL, _PROJECTED = 27, 19  # the picture's least height with its title, in ems


class BeliefsTab(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.figure = ChoicesFigure(store)
        self.titled = Titled(self.figure, words.TITLE, 0)
        self._room = Room(column(self.titled), _TALL)
        self.note = fine_print()
        self.weigh = Button(
            Phrase("Help me weigh the mistakes…"), lambda: weigh_mistakes(self, store)
        )
        self.setLayout(column((self._room, 1), row((self.note, 1), self.weigh, spacing=12)))

    def refresh(self) -> None:
        # A class has the teacher for the small print, and should not have to scroll.
        beliefs, projected = self.figure.beliefs, theme.current() is theme.PROJECTOR
        self._room.set_ems(_PROJECTED if projected else _TALL)
        note = "" if projected else words.caveat(beliefs)
        self.note.set_text("" if beliefs.obstacle else f"{words.price_key()} {note}")
