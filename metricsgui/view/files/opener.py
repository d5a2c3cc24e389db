"""The ways in for files and the clipboard."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from metricsgui.io import document, lessons
from metricsgui.io.options import Options
from metricsgui.model import InputError
from metricsgui.text.language import _
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store

if TYPE_CHECKING:
    from metricsgui.view.files.documents import Documents
    from metricsgui.view.files.importing.importer import Importer

_TABLES = "*.csv *.tsv *.txt *.tab *.dat *.gz *.xlsx *.xlsm *.xls *.xlsb *.ods *.parquet"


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

    def choose(self) -> None:
        from metricsgui.view.export.saving import usual_folder

        folder = str(usual_folder())
        patterns = f"{_TABLES} *{document.SUFFIX} *{lessons.SUFFIX}"
        kinds = f"{_('Predictions and documents')} ({patterns});;{_('All files')} (*)"
        name, _kind = QFileDialog.getOpenFileName(self._window, _("Open"), folder, kinds)
        if name:
            self.open(Path(name))

    def open(self, path: Path, options: Options | None = None, may_ask: bool = True) -> None:
        options = options or Options()
        if path.suffix.lower() == document.SUFFIX:
            self._documents().open(path, lambda s: options.adjust(options.choose_test(s)))
        elif path.suffix.lower() == lessons.SUFFIX:
            from metricsgui.view.lessons.player import LessonPlayer

            if LessonPlayer.of(self._store).open_file(path):
                preferences.add_recent_file(path)
        elif may_ask:
            self.importer.open_path(path, options.request, options.adjust)
        else:
            from metricsgui.io.tables.load import load_scenario

            self._store.open(options.adjust(load_scenario(path, options.request)))

    def paste(self) -> None:
        from metricsgui.view.panels.paste_dialog import PasteDialog

        text = QApplication.clipboard().text().strip()
        try:
            dialog = PasteDialog(self._window, self._store, text)
        except InputError as error:
            if text.count("\n") < 2:
                self._store.refuse(error)
            else:
                self.importer.open_text(text)
        else:
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.open()

    def fill_unsaved_menu(self, menu: QMenu) -> None:
        self._documents().fill_unsaved_menu(menu)

    def open_real_example(self) -> None:
        from metricsgui.io import real_example

        show = self._documents().open_example
        self._store.jobs.run(lambda _progress: real_example.load().prepare(), show)
