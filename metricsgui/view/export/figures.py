"""Copying and saving a figure."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import _, say
from metricsgui.view.export import saving
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.panel import Figure

PDF = Phrase("PDF document")
_FORMATS = {
    ".png": (Phrase("Save as PNG…"), Phrase("PNG picture"), Sheet.png),
    ".svg": (Phrase("Save as SVG…"), Phrase("SVG drawing"), Sheet.svg),
    ".pdf": (Phrase("Save as PDF…"), PDF, Sheet.pdf),
}


def add_figure_actions(menu: QMenu, figure: Figure, title: str) -> None:
    sheet = Sheet.of(figure, say(title))
    menu.addAction(_("Copy as a picture"), lambda: _copy(sheet))
    for suffix, (action, _kind, _make) in _FORMATS.items():
        menu.addAction(say(action), partial(_save, sheet, suffix))


def _copy(sheet: Sheet) -> None:
    QApplication.clipboard().setImage(sheet.image())
    sheet.figure.store.tell(_("The picture is on the clipboard."))


def _save(sheet: Sheet, suffix: str) -> None:
    _action, kind, make = _FORMATS[suffix]
    saving.ask_and_write(sheet.figure, sheet.title, suffix, kind, partial(make, sheet))
