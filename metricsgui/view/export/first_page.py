"""Keeps a report's first figure on its first page, however much there is to say."""

from collections.abc import Sequence

from PySide6.QtCore import QSize

from metricsgui.model import Scenario
from metricsgui.text.blocks import Aside, Block, Caption
from metricsgui.text.language import _
from metricsgui.view.export.journal_roc import JournalRoc
from metricsgui.view.export.sheet import PER_CENTIMETRE, Sheet, Style

_PAGE = QSize(650, 842)  # under the title, less the space around a figure
_LINE, _LETTERS = 16, 96  # a line's height and length
_SHORT_SIDES = 255, 215, 180, 150  # of the ROC plot on a crowded page


def first_page(
    blocks: Sequence[Block], sheet: Sheet, scenario: Scenario
) -> tuple[Sequence[Block], Sheet]:
    """`blocks` end with the figure and the page's end.

    The figure shrinks first. Then the other analyses' findings go after it, and then as many more
    words as must. A figure that was given a width keeps it, and goes overleaf if need be.
    """
    *words, figure, _end = blocks
    style = Style.of(scenario)
    if fitted := _fitted(sheet, style, words):
        return blocks, fitted
    main = [each for each in words if not isinstance(each, Aside)]
    asides: list[Block] = [each for each in words if isinstance(each, Aside)]
    others = [Caption(_("Other findings")), *asides] if asides else []
    for kept in () if style.width else range(len(main), 0, -1):
        if isinstance(main[kept - 1], str) and (fitted := _fitted(sheet, style, main[:kept])):
            return [*main[:kept], figure, *main[kept:], *others], fitted
    return [*words, figure], sheet


def _fitted(sheet: Sheet, style: Style, words: Sequence[Block]) -> Sheet | None:
    if _fits(sheet, words):
        return sheet
    if style.width:
        return None
    if not isinstance(sheet.figure, JournalRoc):
        return _shrunk(sheet, words)
    wide = style._replace(width=_PAGE.width() / PER_CENTIMETRE)
    for side in _SHORT_SIDES:
        sheet.figure.short_side = side
        if found := _shrunk(sheet.styled(wide), words):
            return found
    sheet.figure.short_side = None
    return None


def _shrunk(sheet: Sheet, words: Sequence[Block]) -> Sheet | None:
    smaller = (sheet._replace(zoom=sheet.zoom * tenths / 10) for tenths in range(10, 6, -1))
    return next((each for each in smaller if _fits(each, words)), None)


def _fits(sheet: Sheet, words: Sequence[Block]) -> bool:
    """By an estimate, since only a word processor knows where its lines will break."""
    lines = sum(len(each) // _LETTERS + 1.4 if isinstance(each, str) else 1.2 for each in words)
    height = sheet.size.height() * min(1, _PAGE.width() / sheet.size.width())
    return height + lines * _LINE <= _PAGE.height()
