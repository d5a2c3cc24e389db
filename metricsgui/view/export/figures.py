"""What a figure's menu offers: copying, saving, and its size and labels."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from metricsgui.model.intervals.bootstrap import resample
from metricsgui.model.intervals.resampled import Resampled
from metricsgui.text.language import _, say
from metricsgui.view.export.figure_dialog import FigureDialog
from metricsgui.view.export.journal_roc import journal_sheet
from metricsgui.view.export.sheet import Sheet, Style
from metricsgui.view.export.sheet_saving import add_saving_actions
from metricsgui.view.panel import Figure
from metricsgui.view.state.store import Store

_styles: WeakKeyDictionary[Figure, Style] = WeakKeyDictionary()  # for as long as each is open


def add_figure_actions(menu: QMenu, figure: Figure, title: str) -> None:
    plain, style, store = Sheet.of(figure, say(title)), _styles.get(figure, Style()), figure.store
    add_saving_actions(menu, plain.styled(style), figure)
    keep = partial(_styles.__setitem__, figure)
    menu.addAction(
        _("Size and labels…"), lambda: FigureDialog(figure.window(), plain, style, keep).open()
    )
    if figure.objectName() == "roc" and any(test.scores for test in store.scenario.tests):
        for_a_journal = partial(style_first, figure.window(), store, journal_sheet)
        menu.addAction(_("For a journal…"), for_a_journal)


def style_first(parent: QWidget, store: Store, make: Callable[[Store], Sheet]) -> None:
    """The report's first figure, whose style is part of the work."""
    analysis = store.analysis

    def show(resampled: Resampled) -> None:
        if not isValid(parent):
            return
        own = Store(analysis.scenario)
        own.resampled = resampled
        plain = make(own)
        dialog = FigureDialog(parent, plain, Style.of(store.scenario), keep)
        own.setParent(dialog)
        plain.figure.setParent(dialog)
        plain.figure.hide()
        dialog.open()

    def keep(style: Style) -> None:
        width, title, across, up = style
        store.answer(figure_width=width, figure_title=title, x_label=across, y_label=up)

    store.jobs.run(
        lambda progress: resample(analysis, progress=progress), show, label=_("Working…")
    )
