"""The ways in for files and the clipboard."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from metricsgui.io import document, lessons
from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError
from metricsgui.model.layout import Layout
from metricsgui.text import pasted_matrix
from metricsgui.text.language import _
from metricsgui.text.pasted_matrix import Arrangement
from metricsgui.view.state import preferences
from metricsgui.view.state.jobs import Progress
from metricsgui.view.state.store import Store

if TYPE_CHECKING:
    from metricsgui.io.tables.opening.matrix import Grid
    from metricsgui.view.files.documents import Documents
    from metricsgui.view.files.importing.importer import Importer

_TABLES = (
    "*.csv *.tsv *.txt *.tab *.dat *.gz *.xlsx *.xlsm *.xls *.xlsb *.ods *.parquet *.sav *.zsav "
    "*.dta *.json *.jsonl *.ndjson *.arrow *.arrows *.feather *.ipc *.npz *.npy *.arff"
)


class Opener:
    def __init__(self, window: QWidget, store: Store, documents: Callable[[], Documents]) -> None:
        self._window, self._store = window, store
        self._documents = documents  # made when first needed

    @cached_property
    def importer(self) -> Importer:
        from metricsgui.view.files.importing.importer import Importer

        importer = Importer(self._window, self._store)
        importer.opened.connect(preferences.add_recent_file)
        return importer

    @property
    def document_name(self) -> str:
        """Empty until the work has been saved."""
        path = self._documents().path
        return path.name if path else ""

    def choose(self) -> None:
        if path := self._ask_for_file():
            self.open(path)

    def _choose_judge(self) -> None:
        if path := self._ask_for_file():
            self.open(path, to_judge=True)

    def _ask_for_file(self) -> Path | None:
        from metricsgui.view.export.saving import usual_folder

        folder = str(usual_folder())
        patterns = f"{_TABLES} *{document.SUFFIX} *{lessons.SUFFIX}"
        kinds = f"{_('Predictions and documents')} ({patterns});;{_('All files')} (*)"
        name, _kind = QFileDialog.getOpenFileName(self._window, _("Open"), folder, kinds)
        return Path(name) if name else None

    def open(
        self,
        path: Path,
        options: Options | None = None,
        may_ask: bool = True,
        to_judge: bool = False,
    ) -> None:
        options = options or Options()
        if path.suffix.lower() == document.SUFFIX:
            self._documents().open(path, lambda s: options.adjust(options.choose_test(s)))
        elif lessons.is_lesson(path):
            from metricsgui.view.lessons import choosing, player

            choosing.attempt(self._store, player.LessonPlayer.of(self._store).play_own, path)
        elif may_ask:
            self.importer.open_path(path, options.request, options.adjust, to_judge)
        else:
            from metricsgui.io.tables.load import load_scenario

            self._store.open(options.adjust(load_scenario(path, options.request)))

    def choose_columns(self, field: str = "") -> None:
        self.importer.choose_columns(field)

    def judge_elsewhere(self) -> None:
        """A document's table cannot be read again: it has only the rows and columns it holds."""
        from metricsgui.io.tables.load import recipe_of
        from metricsgui.view.files.importing import split_dialog

        scenario = self._store.scenario
        saved = scenario.can_be_judged_elsewhere and not (
            scenario.multiclass or recipe_of(scenario)
        )
        if split_dialog.can_split(scenario):
            other_file = self._choose_judge if saved else None
            split_dialog.SplitDialog(self._window, self._store, other_file).open()
        elif saved:
            self._choose_judge()
        else:
            self.choose_columns("choose_on")

    def paste(self) -> None:
        """A first tab is a blank corner cell, and stays."""
        text = QApplication.clipboard().text().strip("\r\n")
        if text.strip().count("\n") < 2:
            self._confirm_counts(text, None, self._store.refuse)
        elif len(text) > pasted_matrix.MAX_LENGTH:
            self.importer.open_text(text)
        else:
            self._store.jobs.run(partial(_grid_of, text), partial(self._pasted, text))

    def _pasted(self, text: str, grid: Grid | None) -> None:
        from metricsgui.io.tables.opening.matrix.pasted import two_by_two

        if grid is None or not grid.labelled:
            self._confirm_counts(text, None, lambda _error: self.importer.open_text(text))
        elif found := two_by_two(grid):
            self._confirm_counts(*found, self._store.refuse)
        else:
            self.importer.open_text(text)

    def _confirm_counts(
        self, text: str, arrangement: Arrangement | None, failed: Callable[[InputError], object]
    ) -> None:
        from metricsgui.view.panels.paste_dialog import PasteDialog

        try:
            dialog = PasteDialog(self._window, self._store, text.strip())
        except InputError as error:
            failed(error)
            return
        if arrangement:
            dialog.choices[pasted_matrix.ARRANGEMENTS.index(arrangement)].setChecked(True)
        dialog.open()

    def fill_unsaved_menu(self, menu: QMenu) -> None:
        self._documents().fill_unsaved_menu(menu)

    def open_real_example(self) -> None:
        from metricsgui.io import real_example

        show = self._documents().open_example
        self._store.jobs.run(lambda _progress: real_example.load().prepare(), show)

    def open_grouped_example(self) -> None:
        from metricsgui.io import real_example

        layout = Layout("groups", group_metric="ppv")
        show = partial(self._documents().open_example, layout=layout)
        self._store.jobs.run(lambda _progress: real_example.load_grouped().prepare(), show)


def _grid_of(text: str, progress: Progress) -> Grid | None:
    """As a file of that text would give it."""
    from metricsgui.io.tables.opening.formats import open_text
    from metricsgui.io.tables.opening.matrix import grid_in

    try:
        return grid_in(open_text(text, "", Request(), progress), Request())
    except InputError:
        return None
