"""Half of a step: the question or the answer, with its words, its scene and its stage."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from metricsgui.io.lessons.draft import Key
from metricsgui.io.lessons.sentences import Scenes, Sentence
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, speaking
from metricsgui.view.lessons.editor import menus
from metricsgui.view.lessons.editor.editing import Editing
from metricsgui.view.lessons.editor.sentence_box import SentenceBox
from metricsgui.view.style.wording import add_choice
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import column, row


class Moment(QWidget):
    def __init__(self, editing: Editing, then: bool) -> None:
        super().__init__()
        self._editing, self._then = editing, then
        self._key = "reveal" if then else "ask"
        name = Phrase("The answer") if then else Phrase("The question")
        self.box = SentenceBox(name, self._read_out)
        self.box.edited.connect(partial(editing.write_words, self._key))
        self.box.problem.connect(editing.refused)
        self.numbers = Button(Phrase("Add a number"), look=Look.LINK, menu=self.fill_numbers)
        self.scene = Button(Phrase("Scene"), look=Look.LINK, menu=self.fill_scene)
        header = row((Label(name, bold=True), 1), self.numbers, self.scene, spacing=4)
        self.setLayout(column(header, (self.box, 1), spacing=2))

    @property
    def _scenes(self) -> Scenes:
        step = self._editing.played
        return Scenes(step.before, step.after, step.after if self._then else step.before)

    def _read_out(self, template: str) -> str:
        if not (template and self._editing.draft.steps):
            return ""
        with speaking(self._editing.language):
            return Sentence(template, self._scenes).text()

    def refresh(self) -> None:
        words = self._editing.step.words(self._key) if self._editing.draft.steps else {}
        self.box.show_template(words.get(self._editing.language, ""))
        hint = _("Say what happened, and why.") if self._then else _("Ask the class to predict.")
        self.box.setPlaceholderText(self._read_out(next(iter(words.values()), "")) or hint)

    def fill_numbers(self, menu: QMenu) -> None:
        scenes, step = self._scenes, self._editing.step
        fill = partial(menus.fill_numbers, read_out=self._read_out, insert=self.box.insert_template)
        if not any(map(self._editing.window_shows, (scenes.before, scenes.after))):
            self._offer_window(menu)  # or else the numbers would not be those on screen
            menu.addSeparator()
        fill(menu, scenes.bare)
        if step.before == step.after:
            return
        menu.addSeparator()
        if self._then:
            fill(menu.addMenu(_("From the question's scene")), scenes.before, moment="before.")
        else:
            fill(menu.addMenu(_("From the answer's scene")), scenes.after, moment="after.")

    def _offer_window(self, menu: QMenu) -> None:
        take = partial(self._editing.take_window, self._then)
        menu.addAction(_("Use the window as it is now"), take)

    def fill_scene(self, menu: QMenu) -> None:
        self._editing.reread()  # an automatic stage follows the words
        editing, step, then = self._editing, self._editing.step, self._then
        menu.addAction(_("Show it in the window"), partial(editing.show_scene, then))
        self._offer_window(menu)
        if then:
            same = step.before == step.after
            add_choice(menu, _("Keep the question's scene"), same, editing.keep_scene)
        menu.addSeparator()
        scenes, set_lines = self._scenes, editing.set_lines
        menus.fill_stage(menu.addMenu(_("What the class sees")), step, scenes, then, set_lines)
        if then:
            guesses = menu.addMenu(_("Mark a prediction against"))
            menus.fill_guess(guesses, step, scenes.after, set_lines)
        if then and Key("check") in step.lines:
            menu.addAction(_("Remove this step's checks"), partial(set_lines, {Key("check"): ""}))
