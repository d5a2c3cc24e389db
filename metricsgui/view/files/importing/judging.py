"""The dialog's controls for choosing on some cases and judging on others."""

from typing import Any

from metricsgui.model.base.messages import Phrase
from metricsgui.view.files.importing import entries
from metricsgui.view.files.importing.control import Pick
from metricsgui.view.files.importing.draft import Draft


class ChooseOn(entries.Filters):
    """One condition, which the next replaces."""

    def __init__(self) -> None:
        super().__init__("choose_on")

    def stored(self, entries: tuple[str, ...]) -> Any:
        return entries[-1] if entries else None


def _sheets(draft: Draft) -> dict[str | None, str]:
    table, given = draft.look.survey.table, draft.shown.judge_sheet
    # Those of another file are not known here.
    names = [] if draft.shown.judge_on else [s for s in table.sheets if s != table.sheet]
    return {None: Phrase("None"), **{name: name for name in (*names, given) if name}}


def judged_sheet() -> Pick:
    return Pick("judge_sheet", _sheets, applies=lambda draft: len(_sheets(draft)) > 1)
