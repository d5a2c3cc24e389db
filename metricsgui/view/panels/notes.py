"""What was noted on the way in: the first note, and the rest a click away."""

import re
from functools import lru_cache

from metricsgui.text import evidence, left_out
from metricsgui.text.language import _, explain, ngettext
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.buttons import Button, Look
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row

_ALWAYS_SHOWN = 2
_NAME = "[“«][^”»]*[”»]"
_LONG_LIST = re.compile(rf"({_NAME}, {_NAME}, )(?:{_NAME}, ){{2,}}(?:{_NAME}|…)\.?")


@lru_cache(maxsize=4)
def _with_lists_cut(words: str) -> str:
    """Many classes bring as many columns, whose names would push the advice out of sight."""
    return _LONG_LIST.sub(r"\1…", words)


class Notes(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.words = fine_print()
        self.more = Button("", self._toggle, Look.LINK)
        self.bias = Paragraph(wash="caution_wash")
        self._unfolded = False
        self.setLayout(column(self.words, row(self.more, None), self.bias, spacing=2))

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self.refresh()

    def refresh(self) -> None:
        scenario = self.store.scenario
        lopsided = scenario.source_of(scenario.test).lopsided
        warnings = [explain(left_out.warning(each)) for each in lopsided]
        notes = [note for note in evidence.notes(scenario) if note not in warnings]
        rest = len(notes) - _ALWAYS_SHOWN
        whole, brief = " ".join(notes), _with_lists_cut(" ".join(notes[:_ALWAYS_SHOWN]))
        self.words.show_text(whole if self._unfolded else brief)
        self.bias.show_text("\n".join(warnings))
        self.more.setVisible(brief != whole)
        folded = (
            ngettext("{n} more note", "{n} more notes", rest, n=rest) if rest > 0 else _("More")
        )
        self.more.set_text(_("Fewer notes") if self._unfolded else folded)
