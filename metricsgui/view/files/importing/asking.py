"""What stands between a table and opening it: a question with its replies, or a problem."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading.graded import NeedsOrder
from metricsgui.model import InputError
from metricsgui.model.base.messages import Phrase
from metricsgui.view.files.importing.control import CHOOSE
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.words import told
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import Card
from metricsgui.view.widgets.lists import Arranger

_BUTTONS = 6  # more replies than this go in a list
_LINE = 60  # the characters that a row of buttons holds


class Asking(Card):
    """No reply is ever chosen beforehand, nor given the focus, where Enter would press it."""

    def __init__(self, draft: Draft) -> None:
        self._grid = QGridLayout()
        problem, arranger = Paragraph(wash="caution_wash"), Arranger()
        choice = Choice({}, Phrase("Answer"))
        super().__init__(problem, self._grid, choice, arranger)
        self.problem, self.arranger, self.choice = problem, arranger, choice
        self._draft = draft
        self._shown: InputError | None = None
        self._replies: tuple[Reply, ...] = ()
        self.buttons = [Button("", partial(self._reply, place)) for place in range(_BUTTONS)]
        for place, button in enumerate(self.buttons):
            self._grid.addWidget(button, 0, place)
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(_BUTTONS, 1)
        choice.chosen.connect(self._reply)
        arranger.arranged.connect(self._use_order)
        self.hide()

    def refresh(self) -> None:
        problem = self._draft.problem
        if problem is self._shown:
            return
        self._shown = problem
        self._replies = problem.replies if isinstance(problem, Question) else ()
        ordering = isinstance(problem, NeedsOrder)
        if ordering:
            self.arranger.show_names(tuple(self._replies[0].changes["order"]))
        self.arranger.setVisible(ordering)
        self._offer([] if ordering else [told(reply.words) for reply in self._replies])
        self.problem.show_text(told(problem) if problem else "")
        self.setVisible(problem is not None)
        if problem:
            accessibility.announce(self.problem, self.problem.text())

    def _offer(self, texts: list[str]) -> None:
        many = len(texts) > _BUTTONS
        self.choice.set_options({None: CHOOSE, **dict(enumerate(texts))})
        self.choice.set_value(None)
        self.choice.setVisible(many)
        across = max(1, _LINE // (4 + max(map(len, texts), default=0)))
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(texts) and not many)
            if place < len(texts):
                button.set_text(texts[place])
                button.setToolTip(tip(texts[place]) if across == 1 else "")
                self._grid.addWidget(button, *divmod(place, across))

    def _reply(self, place: int | None) -> None:
        if place is not None:
            self._draft.answer(self._replies[place].changes)

    def _use_order(self, grades: tuple[str, ...]) -> None:
        """One order serves all the columns, so another's grades stay in it."""
        others = (name for name in self._draft.request.order if name not in grades)
        self._draft.answer({"order": (*others, *grades)})
